#include "laws/covariance/root.hpp"

#include <array>

#include "laws/covariance/root_search.hpp"
#include "numeric/newton.hpp"

namespace rmtcert::detail::covariance {
namespace {

template <class B>
std::optional<RootCertificate<B>> isolate(const RidgeMap& map, const B& z, const B& centre) {
  const RidgeValues<B> values = map(centre);
  return certify_root(centre, centre * values.ratio + z, values.slope(),
                      [&](const B& box) { return map(box).slope(); });
}

/// A simple real root with df2 < n moves into the lower half-plane as z rises from the axis.
Root certify_real(const RidgeMap& map, const Ball& x, const Ball& centre) {
  const auto proof = isolate(map, x, centre);
  if (!proof || !proof->slope.is_positive()) return {};
  return {Root::Kind::real, ComplexBall(proof->root)};
}

/// Im z = -Im kappa (1 - sum of lambda^2 / |lambda + kappa|^2 / n). So for Im z > 0, df2(Re kappa) < n also proves
/// Im kappa < 0, however small that is.
Root certify_below_axis(const RidgeMap& map, const ComplexBall& z, const ComplexBall& centre) {
  const auto proof = isolate(map, z, centre);
  if (!proof) return {};
  const bool is_below =
      proof->root.imag().is_negative() || (z.imag().is_positive() && map(proof->root.real()).slope().is_positive());
  return is_below ? Root{Root::Kind::below_axis, proof->root} : Root{};
}

/// At a real x there is at most one multiple root, so for rational inputs it is rational; and it is the right one.
Root certify_multiple(const SampleEquation& sample, const Rational& x, int bits) {
  const std::optional<Fraction> df1 = exact_fraction(sample.spectrum(), df1_term, 4096L * bits);
  if (!df1) return {};
  const Polynomial equation = ridge_polynomial(*df1, sample.n(), -x);
  const Polynomial repeated = gcd(equation, equation.derivative());
  const long degree = repeated.degree();
  if (degree < 1) return {};
  const Rational kappa = -repeated.coefficient(degree - 1) / (degree * repeated.coefficient(degree));
  return {Root::Kind::real, ComplexBall(Ball(kappa, bits))};
}

/// A disc about a real centre that has no pole, and holds two or three roots at Re z, holds the right one. No root
/// crosses its boundary while z rises to its height, so it holds the right one there too.
Root certify_unresolved(const SampleEquation& sample, const ComplexBall& z, const Ball& centre) {
  const int bits = z.bits();
  const RidgeMap map = sample.map(bits);
  const RidgeValues<Ball> values = map(centre, {Term{2, 3}, Term{2, 4}});
  // The magnitudes of the Taylor coefficients of gamma + z, the first for every height up to that of z.
  const std::array<Ball, 4> sizes{abs(centre * values.ratio + z.real()) + z.imag(), abs(values.slope()),
                                  abs(values.extra[0]) / map.n(), abs(values.extra[1]) / map.n()};
  for (const int count : {2, 3}) {
    if (!sizes[count].is_positive()) continue;
    Ball radius = ldexp(abs(centre), -bits);
    for (int k = 0; k < count; ++k) {
      radius = max(radius, pow(upper_end(sizes[k] / sizes[count]), Ball(Rational(1, count - k), bits)));
    }
    if (!radius.is_finite()) continue;
    radius = upper_end(3 * radius);
    const ComplexBall box = ComplexBall(centre).widened(radius);
    Ball others = abs(sample.sums().enclose(box, {Term{2, 5}})[0]) / map.n();
    for (int k = 3; k >= 0; --k) others = others * radius + (k == count ? Ball(0) : sizes[k]);
    if (is_less(others, sizes[count] * pow(radius, count)) == Truth::yes) return {Root::Kind::unresolved, box};
  }
  return {};
}

}  // namespace

Root certify_simple_root(const SampleEquation& sample, const ComplexBall& z, const ComplexBall& centre) {
  const RidgeMap map = sample.map(z.bits());
  return z.is_real() && centre.is_real() ? certify_real(map, z.real(), centre.real())
                                         : certify_below_axis(map, z, centre);
}

Root certify_right_root(const SampleEquation& sample, const Real& x, const Rational& imag, int bits) {
  const ComplexBall z = ComplexBall(x.enclose(bits), Ball(imag, bits)).at_bits(bits);
  if (!z.is_finite()) return {};
  if (x.is_zero() && imag.is_zero() && sample.rank() < sample.n()) return {Root::Kind::real, ComplexBall::zero(bits)};
  const RootGuess guess = solve_root(sample, z);
  if (!guess.kappa.is_finite()) return {};

  const bool seems_real = imag.is_zero() && guess.is_heading_for_axis;
  Root root = certify_simple_root(sample, z, seems_real ? ComplexBall(guess.kappa.real()) : guess.kappa);
  if (root.kind == Root::Kind::unknown && imag.is_zero() && x.exact() != nullptr) {
    root = certify_multiple(sample, *x.exact(), bits);
  }
  return root.kind == Root::Kind::unknown ? certify_unresolved(sample, z, guess.kappa.real()) : root;
}

}  // namespace rmtcert::detail::covariance
