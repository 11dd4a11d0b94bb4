// A system, compiled: real equations F(x) = 0 in real unknowns, with a tape for each thing that is asked of them.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "expression/syntax.hpp"
#include "systems/evaluation/tape.hpp"

namespace rmtcert::detail::systems {

/// An unknown or an output, or one part of a complex one.
struct Field {
  std::string name;
  std::optional<std::size_t> other_part;  ///< the number of that field
};

struct Unknown {
  Place place;
  bool has_interval = false;
};

struct Requirement {
  Place place;
  bool allows_equality = false;
};

struct Equations {
  static constexpr std::size_t max_unknowns = 64;
  /// Each has a tape of its own, which may be as long as the whole system.
  static constexpr std::size_t max_outputs = 200;

  std::vector<Field> fields;  ///< the unknowns, then the outputs
  std::vector<Unknown> unknowns;
  std::vector<Requirement> requirements;
  /// The names that must be given, in the order in which tapes number them.
  std::vector<std::string> parameters;
  std::vector<std::string> lists;
  /// Those of `parameters` that an exponent is made of. With its value fixed, x^p is defined for negative x too.
  std::set<std::size_t> exponent_parameters;
  /// If each equation has another unknown alone on one side: that unknown, and 1 for the left side or -1 for the right.
  std::vector<std::pair<std::size_t, int>> fixed_point_form;
  /// The lists that each sum runs over in step.
  std::vector<std::pair<Place, std::vector<std::size_t>>> sums;
  int gaussian_depth = 0;  ///< 0 without expectations, and 2 with nested ones

  Tape start;      ///< for each unknown the two ends of its interval, or its guess twice
  Tape residuals;  ///< F: each left side less its right side
  Tape slopes;     ///< F, then its Jacobian row by row
  /// For a search, if a complex equation has denominators: `residuals` and `slopes` with those cleared. These
  /// equations hold wherever F = 0, and stay bounded at its complex poles.
  std::optional<Tape> cleared, cleared_slopes;
  Tape margins;  ///< for each requirement, what must be positive
  std::vector<Tape> outputs;

  [[nodiscard]] std::size_t size() const { return unknowns.size(); }
  [[nodiscard]] std::vector<std::string> field_names() const;
  /// Some unknown has only a guess, so that one solution is looked for and not all.
  [[nodiscard]] bool is_local() const;
};

/// `given` has the names that have values, and `fixed` the values of those that are to be compiled as constants. A
/// default stands in for a name that is not given. Throws TextError or InputError.
[[nodiscard]] Equations compile(const std::vector<expression::Statement>& program, const std::set<std::string>& given,
                                const std::map<std::string, Rational>& fixed);

}  // namespace rmtcert::detail::systems
