// Enclosures of Gaussian integrals, for all values of their arguments at once. The line is cut in two tails and some
// panels. A panel is enclosed directly, as its mass times the range of the integrand, if that is narrow enough; else
// by a Gauss-Legendre rule with a proved error; else it is cut. So kinks end up in thin strips, wherever they are.
#include <deque>

#include "numeric/ball_bounds.hpp"
#include "numeric/supervision.hpp"
#include "systems/arithmetic/real.hpp"
#include "systems/evaluation/cells.hpp"
#include "systems/evaluation/gauss_rule.hpp"
#include "systems/evaluation/panel.hpp"
#include "systems/evaluation/tail.hpp"

namespace rmtcert::detail::systems {
namespace {

// Only the cost and the width of the result depend on these.
/// Where the size of the integrand is sampled: off the simple points at which kinks tend to lie.
constexpr std::array<double, 4> sample_points = {-1.703125, -0.453125, 0.578125, 1.890625};
/// A panel may err by this many bits less than the whole integral, and than the width that the arguments cause.
constexpr int panel_slack_bits = 5;
/// The strip about a kink is at least 2^this of its panel, as a ball's radius has only 30 bits.
constexpr int log2_thinnest_strip = -26;
/// Panels that may be cut, for each bit asked for. A kink needs up to two; an outer integral pays far more for each.
constexpr long halvings_per_bit = 200;
constexpr long outer_halvings_per_bit = 12;
/// No panel is narrower than 2^-(goal + this).
constexpr int extra_depth = 24;
/// The work of a node's weight in intervals, and of choosing what to do with a panel.
constexpr long work_per_node = 200;
constexpr long work_per_panel = 5000;

Ball range_of(const Ball& x) { return x; }
Ball range_of(const Interval& x) { return x.range(Ball::default_bits); }
Interval interval_of(const Ball& x) { return Interval::of(x); }
Interval interval_of(const Interval& x) { return x; }

template <class T>
class Quadrature {
 public:
  Quadrature(Machine<T>& machine, const Loop& loop)
      : machine_(machine),
        loop_(loop),
        goal_(machine.effort.goal),
        totals_(loop.bodies.size()),
        analytic_(machine.tape, machine.inputs, machine.effort, machine.bits),
        peak_(from(1 / sqrt(2 * Ball::pi(machine.bits)))) {}

  std::vector<T> run() {
    std::vector<Interval> intervals;
    for (const Slot slot : loop_.imports) {
      imports_.push_back(range_of(machine_.slots[slot]));
      intervals.push_back(interval_of(machine_.slots[slot]));
    }
    if (!set_tolerances()) return failure();
    const std::optional<Tail> tail =
        bound_tail(machine_.tape, machine_.inputs, machine_.effort, loop_, intervals, tolerances_, goal_);
    if (!tail) return failure();
    if (!add_by_cells(tail->reach) && !add_by_panels(tail->reach)) return failure();
    add_errors(tail->bounds);
    // The tails and the rules assumed that the arguments are defined.
    for (T& total : totals_) {
      for (const Slot slot : loop_.imports) total = total + multiply(T(), machine_.slots[slot]);
    }
    return std::move(totals_);
  }

 private:
  static T from(const Ball& x) {
    if constexpr (std::is_same_v<T, Ball>)
      return x;
    else
      return Interval::of(x);
  }

  bool add_by_cells(double reach) {
    if constexpr (std::is_same_v<T, Interval>) {
      std::optional<std::vector<Interval>> sums =
          goal_ <= List::coarse_goal ? integrate_by_cells(machine_, loop_, reach) : std::nullopt;
      if (sums) totals_ = *sums;
      return sums.has_value();
    }
    return false;
  }

  bool add_by_panels(double reach) {
    for (long centre = 1; static_cast<double>(centre - 1) < reach; centre += 2) {
      for (const long middle : {-centre, centre})
        pending_.emplace_back(Ball(middle - 1, machine_.bits), Ball(middle + 1, machine_.bits));
    }
    bool is_bounded = true;
    for (std::size_t done = 1; !pending_.empty(); ++done) {
      is_bounded = settle(pending_.front());
      pending_.erase(pending_.begin(), is_bounded ? pending_.begin() + 1 : pending_.end());
      if (machine_.effort.shows_progress && loop_.is_top) report_progress("integrating", done, done + pending_.size());
    }
    return is_bounded;
  }

