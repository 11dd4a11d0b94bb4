// What the study runs. An Equation has a certified reference and the methods under test; a Model gives its
// parameters and the Cases to try. Every input is a binary64, so that all methods and the reference see one problem.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rmtcert/numeric/array.hpp"
#include "rmtcert/numeric/quantity.hpp"

namespace rmtcert::verify {

enum class Region {
  bulk,
  inside_edge,
  outside_edge,
  hard_edge,
  gap,
  nearly_linear,
  ordinary_ridge,
  threshold,
  cancellation,
  dead_units,
  extreme_scale,
};
inline constexpr std::array<std::string_view, 11> region_names{
    "bulk",           "inside a soft edge",      "outside a soft edge", "hard edge",  "gap",          "nearly linear",
    "ordinary ridge", "interpolation threshold", "cancellation",        "dead units", "extreme scale"};
[[nodiscard]] inline std::string to_string(Region region) {
  return std::string(region_names[static_cast<std::size_t>(region)]);
}

struct Case {
  std::vector<double> point;
  Region region = Region::bulk;
  /// Cases that approach one hard spot share a track, such as `inside edge 2`. It is empty for the others.
  std::string track;
  /// On a track: how near the spot is.
  double distance = 0;
};

/// A number, a list or a matrix, under the name of its option.
struct Parameter {
  std::string name;
  std::vector<double> values;
  std::size_t columns = 1;
};

struct Equation;

struct Model {
  std::string name;  ///< one word
  std::string description;
  const Equation* equation = nullptr;
  std::vector<Parameter> parameters;
  std::vector<Case> cases;

  [[nodiscard]] double number(std::size_t parameter) const { return parameters[parameter].values.front(); }
};

/// What a method returned, exactly.
struct Answer {
  std::vector<Rational> fields;  ///< empty if any was infinite or NaN
  bool converged = true;         ///< by the method's own account

  [[nodiscard]] static Answer of_doubles(std::span<const double> fields, bool converged = true);
};

struct Method {
  static constexpr int double_bits = 53;

  std::string name;
  std::string description;
  /// Empty if the method's type cannot hold the inputs.
  std::function<std::optional<Answer>(const Model&, std::span<const double> point)> run;
  bool is_ours = false;
  int bits = double_bits;

  [[nodiscard]] bool is_double() const { return bits == double_bits; }
};

struct Equation {
  std::string name;
  std::string title;
  std::string command;  ///< the words after `rmtcert` that print the reference
  std::vector<std::string> coordinates;
  /// The fields of the reference that are judged. The last, if it is not zero, is judged against its own size.
  std::vector<std::string> fields;
  std::vector<Method> methods;
  /// The certified quantity at these values of a model's parameters.
  std::function<Quantity(std::span<const Array> parameters)> reference;
  /// Optional: an upper bound on the distance from an answer to the nearest root, right or wrong.
  std::function<Ball(const Model&, std::span<const double> point, const Answer&)> distance_to_a_root;
};

}  // namespace rmtcert::verify
