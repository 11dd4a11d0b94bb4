#include "rmtcert/population/real_matrix.hpp"

#include <mutex>

#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert {

struct RealMatrix::Source {
  std::function<std::vector<Ball>(int bits)> enclose;
  std::mutex mutex;
};

RealMatrix RealMatrix::computed(std::size_t rows, std::size_t columns,
                                std::function<std::vector<Ball>(int bits)> enclose) {
  RealMatrix matrix;
  matrix.source_ = std::make_shared<Source>();
  matrix.source_->enclose = std::move(enclose);
  matrix.rows_ = rows;
  matrix.columns_ = columns;
  return matrix;
}

bool RealMatrix::is_same(const RealMatrix& other) const {
  if (source_ != other.source_ || rows_ != other.rows_ || columns_ != other.columns_) return false;
  for (std::size_t index = 0; index < exact_.size(); ++index) {
    if (exact_[index] != other.exact_[index]) return false;
  }
  return true;
}

std::vector<Ball> RealMatrix::enclose(int bits) const {
  std::vector<Ball> entries;
  if (source_) {
    const std::lock_guard lock(source_->mutex);
    entries = source_->enclose(bits);
    if (entries.size() != rows_ * columns_) throw InputError("a computed matrix gave the wrong number of entries");
    return entries;
  }
  entries.reserve(exact_.size());
  for (std::size_t index = 0; index < exact_.size(); ++index) {
    detail::check_interrupt();
    entries.push_back(exact_.enclose(index, bits));
  }
  return entries;
}

std::vector<double> RealMatrix::approximate() const {
  if (!source_ && exact_.is_binary64()) return {exact_.doubles().begin(), exact_.doubles().end()};
  std::vector<double> entries;
  entries.reserve(rows_ * columns_);
  for (const Ball& entry : enclose(Ball::default_bits)) entries.push_back(entry.approximate());
  return entries;
}

}  // namespace rmtcert
