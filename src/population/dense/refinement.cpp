// More digits for a decomposition. With R = V Omega - Lambda V and W = R V^T, Newton's method adds
// W_ij / (lambda_i - lambda_j) times row j of V to row i. Eigenvalues too close for that form a cluster, which is made
// orthonormal and diagonalised in double, after a shift. None of this is trusted: only `measure` proves anything.
#include <algorithm>
#include <bit>

#include "numeric/floating_point_guard.hpp"
#include "numeric/lapack.hpp"
#include "numeric/supervision.hpp"
#include "population/dense/decomposition.hpp"

namespace rmtcert::detail {
namespace {

/// What LAPACK gives already.
constexpr long least_accuracy = 48;

using CloseIndices = std::vector<std::size_t>;

class BallBasis final : public Basis {
 public:
  BallBasis(BallMatrix vectors, int bits) : vectors_(std::move(vectors)), bits_(bits) {}

  [[nodiscard]] NearVector times(const std::vector<Ball>& x, Side side) const override {
    std::vector<Ball> product(x.size(), Ball::zero(bits_));
    for (std::size_t i = 0; i < x.size(); ++i) {
      check_interrupt();
      for (std::size_t j = 0; j < x.size(); ++j) {
        const auto [out, in] = side == Side::plain ? std::pair(i, j) : std::pair(j, i);
        arb_addmul(product[out].get(), vectors_(i, j), x[in].get(), bits_);
      }
    }
    return NearVector::of(std::move(product));
  }

  [[nodiscard]] BallMatrix matrix() const override { return vectors_; }

 private:
  BallMatrix vectors_;
  int bits_;
};

/// About log2(a / b), for positive numbers.
long bits_between(const Ball& a, const Ball& b) {
  constexpr long most = 1L << 24;
  return std::clamp<long>(arf_abs_bound_lt_2exp_si(arb_midref((a / b).get())), -most, most);
}

/// Rounds each midpoint to this precision, and drops the radii.
void round_to_points(BallMatrix& matrix, int bits) {
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    for (std::size_t j = 0; j < matrix.columns(); ++j) {
      arf_set_round(arb_midref(matrix(i, j)), arb_midref(matrix(i, j)), bits, ARF_RND_NEAR);
      mag_zero(arb_radref(matrix(i, j)));
    }
  }
}

/// Keeps the midpoints. Returns a bound on the Frobenius norm of what that changes.
Ball drop_radii(BallMatrix& matrix) {
  Ball squares;
  for (std::size_t k = 0; k < matrix.rows() * matrix.columns(); ++k) {
    mag_struct* const radius = arb_radref(matrix(0, 0) + k);
    mag_addmul(arb_radref(squares.get()), radius, radius);
    mag_zero(radius);
  }
  return magnitude_bound(sqrt(ball_of(arb_radref(squares.get()))));
}

class Refinement {
 public:
  Refinement(BallMatrix omega, const Decomposition& start, int accuracy)
      : omega_(std::move(omega)),
        size_(omega_.rows()),
        blur_(drop_radii(omega_)),
        // Digits far below the blur would gain nothing.
        accuracy_(blur_.is_positive()
                      ? static_cast<int>(std::clamp<long>(bits_between(omega_.norm_bound(), blur_) + 2,
                                                          std::min<long>(least_accuracy, accuracy), accuracy))
                      : accuracy),
        bits_(working_bits(size_, accuracy_)),
        goal_(ldexp(omega_.norm_bound(), -accuracy_)),
        vectors_(start.basis->matrix()),
        state_{.eigenvalues = start.eigenvalues, .bits = bits_} {
    for (Ball& eigenvalue : state_.eigenvalues) eigenvalue = eigenvalue.at_bits(bits_).midpoint();
  }

  Decomposition run() && {
    measure();
    for (int steps = 0; steps < 8 + accuracy_ / 8 && state_.distance.is_finite() && !is_done(); ++steps) {
      const Ball distance = state_.distance;
      const Ball skew = state_.skew;
      step();
      measure();
      const bool has_gained =
          is_less(4 * state_.distance, distance) == Truth::yes || is_less(4 * state_.skew, skew) == Truth::yes;
      if (!has_gained) break;
    }
    // V (Omega - its midpoints) is at most |V| <= 1 + alpha times the blur.
    state_.certify(state_.skew, residual_.norm_bound() + (1 + state_.skew) * blur_);
    state_.basis = std::make_shared<BallBasis>(std::move(vectors_), bits_);
    return std::move(state_);
  }

 private:
  [[nodiscard]] bool is_done() const {
    return is_less(state_.distance, goal_) == Truth::yes && is_less(ldexp(state_.skew, accuracy_ / 3), 1) == Truth::yes;
  }

  /// Encloses R and V V^T - I for the present V and Lambda, and certifies them.
  void measure() {
    residual_ = inner_products(vectors_, omega_, bits_);
    gram_ = inner_products(vectors_, vectors_, bits_);
    for (std::size_t i = 0; i < size_; ++i) {
      check_interrupt();
      for (std::size_t j = 0; j < size_; ++j) {
        arb_submul(residual_(i, j), vectors_(i, j), state_.eigenvalues[i].get(), bits_);
      }
      arb_sub_ui(gram_(i, i), gram_(i, i), 1, bits_);
    }
    state_.certify(gram_.norm_bound(), residual_.norm_bound());
  }

