#include "sampling/fitted_scale.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "laws/law_model.hpp"
#include "numeric/decimal.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "sampling/comparison.hpp"
#include "sampling/rough.hpp"

namespace rmtcert::sampling {
namespace {

/// Far more than any sample can settle.
constexpr long scale_digits = 7;

/// By linear interpolation, so that the median of an even count is the mean of the middle two.
double sample_quantile(std::span<const double> sorted, double probability) {
  const double place = probability * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], place - std::floor(place));
}

}  // namespace

FittedScale fit_scale(const Law& law, std::vector<double> eigenvalues, std::optional<double> resolution) {
  if (eigenvalues.empty()) throw InputError("the sample has no eigenvalues");
  std::ranges::sort(eigenvalues);
  const auto quantile = [&](const Rational& probability) {
    return law.quantile(probability, rough_accuracy()).to_double();
  };
  FittedScale fit;
  double factor = 0;
  if (law.model()->is_nonnegative()) {
    // A law with no atom has small eigenvalues, and not zeros.
    const Rational atom = Rational::from_double(rough_cdf(law, 0));
    const double zero = resolution.value_or(estimate_resolution(eigenvalues, true));
    const std::span rest(atom.is_zero() ? eigenvalues.begin() : std::ranges::upper_bound(eigenvalues, zero),
                         eigenvalues.end());
    fit.matched = atom.is_zero() ? "medians" : "medians of the eigenvalues that are not zero";
    if (!rest.empty()) factor = sample_quantile(rest, 0.5) / quantile((1 + atom) / 2);
  } else {
    fit.matched = "distances between the quartiles";
    factor = (sample_quantile(eigenvalues, 0.75) - sample_quantile(eigenvalues, 0.25)) /
             (quantile(Rational(3, 4)) - quantile(Rational(1, 4)));
  }
  if (!std::isfinite(factor) || factor <= 0) {
    throw InputError("`fit_scale` matches the " + fit.matched + ", which must be positive in the sample and the law");
  }
  fit.factor = Rational::parse(detail::to_significant(Rational::from_double(factor), scale_digits));
  return fit;
}

}  // namespace rmtcert::sampling
