#include "study/judge.hpp"

#include <algorithm>
#include <cmath>

#include "check/judge.hpp"

namespace rmtcert::study {
namespace {

/// Digits of the truth beyond a type's own, so that the error of its last bit has digits too. A field that counts
/// against its own size needs more, since a density can be far smaller than |G|.
constexpr int spare_digits = 8;
constexpr int spare_digits_alone = 24;
/// Twice the bits of the longest type, and some to spare: a good answer cancels as many as it has.
constexpr int error_bits = 448;

double digits_of(const Ball& relative_error, int bits) {
  const double error = relative_error.is_finite() ? relative_error.approximate() : 1;
  return error < 1 ? std::min(-std::log10(error), type_digits(bits)) : 0;
}

/// The rule with an error of so many ulps, and its moves, in a type of these bits.
detail::Rule rule_in_ulps(long ulps, int bits, Tolerance tolerance, const ModelParameters& movable) {
  const bool is_longer = bits > Method::double_bits;
  tolerance.given = bits == Method::float_bits ? Given::binary32 : Given::binary64;
  tolerance.rtol = is_longer ? ldexp(Rational(ulps), 1 - bits) : 0;
  tolerance.ulps = is_longer ? 0 : ulps;
  detail::Rule rule = detail::Rule::of(tolerance, movable);
  rule.extra_bits = is_longer ? bits - Method::double_bits : 0;
  return rule;
}

/// Encloses the largest error of a field, relative to that field's scale.
Ball relative_error(const Outcome& outcome, std::span<const Rational> fields) {
  Ball largest;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Value& truth = outcome.truth[i];
    const bool is_alone = outcome.subject->equation->counts_last_field_alone && i + 1 == fields.size();
    const Ball scale = is_alone && truth.enclosure().is_nonzero() ? abs(truth.enclosure()) : truth.scale();
    const Ball error = truth.exact() == fields[i] ? Ball() : abs(Ball(fields[i], error_bits) - truth.enclosure());
    if (!error.is_zero()) largest = max(largest, error / scale);
  }
  return largest;
}

double conditioning_limit(const Outcome& outcome, std::span<const std::size_t> fields, detail::Moves& moves, int bits) {
  double limit = type_digits(bits);
  for (std::size_t input = 0; input < moves.inputs(); ++input) {
    for (const double ulps : {1, -1}) {
      const std::span<const Value> values = moves.values_after(moves.along(input, ulps));
      std::vector<Rational> moved;
      for (const std::size_t field : fields) {
        if (!values.empty() && values[field].is_certified())
          moved.push_back(values[field].enclosure().midpoint().lower());
      }
      if (moved.size() < fields.size()) continue;
      limit = std::min(limit, digits_of(relative_error(outcome, moved), bits));
      break;
    }
  }
  return limit;
}

std::optional<Ball> residual_of(const Outcome& outcome, std::span<const std::size_t> fields, const Answer& answer) {
  const detail::QuantityDefinition& definition = outcome.subject->quantity.definition();
  if (!definition.residual || definition.root_fields != fields.size()) return std::nullopt;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i] != i) return std::nullopt;
  }
  return definition.residual(outcome.at().point, answer.fields, error_bits);
}

bool is_wrong_root(const Outcome& outcome, const Answer& answer) {
  constexpr int nearer = 100;
  const Equation& equation = *outcome.subject->equation;
  if (!equation.distance_to_a_root) return false;
  const Ball to_a_root = equation.distance_to_a_root(*outcome.subject, outcome.at(), answer);
  for (std::size_t i = 0; i < answer.fields.size(); ++i) {
    const Ball to_the_truth = abs(Ball(answer.fields[i], error_bits) - outcome.truth[i].enclosure());
    if (is_less(nearer * to_a_root, to_the_truth) == Truth::yes) return true;
  }
  return false;
}

Grade grade_of(const Outcome& outcome, const Result& result) {
  const bool is_users = result.method->origin == Method::Origin::user;
  if (is_users ? result.verdict == Verdict::ok : result.digits >= accurate_digits(result.method->bits)) {
    return Grade::accurate;
  }
  if (result.answer.fields.empty()) return Grade::overflow;
  if (result.verdict <= Verdict::ill_conditioned) return Grade::limited_by_conditioning;
  if (is_wrong_root(outcome, result.answer)) return Grade::wrong_root;
  return result.answer.converged ? Grade::inaccurate : Grade::not_converged;
}

