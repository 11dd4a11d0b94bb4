// What solving a system came to, before any of it is taken to the digits that a table shows.
#pragma once

#include "rmtcert/numeric/quantity.hpp"
#include "systems/solver/root.hpp"

namespace rmtcert::detail::systems {

/// So that the limit on work does not overflow.
constexpr long most_boxes = 10'000'000'000;

struct Row {
  /// With a doubt, only `zero` is set. It holds every solution that the row stands for, and there may be none.
  Root root;
  std::string doubt;
};

struct Outcome {
  Instance instance;
  Accuracy accuracy;
  std::vector<Row> rows;
  std::vector<std::string> notes;
  bool is_complete = false;
  long work_per_row = 0;  ///< what is left for the outputs, and for further digits
};

/// A limit on work, for a goal. Beyond about 100 digits it grows as their cube: a little faster than an integral's
/// cost.
[[nodiscard]] long work_at_goal(long work, int goal);

/// The goal of a first attempt at this accuracy, and the most that is spent on the system.
[[nodiscard]] int first_goal(const Accuracy& accuracy);
[[nodiscard]] int last_goal(const Instance& instance, const Accuracy& accuracy);

[[nodiscard]] std::shared_ptr<const Outcome> find_solutions(const Instance& instance, const Accuracy& accuracy,
                                                            long max_boxes, const Outcome* neighbour);

[[nodiscard]] std::vector<Value> values_of(const std::shared_ptr<const Outcome>& outcome, std::size_t row);
[[nodiscard]] Quantity quantity_of(const std::shared_ptr<const Outcome>& outcome);

/// For an Effort::failed_integral.
[[noreturn]] void refuse_integral(const Place& place);

}  // namespace rmtcert::detail::systems
