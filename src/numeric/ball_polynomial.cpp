#include "numeric/ball_polynomial.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <limits>

#include "numeric/newton.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail {
namespace {

/// About log2 |z|.
double log_size(const ComplexBall& z) {
  const Ball size = abs(z.midpoint().at_bits(MAG_BITS));
  if (!size.is_positive()) return -std::numeric_limits<double>::infinity();
  const long exponent = arf_abs_bound_lt_2exp_si(arb_midref(size.get()));
  return static_cast<double>(exponent) + std::log2(ldexp(size, -exponent).approximate());
}

template <class B>
B horner(const std::vector<B>& coefficients, const B& x) {
  B result;
  for (auto c = coefficients.rbegin(); c != coefficients.rend(); ++c) result = result * x + *c;
  return result;
}

std::vector<ComplexBall> coefficients_of(const BallPolynomial& p) {
  std::vector<ComplexBall> result;
  for (long power = 0; power <= p.degree(); ++power) result.push_back(p.coefficient(power));
  return result;
}

/// No two are alike, and none is real.
double starting_angle(long k) { return 0.7 + 2.4 * static_cast<double>(k); }

/// Durand and Kerner's iteration in doubles, for real coefficients. Empty unless it converges. A root that seems real
/// is made so.
std::vector<std::complex<double>> roots_in_double(const std::vector<ComplexBall>& coefficients) {
  constexpr int max_sweeps = 60;
  constexpr double tolerance = 0x1p-30;  // of the last step, which squares it
  std::vector<double> monic;
  for (const ComplexBall& c : coefficients)
    monic.push_back(c.real().approximate() / coefficients.back().real().approximate());
  std::vector<std::complex<double>> roots(monic.size() - 1);
  const double radius = std::pow(std::abs(monic[0]), 1.0 / static_cast<double>(roots.size()));
  for (std::size_t k = 0; k < roots.size(); ++k)
    roots[k] = radius * std::polar(1.0, starting_angle(static_cast<long>(k)));
  for (int sweep = 0; sweep < max_sweeps; ++sweep) {
    bool is_converged = true;
    for (std::complex<double>& root : roots) {
      std::complex<double> value, divisor = 1;
      for (auto c = monic.rbegin(); c != monic.rend(); ++c) value = value * root + *c;
      for (const std::complex<double>& other : roots) divisor *= &other != &root ? root - other : 1;
      const std::complex<double> step = value * std::conj(divisor) / std::norm(divisor);
      root -= step;
      is_converged = is_converged && std::norm(step) < tolerance * tolerance * std::norm(root);
    }
    if (!is_converged) continue;
    for (std::complex<double>& root : roots) {
      if (std::abs(root.imag()) < tolerance * std::abs(root.real())) root.imag(0);
    }
    return roots;
  }
  return {};
}

/// A simple root near `start`, which Newton's method first improves if it has only `known_bits`.
template <class B>
std::optional<B> certify_near(const std::vector<B>& coefficients, const std::vector<B>& slopes, B start,
                              int known_bits) {
  const auto slope_on = [&](const B& box) { return horner(slopes, box); };
  // The test's own step doubles them once more.
  for (; 2 * known_bits < start.bits(); known_bits *= 2) {
    start = (start - horner(coefficients, start) / slope_on(start)).midpoint();
  }
  const auto proof = certify_root(start, horner(coefficients, start), slope_on(start), slope_on);
  return proof ? std::optional(proof->root) : std::nullopt;
}

/// Disjoint balls, as many as the degree and each with a root, account for every root. The test on a real interval
/// proves a real root.
std::optional<std::vector<Ball>> isolate_real_roots(const BallPolynomial& p, const std::vector<ComplexBall>& estimates,
                                                    int known_bits) {
  if (std::ssize(estimates) != p.degree()) return std::nullopt;
  const std::vector<ComplexBall> coefficients = coefficients_of(p), slopes = coefficients_of(p.derivative());
  const auto real_parts = [](const std::vector<ComplexBall>& all) {
    std::vector<Ball> parts;
    for (const ComplexBall& z : all) parts.push_back(z.real());
    return parts;
  };
  const std::vector<Ball> real_coefficients = real_parts(coefficients), real_slopes = real_parts(slopes);
  std::vector<ComplexBall> found;
  std::vector<Ball> real;
  for (const ComplexBall& estimate : estimates) {
    std::optional<ComplexBall> root;
    if (!estimate.is_real()) root = certify_near(coefficients, slopes, estimate, estimate.bits());
    if (!root || !root->imag().is_nonzero()) {
      const std::optional<Ball> on_axis = certify_near(real_coefficients, real_slopes, estimate.real(), known_bits);
      if (!on_axis) return std::nullopt;
      real.push_back(*on_axis);
      root = ComplexBall(*on_axis);
    }
    if (std::ranges::any_of(found, [&](const ComplexBall& other) { return other.overlaps(*root); }))
      return std::nullopt;
    found.push_back(*root);
  }
  return real;
}

}  // namespace

