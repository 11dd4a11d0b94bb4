// Runs every method at a case, and grades each answer against the certified value.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "verify/reference.hpp"

namespace rmtcert::verify {

/// An answer that is finite gets the first of these that fits it, with `inaccurate` last of all.
enum class Grade {
  accurate,                 ///< at least `accurate_digits`
  limited_by_conditioning,  ///< it keeps the rule of reference.hpp
  inaccurate,
  wrong_root,     ///< another root is proved to be a hundred times nearer than the right one
  not_converged,  ///< by the method's own account
  overflow,       ///< infinite or NaN
};
inline constexpr std::array<std::string_view, 6> grade_names{"accurate",   "limited by conditioning", "inaccurate",
                                                             "wrong root", "not converged",           "overflow"};
[[nodiscard]] inline std::string to_string(Grade grade) {
  return std::string(grade_names[static_cast<std::size_t>(grade)]);
}
/// Neither accurate, nor excused by conditioning.
[[nodiscard]] inline bool is_failure(Grade grade) { return grade > Grade::limited_by_conditioning; }

/// The decimal digits that a type with this many bits holds.
[[nodiscard]] double type_digits(int bits);
/// Five eighths of those: ten for double, which is also the default tolerance of `--check`.
[[nodiscard]] int accurate_digits(int bits);

struct Result {
  const Method* method = nullptr;
  Answer answer;
  Ball error = Ball::indeterminate();  ///< relative; see TrueValue::relative_error
  std::optional<Ball> residual;
  double digits = 0;  ///< -log10 of the error, from 0 to `type_digits`
  Grade grade = Grade::overflow;
  bool keeps_rule = true;  ///< tested for our own solvers, and for any answer that is not accurate

  /// One of our own double solvers broke the rule.
  [[nodiscard]] bool is_miss() const { return method->is_ours && method->is_double() && !keeps_rule; }
};

struct Outcome {
  const Model* model = nullptr;
  std::size_t index = 0;  ///< in the model's cases
  std::vector<Value> truth;
  /// The digits that are left when one input moves by one ulp of a double.
  double conditioning_limit = 0;
  std::vector<Result> results;  ///< empty if the truth is not certified

  [[nodiscard]] const Case& at() const { return model->cases[index]; }
  /// The model's name and the case's number, from 1: `two-bulks/17`.
  [[nodiscard]] std::string id() const { return model->name + "/" + std::to_string(index + 1); }
};

[[nodiscard]] Outcome judge(const Reference& reference, std::size_t index);

}  // namespace rmtcert::verify
