// What Law makes of a model: the evidence that it prints, its moments, and a model that gives only G.
#include <boost/test/unit_test.hpp>

#include "laws/closed_forms.hpp"
#include "laws/law_model.hpp"
#include "numeric/quantity_definition.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/laws/covariance.hpp"
#include "rmtcert/laws/random_features.hpp"
#include "support/agreement.hpp"

namespace rmtcert::test {
namespace {

class BareSemicircle : public Law {
  struct Model : detail::LawModel {
    detail::Transform enclose_stieltjes(const Real& x, const Rational& imag, int bits) const override {
      const ComplexBall z(x.enclose(bits), Ball(imag, bits));
      return {(z - sqrt(z - 2) * sqrt(z + 2)) / 2};
    }
  };

 public:
  BareSemicircle() : Law(std::make_shared<Model>()) {}
};

/// The moment of Marchenko and Pastur's law of mean 1, by Narayana's numbers.
Rational narayana_moment(long order, const Rational& ratio) {
  Rational sum;
  Rational term = 1;
  for (long j = 1; j <= order; ++j) {
    sum += term;
    term *= ratio * Rational((order - j) * (order - j + 1), j * (j + 1));
  }
  return sum;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(law_models)

BOOST_AUTO_TEST_CASE(a_law_owes_only_its_transform) {
  const BareSemicircle law;
  BOOST_TEST(agrees(law.density(-1), sqrt(ball(3)) / (2 * Ball::pi(truth_bits))));
  BOOST_TEST(agrees(law.density(0), 1 / Ball::pi(truth_bits)));
  BOOST_TEST(agrees(law.stieltjes(0, -1.5_q).im, 0.5_q));
  for (const Value& value : {law.cdf(-1), law.moment(2), law.logdet(3), law.quantile(0.5_q), law.edges()[0].left}) {
    BOOST_TEST((value.status() == Status::undecided && value.reason().find("has no proof") != std::string::npos));
  }
}

BOOST_AUTO_TEST_CASE(every_bound_of_the_evidence_holds) {
  constexpr int bits = 128;
  const MarchenkoPastur truth{ball(0.25_q)};
  const auto is_tiny = [](const Ball& size) { return size.contains(0) && size.lower() >= 0 && size.upper() < 1e-30_q; };
  for (const Rational& x : {-1_q, 0.1_q, 1_q, 5_q}) {
    for (const Rational& imag : {0_q, 0.5_q, -0.5_q}) {
      const ComplexBall z(ball(x), ball(imag));
      const ComplexBall above = truth.stieltjes(ComplexBall(ball(x), ball(abs(imag))));
      const ComplexBall kappa = 4 * z / (-3 - z * (imag < 0 ? conj(above) : above));
      const auto evidence = [&](const Law& law) { return law.density_quantity(imag).definition().evidence({x}, bits); };
      const std::vector<Ball> of_covariance = evidence(Covariance(Spectrum(std::vector<Rational>{1}), 4));
      BOOST_TEST(is_tiny(of_covariance.at(0)));
      BOOST_TEST(ComplexBall(of_covariance.at(1), of_covariance.at(2)).overlaps(kappa));
      BOOST_TEST(ComplexBall(of_covariance.at(1), of_covariance.at(2)).accurate_bits() > 100);
      BOOST_TEST(is_tiny(evidence(Quartic({0.5_q, 3}, 2, 0.7_q)).at(0)));
      for (const Ball& size : evidence(Dyson({0.5_q, 3}, 2, 0.3_q))) BOOST_TEST(is_tiny(size));

      // The unknowns b and d solve the system as published, at phi = psi = 1 and variances 1.
      const auto parts = refine(Dyson({1, 1}).stieltjes_quantity(imag).definition().unknowns({x}), Accuracy());
      const ComplexBall b(parts[0].enclosure(), parts[1].enclosure());
      const ComplexBall d(parts[2].enclosure(), parts[3].enclosure());
      BOOST_TEST((d.overlaps(-1 / (b / (1 - b * d) - z)) && b.overlaps(-1 / (d / (1 - b * d) - 1))));
      BOOST_TEST((b.accurate_bits() > 50 && d.accurate_bits() > 50));
    }
  }
}

BOOST_AUTO_TEST_CASE(moments_share_their_series) {
  const Quartic quartic({1, 4}, 1, 0);
  const Covariance covariance(Spectrum(std::vector<Rational>{1}), 4);
  for (const long order : {1, 2, 3, 16, 17, 63, 64, 65, 200, 255, 256, 1025}) {
    BOOST_TEST(agrees(quartic.moment(order), narayana_moment(order, 0.25_q)));
    BOOST_TEST(agrees(covariance.moment(order), narayana_moment(order, 0.25_q)));
  }
}

BOOST_AUTO_TEST_CASE(the_highest_moment) {
  BOOST_TEST(agrees(Quartic({1, 4}, 1, 0).moment(10'000), narayana_moment(10'000, 0.25_q)));
}

BOOST_AUTO_TEST_CASE(a_high_moment_shows_progress_and_can_be_stopped) {
  detail::set_progress_handler([](auto, auto, auto) { detail::request_interrupt(); });
  BOOST_CHECK_THROW((void)Quartic({1, 4}, 1, 0).moment(10'000), detail::Interrupted);
  detail::set_progress_handler({});
  detail::request_interrupt(false);
}

BOOST_AUTO_TEST_CASE(a_tiny_height_above_a_cusp_or_an_edge) {
  // At this cusp Im G grows as the cube root of the height, and at an edge as the square root.
  const Quartic cusp({0.32_q, 0.32_q}, 0.2_q, 0.16_q);
  const auto im = [](const Law& law, const Rational& x, const Rational& imag) {
    return law.stieltjes(x, imag, Accuracy::binary64()).im;
  };
  BOOST_TEST(im(cusp, 0.1_q, 1e-3000_q).is_certified());
  const auto density = [&](const Law& law, const Rational& x, const Rational& imag) {
    return law.density_quantity(imag).evaluate(std::vector{x}, Accuracy::digits(imag < 1e-200_q ? 16 : 40))[0];
  };
  const Ball factor = ball(1e-950_q).widened(ball(1e-990_q));  // the next term is smaller by about 1e-50
  BOOST_TEST(agrees(density(cusp, 0.1_q, 1e-3000_q), density(cusp, 0.1_q, 1e-150_q).enclosure() * factor));
  const ComplexBall at_edge = MarchenkoPastur{ball(0.25_q)}.stieltjes(ComplexBall(ball(2.25_q), ball(1e-3000_q)));
  BOOST_TEST(agrees(density(Quartic({1, 4}, 1, 0), 2.25_q, 1e-3000_q), -at_edge.imag() / Ball::pi(truth_bits)));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