BallPolynomial::BallPolynomial(const std::vector<ComplexBall>& coefficients) : BallPolynomial() {
  for (std::size_t power = 0; power < coefficients.size(); ++power) {
    acb_poly_set_coeff_acb(&value_, static_cast<long>(power), coefficients[power].get());
    bits_ = std::max(bits_, coefficients[power].bits());
  }
}

ComplexBall BallPolynomial::coefficient(long power) const {
  ComplexBall result = ComplexBall::zero(bits_);
  acb_poly_get_coeff_acb(result.get(), &value_, power);
  return result;
}

BallPolynomial BallPolynomial::derivative() const {
  return with([](auto out, auto in, auto, long bits) { acb_poly_derivative(out, in, bits); }, *this);
}

BallPolynomial BallPolynomial::power_series(long exponent, long length) const {
  return with(
      [=](auto out, auto in, auto, long bits) { acb_poly_pow_ui_trunc_binexp(out, in, exponent, length, bits); },
      *this);
}

BallPolynomial BallPolynomial::over_series(const BallPolynomial& divisor, long length) const {
  return with([=](auto out, auto a, auto b, long bits) { acb_poly_div_series(out, a, b, length, bits); }, divisor);
}

/// The sides of the Newton polygon give the moduli of the roots, however widely they are spread.
std::vector<ComplexBall> BallPolynomial::starting_points() const {
  std::vector<ComplexBall> points;
  for (long from = 0; from < degree();) {
    long to = from + 1;
    const auto log_radius = [&](long end) {
      return (log_size(coefficient(from)) - log_size(coefficient(end))) / static_cast<double>(end - from);
    };
    for (long end = to + 1; end <= degree(); ++end) to = log_radius(to) < log_radius(end) ? to : end;
    const long exponent = std::isfinite(log_radius(to)) ? std::lround(log_radius(to)) : -4L * bits_;
    for (; from < to; ++from) {
      const double angle = starting_angle(from);
      points.emplace_back(ldexp(Ball::from_double(std::cos(angle), bits_), exponent),
                          ldexp(Ball::from_double(std::sin(angle), bits_), exponent));
    }
  }
  return points;
}

/// Durand and Kerner's iteration. Arb's own stops by the largest root, and leaves much smaller ones unresolved.
std::vector<ComplexBall> BallPolynomial::estimate_roots() const {
  if (degree() < 1 || !coefficient(degree()).is_nonzero()) return {};
  const std::vector<ComplexBall> coefficients = coefficients_of(*this);
  std::vector<ComplexBall> roots = starting_points();
  bool moved = true;
  for (int sweep = 0; moved && sweep < 100 + bits_; ++sweep) {
    check_interrupt();
    moved = false;
    for (ComplexBall& root : roots) {
      const ComplexBall value = horner(coefficients, root);
      ComplexBall divisor = coefficients.back();
      for (const ComplexBall& other : roots) {
        if (&other != &root) divisor *= root - other;
      }
      const ComplexBall step = value / divisor;
      if (!step.is_nonzero()) continue;
      moved = moved || log_size(step) > log_size(root) + 4 - bits_;
      root = (root - step).midpoint();
    }
  }
  return roots;
}

std::optional<std::vector<Ball>> BallPolynomial::real_roots() const {
  constexpr int bits_of_double_root = 32;  // the fewest that roots_in_double gives
  if (degree() < 0) return std::nullopt;
  std::vector<ComplexBall> estimates;
  for (const std::complex<double>& root : roots_in_double(coefficients_of(*this))) {
    estimates.emplace_back(Ball::from_double(root.real(), bits_), Ball::from_double(root.imag(), bits_));
  }
  if (auto roots = isolate_real_roots(*this, estimates, bits_of_double_root)) return roots;
  return isolate_real_roots(*this, estimate_roots(), bits_);
}

std::optional<Ball> BallPolynomial::root_free_circle(const Ball& least) const {
  Ball radius = ldexp(Ball(least.upper(), 30), 1).midpoint();
  for (int trial = 0; trial < 4 * bits_ && radius.is_positive(); ++trial) {
    std::vector<Ball> terms;
    Ball power = 1;
    for (long k = 0; k <= degree(); ++k, power *= radius) terms.push_back(abs(coefficient(k).at_bits(64)) * power);
    for (const Ball& term : terms) {
      Ball others;
      for (const Ball& other : terms) others += &other != &term ? other : Ball();
      if (is_less(others, term) == Truth::yes) return radius;
    }
    radius = (radius * Ball(Rational(3, 2), 30)).midpoint();
  }
  return std::nullopt;
}

}  // namespace rmtcert::detail
