// Where the entries of a dense covariance come from, and its decompositions, which are computed once. Rows that
// are exactly zero are "dead": every matrix here has only the live rows and columns.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "numeric/memo.hpp"
#include "population/dense/decomposition.hpp"
#include "rmtcert/population/dense.hpp"

namespace rmtcert::detail {

class DenseSource {
 public:
  static constexpr std::size_t max_size = 10'000;
  /// Larger matrices are not examined in rational arithmetic.
  static constexpr std::size_t max_exact_size = 2048;

  struct Facts {
    std::vector<bool> is_live;
    std::vector<std::string> notes;
    long input_bits = 0;
    /// Set for a matrix of samples, which is positive semidefinite and has at most this rank.
    std::optional<std::size_t> sample_rank;
  };

  /// Throws InputError if there are more than `max_size` live rows.
  explicit DenseSource(Facts facts);
  virtual ~DenseSource() = default;

  [[nodiscard]] std::size_t size() const { return facts_.is_live.size(); }
  [[nodiscard]] const std::vector<std::size_t>& live() const { return live_; }
  [[nodiscard]] const std::vector<std::size_t>& dead() const { return dead_; }
  [[nodiscard]] const std::vector<std::string>& notes() const { return facts_.notes; }
  [[nodiscard]] long input_bits() const { return facts_.input_bits; }
  [[nodiscard]] std::optional<std::size_t> sample_rank() const { return facts_.sample_rank; }

  /// The option that gives such a matrix, for messages.
  [[nodiscard]] virtual const char* option() const = 0;
  /// The matrix as it was given, if it was.
  [[nodiscard]] virtual std::optional<RealMatrix> given() const { return std::nullopt; }
  [[nodiscard]] virtual const Array* features() const { return nullptr; }
  [[nodiscard]] virtual Centring centring() const { return Centring::none; }
  /// All the diagonal, dead rows too, if the matrix was given exactly and nothing else is nonzero.
  [[nodiscard]] virtual std::optional<Array> diagonal() const { return std::nullopt; }

  /// Radii are about 2^-bits of the largest entry.
  [[nodiscard]] virtual BallMatrix enclose(int bits) const = 0;
  [[nodiscard]] virtual ScaledMatrix rounded() const;
  /// Null unless the entries are rational, and affordable.
  [[nodiscard]] const Array* exact() const;
  /// True only if the rank, which the caller has proved to be at least this, is proved to be no more.
  [[nodiscard]] bool has_rank(std::size_t rank) const;

  /// Stage 0 is LAPACK's, and stage s has about 48 * 2^s bits; but stage 1 of a large matrix is in the fast arithmetic,
  /// and has about 82. Stages up to `last_stage` are affordable.
  [[nodiscard]] const Decomposition& decomposition(int stage) const;
  [[nodiscard]] int last_stage() const;
  /// The stage that suits a working precision.
  [[nodiscard]] static int stage_for(int bits);

 protected:
  /// The matrix in the fast arithmetic, if that is worth using.
  [[nodiscard]] virtual std::shared_ptr<const FastMatrix> fast_entries() const;
  /// Null unless the matrix is large enough, and what `enclose` gives suits a fast refinement.
  [[nodiscard]] std::shared_ptr<const FastMatrix> if_suited(const std::function<FastMatrix()>& enclose) const;

 private:
  [[nodiscard]] int affordable_stage() const;
  [[nodiscard]] Decomposition refined(const Decomposition& earlier, int stage) const;
  [[nodiscard]] virtual std::optional<Array> compute_exact() const = 0;

  Facts facts_;
  std::vector<std::size_t> live_;
  std::vector<std::size_t> dead_;
  Memo<Decomposition> decompositions_;
  Memo<std::optional<Array>> exact_;
  Memo<std::optional<std::size_t>> rank_;
};

[[nodiscard]] std::shared_ptr<const DenseSource> make_matrix_source(const RealMatrix& matrix);
[[nodiscard]] std::shared_ptr<const DenseSource> make_feature_source(const Array& features, Centring centring);

/// The bits in the longest entry, plus those between the largest and the least.
[[nodiscard]] long height_bits(const Array& entries);

// Each throws an InputError that names the option.
void require_square(const RealMatrix& matrix, const char* option);
/// Returns the largest difference of an entry from its mirror image, as a fraction of the largest entry.
double require_nearly_symmetric(const Array& matrix, const char* option);

}  // namespace rmtcert::detail
