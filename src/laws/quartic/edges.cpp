#include "laws/quartic/edges.hpp"

#include <algorithm>

#include "numeric/ball_polynomial.hpp"
#include "numeric/newton.hpp"

namespace rmtcert::detail {
namespace {

template <class R>
CurvePoint<R> curve_at(const QuarticEquation<R>& equation, const R& b) {
  const R m = equation.m_numerator(b) / equation.partial_m(b);
  return {b, m, equation.b_at(m, R(1)) / b};
}

/// z(B) = first * second / denominator.
template <class P>
struct CurveFraction {
  P first;
  P second;
  P denominator;
  P d;  ///< the denominator is B d^2

  explicit CurveFraction(const QuarticEquation<P>& equation) : d(equation.partial_m(P::variable())) {
    const P n = equation.m_numerator(P::variable());
    first = d + n;
    second = d + equation.chi * n;
    denominator = P::variable() * d * d;
  }

  /// The numerator of the derivative of top^power / denominator, less factors of top and d.
  [[nodiscard]] P critical(const P& top, int power) const {
    const P b = P::variable();
    return P(power) * top.derivative() * b * d - top * (d + P(2) * b * d.derivative());
  }
};

BallPolynomial enclosure_of(const Polynomial& p, int bits) {
  std::vector<ComplexBall> coefficients;
  for (long power = 0; power <= p.degree(); ++power) coefficients.emplace_back(Ball(p.coefficient(power), bits));
  return BallPolynomial(coefficients);
}

Rational root_of_linear(const Polynomial& p) { return -p.coefficient(0) / p.coefficient(1); }

Ball real_value(const BallPolynomial& p, const Ball& x) {
  Ball sum;
  for (long power = p.degree(); power >= 0; --power) sum = sum * x + p.coefficient(power).real();
  return sum;
}

/// The simple real root that Newton's method finds from `x`, if it finds one.
std::optional<Ball> certify_root_near(const BallPolynomial& p, Ball x) {
  constexpr int max_steps = 40;
  const auto slope_on = [slope = p.derivative()](const Ball& box) { return real_value(slope, box); };
  for (int step = 0; step < max_steps; ++step) {
    const Ball change = real_value(p, x) / slope_on(x);
    if (!change.is_nonzero()) break;
    x = (x - change).midpoint();
  }
  const auto proof = certify_root(x, real_value(p, x), slope_on(x), slope_on);
  return proof ? std::optional(proof->root) : std::nullopt;
}

/// The numerator of z'. At chi = 1 the double zeros of z are divided out.
BallPolynomial critical_polynomial(const QuarticEquation<Ball>& equation, bool is_square) {
  const CurveFraction<BallPolynomial> z(convert<BallPolynomial>(equation));
  return is_square ? z.critical(z.first, 2) : z.critical(z.first * z.second, 1);
}

/// Proves:  these are all the positive edges, where zeta is tiny or may be zero. The other zeros of z' then crowd
///          about the pole, and it would take twice the bits of 1 / zeta to tell them apart.
/// Theorem: one bulk (docs/proofs/random-features.md), as zeta < delta psi sqrt(chi). Its ends are close to those of
///          Marchenko-Pastur, at B = +-1 / sqrt(chi), and the left one is 0 if chi = 1.
std::optional<std::vector<Edge>> ends_of_one_bulk(const QuarticEquation<Ball>& equation, bool is_square) {
  const Ball limit = ldexp(equation.delta * equation.psi * min(equation.chi, 1), -32);
  if (equation.zeta.is_zero() || is_less(abs(equation.zeta), limit) != Truth::yes) return std::nullopt;
  const BallPolynomial critical = critical_polynomial(equation, is_square);
  std::vector<Edge> ends;
  for (const int side : {-1, 1}) {
    if (side < 0 && is_square) continue;
    const std::optional<Ball> b = certify_root_near(critical, (side / sqrt(equation.chi)).midpoint());
    if (!b) return std::nullopt;
    ends.push_back({curve_at(equation, *b), {}});
    if (!ends.back().point.z.is_positive()) return std::nullopt;
  }
  return ends;
}

}  // namespace

const EdgeFinder::Factors& EdgeFinder::critical_factors() const {
  return factors_.get(0, [&] {
    const CurveFraction<Polynomial> z(convert<Polynomial>(*data_->exact()));
    const Polynomial top = z.first * z.second;
    Factors factors = z.critical(top, 1).factors();
    // Where z is zero or infinite there is no edge. Elsewhere these multiplicities are those of z'.
    std::erase_if(factors, [&](const auto& factor) { return gcd(factor.first, top * z.denominator).degree() > 0; });
    return factors;
  });
}

std::optional<std::vector<Edge>> EdgeFinder::critical_points(int bits) const {
  const QuarticEquation<Ball>& equation = data_->enclose(bits);
  std::vector<Edge> points;
  const auto add_roots = [&](const BallPolynomial& p) {
    const auto roots = p.real_roots();
    for (const Ball& b : roots.value_or(std::vector<Ball>())) points.push_back({curve_at(equation, b), {}});
    return roots.has_value();
  };

  const auto exact = data_->exact();
  const bool is_square = data_->chi() == 1;
  const auto is_linear = [](const auto& factor) { return factor.first.degree() == 1; };
  // A rational edge is left to the factors, which give it exactly.
  if (!exact || std::none_of(critical_factors().begin(), critical_factors().end(), is_linear)) {
    if (auto ends = ends_of_one_bulk(equation, is_square)) return ends;
  }
  // Simple roots prove that there is no cusp.
  if (!exact) return add_roots(critical_polynomial(equation, is_square)) ? std::optional(points) : std::nullopt;
  for (const auto& [factor, multiplicity] : critical_factors()) {
    if (multiplicity % 2 == 0) continue;
    if (factor.degree() == 1) {
      const auto [b, m, z] = curve_at(*exact, root_of_linear(factor));
      points.push_back({{Ball(b, bits), Ball(m, bits), Ball(z, bits)}, z});
    } else if (!add_roots(enclosure_of(factor, bits))) {
      return std::nullopt;
    }
  }
  return points;
}

const std::optional<std::vector<Edge>>& EdgeFinder::enclose(int bits) const {
  return edges_.get(bits, [&]() -> std::optional<std::vector<Edge>> {
    auto edges = critical_points(bits);
    const auto has_sign = [](const Edge& edge) { return edge.point.z.is_nonzero(); };
    if (!edges || !std::all_of(edges->begin(), edges->end(), has_sign)) return std::nullopt;
    std::erase_if(*edges, [](const Edge& edge) { return edge.point.z.is_negative(); });
    std::sort(edges->begin(), edges->end(),
              [](const Edge& a, const Edge& b) { return a.point.z.lower() < b.point.z.lower(); });
    const auto may_meet = [](const Edge& a, const Edge& b) { return is_less(a.point.z, b.point.z) != Truth::yes; };
    return std::adjacent_find(edges->begin(), edges->end(), may_meet) == edges->end() ? edges : std::nullopt;
  });
}

std::optional<CurvePoint<Rational>> EdgeFinder::multiple_root_at(const Rational& z) const {
  const auto exact = data_->exact();
  if (!exact || z <= 0) return std::nullopt;
  for (const auto& [factor, multiplicity] : critical_factors()) {
    if (factor.degree() != 1) continue;
    const CurvePoint<Rational> point = curve_at(*exact, root_of_linear(factor));
    if (point.z == z) return point;
  }
  return std::nullopt;
}

Rational cdf_from_signs(const Rational& chi, const Rational& psi, const std::array<bool, 3>& are_negative) {
  return Rational(are_negative[0] ? 0 : 1) - (are_negative[1] ? 1 / chi : 0) - (are_negative[2] ? psi : 0);
}

std::optional<Rational> cdf_at_real_root(const QuarticData& data, const Ball& m, const Ball& b) {
  const QuarticEquation<Ball>& equation = data.enclose(m.bits());
  const Ball first = 1 + m;
  const Ball second = 1 + equation.chi * m;
  const Ball third = equation.partial_m(b);
  if (!first.is_nonzero() || !second.is_nonzero() || !third.is_nonzero()) return std::nullopt;
  return cdf_from_signs(data.chi(), data.psi(), {first.is_negative(), second.is_negative(), third.is_negative()});
}

}  // namespace rmtcert::detail
