#include "systems/solver/instance.hpp"

#include <algorithm>

#include "systems/arithmetic/real.hpp"

namespace rmtcert::detail::systems {

/// A sum over a longer list costs about as much as an integral.
constexpr std::size_t long_list = 500;

bool Instance::is_costly() const {
  return equations->gaussian_depth > 0 || std::any_of(inputs.lists.begin(), inputs.lists.end(),
                                                      [](const auto& list) { return list->exact.size() > long_list; });
}

std::vector<Ball> Evaluation::enclose(const Tape& tape, const Box& box, int goal) {
  const int bits = bits_for(goal);
  if (goal > interval_goal) {
    Box rounded;
    rounded.reserve(box.size());
    for (const Ball& side : box) rounded.push_back(side.at_bits(bits));
    return run(tape, rounded, goal);
  }
  std::vector<Interval> sides;
  sides.reserve(box.size());
  for (const Ball& side : box) sides.push_back(Interval::of(side));
  std::vector<Ball> values;
  values.reserve(tape.results.size());
  for (const Interval& value : run(tape, sides, goal))
    values.push_back(value.is_total ? value.range(bits) : Ball::indeterminate());
  return values;
}

BallMatrix Evaluation::slopes(const Tape& tape, const Box& box, int goal) {
  const std::size_t n = box.size();
  std::vector<Ball> values;
  // Taken one at a time, the hulls of max(x, 0) and min(x, 0) would let the slope of their sum vanish.
  effort.kinks.follow_all([&] {
    std::vector<Ball> part = enclose(tape, box, goal);
    for (std::size_t k = 0; k < values.size(); ++k) part[k] = choose(0, part[k], values[k]);
    values = std::move(part);
  });
  for (std::size_t i = 0; i < n; ++i) {
    const std::span<Ball> row = std::span(values).subspan(n + i * n, n);
    // The formula for a derivative may be finite where the function is not defined, as that of log is.
    if (!values[i].is_finite() || !is_finite(row)) std::ranges::fill(row, Ball::indeterminate());
  }
  values.erase(values.begin(), values.begin() + static_cast<long>(n));
  return BallMatrix::of(values, n);
}

bool is_finite(std::span<const Ball> box) {
  return std::all_of(box.begin(), box.end(), [](const Ball& side) { return side.is_finite(); });
}

bool overlap(const Box& a, const Box& b) {
  return std::equal(a.begin(), a.end(), b.begin(), [](const Ball& x, const Ball& y) { return x.overlaps(y); });
}

bool encloses(const Box& outer, const Box& inner) {
  return std::equal(outer.begin(), outer.end(), inner.begin(),
                    [](const Ball& x, const Ball& y) { return x.encloses(y); });
}

Box as_balls(std::span<const double> numbers, int bits) {
  Box balls;
  balls.reserve(numbers.size());
  for (const double x : numbers) balls.push_back(Ball::from_double(x, bits));
  return balls;
}

std::vector<double> as_doubles(const Box& box) {
  std::vector<double> numbers;
  numbers.reserve(box.size());
  for (const Ball& side : box) numbers.push_back(side.approximate());
  return numbers;
}

Box midpoint(const Box& box, int bits) {
  Box point;
  point.reserve(box.size());
  for (const Ball& side : box) point.push_back(side.midpoint().at_bits(std::max(bits, side.bits())));
  return point;
}

}  // namespace rmtcert::detail::systems
