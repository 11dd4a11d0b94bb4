#include "laws/quartic/guess.hpp"

#include "laws/quartic/parameters.hpp"
#include "numeric/ball_bounds.hpp"
#include "numeric/ball_polynomial.hpp"
#include "rmtcert/laws/quartic_solver.hpp"
#include "rmtcert/numeric/multiprecision.hpp"

namespace rmtcert::detail {
namespace {

Ball to_ball(double x, int bits) { return Ball::from_double(x, bits); }

Ball to_ball(const Mpfr& x, int bits) {
  Ball result = Ball::zero(bits);
  arf_set_mpfr(arb_midref(result.get()), x.backend().data());
  return result;
}

Mpfr to_mpfr(const Ball& x) {
  Mpfr result;
  arf_get_mpfr(result.backend().data(), arb_midref(x.get()), MPFR_RNDN);
  return result;
}

template <class T, class Convert>
std::optional<Guess> guess(const QuarticEquation<Ball>& equation, const ComplexBall& z, Convert approximate) {
  using std::ilogb;
  const QuarticFactors<T> factors{convert<T>(equation, approximate)};
  const Complex<T> point(approximate(z.real()), approximate(z.imag()));
  const auto [root, stop, iterations] = Descent<T, QuarticFactors<T>>(factors, point).run();
  if (stop != Stop::converged || !is_finite(root.offset) || root.offset == Complex<T>(0)) return std::nullopt;

  const auto to_complex = [&](const Complex<T>& x) {
    return ComplexBall(to_ball(T(x.real()), z.bits()), to_ball(T(x.imag()), z.bits()));
  };
  Guess result{to_complex(root.offset), to_complex(factors.linearize(root.factors(factors.zeros), point).slope),
               ScalarTraits<T>::bits()};
  if (root.anchor == 0) return result;
  const Ball anchor = root.anchor == 1 ? Ball(1) : root.anchor == 2 ? 1 / equation.chi : equation.psi;
  result.m = (result.m - anchor).midpoint();
  result.cancelled = std::max(static_cast<int>(ilogb(factors.zeros[root.anchor]) - ilogb(magnitude(root.offset))), 0);
  return result;
}

/// Zero, or between 2^-limit and 2^limit.
bool is_moderate(const Ball& x, long limit) {
  const arf_struct* const middle = arb_midref(x.get());
  return arf_is_zero(middle) != 0 || (arf_cmpabs_2exp_si(middle, limit) < 0 && arf_cmpabs_2exp_si(middle, -limit) > 0);
}

bool is_moderate(const QuarticEquation<Ball>& equation, const ComplexBall& z, long limit) {
  return z.is_nonzero() && is_moderate(z.real(), 4 * limit) && is_moderate(z.imag(), 4 * limit) &&
         is_moderate(equation.chi, limit) && is_moderate(equation.psi, limit) && is_moderate(equation.delta, limit) &&
         is_moderate(equation.zeta, limit);
}

/// Iterations are slow to enter a cluster of roots, and quick about its centre. A cluster holds a root of the
/// derivative, and the polynomial is least at the one in the tightest cluster.
std::vector<ComplexBall> roots_about_cluster(const BallPolynomial& p) {
  ComplexBall centre;
  BallPolynomial shifted = p;
  for (const ComplexBall& critical :
       p.degree() > 1 ? roots_about_cluster(p.derivative()) : std::vector<ComplexBall>()) {
    BallPolynomial about;
    for (long power = p.degree(); power >= 0; --power) {
      about = about * (BallPolynomial::variable() + critical) + p.coefficient(power);
    }
    if (is_less(magnitude_bound(about.coefficient(0)), magnitude_bound(shifted.coefficient(0))) == Truth::yes) {
      centre = critical;
      shifted = about;
    }
  }
  std::vector<ComplexBall> roots = shifted.estimate_roots();
  for (ComplexBall& root : roots) root = (root + centre).midpoint();
  return roots;
}

}  // namespace

std::vector<ComplexBall> guess_all_roots(const QuarticEquation<Ball>& equation, const ComplexBall& z) {
  if (!z.is_nonzero()) return {};
  return roots_about_cluster(
      convert<BallPolynomial>(equation).value_at(BallPolynomial::variable(), BallPolynomial(1 / z)));
}

std::optional<Guess> guess_in_double(const QuarticEquation<Ball>& equation, const ComplexBall& z) {
  if (!is_moderate(equation, z, 150)) return std::nullopt;
  return guess<double>(equation, z, [](const Ball& x) { return x.approximate(); });
}

std::optional<Guess> guess_in_mpfr(const QuarticEquation<Ball>& equation, const ComplexBall& z, int bits) {
  if (!is_moderate(equation, z, 1L << 22)) return std::nullopt;
  const MpfrPrecision precision(bits);
  return guess<Mpfr>(equation, z, to_mpfr);
}

}  // namespace rmtcert::detail
