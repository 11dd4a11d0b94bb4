// The true values of a row as its inputs move, and a search for a move that explains its claims. It shares no code
// with src/check, and works from certified values at single points.
#pragma once

#include "campaign/models.hpp"
#include "rmtcert/check/verdict.hpp"

namespace rmtcert::campaign {

class MovedRow {
 public:
  /// For each input, its move away from zero as a share of the most that the rule allows.
  using Move = List;
  /// By field.
  using Claims = std::map<std::size_t, Rational>;

  /// `model` has no point. `quantity` is its quantity.
  MovedRow(Case model, Quantity quantity, List point, const Tolerance& rule);

  /// The coordinates, and then any parameters that move.
  [[nodiscard]] std::size_t inputs() const { return coordinates_ + parameters_.size(); }
  /// Each bit of `signs` gives one input its direction.
  [[nodiscard]] Move corner(std::size_t signs) const;
  /// Empty outside the domain.
  [[nodiscard]] const std::vector<Value>& values(const Move& move);
  /// Every claim is proved to be within tolerance after the move.
  [[nodiscard]] bool is_explained_by(const Move& move, const Claims& claims);
  /// Along lines from the centre, which `fineness` cuts into more pieces.
  [[nodiscard]] bool search(const Claims& claims, Draw& draw, int fineness = 1);

 private:
  [[nodiscard]] Rational ulp(const Rational& x) const;
  [[nodiscard]] Rational moved(const Rational& x, const Rational& share) const;
  /// The sign of truth - claim; 0 within tolerance, and 2 outside the domain.
  [[nodiscard]] int side(const Move& move, std::size_t field, const Rational& claim);
  [[nodiscard]] bool search_between(Move from, Move to, const Claims& claims);

  Case model_;
  Quantity quantity_;
  List point_;
  Tolerance rule_;
  std::size_t coordinates_;
  std::vector<std::string> parameters_;
  std::map<Move, std::vector<Value>> values_;
};

}  // namespace rmtcert::campaign
