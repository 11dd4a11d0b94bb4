// The recursion, on networks small enough to work by hand.
#include "rmtcert/network/linearization.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "rmtcert/ridge/ridge.hpp"
#include "support/agreement.hpp"

namespace {

using namespace rmtcert;
using test::agrees;
using Matrix = Linearization::Matrix;

Array matrix(std::vector<Rational> entries, std::size_t columns) { return {std::move(entries), columns}; }
Layer layer(const Array& weights, const char* activation) { return {weights, Activation(activation)}; }

void check_entries(const Linearization& network, Matrix which, const std::vector<Rational>& expected) {
  const std::vector<Value> found = network.entries(which, Accuracy::digits(40));
  BOOST_TEST_REQUIRE(found.size() == expected.size());
  for (std::size_t i = 0; i < found.size(); ++i)
    BOOST_TEST(agrees(found[i], expected[i]), "entry " << i << ": " << found[i]);
}

bool says(const Linearization& network, const std::string& words) {
  return std::any_of(network.notes().begin(), network.notes().end(),
                     [&](const std::string& note) { return note.find(words) != std::string::npos; });
}

/// W W^T = [1 1; 1 5], so the shared variance is 3.
Array student_weights() { return matrix({1, 0, 1, 2}, 2); }
/// V V^T = [1 0; 0 1], and W V^T = [-1 0; -1 -2], so the shared covariance is -3/2.
Array teacher_weights() { return matrix({-1, 0, 0, -1}, 2); }

}  // namespace

// At variance r, x^3 has slope 3 r and residual 6 r^3, and two of them have the cross term 6 c^3 at covariance c.
BOOST_AUTO_TEST_CASE(cubes_give_the_shared_form_with_a_negative_cross_term) {
  const Linearization network({{layer(student_weights(), "x^3")}, {layer(teacher_weights(), "x^3")}});
  check_entries(network, Matrix::omega, {81 + 162, 81, 81, 405 + 162});
  check_entries(network, Matrix::psi, {15, 0, 0, 15});
  check_entries(network, Matrix::phi, {-27 - 20.25_q, 0, -27, -54 - 20.25_q});
  const std::vector<LayerCoefficients> rows = network.coefficients();
  BOOST_TEST_REQUIRE(rows.size() == 3U);
  BOOST_TEST((agrees(rows[0].variance, 3_q) && agrees(rows[0].slope, 9_q) && agrees(rows[0].residual, 162_q)));
  BOOST_TEST((agrees(rows[2].variance, -1.5_q) && agrees(rows[2].slope, 27_q) && agrees(rows[2].residual, -20.25_q)));
  BOOST_TEST(says(network, "rests on the theorem"));
}

BOOST_AUTO_TEST_CASE(row_covariances_replace_the_averages_over_rows) {
  Network network = {{layer(student_weights(), "x^3")}, {layer(teacher_weights(), "x^3")}};
  network.student[0].row_covariance = matrix({1, 0, 0, 1}, 2);
  check_entries(Linearization(network), Matrix::omega, {36 + 48, 36, 36, 180 + 48});
  check_entries(Linearization(network), Matrix::phi, {-18, 0, -18, -36});
  BOOST_TEST(says(Linearization(network), "independent"));
  network.teacher[0].cross_row_covariance = matrix({0.5_q, 7, 0, 0.5_q}, 2);
  check_entries(Linearization(network), Matrix::phi, {-18 + 6, 0, -18, -36 + 6});
  network.teacher[0].cross_row_covariance = matrix({1, 0, 0, 1}, 2);
  BOOST_CHECK_THROW((void)Linearization(network).coefficients(), InputError);
}

