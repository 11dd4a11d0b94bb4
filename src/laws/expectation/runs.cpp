#include "laws/expectation/runs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "numeric/ball_bounds.hpp"
#include "numeric/decimal.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail::expectation {
namespace {

using expression::enclose_interval;

/// The function may be this many bits larger on the path than on the bulks below it. Those bits cancel.
constexpr int excess_bits = 12;
/// Boxes this many times as high as they are long give a path that leaves a singularity at 45 degrees, which is as far
/// from the bulks as from a branch cut.
constexpr int path_steepness = 2;
/// Each halving of the distance to a singularity at 0 costs some dozens of evaluations of G.
constexpr long max_halvings = 8000;
/// The intervals that may be examined, for each bit of the goal: enough for a hundred kinks.
constexpr long intervals_per_bit = 500;
/// A function that has no finite range on a short interval may only have a pole nearby, until the goal is this high.
constexpr int goal_to_refuse = 384;

class RunCutter {
 public:
  RunCutter(FunctionValues& f, const ContinuousPart& law, int goal)
      : f_(f), law_(law), goal_(goal), budget_(intervals_per_bit * goal), may_reach_zero_(law.may_hold(0)) {
    const Rational width = law.greatest() - law.least();
    unit_ = ldexp(Rational(1), arf_abs_bound_lt_2exp_si(arb_midref(Ball(width, MAG_BITS).get())));
    for (const Rational& share : {Rational(1, 97), Rational(2, 7), Rational(4, 7), Rational(96, 97)}) {
      note_size(law.least() + share * width);
    }
  }

  Runs run() {
    const Rational step = unit_ / 4;
    const Rational lower = (floor(law_.least() / step) - 1) * step;
    const Rational upper = (ceil(law_.greatest() / step) + 1) * step;
    if (lower < 0 && upper > 0) {
      const Rational below = -tip(-1);
      const Rational above = tip(1);
      cut(lower, below);
      cut(above, upper);
    } else {
      cut(lower, upper);
    }
    std::erase_if(result_.runs, [&](const Run& run) { return !law_.may_meet(run.lower, run.upper); });
    for (const Run& run : result_.runs) {
      note_size((std::max(run.lower, law_.least()) + std::min(run.upper, law_.greatest())) / 2);
    }
    for (Run& run : result_.runs) find_path(run);
    return std::move(result_);
  }

 private:
  [[nodiscard]] Ball size_near(const Rational& x) { return abs(f_(Ball(law_.point_near(x), f_.bits()))).midpoint(); }

  void note_size(const Rational& x) {
    if (const Ball size = size_near(x); is_less(result_.size, size) == Truth::yes) result_.size = size;
  }

  void spend() {
    check_interrupt();
    if (--budget_ < 0) throw UndecidedError("the function has too many kinks, or they could not be located");
  }

  /// The formula is analytic on the box of this height over the interval and a margin, and is not far larger there than
  /// on the bulks, or than it has to be.
  bool is_tame(const Rational& lower, const Rational& upper, const Rational& height, const Branches& branches) {
    const ComplexBall box(enclose_interval(lower - height / 4, upper + height / 4, f_.bits()),
                          enclose_interval(0, height, f_.bits()));
    const Ball bound = magnitude_bound(f_(box, branches));
    if (!bound.is_finite()) return false;
    if (result_.size.is_zero() || is_less(bound, ldexp(result_.size, excess_bits)) == Truth::yes) return true;
    const Rational middle = (lower + upper) / 2;
    const Ball local = max(size_near(middle), height.is_zero() ? 0 : abs(f_(Ball(middle, f_.bits()), branches)));
    return is_less(bound, ldexp(local, excess_bits)) == Truth::yes;
  }

  /// If f may be unbounded beside 0, adds the integral over a tip on this side, and returns its length. Integration by
  /// parts shows that a mass of at most m x^a gives x^-b an integral of at most m x^(a - b) max(1, a / (a - b)).
  Rational tip(int side) {
    const Rational probe = side * ldexp(std::min(unit_, Rational(1)), -goal_ - Function::near_zero_bits);
    const Rational lower = std::min(probe, Rational());
    const Rational upper = std::max(probe, Rational());
    if (!may_reach_zero_ || !law_.surely_meets(lower, upper) ||
        f_(enclose_interval(lower, upper, f_.bits())).is_finite())
      return 0;
    const std::optional<Function::BoundAtZero> bound = f_.function().bound_at_zero(side);
    const std::optional<MassGrowth> growth = law_.mass_growth(abs(probe));
    if (!bound || (bound->exponent.sign() > 0 && (!growth || bound->exponent >= growth->exponent))) {
      refuse_at_zero(bound, growth);
    }
    const Rational mass_exponent =
        growth ? growth->exponent : Rational(1, 4);  // else a guess, which only sets the length
    const Rational margin = mass_exponent - bound->exponent;
    const Rational halvings = std::max<Rational>(ceil(goal_ / margin), Function::near_zero_bits);
    if (halvings > max_halvings) throw UndecidedError("the function is too nearly not integrable at 0");
    const Rational length = std::min(ldexp(std::min(unit_, Rational(1)), -halvings.to_long()), abs(probe));
    const auto power = [&](const Rational& exponent) { return pow(Ball(length, MAG_BITS), Ball(exponent, MAG_BITS)); };
    const Ball integral =
        growth ? growth->factor * power(margin) * Ball(std::max<Rational>(mass_exponent / margin, 1), MAG_BITS)
               : mass(side < 0 ? -length : 0, side < 0 ? 0 : length) * power(-bound->exponent);
    result_.rest = result_.rest.widened(integral * Ball(bound->factor, MAG_BITS));
    return length;
  }

