#include "check/judge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "numeric/decimal.hpp"

namespace rmtcert::detail {
namespace {

/// The times that the digits are doubled for a claim on the very border of the tolerance.
constexpr int doublings = 4;

/// So many digits beyond the tolerance settle any claim that is not very near its border.
constexpr long spare_digits = 8;

long asked_digits(const Tolerance& tolerance) {
  const long of_double = Accuracy().digit_count();
  return tolerance.rtol.is_zero() ? of_double : std::max(of_double, -decimal_exponent(tolerance.rtol));
}

/// Replaces `truth` by narrower enclosures until one settles the question.
Truth settle(const Quantity& quantity, std::span<const Rational> point, std::size_t field, const Rational& claim,
             const Tolerance& tolerance, Value& truth) {
  long digits = std::max<long>(asked_digits(tolerance), truth.accuracy().digit_count()) + spare_digits;
  for (int round = 0; round <= doublings && truth.status() != Status::undecided; ++round, digits *= 2) {
    Value narrower = quantity.evaluate(point, digits_like(digits, truth.accuracy())).at(field);
    const Truth within = is_within(claim, narrower, tolerance);
    truth = std::move(narrower);
    if (within != Truth::unknown) return within;
  }
  // No enclosure proves an equality, which is all that a tolerance of zero allows.
  const Problem problem = quantity.definition().at(Point(point.begin(), point.end()));
  const bool may_be_equal = problem.equals && truth.enclosure().contains(claim);
  return may_be_equal && problem.equals(field, claim, truth.bits()) ? Truth::yes : Truth::unknown;
}

Verdict verdict_on_non_finite(double claim, const Value& truth) {
  const int sign = infinity_sign(truth);
  if (sign != 0) return claim * sign > 0 ? Verdict::ok : Verdict::wrong;
  return truth.enclosure().is_finite() ? Verdict::non_finite : Verdict::undecided;
}

std::string undecided_reason(const Value& truth) {
  if (truth.status() == Status::undecided) return "the true value is undecided: " + truth.reason();
  return "the error is too close to the tolerance to tell which is larger";
}

}  // namespace

Judgement RowJudge::judge_unmoved(std::size_t field, const Claim& claim, std::string& reason) const {
  const Value& truth = truth_[field];
  Judgement judgement = measure(claim, truth, tolerance_.given);
  if (claim.non_finite) {
    judgement.verdict = verdict_on_non_finite(*claim.non_finite, truth);
    if (judgement.verdict == Verdict::undecided) reason = undecided_reason(truth);
    return judgement;
  }

  Truth within = is_within(claim.value, truth, tolerance_);
  if (within == Truth::unknown) {
    Value narrower = truth;
    within = settle(quantity_, point_, field, claim.value, tolerance_, narrower);
    if (within == Truth::unknown) {
      reason = undecided_reason(narrower);
      return judgement;
    }
    const double digits = measure(claim, narrower, tolerance_.given).correct_digits;
    judgement.correct_digits = std::max(judgement.correct_digits, digits);
  }
  judgement.verdict = within == Truth::yes ? Verdict::ok : Verdict::wrong;
  return judgement;
}

Moves& RowJudge::moves() {
  if (!moves_) {
    moves_.emplace(quantity_, point_, rule_,
                   digits_like(asked_digits(tolerance_) + spare_digits, truth_[0].accuracy()));
  }
  return *moves_;
}

RowJudgement RowJudge::judge(std::span<const std::size_t> fields, std::span<const Claim> claims, Effort effort) {
  RowJudgement row;
  auto& [judgements, reason, is_sampled] = row;
  bool is_off = false;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    judgements.push_back(judge_unmoved(fields[i], claims[i], reason));
    is_off = is_off || (!claims[i].non_finite && judgements[i].verdict == Verdict::wrong);
  }
  if (!is_off) return row;

  std::vector<FieldClaim> finite;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    if (!claims[i].non_finite) finite.push_back({fields[i], claims[i].value});
  }
  std::string unproved;
  const bool may_move = tolerance_.given != Given::exact && tolerance_.moved_ulps > 0;
  const Truth explained = may_move ? moves().explain(finite, effort, unproved) : Truth::no;
  is_sampled = explained == Truth::no && !unproved.empty();
  if (!unproved.empty()) reason = unproved;
  if (explained == Truth::no) return row;
  if (explained == Truth::unknown && unproved.empty()) {
    reason = fmt::format("outside the tolerance, and whether a move of {} ulps would explain that could not be settled",
                         tolerance_.moved_ulps);
  }
  for (std::size_t i = 0; i < claims.size(); ++i) {
    if (claims[i].non_finite || judgements[i].verdict != Verdict::wrong) continue;
    judgements[i].verdict = explained == Truth::yes ? Verdict::ill_conditioned : Verdict::undecided;
  }
  return row;
}

std::size_t field_index(const Quantity& quantity, const std::string& name) {
  const auto& fields = quantity.fields();
  const auto found = std::find(fields.begin(), fields.end(), name);
  if (found == fields.end()) {
    throw InputError(fmt::format("{} has no field '{}'; it has {}", quantity.name(), name, fmt::join(fields, ", ")));
  }
  return static_cast<std::size_t>(found - fields.begin());
}

Accuracy digits_like(long digits, const Accuracy& like) {
  const Accuracy accuracy = Accuracy::digits(std::min<long>(digits, Accuracy::max_digits));
  return like.max_bits() ? accuracy.with_max_bits(*like.max_bits()) : accuracy;
}

}  // namespace rmtcert::detail
