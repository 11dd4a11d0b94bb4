// One claimed number against one enclosure: the inequality of rmtcert/check/verdict.hpp.
#pragma once

#include <optional>

#include "rmtcert/check/check.hpp"

namespace rmtcert::detail {

struct Bounds;

/// One entry of a ClaimedField.
struct Claim {
  Rational value;
  std::optional<double> non_finite;

  [[nodiscard]] static Claim of(const ClaimedField& field, std::size_t row);
};

/// The e with 2^e <= |x| < 2^(e+1), for x other than zero.
[[nodiscard]] long binary_exponent(const Rational& x);
/// The spacing of the given format at |x|; binary64's for Given::exact. It does not overflow.
[[nodiscard]] Rational ulp(const Rational& x, Given given);

/// The error that is allowed at one scale. It never decreases with the scale.
[[nodiscard]] Rational allowance(const Rational& scale, const Tolerance& tolerance);

/// yes: the claim is within tolerance of every number in `truth`, at every scale in `scale`. no: of none.
[[nodiscard]] Truth is_within(const Rational& claim, const Ball& truth, const Ball& scale, const Tolerance& tolerance);
/// The same for a result, which may be exact or infinite.
[[nodiscard]] Truth is_within(const Rational& claim, const Value& truth, const Tolerance& tolerance);

/// The same for a range of true values.
[[nodiscard]] Truth is_within(const Rational& claim, const Enclosure& range, const Tolerance& tolerance);
/// True only if the claim is within tolerance of no value in the bounds.
[[nodiscard]] bool excludes(const Bounds& bounds, const Rational& claim, const Tolerance& tolerance);

/// The sign of truth - claim where that is proved, else 0.
[[nodiscard]] int side_of(const Value& truth, const Rational& claim);
/// +1 or -1 if the result is proved infinite, else 0.
[[nodiscard]] int infinity_sign(const Value& value);

/// Everything of a Judgement but its verdict.
[[nodiscard]] Judgement measure(const Claim& claim, const Value& truth, Given given);

}  // namespace rmtcert::detail
