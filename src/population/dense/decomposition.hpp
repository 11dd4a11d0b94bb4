// Verified eigendecompositions. Let the rows of V be approximate eigenvectors of a symmetric Omega, and Lambda
// approximate eigenvalues. If |V V^T - I| <= alpha < 1 and r is the Frobenius norm of V Omega - Lambda V, then
//
//     Q = (V V^T)^(-1/2) V  is orthogonal,   and   Q Omega Q^T = Lambda + F   with   |F| <= r / sqrt(1 - alpha)
//
// in the Frobenius norm. No gap between eigenvalues is needed. See docs/proofs/dense.md.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "numeric/fast_matrix.hpp"

namespace rmtcert::detail {

/// A symmetric matrix within `error`, in the Frobenius norm, of `entries`, all times 2^exponent. No entry exceeds 1.
struct ScaledMatrix {
  std::size_t size = 0;
  std::vector<double> entries;
  long exponent = 0;
  Ball error;

  /// From the lower triangle of balls that hold a symmetric matrix.
  [[nodiscard]] static ScaledMatrix of(const BallMatrix& matrix);
  /// It must suit a fast refinement.
  [[nodiscard]] static ScaledMatrix of(const FastMatrix& matrix);
};

/// A vector within `error`, in the Euclidean norm, of `entries`, which have radius zero.
struct NearVector {
  std::vector<Ball> entries;
  Ball error;

  [[nodiscard]] static NearVector of(std::vector<Ball> balls);
};

/// The exact matrix V.
class Basis {
 public:
  enum class Side { plain, transposed };

  virtual ~Basis() = default;
  /// V x or V^T x, for an x of radius zero.
  [[nodiscard]] virtual NearVector times(const std::vector<Ball>& x, Side side) const = 0;
  [[nodiscard]] virtual BallMatrix matrix() const = 0;
  /// Row by row; empty unless it is LAPACK's.
  [[nodiscard]] virtual std::span<const double> doubles() const { return {}; }
};

struct Decomposition {
  std::shared_ptr<const Basis> basis;
  std::vector<Ball> eigenvalues;  ///< Lambda, of radius zero, in no order
  Ball skew;                      ///< alpha
  Ball distance;                  ///< the bound on |F|; not finite if the proof failed
  int bits = Ball::default_bits;  ///< the precision of V

  /// Sets `skew` and `distance` from bounds on |V V^T - I| and r.
  void certify(const Ball& alpha, const Ball& residual);
  /// Q v, for every v in the balls.
  [[nodiscard]] NearVector coordinates(std::vector<Ball> vector) const;
};

/// One call of LAPACK, then the proof at the cost of three and a half products in double.
[[nodiscard]] Decomposition decompose(const ScaledMatrix& omega);

/// Improves a decomposition until its distance is about 2^-accuracy of the matrix, or as small as its balls allow, or
/// it stops gaining. The balls of `omega` should have `working_bits(size, accuracy)`.
[[nodiscard]] Decomposition refine_decomposition(BallMatrix omega, const Decomposition& start, int accuracy);
[[nodiscard]] int working_bits(std::size_t size, int accuracy);

/// Improves the result of `decompose` to about 82 bits, in a small part of the time.
[[nodiscard]] Decomposition refine_decomposition(const FastMatrix& omega, const Decomposition& start);
/// Its balls are finite and narrow, and of a moderate size.
[[nodiscard]] bool suits_fast_refinement(const FastMatrix& omega);

/// Runs of eigenvalues that are too close for Newton's method, at a decomposition's distance.
struct Clusters {
  std::vector<std::vector<std::size_t>> members;
  std::vector<std::size_t> of;  ///< the cluster of each eigenvalue

  Clusters(const std::vector<Ball>& values, const Ball& distance);
};

}  // namespace rmtcert::detail
