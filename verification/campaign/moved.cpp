#include "campaign/moved.hpp"

#include <algorithm>

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::campaign {
namespace {

constexpr int outside_domain = 2;

MovedRow::Move between(MovedRow::Move from, const MovedRow::Move& to, const Rational& share) {
  for (std::size_t k = 0; k < from.size(); ++k) from[k] += share * (to[k] - from[k]);
  return from;
}

}  // namespace

MovedRow::MovedRow(Case model, Quantity quantity, List point, const Tolerance& rule)
    : model_(std::move(model)),
      quantity_(std::move(quantity)),
      point_(std::move(point)),
      rule_(rule),
      coordinates_(quantity_.coordinates().size()) {
  if (model_.quantity == "resolvent" || model_.quantity == "moments") --coordinates_;  // the last is an integer
  for (const auto& [name, list] : model_.options) {
    if (rule.move == rmtcert::Move::all && name != "multiplicities" && name != "p" && name != "covariance")
      parameters_.push_back(name);
  }
}

Rational MovedRow::ulp(const Rational& x) const {
  const int exponent = std::ilogb(x.to_double());
  return ldexp(Rational(1),
               rule_.given == Given::binary32 ? std::max(exponent, -126) - 23 : std::max(exponent, -1022) - 52);
}

Rational MovedRow::moved(const Rational& x, const Rational& share) const {
  return x + x.sign() * share * rule_.moved_ulps * ulp(x);
}

MovedRow::Move MovedRow::corner(std::size_t signs) const {
  Move move;
  while (move.size() < inputs()) move.emplace_back((signs >> move.size() & 1) == 0 ? 1 : -1);
  return move;
}

const std::vector<Value>& MovedRow::values(const Move& move) {
  const auto [kept, is_new] = values_.try_emplace(move);
  if (!is_new) return kept->second;
  List point = point_;
  // A coordinate that is zero moves to its neighbours.
  for (std::size_t k = 0; k < coordinates_; ++k)
    point[k] = point[k].is_zero() ? (abs(move[k]) == 1 ? move[k] * ulp(0) : 0) : moved(point[k], move[k]);
  Case model = model_;
  for (std::size_t k = 0; k < parameters_.size(); ++k) {
    for (Rational& x : model.options[parameters_[k]]) x = moved(x, move[coordinates_ + k]);
  }
  for (const std::string& name : quantity_.coordinates()) model.options[name] = {0};
  try {
    kept->second = (parameters_.empty() ? quantity_ : quantity_of(model)).evaluate(point, Accuracy::digits(25));
  } catch (const InputError&) {  // it stays empty
  }
  return kept->second;
}

bool MovedRow::is_explained_by(const Move& move, const Claims& claims) {
  const std::vector<Value>& truth = values(move);
  return !truth.empty() && std::ranges::all_of(claims, [&](const auto& claim) {
    const Value& value = truth[claim.first];
    if (!value.is_certified()) return false;
    const Rational error = std::max(claim.second - value.enclosure().lower(), value.enclosure().upper() - claim.second);
    return error <= rule_.rtol * value.scale().lower();
  });
}

int MovedRow::side(const Move& move, std::size_t field, const Rational& claim) {
  const std::vector<Value>& truth = values(move);
  if (truth.empty() || truth[field].status() == Status::undecided) return outside_domain;
  if (truth[field].status() == Status::infinite) return truth[field].to_double() > 0 ? 1 : -1;
  return is_explained_by(move, {{field, claim}}) ? 0 : (truth[field].enclosure().midpoint().lower() - claim).sign();
}

/// Bisection, towards the end at which a field that misses its claim does not miss it alike.
bool MovedRow::search_between(Move from, Move to, const Claims& claims) {
  constexpr int halvings = 160;  // a cube root needs three times the bits of the tolerance
  constexpr int deepest = 1200;  // bits: past the least double
  constexpr int patience = 8;    // after so many steps towards one end, each is longer than the last
  if (is_explained_by(from, claims) || is_explained_by(to, claims)) return true;
  int depth = 0, streak = 0;
  bool was_later = false;
  for (int step = 0; step < halvings && depth < deepest; ++step) {
    const auto misses_alike = [&](const auto& claim) {
      const int first = side(from, claim.first, claim.second), last = side(to, claim.first, claim.second);
      // The end of the domain is worth only a look.
      return (first != 0 && first == last) || (step >= 12 && std::max(first, last) == outside_domain);
    };
    if (std::ranges::any_of(claims, misses_alike)) return false;
    const int leap = std::max(1, streak - patience);
    const Rational share = ldexp(Rational(1), -leap);
    const Move middle = between(from, to, was_later ? 1 - share : share);
    const auto missed =
        std::ranges::find_if(claims, [&](const auto& claim) { return side(middle, claim.first, claim.second) != 0; });
    if (missed == claims.end()) return true;
    const auto& [field, claim] = *missed;
    const int at_from = side(from, field, claim), at_middle = side(middle, field, claim);
    const bool is_later = at_from == at_middle || (at_from == outside_domain && side(to, field, claim) != at_middle);
    (is_later ? from : to) = middle;
    streak = is_later == was_later ? streak + 1 : 0;
    depth += streak > 0 ? leap : 1;
    was_later = is_later;
  }
  // The logarithm of a density takes every low value beside an edge, nearer to it than any bisection comes.
  return model_.quantity == "logpdf";
}

bool MovedRow::search(const Claims& claims, Draw& draw, int fineness) {
  constexpr std::size_t most_corners = 32;
  const Move still(inputs());
  std::vector<Move> ends;
  for (std::size_t k = 0; k < 2 * inputs(); ++k) ends.emplace_back(still)[k / 2] = k % 2 == 0 ? 1 : -1;
  const std::size_t corners = std::size_t{1} << inputs();
  for (std::size_t k = 0; k < std::min(corners, most_corners); ++k)
    ends.push_back(corner(corners <= most_corners ? k : draw.integer(0, static_cast<int>(corners) - 1)));
  for (std::size_t k = 0; k < coordinates_; ++k) {  // where a cusp may be
    const Rational reach = moved(point_[k], 1) - point_[k];
    if (reach.is_zero()) continue;
    Rational simplest;
    fmpq_simplest_between(simplest.get(), (point_[k] - reach).get(), (point_[k] + reach).get());
    ends.emplace_back(still)[k] = (simplest - point_[k]) / reach;
  }
  for (std::size_t k = 0; k < parameters_.size(); ++k) {  // where two parameters meet, as zeta and eta do
    const Rational& x = model_.options[parameters_[k]][0];
    for (const std::string& other : parameters_) {
      const Rational gap = model_.options[other][0] - x, reach = moved(x, 1) - x;
      if (!gap.is_zero() && abs(gap) <= abs(reach)) ends.emplace_back(still)[coordinates_ + k] = gap / reach;
    }
  }
  for (int k = 0; k < 4 && inputs() == 2; ++k) {  // the sides of the square
    const int sign = k < 2 ? 1 : -1;
    if (k % 2 == 0 ? search_between({sign, -1}, {sign, 1}, claims) : search_between({-1, sign}, {1, sign}, claims))
      return true;
  }
  const int pieces = fineness * (inputs() == 1 ? 16 : inputs() == 2 ? 4 : 1);
  const auto search_from = [&](const Move& start, const Move& end) {
    for (int piece = 0; piece < pieces; ++piece) {
      if (search_between(between(start, end, {piece, pieces}), between(start, end, {piece + 1, pieces}), claims))
        return true;
    }
    return false;
  };
  return std::ranges::any_of(ends, [&](const Move& end) {
    // A coordinate that is zero may also stay at its neighbour all the way.
    Move beside = still;
    for (std::size_t k = 0; k < coordinates_ && !parameters_.empty(); ++k) beside[k] = point_[k].is_zero() ? end[k] : 0;
    return search_from(still, end) || (beside != still && search_from(beside, end));
  });
}

}  // namespace rmtcert::campaign
