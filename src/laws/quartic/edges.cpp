#include "laws/quartic/edges.hpp"

#include <algorithm>

#include "numeric/ball_polynomial.hpp"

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
  if (!exact) {
    // Simple roots prove that there is no cusp. At chi = 1 the double zeros of z are divided out first.
    const CurveFraction<BallPolynomial> z(convert<BallPolynomial>(equation));
    const bool isolated = add_roots(data_->chi() == 1 ? z.critical(z.first, 2) : z.critical(z.first * z.second, 1));
    return isolated ? std::optional(points) : std::nullopt;
  }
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

std::optional<Rational> cdf_at_real_root(const QuarticData& data, const Ball& m, const Ball& b) {
  const QuarticEquation<Ball>& equation = data.enclose(m.bits());
  Rational cdf = 1;
  for (const auto& [factor, weight] : {std::pair(1 + m, Rational(1)), std::pair(1 + equation.chi * m, 1 / data.chi()),
                                       std::pair(equation.partial_m(b), data.psi())}) {
    if (!factor.is_nonzero()) return std::nullopt;
    if (factor.is_negative()) cdf -= weight;
  }
  return cdf;
}

}  // namespace rmtcert::detail
