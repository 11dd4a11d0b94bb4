// Ridge regression in plain double arithmetic: kappa = gamma + kappa df1 / n, and the error N / (1 - df2 / n).
#pragma once

#include <span>
#include <vector>

namespace rmtcert::verify {

struct RidgeProblem {
  std::vector<double> eigenvalues;
  double n = 0;
  double gamma = 0;
};

struct KappaEstimate {
  double kappa = 0;
  bool converged = false;
};

/// Iterates the equation from the bound gamma + trace / n, until a step is below 1e-12 or 10,000 have been taken.
[[nodiscard]] KappaEstimate kappa_by_iteration(const RidgeProblem& problem);
/// TOMS 748 on 1 - gamma / kappa - df1 / n, between gamma and that bound, to the last bits.
[[nodiscard]] KappaEstimate kappa_by_bracketing(const RidgeProblem& problem);

// These take theta in the eigenbasis, and kappa from bracketing.
/// N = sigma^2 - c^T (Omega + 2 kappa)(Omega + kappa)^-2 c, with c = Omega theta and sigma^2 = noise + theta^T c.
[[nodiscard]] double error_by_general_form(const RidgeProblem& problem, std::span<const double> theta, double noise);
/// N = noise + kappa^2 theta^T Omega (Omega + kappa)^-2 theta, whose terms are all positive.
[[nodiscard]] double error_by_linear_form(const RidgeProblem& problem, std::span<const double> theta, double noise);

struct Eigenbasis {
  std::vector<double> eigenvalues;
  std::vector<double> theta;
};

/// LAPACK's eigenvalues of a symmetric matrix, and theta in the basis of its eigenvectors.
[[nodiscard]] Eigenbasis diagonalise(std::vector<double> matrix, std::span<const double> theta);

}  // namespace rmtcert::verify
