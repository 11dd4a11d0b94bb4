// A population covariance Omega given as a whole matrix. Results are proved for the matrix as given, not for its
// rounded eigenvalues. See docs/reference/populations.md. Copies are cheap, and safe to share between threads.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rmtcert/population/real_matrix.hpp"

namespace rmtcert {

namespace detail {
class DenseSource;
}

enum class Centring { subtract_mean, none };

class DenseCovariance {
 public:
  /// Asymmetry at the level of rounding is removed by taking (Omega + Omega^T) / 2, and `notes` says so.
  /// Throws InputError if the matrix is not square, or is plainly asymmetric.
  explicit DenseCovariance(RealMatrix matrix);
  /// X^T X / rows, exactly, for a matrix X with one sample in each row.
  [[nodiscard]] static DenseCovariance of_features(Array features, Centring centring = Centring::subtract_mean);

  /// The same eigenvectors, with every negative eigenvalue replaced by zero.
  [[nodiscard]] DenseCovariance clipped() const;
  /// The same eigenvectors, with all but the `rank` largest eigenvalues replaced by zero.
  [[nodiscard]] DenseCovariance truncated(std::size_t rank) const;

  /// The number of rows, p.
  [[nodiscard]] std::size_t size() const;
  /// What was done to the input, in words.
  [[nodiscard]] std::vector<std::string> notes() const;
  /// The entries as doubles, row by row, before any clipping or truncation: estimates.
  [[nodiscard]] std::vector<double> approximate() const;
  /// The samples as given, or null if it was not made from features.
  [[nodiscard]] const Array* features() const;
  [[nodiscard]] Centring centring() const;

  [[nodiscard]] bool is_clipped() const { return is_clipped_; }
  /// The argument of `truncated`, if that was called.
  [[nodiscard]] std::optional<std::size_t> kept_rank() const { return kept_rank_; }
  [[nodiscard]] const detail::DenseSource& source() const { return *source_; }

 private:
  explicit DenseCovariance(std::shared_ptr<const detail::DenseSource> source) : source_(std::move(source)) {}

  std::shared_ptr<const detail::DenseSource> source_;
  bool is_clipped_ = false;
  std::optional<std::size_t> kept_rank_;
};

}  // namespace rmtcert
