#include "rmtcert/activation/activation.hpp"

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert {
namespace {
[[noreturn]] void refuse() { throw InputError("activations are not available in this version"); }
}  // namespace

Activation::Activation(std::string_view) { refuse(); }
Activation Activation::leaky_relu(const Rational&) { refuse(); }
const std::string& Activation::text() const { refuse(); }
ActivationConstants Activation::constants(const Rational&) const { refuse(); }
Quantity Activation::quantity(const Rational&) const { refuse(); }
double Activation::operator()(double) const { refuse(); }

}  // namespace rmtcert
