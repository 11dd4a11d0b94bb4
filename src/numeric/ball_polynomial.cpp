#include "numeric/ball_polynomial.hpp"

#include <cmath>
#include <limits>

#include "numeric/newton.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail {
namespace {

/// About log2 |z|.
double log_size(const ComplexBall& z) {
  const Ball size = abs(z.midpoint().at_bits(30));
  return size.is_positive() ? log(size).approximate() / std::log(2.0) : -std::numeric_limits<double>::infinity();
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
      const double angle = 0.7 + 2.4 * static_cast<double>(from);  // no two alike, and none real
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

/// Disjoint boxes, as many as the degree and each with a root, account for every root. A box that is its own
/// mirror image and holds only one root holds a real one.
std::optional<std::vector<Ball>> BallPolynomial::real_roots() const {
  const std::vector<ComplexBall> estimates = estimate_roots();
  if (static_cast<long>(estimates.size()) != degree()) return std::nullopt;
  const std::vector<ComplexBall> coefficients = coefficients_of(*this);
  const std::vector<ComplexBall> slopes = coefficients_of(derivative());
  const auto slope_on = [&](const ComplexBall& box) { return horner(slopes, box); };
  const auto certify = [&](const ComplexBall& y) {
    return certify_root(y, horner(coefficients, y), slope_on(y), slope_on);
  };

  std::vector<ComplexBall> found;
  std::vector<Ball> real;
  for (const ComplexBall& estimate : estimates) {
    auto proof = certify(estimate);
    if (proof && !proof->root.imag().is_nonzero()) {
      proof = certify(ComplexBall(estimate.real()));
      if (proof) real.push_back(proof->root.real());
    }
    if (!proof) return std::nullopt;
    for (const ComplexBall& other : found) {
      if (other.overlaps(proof->root)) return std::nullopt;
    }
    found.push_back(proof->root);
  }
  return real;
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
