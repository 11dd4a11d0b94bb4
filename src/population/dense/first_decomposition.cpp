// The decomposition in double. A product X Y of matrices with entries up to 1 is taken in two parts,
//
//     X Y = X' Y' + (X' Y'' + X'' Y),
//
// where X' is X rounded to a multiple of 2^-w, and X'' = X - X'. The first part is exact, and the rounding errors of
// the second are 2^-w of those of a plain product. No rounding mode is set.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <span>

#include "numeric/floating_point_guard.hpp"
#include "numeric/lapack.hpp"
#include "numeric/parallel.hpp"
#include "numeric/supervision.hpp"
#include "population/dense/decomposition.hpp"
#include "population/dense/norm_bound.hpp"

namespace rmtcert::detail {
namespace {

constexpr std::size_t block_rows = 512;
constexpr int mantissa_bits = std::numeric_limits<double>::digits;

Ball exactly(double x) { return Ball::from_double(x, Ball::default_bits); }

Ball norm_of(std::span<const double> entries) {
  NormBound norm;
  for (const double x : entries) norm.add(x);
  return norm.bound();
}

/// The two parts of products whose sums have `length` terms.
class Splitter {
 public:
  explicit Splitter(std::size_t length)
      : length_(length), width_(exact_width(length)), shift_(std::ldexp(1.5, mantissa_bits - 1 - width_)) {}

  /// x', for |x| <= 1. The difference x - x' is exact.
  [[nodiscard]] double head(double x) const { return (x + shift_) - shift_; }

  struct Parts {
    std::vector<double> head;
    std::vector<double> tail;
  };
  [[nodiscard]] Parts split(std::span<const double> entries) const {
    Parts parts{std::vector<double>(entries.size()), std::vector<double>(entries.size())};
    for (std::size_t k = 0; k < entries.size(); ++k) {
      parts.head[k] = head(entries[k]);
      parts.tail[k] = entries[k] - parts.head[k];
    }
    return parts;
  }

  /// Bounds the Frobenius norm of the rounding errors of the second part, from the norms of the square matrix X and
  /// of Y, which has `y_count` entries.
  [[nodiscard]] Ball rounding_error(const Ball& x_norm, const Ball& y_norm, std::size_t y_count) const {
    const Ball x_tail = ldexp(Ball(length_), -width_ - 1);
    const Ball y_tail = ldexp(sqrt(Ball(y_count)), -width_ - 1);
    return roundings(2 * length_ + 2) * ((x_norm + x_tail) * y_tail + x_tail * y_norm) + underflows();
  }

 private:
  std::size_t length_;
  int width_;
  double shift_;
};

/// Rounds balls to doubles of size at most 1, in units of 2^exponent.
class Rounder {
 public:
  void cover(arb_srcptr x) {
    if (arf_is_special(arb_midref(x)) != 0) return;
    const long bound = arf_abs_bound_lt_2exp_si(arb_midref(x));
    exponent_ = is_set_ ? std::max(exponent_, bound) : bound;
    is_set_ = true;
  }
  [[nodiscard]] long exponent() const { return exponent_; }

  /// Call it only after `cover` has seen every ball. The error counts `copies` times in the norm.
  double round(arb_srcptr x, int copies = 1) {
    arb_mul_2exp_si(scaled_.get(), x, -exponent_);
    const double rounded = scaled_.is_finite() ? arf_get_d(arb_midref(scaled_.get()), ARF_RND_NEAR) : 0;
    mag_struct* const radius = arb_radref(scaled_.get());
    if (!scaled_.is_finite()) mag_inf(radius);
    for (int copy = 0; copy < copies; ++copy) {
      mag_addmul(arb_radref(squared_radii_.get()), radius, radius);
      norm_.add(rounded);
    }
    return rounded;
  }
  /// The distance from the doubles to any points of the balls.
  [[nodiscard]] Ball error() const {
    return sqrt(ball_of(arb_radref(squared_radii_.get()))) + ldexp(norm_.bound(), -mantissa_bits) + underflows();
  }

