// Laws that come from one equation v = F(v, z), and the two ways in which papers solve it in double.
#include <cmath>
#include <complex>

#include "verify/law_equations.hpp"

namespace rmtcert::verify {
namespace {

using Scalar = std::complex<double>;

struct FixedPointLaw {
  /// F and its derivative in v.
  std::pair<Scalar, Scalar> (*map)(const Subject& subject, Scalar v, Scalar z);
  Scalar (*transform)(const Subject& subject, Scalar v, Scalar z);
};

/// The choices that such codes commonly make.
constexpr double usual_height = 1e-9;
constexpr double usual_step = 1e-12;
constexpr int most_iterations = 10'000;
/// Newton's method starts above the whole support, and halves its height until that is below any rounding.
constexpr double first_height = 1e3;
constexpr int halvings = 80;
constexpr int steps_a_height = 4;

Answer by_damped_iteration(const FixedPointLaw& law, const Subject& subject, double x) {
  const Scalar z(x, usual_height);
  Scalar v(0, -1);
  bool has_settled = false;
  for (int step = 0; step < most_iterations && !has_settled; ++step) {
    const Scalar change = (law.map(subject, v, z).first - v) / 2.0;
    v += change;
    has_settled = std::abs(change) < usual_step;
  }
  return transform_answer(law.transform(subject, v, z), has_settled);
}

Answer by_newton(const FixedPointLaw& law, const Subject& subject, double x) {
  Scalar v = 1.0 / Scalar(x, first_height);
  for (int level = 0; level <= halvings; ++level) {
    const Scalar z(x, level == halvings ? 0 : std::ldexp(first_height, -level));
    for (int step = 0; step < steps_a_height; ++step) {
      const auto [value, slope] = law.map(subject, v, z);
      v -= (v - value) / (1.0 - slope);
    }
  }
  return transform_answer(law.transform(subject, v, x));
}

std::shared_ptr<const Equation> with_both_methods(Equation equation, const FixedPointLaw& law) {
  equation.methods = {
      {"damped iteration",
       "Each step goes half way to the equation's right side, at the height 1e-9, until a step is below 1e-12 or "
       "10,000 are taken.",
       [law](const Subject& subject, std::size_t index) {
         return by_damped_iteration(law, subject, x_of(subject, index));
       }},
      {"Newton's method", "Four steps at each of 80 heights, which halve from 1,000, and four on the real axis.",
       [law](const Subject& subject, std::size_t index) { return by_newton(law, subject, x_of(subject, index)); }}};
  return std::make_shared<const Equation>(std::move(equation));
}

/// Silverstein's equation: v = 1 / (z - sum of t / (1 - t v) / n), and G = mean of 1 / (z (1 - t v)), over eigenvalues
/// t.
constexpr FixedPointLaw silverstein{[](const Subject& subject, Scalar v, Scalar z) {
                                      Scalar sum, slope;
                                      for (const double t : subject.parameters[0].values) {
                                        const Scalar term = t / (1.0 - t * v);
                                        sum += term / subject.number(1);
                                        slope += term * term / subject.number(1);
                                      }
                                      const Scalar value = 1.0 / (z - sum);
                                      return std::pair(value, value * value * slope);
                                    },
                                    [](const Subject& subject, Scalar v, Scalar z) {
                                      Scalar sum;
                                      for (const double t : subject.parameters[0].values)
                                        sum += 1.0 / (z * (1.0 - t * v));
                                      return sum / static_cast<double>(subject.parameters[0].values.size());
                                    }};

/// For a Wigner matrix plus a diagonal one of the entries -2 and 2, the matrix Dyson equation is G = mean of
/// 1 / (z - entry - G).
constexpr const char* deformed_wigner_text = "symmetric(200)+diagonal([-2,2],100)";
constexpr FixedPointLaw deformed_wigner{[](const Subject&, Scalar g, Scalar z) {
                                          const Scalar left = 1.0 / (z + 2.0 - g);
                                          const Scalar right = 1.0 / (z - 2.0 - g);
                                          return std::pair((left + right) / 2.0, (left * left + right * right) / 2.0);
                                        },
                                        [](const Subject&, Scalar g, Scalar) { return g; }};

}  // namespace

void add_fixed_point_laws(SurveyPlan& plan) {
  const CatalogEquation covariance{
      "covariance", "stieltjes",
      with_both_methods(
          transform_equation("covariance", "the sample covariance",
                             "Silverstein's equation for the spectrum of a sample covariance matrix, given "
                             "the eigenvalues of the population."),
          silverstein)};
  plan.add_law("two-groups", "covariance, eigenvalues 1 and 4, p/n = 1/10", covariance,
               {{"eigenvalues", {1, 4}}, {"n", {20}}});
  const CatalogEquation matrix{
      "matrix",
      "stieltjes",
      with_both_methods(
          transform_equation("matrix", "the general Dyson equation",
                             "The matrix Dyson equation gives the spectrum of any polynomial in random and "
                             "fixed matrices. Here it is a Wigner matrix plus a diagonal of the entries ±2."),
          deformed_wigner),
      {{"of", deformed_wigner_text}}};
  plan.add_law("deformed-wigner", "matrix, Wigner plus a diagonal of ±2", matrix, {});
}

}  // namespace rmtcert::verify
