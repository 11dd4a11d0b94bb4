// What the solver needs of its scalar beyond arithmetic.hpp. Nothing here encloses anything.
#pragma once

#include "laws/matrix/equation.hpp"

namespace rmtcert::detail::matrix {

/// From this many unknowns on, the time goes to their cube, which is then kept in double where it can be.
constexpr std::size_t many_unknowns = 24;

[[nodiscard]] inline Rough to_rough(const ComplexBall& x) { return {x.real().approximate(), x.imag().approximate()}; }
[[nodiscard]] inline ComplexBall as_ball(const Rough& x, int bits) {
  return ComplexBall(Ball::from_double(x.real(), bits), Ball::from_double(x.imag(), bits));
}
[[nodiscard]] inline ComplexBall as_ball(const ComplexBall& x, int bits) { return x.at_bits(bits).midpoint(); }

[[nodiscard]] inline Rough exponential(const Rough& x) { return std::exp(x); }
[[nodiscard]] inline ComplexBall exponential(const ComplexBall& x) { return x.midpoint().map(acb_exp); }
[[nodiscard]] inline Rough logarithm(const Rough& x) { return {std::log(std::norm(x)) / 2, std::arg(x)}; }
[[nodiscard]] inline ComplexBall logarithm(const ComplexBall& x) { return x.is_finite() ? log(x.midpoint()) : x; }

/// x times 2^exponent, for a whole exponent.
[[nodiscard]] inline Rough shifted(const Rough& x, double exponent) { return x * std::exp2(exponent); }
[[nodiscard]] inline ComplexBall shifted(ComplexBall x, double exponent) {
  acb_mul_2exp_si(x.get(), x.get(), std::lround(exponent));
  return x;
}

template <class C>
[[nodiscard]] C power_of_two(double exponent, int bits) {
  if constexpr (std::same_as<C, Rough>) {
    return std::exp2(exponent);
  } else {
    if (!std::isfinite(exponent)) return exponent < 0 ? C::zero(bits) : C::indeterminate();
    return shifted(C(Ball::from_double(std::exp2(exponent - std::floor(exponent)), bits)), std::floor(exponent));
  }
}

/// Entry k of a vector of size about 1 that no structure of an equation is orthogonal to.
template <class C>
[[nodiscard]] C irregular(std::size_t k, int bits) {
  const Rough value = std::polar(1.0, static_cast<double>(k * k + 1));
  if constexpr (std::same_as<C, Rough>) {
    return value;
  } else {
    return as_ball(value, bits);
  }
}

/// log2 of the size of each unknown. It may be exactly 0, so it counts against the diagonal entries of its row and
/// column too.
template <class C>
[[nodiscard]] std::vector<double> scales_of(const Layout& layout, const std::vector<Square<C>>& g,
                                            const std::vector<C>& unknowns) {
  std::vector<double> scales;
  for (std::size_t b = 0; b < g.size(); ++b) {
    for (const auto& [p, q] : layout.blocks[b].unknowns) {
      const double diagonal = p == q ? log_size(g[b](p, p)) : (log_size(g[b](p, p)) + log_size(g[b](q, q))) / 2;
      scales.push_back(std::round(std::max(log_size(unknowns[scales.size()]), diagonal)));
    }
  }
  return scales;
}

/// Replaces the right sides, which are `sides` columns, by the solutions. False if the matrix looks singular.
bool solve_in_place(const std::vector<Rough>& matrix, std::vector<Rough>& right, std::size_t sides);
bool solve_in_place(const std::vector<ComplexBall>& matrix, std::vector<ComplexBall>& right, std::size_t sides);

}  // namespace rmtcert::detail::matrix
