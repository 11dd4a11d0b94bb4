// Planted methods with known faults must get the right class, and a faulty solver of our own must fail the study.
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <limits>

#include "verify/conclusions.hpp"
#include "verify/law_equations.hpp"
#include "verify/reports.hpp"
#include "verify/residuals.hpp"

using namespace rmtcert;
using namespace rmtcert::verify;

namespace {

/// A study of one answer for the Marchenko-Pastur law of ratio 1/4, whose G(5/4) is 4/5 - 8i/5.
struct Planted {
  Study study;

  /// One method, which returns re + i im at x.
  Planted(double x, double re, double im, bool converged = true) {
    const auto run = [=](const Subject&, std::size_t) { return transform_answer({re, im}, converged); };
    Equation equation = *quartic_equation().equation;
    equation.methods = {{.name = "planted", .run = run, .origin = Method::Origin::ours}};
    SurveyPlan plan;
    plan.add("planted", "Marchenko-Pastur", {"quartic", "stieltjes", std::make_shared<const Equation>(equation)},
             {{"phi", {1}}, {"psi", {4}}, {"eta", {1}}, {"zeta", {0}}}, {{{Rational::from_double(x)}, "bulk"}});
    study = run_study(plan.core);
  }

  [[nodiscard]] const Result& result() const { return study.outcomes.at(0).results.at(0); }
  [[nodiscard]] std::string grade() const { return to_string(result().grade); }
};

constexpr double epsilon = std::numeric_limits<double>::epsilon();

}  // namespace

BOOST_AUTO_TEST_CASE(each_fault_gets_its_class) {
  BOOST_TEST(Planted(1.25, 0.8, -1.6).grade() == "accurate");
  BOOST_TEST(Planted(1.25, 0.8, -1.6001).grade() == "inaccurate");
  BOOST_TEST(Planted(1.25, 0.8, -1.6001, false).grade() == "not converged");
  BOOST_TEST(Planted(1.25, 0.8, 1.6).grade() == "wrong root");
  BOOST_TEST(Planted(1.25, 0.8, std::numeric_limits<double>::infinity()).grade() == "overflow");
}

BOOST_AUTO_TEST_CASE(digits_count_against_the_density_itself) {
  BOOST_TEST(Planted(1.25, 0.8, -1.6 * (1 + 1e-5)).result().digits == 5.0, boost::test_tools::tolerance(1e-6));
  // At 2^-40 inside the edge the density is a millionth of |G|, and one ulp of x moves it by 2^-12 of itself.
  const double x = 2.25 - std::ldexp(1, -40), re = (x - 0.75) / (0.5 * x),
               im = -std::sqrt((x - 0.25) * (2.25 - x)) / (0.5 * x);
  const Planted near(x, re, im * 1.001);
  BOOST_TEST(near.result().digits == 3.0, boost::test_tools::tolerance(1e-6));
  BOOST_TEST(near.grade() == "limited by conditioning");
  BOOST_TEST(std::abs(near.study.outcomes[0].conditioning_limit - 12 * std::log10(2)) < 0.1);
  BOOST_TEST(near.study.miss_count() == 0U);
  BOOST_TEST(Planted(x, re, im * 1.2).study.miss_count() == 1U);
}

BOOST_AUTO_TEST_CASE(the_wrong_root_has_a_small_residual) {
  const Planted wrong(1.25, 0.8, 1.6);
  BOOST_TEST(select(wrong.study, is_misleading).size() == 1U);
  BOOST_TEST(wrong.result().error.approximate() == 2.0, boost::test_tools::tolerance(1e-12));
  BOOST_TEST(select(Planted(1.25, 0.8, -0.7).study, has_small_residual).empty());
}

BOOST_AUTO_TEST_CASE(a_miss_fails_the_study_even_with_twelve_digits) {
  BOOST_TEST(verdict(Planted(1.25, 0.8, -1.6 + 40 * epsilon).study).starts_with("Passed"));
  const Planted miss(1.25, 0.8, -1.6 + 2000 * epsilon);
  BOOST_TEST(miss.grade() == "accurate");
  BOOST_TEST(verdict(miss.study).starts_with("Failed"));
  BOOST_TEST(summary_text(miss.study).find("--case planted/1") != std::string::npos);
  BOOST_TEST(Planted(1.25, std::nan(""), 0).study.miss_count() == 1U);
}

BOOST_AUTO_TEST_CASE(our_solvers_keep_the_rule_where_rounding_hides_the_edge) {
  for (const QuarticParameters<double>& parameters :
       {QuarticParameters<double>{1.33, 3.66e6, 1.09e-5, 1e-13}, {1.4, 6.21, 1.4668, 1.4668}}) {
    BOOST_TEST(run_study(own_plan(parameters).core).passed());
  }
}
