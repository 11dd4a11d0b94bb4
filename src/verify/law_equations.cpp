#include "verify/law_equations.hpp"

#include <array>

#include "rmtcert/numeric/complex_ball.hpp"
#include "verify/own_solvers.hpp"
#include "verify/textbook_iterations.hpp"
#include "verify/textbook_roots.hpp"

namespace rmtcert::verify {
namespace {

/// A polynomial p of degree at most 4 has a root within 4 |p / p'| of any point. For a linear network, which is the
/// quartic at eta = zeta, the last two parameters are variances whose product is eta.
template <bool is_linear>
Ball distance_to_a_root(const Subject& subject, const Case& at, const Answer& answer) {
  constexpr int bits = 1024;
  const auto exact = [&](std::size_t parameter) { return Ball::from_double(subject.number(parameter), bits); };
  QuarticParameters<Ball> parameters{exact(0), exact(1), exact(2), exact(3)};
  if (is_linear) parameters.eta = parameters.zeta = exact(2) * exact(3);
  const Ball x(at.point[0], bits);
  const std::array<Ball, 5> coefficients = quartic_coefficients(parameters, x);
  const ComplexBall m = ComplexBall(Ball(answer.fields[0], bits), Ball(answer.fields[1], bits)) * x - 1;
  ComplexBall value, slope;
  for (auto coefficient = coefficients.rbegin(); coefficient != coefficients.rend(); ++coefficient) {
    slope = slope * m + value;
    value = value * m + *coefficient;
  }
  return 4 * abs(value) / abs(slope * x);
}

/// The printed algorithm outputs a density alone, so it is given the corrected real part.
template <bool is_corrected>
Answer run_algorithm_1(const Subject& subject, std::size_t index) {
  const DysonParameters<double> parameters{subject.number(0), subject.number(1), subject.number(2), subject.number(3)};
  const auto [d, has_settled] = algorithm_1(parameters, x_of(subject, index));
  const std::complex<double> g = parameters.psi * d / parameters.variance_w;
  return transform_answer({g.real(), is_corrected ? g.imag() : -d.imag()}, has_settled);
}

Answer run_fixed_point(const Subject& subject, std::size_t index) {
  const auto [g, has_settled] = quartic_by_iteration(quartic_parameters(subject), x_of(subject, index));
  return transform_answer(g, has_settled);
}

template <Roots (&find_roots)(std::span<const double>)>
Answer run_root_finder(const Subject& subject, std::size_t index) {
  return transform_answer(quartic_by_roots(quartic_parameters(subject), x_of(subject, index), find_roots));
}

CatalogEquation with_methods(Equation equation, std::vector<Method> textbook, const std::vector<Method>& ours,
                             Ball (&distance)(const Subject&, const Case&, const Answer&)) {
  equation.methods = std::move(textbook);
  equation.methods.insert(equation.methods.end(), ours.begin(), ours.end());
  equation.distance_to_a_root = distance;
  return {equation.name, "stieltjes", std::make_shared<const Equation>(equation)};
}

}  // namespace

Equation transform_equation(std::string name, std::string title, std::string summary) {
  return {std::move(name), std::move(title), std::move(summary), {"x"}, {"re", "im"}, {}, true};
}

Answer transform_answer(std::complex<double> g, bool converged) {
  return Answer::of_doubles(std::array{g.real(), g.imag()}, converged);
}

const CatalogEquation& dyson_equation() {
  static const CatalogEquation source = with_methods(
      transform_equation(
          "dyson", "the Dyson system",
          "Two coupled equations for the spectrum of a linear random network, the product of two random "
          "matrices. The paper that derives them solves them by an iteration that it calls Algorithm 1."),
      {{"Algorithm 1 as printed",
        "One step of the system at each of 1,000 heights from 1e4 down to 1e-8. Its output, Im(d)/π, is read as the "
        "density, although it is −σ_w²/ψ times that.",
        run_algorithm_1<false>},
       {"Algorithm 1 corrected", "The same steps, returning G = ψd/σ_w².", run_algorithm_1<true>}},
      own_dyson_solvers(), distance_to_a_root<true>);
  return source;
}

const CatalogEquation& quartic_equation() {
  static const CatalogEquation source = with_methods(
      transform_equation("quartic", "the quartic",
                         "An equation of degree four for the spectrum of random features with any activation. One of "
                         "its roots is the Stieltjes transform G, whose imaginary part gives the density."),
      {{"fixed-point iteration", "The published equation for P, iterated from P = 1 along Algorithm 1's schedule.",
        run_fixed_point},
       {"Ferrari's formula", "All roots in closed form, on the real axis. The branch theorem picks among them.",
        run_root_finder<roots_by_formula>},
       {"companion matrix",
        "All roots as eigenvalues of the balanced companion matrix, as NumPy finds them, picked likewise.",
        run_root_finder<roots_by_companion>}},
      own_quartic_solvers(), distance_to_a_root<false>);
  return source;
}

QuarticParameters<double> quartic_parameters(const Subject& subject) {
  return {subject.number(0), subject.number(1), subject.number(2), subject.number(3)};
}

}  // namespace rmtcert::verify
