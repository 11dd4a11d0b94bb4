// The inputs of one row, and whether some move of them explains its claims. The inputs are the model's parameters that
// the rule moves, then the coordinates of the point. A sweep's settings count as parameters.
//
// Proves:  yes, from the certified values after one move, or as in conditioning.hpp.
//          no, as in conditioning.hpp if only the point moves. If parameters move too, from the quantity's bounds over
//          all nearby models. Failing that, every move of the point is excluded in a sample of the models: with each
//          parameter alone at its ends and coincidences, and at the corners where each field rises and falls. Then
//          one field must miss its claim steadily along the lines to all of those, or the answer is unknown.
// Trusts:  nothing of the line searches and the descent, which only propose moves.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "check/conditioning.hpp"
#include "check/rule.hpp"

namespace rmtcert::detail {

/// `look` only looks for a move that explains the row, and so never answers no. It costs far less.
enum class Effort { look, decide };

class Moves {
 public:
  /// For each input, the ulps by which it moves away from zero.
  using Shift = std::vector<double>;

  /// It keeps references to the quantity, the point and the rule.
  Moves(const Quantity& quantity, std::span<const Rational> point, const Rule& rule, const Accuracy& accuracy);

  [[nodiscard]] std::size_t inputs() const { return parameters_ + coordinates_; }
  [[nodiscard]] Shift along(std::size_t input, double ulps) const;
  /// Empty outside the domain.
  [[nodiscard]] std::span<const Value> values_after(const Shift& shift);

  /// `unproved` says why the answer is unknown, if that is known, or which moves were tried if a no rests on a sample.
  [[nodiscard]] Truth explain(std::span<const FieldClaim> claims, Effort effort, std::string& unproved);

 private:
  /// About the point, in the model whose parameters have this shift. Null outside their domain.
  [[nodiscard]] Neighbourhood* around(const Shift& shift);
  /// The sign of a field's change as one input moves away from zero, where that is proved.
  [[nodiscard]] int rise(std::size_t input, std::size_t field, Effort effort);
  /// The corner itself, or if it is outside the domain, those of the domain that take its place.
  [[nodiscard]] std::vector<Shift> in_domain(Shift corner);
  [[nodiscard]] std::vector<Shift> corners(std::span<const FieldClaim> claims, Effort effort);
  /// truth - claim after a shift, relative to the claim unless that is zero; NaN if it is not known.
  [[nodiscard]] double excess(const Shift& shift, const FieldClaim& claim);
  /// It adds to `reached` where each search stopped.
  [[nodiscard]] bool is_explained_towards(const Shift& end, std::span<const FieldClaim> claims,
                                          std::vector<Shift>& reached);
  /// Along lines, and with `decide` by descent too. It adds the ends of those lines to `ends`.
  [[nodiscard]] bool finds_move(std::span<const FieldClaim> claims, Effort effort, std::vector<Shift>& ends);
  /// The factor by which the moves can change a number of the model, if the rule bounds that.
  [[nodiscard]] std::optional<Rational> model_factor() const;
  [[nodiscard]] bool is_steady(std::span<const Shift> ends, std::span<const FieldClaim> claims);
  [[nodiscard]] Truth decide_for_parameters(std::span<const FieldClaim> claims, std::string& unproved);

  const Quantity& quantity_;
  std::span<const Rational> point_;
  const Rule& rule_;
  Accuracy accuracy_;
  std::size_t parameters_;
  std::size_t coordinates_ = 0;
  /// A coordinate that is zero has no shift. This puts it at its neighbour below, at zero, or at its neighbour above.
  int side_of_zero_ = 0;
  std::map<Shift, std::optional<Neighbourhood>> neighbourhoods_;
};

}  // namespace rmtcert::detail
