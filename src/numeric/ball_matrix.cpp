#include "numeric/ball_matrix.hpp"

#include <stdexcept>

#include "numeric/supervision.hpp"

namespace rmtcert::detail {
namespace {

/// Of Arb's real and complex functions, the one for entries of type B.
template <class B, class RealFunction, class ComplexFunction>
auto for_entries(RealFunction real, ComplexFunction complex) {
  if constexpr (std::same_as<B, Ball>) {
    return real;
  } else {
    return complex;
  }
}

void require_shape(bool fits) {
  if (!fits) throw std::logic_error("the shapes of two ball matrices do not fit");
}

template <class B, class Function>
MatrixOf<B> map_entries(const MatrixOf<B>& matrix, int bits, Function function) {
  MatrixOf<B> result(matrix.rows(), matrix.columns(), bits);
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    for (std::size_t j = 0; j < matrix.columns(); ++j) result.set(i, j, function(matrix.ball(i, j, bits)));
  }
  return result;
}

/// Calls an Arb function of the form f(result, a, b, bits) on two matrices of one shape.
template <class B, class Function>
MatrixOf<B> combine_matrices(Function function, const MatrixOf<B>& a, const MatrixOf<B>& b) {
  require_shape(a.rows() == b.rows() && a.columns() == b.columns());
  MatrixOf<B> result(a.rows(), a.columns(), std::max(a.bits(), b.bits()));
  function(result.get(), a.get(), b.get(), result.bits());
  return result;
}

template <class B, class Solver>
std::optional<MatrixOf<B>> solve_with(Solver solver, const MatrixOf<B>& a, const MatrixOf<B>& right) {
  require_shape(a.rows() == a.columns() && a.rows() == right.rows());
  check_interrupt();
  if (!a.is_finite() || !right.is_finite()) return std::nullopt;
  MatrixOf<B> x(right.rows(), right.columns(), std::max(a.bits(), right.bits()));
  if (solver(x.get(), a.get(), right.get(), x.bits()) == 0 || !x.is_finite()) return std::nullopt;
  return x;
}

}  // namespace

template <class B>
MatrixOf<B>::MatrixOf(std::size_t rows, std::size_t columns, int bits) : bits_(bits) {
  for_entries<B>(arb_mat_init, acb_mat_init)(&value_, static_cast<slong>(rows), static_cast<slong>(columns));
}

template <class B>
MatrixOf<B>::MatrixOf(const Array& array, int bits) : MatrixOf(array.rows(), array.columns(), bits) {
  for (std::size_t k = 0; k < array.size(); ++k) set(k / columns(), k % columns(), B(array.enclose(k, bits)));
}

template <class B>
MatrixOf<B>::MatrixOf(const MatrixOf& other) : MatrixOf(other.rows(), other.columns(), other.bits_) {
  for_entries<B>(arb_mat_set, acb_mat_set)(get(), other.get());
}

template <class B>
MatrixOf<B>::~MatrixOf() {
  for_entries<B>(arb_mat_clear, acb_mat_clear)(get());
}

template <class B>
MatrixOf<B> MatrixOf<B>::identity(std::size_t size, int bits) {
  MatrixOf result(size, size, bits);
  for_entries<B>(arb_mat_one, acb_mat_one)(result.get());
  return result;
}

template <class B>
MatrixOf<B> MatrixOf<B>::of(const std::vector<B>& entries, std::size_t columns) {
  require_shape(columns > 0 && entries.size() % columns == 0);
  MatrixOf result(entries.size() / columns, columns);
  for (std::size_t k = 0; k < entries.size(); ++k) result.set(k / columns, k % columns, entries[k]);
  return result;
}

template <class B>
MatrixOf<B> MatrixOf<B>::at_bits(int bits) const {
  return map_entries(*this, bits, [&](const B& entry) { return entry.at_bits(bits); });
}

template <class B>
B MatrixOf<B>::ball(std::size_t row, std::size_t column, int bits) const {
  B entry = B::zero(bits);
  for_entries<B>(arb_set, acb_set)(entry.get(), (*this)(row, column));
  return entry;
}

template <class B>
void MatrixOf<B>::set(std::size_t row, std::size_t column, B entry) {
  bits_ = std::max(bits_, entry.bits());
  std::swap(*(*this)(row, column), *entry.get());
}

template <class B>
std::vector<B> MatrixOf<B>::entries() const {
  std::vector<B> result;
  for (std::size_t k = 0; k < rows() * columns(); ++k) result.push_back(ball(k / columns(), k % columns()));
  return result;
}

template <class B>
std::vector<B> MatrixOf<B>::diagonal() const {
  std::vector<B> result;
  for (std::size_t i = 0; i < std::min(rows(), columns()); ++i) result.push_back(ball(i, i));
  return result;
}

template <class B>
B MatrixOf<B>::trace() const {
  B sum = B::zero(bits_);
  for (const B& entry : diagonal()) sum += entry;
  return sum;
}

template <class B>
MatrixOf<B> MatrixOf<B>::transposed() const {
  MatrixOf result(columns(), rows(), bits_);
  for_entries<B>(arb_mat_transpose, acb_mat_transpose)(result.get(), get());
  return result;
}

