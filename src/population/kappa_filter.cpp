#include "population/kappa_filter.hpp"

#include <cmath>

#include "population/kappa_search.hpp"
#include "population/share_sums.hpp"
#include "population/spectrum_data.hpp"

namespace rmtcert::detail {
namespace {

constexpr int filter_bits = 128;
constexpr double unproved = std::numeric_limits<double>::quiet_NaN();

double round_if_settled(const Ball& x) {
  if (!x.is_positive()) return unproved;
  const double rounded = x.lower().to_double();
  return std::isnormal(rounded) && rounded == x.upper().to_double() ? rounded : unproved;
}

/// A guess in the range that `enclose_share_sums` allows.
double guess_kappa(const Spectrum& spectrum, double n, double gamma) {
  constexpr double tolerance = 0x1p-24;
  const SpectrumSummary& summary = spectrum.data().summary();
  const double crowding = spectrum.rank().to_double() / n;
  const auto in_range = [](double kappa) { return std::clamp(kappa, 1 / share_sums_range, share_sums_range); };
  const double lower = std::max(gamma, summary.least_positive.exact()->to_double() * (crowding - 1) / 2);
  const double upper = 2 * (gamma + summary.greatest.exact()->to_double() * crowding);
  const auto tangent_at = [&](double kappa) {
    const ShareEstimates sums = estimate_share_sums(spectrum.data().eigenvalues().doubles(), kappa);
    const double ridge_share = n * (gamma / kappa);
    return Tangent<double>{n - sums.df1 - ridge_share, sums.spread + ridge_share};
  };
  return in_range(search_kappa(in_range(lower), in_range(upper), tolerance, tangent_at).answer);
}

bool is_served(const Spectrum& spectrum) {
  const SpectrumData& data = spectrum.data();
  return !data.eigenvalues().doubles().empty() && data.multiplicities().empty() &&
         spectrum.negative_count().is_zero() && !spectrum.rank().is_zero() &&
         data.summary().greatest.exact()->to_double() <= share_sums_range;
}

}  // namespace

std::array<double, 3> filter_kappa(const Spectrum& spectrum, double n, double ridge, RidgeCoordinate coordinate) {
  constexpr std::array<double, 3> nothing{unproved, unproved, unproved};
  const bool has_positive_root = ridge > 0 || (ridge == 0 && is_served(spectrum) && n < spectrum.rank().to_double());
  if (!is_served(spectrum) || !has_positive_root || !std::isnormal(n) || n < 0 || std::isinf(ridge)) return nothing;
  const bool is_gamma = !coordinate.is_lambda;
  const double guess = guess_kappa(spectrum, n, is_gamma ? ridge : ridge / n);
  if (std::isnan(guess)) return nothing;
  const std::array<Ball, 3> df = enclose_share_sums(spectrum.data().eigenvalues().doubles(), guess, filter_bits);

  const Ball kappa = Ball::from_double(guess, filter_bits);
  const Ball samples = Ball::from_double(n, filter_bits);
  const Ball ridge_share = Ball::from_double(ridge, filter_bits) * (is_gamma ? samples : Ball(1)) / kappa;
  const Ball e = (samples - df[0] - ridge_share) / (df[0] - df[1] + ridge_share);
  if (is_less(ldexp(abs(e), 10), 1) != Truth::yes) return nothing;
  // The root is kappa (1 + shift). On the way to it, the derivative of df_k, which is -k (df_k - df_(k+1)) / kappa,
  // changes by a factor between 1 and (1 + shift)^-(k+1).
  const Ball shift = hull(-e, -e / (1 + e));
  const Ball travel = shift * Ball(1).widened(4 * shift);
  return {round_if_settled(kappa * (1 + shift)), round_if_settled(df[0] - travel * (df[0] - df[1])),
          round_if_settled(df[1] - 2 * travel * (df[1] - df[2]))};
}

}  // namespace rmtcert::detail
