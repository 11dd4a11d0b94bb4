#include "check/descent.hpp"

#include <algorithm>
#include <cmath>

#include "check/comparison.hpp"

namespace rmtcert::detail {
namespace {

/// Slopes, in units of the tolerance, can differ by as many digits as it has, and the normal equations square that.
constexpr int descent_bits = 256;
/// A difference quotient over 2^-quotient_bits of the reach is well above the width of an enclosure.
constexpr int quotient_bits = 20;
/// The whole reach of an input is not worth moving for less than 2^-7 of the tolerance.
constexpr int damping_bits = 14;
constexpr int descent_steps = 24;
constexpr int descent_halvings = 10;
constexpr std::size_t descent_starts = 3;
/// Beside a cusp, a field can leave the range of its samples by several times their spread.
constexpr int spreads_in_reach = 16;

/// For each claim, truth - claim in units of the tolerance. Empty where some field has no finite value.
using Misses = std::vector<Ball>;

Ball product_of(const Misses& a, const Misses& b) {
  Ball sum = Ball::zero(descent_bits);
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) sum += a[i] * b[i];
  return sum.midpoint();
}

class MoveDescent {
 public:
  MoveDescent(Moves& moves, std::span<const FieldClaim> claims, const Tolerance& tolerance)
      : moves_(moves), claims_(claims), tolerance_(tolerance), reach_(static_cast<double>(tolerance.moved_ulps)) {}

  Misses misses_at(const Moves::Shift& shift) {
    const std::span<const Value> values = moves_.values_after(shift);
    Misses misses;
    for (const FieldClaim& claim : claims_) {
      if (values.empty() || !values[claim.field].is_certified()) return {};
      const Ball wanted(claim.value, descent_bits), error = values[claim.field].enclosure() - wanted;
      const Ball unit(allowance(max(values[claim.field].scale(), abs(wanted)).upper(), tolerance_), descent_bits);
      if (error.is_zero() || !wanted.is_zero() || !tolerance_.atol.is_zero()) {
        misses.push_back(error.is_zero() ? error : (error.midpoint() / unit).midpoint());
      } else {
        // A field must vanish. Its own unit would hide its slope, and the aim is a little beyond where it does.
        const Ball share = error.midpoint() / units_of_zero_.try_emplace(claim.field, unit).first->second;
        misses.push_back((share + (share.is_negative() ? -2 : 2)).midpoint());
      }
      if (!misses.back().is_finite()) return {};
    }
    return misses;
  }

  double badness(const Moves::Shift& shift) {
    const Misses misses = weighted(misses_at(shift));
    return misses.empty() ? HUGE_VAL : product_of(misses, misses).approximate();
  }

  bool run(Moves::Shift at) {
    weights_.clear();
    for (int step = 0; step < descent_steps && !is_met(at); ++step) {
      const double before = badness(at);
      measure_slopes(at);
      const Moves::Shift aim = next_after(at);
      for (int halving = 0; halving < descent_halvings && badness(at) == before; ++halving) {
        Moves::Shift next = at;
        for (std::size_t i = 0; i < at.size(); ++i) next[i] = std::lerp(at[i], aim[i], std::ldexp(1.0, -halving));
        // A long step along a curved valley needs a short one back into it.
        if (badness(next) >= before) next = next_after(next);
        if (badness(next) < before || is_met(next)) at = next;
      }
      constexpr double stalled = 0.99;
      if (badness(at) > stalled * before && !stress_worst_claims(at)) break;
    }
    return is_met(at);
  }

 private:
  bool is_met(const Moves::Shift& shift) {
    return are_within(claims_, moves_.values_after(shift), tolerance_) == Truth::yes;
  }

  [[nodiscard]] Misses weighted(Misses misses) const {
    for (std::size_t i = 0; i < std::min(misses.size(), weights_.size()); ++i) misses[i] *= weights_[i];
    return misses;
  }

  /// Least squares may leave one claim just out. Lawson's weights then lead towards the least of the worst misses.
  /// False if the sum of squares shows that no weights would do.
  bool stress_worst_claims(const Moves::Shift& at) {
    const Misses misses = misses_at(at);
    weights_.resize(misses.size(), 1);
    if (badness(at) > product_of(weights_, weights_).approximate()) return false;
    for (std::size_t i = 0; i < misses.size(); ++i)
      weights_[i] = (weights_[i] * max(abs(misses[i]), ldexp(Ball(1), -1))).midpoint();
    return true;
  }

