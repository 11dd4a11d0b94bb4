#include "laws/power_table.hpp"

#include <algorithm>
#include <bit>

#include "numeric/fast/series.hpp"
#include "numeric/polynomial.hpp"
#include "numeric/supervision.hpp"
#include "population/ball_vector.hpp"

#include RMTCERT_ARB(arb_poly.h)

namespace rmtcert::detail {
namespace {

/// Long series are multiplied this many terms at a time, which keeps the wait for an interrupt short.
constexpr long terms_at_a_time = 1024;

std::vector<Ball> series_product(const std::vector<Ball>& a, const std::vector<Ball>& b) {
  const long length = std::ssize(a);
  const int bits = std::max(a.front().bits(), b.front().bits());
  BallVector left(length);
  BallVector right(length);
  BallVector part(length);
  for (long k = 0; k < length; ++k) {
    arb_set(left[k], a[k].get());
    arb_set(right[k], b[k].get());
  }
  std::vector<Ball> product(length, Ball::zero(bits));
  for (long first = 0; first < length; first += terms_at_a_time) {
    check_interrupt();
    const long rest = length - first;
    _arb_poly_mullow(part[0], left[0], rest, right[first], std::min(rest, terms_at_a_time), rest, bits);
    for (long k = 0; k < rest; ++k) arb_add(product[first + k].get(), product[first + k].get(), part[k], bits);
  }
  return product;
}

std::vector<Rational> series_product(const std::vector<Rational>& a, const std::vector<Rational>& b) {
  const long length = std::ssize(a);
  Polynomial left;
  Polynomial right;
  for (long k = length; k-- > 0;) {
    check_interrupt();
    fmpq_poly_set_coeff_fmpq(left.get(), k, a[k].get());
    fmpq_poly_set_coeff_fmpq(right.get(), k, b[k].get());
  }
  fmpq_poly_mullow(left.get(), left.get(), right.get(), length);
  std::vector<Rational> product;
  for (long k = 0; k < length; ++k) product.push_back(left.coefficient(k));
  return product;
}

std::vector<FastValue> series_product(const std::vector<FastValue>& a, const std::vector<FastValue>& b) {
  return convolution(a, b, 0, a.size());
}

/// One coefficient of a product.
template <class T>
T product_term(const std::vector<T>& a, const std::vector<T>& b, long index) {
  T sum;
  for (long k = 0; k <= index; ++k) sum += a[k] * b[index - k];
  return sum;
}

FastValue product_term(const std::vector<FastValue>& a, const std::vector<FastValue>& b, long index) {
  return convolution(a, b, index, index + 1).front();
}

}  // namespace

long table_length(long order) {
  return std::min<long>(static_cast<long>(std::bit_ceil(static_cast<unsigned long>(order))), max_moment_order) + 1;
}

template <class T>
PowerTable<T>::PowerTable(std::vector<T> weight, std::vector<T> base)
    : weight_(std::move(weight)), squares_{std::move(base)} {}

template <class T>
T PowerTable<T>::coefficient(long exponent, long index) const {
  // The exponent's low bits give a small power, which carries the weight, and its high bits a large one.
  const auto low_bits = static_cast<std::size_t>(std::bit_width(weight_.size()) / 2);
  const auto all_bits = static_cast<std::size_t>(std::bit_width(static_cast<unsigned long>(exponent)));
  const Series* small = &weight_;
  const Series* large = nullptr;
  std::unique_lock lock(mutex_);
  bool is_reported = false;
  for (std::size_t bit = 0; bit < all_bits; ++bit) {
    const auto multiply = [&](const Series& a, const Series& b) {
      is_reported = std::ssize(weight_) > terms_at_a_time;
      if (is_reported) report_progress("expanding the moments' series", bit, all_bits);
      return series_product(a, b);
    };
    if (bit == squares_.size()) squares_.push_back(multiply(squares_.back(), squares_.back()));
    if ((exponent >> bit & 1) == 0) continue;
    const Series*& power = bit < low_bits ? small : large;
    const long so_far = exponent & ((2L << bit) - 1);
    const long key = bit < low_bits ? so_far : so_far >> low_bits << low_bits;
    auto found = products_.find(key);
    if (found == products_.end()) {
      found = products_.emplace(key, power != nullptr ? multiply(*power, squares_[bit]) : squares_[bit]).first;
    }
    power = &found->second;
  }
  if (is_reported) report_progress("expanding the moments' series", all_bits, all_bits);
  lock.unlock();

  return large == nullptr ? (*small)[index] : product_term(*small, *large, index);
}

template class PowerTable<Rational>;
template class PowerTable<Ball>;
template class PowerTable<FastValue>;

}  // namespace rmtcert::detail
