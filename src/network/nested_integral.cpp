#include "network/nested_integral.hpp"

#include <algorithm>

#include "numeric/ball_bounds.hpp"

namespace rmtcert::detail::network {
namespace {

using activation::Standardised;
using activation::Stretch;

/// H, as a factor of the outer integrand.
class SmoothedNeuron {
 public:
  SmoothedNeuron(const Neuron& g, const Ball& correlation, int bits)
      : neuron_(g),
        function_(g.standardised(bits)),
        rho_(correlation.at_bits(function_.bits())),
        deviation_(sqrt((1 - rho_) * (1 + rho_))),
        scale_(g.scale()) {}

  [[nodiscard]] bool is_converged() const { return is_converged_; }
  [[nodiscard]] const Ball& size() const { return function_.size(); }

  /// The integrator also asks about whole intervals, for which a bound is all that it needs.
  Ball operator()(const Ball& x) {
    if (is_less(x.radius(), ldexp(deviation_, -function_.goal() / 2)) != Truth::yes) return Ball().widened(norm(x));
    const Integral inner = activation::enclose_mean(*neuron_.model, centre(x), scale_ * deviation_, function_);
    is_converged_ = is_converged_ && inner.is_converged;
    return inner.value;
  }

  ComplexBall operator()(const ComplexBall& z) {
    const Ball eta = magnitude_bound(rho_ * z.imag());
    const Ball rest = norm(z.real());
    Ball bound = magnitude_bound(rest * exp((eta * eta / (2 * deviation_ * deviation_)).at_bits(Ball::default_bits)));
    const Ball span = (rho_ * z.real()).widened(2 * eta);
    for (const Stretch& stretch : function_.partition().stretches) {
      if (!span.is_finite() || span.lower() <= stretch.lower || span.upper() >= stretch.upper) continue;
      const Ball shifted = rest + abs(function_(ComplexBall(span, Ball().widened(eta)), stretch.branches)) * 3 / 2;
      if (shifted.is_finite()) bound = min(bound, magnitude_bound(shifted));
    }
    return ComplexBall().widened(bound);
  }

 private:
  [[nodiscard]] Ball centre(const Ball& x) const { return neuron_.input.mean + scale_ * rho_ * x; }
  /// B, for every x in the ball.
  [[nodiscard]] Ball norm(const Ball& x) const { return neuron_.model->growth.norm(centre(x), scale_ * deviation_); }

  const Neuron& neuron_;
  Standardised function_;
  Ball rho_;
  Ball deviation_;
  Ball scale_;
  bool is_converged_ = true;
};

/// The inner integral is formed at every node of the outer. A closed form is cheapest, and then a smooth function.
int cost_as_inner(const Neuron& neuron) {
  return neuron.model->structure.is_elementary ? 0 : neuron.model->conditions.empty() ? 1 : 2;
}

}  // namespace

Integral nested_product(const Neuron& f, const Neuron& g, const Ball& correlation, int bits) {
  if (cost_as_inner(f) < cost_as_inner(g)) return nested_product(g, f, correlation, bits);
  Standardised outer = f.standardised(bits);
  SmoothedNeuron inner(g, correlation, bits);
  // Smoothing does not raise the root mean square.
  const Ball norm = (g.moments.variance + g.moments.mean * g.moments.mean).map(arb_sqrtpos);
  const Integral product = integrate(outer, {std::ref(inner), std::ref(inner), inner.size(), norm});
  return {product.value, product.is_converged && inner.is_converged()};
}

}  // namespace rmtcert::detail::network
