// The filter that takes all the settings of a law's sweep at once, against ball arithmetic on each setting's own model.
#include <boost/test/unit_test.hpp>

#include "catalog/sweep.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "support/filter.hpp"
#include "support/sampler.hpp"

using namespace rmtcert;

namespace {

struct SweptLaw {
  std::string model;
  std::map<std::string, std::string> fixed;
  std::vector<std::string> swept;

  [[nodiscard]] Quantity quantity(const std::string& name, const std::vector<Rational>& values) const {
    catalog::Arguments arguments;
    for (const auto& [option, text] : fixed) arguments.set(option, text);
    return catalog::swept_quantity(catalog::find_entry(model, name), arguments, {swept, values});
  }
};

Rational draw_setting(test::Sampler& draw, const std::string& option) {
  if (option == "imag") return Rational::from_double(draw.decades(-6, 1) * draw.integer(-1, 1));
  if (option == "zeta") return Rational::from_double(std::max(draw.uniform(-0.1, 0.3), 0.0));
  return Rational::from_double(draw.decades(-0.5, 1));
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_sweeps_filter_agrees_with_ball_arithmetic) {
  const std::vector<SweptLaw> laws{
      {"quartic", {{"phi", "1/8"}, {"eta", "1"}, {"zeta", "7/8"}}, {"psi"}},
      {"quartic", {{"psi", "1/3"}}, {"zeta", "phi", "eta"}},
      {"quartic", {{"n0", "2"}, {"activation", "relu"}}, {"m", "n1"}},
      {"dyson", {{"n1", "3"}, {"m", "2"}, {"sigma-w", "1/3"}}, {"n0"}},
      {"covariance", {{"eigenvalues", "0,0.1,3"}, {"weights", "1,2,3"}}, {"ratio"}},
      {"covariance", {{"eigenvalues", "0.1,1,3"}, {"variance", "1/2"}}, {"n"}},
  };
  test::Sampler draw;
  test::FilterTally tally;
  for (const SweptLaw& given : laws) {
    for (const std::string name : {"density", "stieltjes", "cdf", "sf", "quantile", "isf", "logdet", "moments",
                                   "variance", "spike", "shrinkage"}) {
      SweptLaw law = given;
      if (law.model != "covariance" && (name == "spike" || name == "shrinkage")) continue;
      if (name == "stieltjes") law.swept.emplace_back("imag");
      if (name == "density") law.fixed["imag"] = law.swept.size() == 1 ? "0" : "-1/3";
      std::vector<Rational> settings, points;
      for (int row = 0; row < (name == "stieltjes" ? 15 : 6); ++row) {
        for (const std::string& option : law.swept) {
          points.push_back(settings.emplace_back(draw_setting(draw, option)));
        }
        points.push_back(name == "variance"                    ? Rational(0)
                         : name == "moments"                   ? Rational(draw.integer(1, 9))
                         : name == "quantile" || name == "isf" ? Rational(draw.integer(1, 996), 997)
                                                               : draw.positive(-2, 1) + (name == "spike" ? 3 : 0));
      }
      BOOST_TEST_CONTEXT("seed " << test::test_seed() << ", " << law.model << " " << name << " " << law.swept[0]) {
        const Quantity quantity = law.quantity(name, settings);
        tally.compare(quantity, {quantity.definition().filter}, points);
      }
    }
  }
  BOOST_TEST(50 * tally.declined <= tally.points);  // a low moment of doubles can be an exact tie
}

BOOST_AUTO_TEST_CASE(a_sweep_still_refuses_a_bad_setting) {
  const SweptLaw quartic{"quartic", {{"phi", "1"}}, {"psi", "eta", "zeta"}};
  for (const auto& [psi, eta, zeta] : {std::array{0, 1, 1}, {1, 0, 0}, {1, 1, 2}, {1, 1, -1}}) {
    BOOST_CHECK_THROW(static_cast<void>(quartic.quantity("cdf", {1, 1, 1, psi, eta, zeta})), InputError);
  }
  BOOST_CHECK_THROW(static_cast<void>(SweptLaw{"covariance", {}, {"ratio"}}.quantity("cdf", {1, -1})), InputError);
}
