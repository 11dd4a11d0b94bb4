#include "numeric/path_integral.hpp"

#include <algorithm>
#include <exception>

#include "numeric/supervision.hpp"

#include RMTCERT_ARB(acb_calc.h)
#include RMTCERT_ARB(arb_calc.h)

namespace rmtcert::detail {
namespace {

/// Arb accepts each of many pieces within the tolerance, so that is smaller than the goal by these bits.
constexpr int piece_bits = 8;
/// Arb forms all the nodes of a rule in one call, which cannot be interrupted. This many take under a second.
constexpr long max_rule_degree = 500;

/// Carries an integrand, and its exceptions, through Arb.
struct ArbCallback {
  const PathIntegrand& integrand;
  long calls = 0;
  std::exception_ptr failure;

  static int call(acb_ptr result, const acb_struct* point, void* context, slong order, slong bits) {
    auto& self = *static_cast<ArbCallback*>(context);
    acb_zero(result);  // after a failure, this ends the integration at once
    if (self.failure) return 0;
    try {
      ++self.calls;
      check_interrupt();
      ComplexBall z = ComplexBall::zero(static_cast<int>(bits));
      acb_set(z.get(), point);
      acb_set(result, self.integrand(z, order != 0).get());
    } catch (...) {
      self.failure = std::current_exception();
    }
    return 0;
  }
};

}  // namespace

PathIntegrator::PathIntegrator(const Ball& size, int goal, int bits, long budget)
    : tolerance_(ldexp(size, -goal - piece_bits)), goal_(goal), bits_(bits), budget_(budget) {}

ComplexBall PathIntegrator::operator()(const ComplexBall& from, const ComplexBall& to, const PathIntegrand& integrand) {
  acb_calc_integrate_opt_t options;
  acb_calc_integrate_opt_init(options);
  options->eval_limit = std::max(budget_, 2L);
  options->depth_limit = 4L * bits_;  // enough halvings to reach a singularity like x^(1/4) at an end
  options->deg_limit = std::min(40L + goal_ / 4, max_rule_degree);  // half of Arb's default, which is no faster
  const Ball tolerance = Ball().widened(tolerance_);
  ArbCallback callback{integrand};
  ComplexBall result = ComplexBall::zero(bits_);
  const int status = acb_calc_integrate(result.get(), ArbCallback::call, &callback, from.get(), to.get(),
                                        goal_ + piece_bits, arb_radref(tolerance.get()), options, bits_);
  if (callback.failure) std::rethrow_exception(callback.failure);
  budget_ -= callback.calls;
  is_converged_ = is_converged_ && status == ARB_CALC_SUCCESS;
  return result;
}

Ball PathIntegrator::reproducible(const Ball& sum) const {
  Ball value = sum.widened(ldexp(tolerance_, piece_bits / 2));
  if (!value.is_finite() || value.is_exact()) return value;
  Ball unit(1, bits_);
  arb_mul_2exp_fmpz(unit.get(), unit.get(), MAG_EXPREF(arb_radref(value.get())));  // at least the radius
  return ((value.midpoint() / unit).map(arb_floor) * unit).widened(ldexp(unit, 1));
}

}  // namespace rmtcert::detail
