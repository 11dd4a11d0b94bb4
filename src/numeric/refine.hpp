// The precision loop: attempt, judge, double the bits, up to a cap.
#pragma once

#include <functional>
#include <vector>

#include "rmtcert/numeric/value.hpp"

namespace rmtcert::detail {

/// Some numbers that are computed together.
struct Problem {
  /// One attempt, from the exact inputs. It returns the same number of enclosures at every precision.
  std::function<std::vector<Enclosure>(int bits)> enclose;
  /// Optional. True only if number `field` is proved to equal `candidate`. It is asked when an enclosure
  /// keeps holding zero or a binary64 tie, which no precision can settle.
  std::function<bool(std::size_t field, const Rational& candidate, int bits)> equals;
  /// The length of the inputs. The default cap grows with it.
  long input_bits = 0;
};

/// Each number is certified, proved infinite, or undecided with the best enclosure reached and a reason.
[[nodiscard]] std::vector<Value> refine(const Problem& problem, const Accuracy& accuracy);

}  // namespace rmtcert::detail
