#include "activation/quadrature.hpp"

#include <algorithm>
#include <exception>

#include "numeric/slow_task.hpp"

#include RMTCERT_ARB(acb_calc.h)
#include RMTCERT_ARB(arb_calc.h)

namespace rmtcert::detail::activation {
namespace {

/// Arb's integrator accepts each of many pieces within the tolerance, so that is smaller than the goal by these bits.
constexpr int piece_bits = 8;
/// Arb forms all the nodes of a rule in one call, which cannot be interrupted. This many take under a second.
constexpr long max_rule_degree = 500;
constexpr long calls_per_report = 32;

/// A function that is real on the real line, as Arb's integrator calls it.
struct Integrand {
  std::function<Ball(const Ball&)> real;
  AnalyticFunction analytic;
  std::function<void(const Ball&)> report;  ///< is told how far the integrator has come
  long calls = 0;
  std::exception_ptr failure;

  /// Order 0 asks for values on the path, which is real. Order 1 asks for a proof of analyticity as well.
  static int call(acb_ptr result, const acb_struct* point, void* context, slong order, slong bits) {
    auto& self = *static_cast<Integrand*>(context);
    acb_zero(result);  // after a failure, this ends the integration at once
    if (self.failure) return 0;
    try {
      ++self.calls;
      check_interrupt();
      ComplexBall t = ComplexBall::zero(static_cast<int>(bits));
      acb_set(t.get(), point);
      if (self.report && self.calls % calls_per_report == 0) self.report(t.real());
      acb_set(result, (order == 0 && t.is_real() ? ComplexBall(self.real(t.real())) : self.analytic(t)).get());
    } catch (...) {
      self.failure = std::current_exception();
    }
    return 0;
  }
};

/// Sums the parts of one integral, within one budget.
class Accumulator {
 public:
  Accumulator(const Ball& size, int goal, int bits, long budget)
      : tolerance_(ldexp(size, -goal - piece_bits)), goal_(goal), bits_(bits), budget_(budget) {}

  void add(const Rational& lower, const Rational& upper, Integrand integrand) {
    acb_calc_integrate_opt_t options;
    acb_calc_integrate_opt_init(options);
    options->eval_limit = std::max(budget_, 2L);
    options->depth_limit = 4L * bits_;
    options->deg_limit = std::min(40L + goal_ / 4, max_rule_degree);  // half of Arb's default, which is no faster
    const Ball tolerance = Ball().widened(tolerance_);
    const ComplexBall from(Ball(lower, bits_));
    const ComplexBall to(Ball(upper, bits_));
    ComplexBall part = ComplexBall::zero(bits_);
    const int status = acb_calc_integrate(part.get(), Integrand::call, &integrand, from.get(), to.get(),
                                          goal_ + piece_bits, arb_radref(tolerance.get()), options, bits_);
    if (integrand.failure) std::rethrow_exception(integrand.failure);
    budget_ -= integrand.calls;
    total_.is_converged = total_.is_converged && status == ARB_CALC_SUCCESS;
    total_.value += part.real();
  }

  /// Adds the integral against the normal density. `function` takes a real or a complex ball.
  template <class Function>
  void add_analytic(const Standardised& f, const Stretch& stretch, Function function) {
    const Ball peak = normal_density(Ball::zero(bits_));
    add(stretch.lower, stretch.upper,
        {[&](const Ball& t) { return function(t) * exp(-ldexp(t * t, -1)) * peak; },
         [&](const ComplexBall& t) { return function(t) * (-(t * t) / 2).map(acb_exp) * peak; },
         [&](const Ball& t) { task_.reach(f.percent_before(t.midpoint().lower())); }});
  }

  template <class Function>
  void add_gaps(const std::vector<Stretch>& stretches, const Rational& reach, Function function) {
    for (const Stretch& gap : gaps_between(stretches, reach)) {
      const Ball t = enclose_interval(gap.lower, gap.upper, bits_);
      total_.value += function(t) * normal_density(t) * Ball(gap.upper - gap.lower, bits_);
    }
  }

  /// Arb keeps its nodes on each thread at the highest precision asked so far, so the last bits of a sum depend on
  /// earlier calls. Rounding outward to a much coarser grid removes them.
  Integral finish(const Ball& tail, std::initializer_list<Standardised*> functions) {
    task_.reach(Standardised::whole_percent);
    const Ball value = total_.value.widened(tail).widened(ldexp(tolerance_, 4));
    const auto is_cut = [](const Standardised* f) { return f->partition().is_complete; };
    const bool is_converged = (total_.is_converged && std::ranges::all_of(functions, is_cut)) ||
                              std::ranges::any_of(functions, &Standardised::is_noisy);
    if (!value.is_finite() || value.is_exact()) return {value, is_converged};
    Ball unit(1, bits_);
    arb_mul_2exp_fmpz(unit.get(), unit.get(), MAG_EXPREF(arb_radref(value.get())));  // at least the radius
    return {((value.midpoint() / unit).map(arb_floor) * unit).widened(ldexp(unit, 1)), is_converged};
  }

 private:
  Ball tolerance_;
  int goal_;
  int bits_;
  long budget_;
  Integral total_;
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
  Accumulator sum(size, goal, goal + guard_bits, calls_per_bit * goal);
  sum.add(0, 1, {[&](const Ball& u) { return function(ComplexBall(u)).real(); }, function});
  return sum.finish(0, {});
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