  std::vector<T> failure() {
    const auto is_known = [&](Slot slot) {
      return interval_of(machine_.slots[slot]).is_total && range_of(machine_.slots[slot]).is_finite();
    };
    if (std::all_of(loop_.imports.begin(), loop_.imports.end(), is_known) && !loop_.is_inner)
      machine_.effort.failed_integral = loop_.place;
    return std::vector<T>(totals_.size(), from(Ball::indeterminate()));
  }

  [[nodiscard]] T density(const T& z) const { return systems::apply(Function{Op::exp}, z * z * minus_half_) * peak_; }

  bool set_tolerances() {
    std::vector<Ball> sizes(totals_.size());
    tolerances_.resize(totals_.size());
    for (const double point : sample_points) {
      const std::vector<T> values = machine_.integrand(loop_, from(Ball::from_double(point, machine_.bits)));
      for (std::size_t k = 0; k < values.size(); ++k) {
        const Ball value = range_of(values[k]);
        if (!value.is_finite()) return false;
        sizes[k] = max(sizes[k], magnitude_bound(value));
        tolerances_[k] += ldexp(value.radius(), -2);
      }
    }
    for (std::size_t k = 0; k < sizes.size(); ++k) {
      // A coarse integral need not resolve a tiny integrand: if that matters, it is asked for again with more bits.
      const Ball least_size = goal_ <= List::coarse_goal ? ldexp(Ball(1), -goal_) : Ball();
      const Ball aim = ldexp(sizes[k].is_zero() ? Ball(1) : max(sizes[k], least_size), -goal_);
      tolerances_[k] = magnitude_bound(ldexp(max(aim, tolerances_[k]), -panel_slack_bits));
    }
    return true;
  }

  void add(const std::vector<T>& parts) {
    for (std::size_t k = 0; k < parts.size(); ++k) {
      totals_[k] = totals_[k] + parts[k];
      // The samples may have missed most of the integral, or of its width.
      const Ball part = range_of(parts[k]);
      const Ball aim = max(ldexp(abs(part.midpoint()), -goal_), part.radius());
      if (aim.is_finite()) tolerances_[k] = max(tolerances_[k], magnitude_bound(ldexp(aim, -panel_slack_bits)));
    }
  }

  void add_errors(const std::vector<Ball>& errors) {
    for (std::size_t k = 0; k < errors.size(); ++k) totals_[k] = totals_[k] + from(Ball().widened(errors[k]));
  }

  void add_by_rule(const Panel& panel, const PanelRule& rule) {
    // A rule is computed once in a process, so it is not counted. At many digits that takes long, so there must be
    // room.
    machine_.effort.require_room(rule.points * rule.points * ball_cost(machine_.bits, false));
    machine_.effort.spend(rule.points * (std::is_same_v<T, Ball> ? ball_cost(machine_.bits, true) : work_per_node));
    const GaussRule<T>& gauss = gauss_rule<T>(rule.points, machine_.bits);
    const T centre = from(panel.centre);
    const T half = from(panel.half);
    std::vector<T> sums(totals_.size());
    for (std::size_t i = 0; i < gauss.nodes.size(); ++i) {
      const T z = centre + half * gauss.nodes[i];
      const T weight = density(z) * gauss.weights[i] * half;
      const std::vector<T> values = machine_.integrand(loop_, z);
      for (std::size_t k = 0; k < sums.size(); ++k) sums[k] = sums[k] + values[k] * weight;
    }
    add(sums);
    add_errors(rule.errors);
  }

  /// No panel has 0 inside, so the density is monotone on it.
  [[nodiscard]] T mass(const Panel& panel) const {
    return hull(density(from(panel.lower)), density(from(panel.upper))) * from(ldexp(panel.half, 1));
  }

  enum class Halving { useful, useless, hopeless };

  /// Halving is of no use if the integrand is nearly as uncertain at single points as on the whole panel.
  Halving judge_halving(const Panel& panel, const std::vector<T>& ranges, const std::vector<std::size_t>& too_wide) {
    for (const long quarters : {-3, 3}) {
      const std::vector<T> values = machine_.integrand(loop_, from(panel.at(ldexp(Ball(quarters), -2))));
      for (const std::size_t k : too_wide) {
        const Ball value = range_of(values[k]);
        if (!value.is_finite()) return Halving::hopeless;
        if (is_less(range_of(ranges[k]).radius(), value.radius() * Ball(Rational(5, 4), machine_.bits)) != Truth::yes)
          return Halving::useful;
      }
    }
    return Halving::useless;
  }

