// What a study runs. An Equation names a quantity and the methods under test. A Subject is one model of it, with its
// certified Quantity and the cases to try. Nothing in this folder knows any particular model.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rmtcert/check/check.hpp"

namespace rmtcert::study {

struct Case {
  std::vector<Rational> point;
  std::string region;
  /// Cases that approach one hard spot share a track, such as `inside edge 2`. It is empty for the others.
  std::string track;
  double distance = 0;  ///< on a track: how near the spot is

  [[nodiscard]] std::vector<double> doubles() const;
};

/// What a method returned.
struct Answer {
  std::vector<Rational> fields;    ///< exactly; empty if any was infinite or NaN, or the method raised an error
  std::vector<double> non_finite;  ///< all the fields, if any was infinite or NaN
  bool converged = true;           ///< by the method's own account
  std::string error;               ///< what it raised

  [[nodiscard]] static Answer of_doubles(std::span<const double> fields, bool converged = true);
};

/// A number, a list or a matrix, under the name of its option.
struct Parameter {
  std::string name;
  std::vector<double> values;
  std::size_t columns = 1;
};

struct Subject;

struct Method {
  static constexpr int double_bits = 53;
  static constexpr int float_bits = 24;

  /// A textbook method's failure is a finding. Any other method is held to the rule.
  enum class Origin { textbook, ours, user };

  std::string name;
  std::string description;
  /// The answer at the subject's case of this number; empty where the method does not apply.
  std::function<std::optional<Answer>(const Subject&, std::size_t index)> run;
  Origin origin = Origin::textbook;
  int bits = double_bits;

  [[nodiscard]] bool is_ours() const { return origin == Origin::ours; }
  /// Our solvers are also run in other types, for comparison only.
  [[nodiscard]] bool is_main() const { return !is_ours() || bits == double_bits; }
  [[nodiscard]] bool must_pass() const { return origin != Origin::textbook && is_main(); }
};

struct Equation {
  std::string name;
  std::string title;
  std::string summary;  ///< what it is, for a newcomer
  /// The leading coordinates of a point. What follows them is the number of a row.
  std::vector<std::string> coordinates;
  std::vector<std::string> fields;  ///< those that are judged
  std::vector<Method> methods;
  /// The digits of the last field count against its own size, and not its scale: as a density against itself.
  bool counts_last_field_alone = false;
  /// Optional: an upper bound on the distance from an answer to the nearest root, right or wrong.
  std::function<Ball(const Subject&, const Case&, const Answer&)> distance_to_a_root;
};

struct Subject {
  std::string name;  ///< one word
  std::string description;
  std::shared_ptr<const Equation> equation;
  Quantity quantity;
  std::vector<Case> cases;
  ModelParameters movable;
  /// The model's numbers, for methods that serve several subjects.
  std::vector<Parameter> parameters;
  /// The command that prints the quantity, up to its points; empty if there is none, or it would need a file.
  std::string command;

  [[nodiscard]] double number(std::size_t parameter) const { return parameters[parameter].values.front(); }
};

}  // namespace rmtcert::study
