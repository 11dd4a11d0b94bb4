#include "population/dense/rational_matrix.hpp"

#include <flint/fmpz_mat.h>
#include <flint/nmod_mat.h>
#include <flint/ulong_extras.h>

#include <cmath>
#include <memory>

#include "numeric/blas_threads.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail {

/// The matrix with each row scaled to integers, which keeps its rank and its null space.
class RationalMatrix::Integers {
 public:
  explicit Integers(const RationalMatrix& matrix) {
    fmpz_mat_init(value, matrix.value_.r, matrix.value_.c);
    fmpq_mat_get_fmpz_mat_rowwise(value, nullptr, &matrix.value_);
  }
  Integers(const Integers&) = delete;
  Integers& operator=(const Integers&) = delete;
  ~Integers() { fmpz_mat_clear(value); }

  [[nodiscard]] std::optional<std::size_t> rank(slong most) const {
    // The rank modulo a prime is a lower bound. A prime of under half a word keeps the elimination quick.
    nmod_mat_t residues;
    nmod_mat_init(residues, value->r, value->c, n_nextprime(UWORD(1) << (FLINT_BITS / 2 - 4), 1));
    fmpz_mat_get_nmod_mat(residues, value);
    const slong least = nmod_mat_rank(residues);
    nmod_mat_clear(residues);
    if (least >= std::min(most, value->r)) return least;
    // The proof of a deficiency solves for each null vector, whose entries are `least` times as long as the matrix's.
    constexpr double budget = 2e10;  // products of words: some tens of seconds
    const double words = 1 + std::abs(static_cast<double>(fmpz_mat_max_bits(value))) / FLINT_BITS;
    const double cost = std::pow(static_cast<double>(least), 3) * static_cast<double>(value->r - least) * words * words;
    return cost <= budget ? std::optional<std::size_t>(fmpz_mat_rank(value)) : std::nullopt;
  }

  fmpz_mat_t value;
};

RationalMatrix::RationalMatrix(const Array& entries)
    : RationalMatrix(static_cast<slong>(entries.rows()), static_cast<slong>(entries.columns())) {
  for (slong i = 0; i < value_.r; ++i) {
    check_interrupt();
    for (slong j = 0; j < value_.c; ++j) fmpq_set(fmpq_mat_entry(&value_, i, j), entries(i, j).get());
  }
}

Rational RationalMatrix::operator()(std::size_t row, std::size_t column) const {
  Rational entry;
  fmpq_set(entry.get(), fmpq_mat_entry(&value_, static_cast<slong>(row), static_cast<slong>(column)));
  return entry;
}

void RationalMatrix::add(std::size_t row, std::size_t column, const Rational& term) {
  fmpq* const entry = fmpq_mat_entry(&value_, static_cast<slong>(row), static_cast<slong>(column));
  fmpq_add(entry, entry, term.get());
}

RationalMatrix RationalMatrix::operator*(const RationalMatrix& other) const {
  check_interrupt();
  RationalMatrix product(value_.r, other.value_.c);
  fmpq_mat_mul(&product.value_, &value_, &other.value_);
  return product;
}

Polynomial RationalMatrix::shifted_determinant() const {
  RationalMatrix negated(value_.r, value_.c);
  fmpq_mat_neg(&negated.value_, &value_);
  Polynomial determinant;
  fmpq_mat_charpoly(determinant.get(), &negated.value_);
  return determinant;
}

RationalMatrix RationalMatrix::null_projector(const Polynomial& f) const {
  const slong size = value_.r;
  RationalMatrix image(size, size);
  for (long power = f.degree(); power >= 0; --power) {
    image = image * *this;
    for (slong i = 0; i < size; ++i) image.add(i, i, f.coefficient(power));
  }
  Integers null_vectors(RationalMatrix(size, size));
  const slong nullity = fmpz_mat_nullspace(null_vectors.value, Integers(image).value);
  RationalMatrix basis(size, nullity);
  for (slong i = 0; i < size; ++i) {
    for (slong j = 0; j < nullity; ++j)
      fmpz_set(fmpq_mat_entry_num(&basis.value_, i, j), fmpz_mat_entry(null_vectors.value, i, j));
  }
  // B (B^T B)^-1 B^T.
  RationalMatrix rows(nullity, size);
  fmpq_mat_transpose(&rows.value_, &basis.value_);
  const RationalMatrix products = rows * basis;
  RationalMatrix duals(nullity, size);
  fmpq_mat_solve_fraction_free(&duals.value_, &products.value_, &rows.value_);
  return basis * duals;
}

std::optional<std::size_t> RationalMatrix::rank(std::size_t most) const {
  const auto rank = std::make_shared<std::optional<std::size_t>>();
  const auto eliminate = [rank, most, integers = std::make_shared<const Integers>(*this)] {
    *rank = integers->rank(static_cast<slong>(most));
  };
  constexpr slong quick_rows = 64;
  if (value_.r <= quick_rows) {
    eliminate();
  } else {
    run_abandonable("the exact rank of the matrix", [eliminate] {
      eliminate();
      flint_cleanup();
    });
  }
  return *rank;
}

}  // namespace rmtcert::detail
