#include "check/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "numeric/quantity_definition.hpp"

namespace rmtcert::detail {
namespace {

constexpr int guard_bits = 64;
constexpr double infinity = std::numeric_limits<double>::infinity();

/// The exponent of an ulp of the numbers in [2^exponent, 2^(exponent+1)).
long ulp_exponent(long exponent, Given given) {
  return given == Given::binary32 ? std::max(exponent, -126L) - 23 : std::max(exponent, -1022L) - 52;
}

/// Whether bounds on the ball can be had as rationals of a sensible length.
bool is_moderate(const Ball& x) {
  constexpr long largest_exponent = 1L << 25;
  const auto fits = [](const fmpz* exponent) {
    return fmpz_cmp_si(exponent, largest_exponent) < 0 && fmpz_cmp_si(exponent, -largest_exponent) > 0;
  };
  return x.is_finite() && fits(ARF_EXPREF(arb_midref(x.get()))) && fits(MAG_EXPREF(arb_radref(x.get())));
}

/// The test in exact arithmetic, for a truth in [lower, upper].
Truth is_within_exactly(const Rational& claim, const Rational& lower, const Rational& upper, const Ball& scale,
                        const Tolerance& tolerance) {
  if (!is_moderate(scale)) return Truth::unknown;
  if (std::max(claim - lower, upper - claim) <= allowance(scale.lower(), tolerance)) return Truth::yes;
  return std::max(lower - claim, claim - upper) > allowance(scale.upper(), tolerance) ? Truth::no : Truth::unknown;
}

/// A lower bound on -log10(error / scale), up to the rounding of a logarithm.
double digits_of(const Ball& error, const Ball& scale) {
  if (error.is_zero()) return infinity;
  const Ball ratio = error / scale;
  if (!ratio.is_finite()) return 0;
  mag_t bound;
  mag_init(bound);
  arb_get_mag(bound, ratio.get());
  const double bits = -fmpz_get_d(MAG_EXPREF(bound)) - std::log2(std::ldexp(MAG_MAN(bound), -MAG_BITS));
  mag_clear(bound);
  return std::max(0.0, bits * std::log10(2.0));
}

double ulps_of(const Ball& claim, const Value& truth, const Ball& scale, Given given) {
  const double nearest = truth.is_certified() ? truth.to_double() : truth.enclosure().approximate();
  const bool is_rounded = given != Given::exact && std::abs(nearest) <= std::numeric_limits<float>::max();
  const double rounded = is_rounded && given == Given::binary32 ? static_cast<float>(nearest) : nearest;
  const bool use_rounded = is_rounded || (given == Given::binary64 && std::isfinite(nearest));
  const Ball reference = use_rounded ? Ball::from_double(rounded, claim.bits()) : truth.enclosure().midpoint();
  if (scale.is_zero()) return claim.is_zero() ? 0 : infinity;
  const long exponent = std::clamp(arf_abs_bound_lt_2exp_si(arb_midref(scale.get())), -(1L << 30), 1L << 30) - 1;
  return ldexp(abs(claim - reference), -ulp_exponent(exponent, given)).approximate();
}

}  // namespace

Claim Claim::of(const ClaimedField& field, std::size_t row) {
  const auto found = field.non_finite.find(row);
  if (found != field.non_finite.end()) return {0, found->second};
  return {field.values[row], std::nullopt};
}

long binary_exponent(const Rational& x) {
  const long guess = static_cast<long>(fmpz_bits(&x.get()->num)) - static_cast<long>(fmpz_bits(&x.get()->den));
  return abs(x) < ldexp(Rational(1), guess) ? guess - 1 : guess;
}

Rational ulp(const Rational& x, Given given) {
  const long exponent = x.is_zero() ? std::numeric_limits<int>::min() : binary_exponent(x);
  return ldexp(Rational(1), ulp_exponent(exponent, given));
}

// The ulp is that of the rounded scale, so that an enclosure of a power of two has one ulp and not two.
Rational allowance(const Rational& scale, const Tolerance& tolerance) {
  Rational allowed = std::max(tolerance.rtol * scale, tolerance.atol);
  if (tolerance.ulps.is_zero() || scale.sign() <= 0) return allowed;
  const double rounded = std::min(scale.to_double(), std::numeric_limits<double>::max());
  return std::max(allowed, tolerance.ulps * ulp(Rational::from_double(rounded), tolerance.given));
}

Truth is_within(const Rational& claim, const Ball& truth, const Ball& scale, const Tolerance& tolerance) {
  if (!truth.is_finite() || !scale.is_finite()) return Truth::unknown;
  if (tolerance.ulps.is_zero()) {
    // Balls settle nearly every case, and cost less than rationals.
    const int bits = truth.bits() + guard_bits;
    const Ball allowed = max(Ball(tolerance.rtol, guard_bits) * scale, Ball(tolerance.atol, guard_bits));
    const Truth exceeds = is_less(allowed, abs(Ball(claim, bits) - truth));
    if (exceeds != Truth::unknown) return exceeds == Truth::yes ? Truth::no : Truth::yes;
  }
  if (!is_moderate(truth)) return Truth::unknown;
  return is_within_exactly(claim, truth.lower(), truth.upper(), scale, tolerance);
}

Truth is_within(const Rational& claim, const Value& truth, const Tolerance& tolerance) {
  if (truth.status() == Status::infinite) return Truth::no;
  const Ball scale = truth.scale();
  const Truth within = is_within(claim, truth.enclosure(), scale, tolerance);
  if (within != Truth::unknown || !truth.exact()) return within;
  return is_within_exactly(claim, *truth.exact(), *truth.exact(), scale, tolerance);
}

Truth is_within(const Rational& claim, const Enclosure& range, const Tolerance& tolerance) {
  if (range.infinity != 0) return Truth::no;
  const Truth within = is_within(claim, range.ball, range.scale ? *range.scale : abs(range.ball), tolerance);
  if (within != Truth::unknown || range.scale || !is_moderate(range.ball)) return within;
  return excludes(Bounds::of(range.ball), claim, tolerance) ? Truth::no : Truth::unknown;
}

// Only the end e that is nearest the claim counts, since beyond it the error grows faster than rtol times the scale. An
// allowance in ulps grows in steps. But a value t has a scale of at most 2 |e|, or an error of more than |t| / 2.
bool excludes(const Bounds& bounds, const Rational& claim, const Tolerance& tolerance) {
  constexpr long most_ulps = 1 << 20;  // they are less than half of a binary32
  const auto& [lower, upper, least_scale] = bounds;
  if (lower && upper && *lower > *upper) return true;
  if (2 * tolerance.rtol > 1 || tolerance.ulps > most_ulps) return false;
  const Rational& end = lower && claim < *lower ? *lower : upper && claim > *upper ? *upper : claim;
  const Rational scale = std::max(abs(end), least_scale);
  return abs(claim - end) >
         allowance(tolerance.ulps.is_zero() ? scale : std::max(2 * scale, ulp(0, tolerance.given)), tolerance);
}

int side_of(const Value& truth, const Rational& claim) {
  if (truth.exact()) return (*truth.exact() - claim).sign();
  const Ball difference = truth.enclosure() - Ball(claim, truth.enclosure().bits() + guard_bits);
  return difference.is_positive() ? 1 : difference.is_negative() ? -1 : infinity_sign(truth);
}

int infinity_sign(const Value& value) {
  if (value.status() != Status::infinite) return 0;
  return value.to_double() > 0 ? 1 : -1;
}

Judgement measure(const Claim& claim, const Value& truth, Given given) {
  const double most_digits = truth.accuracy().is_binary64() ? 16 : truth.accuracy().digit_count();
  Judgement result;
  result.claimed = claim.non_finite ? *claim.non_finite : claim.value.to_double();
  result.truth = std::numeric_limits<double>::quiet_NaN();
  if (truth.status() != Status::undecided) {
    result.truth = truth.to_double();
  } else if (truth.enclosure().is_finite()) {
    result.truth = truth.enclosure().approximate();
  }
  if (claim.non_finite || !truth.enclosure().is_finite()) {
    const bool same_infinity = claim.non_finite && infinity_sign(truth) != 0 && result.claimed == result.truth;
    const bool is_known = !std::isnan(result.claimed) && !std::isnan(result.truth);
    result.error = result.ulps = same_infinity ? 0 : is_known ? infinity : std::numeric_limits<double>::quiet_NaN();
    result.correct_digits = same_infinity ? most_digits : 0;
    return result;
  }
  const Ball claimed(claim.value, truth.enclosure().bits() + guard_bits);
  const Ball scale = truth.scale();
  const Ball error = truth.exact() == claim.value ? Ball() : abs(claimed - truth.enclosure());
  // Against the rounded truth where that is the one shown, so that it does not depend on how the truth was proved.
  const bool is_rounded =
      truth.accuracy().is_binary64() && std::isnormal(result.truth) && result.claimed != result.truth;
  result.error = is_rounded ? std::abs(result.claimed - result.truth) : error.approximate();
  result.ulps = ulps_of(claimed, truth, scale, given);
  result.correct_digits = std::min(digits_of(error, scale), most_digits);
  return result;
}

}  // namespace rmtcert::detail
