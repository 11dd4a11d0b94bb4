#include "verify/judge.hpp"

#include <algorithm>
#include <cmath>

namespace rmtcert::verify {
namespace {

double digits_of(double relative_error, int bits) {
  if (!(relative_error < 1)) return 0;
  return std::min(-std::log10(relative_error), type_digits(bits));
}

bool is_wrong_root(const Outcome& outcome, const Answer& answer) {
  constexpr int nearer = 100, bits = 128;
  const Equation& equation = *outcome.model->equation;
  if (!equation.distance_to_a_root) return false;
  const Ball to_a_root = equation.distance_to_a_root(*outcome.model, outcome.at().point, answer);
  for (std::size_t i = 0; i < answer.fields.size(); ++i) {
    const Ball to_the_truth = abs(Ball(answer.fields[i], bits) - outcome.truth[i].enclosure());
    if (is_less(nearer * to_a_root, to_the_truth) == Truth::yes) return true;
  }
  return false;
}

Grade grade_of(const Outcome& outcome, const Result& result) {
  if (result.answer.fields.empty()) return Grade::overflow;
  if (result.digits >= accurate_digits(result.method->bits)) return Grade::accurate;
  if (result.keeps_rule) return Grade::limited_by_conditioning;
  if (is_wrong_root(outcome, result.answer)) return Grade::wrong_root;
  return result.answer.converged ? Grade::inaccurate : Grade::not_converged;
}

}  // namespace

double type_digits(int bits) { return bits * std::log10(2.0); }

int accurate_digits(int bits) { return static_cast<int>(std::lround(type_digits(bits) * 5 / 8)); }

Outcome judge(const Reference& reference, std::size_t index) {
  const Model& model = reference.model();
  Outcome outcome{.model = &model, .index = index};
  const std::span<const double> point = outcome.at().point;
  TrueValue truth(reference, outcome.at());
  outcome.truth = truth.values();
  if (!truth.is_certified()) return outcome;
  outcome.conditioning_limit = digits_of(truth.sensitivity(), Method::double_bits);

  for (const Method& method : model.equation->methods) {
    std::optional<Answer> answer = method.run(model, point);
    if (!answer) continue;
    Result result{.method = &method, .answer = std::move(*answer)};
    if (!result.answer.fields.empty()) {
      result.error = truth.relative_error(result.answer.fields);
      result.digits = digits_of(result.error.approximate(), method.bits);
      result.residual = reference.residual(point, result.answer);
    }
    if (method.is_ours || result.digits < accurate_digits(method.bits)) {
      result.keeps_rule = truth.keeps_rule(result.answer.fields, method.bits);
    }
    result.grade = grade_of(outcome, result);
    outcome.results.push_back(std::move(result));
  }
  return outcome;
}

}  // namespace rmtcert::verify
