// The method of refinement.cpp in the fast arithmetic, with its corrections in plain doubles. Again only `measure`
// proves anything.
#include "numeric/floating_point_guard.hpp"
#include "numeric/lapack.hpp"
#include "numeric/supervision.hpp"
#include "population/dense/decomposition.hpp"
#include "population/dense/norm_bound.hpp"

namespace rmtcert::detail {
namespace {

using FineEntry = fast::FastBall<double>;

/// The distance that is aimed at, below the matrix's norm. One step usually reaches it, and a cluster needs two.
constexpr int fast_goal_bits = 82;
constexpr int most_fast_steps = 4;
constexpr int two_double_bits = 106;

class FastBasis final : public Basis {
 public:
  explicit FastBasis(FastMatrix vectors) : vectors_(std::move(vectors)) {}

  [[nodiscard]] NearVector times(const std::vector<Ball>& x, Side side) const override {
    const Ball norm = norm_bound(x);
    if (norm.is_zero()) return {x, Ball()};
    const FloatingPointGuard guard;
    const long exponent = arf_abs_bound_lt_2exp_si(arb_midref(norm.get()));
    const FastMatrix scaled(BallMatrix::of(x, x.size()), -exponent);
    const Lines lines = side == Side::plain ? vectors_.each_row() : vectors_.each_column();
    std::vector<Ball> product = FastMatrix::inner_products(scaled.each_row(), lines).to_balls().entries();
    for (Ball& entry : product) entry = ldexp(entry, exponent);
    return NearVector::of(std::move(product));
  }

  [[nodiscard]] BallMatrix matrix() const override { return vectors_.to_balls(); }

 private:
  FastMatrix vectors_;
};

/// The point a + b, nearly.
FastValue nudged(const FastValue& a, double b) {
  const DoubleDouble sum = two_sum(a.high, b);
  const DoubleDouble whole = two_sum(sum.high, sum.low + a.low);
  return {whole.high, whole.low, 0};
}

/// A small difference of two matrices.
struct Defect {
  DoubleMatrix estimate;
  Ball norm;   ///< an upper bound, in the Frobenius norm
  Ball floor;  ///< the part of that which is due to radii

  template <class Subtrahend>
  static Defect of(const FastMatrix& matrix, Subtrahend subtrahend) {
    DoubleMatrix estimate(matrix.rows(), matrix.rows());
    NormBound middles, radii;
    for (std::size_t i = 0, k = 0; i < matrix.rows(); ++i) {
      check_interrupt();
      for (std::size_t j = 0; j < matrix.rows(); ++j, ++k) {
        const fast::RoughBall<double> entry = rough(normalized(matrix(i, j).ball() - subtrahend(i, j)));
        estimate.data()[k] = entry.mid;
        middles.add(entry.mid);
        radii.add(entry.radius);
      }
    }
    return {std::move(estimate), middles.bound() + radii.bound(), radii.bound()};
  }
};

class FastRefinement {
 public:
  FastRefinement(const FastMatrix& omega, const Decomposition& start)
      : omega_(omega),
        size_(omega.rows()),
        goal_(ldexp(norm_bound(start.eigenvalues), -fast_goal_bits)),
        vectors_(start.basis->doubles(), size_),
        state_{.bits = two_double_bits} {
    for (const Ball& value : start.eigenvalues) values_.push_back(FastValue::exactly(value.approximate()));
  }

  Decomposition run() && {
    measure();
    for (int steps = 0; steps < most_fast_steps && state_.distance.is_finite() && !is_done(); ++steps) {
      const Ball distance = state_.distance;
      step();
      measure();
      if (is_less(4 * state_.distance, distance) != Truth::yes) break;
    }
    for (const FastValue& value : values_) state_.eigenvalues.push_back(value.to_ball());
    state_.basis = std::make_shared<FastBasis>(std::move(vectors_));
    return std::move(state_);
  }

 private:
  [[nodiscard]] bool is_done() const { return is_less(state_.distance, max(goal_, 4 * residual_.floor)) == Truth::yes; }

  /// Encloses R and V V^T - I for the present V and Lambda, whose radii are zero, and certifies them.
  void measure() {
    const Lines rows = vectors_.each_row();
    gram_ = Defect::of(FastMatrix::inner_products(rows, rows),
                       [](std::size_t i, std::size_t j) { return FineEntry(i == j ? 1 : 0); });
    residual_ = Defect::of(FastMatrix::inner_products(rows, omega_.each_row()),
                           [&](std::size_t i, std::size_t j) { return values_[i].ball() * vectors_(i, j).ball(); });
    state_.certify(gram_.norm, residual_.norm);
  }

