// The fast arithmetic in a network, against ball arithmetic.
#include <boost/test/unit_test.hpp>

#include "network/linear_pieces.hpp"
#include "network/model.hpp"
#include "network/normal_tail.hpp"
#include "support/sampler.hpp"

namespace rmtcert::test {
namespace {

using detail::FastValue;
using Matrix = Linearization::Matrix;

enum class Weights { doubles, singles, signs, sparse, fractions };

Array draw_weights(Sampler& draw, std::size_t rows, std::size_t columns, Weights kind = Weights::doubles) {
  std::vector<double> entries(rows * columns);
  for (double& entry : entries) {
    entry = draw.uniform(-2, 2) / std::sqrt(columns);
    if (kind == Weights::singles) entry = static_cast<float>(entry);
    if (kind == Weights::signs) entry = entry < 0 ? -0.25 : 0.25;
    if (kind == Weights::sparse && draw.integer(0, 9) > 0) entry = 0;
  }
  if (kind != Weights::fractions) return {entries, columns};
  std::vector<Rational> fractions;
  for (const double entry : entries) fractions.emplace_back(std::lround(entry * 999), 999);
  return {fractions, columns};
}

/// Returns how many entries the fast attempt could not round.
int compare_with_balls(const Network& network) {
  const detail::NetworkModel model(network);
  const detail::network::Attempt attempt = detail::network::plan_fast_attempt(network, Accuracy::binary64());
  if (!detail::FastMatrix::is_quick()) return 0;
  BOOST_TEST_REQUIRE(attempt.fast_layers > 0U);
  const auto quick = model.at(attempt), precise = model.at({200});
  const Linearization whole(network);
  int declined = 0;
  for (const Matrix which : {Matrix::omega, Matrix::psi, Matrix::phi}) {
    if (which != Matrix::omega && network.teacher.empty()) break;
    const auto of = [&](const auto& all) -> const detail::network::LayerMatrix& {
      return which == Matrix::omega ? all->omega : which == Matrix::psi ? all->psi : all->phi;
    };
    const std::vector<double> rounded = whole.entries_binary64(which);
    const std::vector<Value> values = whole.entries(which, Accuracy::binary64());
    // A cap on precision leaves everything to ball arithmetic.
    const std::vector<Value> truth = whole.entries(which, Accuracy::binary64().with_max_bits(2048));
    for (std::size_t k = 0; k < truth.size(); ++k) {
      const std::size_t i = k / of(quick).columns(), j = k % of(quick).columns();
      declined += std::isnan((*of(quick).fast())(i, j).rounded()) ? 1 : 0;
      const Ball entry = of(quick).ball(i, j);
      const bool meets = !entry.is_finite() || entry.overlaps(of(precise).ball(i, j));
      if (meets && rounded[k] == truth[k].to_double() && values[k].to_double() == rounded[k]) continue;
      BOOST_FAIL("seed " << test_seed() << ", " << network.student[0].activation.text() << ", entry " << k);
    }
  }
  return declined;
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_fast_normal_tail_holds_arbs) {
  Sampler draw;
  for (int trial = 0; trial < 400; ++trial) {
    const double radius = trial % 2 == 0 ? 0 : draw.decades(-30, -1);
    const FastValue x{draw.uniform(-0.1, trial < 300 ? detail::network::fast_tail_reach : 23), 1e-17, radius};
    const auto [density, beyond] = detail::network::normal_tail(x.ball());
    const auto truth = detail::network::normal_tail(Ball(draw.point_in(x.to_ball()), 300));
    BOOST_TEST_INFO("seed " << test_seed() << ", x " << x.high);
    if (trial >= 300 && !FastValue::of(beyond).is_finite()) continue;
    BOOST_TEST((FastValue::of(density).to_ball().encloses(truth.density) &&
                FastValue::of(beyond).to_ball().encloses(truth.beyond)));
    if (trial < 300 && radius == 0) BOOST_TEST(beyond.radius < 0x1p-90 * beyond.high);
  }
}

// The general method integrates each piece, and shares no formula with this one.
BOOST_AUTO_TEST_CASE(linear_pieces_have_the_moments_of_the_general_method) {
  Sampler draw;
  for (const char* text : {"relu", "leaky_relu(0.01)", "abs", "sign", "max(-1, min(1, x))", "pi * relu(x - 1/3) + 2",
                           "sign(x + 2) + abs(x + 1) - 3 * relu(x - 1) + x * sign(x - 2) - sign(x - 1/2)"}) {
    const detail::ActivationModel model(text);
    BOOST_TEST_REQUIRE(model.structure.is_piecewise_linear);
    for (int trial = 0; trial < 30; ++trial) {
      const detail::activation::Gaussian z{Ball::from_double(trial < 4 ? 0 : draw.uniform(-3, 3), 600),
                                           Ball::from_double(draw.decades(-2.5, 2), 600)};
      const detail::activation::Moments truth = enclose_moments(model, z, 400);
      const detail::activation::Moments found = detail::network::LinearPieces(model, 90, trial % 2 == 0).moments(z);
      using Moments = detail::activation::Moments;
      for (const auto field : {&Moments::mean, &Moments::slope, &Moments::variance, &Moments::residual}) {
        BOOST_TEST_INFO("seed " << test_seed() << ", " << text << ", trial " << trial);
        BOOST_TEST(((found.*field).overlaps(truth.*field) && (found.*field).radius().approximate() < 0x1p-80));
      }
      BOOST_TEST(found.residual.accurate_bits() > 60);
    }
  }
}

BOOST_AUTO_TEST_CASE(fast_layers_round_as_ball_arithmetic_does) {
  Sampler draw;
  const auto layers = [&](const char* activation, std::size_t depth, Weights kind = Weights::doubles) {
    std::vector<Layer> result;
    for (std::size_t k = 0; k < depth; ++k)
      result.push_back({draw_weights(draw, 17 + k % 2, 18 - k % 2, kind), Activation(activation)});
    return result;
  };
  int declined = 0;
  for (const char* activation : {"relu", "leaky_relu(0.01)", "abs", "sign", "erf", "x^2"})
    declined += compare_with_balls({layers(activation, 3)});
  for (const Weights kind : {Weights::singles, Weights::signs, Weights::sparse, Weights::fractions}) {
    for (const std::size_t depth : {1, 2}) declined += compare_with_balls({layers("relu", depth, kind)});
  }
  declined += compare_with_balls({layers("erf", 1), layers("x^3", 3)});
  declined += compare_with_balls({layers("relu", 2), layers("max(-1, min(1, x))", 1)});
  Network stated{layers("erf", 2)};
  std::vector<Rational> covariance;
  for (long k = 0; k < 18L * 18; ++k) covariance.emplace_back(1, 1 + std::abs(k / 18 - k % 18));
  stated.input_covariance = stated.student[0].row_covariance = Array(covariance, 18);
  declined += compare_with_balls(stated);
  BOOST_TEST(declined <= 10);  // of about 7,000

  compare_with_balls({layers("leaky_relu(0.5)", 14)});  // its first layers are in balls
  for (const double size : {1e-200, 1e200}) {           // beyond the fast range
    Network network{layers("relu", 1)};
    std::vector<double> entries;
    for (const double entry : network.student[0].weights.doubles()) entries.push_back(entry * std::sqrt(size));
    network.student[0].weights = Array(entries, 18);
    compare_with_balls(network);
  }
}

}  // namespace rmtcert::test