  /// If a condition looks linear, cuts the panel on both sides of its zero, which saves dozens of halvings.
  bool cut_around_kink(const Panel& panel, Slot condition) {
    const auto at = [&](const Ball& z) { return range_of(machine_.condition(loop_, condition, from(z))); };
    const Ball left = at(panel.lower), middle = at(panel.at(0)), right = at(panel.upper);
    const Ball slope = ldexp(right - left, -1).midpoint();
    const Ball doubt = abs((left + right - 2 * middle).midpoint()) + left.radius() + right.radius();
    const Ball strip = ldexp(Ball(1), log2_thinnest_strip) + doubt / abs(slope);
    if (is_less(ldexp(strip, 2), 1) != Truth::yes) return false;
    std::vector<Ball> ends = {panel.lower};
    for (const int side : {-1, 1}) {
      const Ball cut = panel.at(side * strip - middle.midpoint() / slope);
      if (is_less(ends.back(), cut) == Truth::yes && is_less(cut, panel.upper) == Truth::yes) ends.push_back(cut);
    }
    if (ends.size() == 1) return false;
    ends.push_back(panel.upper);
    for (std::size_t k = 1; k < ends.size(); ++k) pending_.emplace_back(ends[k - 1], ends[k]);
    return true;
  }

  /// False if the integrand has no bound on the panel.
  bool settle(const Panel& panel) {
    machine_.effort.spend(work_per_panel);
    const std::vector<T> ranges = machine_.integrand(loop_, from(hull(panel.lower, panel.upper)));
    const auto kink = std::find_if(loop_.conditions.begin(), loop_.conditions.end(), [&](Slot slot) {
      const Ball range = range_of(machine_.slots[slot]);
      return !range.is_nonzero() && !range.is_zero();
    });
    const T panel_mass = mass(panel);
    std::vector<T> direct;
    std::vector<std::size_t> too_wide;
    bool is_bounded = true;
    for (std::size_t k = 0; k < ranges.size(); ++k) {
      const Ball part = range_of(direct.emplace_back(multiply(ranges[k], panel_mass)));
      is_bounded = is_bounded && part.is_finite();
      if (!part.is_finite() || is_less(tolerances_[k], part.radius()) != Truth::no) too_wide.push_back(k);
    }
    if (!too_wide.empty()) {
      const bool may_halve =
          ++halvings_ < (loop_.has_inner ? outer_halvings_per_bit : halvings_per_bit) * (goal_ + extra_depth) &&
          -panel.log2_half < std::min(goal_ + extra_depth, machine_.bits - extra_depth / 2);
      if (may_halve && kink != loop_.conditions.end() && cut_around_kink(panel, *kink)) return true;
      if (const std::optional<PanelRule> rule =
              is_bounded ? find_rule(analytic_, loop_, panel, imports_, tolerances_) : std::nullopt) {
        add_by_rule(panel, *rule);
        return true;
      }
      const Halving halving = may_halve ? judge_halving(panel, ranges, too_wide) : Halving::useless;
      if (halving == Halving::useful) {
        pending_.emplace_back(panel.lower, panel.at(0));
        pending_.emplace_back(panel.at(0), panel.upper);
        return true;
      }
      if (halving == Halving::hopeless || !is_bounded) return false;
    }
    add(direct);
    return true;
  }

  Machine<T>& machine_;
  const Loop& loop_;
  int goal_;
  std::vector<T> totals_;
  Machine<Analytic> analytic_;
  T peak_;
  T minus_half_ = from(ldexp(Ball(-1), -1));
  std::vector<Ball> imports_;
  std::vector<Ball> tolerances_;  ///< for one panel
  std::deque<Panel> pending_;     ///< widest first, so that running out of halvings harms least
  long halvings_ = 0;
};

}  // namespace

std::vector<Interval> integrate(Machine<Interval>& machine, const Loop& loop) {
  return Quadrature(machine, loop).run();
}
std::vector<Ball> integrate(Machine<Ball>& machine, const Loop& loop) { return Quadrature(machine, loop).run(); }

}  // namespace rmtcert::detail::systems