template <class B>
MatrixOf<B> MatrixOf<B>::adjoint() const {
  MatrixOf result = transposed();
  if constexpr (!is_real) acb_mat_conjugate(result.get(), result.get());
  return result;
}

template <class B>
MatrixOf<B> MatrixOf<B>::midpoints() const {
  return map_entries(*this, bits_, [](const B& entry) { return entry.midpoint(); });
}

template <class B>
MatrixOf<B> MatrixOf<B>::widened(const Ball& error) const {
  return map_entries(*this, bits_, [&](const B& entry) { return entry.widened(error); });
}

template <class B>
bool MatrixOf<B>::is_finite() const {
  return std::all_of(value_.entries, value_.entries + rows() * columns(),
                     [](const auto& entry) { return for_entries<B>(arb_is_finite, acb_is_finite)(&entry) != 0; });
}

template <class B>
bool MatrixOf<B>::encloses(const MatrixOf& other) const {
  return is_finite() && other.is_finite() &&
         for_entries<B>(arb_mat_contains, acb_mat_contains)(get(), other.get()) != 0;
}

template <class B>
Ball MatrixOf<B>::norm_bound() const {
  if (!is_finite()) return Ball::indeterminate();
  Ball bound;
  for_entries<B>(arb_mat_bound_frobenius_norm, acb_mat_bound_frobenius_norm)(arb_radref(bound.get()), get());
  return ball_of(arb_radref(bound.get()));
}

template <class B>
MatrixOf<B> MatrixOf<B>::operator+(const MatrixOf& other) const {
  return combine_matrices(for_entries<B>(arb_mat_add, acb_mat_add), *this, other);
}

template <class B>
MatrixOf<B> MatrixOf<B>::operator-(const MatrixOf& other) const {
  return combine_matrices(for_entries<B>(arb_mat_sub, acb_mat_sub), *this, other);
}

template <class B>
MatrixOf<B> MatrixOf<B>::operator*(const MatrixOf& other) const {
  require_shape(columns() == other.rows());
  check_interrupt();
  MatrixOf product(rows(), other.columns(), std::max(bits_, other.bits_));
  for_entries<B>(arb_mat_mul, acb_mat_mul)(product.get(), get(), other.get(), product.bits_);
  return product;
}

template <class B>
MatrixOf<B> MatrixOf<B>::operator*(const B& factor) const {
  return map_entries(*this, bits_, [&](const B& entry) { return entry * factor; });
}

template <class B>
std::optional<MatrixOf<B>> MatrixOf<B>::solve(const MatrixOf& right) const {
  // With no column to solve for, Arb would succeed without looking at the matrix.
  require_shape(right.columns() > 0 || rows() == 0);
  return solve_with(for_entries<B>(arb_mat_solve, acb_mat_solve), *this, right);
}

template <class B>
std::optional<MatrixOf<B>> MatrixOf<B>::approximate_solve(const MatrixOf& right) const {
  return solve_with(for_entries<B>(arb_mat_approx_solve, acb_mat_approx_solve), midpoints(), right.midpoints());
}

template class MatrixOf<Ball>;
template class MatrixOf<ComplexBall>;

ComplexBallMatrix to_complex(const BallMatrix& matrix) {
  ComplexBallMatrix result(matrix.rows(), matrix.columns(), matrix.bits());
  acb_mat_set_arb_mat(result.get(), matrix.get());
  return result;
}

bool has_bits(const BallMatrix& matrix, int bits) {
  Ball largest;
  Ball widest;
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    for (std::size_t j = 0; j < matrix.columns(); ++j) {
      arb_srcptr entry = matrix(i, j);
      if (arf_cmpabs(arb_midref(entry), arb_midref(largest.get())) > 0)
        arf_abs(arb_midref(largest.get()), arb_midref(entry));
      mag_max(arb_radref(widest.get()), arb_radref(widest.get()), arb_radref(entry));
    }
  }
  return matrix.is_finite() && is_less(largest, ldexp(widest.radius(), bits)) == Truth::no;
}

bool is_positive_definite(const BallMatrix& matrix) {
  require_shape(matrix.rows() == matrix.columns());
  BallMatrix factor(matrix.rows(), matrix.rows());
  return matrix.is_finite() && arb_mat_ldl(factor.get(), matrix.get(), matrix.bits()) != 0;
}

bool is_positive_definite(const ComplexBallMatrix& matrix) {
  // A + iB has the eigenvalues of the real matrix [A -B; B A].
  require_shape(matrix.rows() == matrix.columns());
  const std::size_t size = matrix.rows();
  BallMatrix real(2 * size, 2 * size, matrix.bits());
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j < size; ++j) {
      const ComplexBall entry = matrix.ball(i, j);
      real.set(i, j, entry.real());
      real.set(size + i, size + j, entry.real());
      real.set(size + i, j, entry.imag());
      real.set(i, size + j, -entry.imag());
    }
  }
  return is_positive_definite(real);
}

}  // namespace rmtcert::detail
