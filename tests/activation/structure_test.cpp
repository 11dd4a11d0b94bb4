// What is decided exactly, and what is left open.
#include <boost/test/unit_test.hpp>

#include "rmtcert/activation/activation.hpp"

namespace {

using namespace rmtcert;

ActivationConstants constants(const char* text, const Rational& variance = 1) {
  return Activation(text).constants(variance);
}

}  // namespace

BOOST_AUTO_TEST_CASE(delta_is_zero_for_affine_activations) {
  for (const char* text :
       {"identity", "3*x-1", "relu(x)-relu(-x)", "leaky_relu(1)", "max(x,1)+min(x,1)", "pi*x+sqrt(2)", "(x+1)^2-x^2",
        "abs(x)*sign(x)", "softplus(x)-softplus(-x)", "gelu(x)-gelu(-x)", "relu(x-pi)-relu(pi-x)",
        "x+sin(x)^2+cos(x)^2", "relu(sqrt(2)*x)+min(x,0)*sqrt(2)"}) {
    const ActivationConstants found = constants(text, Rational(2, 3));
    BOOST_TEST((found.delta.is_zero() && found.eta.is_same(found.zeta)), text);
  }
}

BOOST_AUTO_TEST_CASE(zeta_is_zero_by_parity_or_by_exact_moments) {
  for (const char* text : {"abs", "cos", "x^2", "x^3-3*x", "(x^3-3*x)/sqrt(6)", "leaky_relu(-1)", "relu(x)-x/2",
                           "x*tanh(x)", "exp(-x^2)", "silu(x)-x/2", "softplus(x)-x/2", "abs(sin(x))", "exp(x)+exp(-x)",
                           "relu(x-1)+relu(-x-1)", "x*abs(x)-2*sign(x)", "x^3-3*x+cos(tanh(x))"}) {
    const ActivationConstants found = constants(text);
    BOOST_TEST((found.zeta.is_zero() && found.delta.is_same(found.eta)), text);
  }
}

BOOST_AUTO_TEST_CASE(no_zero_is_claimed_for_a_near_miss) {
  BOOST_TEST(constants("x^3-3*x", 2).zeta.is_same(18));
  for (const char* text :
       {"abs(x-1e-30)", "cos(x)+1e-40*tanh(x)", "x+1e-30*relu(x)", "min(x,3)", "x+sign(x)", "x+abs(x)"}) {
    const ActivationConstants found = constants(text);
    BOOST_TEST((found.zeta.enclose(320).is_positive() && found.delta.enclose(320).is_positive()), text);
  }
}

BOOST_AUTO_TEST_CASE(an_unproved_zero_stays_an_enclosure) {
  const Real delta = constants("log(exp(x))").delta;
  BOOST_TEST((!delta.is_zero() && delta.enclose(64).contains(0)));
  const Real zeta = constants("sin(x)-x*exp(-1/2)").zeta;
  BOOST_TEST((!zeta.is_zero() && zeta.enclose(64).contains(0)));
}

BOOST_AUTO_TEST_CASE(rational_constants_are_exact) {
  const Rational v(5, 7);
  const ActivationConstants cube = constants("x^3+x^2", v);
  BOOST_TEST(cube.mean.is_same(v));
  BOOST_TEST(cube.eta.is_same(15 * v * v * v + 2 * v * v));
  BOOST_TEST(cube.zeta.is_same(9 * v * v * v));
  BOOST_TEST(cube.delta.is_same(6 * v * v * v + 2 * v * v));
  for (const char* text : {"relu", "softplus", "gelu", "silu", "log(1+exp(x))", "x/(1+exp(-x))"}) {
    BOOST_TEST(constants(text, v).zeta.is_same(v / 4), text);
  }
  for (const char* text : {"tanh", "erf", "sin", "sign", "sigmoid(x)-1/2"})
    BOOST_TEST(constants(text, v).mean.is_zero(), text);
  BOOST_TEST(constants("sigmoid", v).mean.is_same(Rational(1, 2)));
  BOOST_TEST(constants("sign", v).eta.is_same(1));
  BOOST_TEST(constants("sign(relu(x))", v).eta.is_same(Rational(1, 4)));
}
