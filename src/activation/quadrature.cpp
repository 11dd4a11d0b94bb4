#include "activation/quadrature.hpp"

#include <algorithm>

#include "numeric/path_integral.hpp"
#include "numeric/slow_task.hpp"

namespace rmtcert::detail::activation {
namespace {

/// Sums the parts of one Gaussian integral, within one budget.
class Accumulator {
 public:
  Accumulator(const Ball& size, int goal, int bits, long budget) : integrator_(size, goal, bits, budget), bits_(bits) {}

  /// Adds the integral against the normal density. `function` takes a real or a complex ball.
  template <class Function>
  void add_analytic(const Standardised& f, const Stretch& stretch, Function function) {
    constexpr long calls_per_report = 32;
    const Ball peak = normal_density(Ball::zero(bits_));
    const auto integrand = [&](const ComplexBall& z, bool needs_analytic) {
      const Ball t = z.real();
      if (++calls_ % calls_per_report == 0) task_.reach(f.percent_before(t.midpoint().lower()));
      return needs_analytic || !z.is_real() ? function(z) * (-(z * z) / 2).map(acb_exp) * peak
                                            : ComplexBall(function(t) * exp(-ldexp(t * t, -1)) * peak);
    };
    sum_ +=
        integrator_(ComplexBall(Ball(stretch.lower, bits_)), ComplexBall(Ball(stretch.upper, bits_)), integrand).real();
  }

  template <class Function>
  void add_gaps(const std::vector<Stretch>& stretches, const Rational& reach, Function function) {
    for (const Stretch& gap : gaps_between(stretches, reach)) {
      const Ball t = enclose_interval(gap.lower, gap.upper, bits_);
      sum_ += function(t) * normal_density(t) * Ball(gap.upper - gap.lower, bits_);
    }
  }

  Integral finish(const Ball& tail, std::initializer_list<Standardised*> functions) {
    task_.reach(Standardised::whole_percent);
    const auto is_cut = [](const Standardised* f) { return f->partition().is_complete; };
    const bool is_converged = (integrator_.is_converged() && std::ranges::all_of(functions, is_cut)) ||
                              std::ranges::any_of(functions, &Standardised::is_noisy);
    return {integrator_.reproducible(sum_.widened(tail)), is_converged};
  }

 private:
  PathIntegrator integrator_;
  int bits_;
  long calls_ = 0;
  Ball sum_;
  SlowTask task_{"integrating the activation", Standardised::whole_percent};
};

/// E[F(N) H(N)], where `times(value, t)` multiplies by H(t), and `tail` bounds the root of E[H(N)^2; |N| > reach].
template <class Times>
Integral integrate_times(Standardised& f, const Ball& size, const Ball& tail, Times times) {
  Accumulator sum(size, f.goal(), f.bits(), f.budget());
  for (const Stretch& stretch : f.partition().stretches) {
    sum.add_analytic(f, stretch, [&](const auto& t) { return times(f(t, stretch.branches), t); });
  }
  sum.add_gaps(f.partition().stretches, f.reach(), [&](const Ball& t) { return times(f(t), t); });
  return sum.finish(f.tail_norm(f.reach()) * tail, {&f});
}

}  // namespace

Integral integrate_unit_interval(const AnalyticFunction& function, const Ball& size, int goal) {
  constexpr int guard_bits = 32;
  constexpr long calls_per_bit = 1000;  // ample for a singularity just beyond an end
  require_quadrature_goal(goal);
  PathIntegrator integrator(size, goal, goal + guard_bits, calls_per_bit * goal);
  const Ball sum = integrator(0, 1, [&](const ComplexBall& u, bool) { return function(u); }).real();
  return {integrator.reproducible(sum), integrator.is_converged()};
}

Integral integrate(Standardised& f, const Factor& factor) {
  return integrate_times(f, f.size() * factor.size, factor.norm, [&]<class T>(const T& value, const T& t) {
    if (!value.is_finite()) return value;
    if constexpr (std::is_same_v<T, Ball>) {
      return value.is_zero() ? value : value * factor.real(t);
    } else {
      return value * factor.analytic(t);
    }
  });
}

Integral integrate(Standardised& f, int degree) {
  return integrate_times(f, f.mass(), normal_tail_norm(f.reach()),
                         [degree](const auto& value, const auto& t) { return degree == 0 ? value : value * t; });
}

Integral integrate_product(Standardised& f, Standardised& g) {
  Accumulator sum(f.size() * g.size(), f.goal(), f.bits(), std::max(f.budget(), g.budget()));
  std::vector<Stretch> common;
  for (const Stretch& first : f.partition().stretches) {
    for (const Stretch& second : g.partition().stretches) {
      if (second.lower >= first.upper) break;
      if (second.upper <= first.lower) continue;
      common.push_back({std::max(first.lower, second.lower), std::min(first.upper, second.upper)});
      sum.add_analytic(f, common.back(), [&](const auto& t) {
        const auto value = f(t, first.branches);
        return value * (&f == &g ? value : g(t, second.branches));
      });
    }
  }
  const Rational reach = std::min(f.reach(), g.reach());
  sum.add_gaps(common, reach, [&](const Ball& t) { return f(t) * g(t); });
  return sum.finish(f.tail_norm(reach) * g.tail_norm(reach), {&f, &g});
}

}  // namespace rmtcert::detail::activation
