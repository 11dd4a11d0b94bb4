// The entries of a list, in the forms that sums read them in.
#pragma once

#include <vector>

#include "rmtcert/numeric/array.hpp"
#include "systems/arithmetic/interval.hpp"

namespace rmtcert::detail::systems {

struct List {
  explicit List(Array entries);

  Array exact;
  std::vector<Interval> enclosed;
  /// For a long list: its entries in groups that agree to about 1%, each with its count. A sum over this list alone
  /// takes them in place of the entries, in intervals, when its goal is `coarse_goal` or less.
  std::vector<std::pair<Interval, double>> groups;
  static constexpr int coarse_goal = 12;
};

}  // namespace rmtcert::detail::systems
