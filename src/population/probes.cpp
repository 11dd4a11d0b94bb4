#include "population/probes.hpp"

#include <algorithm>
#include <cmath>

#include "population/spectrum_data.hpp"

namespace rmtcert::detail {

std::vector<Probe> ridge_probes(double threshold, double least, double greatest, bool is_lambda) {
  // At the threshold kappa goes like the root of the ridge, so the ridge falls twice as far as a double has digits.
  constexpr int nearest_power = 15;
  const auto decade = [](int power) { return pow(Rational(10), power).to_double(); };
  std::vector<Probe> probes;
  const auto add = [&](double n, double gamma, const char* region, const char* track = "", double distance = 0) {
    const double ridge = is_lambda ? n * gamma : gamma;
    if (std::isnormal(n) && (gamma == 0 || std::isnormal(ridge)))
      probes.push_back({{n, ridge}, region, track, distance});
  };
  for (const double share : {0.25, 0.5, 2.0, 8.0}) {
    for (const int power : {0, -2, -4}) add(share * threshold, decade(power) * greatest, "ordinary ridge");
    add(share * threshold, 0, "no ridge");
    add(share * threshold, decade(8) * greatest, "large ridge");
  }
  for (int power = 2; power <= 2 * nearest_power; power += 2) {
    add(threshold, decade(-power) * least, "interpolation threshold", "at the threshold, as the ridge falls",
        decade(-power));
  }
  for (int power = 1; power <= nearest_power; ++power) {
    add(threshold - threshold * decade(-power), 0, "interpolation threshold", "no ridge, n below the threshold",
        decade(-power));
  }
  for (int power = 1; power <= nearest_power; power += 2) {
    add(2 * threshold, decade(-power) * least, "small ridge", "twice the threshold, as the ridge falls",
        decade(-power));
  }
  return probes;
}

std::vector<Probe> ridge_probes(const Spectrum& spectrum, bool is_lambda) {
  const SpectrumSummary& summary = spectrum.data().summary();
  const auto approximate = [](const Real& x) { return x.enclose(Ball::default_bits).approximate(); };
  return ridge_probes(std::max(1.0, spectrum.rank().to_double()), approximate(summary.least_positive),
                      approximate(summary.greatest), is_lambda);
}

std::vector<Probe> sample_count_probes(const Spectrum& spectrum) {
  const double threshold = std::max(1.0, spectrum.rank().to_double());
  std::vector<Probe> probes;
  for (const double share : {0.25, 0.5, 2.0, 8.0}) probes.push_back({{share * threshold}, "ordinary n"});
  for (const double step : {-0.5, 0.0, 0.5}) probes.push_back({{threshold + step}, "interpolation threshold"});
  for (int octaves = 6; octaves <= 30; octaves += 6) {
    const double share = std::ldexp(1, -octaves);
    if (share * threshold >= 1) probes.push_back({{share * threshold}, "few samples", "as n falls", share});
    probes.push_back({{threshold / share}, "many samples", "as n grows", share});
  }
  return probes;
}

Spectrum finite_part(const Spectrum& spectrum) {
  constexpr long typical_rank = 1000;  // an endless spectrum has no threshold, so any size will do
  return spectrum.data().has_endless_rank() ? spectrum.truncated(typical_rank) : spectrum;
}

}  // namespace rmtcert::detail
