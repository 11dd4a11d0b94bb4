#include "verify/ridge_models.hpp"

#include <algorithm>
#include <array>

#include "rmtcert/population/spectrum.hpp"
#include "rmtcert/ridge/ridge.hpp"
#include "verify/own_solvers.hpp"
#include "verify/textbook_ridge.hpp"

namespace rmtcert::verify {
namespace {

using Point = std::span<const double>;
using Parameters = std::span<const Array>;

RidgeProblem problem_of(const Model& model, Point point) { return {model.parameters[0].values, point[0], point[1]}; }

template <KappaEstimate (&solve)(const RidgeProblem&)>
Answer run_kappa(const Model& model, Point point) {
  const auto [kappa, converged] = solve(problem_of(model, point));
  return Answer::of_doubles(std::array{kappa}, converged);
}

template <double (&error)(const RidgeProblem&, std::span<const double>, double)>
Answer run_error(const Model& model, Point point) {
  return Answer::of_doubles(std::array{error(problem_of(model, point), model.parameters[1].values, model.number(2))});
}

template <bool is_clipped>
Answer run_dense_error(const Model& model, Point point) {
  Eigenbasis basis = diagonalise(model.parameters[0].values, model.parameters[1].values);
  if (is_clipped) {
    for (double& eigenvalue : basis.eigenvalues) eigenvalue = std::max(eigenvalue, 0.0);
  }
  return Answer::of_doubles(
      std::array{error_by_linear_form({basis.eigenvalues, point[0], point[1]}, basis.theta, model.number(2))});
}

const Equation& kappa_equation() {
  static const Equation equation = [] {
    std::vector<Method> methods{
        {"plain iteration", "The equation iterated from γ + Tr Ω/n, until a step is below 1e-12 or 10,000 are taken.",
         run_kappa<kappa_by_iteration>},
        {"bracketing", "TOMS 748, a relative of Brent's method, to the last bits.", run_kappa<kappa_by_bracketing>}};
    for (Method& method : own_kappa_solvers()) methods.push_back(std::move(method));
    return Equation{
        "kappa", "the κ equation", "ridge kappa", {"n", "gamma"}, {"kappa"}, std::move(methods), [](Parameters p) {
          return Ridge(Spectrum(p[0])).kappa_quantity();
        }};
  }();
  return equation;
}

const Equation& error_equation() {
  static const Equation equation{
      "error",
      "the generalisation error",
      "ridge error",
      {"n", "gamma"},
      {"error"},
      {{"general form", "N = σ² − cᵀ(Ω + 2κ)(Ω + κ)⁻²c, with κ from bracketing.", run_error<error_by_general_form>},
       {"linear form", "N = δ² + κ²θᵀΩ(Ω + κ)⁻²θ, which has no subtraction.", run_error<error_by_linear_form>}},
      [](Parameters p) {
        return Ridge(Spectrum(p[0]), LinearLabels{p[1], p[2][0]}).error_quantity();
      }};
  return equation;
}

const Equation& dense_error_equation() {
  static const Equation equation{
      "dense-error",
      "the generalisation error from a matrix",
      "ridge error",
      {"n", "gamma"},
      {"error"},
      {{"eigenvalues as computed", "LAPACK's eigendecomposition in double, then the linear form.",
        run_dense_error<false>},
       {"eigenvalues clipped", "The same, with negative eigenvalues set to zero.", run_dense_error<true>}},
      [](Parameters p) {
        return Ridge(DenseCovariance(p[0]), LinearLabels{p[1], p[2][0]}).error_quantity();
      }};
  return equation;
}

constexpr int p = 32;

double power_of_ten(int exponent) { return pow(Rational(10), exponent).to_double(); }

Parameter power_law(double unit = 1) {
  Parameter eigenvalues{"eigenvalues"};
  for (int j = 1; j <= p; ++j) eigenvalues.values.push_back(unit / (j * j));
  return eigenvalues;
}

std::vector<Parameter> with_labels(Parameter population, std::size_t size, double noise) {
  return {std::move(population), {"theta", std::vector<double>(size, 1)}, {"noise-variance", {noise}}};
}

/// Both sides of the threshold, at ridges of a usual size, and without one where kappa stays positive.
std::vector<Case> ordinary_cases(Region region = Region::ordinary_ridge, double unit = 1) {
  std::vector<Case> cases{{{p / 2.0, 0}, region}};
  for (const double n : {p / 4, p / 2, 2 * p, 8 * p}) {
    for (const double gamma : {1.0, 1e-2, 1e-4}) cases.push_back({{n, gamma * unit}, region});
  }
  return cases;
}

void add_falling_ridge(std::vector<Case>& cases, double n, Region region, const std::string& track) {
  for (int power = 2; power <= 30; power += 2)
    cases.push_back({{n, power_of_ten(-power)}, region, track, power_of_ten(-power)});
}

std::vector<Case> threshold_cases() {
  std::vector<Case> cases = ordinary_cases();
  add_falling_ridge(cases, p, Region::threshold, "n = rank, at ridge γ");
  for (int power = 1; power <= 15; ++power) {
    const double distance = power_of_ten(-power);
    cases.push_back({{p - p * distance, 0}, Region::threshold, "γ = 0, n below the rank", distance});
  }
  return cases;
}

Model noiseless_model() {
  Model model{"noiseless", "error, no noise", &error_equation(), with_labels(power_law(), p, 0)};
  for (int power = 1; power <= 15; ++power) {
    const double gamma = power_of_ten(-power);
    model.cases.push_back({{2 * p, gamma}, Region::cancellation, "n = 2p, at ridge γ", gamma});
  }
  return model;
}

/// Every eighth unit is alive, and two of those that are k apart have covariance 2^-k. The other rows are zero.
Model dead_units_model() {
  constexpr std::size_t size = 64, stride = 8;
  Parameter covariance{"covariance", std::vector<double>(size * size), size};
  for (std::size_t i = 0; i < size / stride; ++i) {
    for (std::size_t j = 0; j < size / stride; ++j) {
      covariance.values[(i * size + j) * stride] = 1.0 / (1 << (std::max(i, j) - std::min(i, j)));
    }
  }
  Model model{"dead-units", "error, 56 of 64 units dead", &dense_error_equation(),
              with_labels(std::move(covariance), size, 0.25)};
  add_falling_ridge(model.cases, 12, Region::dead_units, "n = 12, at ridge γ");
  return model;
}

}  // namespace

std::vector<Model> standard_ridge_models() {
  const auto in_units = [](std::string name, const std::string& text, double unit) {
    return Model{std::move(name),
                 "κ, eigenvalues in units of " + text,
                 &kappa_equation(),
                 {power_law(unit)},
                 ordinary_cases(Region::extreme_scale, unit)};
  };
  return {{"power-law", "κ, 32 eigenvalues 1/j²", &kappa_equation(), {power_law()}, threshold_cases()},
          in_units("small-units", "1e-10", 1e-10),
          in_units("tiny-units", "1e-200", 1e-200),
          in_units("huge-units", "1e200", 1e200),
          {"noisy", "error, noise 1/4", &error_equation(), with_labels(power_law(), p, 0.25), threshold_cases()},
          noiseless_model(),
          dead_units_model()};
}

}  // namespace rmtcert::verify
