// The verdict on the claims of one row, with as many more digits of the truth as it needs.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "check/comparison.hpp"
#include "check/moves.hpp"

namespace rmtcert::detail {

/// As the members of CheckedRow.
struct RowJudgement {
  std::vector<Judgement> judgements;
  std::string reason;
  bool is_sampled = false;
};

/// Several rows at one point may be put to it, and share its work. It keeps references to its arguments.
class RowJudge {
 public:
  /// `truth` is every field's value at the point, to any accuracy.
  RowJudge(const Quantity& quantity, std::span<const Rational> point, std::span<const Value> truth, const Rule& rule)
      : quantity_(quantity), point_(point), truth_(truth), rule_(rule), tolerance_(rule.tolerance) {}

  /// A judgement for each claim, whose field is that entry of `fields`. The claims that are out of tolerance share
  /// one verdict, since one move must explain the whole row.
  [[nodiscard]] RowJudgement judge(std::span<const std::size_t> fields, std::span<const Claim> claims,
                                   Effort effort = Effort::decide);
  /// The inputs of this row, and the values as they move.
  [[nodiscard]] Moves& moves();

 private:
  /// `wrong` stands for any finite claim that is out of tolerance at the point itself.
  [[nodiscard]] Judgement judge_unmoved(std::size_t field, const Claim& claim, std::string& reason) const;

  const Quantity& quantity_;
  std::span<const Rational> point_;
  std::span<const Value> truth_;
  const Rule& rule_;
  const Tolerance& tolerance_;
  std::optional<Moves> moves_;
};

/// The number of the field with this name. Throws InputError if the quantity has none.
[[nodiscard]] std::size_t field_index(const Quantity& quantity, const std::string& name);

/// This many digits, under the cap on precision that `like` has.
[[nodiscard]] Accuracy digits_like(long digits, const Accuracy& like);

}  // namespace rmtcert::detail
