// Ridge regression in the study: kappa, and the generalisation error.
#include <algorithm>
#include <array>

#include "verify/own_solvers.hpp"
#include "verify/textbook_ridge.hpp"

namespace rmtcert::verify {
namespace {

RidgeProblem problem_of(const Subject& subject, std::size_t index) {
  const std::vector<double> point = subject.cases[index].doubles();
  return {subject.parameters[0].values, point[0], point[1]};
}

template <KappaEstimate (&solve)(const RidgeProblem&)>
Answer run_kappa(const Subject& subject, std::size_t index) {
  const auto [kappa, converged] = solve(problem_of(subject, index));
  return Answer::of_doubles(std::array{kappa}, converged);
}

template <double (&error)(const RidgeProblem&, std::span<const double>, double)>
Answer run_error(const Subject& subject, std::size_t index) {
  return Answer::of_doubles(
      std::array{error(problem_of(subject, index), subject.parameters[1].values, subject.number(2))});
}

template <bool is_clipped>
Answer run_dense_error(const Subject& subject, std::size_t index) {
  Eigenbasis basis = diagonalise(subject.parameters[0].values, subject.parameters[1].values);
  if (is_clipped) {
    for (double& eigenvalue : basis.eigenvalues) eigenvalue = std::max(eigenvalue, 0.0);
  }
  RidgeProblem problem = problem_of(subject, index);
  problem.eigenvalues = basis.eigenvalues;
  return Answer::of_doubles(std::array{error_by_linear_form(problem, basis.theta, subject.number(2))});
}

CatalogEquation ridge_equation(const std::string& name, const std::string& field, std::string title,
                               std::string summary, std::vector<Method> methods) {
  return {"ridge", field,
          std::make_shared<const Equation>(
              Equation{name, std::move(title), std::move(summary), {"n", "gamma"}, {field}, std::move(methods)})};
}

CatalogEquation kappa_equation() {
  std::vector<Method> methods{
      {"plain iteration", "The equation iterated from γ + Tr Ω/n, until a step is below 1e-12 or 10,000 are taken.",
       run_kappa<kappa_by_iteration>},
      {"bracketing", "TOMS 748, a relative of Brent's method, to the last bits.", run_kappa<kappa_by_bracketing>}};
  for (Method& method : own_kappa_solvers()) methods.push_back(std::move(method));
  return ridge_equation(
      "kappa", "kappa", "the κ equation",
      "κ = γ + κ df₁/n gives the effective ridge κ of a regression on n samples with the ridge γ. Every "
      "prediction about such a regression starts from it.",
      std::move(methods));
}

CatalogEquation error_equation() {
  return ridge_equation(
      "error", "error", "the generalisation error",
      "The test error of ridge regression is N/(1 − df₂/n). Its numerator N can be written in two ways, which are "
      "equal in "
      "exact arithmetic.",
      {{"general form", "N = σ² − cᵀ(Ω + 2κ)(Ω + κ)⁻²c, with κ from bracketing.", run_error<error_by_general_form>},
       {"linear form", "N = δ² + κ²θᵀΩ(Ω + κ)⁻²θ, which has no subtraction.", run_error<error_by_linear_form>}});
}

CatalogEquation dense_error_equation() {
  return ridge_equation(
      "dense-error", "error", "the generalisation error from a matrix",
      "The same error, where the covariance Ω is given as a matrix and its eigenvalues must be computed first.",
      {{"eigenvalues as computed", "LAPACK's eigendecomposition in double, then the linear form.",
        run_dense_error<false>},
       {"eigenvalues clipped", "The same, with negative eigenvalues set to zero.", run_dense_error<true>}});
}

constexpr int features = 32;
constexpr int track_length = 15;
constexpr const char* at_the_rank = "n = rank, at ridge γ";

double power_of_ten(int exponent) { return pow(Rational(10), exponent).to_double(); }

Parameter power_law(double unit = 1) {
  Parameter eigenvalues{"eigenvalues"};
  for (int j = 1; j <= features; ++j) eigenvalues.values.push_back(unit / (j * j));
  return eigenvalues;
}

std::vector<Parameter> with_labels(Parameter population, std::size_t size, double noise) {
  return {std::move(population), {"theta", std::vector<double>(size, 1)}, {"noise-variance", {noise}}};
}

Case ridge_case(double n, double gamma, std::string region, std::string track = {}, double distance = 0) {
  return {{Rational::from_double(n), Rational::from_double(gamma)}, std::move(region), std::move(track), distance};
}

/// Both sides of the threshold, at ridges of a usual size, and without one where kappa stays positive.
std::vector<Case> ordinary_cases(const std::string& region = "ordinary ridge", double unit = 1) {
  std::vector<Case> cases{ridge_case(features / 2.0, 0, region)};
  for (const double n : {features / 4, features / 2, 2 * features, 8 * features}) {
    for (const double gamma : {1.0, 1e-2, 1e-4}) cases.push_back(ridge_case(n, gamma * unit, region));
  }
  return cases;
}

/// Fifteen ridges, each `stride` decades below the last.
std::vector<Case> falling_ridge(double n, int stride, const std::string& region, const std::string& track) {
  std::vector<Case> cases;
  for (int step = 1; step <= track_length; ++step) {
    cases.push_back(ridge_case(n, power_of_ten(-stride * step), region, track, power_of_ten(-stride * step)));
  }
  return cases;
}

std::vector<Case> threshold_cases() {
  const std::string region = "interpolation threshold";
  std::vector<Case> cases = ordinary_cases();
  for (Case& at : falling_ridge(features, 2, region, at_the_rank)) cases.push_back(std::move(at));
  for (int power = 1; power <= track_length; ++power) {
    const double distance = power_of_ten(-power);
    cases.push_back(ridge_case(features - features * distance, 0, region, "γ = 0, n below the rank", distance));
  }
  return cases;
}

/// Every eighth unit is alive, and two of those that are k apart have covariance 2^-k. The other rows are zero.
std::vector<Parameter> dead_units() {
  constexpr std::size_t size = 64, stride = 8;
  Parameter covariance{"covariance", std::vector<double>(size * size), size};
  for (std::size_t i = 0; i < size / stride; ++i) {
    for (std::size_t j = 0; j < size / stride; ++j) {
      covariance.values[(i * size + j) * stride] = 1.0 / (1 << (std::max(i, j) - std::min(i, j)));
    }
  }
  return with_labels(std::move(covariance), size, 0.25);
}

}  // namespace

void add_ridge_regression(SurveyPlan& plan) {
  const CatalogEquation kappa = kappa_equation();
  const CatalogEquation error = error_equation();
  const auto add_in_units = [&](std::string name, const std::string& text, double unit) {
    plan.add(std::move(name), "κ, eigenvalues in units of " + text, kappa, {power_law(unit)},
             ordinary_cases(extreme_scale, unit));
  };
  plan.add("power-law", "κ, 32 eigenvalues 1/j²", kappa, {power_law()}, threshold_cases());
  add_in_units("small-units", "1e-10", 1e-10);
  add_in_units("tiny-units", "1e-200", 1e-200);
  add_in_units("huge-units", "1e200", 1e200);
  plan.add("noisy", "error, noise 1/4", error, with_labels(power_law(), features, 0.25), threshold_cases());
  plan.add("noiseless", "error, no noise", error, with_labels(power_law(), features, 0),
           falling_ridge(2 * features, 1, "cancellation", "n = 2p, at ridge γ"));
  plan.add("dead-units", "error, 56 of 64 units dead", dense_error_equation(), dead_units(),
           falling_ridge(12, 2, "dead units", "n = 12, at ridge γ"));
  plan.drawn.insert(plan.drawn.end(), {"power-law", "noisy", "noiseless", "dead-units"});
  plan.headlines.push_back({"power-law", at_the_rank, "Ridge regression at the interpolation threshold"});
}

}  // namespace rmtcert::verify
