#include "numeric/refine.hpp"

#include <algorithm>

#include "numeric/beyond_reach.hpp"
#include "numeric/floating_point_guard.hpp"
#include "numeric/rounding.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail {
namespace {

/// The rational that a narrow ball keeps holding, and that stops it from being certified.
std::optional<Rational> obstacle(const Ball& ball, const Accuracy& accuracy) {
  if (ball.contains(0)) return Rational();
  return accuracy.is_binary64() ? binary64_tie_in(ball) : std::nullopt;
}

std::string shortfall(const Enclosure& enclosure, const Accuracy& accuracy, int bits) {
  if (enclosure.is_last && !enclosure.reason.empty()) return enclosure.reason;
  std::string reason = enclosure.reason;
  if (reason.empty()) {
    const std::optional<Rational> held = obstacle(enclosure.ball, accuracy);
    reason = !enclosure.ball.is_finite() ? "no finite enclosure was found"
             : !held                     ? "the enclosure is too wide"
             : held->is_zero()           ? "the value could not be told from zero"
                                         : "the value could not be told from a rounding tie";
  }
  return reason + " at " + std::to_string(bits) + " bits (see --max-bits)";
}

/// Improves `value` by one more attempt. Returns whether further attempts are pointless.
bool improve(Value& value, Enclosure enclosure, const Problem& problem, std::size_t field, const Accuracy& accuracy,
             int bits, bool is_last) {
  const Ball& earlier = value.enclosure();
  const bool was_enclosed = earlier.is_finite();
  if (enclosure.infinity == 0 && !enclosure.exact && was_enclosed) {
    enclosure.ball = intersection(enclosure.ball, earlier);
    if (enclosure.scale && !enclosure.scale->is_finite()) enclosure.scale = value.scale();
  }
  is_last = is_last || enclosure.is_last;
  if (!is_last && !was_enclosed) {  // the usual case, which needs no copy
    value = Value(std::move(enclosure), accuracy, bits);
    return value.status() != Status::undecided;
  }

  value = Value(enclosure, accuracy, bits);
  if (value.status() != Status::undecided) return true;
  enclosure.ball = value.enclosure();
  enclosure.reason = value.reason();
  const std::optional<Rational> candidate = obstacle(enclosure.ball, accuracy);
  if (candidate && problem.equals && problem.equals(field, *candidate, bits)) {
    enclosure.ball = Ball(*candidate, std::max(bits, 64));
    enclosure.exact = candidate;
  } else if (is_last) {
    enclosure.reason = shortfall(enclosure, accuracy, bits);
  } else {
    return false;
  }
  value = Value(std::move(enclosure), accuracy, bits);
  return true;
}

}  // namespace

std::vector<Value> refine(const Problem& problem, const Accuracy& accuracy) {
  const FloatingPointGuard guard;
  const int last_bits = accuracy.last_bits(problem.input_bits);
  std::vector<Value> values;
  std::string settled;  // a flag for each value, with no allocation for a few
  for (int bits = accuracy.first_bits();; bits = std::min(2 * bits, last_bits)) {
    check_interrupt();
    std::vector<Enclosure> enclosures;
    try {
      enclosures = problem.enclose(bits);
    } catch (const BeyondReach& limit) {
      if (values.empty()) throw;
      enclosures.assign(values.size(), {.scale = Ball::indeterminate(), .reason = limit.what(), .is_last = true});
    }
    values.resize(enclosures.size());
    settled.resize(enclosures.size(), 0);
    for (std::size_t field = 0; field < values.size(); ++field) {
      if (settled[field] != 0) continue;
      check_interrupt();
      settled[field] = static_cast<char>(
          improve(values[field], std::move(enclosures[field]), problem, field, accuracy, bits, bits >= last_bits));
    }
    if (settled.find('\0') == std::string::npos) return values;
  }
}

}  // namespace rmtcert::detail