  [[noreturn]] void refuse_at_zero(const std::optional<Function::BoundAtZero>& bound,
                                   const std::optional<MassGrowth>& growth) const {
    std::string cause = fmt::format("is not integrable at {}0, or could not be proved so: ",
                                    law_.has_hard_edge_at_zero() ? "the hard edge at " : "");
    cause += bound ? fmt::format("it may grow like |x|^-{}", to_significant(bound->exponent, 3))
                   : "it may be undefined there, or grow faster than any power";
    if (bound && growth) cause += ", and the mass within x of 0 is of order x^" + to_significant(growth->exponent, 3);
    f_.function().refuse(cause);
  }

  [[nodiscard]] Ball mass(const Rational& lower, const Rational& upper) const {
    return law_.mass(lower, upper, f_.bits() + static_cast<int>((upper - lower).height_bits()));
  }

  /// The length at which an interval is no longer halved. One that ends at 0 is halved until it clears a bulk that does
  /// not.
  [[nodiscard]] Rational shortest(const Rational& lower, const Rational& upper) const {
    if (lower.sign() * upper.sign() > 0) return ldexp(std::min(abs(lower), unit_), -goal_);
    return may_reach_zero_ ? ldexp(unit_, -goal_) : 0;
  }

  void cut(const Rational& from, const Rational& to) {
    for (std::vector<std::pair<Rational, Rational>> pending = {{from, to}}; !pending.empty();) {
      spend();
      const auto [lower, upper] = std::move(pending.back());
      pending.pop_back();
      const Ball x = enclose_interval(lower, upper, f_.bits());
      std::optional<Branches> branches = f_.branches_on(x);
      if (branches && is_tame(lower, upper, 0, *branches)) {
        extend(lower, upper, *std::move(branches));
      } else if (!law_.may_meet(lower, upper)) {
        continue;
      } else if (upper - lower > shortest(lower, upper)) {
        pending.insert(pending.end(), {{(lower + upper) / 2, upper}, {lower, (lower + upper) / 2}});
      } else if (const Ball range = f_(x); range.is_finite()) {
        result_.rest += range * mass(lower, upper);
      } else if (goal_ >= goal_to_refuse && law_.surely_meets(lower, upper)) {
        f_.function().refuse("could not be proved integrable: it may be undefined or unbounded near x = " +
                             to_significant(abs(lower) < abs(upper) ? lower : upper, 6) + ", which is in the support");
      } else {
        throw UndecidedError("a singularity of the function could not be told from the support");
      }
    }
  }

  void extend(const Rational& lower, const Rational& upper, Branches branches) {
    std::vector<Run>& runs = result_.runs;
    if (!runs.empty() && runs.back().upper == lower && runs.back().branches == branches) {
      runs.back().upper = upper;
    } else {
      runs.push_back({lower, upper, std::move(branches)});
    }
  }

  /// Covers the run by boxes that stand on it. Each corner of the path is as high as the lower of its two boxes.
  void find_path(Run& run) {
    Rational previous = unit_;
    const auto add = [&](const Rational& x, const Rational& y) {
      run.path.emplace_back(Ball(x, f_.bits()), Ball(y, f_.bits()));
    };
    for (std::vector<std::pair<Rational, Rational>> pending = {{run.lower, run.upper}}; !pending.empty();) {
      spend();
      const auto [lower, upper] = std::move(pending.back());
      pending.pop_back();
      const Rational height = std::min(path_steepness * (upper - lower), unit_ / 2);
      if (is_tame(lower, upper, height, run.branches)) {
        add(lower, std::min(height, std::exchange(previous, height)));
      } else {
        pending.insert(pending.end(), {{(lower + upper) / 2, upper}, {lower, (lower + upper) / 2}});
      }
    }
    add(run.upper, previous);
  }

  FunctionValues& f_;
  const ContinuousPart& law_;
  int goal_;
  long budget_;
  bool may_reach_zero_;
  Rational unit_;  ///< a power of 2 just above the width of the bulks
  Runs result_;
};

}  // namespace

Runs cut_into_runs(FunctionValues& f, const ContinuousPart& law, int goal) { return RunCutter(f, law, goal).run(); }

}  // namespace rmtcert::detail::expectation