 private:
  long exponent_ = 0;
  bool is_set_ = false;
  Ball scaled_;
  Ball squared_radii_;
  NormBound norm_;
};

class DoubleBasis final : public Basis {
 public:
  explicit DoubleBasis(DoubleMatrix vectors)
      : vectors_(std::move(vectors)),
        entries_(entries_of(vectors_)),
        size_(vectors_.rows()),
        norm_(norm_of(entries_)) {}
  DoubleBasis(const DoubleBasis&) = delete;

  [[nodiscard]] std::span<const double> doubles() const override { return entries_; }
  [[nodiscard]] const Ball& norm() const { return norm_; }

  [[nodiscard]] NearVector times(const std::vector<Ball>& x, Side side) const override {
    if (std::all_of(x.begin(), x.end(), [](const Ball& entry) { return entry.is_zero(); })) return {x, Ball()};
    const FloatingPointGuard guard;
    Rounder rounder;
    for (const Ball& entry : x) rounder.cover(entry.get());
    std::vector<double> rounded;
    for (const Ball& entry : x) rounded.push_back(rounder.round(entry.get()));

    const Splitter splitter(size_);
    const Splitter::Parts parts = splitter.split(rounded);
    std::vector<double> first(size_);
    std::vector<double> second(size_);
    for (std::size_t i = 0; i < size_; ++i) {
      for (std::size_t j = 0; j < size_; ++j) {
        const auto [out, in] = side == Side::plain ? std::pair(i, j) : std::pair(j, i);
        const double entry = entries_[i * size_ + j];
        const double head = splitter.head(entry);
        first[out] += head * parts.head[in];
        second[out] += head * parts.tail[in] + (entry - head) * rounded[in];
      }
    }
    std::vector<Ball> sums;
    for (std::size_t i = 0; i < size_; ++i)
      sums.push_back(ldexp(exactly(first[i]) + exactly(second[i]), rounder.exponent()));
    NearVector product = NearVector::of(std::move(sums));
    // The spectral norm of V is below 2 wherever a decomposition is certified.
    product.error +=
        ldexp(splitter.rounding_error(norm_, norm_of(rounded), size_) + 2 * rounder.error(), rounder.exponent());
    return product;
  }

  [[nodiscard]] BallMatrix matrix() const override {
    BallMatrix result(size_, size_);
    for (std::size_t k = 0; k < entries_.size(); ++k) arb_set_d(result(k / size_, k % size_), entries_[k]);
    return result;
  }

 private:
  DoubleMatrix vectors_;
  std::span<const double> entries_;
  std::size_t size_;
  Ball norm_;
};

/// Bounds |V V^T - I|. The error of a plain product will do, since alpha enters the results at second order.
Ball bound_skew(const DoubleBasis& basis, std::size_t size) {
  const DoubleMatrix products = gram(as_rows(basis.doubles(), size), Transpose::second);
  const std::span<const double> entries = entries_of(products);
  NormBound below;
  NormBound diagonal;
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < i; ++j) below.add(entries[i * size + j]);
    diagonal.add(entries[i * size + i] - 1);
  }
  return 2 * (below.bound() + diagonal.bound()) + roundings(size + 1) * basis.norm() * basis.norm() + underflows();
}

/// The norms of the computed residual, and of the results of the three roundings that form it.
struct ResidualNorms {
  NormBound residual;
  NormBound scaled;
  NormBound difference;
};