BOOST_AUTO_TEST_CASE(the_deeper_network_goes_on_alone) {
  const std::vector<Layer> shallow = {layer(student_weights(), "identity")};
  const std::vector<Layer> deep = {layer(teacher_weights(), "identity"), layer(matrix({1, 1}, 2), "x^3"),
                                   layer(matrix({2}, 1), "-x")};
  const Array input = matrix({2, -1, -1, 1}, 2);  // W input V^T = [-2 1; 0 -1], and the cube sees variance 1
  check_entries(Linearization({shallow, deep, input}), Matrix::phi, {6, 6});
  check_entries(Linearization({shallow, deep, input}), Matrix::psi, {60});
  check_entries(Linearization({deep, shallow, input}), Matrix::phi, {6, 6});
  BOOST_TEST(says(Linearization({shallow, deep}), "rests on the conjecture"));
}

// At mean m and variance r, x^2 has mean m^2 + r, slope 2 m and residual 2 r^2, and a cross term 2 c^2.
BOOST_AUTO_TEST_CASE(squares_carry_a_mean_for_each_neuron) {
  const Linearization network({{layer(student_weights(), "x^2"), layer(matrix({1, 0, 1, -1}, 2), "x^2")},
                               {layer(teacher_weights(), "x^2"), layer(matrix({0, 1, 1, 1}, 2), "x^2")}});
  // After one layer the means are (1, 5) and (1, 1), Omega = diag(2, 50), Psi = diag(2, 2) and Phi = diag(2, 8).
  check_entries(network, Matrix::omega, {4 * 2 + 2 * 4, -16 * 2, -16 * 2, 64 * 52 + 2 * 52 * 52});
  check_entries(network, Matrix::phi, {0, 2 * 4 * 2, -8 * 2 * -8, -8 * 4 * -6 + 2 * 36});
  BOOST_TEST(says(network, "per-neuron"));
}

BOOST_AUTO_TEST_CASE(a_dead_neuron_has_no_variance) {
  const Array weights = matrix({0, 0, 0.3_q, 0.4_q}, 2);
  const Linearization network({{layer(weights, "sigmoid")}, {layer(weights, "softplus")}});
  const std::vector<Value> omega = network.entries(Matrix::omega);
  BOOST_TEST((omega[0].enclosure().is_zero() && omega[1].enclosure().is_zero() && omega[3].enclosure().is_positive()));
  const std::vector<LayerCoefficients> rows = network.coefficients();
  BOOST_TEST(agrees(*rows[0].mean, 0.5_q));
  for (const LayerCoefficients& row : rows) BOOST_TEST((row.slope.is_certified() && row.residual.is_certified()));
}

