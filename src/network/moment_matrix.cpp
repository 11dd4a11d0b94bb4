#include "network/moment_matrix.hpp"

#include "activation/moments.hpp"
#include "numeric/supervision.hpp"

#include RMTCERT_ARB(arb_mat.h)

namespace rmtcert::detail::network {

struct MomentMatrix::Storage {
  Storage(slong row_count, slong column_count) { arb_mat_init(matrix, row_count, column_count); }
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;
  ~Storage() { arb_mat_clear(matrix); }

  [[nodiscard]] slong rows() const { return arb_mat_nrows(matrix); }
  [[nodiscard]] slong columns() const { return arb_mat_ncols(matrix); }
  [[nodiscard]] arb_ptr at(slong i, slong j) const { return arb_mat_entry(matrix, i, j); }

  [[nodiscard]] Ball ball(slong i, slong j, int bits) const {
    Ball result = Ball::zero(bits);
    arb_set(result.get(), at(i, j));
    return result;
  }

  static std::unique_ptr<Storage> of(const Array& array, bool is_transposed, int bits) {
    const auto height = static_cast<slong>(array.rows());
    const auto width = static_cast<slong>(array.columns());
    auto result = is_transposed ? std::make_unique<Storage>(width, height) : std::make_unique<Storage>(height, width);
    for (slong i = 0; i < height; ++i) {
      for (slong j = 0; j < width; ++j) {
        arb_set(is_transposed ? result->at(j, i) : result->at(i, j), array.enclose(i * width + j, bits).get());
      }
    }
    return result;
  }

  static std::unique_ptr<Storage> product(const Storage& a, const Storage& b, int bits) {
    check_interrupt();
    auto result = std::make_unique<Storage>(a.rows(), b.columns());
    arb_mat_mul(result->matrix, a.matrix, b.matrix, bits);
    return result;
  }

  arb_mat_t matrix;
};

MomentMatrix::MomentMatrix(std::size_t size, int bits) : identity_size_(size), bits_(bits) {}

MomentMatrix::MomentMatrix(const Array& matrix, int bits) : bits_(bits), storage_(Storage::of(matrix, false, bits)) {
  arb_mat_add(storage_->matrix, storage_->matrix, Storage::of(matrix, true, bits)->matrix, bits);
  arb_mat_scalar_mul_2exp_si(storage_->matrix, storage_->matrix, -1);
}

MomentMatrix::MomentMatrix(MomentMatrix&&) noexcept = default;
MomentMatrix::~MomentMatrix() = default;

Ball MomentMatrix::pair_with(const Array& c) const {
  Ball sum = Ball::zero(bits_);
  for (std::size_t i = 0; i < identity_size_; ++i) sum += c.enclose(i * identity_size_ + i, bits_);
  for (slong i = 0; storage_ && i < storage_->rows(); ++i) {
    for (slong j = 0; j < storage_->columns(); ++j) {
      arb_addmul(sum.get(), c.enclose(i * storage_->columns() + j, bits_).get(), storage_->at(i, j), bits_);
    }
  }
  return sum;
}

void MomentMatrix::transform(const Array* left, const Array* right) {
  if (left != nullptr) {
    std::unique_ptr<Storage> factor = Storage::of(*left, false, bits_);
    storage_ = storage_ ? Storage::product(*factor, *storage_, bits_) : std::move(factor);
    identity_size_ = 0;
  }
  if (right != nullptr) storage_ = Storage::product(*storage_, *Storage::of(*right, true, bits_), bits_);
}

void MomentMatrix::scale(const std::vector<Ball>& rows, const std::vector<Ball>& columns) {
  for (slong i = 0; i < storage_->rows(); ++i) {
    for (slong j = 0; j < storage_->columns(); ++j) {
      arb_ptr entry = storage_->at(i, j);
      if (!rows.empty()) arb_mul(entry, entry, rows[i].get(), bits_);
      if (!columns.empty()) arb_mul(entry, entry, columns[j].get(), bits_);
    }
  }
}

void MomentMatrix::add_diagonal(const std::vector<Ball>& values) {
  for (slong i = 0; i < std::ssize(values); ++i)
    arb_add(storage_->at(i, i), storage_->at(i, i), values[i].get(), bits_);
}

void MomentMatrix::symmetrise() {
  for (slong i = 0; i < storage_->rows(); ++i) {
    for (slong j = 0; j < i; ++j) arb_set(storage_->at(i, j), storage_->at(j, i));
  }
}

std::vector<Ball> MomentMatrix::diagonal() const {
  std::vector<Ball> values;
  for (slong i = 0; i < std::min(storage_->rows(), storage_->columns()); ++i)
    values.push_back(storage_->ball(i, i, bits_));
  return values;
}

std::vector<Ball> MomentMatrix::entries() const {
  std::vector<Ball> values;
  for (slong i = 0; storage_ && i < storage_->rows(); ++i) {
    for (slong j = 0; j < storage_->columns(); ++j)
      values.push_back(activation::within_range(storage_->ball(i, j, bits_)));
  }
  return values;
}

}  // namespace rmtcert::detail::network
