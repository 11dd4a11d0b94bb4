// The logarithmic potential of a certified solution, which gives the distribution function and the log-determinant.
#include <algorithm>
#include <array>

#include "laws/matrix/certificate.hpp"

namespace rmtcert::detail::matrix {
namespace {

/// Adds t times column j to column i, and the same with rows: a congruence of determinant 1. Some t of 1, i, -1 and -i
/// brings an entry off the diagonal on to it. A real t would not do: [0 i; -i 0] keeps a zero diagonal under those.
void shear(Square<ComplexBall>& n, std::size_t i, std::size_t j) {
  const std::array<ComplexBall, 4> turns{ComplexBall(1), ComplexBall(-1), ComplexBall(0, 1), ComplexBall(0, -1)};
  const auto merit = [&](const ComplexBall& t) {
    return pivot_merit(n(i, i) + t * n(i, j) + conj(t) * n(j, i) + n(j, j));
  };
  const ComplexBall& t =
      *std::max_element(turns.begin(), turns.end(), [&](auto& a, auto& b) { return merit(a) < merit(b); });
  for (std::size_t k = 0; k < n.size; ++k) add_product(n(k, i), t, n(k, j));
  for (std::size_t k = 0; k < n.size; ++k) add_product(n(i, k), conj(t), n(j, k));
}

/// tr log N, less i pi / 2 for each row, where Im N >= 0. Each pivot p has Re(-i p) >= 0, so no cut is near.
ComplexBall turned_log_determinant(Square<ComplexBall>& n) {
  constexpr double least_pivot = 2;  // a diagonal entry serves unless it is this many bits below the largest entry
  ComplexBall total;
  std::vector<std::size_t> rest;
  for (std::size_t i = 0; i < n.size; ++i) rest.push_back(i);
  while (!rest.empty()) {
    Cell largest{rest[0], rest[0]};
    std::size_t p = rest[0];
    for (const std::size_t i : rest) {
      if (pivot_merit(n(i, i)) > pivot_merit(n(p, p))) p = i;
      for (const std::size_t j : rest) {
        if (pivot_merit(n(i, j)) > pivot_merit(n(largest))) largest = {i, j};
      }
    }
    if (pivot_merit(n(p, p)) < pivot_merit(n(largest)) - least_pivot) shear(n, p = largest.first, largest.second);
    std::erase(rest, p);
    total += ComplexBall(n(p, p).imag(), -n(p, p).real()).map([](acb_ptr result, acb_srcptr x, slong bits) {
      acb_log_analytic(result, x, 1, bits);
    });
    for (const std::size_t j : rest) {
      const ComplexBall factor = -n(p, j) / n(p, p);
      for (const std::size_t i : rest) add_product(n(i, j), n(i, p), factor);
    }
  }
  return total;
}

}  // namespace

ComplexBall enclose_potential(const Equation<ComplexBall>& equation, const TrueSolution& solution) {
  const Layout& layout = *equation.layout;
  const int bits = solution.variables.back().bits();
  const std::vector<ComplexBall> unknowns(solution.variables.begin(), solution.variables.end() - 1);
  ComplexBall total;
  for (std::size_t b = 0; b < layout.blocks.size(); ++b) {
    const Square<ComplexBall>& g = solution.g[b];
    const Square<ComplexBall> minus_eta = equation.shift(b, unknowns);
    ComplexBall trace;
    for (std::size_t i = 0; i < g.size; ++i) {
      for (std::size_t j = 0; j < g.size; ++j) add_product(trace, g(i, j), minus_eta(j, i));
    }
    const ComplexBall logarithm = equation.average(
        b, solution.variables, 1, bits, [](auto& n, auto& values) { values[0] = turned_log_determinant(n); })[0];
    const ComplexBall turn(0, Ball::pi(bits) * Ball(g.size) / 2);
    total += (logarithm + turn - trace / 2) * Ball(layout.blocks[b].size / layout.blocks[0].size, bits);
  }
  return total;
}

}  // namespace rmtcert::detail::matrix