/// Bounds the Frobenius norm of V A - Lambda V.
Ball bound_residual(const ScaledMatrix& a, const DoubleBasis& basis, const std::vector<double>& eigenvalues) {
  const std::size_t size = a.size;
  const Splitter splitter(size);
  const Splitter::Parts right = splitter.split(a.entries);
  std::vector<ResidualNorms> blocks((size + block_rows - 1) / block_rows);
  std::atomic<std::size_t> done = 0;
  parallel_for(blocks.size(), [&](std::size_t block) {
    const std::size_t first_row = block * block_rows;
    const std::size_t rows = std::min(block_rows, size - first_row);
    const std::span<const double> vectors = basis.doubles().subspan(first_row * size, rows * size);
    const Splitter::Parts left = splitter.split(vectors);
    const auto product = [&](std::span<const double> x, std::span<const double> y) {
      return multiply(as_rows(x, size), as_rows(y, size), Transpose::second);
    };
    const DoubleMatrix first = product(left.head, right.head);
    const DoubleMatrix second = product(left.head, right.tail) + product(left.tail, a.entries);
    ResidualNorms norms;
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t k = row * size; k < (row + 1) * size; ++k) {
        const double scaled = eigenvalues[first_row + row] * vectors[k];
        const double difference = first.data()[k] - scaled;
        norms.scaled.add(scaled);
        norms.difference.add(difference);
        norms.residual.add(difference + second.data()[k]);
      }
    }
    blocks[block] = norms;
    report_progress("the proof of the eigenvalues", ++done, blocks.size());
  });

  ResidualNorms all;
  for (const ResidualNorms& block : blocks) {
    all.residual.add(block.residual);
    all.scaled.add(block.scaled);
    all.difference.add(block.difference);
  }
  return all.residual.bound() + roundings(1) * (all.residual.bound() + all.scaled.bound() + all.difference.bound()) +
         splitter.rounding_error(basis.norm(), norm_of(a.entries), size * size);
}

}  // namespace

ScaledMatrix ScaledMatrix::of(const BallMatrix& matrix) {
  const FloatingPointGuard guard;
  const std::size_t size = matrix.rows();
  Rounder rounder;
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j <= i; ++j) rounder.cover(matrix(i, j));
  }
  std::vector<double> entries(size * size);
  for (std::size_t i = 0; i < size; ++i) {
    check_interrupt();
    for (std::size_t j = 0; j <= i; ++j) {
      entries[i * size + j] = entries[j * size + i] = rounder.round(matrix(i, j), i == j ? 1 : 2);
    }
  }
  return {size, std::move(entries), rounder.exponent(), rounder.error()};
}

ScaledMatrix ScaledMatrix::of(const FastMatrix& matrix) {
  const FloatingPointGuard guard;
  const std::size_t size = matrix.rows();
  std::vector<double> entries(size * size);
  double largest = 0;
  NormBound error;
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      const fast::RoughBall<double> entry = rough(matrix(i, j).ball());
      entries[i * size + j] = entries[j * size + i] = entry.mid;
      largest = std::max(largest, std::abs(entry.mid));
      for (int copy = i == j ? 1 : 0; copy < 2; ++copy) error.add(entry.radius);
    }
  }
  const int exponent = std::ilogb(largest) + 1;
  for (const double factor = std::ldexp(1, -exponent); double& entry : entries) entry *= factor;
  return {size, std::move(entries), exponent, ldexp(error.bound(), -exponent) + underflows()};
}

Decomposition decompose(const ScaledMatrix& omega) {
  const FloatingPointGuard guard;
  const std::size_t size = omega.size;
  auto [eigenvalues, vectors, has_converged] = solve_eigenproblem(as_rows(omega.entries, size));
  // Any V and Lambda may be certified, so these are made to fit the proof, whatever LAPACK returned.
  for (double& entry : entries_of(vectors)) entry = std::isnan(entry) ? 0 : std::clamp(entry, -1.0, 1.0);
  for (double& value : eigenvalues) value = std::isfinite(value) ? value : 0;

  const auto basis = std::make_shared<DoubleBasis>(std::move(vectors));
  Decomposition result{.basis = basis};
  for (const double value : eigenvalues) result.eigenvalues.push_back(ldexp(exactly(value), omega.exponent));
  if (size == 0) return result;
  const Ball skew = bound_skew(*basis, size);
  // V (Omega - A) is at most |V| <= 1 + alpha times the distance from Omega to A.
  result.certify(skew, ldexp(bound_residual(omega, *basis, eigenvalues) + (1 + skew) * omega.error, omega.exponent));
  return result;
}

}  // namespace rmtcert::detail
