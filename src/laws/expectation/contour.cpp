#include "laws/expectation/contour.hpp"

#include <algorithm>

#include "numeric/ball_bounds.hpp"
#include "numeric/path_integral.hpp"
#include "numeric/slow_task.hpp"

namespace rmtcert::detail::expectation {
namespace {

/// Enough for a hundred kinks, each of which takes a number of evaluations that is quadratic in the goal.
constexpr long evaluations_per_square_bit = 50;

class Contour {
 public:
  Contour(FunctionValues& f, const ContinuousPart& law, const Runs& runs, int goal)
      : f_(f),
        law_(law),
        runs_(runs.runs),
        integrator_(runs.size, goal, f.bits(), evaluations_per_square_bit * goal * goal),
        task_("integrating against the law", count_parts(runs.runs)),
        direct_(runs.rest) {}

  Enclosure run() {
    std::optional<Junction> last;
    Ball level;  // of h after the last run
    for (const Run& run : runs_) {
      const Junction start = junction(run, run.lower, run.path.front());
      // h = f - offset on the run, which continues the constant that h was before it.
      const Ball offset = last ? start.base - level : Ball();
      if (last) {
        add_constant(level, last->top, start.top, last->x, start.x);
      } else {
        const Rational foot = std::min(start.x, law_.least()) - start.top.imag().lower();
        add_constant(start.base, on_axis(foot), start.top, foot, start.x);
      }
      sum_ += vertical(run, start);
      for (std::size_t i = 1; i < run.path.size(); ++i) sum_ += along(run, offset, run.path[i - 1], run.path[i]);
      last = junction(run, run.upper, run.path.back());
      sum_ -= vertical(run, *last);
      level = last->base - offset;
      if (!offset.is_zero()) direct_ += offset * mass(run.lower, run.upper);
    }
    if (last) {
      const Rational foot = std::max(last->x, law_.greatest()) + last->top.imag().lower();
      add_constant(level, last->top, on_axis(foot), last->x, foot);
    }
    const Ball total = direct_ - sum_.imag() / Ball::pi(f_.bits());
    Enclosure result = Enclosure::of(total.is_zero() ? total : integrator_.reproducible(total));
    if (!integrator_.is_converged()) result.reason = "the integral did not converge within its budget";
    result.is_last = !integrator_.is_converged();
    return result;
  }

 private:
  /// An end of a run.
  struct Junction {
    Rational x;
    ComplexBall top;
    bool is_clear;  ///< of the bulks, so that G is analytic there and h may jump
    Ball base;      ///< what is taken from f on the way down: 0 if it is clear, and else f(x)
  };

  static std::size_t count_parts(const std::vector<Run>& runs) {
    std::size_t count = 0;
    for (const Run& run : runs) count += run.path.size() + 1;
    return count;
  }

  [[nodiscard]] ComplexBall on_axis(const Rational& x) const { return ComplexBall(Ball(x, f_.bits())); }
  [[nodiscard]] Ball mass(const Rational& lower, const Rational& upper) const {
    return law_.mass(lower, upper, 2 * f_.bits());
  }

  Junction junction(const Run& run, const Rational& x, const ComplexBall& top) {
    constexpr int nearest_share = 64;  // of the height; nearer to a bulk, the bounded integrand is the cheaper
    const Rational margin = top.imag().lower() / nearest_share;
    const bool is_clear = !law_.may_meet(x - margin, x + margin);
    return {x, top, is_clear, is_clear ? Ball() : f_(on_axis(x), run.branches).real()};
  }

  /// The formula on a ball that stands on the axis continues the real function, whatever its form there.
  [[nodiscard]] static ComplexBall down_to_axis(const ComplexBall& z) {
    return ComplexBall(z.real(), hull(z.imag(), 0));
  }

  ComplexBall times_transform(const Run& run, const Ball& less, const ComplexBall& z, bool needs_analytic) {
    const ComplexBall value = f_(needs_analytic ? down_to_axis(z) : z, run.branches) - less;
    const bool is_settled = !value.is_finite() || acb_is_zero(value.get()) != 0;
    return is_settled ? value : value * law_.transform(z);
  }

  ComplexBall along(const Run& run, const Ball& offset, const ComplexBall& from, const ComplexBall& to) {
    ComplexBall part = integrator_(from, to, [&](const ComplexBall& z, bool needs_analytic) {
      return times_transform(run, offset, z, needs_analytic);
    });
    task_.advance();
    return part;
  }

  /// The integral of (f(z) - f(x)) G(z) from the axis up. As |z - x| is at most the distance from z to the bulks, the
  /// integrand is at most the slope times the pull.
  ComplexBall vertical(const Run& run, const Junction& end) {
    if (end.is_clear) return along(run, 0, on_axis(end.x), end.top);
    ComplexBall part = integrator_(on_axis(end.x), end.top, [&](const ComplexBall& z, bool needs_analytic) {
      const bool is_node = !needs_analytic && z.imag().accurate_bits() > f_.bits() / 2;
      if (is_node) return times_transform(run, end.base, z, false);
      const ComplexBall box(hull(z.real(), on_axis(end.x).real()), hull(z.imag(), 0));
      if (!f_(box, run.branches).is_finite()) return ComplexBall::indeterminate();
      const Ball slope = magnitude_bound(f_.slope(box, run.branches));
      if (!needs_analytic) return ComplexBall().widened(slope * law_.pull(z));
      return (z - on_axis(end.x)) * ComplexBall().widened(slope) * law_.transform(z);
    });
    task_.advance();
    return part;
  }

  /// The path where h is a constant, over the interval from `lower` to `upper`, on which f is counted elsewhere.
  void add_constant(const Ball& level, const ComplexBall& from, const ComplexBall& to, const Rational& lower,
                    const Rational& upper) {
    if (level.is_zero()) return;
    sum_ += integrator_(from, to, [&](const ComplexBall& z, bool) { return law_.transform(z) * level; });
    direct_ -= level * mass(lower, upper);
  }

  FunctionValues& f_;
  const ContinuousPart& law_;
  const std::vector<Run>& runs_;
  PathIntegrator integrator_;
  SlowTask task_;
  ComplexBall sum_;
  Ball direct_;
};

}  // namespace

Enclosure integrate_continuous_part(FunctionValues& f, const ContinuousPart& law, int goal) {
  const Runs runs = cut_into_runs(f, law, goal);
  Enclosure result = Contour(f, law, runs, goal).run();
  result.scale = runs.size;
  return result;
}

}  // namespace rmtcert::detail::expectation
