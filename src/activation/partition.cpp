#include "activation/partition.hpp"

#include <algorithm>

#include "expression/evaluator.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail::activation {
namespace {

/// The intervals that may be examined: enough for a thousand kinks, or for several to be found by bisection alone.
constexpr long least_budget = 10'000;
constexpr long budget_per_bit = 20;
/// A range within 2^noise_bits of the rounding error at one point will not narrow by halving.
constexpr long noise_bits = 4;

/// A node, then its derivatives.
using Chain = std::vector<NodeId>;

Sign opposite(Sign sign) { return sign == Sign::positive ? Sign::negative : Sign::positive; }
Sign sign_of(const Ball& x) { return x.is_zero() ? Sign::zero : x.is_positive() ? Sign::positive : Sign::negative; }

/// Conditions are settled operands first. So each is a smooth formula by the time that its own sign is asked,
/// and the mean value theorem applies to it and to its derivatives wherever their enclosures are finite.
class Cutter {
 public:
  Cutter(const ActivationModel& model, Rational resolution, int bits)
      : model_(model), resolution_(std::move(resolution)), bits_(bits), evaluate_(model.expression, bits) {}

  Partition run(std::vector<Stretch> stretches) {
    pending_ = std::move(stretches);
    for (long budget = least_budget + budget_per_bit * bits_; !pending_.empty(); --budget) {
      if (budget == 0) return {std::move(done_), false};
      check_interrupt();
      Stretch stretch = std::move(pending_.back());
      pending_.pop_back();
      if (stretch.lower < stretch.upper) settle(std::move(stretch));
    }
    return {std::move(done_), true};
  }

 private:
  /// The range of derivative `order`, sharpened by the mean value form of the next.
  Ball range(const Chain& chain, std::size_t order, const Ball& x, const Branches& branches) {
    Ball direct = evaluate_(chain[order], x, branches);
    if (direct.is_nonzero() || direct.is_zero() || !direct.is_finite() || order + 1 == chain.size()) return direct;
    const Ball offset = Ball::zero(bits_).widened(x.radius());
    return intersection(
        direct, evaluate_(chain[order], x.midpoint(), branches) + range(chain, order + 1, x, branches) * offset);
  }

  void settle(Stretch stretch) {
    const Ball x = enclose_interval(stretch.lower, stretch.upper, bits_);
    for (const Chain& chain : model_.conditions) {
      if (stretch.branches.contains(chain[0])) continue;
      const Ball values = range(chain, 0, x, stretch.branches);
      if (!values.is_nonzero() && !values.is_zero()) return divide(chain, stretch, x, values);
      stretch.branches[chain[0]] = sign_of(values);
    }
    done_.push_back(std::move(stretch));
  }

  void divide(const Chain& chain, const Stretch& stretch, const Ball& x, const Ball& values) {
    const Ball slope = range(chain, 1, x, stretch.branches);
    if (values.is_finite() && slope.is_nonzero()) return divide_at_root(chain, stretch, slope);
    const Ball noise = evaluate_(chain[0], x.midpoint(), stretch.branches).radius();
    const bool is_lost_in_noise = is_less(values.radius(), ldexp(noise, noise_bits)) == Truth::yes;
    if (is_lost_in_noise || stretch.upper - stretch.lower <= resolution_) return;
    const Rational middle = (stretch.lower + stretch.upper) / 2;
    pending_.push_back({stretch.lower, middle, stretch.branches});
    pending_.push_back({middle, stretch.upper, stretch.branches});
  }

  /// Interval Newton on a monotone g. As g(x) = g'(xi) (x - n) for some n in m - g(m) / g', the sign of g is
  /// that of its slope above this ball, and the opposite below.
  void divide_at_root(const Chain& chain, const Stretch& stretch, Ball slope) {
    const Sign rising = sign_of(slope);
    Rational lower = stretch.lower;
    Rational upper = stretch.upper;
    for (Rational width = 2 * (upper - lower); upper - lower > resolution_ && 4 * (upper - lower) < 3 * width;) {
      width = upper - lower;
      const Ball x = enclose_interval(lower, upper, bits_);
      slope = intersection(slope, evaluate_(chain[1], x, stretch.branches));
      const Ball middle((lower + upper) / 2, bits_);  // the rounded centre of x may be where `slope` does not hold
      const Ball step = middle - evaluate_(chain[0], middle, stretch.branches) / slope;
      if (!step.is_finite()) break;
      // Clamped and widened, so that the bounds are rationals of moderate length.
      const Ball inside = min(max(step, Ball(lower, bits_)), Ball(upper, bits_)).widened(Ball(resolution_ / 4, bits_));
      const Rational new_lower = std::clamp(inside.lower(), lower, upper);
      upper = std::clamp(inside.upper(), lower, upper);
      lower = new_lower;
    }
    pending_.push_back({stretch.lower, lower, stretch.branches});
    pending_.back().branches[chain[0]] = opposite(rising);
    pending_.push_back({upper, stretch.upper, stretch.branches});
    pending_.back().branches[chain[0]] = rising;
  }

  const ActivationModel& model_;
  Rational resolution_;
  int bits_;
  Evaluator<Ball> evaluate_;
  std::vector<Stretch> pending_;
  std::vector<Stretch> done_;
};

/// The model's pieces and their mirror images, within the interval. Some are empty.
std::vector<Stretch> exact_stretches(const ActivationModel& model, const Rational& lower, const Rational& upper) {
  std::vector<Stretch> stretches;
  const auto add = [&](const Rational& from, const Rational& to, std::size_t side, const Branches& branches) {
    stretches.push_back({std::max(side == 0 ? from : -to, lower), std::min(side == 0 ? to : -from, upper), branches});
  };
  const Rational far = ActivationModel::far;
  for (const Piece& piece : model.structure.pieces) {
    const Rational end = piece.upper.value_or(abs(lower) + abs(upper));
    for (std::size_t side = 0; side < 2; ++side) {
      Branches branches = piece.sides[side].branches;
      add(piece.lower, std::min(end, far), side, branches);
      branches.insert(model.far_branches[side].begin(), model.far_branches[side].end());
      add(std::max(piece.lower, far), end, side, branches);
    }
  }
  return stretches;
}

}  // namespace

Partition partition(const ActivationModel& model, const Rational& lower, const Rational& upper,
                    const Rational& resolution, int bits) {
  Partition found = Cutter(model, resolution, bits).run(exact_stretches(model, lower, upper));
  std::sort(found.stretches.begin(), found.stretches.end(),
            [](const Stretch& a, const Stretch& b) { return a.lower < b.lower; });
  std::vector<Stretch> merged;
  for (Stretch& stretch : found.stretches) {
    if (!merged.empty() && merged.back().upper == stretch.lower && merged.back().branches == stretch.branches) {
      merged.back().upper = stretch.upper;
    } else {
      merged.push_back(std::move(stretch));
    }
  }
  return {std::move(merged), found.is_complete};
}

}  // namespace rmtcert::detail::activation
