// Solves a planted system, and says how the result departs from what was planted.
#pragma once

#include "systems/planted.hpp"

namespace rmtcert::test {

inline bool may_hold_root(const std::vector<Value>& row, const PlantedRoot& root) {
  return std::ranges::equal(row, root.unknowns, [](const Value& value, const Rational& x) {
    if (value.is_certified() && value.accuracy().is_binary64() && value.to_double() != x.to_double()) return false;
    return value.exact() ? *value.exact() == x : value.enclosure().contains(x);
  });
}

/// Empty if each simple root has one certified row, each multiple one an undecided row, and there are no other rows.
/// From a guess there is one row, which may be any of the roots.
inline std::string departure(const Solutions& found, const std::vector<PlantedRoot>& roots, bool is_local) {
  const auto is_certified = [](const auto& row) { return std::ranges::all_of(row, &Value::is_certified); };
  for (const std::vector<Value>& row : found.rows) {
    const auto stands_for = [&](const PlantedRoot& root) {
      return root.is_multiple != is_certified(row) && may_hold_root(row, root);
    };
    if (std::ranges::any_of(roots, stands_for)) continue;
    if (is_certified(row)) return "FALSE: a certified row is no simple root";
    return "undecided: " + std::ranges::find_if_not(row, &Value::is_certified)->reason();
  }
  if (is_local) return found.rows.size() == 1 ? "" : "a guess did not give one row";
  for (const PlantedRoot& root : roots) {
    if (std::ranges::none_of(found.rows, [&](const auto& row) { return may_hold_root(row, root); }))
      return "FALSE: a root was dropped";
  }
  const auto simple = std::ranges::count(roots, false, &PlantedRoot::is_multiple);
  if (std::ranges::count_if(found.rows, is_certified) != simple) return "there is not one certified row for each root";
  return found.is_complete == (simple == std::ssize(roots)) ? "" : "FALSE: it is wrong about being complete";
}

/// At a random accuracy. Empty if all is well, and otherwise a command that repeats the fault, with a comment.
inline std::string find_fault(const Planted& planted, Sampler& draw) {
  constexpr long max_boxes = 20'000;  // so that a fault costs little
  const int most_digits = planted.has_integrals ? 20 : draw.integer(0, 19) == 0 ? 300 : 40;
  const Accuracy accuracy =
      draw.integer(0, 3) == 0 ? Accuracy::binary64() : Accuracy::digits(draw.integer(8, most_digits));
  const System system(planted.text, {{"s", {0}}});
  std::string shifts, fault;
  Solutions found;
  for (const auto& [shift, roots] : planted.settings) {
    found = system.with({{"s", {shift}}}).solve(accuracy, {max_boxes, &found});
    shifts += (shifts.empty() ? "" : ",") + shift.to_string();
    fault = departure(found, roots, planted.is_local);
    if (!fault.empty()) break;
  }
  if (fault.empty()) return fault;
  return fmt::format("rmtcert solve '{}' --set s={}{} {}  # {}", planted.text, shifts,
                     planted.is_local ? "" : fmt::format(" --max-boxes {}", max_boxes),
                     accuracy.is_binary64() ? "--double" : fmt::format("--digits {}", accuracy.digit_count()), fault);
}

}  // namespace rmtcert::test
