#include <array>

#include "rmtcert/numeric/complex_ball.hpp"
#include "verify/law_models.hpp"
#include "verify/own_solvers.hpp"
#include "verify/textbook_iterations.hpp"
#include "verify/textbook_roots.hpp"

namespace rmtcert::verify {
namespace {

using Point = std::span<const double>;

Law law_at(const Equation* equation, std::span<const Array> p) {
  const Shape shape{p[0][0], p[1][0]};
  if (equation == &dyson_equation()) return Dyson(shape, p[2][0], p[3][0]);
  return Quartic(shape, p[2][0], p[3][0]);
}

Answer answer_of(std::complex<double> g, bool converged = true) {
  return Answer::of_doubles(std::array{g.real(), g.imag()}, converged);
}

/// A polynomial p of degree at most 4 has a root within 4 |p / p'| of any point.
Ball distance_to_a_root(const Model& model, Point point, const Answer& answer) {
  constexpr int bits = 1024;
  const auto exact = [&](std::size_t parameter) { return Ball::from_double(model.number(parameter), bits); };
  QuarticParameters<Ball> parameters{exact(0), exact(1), exact(2), exact(3)};
  if (model.equation == &dyson_equation()) parameters.eta = parameters.zeta = exact(2) * exact(3);
  const Ball x = Ball::from_double(point[0], bits);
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
Answer run_algorithm_1(const Model& model, Point point) {
  const DysonParameters<double> parameters{model.number(0), model.number(1), model.number(2), model.number(3)};
  const auto [d, has_settled] = algorithm_1(parameters, point[0]);
  const std::complex<double> g = parameters.psi * d / parameters.variance_w;
  return answer_of({g.real(), is_corrected ? g.imag() : -d.imag()}, has_settled);
}

Answer run_fixed_point(const Model& model, Point point) {
  const auto [g, has_settled] = quartic_by_iteration(quartic_parameters(model), point[0]);
  return answer_of(g, has_settled);
}

template <Roots (&find_roots)(std::span<const double>)>
Answer run_root_finder(const Model& model, Point point) {
  return answer_of(quartic_by_roots(quartic_parameters(model), point[0], find_roots));
}

Equation law_equation(const std::string& name, std::string title, std::vector<Method> textbook,
                      const std::vector<Method>& ours, const Equation& (&self)()) {
  textbook.insert(textbook.end(), ours.begin(), ours.end());
  return {.name = name,
          .title = std::move(title),
          .command = name + " stieltjes",
          .coordinates = {"x"},
          .fields = {"re", "im"},
          .methods = std::move(textbook),
          .reference =
              [&self](std::span<const Array> parameters) { return law_at(&self(), parameters).stieltjes_quantity(); },
          .distance_to_a_root = distance_to_a_root};
}

}  // namespace

const Equation& dyson_equation() {
  static const Equation equation = law_equation(
      "dyson", "the Dyson system",
      {{"Algorithm 1 as printed",
        "One step of the system at each of 1,000 heights from 1e4 down to 1e-8. Its output, Im(d)/π, is read as the "
        "density, although it is −σ_w²/ψ times that.",
        run_algorithm_1<false>},
       {"Algorithm 1 corrected", "The same steps, returning G = ψd/σ_w².", run_algorithm_1<true>}},
      own_dyson_solvers(), dyson_equation);
  return equation;
}

const Equation& quartic_equation() {
  static const Equation equation = law_equation(
      "quartic", "the quartic",
      {{"fixed-point iteration", "The published equation for P, iterated from P = 1 along Algorithm 1's schedule.",
        run_fixed_point},
       {"Ferrari's formula", "All roots in closed form, on the real axis. The branch theorem picks among them.",
        run_root_finder<roots_by_formula>},
       {"companion matrix",
        "All roots as eigenvalues of the balanced companion matrix, as NumPy finds them, picked likewise.",
        run_root_finder<roots_by_companion>}},
      own_quartic_solvers(), quartic_equation);
  return equation;
}

Law law_of(const Model& model) {
  std::vector<Array> parameters;
  for (const Parameter& parameter : model.parameters) parameters.emplace_back(parameter.values);
  return law_at(model.equation, parameters);
}

QuarticParameters<double> quartic_parameters(const Model& model) {
  if (model.equation != &dyson_equation()) return {model.number(0), model.number(1), model.number(2), model.number(3)};
  const double variance = model.number(2) * model.number(3);
  return {model.number(0), model.number(1), variance, variance};
}

}  // namespace rmtcert::verify