  /// For each input, over its whole reach. One that cannot move either way gets none.
  void measure_slopes(const Moves::Shift& at) {
    const Misses here = weighted(misses_at(at));
    slopes_.assign(at.size(), {});
    for (std::size_t input = 0; input < at.size(); ++input) {
      for (const int side : {at[input] > 0 ? -1 : 1, at[input] > 0 ? 1 : -1}) {
        Moves::Shift beside = at;
        beside[input] += side * std::ldexp(reach_, -quotient_bits);
        Misses& slope = slopes_[input] = weighted(misses_at(beside));
        for (std::size_t i = 0; i < slope.size(); ++i) slope[i] = side * ldexp(slope[i] - here[i], quotient_bits);
        if (!slope.empty()) break;
      }
    }
  }

  /// The damped least-squares step of these inputs, by elimination.
  [[nodiscard]] std::vector<double> least_squares(std::span<const std::size_t> inputs, const Misses& misses) const {
    std::vector<std::vector<Ball>> rows(inputs.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (const std::size_t other : inputs) rows[i].push_back(product_of(slopes_[inputs[i]], slopes_[other]));
      rows[i][i] += ldexp(Ball(1), -damping_bits);
      rows[i].push_back(-product_of(slopes_[inputs[i]], misses));
    }
    for (std::size_t pivot = 0; pivot < rows.size(); ++pivot) {
      for (std::size_t i = 0; i < rows.size(); ++i) {
        const Ball factor = i == pivot ? Ball() : rows[i][pivot] / rows[pivot][pivot];
        for (std::size_t j = pivot; j <= rows.size(); ++j)
          rows[i][j] = (rows[i][j] - factor * rows[pivot][j]).midpoint();
      }
    }
    std::vector<double> step;
    for (std::size_t i = 0; i < rows.size(); ++i) step.push_back((rows[i].back() / rows[i][i]).approximate() * reach_);
    return step;
  }

  /// The input that would pass its bound first is held there, and the rest are solved for again.
  Moves::Shift next_after(Moves::Shift at) {
    Misses misses = weighted(misses_at(at));
    std::vector<std::size_t> free;
    while (!misses.empty() && free.size() < at.size()) free.push_back(free.size());
    while (!free.empty()) {
      const std::vector<double> step = least_squares(free, misses);
      if (!std::ranges::all_of(step, [](double ulps) { return std::isfinite(ulps); })) break;
      std::size_t first = free.size();
      double share = 1;
      for (std::size_t i = 0; i < free.size(); ++i) {
        const double room = std::copysign(reach_, step[i]) - at[free[i]];
        if (std::abs(room) >= share * std::abs(step[i])) continue;
        share = room / step[i];
        first = i;
      }
      for (std::size_t i = 0; i < free.size(); ++i) {
        at[free[i]] = std::clamp(at[free[i]] + share * step[i], -reach_, reach_);
        const Misses& slope = slopes_[free[i]];
        for (std::size_t k = 0; k < slope.size(); ++k)
          misses[k] += slope[k] * Ball::from_double(share * step[i] / reach_, descent_bits);
      }
      if (first == free.size()) break;
      free.erase(free.begin() + static_cast<std::ptrdiff_t>(first));
    }
    return at;
  }

  Moves& moves_;
  std::span<const FieldClaim> claims_;
  const Tolerance& tolerance_;
  double reach_;
  Misses weights_;  ///< all 1 while it is empty
  std::vector<Misses> slopes_;
  std::map<std::size_t, Ball> units_of_zero_;  ///< by field, where the claim is 0: the unit at the first other value
};

}  // namespace

bool is_explained_by_descent(Moves& moves, std::span<const Moves::Shift> starts, std::span<const FieldClaim> claims,
                             const Tolerance& tolerance) {
  MoveDescent descent(moves, claims, tolerance);
  std::map<double, Moves::Shift> by_badness;
  Misses ranges;
  for (const Moves::Shift& start : starts) {
    const Misses misses = descent.misses_at(start);
    if (misses.empty()) continue;
    by_badness.emplace(descent.badness(start), start);
    if (ranges.empty()) ranges = misses;
    for (std::size_t i = 0; i < misses.size(); ++i) ranges[i] = hull(ranges[i], misses[i]);
  }
  const auto is_far = [](const Ball& range) {
    return range.widened(1 + spreads_in_reach * range.radius()).is_nonzero();
  };
  if (std::ranges::any_of(ranges, is_far)) return false;
  std::size_t tried = 0;
  return std::ranges::any_of(by_badness,
                             [&](const auto& start) { return tried++ < descent_starts && descent.run(start.second); });
}

}  // namespace rmtcert::detail