// The first layer's mean is exp(-5e7), and its variance is 1/2 but for terms as small.
BOOST_AUTO_TEST_CASE(a_vanishingly_small_mean_is_carried) {
  const Linearization network({{layer(matrix({10'000}, 1), "cos"), layer(matrix({2}, 1), "relu(tanh(x))")}});
  const Ball truth = Activation("relu(tanh(x))").constants(2).eta.enclose(128);
  BOOST_TEST(agrees(network.entries(Matrix::omega).at(0), truth));
}

BOOST_AUTO_TEST_CASE(a_teacher_equal_to_the_student_gives_three_equal_matrices) {
  for (const char* activation : {"tanh", "relu", "sign", "gelu"}) {
    const std::vector<Layer> layers(3, layer(matrix({0.9_q, 0.1_q, -0.3_q, 0.7_q}, 2), activation));
    const Linearization network({layers, layers});
    const std::vector<Value> omega = network.entries(Matrix::omega, Accuracy::digits(25));
    const std::vector<Value> phi = network.entries(Matrix::phi);
    for (std::size_t i = 0; i < 4; ++i) BOOST_TEST(agrees(phi[i], omega[i].enclosure()), activation);
  }
}

// At gamma = 0 with n = 3 samples of p = 2 features, the error is the noise times n / (n - p).
BOOST_AUTO_TEST_CASE(a_student_equal_to_its_teacher_has_no_bias) {
  const Array weights = matrix({1, 0.1_q, 0.3_q, 1}, 2);
  for (const auto& [f, g] : {std::pair("tanh", "tanh(x)"), std::pair("relu", "(x+abs(x))/2")}) {
    const Linearization network({{layer(weights, f)}, {layer(weights, g)}});
    const Ridge ridge(DenseCovariance(network.omega()), TeacherLabels{network.psi(), network.phi(), {1, 1}, 0.1_q});
    BOOST_TEST(agrees(ridge.error(3, 0).error, 0.3_q), f);
    BOOST_TEST(ridge.error(3, 0).bias->enclosure().is_zero(), f);
  }
}

BOOST_AUTO_TEST_CASE(twin_layers_hand_on_to_different_ones) {
  const Layer first = layer(student_weights(), "identity");
  const Linearization network({{first, layer(matrix({1, 0}, 2), "x^3")}, {first, layer(matrix({0, 1}, 2), "x^3")}});
  check_entries(network, Matrix::psi, {15 * 125});
  check_entries(network, Matrix::phi, {3 * 15 + 6});
}

// Var erf(z) = (2 / pi) asin(2 v / (1 + 2 v)), and orthogonal weights keep Omega a multiple of the identity.
BOOST_AUTO_TEST_CASE(a_deep_network_is_proved_at_the_first_attempt) {
  Ball variance(1, 400);
  for (int depth = 0; depth < 100; ++depth) variance = 2 * (1 - 1 / (1 + 2 * variance)).map(arb_asin) / Ball::pi(400);
  const Linearization network({std::vector(100, layer(matrix({0.6_q, 0.8_q, -0.8_q, 0.6_q}, 2), "1*erf(x)"))});
  const Value entry = network.entries(Matrix::omega).at(0);
  BOOST_TEST((agrees(entry, variance) && entry.bits() == Accuracy().first_bits()));
}

// At unit variance, relu has the variance (1 - 1 / pi) / 2.
BOOST_AUTO_TEST_CASE(wide_sparse_weights_give_exact_zeros) {
  constexpr std::size_t width = 20;
  std::vector<Rational> identity(width * width);
  for (std::size_t i = 0; i < width; ++i) identity[i * width + i] = 1;
  const Linearization network({{layer(matrix(identity, width), "relu"), layer(matrix(identity, width), "identity")}});
  const std::vector<Value> omega = network.entries(Matrix::omega);
  BOOST_TEST((agrees(omega[0], (1 - 1 / Ball::pi(200)) / 2) && omega[1].enclosure().is_zero()));
}

// Each would take minutes. The handler stands for a user who sees the progress of an integral, and then stops it.
BOOST_AUTO_TEST_CASE(long_integrals_show_progress_and_can_be_interrupted) {
  detail::set_progress_handler([](std::string_view task, std::size_t, std::size_t) {
    if (task == "integrating the activation") detail::request_interrupt();
  });
  for (const char* activation : {"mish", "softsign"}) {
    const Linearization network({std::vector(50, layer(student_weights(), activation))});
    BOOST_CHECK_THROW(std::ignore = network.coefficients(Accuracy::digits(1800)), detail::Interrupted);
    detail::request_interrupt(false);
  }
  detail::set_progress_handler({});
}

BOOST_AUTO_TEST_CASE(networks_that_do_not_fit_together_are_refused) {
  const Layer square = layer(student_weights(), "tanh");
  const Layer wide = layer(matrix({1, 2, 3}, 3), "tanh");
  for (const Network& network :
       {Network{}, Network{{square, wide}}, Network{{square}, {wide}}, Network{{square}, {}, matrix({1}, 1)},
        Network{{square}, {}, matrix({1, 0.5_q, 0, 1}, 2)}, Network{{square}, {}, matrix({1, 2, 2, 1}, 2)}}) {
    BOOST_CHECK_THROW(Linearization{network}, InputError);
  }
  BOOST_CHECK_THROW((void)Linearization({{square}}).phi(), InputError);
  BOOST_TEST(says(Linearization({{square}, {}, matrix({1, 1e-12_q, 0, 1}, 2)}), "symmetric part"));
}
