// The certificate: a box that holds one regular solution of the matrix Dyson equation, and a proof that it is the true
// one. No path is followed. The theorems are in docs/proofs/matrix.md.
#pragma once

#include <variant>

#include "laws/matrix/equation.hpp"

namespace rmtcert::detail::matrix {

/// A guess at the unknowns.
struct Candidate {
  std::vector<ComplexBall> unknowns;  ///< of radius zero
  ComplexBallMatrix inverse;          ///< an estimate of the inverse of the Jacobian of u - F(u)
  std::vector<Ball> sizes;            ///< the natural size of each unknown
};

/// The true solution at every point of a ball z.
struct TrueSolution {
  std::vector<ComplexBall> variables;  ///< the unknowns, and z
  std::vector<Square<ComplexBall>> g;
  /// z is real and V = 0, there and nearby: z is outside the support, and the pencil is invertible at z.
  bool is_outside = false;

  /// G(z), with an imaginary part of exactly zero outside the support.
  [[nodiscard]] ComplexBall transform() const { return is_outside ? ComplexBall(g[0](0, 0).real()) : g[0](0, 0); }
};

enum class Refusal {
  not_isolated,  ///< Krawczyk's test failed
  negative,      ///< V is proved not to be positive semidefinite: it is another root
  unstable,      ///< no witness was found for the part of V that is not proved positive
};

/// Proves:  for every z in its ball, with Im z >= 0, the true solution lies in the balls returned, and G continues
///          analytically through z.
/// Theorem: Krawczyk's test gives a regular solution. Let V = -Im g be positive definite on some nodes, let the columns
///          of U be V-orthogonal to those and the identity on the rest, and let Psi(X) be the average of
///          U* G_k eta(X) G_k* U for X on the rest. If some T > 0 has T - Psi(T) > 0, the solution is the true one.
/// Trusts:  ball arithmetic alone. A poor candidate costs the proof, nothing more.
[[nodiscard]] std::variant<Refusal, TrueSolution> certify_solution(const Equation<ComplexBall>& equation,
                                                                   const ComplexBall& z, const Candidate& candidate);

/// Proves:  the ball holds the trace of log(z J - K), as a limit from above, over the size of node 0.
/// Theorem: it is the average of tr log N_k, plus half the trace of g eta(g). The logarithms are those of the pivots
///          of any elimination by congruences, which stay in the upper half-plane.
[[nodiscard]] ComplexBall enclose_potential(const Equation<ComplexBall>& equation, const TrueSolution& solution);

/// The largest entry of F(u) - u over the solution's box.
[[nodiscard]] Ball enclose_residual(const Equation<ComplexBall>& equation, const TrueSolution& solution);

}  // namespace rmtcert::detail::matrix
