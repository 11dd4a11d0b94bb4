// The filter of each law.
#include "laws/filter/filter.hpp"
#include "laws/quartic/edges.hpp"
#include "population/filter_spectrum.hpp"
#include "population/spectrum_data.hpp"

namespace rmtcert::detail {
namespace {

template <class Numbers>
void run_kernel(const Numbers& numbers, fast::Instructions instructions, const fast::LawBatch& batch) {
  fast::with_lanes(instructions, [&]<class V>() { fast::run_law_kernel<V>(numbers, batch); });
}

/// Twice the last edge of the Marchenko-Pastur law of this ratio.
double spread_of(double ratio) { return 2 * (1 + std::sqrt(ratio)) * (1 + std::sqrt(ratio)); }

}  // namespace

LawFilter LawFilter::of_quartic(const QuarticData& data, fast::Instructions instructions) {
  const auto& [chi, psi, delta, zeta] = data.enclose(fast_value_bits);
  const fast::QuarticNumbers numbers{FastValue::of(chi), FastValue::of(psi), FastValue::of(delta), FastValue::of(zeta),
                                     FastValue::of(data.eta())};
  LawFilter filter;
  filter.takes_ = [](std::size_t) { return true; };
  filter.kernel_ = [=](const fast::LawBatch& batch) { run_kernel(numbers, instructions, batch); };
  filter.cdf_in_gap_ = [ratio = data.chi(), width = data.psi()](long gap) {
    return cdf_from_signs(ratio, width, {(gap & 1) != 0, (gap & 2) != 0, (gap & 4) != 0});
  };
  filter.reach_ = numbers.eta.high * spread_of(numbers.chi.high) * spread_of(numbers.zeta.high / numbers.psi.high);
  return filter;
}

LawFilter LawFilter::of_covariance(const Spectrum& population, const Rational& n, fast::Instructions instructions) {
  LawFilter filter;
  const auto spectrum = std::make_shared<const FastSpectrum>(population);
  filter.takes_ = [spectrum](std::size_t points) { return spectrum->takes(points); };
  filter.kernel_ = [=, samples = FastValue::of(n)](const fast::LawBatch& batch) {
    const fast::CovarianceNumbers numbers{spectrum->numbers(), samples};
    spectrum->in_parts(batch.size, [&](std::size_t first, std::size_t size) {
      run_kernel(numbers, instructions, batch.part(first, size));
    });
  };
  filter.cdf_in_gap_ = [n, p = population.dimension()](long gap) { return 1 - (gap < 0 ? n : Rational(gap)) / p; };
  filter.reach_ =
      FastValue::of(population.data().summary().greatest).high * spread_of((population.rank() / n).to_double());
  return filter;
}

}  // namespace rmtcert::detail
