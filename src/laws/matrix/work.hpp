// The bound that ends every search. Work is counted in products, weighted by their precision, and never by the clock:
// the same input gives the same answer on any machine and under any load.
#pragma once

#include <cstddef>

namespace rmtcert::detail::matrix {

/// One task on this thread, for as long as it lives. A task within another is counted by itself alone, so that it does
/// not matter which caller is the first to need a result that is kept.
class WorkLimit {
 public:
  /// `task` starts the reason and `advice` ends it. A task that needs many `bits` is allowed more. Tasks of which there
  /// are several `parts` share the limit equally.
  WorkLimit(const char* task, const char* advice, int bits = 0, std::size_t parts = 1);
  WorkLimit(const WorkLimit&) = delete;
  WorkLimit& operator=(const WorkLimit&) = delete;
  ~WorkLimit();

  /// The limit for what is asked of one point.
  [[nodiscard]] static WorkLimit for_point(int bits = 0);
  [[nodiscard]] static bool is_set();

  /// Counts complex products of balls with these bits, or of doubles if that is 0.
  static void spend(std::size_t products, int bits);
  /// Throws UndecidedError if the task has used its work. Only searches ask: one evaluation is never cut short.
  static void check();

 private:
  const char* task_;
  const char* advice_;
  double left_;
  WorkLimit* outer_;
};

}  // namespace rmtcert::detail::matrix
