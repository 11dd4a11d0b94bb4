// An activation f, and its Gaussian integrals at a scale s: for N standard normal,
//
//     mean = E f(sN),    eta = Var f(sN),    zeta = (E[N f(sN)])^2.
//
// See docs/reference/activations.md.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "rmtcert/activation/constants.hpp"
#include "rmtcert/numeric/quantity.hpp"

namespace rmtcert {

namespace detail {
struct ActivationModel;
}

/// Immutable, and cheap to copy.
class Activation {
 public:
  /// A name, such as `tanh` or `leaky_relu(0.2)`, or an expression in x, such as `max(x,x/10)+sin(x)`.
  /// Throws InputError if it is malformed or constant, or is not proved to be defined on the whole real line.
  explicit Activation(std::string_view text);
  /// x for positive x, and `slope` times x for negative x.
  [[nodiscard]] static Activation leaky_relu(const Rational& slope);

  /// Text that gives this activation again.
  [[nodiscard]] const std::string& text() const;

  /// The constants at s^2 = `variance`, which for random features is the product of the variances of W and X.
  /// Throws InputError unless that is positive and f is proved square-integrable at that scale.
  [[nodiscard]] ActivationConstants constants(const Rational& variance = 1) const;
  /// The same at a variance that need not be rational.
  [[nodiscard]] ActivationConstants constants_at(const Real& variance) const;
  /// The same as one row of fields mean, eta and zeta. Digits of the mean count against sqrt(eta), and those
  /// of zeta against eta.
  [[nodiscard]] Quantity quantity(const Rational& variance = 1) const;

  /// f(x) in double arithmetic, for simulations: an estimate.
  [[nodiscard]] double operator()(double x) const;

  [[nodiscard]] const detail::ActivationModel& model() const { return *model_; }

 private:
  std::shared_ptr<const detail::ActivationModel> model_;
};

}  // namespace rmtcert
