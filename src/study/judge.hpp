// Runs every method at a case, and grades each answer. The verdicts are those of a check: see check/judge.hpp.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "check/rule.hpp"
#include "study/subject.hpp"

namespace rmtcert::study {

/// An answer that is finite gets the first of these that fits it, with `inaccurate` last of all.
enum class Grade {
  accurate,                 ///< at least `accurate_digits`; for a user's solver, within the tolerance
  limited_by_conditioning,  ///< it keeps the rule
  inaccurate,
  wrong_root,     ///< another root is proved to be a hundred times nearer than the right one
  not_converged,  ///< by the method's own account
  overflow,       ///< infinite or NaN, or the method raised an error
};
inline constexpr std::array<std::string_view, 6> grade_names{"accurate",   "limited by conditioning", "inaccurate",
                                                             "wrong root", "not converged",           "overflow"};
[[nodiscard]] inline std::string to_string(Grade grade) {
  return std::string(grade_names[static_cast<std::size_t>(grade)]);
}

/// The decimal digits that a type with this many bits holds.
[[nodiscard]] double type_digits(int bits);
/// Five eighths of those: ten for double, which is also the default tolerance of a check.
[[nodiscard]] int accurate_digits(int bits);

struct Result {
  const Method* method = nullptr;
  Answer answer;
  Ball error = Ball::indeterminate();  ///< the largest of a field, relative to its scale
  std::optional<Ball> residual;
  double digits = 0;  ///< -log10 of the error, from 0 to `type_digits`
  Grade grade = Grade::overflow;
  /// Of each field. For a method that need not pass, no proof of `wrong` is sought, and `undecided` stands for it.
  std::vector<Judgement> judgements;
  Verdict verdict = Verdict::undecided;  ///< the worst of those
  bool keeps_rule = false;

  /// A method that must pass is proved to break the rule.
  [[nodiscard]] bool is_miss() const { return method->must_pass() && !keeps_rule && verdict != Verdict::undecided; }
  [[nodiscard]] bool is_undecided() const { return method->must_pass() && verdict == Verdict::undecided; }
  /// A miss; for a method that need not pass, an answer that is neither accurate nor found to keep the rule.
  [[nodiscard]] bool is_failure() const {
    return method->must_pass() ? is_miss() : grade > Grade::limited_by_conditioning;
  }
};

struct Outcome {
  const Subject* subject = nullptr;
  std::size_t index = 0;  ///< in the subject's cases
  std::vector<Value> truth;
  /// The digits that are left when one input that the rule moves is moved by one ulp.
  double conditioning_limit = 0;
  std::vector<Result> results;  ///< empty if the truth is undecided

  [[nodiscard]] bool is_undecided() const;
  [[nodiscard]] const Case& at() const { return subject->cases[index]; }
  /// The subject's name and the case's number, from 1: `two-bulks/17`.
  [[nodiscard]] std::string id() const { return subject->name + "/" + std::to_string(index + 1); }
};

/// Judges the cases of one subject, on any number of threads.
class Examiner {
 public:
  /// See Plan for the two tests.
  Examiner(const Subject& subject, const Tolerance& tolerance, long field_ulps);

  /// Throws PointError if the case is outside the domain.
  [[nodiscard]] Outcome judge(std::size_t index) const;

 private:
  const Subject& subject_;
  std::vector<std::size_t> fields_;
  detail::Rule rule_;
  int main_bits_;                            ///< of the type that `rule_` is for
  std::map<int, detail::Rule> field_rules_;  ///< by the bits of a method's type
};

}  // namespace rmtcert::study
