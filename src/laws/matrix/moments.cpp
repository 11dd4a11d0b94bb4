#include "laws/matrix/moments.hpp"

#include "laws/matrix/structure.hpp"
#include "numeric/polynomial.hpp"

namespace rmtcert::detail::matrix {
namespace {

/// A power series in 1 / z with complex rational coefficients, as a scalar for Equation.
struct Series {
  ComplexPolynomial terms;
  long length = 0;  ///< 0 for the zero that a default gives

  friend Series operator-(const Series& a, const Series& b) {
    return {a.terms - b.terms, std::max(a.length, b.length)};
  }
  friend Series operator-(const Series& a) { return Series() - a; }
  friend Series operator*(const Series& a, const Series& b) {
    Series product{a.terms * b.terms, std::max(a.length, b.length)};
    fmpq_poly_truncate(product.terms.real.get(), product.length);
    fmpq_poly_truncate(product.terms.imag.get(), product.length);
    return product;
  }
  friend bool is_zero(const Series& a) { return a.terms.real.degree() < 0 && a.terms.imag.degree() < 0; }
  friend bool operator==(const Series& a, const Series& b) { return is_zero(a - b); }
  friend void add_product(Series& sum, const Series& a, const Series& b) {
    if (!is_zero(a) && !is_zero(b)) sum = sum - -a * b;
  }
  friend double pivot_merit(const Series& a) {
    return a.terms.real.coefficient(0).is_zero() && a.terms.imag.coefficient(0).is_zero() ? 0 : 1;
  }
  friend Series reciprocal_of(const Series& a) {
    if (pivot_merit(a) == 0) throw std::logic_error("the pencil of a polynomial is singular at infinity");
    const Series other{
        a.terms.imag.degree() < 0 ? ComplexPolynomial(1) : ComplexPolynomial(a.terms.real, -a.terms.imag), a.length};
    return other * Series{Polynomial(1).over_series((a * other).terms.real, a.length), a.length};
  }
};

std::optional<Equation<Series>> in_series(const DysonEquation& equation, long length) {
  bool is_rational = true;
  const auto convert = [&](const std::vector<Fixed>& formulas, const Class& where) {
    std::vector<Series> values;
    for (const Fixed& formula : formulas) {
      const std::optional<Rational> re = equation.algebra().exact(formula.re, where);
      const std::optional<Rational> im = equation.algebra().exact(formula.im, where);
      is_rational = is_rational && re && im;
      values.push_back({{re.value_or(0), im.value_or(0)}, length});
    }
    return values;
  };
  Equation<Series> result{&equation.layout()};
  for (const Block& block : equation.layout().blocks) {
    auto& numbers = result.numbers.emplace_back(BlockNumbers<Series>{convert(block.coefficients, block.classes[0])});
    for (const Class& each : block.classes) {
      numbers.terms.push_back({{Polynomial(each.size / block.size), length}, convert(block.means, each)});
    }
  }
  return is_rational ? std::optional(std::move(result)) : std::nullopt;
}

}  // namespace

std::optional<std::vector<Rational>> exact_moments(const DysonEquation& equation, long degree, long order) {
  constexpr double most_work = 3e6;  // products of terms, roughly: under a second
  const Layout& layout = equation.layout();
  const long sweeps = order * degree / 2 + 1;
  double work = 0;
  for (const Block& block : layout.blocks) {
    work +=
        static_cast<double>(block.classes.size() * block.nodes.size() * block.nodes.size() * sweeps * (order + 2) * 8);
  }
  const std::optional<Equation<Series>> series = work <= most_work ? in_series(equation, order + 2) : std::nullopt;
  if (!series) return std::nullopt;

  const Series over_z{Polynomial::variable(), order + 2};
  std::vector<Series> unknowns(layout.unknown_count);
  Series transform;
  for (long sweep = 0; sweep < sweeps; ++sweep) {
    check_interrupt();
    std::vector<Series> next;
    for (std::size_t b = 0; b < layout.blocks.size(); ++b) {
      Square<Series> g(layout.blocks[b].nodes.size());
      g.entries =
          series->average(b, unknowns, g.entries.size(), 0, [&](Square<Series>& n, std::vector<Series>& values) {
            // The row of node 0, where z stands, is divided by z; so is the column of node 0 in the inverse.
            for (std::size_t j = 0; j < n.size && b == 0; ++j) n(0, j) = n(0, j) * over_z;
            if (b == 0) n(0, 0) = n(0, 0) - Series{ComplexPolynomial(-1)};
            eliminate(n);
            for (std::size_t i = 0; i < n.size && b == 0; ++i) n(i, 0) = n(i, 0) * over_z;
            values = std::move(n.entries);
          });
      if (b == 0) transform = g(0, 0);
      for (const Cell& cell : layout.blocks[b].unknowns) next.push_back(g(cell));
    }
    if (std::exchange(unknowns, next) == next) break;
  }
  std::vector<Rational> moments;
  for (long j = 0; j <= order; ++j) moments.push_back(transform.terms.real.coefficient(j + 1));
  return moments;
}

std::vector<Ball> enclose_moments(const PointLaw& law, const Rational& radius, long order, int bits) {
  // On the circle of twice the radius, each order cancels a bit, and a little more since the radius is only a bound.
  const int work_bits = (bits + static_cast<int>(order * 5 / 4) + 63) / 64 * 64;
  const long half = std::max(order + 1, bits + order / 4) / 2 + 1;
  const Ball circle(2 * radius, work_bits);
  std::vector<Ball> moments(order + 1);
  std::vector<ComplexBall> turns;  // the roots of unity; rotating a rectangle again and again would widen it
  for (long k = 0; k < 4 * half; ++k)
    turns.push_back(ComplexBall(Ball(Rational(k, 2 * half), work_bits)).map(acb_exp_pi_i));
  for (long k = 0; k < half; ++k) {  // the points above the axis; the others are their conjugates
    report_progress("integrating for the moments", k, half);
    const std::optional<TrueSolution> solution = enclose_solution(law.equation(), turns[2 * k + 1] * circle);
    const ComplexBall g = solution ? solution->transform() : ComplexBall::indeterminate();
    for (long j = 0; j <= order; ++j) moments[j] += (g * turns[(2 * k + 1) * (j + 1) % (4 * half)]).real();
  }
  report_progress("integrating for the moments", half, half);
  for (long j = 0; j <= order; ++j) {
    moments[j] = (moments[j] * pow(circle, j + 1) / half).widened(ldexp(pow(Ball(radius, work_bits), j), 1 - 2 * half));
  }
  return moments;
}

Trace::Trace(Algebra algebra, const Sum& a) {
  const Pencil pencil = linearise_trace(algebra, a);
  equation_ = std::make_unique<const DysonEquation>(algebra, pencil);
  is_bounded_ = prove_inverses(algebra, pencil.pivots);
  if (is_bounded_ && is_odd(a)) exact_ = 0;
  if (const std::optional<long> degree = degree_of(a); degree && !exact_) {
    Pencil plain = linearise(algebra, a);
    if (const auto moments = exact_moments(DysonEquation(algebra, std::move(plain)), *degree, 1))
      exact_ = (*moments)[1];
  }
}

Enclosure Trace::enclose(int bits) const {
  if (exact_) return Enclosure::exactly(*exact_, bits);
  if (!is_bounded_) return {.reason = unbounded_reason, .is_last = true};
  const std::optional<TrueSolution> solution = enclose_solution(*equation_, ComplexBall::zero(bits));
  if (solution && solution->is_outside) return Enclosure::of(solution->transform().real());
  return Enclosure::unknown("no solution of the equation could be certified");
}

}  // namespace rmtcert::detail::matrix
