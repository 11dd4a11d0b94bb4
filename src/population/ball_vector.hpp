#pragma once

#include <utility>

#include "rmtcert/numeric/ball.hpp"

namespace rmtcert::detail {

/// Adjacent real balls, at first zero, as Arb's dot products need them.
class BallVector {
 public:
  explicit BallVector(long size) : entries_(_arb_vec_init(std::max(size, 1L))), size_(size) {}
  BallVector(BallVector&& other) noexcept : entries_(std::exchange(other.entries_, nullptr)), size_(other.size_) {}
  BallVector& operator=(BallVector&&) = delete;
  ~BallVector() {
    if (entries_ != nullptr) _arb_vec_clear(entries_, std::max(size_, 1L));
  }

  [[nodiscard]] long size() const { return size_; }
  [[nodiscard]] arb_ptr operator[](long index) { return entries_ + index; }
  [[nodiscard]] arb_srcptr operator[](long index) const { return entries_ + index; }

 private:
  arb_ptr entries_;
  long size_;
};

}  // namespace rmtcert::detail