std::vector<detail::Claim> claims_of(const Answer& answer, std::size_t count) {
  std::vector<detail::Claim> claims;
  for (std::size_t i = 0; i < count; ++i) {
    const double given = answer.non_finite.empty() ? std::nan("") : answer.non_finite[i];
    claims.push_back(!answer.fields.empty() ? detail::Claim{answer.fields[i]}
                     : std::isfinite(given) ? detail::Claim{Rational::from_double(given)}
                                            : detail::Claim{0, given});
  }
  return claims;
}

/// The worse of the two tests. One that is null does not apply.
void give_verdict(Result& result, std::span<const std::size_t> fields, detail::RowJudge* of_row,
                  detail::RowJudge* of_fields) {
  const detail::Effort effort = result.method->must_pass() ? detail::Effort::decide : detail::Effort::look;
  const std::vector<detail::Claim> claims = claims_of(result.answer, fields.size());
  result.verdict = Verdict::ok;
  const auto is_settled = [&] { return effort == detail::Effort::look && result.verdict > Verdict::ill_conditioned; };
  for (std::size_t i = 0; of_fields != nullptr && i < fields.size() && !is_settled(); ++i) {
    const Judgement alone =
        of_fields->judge(fields.subspan(i, 1), std::span(claims).subspan(i, 1), effort).judgements.front();
    result.verdict = std::max(result.verdict, alone.verdict);
  }
  if (of_row == nullptr || is_settled()) return;
  result.judgements = of_row->judge(fields, claims, effort).judgements;
  for (const Judgement& judgement : result.judgements) result.verdict = std::max(result.verdict, judgement.verdict);
}

}  // namespace

double type_digits(int bits) { return bits * std::log10(2.0); }

int accurate_digits(int bits) { return static_cast<int>(std::lround(type_digits(bits) * 5 / 8)); }

bool Outcome::is_undecided() const {
  return std::any_of(truth.begin(), truth.end(),
                     [](const Value& value) { return value.status() == Status::undecided; });
}

Examiner::Examiner(const Subject& subject, const Tolerance& tolerance, long field_ulps)
    : subject_(subject),
      rule_(detail::Rule::of(tolerance, subject.movable)),
      main_bits_(tolerance.given == Given::binary32 ? Method::float_bits : Method::double_bits) {
  for (const std::string& field : subject.equation->fields)
    fields_.push_back(detail::field_index(subject.quantity, field));
  for (const Method& method : subject.equation->methods) {
    if (field_ulps > 0)
      field_rules_.emplace(method.bits, rule_in_ulps(field_ulps, method.bits, tolerance, subject.movable));
  }
}

Outcome Examiner::judge(std::size_t index) const {
  Outcome outcome{.subject = &subject_, .index = index};
  const Equation& equation = *subject_.equation;
  const std::vector<Rational>& point = outcome.at().point;
  const long digits = std::lround(type_digits(field_rules_.empty() ? main_bits_ : field_rules_.rbegin()->first)) +
                      (equation.counts_last_field_alone ? spare_digits_alone : spare_digits);
  std::vector<Value> every_field;
  try {
    every_field = subject_.quantity.evaluate(point, Accuracy::digits(digits));
  } catch (const InputError& error) {
    throw PointError(index, error.what());
  }
  for (const std::size_t field : fields_) outcome.truth.push_back(every_field[field]);
  if (outcome.is_undecided()) return outcome;

  detail::RowJudge of_row(subject_.quantity, point, every_field, rule_);
  std::map<int, detail::RowJudge> of_fields;
  for (const auto& [bits, rule] : field_rules_)
    of_fields.try_emplace(bits, subject_.quantity, point, every_field, rule);
  outcome.conditioning_limit = conditioning_limit(outcome, fields_, of_row.moves(), main_bits_);
  for (const Method& method : equation.methods) {
    std::optional<Answer> answer = method.run(subject_, index);
    if (!answer) continue;
    Result result{.method = &method, .answer = *std::move(answer)};
    if (!result.answer.fields.empty()) {
      result.error = relative_error(outcome, result.answer.fields);
      result.digits = digits_of(result.error, method.bits);
      result.residual = residual_of(outcome, fields_, result.answer);
    }
    if (method.origin != Method::Origin::textbook || result.digits < accurate_digits(method.bits)) {
      give_verdict(result, fields_, method.bits == main_bits_ ? &of_row : nullptr,
                   of_fields.empty() ? nullptr : &of_fields.at(method.bits));
      result.keeps_rule = rule_.tolerance.passes(result.verdict);
      if (result.answer.fields.empty() && result.keeps_rule) result.digits = type_digits(method.bits);
    }
    result.grade = grade_of(outcome, result);
    outcome.results.push_back(std::move(result));
  }
  return outcome;
}

}  // namespace rmtcert::study
