#include "sampling/random.hpp"

#include <cmath>
#include <numeric>

#include "numeric/supervision.hpp"

namespace rmtcert::sampling {

Random::Random(std::uint64_t seed, std::uint64_t stream, std::uint64_t substream) {
  // std::seed_seq keeps the low 32 bits of each word.
  std::seed_seq words{seed, seed >> 32, stream, stream >> 32, substream, substream >> 32};
  engine_.seed(words);
}

double Random::uniform() { return static_cast<double>((engine_() >> 11) + 1) * 0x1p-53; }

// The ratio of uniforms: v / u is normal for (u, v) uniform on the region v^2 <= -4 u^2 log u. Leva's two
// ellipses, one inside the region and one around it, settle 99% of the trials. The result is one IEEE quotient,
// and the platform's logarithm matters only to a trial within an ulp of the boundary.
double Random::normal() {
  while (true) {
    const double u = uniform();
    const double v = 1.7156 * (uniform() - 0.5);
    const double x = u - 0.449871;
    const double y = std::abs(v) + 0.386595;
    const double ellipse = x * x + y * (0.19600 * y - 0.25472 * x);
    if (ellipse < 0.27597 || (ellipse <= 0.27846 && v * v <= -4 * u * u * std::log(u))) return v / u;
  }
}

std::size_t Random::below(std::size_t bound) {
  // Without the first 2^64 mod bound words, every remainder is equally likely.
  const std::uint64_t surplus = -static_cast<std::uint64_t>(bound) % bound;
  while (true) {
    const std::uint64_t word = engine_();
    if (word >= surplus) return word % bound;
  }
}

std::vector<std::size_t> Random::permutation(std::size_t count) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), std::size_t{0});
  for (std::size_t i = 0; i + 1 < count; ++i) std::swap(order[i], order[i + below(count - i)]);
  return order;
}

Matrix Random::normal_matrix(std::size_t rows, std::size_t columns, double deviation) {
  Matrix matrix(rows, columns);
  for (Eigen::Index i = 0; i < matrix.rows(); ++i) {
    detail::check_interrupt();
    for (double& entry : matrix.row(i)) entry = deviation * normal();
  }
  return matrix;
}

}  // namespace rmtcert::sampling
