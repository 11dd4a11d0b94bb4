// The worked examples, against the built-in models, closed forms, and values from mpmath's findroot over quad.
#include "rmtcert/laws/random_features.hpp"
#include "rmtcert/ridge/ridge.hpp"
#include "systems/in_double.hpp"
#include "systems/support.hpp"

using namespace rmtcert;
using namespace rmtcert::test;

BOOST_AUTO_TEST_CASE(the_typed_kappa_equation_meets_the_built_in_one) {
  std::vector<double> long_list;
  for (int j = 1; j <= 5000; ++j) long_list.push_back(1.0 / j / j);
  for (const Array& lambda : {Array{4, 1, 0.25_q, 0.01_q}, Array(long_list)}) {
    const System system(example("kappa"), {{"lambda", lambda}, {"n", {1}}, {"gamma", {1e-12_q}}});
    for (const int n : {2, 4, 9}) {
      const Solutions found = system.with({{"n", {n}}}).solve(Accuracy::digits(25));
      BOOST_TEST_REQUIRE((found.is_complete && found.rows.size() == 1));
      BOOST_TEST(
          agrees(found.rows[0][0], Ridge(Spectrum(lambda)).kappa(n, 1e-12_q, Accuracy::digits(40)).kappa.enclosure()));
    }
  }
}

BOOST_AUTO_TEST_CASE(the_typed_dyson_system_follows_the_built_in_one_along_a_sweep) {
  const System system(example("dyson"), {{"x", {1.5_q}}});
  Solutions found = system.solve();
  for (const Rational& x : {0.01_q, 6.7_q, 20_q, 2_q}) {
    found = system.with({{"x", {x}}}).solve(Accuracy::digits(50), {.neighbour = &found});
    BOOST_TEST(agrees(found.rows.at(0)[3], Dyson({1, 1}).stieltjes(x, 0.01_q, Accuracy::digits(60)).im.enclosure()));
  }
}

BOOST_AUTO_TEST_CASE(the_replica_equations_give_the_error_of_ridge_regression) {
  const Ridge ridge(Spectrum({3, 1, 0.2_q}, {2, 2, 2}));
  const EffectiveRidge solution = ridge.kappa(3, 0.2_q, Accuracy::digits(40));
  const Ball kappa = solution.kappa.enclosure();
  Ball bias, second;
  for (const Rational& omega : {3_q, 1_q, 0.2_q}) {
    const Ball share = Ball(omega, oracle_bits) / (Ball(omega, oracle_bits) + kappa);
    bias += Ball(omega / 3, oracle_bits) * (1 - share) * (1 - share);
    second += share * share * 2 / 3;
  }
  BOOST_TEST(agrees(solved(example("replica-ridge")).rows.at(0)[3], (Ball(0.25_q, oracle_bits) + bias) / (1 - second)));
}

BOOST_AUTO_TEST_CASE(the_examples_with_integrals_meet_independent_values) {
  BOOST_TEST(agrees(solved(example("perceptron"), {}, 25).rows.at(0)[0], 0.83307859973957923368908689326696590805_q));
  const Solutions chaos = solved(example("edge-of-chaos"), {}, 25);
  BOOST_TEST((chaos.is_complete && chaos.rows.size() == 1));
  BOOST_TEST(agrees(chaos.rows.at(0)[1], 1.7609546396067391316315520243284767753_q));
  const Solutions lasso = solved(example("lasso"), {}, 25);
  BOOST_TEST(agrees(lasso.rows.at(0)[0], 0.59178916640358553137982797987514896632_q));
  BOOST_TEST(agrees(lasso.rows.at(0)[1], 0.096137227182496413576161113604285757984_q));
}

BOOST_AUTO_TEST_CASE(the_correlation_of_a_relu_layer_meets_the_arc_cosine_kernel) {
  const Value c = solved(example("correlation"), {}, 12).rows.at(0)[0];
  const Ball x = c.enclosure().at_bits(oracle_bits);
  BOOST_TEST(
      (c.is_certified() && ((sqrt(1 - x * x) + x * (-x).map(arb_acos)) / Ball::pi(oracle_bits)).contains(0.6_q)));
}

BOOST_AUTO_TEST_CASE(the_solvers_in_double_come_near_the_proved_solution) {
  const System magnet(example("magnet"), {{"beta", {2}}});
  const double truth = magnet.solve().rows.at(2)[0].to_double();
  const std::vector start = {0.7};
  BOOST_TEST(std::abs(detail::systems::newton_in_double(magnet, start).unknowns[0] - truth) < 1e-15);
  BOOST_TEST(std::abs(detail::systems::iterate_in_double(magnet, start).value().unknowns[0] - truth) < 1e-14);
  BOOST_TEST(!detail::systems::iterate_in_double(System("unknown x near 1; x^2 = 2"), start));
}
