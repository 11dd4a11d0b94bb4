// The members of Moves that exclude the moves of a model's parameters.
#include <algorithm>
#include <set>

#include "check/comparison.hpp"
#include "check/moves.hpp"

namespace rmtcert::detail {

std::optional<Rational> Moves::model_factor() const {
  const Tolerance& tolerance = rule_.tolerance;
  const auto is_proportional = [&](const Rational& x) { return moves_in_proportion(x, tolerance.given); };
  if (rule_.factors == 0 || !std::ranges::all_of(point_.first(quantity_.definition().settings), is_proportional))
    return std::nullopt;
  return pow(1 - tolerance.moved_ulps * ldexp(ulp(1, tolerance.given), -rule_.extra_bits), -rule_.factors);
}

bool Moves::is_steady(std::span<const Shift> ends, std::span<const FieldClaim> claims) {
  return std::ranges::any_of(claims, [&](const FieldClaim& claim) {
    return std::ranges::all_of(ends, [&](const Shift& end) {
      if (around(end) == around(Shift(inputs()))) return true;  // no move of the point alone is left out
      std::vector<std::span<const Value>> line;
      for (const double share : {-1.0, -0.5, 0.0, 0.5, 1.0}) {
        Shift shift = end;
        for (double& ulps : shift) ulps *= share;
        line.push_back(values_after(shift));
      }
      return misses_steadily(line, claim, rule_.tolerance);
    });
  });
}

Truth Moves::decide_for_parameters(std::span<const FieldClaim> claims, std::string& unproved) {
  Neighbourhood& given = *around(Shift(inputs()));
  const std::optional<Rational> factor = model_factor();
  const auto is_excluded = [&](const MoveBox& box) {
    return bounds_exclude(given, box, claims, rule_.tolerance, *factor);
  };
  if (factor && std::ranges::all_of(given.boxes(), is_excluded)) return Truth::no;

  const bool has_zero = std::ranges::count(std::span(given.centre()).first(coordinates_), Rational()) > 0;
  std::map<int, std::vector<Shift>> ends;  // by the side of zero
  for (const int side : {0, 1, -1}) {
    side_of_zero_ = side;
    if (side != 0 && (!has_zero || values_after(Shift(inputs())).empty())) continue;
    if (finds_move(claims, Effort::decide, ends[side])) return Truth::yes;
  }

  Coverage coverage;
  Truth explained = Truth::no;
  std::set<const Neighbourhood*> searched{nullptr};
  for (const Shift& end : ends[0]) {
    Neighbourhood* const model = around(end);
    if (!searched.insert(model).second) continue;
    const Truth here = is_explained_by_moving(*model, claims, rule_.tolerance, coverage);
    if (here == Truth::yes) return here;
    if (here == Truth::unknown) explained = here;
  }
  if (explained == Truth::unknown) return explained;

  const auto is_singular = [&](const MoveBox& box) {
    const std::vector<Bounds>& bounds = given.bounds_over(box, *factor);
    return !bounds.empty() && !bounds[0].lower && !bounds[0].upper;
  };
  const auto is_steady_beside = [&](const auto& side_and_ends) {
    side_of_zero_ = side_and_ends.first;
    return is_steady(side_and_ends.second, claims);
  };
  if ((factor && std::ranges::any_of(given.boxes(), is_singular)) || !std::ranges::all_of(ends, is_steady_beside)) {
    unproved =
        "the values turn, jump or pass the claims as the parameters move, so a sample of the moves settles nothing";
    return Truth::unknown;
  }
  unproved = "the parameters were tried only at the ends and corners of their moves";
  return Truth::no;
}

}  // namespace rmtcert::detail