  [[nodiscard]] double difference(std::size_t i, std::size_t j) const {
    return (values_[i].high - values_[j].high) + (values_[i].low - values_[j].low);
  }

  void step() {
    std::vector<Ball> centres;
    for (const FastValue& value : values_) centres.push_back(value.to_ball());
    const Clusters clusters(centres, state_.distance);
    DoubleMatrix leading(size_, size_);
    for (std::size_t k = 0; k < size_ * size_; ++k) leading.data()[k] = vectors_(k / size_, k % size_).high;
    const DoubleMatrix coupling = multiply(residual_.estimate, leading, Transpose::second);
    DoubleMatrix& correction = gram_.estimate;
    for (std::size_t i = 0, k = 0; i < size_; ++i) {
      for (std::size_t j = 0; j < size_; ++j, ++k) {
        double& entry = correction.data()[k];
        entry = clusters.of[i] == clusters.of[j] ? -entry / 2 : coupling.data()[k] / difference(i, j);
      }
    }
    const DoubleMatrix change = multiply(correction, leading);
    for (std::size_t i = 0, k = 0; i < size_; ++i) {
      for (std::size_t j = 0; j < size_; ++j, ++k) vectors_.set(i, j, nudged(vectors_(i, j), change.data()[k]));
      values_[i] = nudged(values_[i], coupling.data()[i * size_ + i]);
    }
    for (const std::vector<std::size_t>& cluster : clusters.members) diagonalise(cluster, coupling);
  }

  /// Within a cluster, Omega is now about Lambda + (W + W^T) / 2.
  void diagonalise(const std::vector<std::size_t>& cluster, const DoubleMatrix& coupling) {
    const std::size_t count = cluster.size(), middle = cluster[count / 2];
    if (count == 1) return;
    const auto coupled = [&](std::size_t i, std::size_t j) { return coupling.data()[cluster[i] * size_ + cluster[j]]; };
    DoubleMatrix block(count, count);
    for (std::size_t i = 0, k = 0; i < count; ++i) {
      for (std::size_t j = 0; j < count; ++j, ++k) block.data()[k] = i == j ? 0 : (coupled(i, j) + coupled(j, i)) / 2;
    }
    if (!(block.norm() > goal_.approximate() / static_cast<double>(4 * size_))) return;

    for (std::size_t i = 0; i < count; ++i) block.data()[i * count + i] = difference(cluster[i], middle);
    const auto [offsets, rotation, has_converged] = solve_eigenproblem(std::move(block));
    FastMatrix rows(count, size_);
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = 0; j < size_; ++j) rows.set(i, j, vectors_(cluster[i], j));
    }
    rows = FastMatrix::inner_products(FastMatrix(entries_of(rotation), count).each_row(), rows.each_column());
    const FastValue shift = values_[middle];
    for (std::size_t i = 0; i < count; ++i) {
      values_[cluster[i]] = nudged(shift, offsets[i]);
      for (std::size_t j = 0; j < size_; ++j) vectors_.set(cluster[i], j, nudged(rows(i, j), 0));
    }
  }

  const FastMatrix& omega_;
  std::size_t size_;
  Ball goal_;
  FastMatrix vectors_;
  std::vector<FastValue> values_;
  Defect residual_;
  Defect gram_;
  Decomposition state_;
};

}  // namespace

Decomposition refine_decomposition(const FastMatrix& omega, const Decomposition& start) {
  const FloatingPointGuard guard;
  return FastRefinement(omega, start).run();
}

bool suits_fast_refinement(const FastMatrix& omega) {
  // Within this range, neither the least radius nor a square's underflow is felt.
  constexpr int range_bits = 150;
  constexpr int least_bits = 76;
  NormBound middles, radii;
  for (std::size_t i = 0; i < omega.rows(); ++i) {
    for (std::size_t j = 0; j < omega.rows(); ++j) {
      middles.add(omega(i, j).high + omega(i, j).low);
      radii.add(omega(i, j).radius);
    }
  }
  const Ball norm = middles.bound();
  return is_less(max(ldexp(radii.bound(), least_bits), ldexp(Ball(1), -range_bits)), norm) == Truth::yes &&
         is_less(norm, ldexp(Ball(1), range_bits)) == Truth::yes;
}

}  // namespace rmtcert::detail