  /// The precision of a product that is a correction of this relative size.
  [[nodiscard]] int bits_for(const Ball& part, const Ball& whole) const {
    return static_cast<int>(std::clamp<long>(bits_ + bits_between(part, whole), 32, bits_));
  }

  void step() {
    const Clusters clusters(state_.eigenvalues, state_.distance);
    round_to_points(residual_, bits_);
    const BallMatrix coupling = inner_products(residual_, vectors_, bits_for(state_.distance, ldexp(goal_, accuracy_)));
    residual_ = BallMatrix();
    const BallMatrix correction = newton_correction(coupling, clusters);
    const Ball change = correction.norm_bound();
    arb_mat_add(vectors_.get(), vectors_.get(),
                inner_products(correction, vectors_.transposed(), bits_for(change, 1)).get(), bits_);
    round_to_points(vectors_, bits_);

    // A rotation in double spoils the orthogonality, so it is left out where the next residual would hide its gain.
    const Ball negligible = max(16 * state_.distance * (change + state_.skew), goal_ / Ball(4 * size_));
    for (const CloseIndices& cluster : clusters.members) diagonalise(cluster, coupling, negligible);
  }

  /// Overwrites the Gram matrix, whose entries it needs inside the clusters.
  BallMatrix newton_correction(const BallMatrix& coupling, const Clusters& clusters) {
    BallMatrix correction = std::move(gram_);
    for (std::size_t i = 0; i < size_; ++i) {
      check_interrupt();
      for (std::size_t j = 0; j < size_; ++j) {
        if (clusters.of[i] == clusters.of[j]) {
          arb_div_si(correction(i, j), correction(i, j), -2, bits_);
        } else {
          arb_div(correction(i, j), coupling(i, j), (state_.eigenvalues[i] - state_.eigenvalues[j]).get(), bits_);
        }
      }
    }
    round_to_points(correction, bits_);
    return correction;
  }

  /// Within a cluster, Omega is now about Lambda + (W + W^T) / 2.
  void diagonalise(const CloseIndices& cluster, const BallMatrix& coupling, const Ball& negligible) {
    std::vector<Ball>& values = state_.eigenvalues;
    const std::size_t count = cluster.size();
    BallMatrix block(count, count);
    for (std::size_t i = 0; i < count; ++i) {
      values[cluster[i]] = (values[cluster[i]] + coupling.ball(cluster[i], cluster[i], bits_)).midpoint();
      for (std::size_t j = 0; j < i; ++j) {
        arb_add(block(i, j), coupling(cluster[i], cluster[j]), coupling(cluster[j], cluster[i]), bits_);
        arb_mul_2exp_si(block(i, j), block(i, j), -1);
      }
    }
    round_to_points(block, bits_);
    if (is_less(negligible, block.norm_bound()) != Truth::yes) return;

    const Ball shift = values[cluster[count / 2]];
    for (std::size_t i = 0; i < count; ++i) arb_set(block(i, i), (values[cluster[i]] - shift).get());
    const ScaledMatrix rounded = ScaledMatrix::of(block);
    const auto [offsets, rotation, has_converged] = solve_eigenproblem(as_rows(rounded.entries, count));
    for (std::size_t i = 0; i < count; ++i) {
      values[cluster[i]] = (shift + ldexp(Ball::from_double(offsets[i], bits_), rounded.exponent)).midpoint();
      for (std::size_t j = 0; j < count; ++j) arb_set_d(block(i, j), entries_of(rotation)[i * count + j]);
    }
    rotate(cluster, block);
  }

  void rotate(const CloseIndices& cluster, const BallMatrix& rotation) {
    BallMatrix columns(size_, cluster.size());
    for (std::size_t i = 0; i < cluster.size(); ++i) {
      for (std::size_t k = 0; k < size_; ++k) arb_swap(columns(k, i), vectors_(cluster[i], k));
    }
    BallMatrix rotated = inner_products(rotation, columns, bits_);
    round_to_points(rotated, bits_);
    for (std::size_t i = 0; i < cluster.size(); ++i) {
      for (std::size_t k = 0; k < size_; ++k) arb_swap(rotated(i, k), vectors_(cluster[i], k));
    }
  }

  BallMatrix omega_;  ///< the midpoints
  std::size_t size_;
  Ball blur_;
  int accuracy_;
  int bits_;
  Ball goal_;
  BallMatrix vectors_;
  BallMatrix residual_;
  BallMatrix gram_;
  Decomposition state_;
};

}  // namespace

int working_bits(std::size_t size, int accuracy) { return accuracy + 2 * static_cast<int>(std::bit_width(size)) + 8; }

Decomposition refine_decomposition(BallMatrix omega, const Decomposition& start, int accuracy) {
  const FloatingPointGuard guard;
  return Refinement(std::move(omega), start, accuracy).run();
}

}  // namespace rmtcert::detail
