#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "laws/closed_forms.hpp"
#include "laws/quartic/parameters.hpp"
#include "laws/quartic/root.hpp"
#include "numeric/ball_polynomial.hpp"
#include "numeric/quantity_definition.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "support/agreement.hpp"
#include "support/sampler.hpp"

using namespace rmtcert;
using test::agrees;
using test::ball;

namespace {
const Accuracy forty = Accuracy::digits(40);
}

BOOST_AUTO_TEST_CASE(no_linear_part_gives_marchenko_pastur) {
  test::Sampler draw;
  for (int trial = 0; trial < 60; ++trial) {
    const Rational chi = draw.positive(-8, 8), psi = draw.positive(-8, 8), eta = draw.positive(-30, 30);
    const Quartic law({chi * psi, psi}, eta, 0);
    const test::MarchenkoPastur truth{ball(chi)};
    const Accuracy accuracy = Accuracy::digits(draw.integer(1, 80));
    BOOST_TEST_CONTEXT("seed " << test::test_seed() << ", trial " << trial) {
      BOOST_TEST(agrees(law.edges(accuracy).back().left, truth.left() * ball(eta)));
      BOOST_TEST(agrees(law.edges(accuracy).back().right, truth.right() * ball(eta)));
      const Rational offset = Ball((truth.right() - truth.left()).lower() * draw.positive(-35, -1), 30).lower();
      BOOST_TEST(agrees(law.density(law.edge(1) + offset * eta, accuracy),
                        truth.density(truth.left() + ball(offset)) / ball(eta)));
      BOOST_TEST((law.density(law.edge(2) + offset * eta, accuracy).exact() == 0));

      const Rational x = draw.rational(), imag = trial % 2 == 0 ? 0 : draw.positive(-30, 3);
      const ComplexBall g = truth.stieltjes(ComplexBall(ball(x), ball(imag))) / ball(eta);
      const auto [re, im] = law.stieltjes(x * eta, imag * eta, accuracy);
      BOOST_TEST(agrees(re, g.real()));
      BOOST_TEST(agrees(im, g.imag()));
      if (imag > 0) BOOST_TEST(agrees(law.stieltjes(x * eta, -imag * eta, accuracy).im, -g.imag()));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_square_product_gives_fuss_catalan) {
  const Dyson law({1, 1});
  for (const Rational& x : {1e-900_q, 1e-40_q, 0.5_q, Rational(6), 6.75_q - 1e-35_q, 6.75_q - 1e-300_q}) {
    BOOST_TEST(agrees(law.density(x, forty), test::fuss_catalan_density(ball(x))));
  }
  BOOST_TEST(agrees(law.density(1, Accuracy::digits(1500)), test::fuss_catalan_density(ball(1))));
  BOOST_TEST((law.density(0).status() == Status::infinite));
  BOOST_TEST((law.density(6.75_q).exact() == 0));
  BOOST_TEST(agrees(law.stieltjes(6.75_q, 0, forty).re, Rational(2, 9)));
  BOOST_TEST((law.edges()[0].left.exact() == 0 && law.edges()[0].right.exact() == 6.75_q));
  BOOST_CHECK_THROW(std::ignore = law.stieltjes(0, 0), InputError);
}

BOOST_AUTO_TEST_CASE(irrational_edges_and_zero_have_values) {
  const Quartic law({1, 2}, 1, 0);
  BOOST_TEST((law.density(law.edge(1)).exact() == 0 && law.density(0).exact() == 0));
  const Ball root = sqrt(ball(0.5_q));
  BOOST_TEST(agrees(law.stieltjes(law.edge(2), 0, forty).re, 1 / (root * (1 + root))));
  BOOST_TEST(agrees(law.stieltjes(0, 0, forty).re, Rational(-2)));             // -1 / (1 - chi)
  BOOST_TEST(agrees(Quartic({1, 2}, 1, 1).stieltjes(0, 0).re, Rational(-4)));  // -1 / ((1 - chi) (1 - 1 / psi))
  // |G'| is at most 1 / edge^2 left of 0.
  const Quartic mixed({1, 2}, 1, 0.5_q);
  const Ball edge = mixed.edge(1).enclose(64);
  const Ball drift = ball(1e-60_q) / (edge * edge);
  BOOST_TEST(agrees(mixed.stieltjes(0, 0).re, mixed.stieltjes(-1e-60_q, 0, forty).re.enclosure().widened(drift)));
}

BOOST_AUTO_TEST_CASE(a_nearly_linear_activation_opens_a_small_bulk) {
  // Off the linear part's range, the spectrum is delta (1 - phi) times Marchenko-Pastur of ratio 1/3.
  const auto rows = Quartic({0.25_q, 0.5_q}, 1, 1 - 1e-20_q).edges(Accuracy::digits(12));
  const test::MarchenkoPastur small{ball(Rational(1, 3))};
  BOOST_TEST_REQUIRE(rows.size() == 2U);
  BOOST_TEST(abs(rows[0].left.enclosure() / (small.left() * ball(0.75e-20_q)) - 1).upper() < 1e-12_q);
  BOOST_TEST(abs(rows[0].right.enclosure() / (small.right() * ball(0.75e-20_q)) - 1).upper() < 1e-12_q);
  BOOST_TEST((rows[0].mass.exact() == 0.5_q));
}

BOOST_AUTO_TEST_CASE(bulks_that_touch_at_a_cusp_are_one) {
  // By hand: at these parameters and z = 9/20, M = -1/4 is a triple root.
  const auto law = [](const Rational& zeta) { return Quartic({0.648_q, 0.405_q}, 4.25_q, zeta); };
  BOOST_TEST(law(4.05_q).edges().size() == 2U);  // the atom, and one bulk
  BOOST_TEST(law(4.05_q - 1e-30_q).edges().size() == 2U);
  BOOST_TEST(law(4.05_q + 1e-30_q).edges().size() == 3U);
  BOOST_TEST((law(4.05_q).density(0.45_q).exact() == 0));
  BOOST_TEST(agrees(law(4.05_q).stieltjes(0.45_q, 0, forty).re, Rational(5, 3)));
  BOOST_TEST(agrees(law(4.05_q).cdf(0.45_q - 1e-90_q), *law(4.05_q).cdf(0.45_q).exact()));
  // The density is a cube root of the distance, on both sides.
  const Ball ratio =
      law(4.05_q).density(0.45_q + 8e-60_q).enclosure() / law(4.05_q).density(0.45_q - 1e-60_q).enclosure();
  BOOST_TEST(abs(ratio - 2).upper() < 1e-15_q);
}

BOOST_AUTO_TEST_CASE(every_wrong_root_is_refused) {
  test::Sampler draw;
  int tempting = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const Rational zeta(draw.integer(1, 99), 100);
    const detail::QuarticData data({draw.positive(-1, 1), draw.positive(-1, 1)}, {0, 1, zeta, 1 - zeta});
    const ComplexBall z(Ball(draw.positive(-3, 2) * (trial % 5 == 0 ? -1 : 1), 128),
                        Ball(trial % 2 == 0 ? 0 : draw.positive(-2, 1), 128));
    const auto f = detail::convert<detail::BallPolynomial>(data.enclose(128))
                       .value_at(detail::BallPolynomial::variable(), {1 / z});
    int accepted = 0;
    for (ComplexBall m : f.estimate_roots()) {
      if (z.is_real() && abs(m.imag()).upper() < 1e-20_q) m = ComplexBall(m.real());
      const detail::RootOutcome outcome = certify_quartic_root(data.enclose(128), z, m);
      if (const auto* cause = std::get_if<detail::Unproved>(&outcome)) {
        BOOST_TEST_REQUIRE((*cause == detail::Unproved::wrong_branch));
        tempting += ((1 + m) / z).imag().is_negative() ? 1 : 0;
      } else {
        ++accepted;
      }
    }
    BOOST_TEST_REQUIRE(accepted == 1, "trial " << trial << " at " << z);
  }
  BOOST_TEST(tempting > 50);  // wrong roots with Im G < 0 were among those refused
}

BOOST_AUTO_TEST_CASE(swapping_features_and_samples_keeps_the_nonzero_spectrum) {
  test::Sampler draw;
  for (int trial = 0; trial < 100; ++trial) {
    const Rational phi = draw.positive(-8, 8), psi = draw.positive(-8, 8), chi = phi / psi;
    const Rational zeta = trial % 4 == 0 ? 1 : 1 - draw.positive(-20, -0.1);
    const Quartic law({phi, psi}, 1, zeta), dual({psi, phi}, 1, zeta);
    const long edge = draw.integer(1, 2);
    const Real x = law.edge(edge) * (1 + draw.positive(-30, -9) * (edge == 1 ? 1 : -1));
    BOOST_TEST(agrees(law.density(x), dual.density(x / chi, forty).enclosure() / ball(chi * chi)), "trial " << trial);
  }
}

BOOST_AUTO_TEST_CASE(an_exact_tie_and_an_exact_zero_round_correctly) {
  // Inside Marchenko-Pastur's support, Re G = (x + chi - 1) / (2 chi x).
  const Rational psi = 1 + "0x1p-52"_q;
  BOOST_TEST(Quartic({1, psi}, 1, 0).stieltjes(2, 0, Accuracy::binary64()).re.to_double() == 0.5);
  BOOST_TEST((Quartic({1, 4}, 1, 0).stieltjes(0.75_q, 0, Accuracy::binary64()).re.exact() == 0));
  const Value near_zero = Quartic({1, 4}, 1, 0).stieltjes(0.75_q + 1e-100_q, 0, Accuracy::binary64()).re;
  BOOST_TEST(near_zero.to_double() == (2e-100_q / (0.75_q + 1e-100_q)).to_double());
}

BOOST_AUTO_TEST_CASE(an_interval_across_an_edge_is_enclosed) {
  const Real range = Real::between(6.75_q - 1e-15_q, 6.75_q + 1e-15_q);
  const Ball density = Dyson({1, 1}).density_quantity().definition().at({range}).enclose(128)[0].ball;
  BOOST_TEST((density.contains(0) && density.encloses(test::fuss_catalan_density(ball(6.75_q - 1e-15_q)))));
  BOOST_TEST(density.upper() < 1e-8_q);
}

BOOST_AUTO_TEST_CASE(the_published_equations_hold_at_the_certified_root_alone) {
  const Dyson dyson({0.5_q, 3}, 2, 0.3_q);
  const Quartic quartic({0.5_q, 3}, 2, 0.7_q);
  for (const Quantity& quantity : {dyson.stieltjes_quantity(0.1_q), quartic.stieltjes_quantity(0.1_q)}) {
    const std::vector<Ball> evidence = quantity.definition().evidence({Rational(1)}, 256);
    BOOST_TEST(evidence.front().upper() < 1e-60_q);
    BOOST_TEST(evidence.back().upper() < 1e-60_q);  // for dyson, the block equation
  }
  // At z = -1 and G = -1/2: P = 5/6, A = -11/72, and the right side is 1 + 1.3 A + 0.7 A / (1 - 0.7 A).
  const Rational a(-11, 72);
  const Rational expected = abs(1 + 1.3_q * a + 0.7_q * a / (1 - 0.7_q * a) - Rational(5, 6));
  const std::vector<Rational> point{-1}, claimed{-0.5_q, 0};
  BOOST_TEST(quartic.stieltjes_quantity().definition().residual(point, claimed, 128).contains(expected));
}

BOOST_AUTO_TEST_CASE(what_rests_on_an_unproved_zero_is_undecided) {
  const Real hidden_zero = Real::computed([](int bits) { return Ball::zero(bits).widened(ldexp(Ball(1), -bits)); });
  const Quartic law({0.25_q, 0.5_q}, {0, 1, 1 - hidden_zero, hidden_zero});
  BOOST_TEST((law.cdf(0).status() == Status::undecided && law.edges()[0].left.status() == Status::undecided));
  BOOST_TEST(agrees(law.density(1), Dyson({0.25_q, 0.5_q}).density(1, forty).enclosure()));
}

BOOST_AUTO_TEST_CASE(the_edges_do_not_wait_for_a_tiny_linear_part) {
  const Real tiny = Real::computed([](int bits) { return exp(Ball(-10'000, bits)); });
  const Real hidden_zero = Real::computed([](int bits) { return Ball::zero(bits).widened(ldexp(Ball(1), -bits)); });
  for (const Real& zeta : {tiny, hidden_zero, Real(1e-300_q)}) {
    for (const Rational& chi : {0.2_q, 1_q, 1 + 1e-60_q, 1e8_q}) {
      const SupportInterval bulk = Quartic({chi / 2, 0.5_q}, {0, 1, zeta, 1 - zeta}).edges(forty).back();
      const test::MarchenkoPastur truth{ball(chi)};
      BOOST_TEST(agrees(bulk.left, truth.left()));
      BOOST_TEST(agrees(bulk.right, truth.right()));
      BOOST_TEST((bulk.mass.exact() == std::min<Rational>(1, 1 / chi)));
    }
  }
  // A linear part of rank psi n1 and strength zeta / psi stands apart, however small zeta is.
  const Real zeta = Real::computed([](int bits) { return Ball(1e-20_q, bits); });
  const auto rows = Quartic({0.5e-22_q, 1e-22_q}, {0, 1, zeta, 1 - zeta}).edges();
  BOOST_TEST((rows.size() == 2U && rows.back().mass.exact() == 1e-22_q));
}

BOOST_AUTO_TEST_CASE(parameters_outside_the_theorem_are_refused) {
  BOOST_CHECK_THROW(Quartic({1, 1}, 1, 1 + 1e-100_q), InputError);
  BOOST_CHECK_THROW(Quartic({1, 1}, 1, -1e-100_q), InputError);
  BOOST_CHECK_THROW(Quartic({1, 1}, 0, 0), InputError);
  BOOST_CHECK_THROW(Dyson({0, 1}), InputError);
  BOOST_CHECK_THROW(Dyson({1, 1}, -1, -1), InputError);
}
