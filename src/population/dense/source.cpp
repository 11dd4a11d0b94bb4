#include "population/dense/source.hpp"

#include <flint/fmpq_mat.h>
#include <flint/fmpz_mat.h>
#include <flint/nmod_mat.h>
#include <flint/ulong_extras.h>
#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

int accuracy_of(int stage) { return 48 << stage; }

/// A rational matrix with each row scaled to integers, which keeps its rank.
class IntegerMatrix {
 public:
  explicit IntegerMatrix(const Array& matrix) : order_(static_cast<slong>(matrix.rows())) {
    fmpq_mat_t fractions;
    fmpq_mat_init(fractions, order_, order_);
    for (slong i = 0; i < order_; ++i) {
      for (slong j = 0; j < order_; ++j) fmpq_set(fmpq_mat_entry(fractions, i, j), matrix(i, j).get());
    }
    fmpz_mat_init(value_, order_, order_);
    fmpq_mat_get_fmpz_mat_rowwise(value_, nullptr, fractions);
    fmpq_mat_clear(fractions);
  }
  IntegerMatrix(const IntegerMatrix&) = delete;
  IntegerMatrix& operator=(const IntegerMatrix&) = delete;
  ~IntegerMatrix() { fmpz_mat_clear(value_); }

  /// The rank modulo a prime, which is a lower bound.
  [[nodiscard]] std::size_t modular_rank() const {
    nmod_mat_t residues;
    nmod_mat_init(residues, order_, order_, n_nextprime(UWORD(1) << (FLINT_BITS / 2 - 4), 1));
    fmpz_mat_get_nmod_mat(residues, value_);
    const slong rank = nmod_mat_rank(residues);
    nmod_mat_clear(residues);
    return rank;
  }
  [[nodiscard]] std::size_t rank() const { return fmpz_mat_rank(value_); }
  [[nodiscard]] double words() const {
    return 1 + std::abs(static_cast<double>(fmpz_mat_max_bits(value_))) / FLINT_BITS;
  }

 private:
  slong order_;
  fmpz_mat_t value_;
};

}  // namespace

DenseSource::DenseSource(Facts facts) : facts_(std::move(facts)) {
  for (std::size_t row = 0; row < size(); ++row) (facts_.is_live[row] ? live_ : dead_).push_back(row);
  if (live_.size() > max_size) {
    throw InputError(
        fmt::format("a dense covariance can have at most {} rows that are not zero, but this has {}; "
                    "give its --eigenvalues instead",
                    max_size, live_.size()));
  }
}

const Array* DenseSource::exact() const {
  if (live_.empty() || live_.size() > max_exact_size) return nullptr;
  const std::optional<Array>& entries = exact_.get(0, [&] { return compute_exact(); });
  return entries ? &*entries : nullptr;
}

bool DenseSource::has_rank(std::size_t rank) const {
  const std::size_t most = std::min(live_.size(), sample_rank().value_or(live_.size()));
  return rank == most ||
         rank == rank_.get(0, [&] { return exact() != nullptr ? rank_of(*exact(), most) : std::nullopt; });
}

const Decomposition& DenseSource::decomposition(int stage) const {
  return decompositions_.get(stage, [&] {
    if (stage > 0 && live_.empty()) return decomposition(0);
    const Decomposition* earlier = stage > 0 ? &decomposition(stage - 1) : nullptr;
    const std::string task =
        earlier ? fmt::format("refining the matrix to {} bits", accuracy_of(stage)) : "decomposing the matrix";
    report_progress(task, 0, 1);
    Decomposition result = earlier ? refine_decomposition(enclose(working_bits(live_.size(), accuracy_of(stage))),
                                                          *earlier, accuracy_of(stage))
                                   : decompose(rounded());
    report_progress(task, 1, 1);
    return result;
  });
}

int DenseSource::last_stage() const {
  // A stage costs about size^3 bits^1.7. The budget allows the first refinement up to 3,200 rows.
  constexpr double budget = 3.3e10;
  constexpr int highest = 18;
  const double cube = std::pow(static_cast<double>(live_.size()), 3);
  int stage = 0;
  while (stage < highest && cube * std::pow(2.0, 1.7 * stage) <= budget) ++stage;
  return stage;
}

int DenseSource::stage_for(int bits) {
  int stage = 0;
  while ((Ball::default_bits << stage) < bits) ++stage;
  return stage;
}

std::optional<std::size_t> rank_of(const Array& matrix, std::size_t most) {
  const IntegerMatrix integers(matrix);
  const std::size_t least = integers.modular_rank();
  if (least >= std::min(most, matrix.rows())) return least;
  // The proof of a deficiency solves for each null vector, whose entries are `least` times as long as the matrix's.
  constexpr double budget = 2e10;
  const double cost = std::pow(static_cast<double>(least), 3) * static_cast<double>(matrix.rows() - least) *
                      integers.words() * integers.words();
  check_interrupt();
  return cost <= budget ? std::optional(integers.rank()) : std::nullopt;
}

long height_bits(const Array& entries) {
  if (!entries.is_binary64()) {
    long most = 0;
    for (std::size_t index = 0; index < entries.size(); ++index) most = std::max(most, entries[index].height_bits());
    return 2 * most;
  }
  double least = std::numeric_limits<double>::max();
  double largest = 0;
  for (const double entry : entries.doubles()) {
    least = entry != 0 ? std::min(least, std::abs(entry)) : least;
    largest = std::max(largest, std::abs(entry));
  }
  return largest == 0 ? 0 : std::numeric_limits<double>::digits + std::ilogb(largest) - std::ilogb(least);
}

}  // namespace rmtcert::detail
