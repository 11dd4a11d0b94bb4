// The covariances of deep features, linearised layer by layer. For a student x -> f_L(W_L ... f_1(W_1 x)), a
// teacher with layers (V, g), and centred Gaussian x: Omega is the covariance of the student's features, Psi that
// of the teacher's, and Phi their cross-covariance. See docs/reference/networks.md.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rmtcert/activation/activation.hpp"
#include "rmtcert/population/real_matrix.hpp"

namespace rmtcert {

namespace detail {
class NetworkModel;
}

struct Layer {
  Array weights;  ///< a row for each neuron, used as it is: no factor 1 / sqrt(inputs) is applied
  Activation activation;
  /// E[w w^T] for a row w. Without it, the average over the rows of `weights` is taken.
  std::optional<Array> row_covariance;
  /// For a teacher's layer: E[w v^T], for a row v of it and the same row w of the student's layer at its depth.
  std::optional<Array> cross_row_covariance;
  /// For a teacher's layer: its rows are independent of the student's, although the widths are equal.
  bool has_independent_rows = false;
};

struct Network {
  std::vector<Layer> student;
  std::vector<Layer> teacher;             ///< may be empty
  std::optional<Array> input_covariance;  ///< the identity if absent
  /// Use the per-neuron form in every layer, and not only from the first activation that is not odd.
  bool is_per_neuron = false;
};

/// What one neuron, or every neuron of a layer, does to its Gaussian input z.
struct LayerCoefficients {
  enum class Part { student, teacher, cross };

  Part part = Part::student;
  std::size_t layer = 0;              ///< from 1
  std::optional<std::size_t> neuron;  ///< from 1; absent where the layer's neurons share their coefficients
  /// Var z. For `cross`, the covariance of the two inputs.
  Value variance;
  /// Cov(z, f(z)) / Var z. For `cross`, the product of the two slopes.
  Value slope;
  /// Var f(z) - slope^2 Var z, which is added to the diagonal. For `cross` the same of the covariance, of either sign.
  Value residual;
  /// E f(z); absent for `cross`.
  std::optional<Value> mean;
};

/// Immutable, cheap to copy, and safe to share between threads.
class Linearization {
 public:
  enum class Matrix { omega, psi, phi };

  /// Throws InputError if the sizes do not fit, or a covariance is plainly asymmetric or indefinite.
  explicit Linearization(Network network);

  [[nodiscard]] const Network& network() const;
  [[nodiscard]] bool has_teacher() const;
  [[nodiscard]] RealMatrix omega() const;
  /// These two throw InputError if there is no teacher. Phi has a row for each of the student's features.
  [[nodiscard]] RealMatrix psi() const;
  [[nodiscard]] RealMatrix phi() const;

  /// The entries of one of them, row by row. Digits count against the product of the two features' deviations.
  [[nodiscard]] std::vector<Value> entries(Matrix matrix, const Accuracy& accuracy = {}) const;
  /// The same as correctly rounded doubles, which is far quicker. Throws UndecidedError if one is undecided.
  [[nodiscard]] std::vector<double> entries_binary64(Matrix matrix) const;
  /// Layer by layer: the student, the teacher, then their cross term where rows are paired.
  [[nodiscard]] std::vector<LayerCoefficients> coefficients(const Accuracy& accuracy = {}) const;
  /// The conventions used, and whether the linearisation rests on the theorem or on the conjecture.
  [[nodiscard]] const std::vector<std::string>& notes() const;

 private:
  std::shared_ptr<const detail::NetworkModel> model_;
  RealMatrix omega_;
};

}  // namespace rmtcert
