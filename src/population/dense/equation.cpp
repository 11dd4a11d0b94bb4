#include "population/dense/equation.hpp"

#include <fmt/core.h>

#include "numeric/decimal.hpp"
#include "population/spectrum_data.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

std::string brief(const Ball& x) { return to_significant(x.midpoint().lower(), 3); }

/// Nothing if KappaEquation refuses the eigenvalues as no covariance. A zero is added, since there may be no other.
std::optional<KappaEquation> equation_of(std::vector<Rational> eigenvalues) {
  eigenvalues.emplace_back();
  try {
    return KappaEquation(Spectrum(Array(std::move(eigenvalues))));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Nothing if negative eigenvalues are proved to leave no root.
std::optional<Enclosure> root_of(const KappaEquation& equation, const Real& n, const Real& gamma, int bits) {
  try {
    return equation.certify(n, gamma, bits).kappa;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

DenseEquation::DenseEquation(Frame frame, const char* option) : frame_(std::move(frame)), option_(option) {
  std::vector<Rational> lower;
  std::vector<Rational> upper;
  for (const Ball& eigenvalue : frame_.eigenvalues) {
    positive_count_ += eigenvalue.is_positive() ? 1 : 0;
    lower.push_back(frame_.is_semidefinite ? std::max(eigenvalue.lower(), Rational()) : eigenvalue.lower());
    upper.push_back(eigenvalue.upper());
  }
  lower_ = equation_of(std::move(lower));
  upper_ = equation_of(std::move(upper));
  if (!upper_) {
    throw InputError(fmt::format("{} is indefinite: {}, and its largest is {}. That is too much for rounding error; {}",
                                 option_, describe_least(), brief(frame_.eigenvalues.front()), negatives_advice));
  }
}

std::string DenseEquation::describe_least() const {
  const Ball& least = frame_.eigenvalues.back();
  if (least.is_negative()) return "its least eigenvalue is " + brief(least);
  return fmt::format("it has eigenvalues within {} of zero, which may be negative", brief(2 * least.radius()));
}

std::vector<std::string> DenseEquation::notes() const {
  if (last_pole().is_zero()) return {};
  return {
      fmt::format("The covariance is used as given, although {}. Nothing is clipped: kappa is the root that lies "
                  "right of every pole and has df2 < n.",
                  describe_least())};
}

Ball DenseEquation::last_pole() const {
  if (frame_.is_semidefinite || positive_count_ == frame_.eigenvalues.size()) return {};
  return max(Ball(), -frame_.eigenvalues.back());
}

Ball DenseEquation::clearance(const Ball& kappa) const {
  return frame_.eigenvalues.empty() ? Ball(1) : frame_.eigenvalues.back() + kappa;
}

Traces DenseEquation::traces(const Ball& n, const Ball& kappa, bool with_derivatives) const {
  if (!clearance(kappa).is_positive()) {
    const Ball unknown = Ball::indeterminate();
    return {unknown, unknown, unknown, unknown, unknown, unknown};
  }
  // With x = lambda / (lambda + kappa), an eigenvalue above kappa is summed as 1 - x, so that nothing cancels.
  Traces sums;
  Ball first = Ball::zero(kappa.bits());
  Ball second = first;
  long large_count = 0;
  for (const Ball& eigenvalue : frame_.eigenvalues) {
    const Ball inverse = 1 / (eigenvalue + kappa);
    const bool is_large = arf_cmp(arb_midref(eigenvalue.get()), arb_midref(kappa.get())) > 0;
    const Ball part = (is_large ? kappa : eigenvalue) * inverse;
    if (is_large) {
      ++large_count;
      first -= part;
      second -= part * (2 - part);
    } else {
      first += part;
      second += part * part;
    }
    if (!with_derivatives) continue;
    const Ball x = is_large ? 1 - part : part;
    const Ball third = x * x * inverse;
    sums.z3 += third;
    sums.z4 += third * inverse;
  }
  sums.df1 = large_count + first;
  sums.df2 = large_count + second;
  sums.ratio = (n - large_count - first) / n;
  sums.slope = (n - large_count - second) / n;
  return sums;
}

Enclosure DenseEquation::bracket(const Real& n, const Real& gamma, int bits) const {
  if (!frame_.failure.empty()) return Enclosure::unknown(frame_.failure);
  // A negative ridge can make kappa negative, and then a tiny eigenvalue is a pole where an exact zero is none.
  const bool is_below_zero = is_negative_ridge(gamma, bits);
  if (is_below_zero && positive_count_ < frame_.eigenvalues.size() && !last_pole().is_positive() &&
      is_less(n.enclose(bits), positive_count_) != Truth::yes) {
    return Enclosure::unknown("a negative ridge needs the exact rank; `rank` R keeps only the R largest eigenvalues");
  }
  const std::optional<Enclosure> high =
      is_below_zero ? upper_->certify(n, gamma, bits).kappa : root_of(*upper_, n, gamma, bits);
  if (!high) {
    throw InputError(fmt::format("{}: {}, which leaves kappa no valid root at n = {}, gamma = {}; {}", option_,
                                 describe_least(), to_significant(n.enclose(bits).midpoint().lower(), 6),
                                 to_significant(gamma.enclose(bits).midpoint().lower(), 6), negatives_advice));
  }
  const std::optional<Enclosure> low = lower_ ? root_of(*lower_, n, gamma, bits) : std::nullopt;
  if (low && low->exact && low->exact == high->exact) return *low;
  if (low && low->ball.is_finite() && high->ball.is_finite()) return Enclosure::of(hull(low->ball, high->ball));
  if (last_pole().is_zero()) return {};
  return Enclosure::unknown(
      fmt::format("no root was proved for the matrix, since {}; {}", describe_least(), negatives_advice));
}

KappaRoot DenseEquation::certify(const Real& n, const Real& gamma, int bits) const {
  const Enclosure kappa = bracket(n, gamma, bits);
  if (!kappa.ball.is_finite()) return {kappa, kappa, kappa, kappa, kappa};
  // Where each kept eigenvalue is positive and counts fully, the spectrum of upper ends has the same degrees of
  // freedom.
  const bool is_trivial = frame_.eigenvalues.empty() || kappa.ball.is_zero();
  if (is_trivial && positive_count_ == frame_.eigenvalues.size()) return upper_->certify(n, gamma, bits);

  const Traces sums = traces(n.enclose(bits), kappa.ball);
  KappaRoot root{kappa, Enclosure::of(sums.df1), Enclosure::of(sums.df2), Enclosure::of(sums.slope),
                 Enclosure::of(kappa.ball.is_positive() ? gamma.enclose(bits) / kappa.ball : sums.ratio)};
  if (gamma.is_zero() && kappa.ball.is_positive() && n.exact() != nullptr)
    root.df1 = Enclosure::exactly(*n.exact(), bits);
  if (sums.slope.is_positive()) return root;

  // The bracket holds the largest solution. Beside a negative eigenvalue, that is the root only if df2 < n.
  const Enclosure unknown = Enclosure::unknown(
      "the ridge is too small beside eigenvalues that could not be told from zero; `rank` R keeps only the R largest");
  return {last_pole().is_zero() && !is_negative_ridge(gamma, bits) ? kappa : unknown, unknown, unknown, unknown,
          unknown};
}

}  // namespace rmtcert::detail
