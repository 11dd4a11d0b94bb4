// The linearised covariances against those of sampled features.
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numbers>

#include "rmtcert/network/linearization.hpp"
#include "support/sampler.hpp"

namespace {

using namespace rmtcert;
using Vector = std::vector<double>;

constexpr std::size_t width = 40;
constexpr int samples = 12'000;

double normal(test::Sampler& draw) {
  const double radius = std::sqrt(-2 * std::log(1 - draw.uniform(0, 1)));
  return radius * std::cos(draw.uniform(0, 2 * std::numbers::pi));
}

/// Row i of the teacher has this correlation with row i of the student. Every row has length 1.5.
Network draw_network(test::Sampler& draw, const std::vector<const char*>& student,
                     const std::vector<const char*>& teacher, double correlation) {
  const auto layer = [](Vector weights, const char* activation) {
    for (std::size_t row = 0; row < weights.size(); row += width) {
      double square = 0;
      for (std::size_t j = 0; j < width; ++j) square += weights[row + j] * weights[row + j];
      for (std::size_t j = 0; j < width; ++j) weights[row + j] *= 1.5 / std::sqrt(square);
    }
    return Layer{Array(std::move(weights), width), Activation(activation)};
  };
  Network network;
  for (std::size_t depth = 0; depth < teacher.size(); ++depth) {
    Vector w(width * width);
    Vector v(width * width);
    for (std::size_t i = 0; i < w.size(); ++i) {
      w[i] = normal(draw);
      v[i] = correlation * w[i] + std::sqrt(1 - correlation * correlation) * normal(draw);
    }
    if (depth < student.size()) network.student.push_back(layer(w, student[depth]));
    network.teacher.push_back(layer(v, teacher[depth]));
  }
  return network;
}

Vector features(const std::vector<Layer>& layers, Vector x) {
  for (const Layer& layer : layers) {
    Vector next(width);
    const double* weight = layer.weights.doubles().data();
    const double* input = x.data();
    for (double& feature : next) {
      for (std::size_t j = 0; j < width; ++j) feature += *weight++ * input[j];
      feature = layer.activation(feature);
    }
    x = std::move(next);
  }
  return x;
}

/// Of two lists of sampled features.
Vector covariance(const std::vector<Vector>& a, const std::vector<Vector>& b) {
  Vector result(width * width);
  Vector mean_a(width);
  Vector mean_b(width);
  for (int sample = 0; sample < samples; ++sample) {
    double* entry = result.data();
    const double* right = b[sample].data();
    for (std::size_t i = 0; i < width; ++i) {
      const double left = a[sample][i] / samples;
      for (std::size_t j = 0; j < width; ++j) *entry++ += left * right[j];
      mean_a[i] += left;
      mean_b[i] += right[i] / samples;
    }
  }
  for (std::size_t i = 0; i < result.size(); ++i) result[i] -= mean_a[i / width] * mean_b[i % width];
  return result;
}

double distance(const Vector& a, const Vector& b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
  return std::sqrt(sum);
}

/// The linearisation errs by O(1) in Frobenius norm, in a matrix of norm O(sqrt(width)), and sampling adds a share of
/// about sqrt(width / samples). The average of the diagonal, where the residuals are, errs by the square of that share.
void check_close(const Vector& predicted, const Vector& sampled) {
  const double size = distance(sampled, Vector(sampled.size()));
  const double share = 1 / std::sqrt(width) + std::sqrt(static_cast<double>(width) / samples);
  double excess = 0;
  for (std::size_t i = 0; i < predicted.size(); i += width + 1) excess += predicted[i] - sampled[i];
  BOOST_TEST(distance(predicted, sampled) < share * size);
  BOOST_TEST(std::abs(excess) / width < share * share * size / std::sqrt(width));
}

void check_network(const std::vector<const char*>& student, const std::vector<const char*>& teacher,
                   double correlation) {
  test::Sampler draw;
  Network network = draw_network(draw, student, teacher, correlation);
  std::vector<Vector> first;
  std::vector<Vector> second;
  for (int sample = 0; sample < samples; ++sample) {
    Vector x(width);
    for (double& entry : x) entry = normal(draw);
    first.push_back(features(network.student, x));
    second.push_back(features(network.teacher, x));
  }
  const Linearization linearised(network);
  BOOST_TEST_CONTEXT("Omega") check_close(linearised.omega().approximate(), covariance(first, first));
  BOOST_TEST_CONTEXT("Psi") check_close(linearised.psi().approximate(), covariance(second, second));
  const Vector phi = linearised.phi().approximate();
  const Vector sampled = covariance(first, second);
  BOOST_TEST_CONTEXT("Phi") check_close(phi, sampled);

  // The samples tell the cross term from its absence.
  if (student.size() != teacher.size()) return;
  for (Layer& layer : network.teacher) layer.has_independent_rows = true;
  BOOST_TEST(distance(Linearization(network).phi().approximate(), sampled) > 1.5 * distance(phi, sampled));
}

}  // namespace

BOOST_AUTO_TEST_CASE(odd_networks_with_opposed_rows) { check_network({"tanh", "tanh"}, {"sign", "erf"}, -0.9); }
BOOST_AUTO_TEST_CASE(relu_networks_with_aligned_rows) {
  check_network({"relu", "relu"}, {"relu", "leaky_relu(0.2)"}, 0.9);
}
BOOST_AUTO_TEST_CASE(mixed_forms_at_unequal_depths) { check_network({"tanh"}, {"softplus", "tanh", "relu"}, 0.5); }
