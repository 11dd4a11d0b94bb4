// What a certified result claims of the true value t, at D digits and scale s: lower <= t <= upper; the bounds, and
// `value` and t, are at most 10^(1-D) s apart; and `value` is within one unit of its last digit, or in a --double
// file is t rounded to nearest, ties to even.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "exact.hpp"

namespace checker {

/// In order from best to worst.
enum class Outcome { proved, unsettled, refuted };

class Claim {
 public:
  Claim(const std::string& value, const std::string& lower, const std::string& upper, long digits, bool is_double)
      : allowed_{Written(lower).value, Written(upper).value},
        width_(allowed_.upper - allowed_.lower),
        tolerance_(power(10, 1 - digits)),
        is_double_(is_double) {
    if (is_double) {
      allow_rounding_to(std::strtod(value.c_str(), nullptr));
    } else {
      const Written written(value);
      value_ = written.value;
      allow(around(value_, written.unit));
    }
  }

  /// The numbers that are within the bounds and that `value` stands for.
  [[nodiscard]] const Interval& allowed() const { return allowed_; }

  [[nodiscard]] Outcome judge(const Interval& truth, const Interval& scale) const {
    const auto& [lower, upper] = truth;
    if (upper < allowed_.lower || lower > allowed_.upper) return Outcome::refuted;
    bool is_inside = allowed_.lower <= lower && upper <= allowed_.upper;
    for (const Q& tie : lost_ties_) {
      if (lower == tie && upper == tie) return Outcome::refuted;
      is_inside = is_inside && lower != tie && upper != tie;
    }
    // Bounds on a subnormal double are as close as its neighbours.
    const Q slack = is_double_ ? power(2, -1073) : Q(0);
    const Q least = is_double_ ? width_ : std::max<Q>({width_, lower - value_, value_ - upper});
    const Q most = is_double_ ? width_ : std::max<Q>({width_, upper - value_, value_ - lower});
    if (least > tolerance_ * scale.upper + slack) return Outcome::refuted;
    return is_inside && most <= tolerance_ * scale.lower + slack ? Outcome::proved : Outcome::unsettled;
  }

 private:
  void allow(const Interval& also) {
    allowed_ = {std::max(allowed_.lower, also.lower), std::min(allowed_.upper, also.upper)};
  }

  void allow_rounding_to(double value) {
    if (std::isnan(value)) throw Malformed("a certified value is not a number");
    const auto exact = [](double x) { return std::isinf(x) ? Q(power(2, 1024) * (x > 0 ? 1 : -1)) : Q(x); };
    const auto tie = [&](double towards, const Q& otherwise) {
      return value == towards ? otherwise : Q((exact(value) + exact(std::nextafter(value, towards))) / 2);
    };
    const Interval cell{tie(-HUGE_VAL, allowed_.lower), tie(HUGE_VAL, allowed_.upper)};
    allow(cell);
    if (std::bit_cast<std::uint64_t>(value) % 2 == 1) lost_ties_ = {cell.lower, cell.upper};
  }

  Interval allowed_;
  Q width_;
  Q tolerance_;
  bool is_double_;
  Q value_;
  std::vector<Q> lost_ties_;  ///< they round to a neighbour, whose last bit is even
};

/// The absolute values of an interval's points.
inline Interval magnitude(const Interval& x) {
  return {std::max<Q>({0, x.lower, -x.upper}), std::max<Q>(-x.lower, x.upper)};
}

}  // namespace checker
