#include "rmtcert/numeric/real.hpp"

#include "numeric/floating_point_guard.hpp"
#include "numeric/memo.hpp"

namespace rmtcert {

struct Real::Source {
  std::function<Ball(int bits)> enclose;
  bool is_interval = false;
  long height_bits = 0;
  detail::Memo<Ball> results;
};

Real Real::computed(std::function<Ball(int bits)> enclose) {
  Real result;
  result.source_ = std::make_shared<Source>();
  result.source_->enclose = std::move(enclose);
  return result;
}

Real Real::between(const Rational& lower, const Rational& upper) {
  if (lower == upper) return lower;
  Real result = computed([=](int bits) { return hull(Ball(lower, bits), Ball(upper, bits)); });
  result.source_->is_interval = true;
  result.source_->height_bits = std::max(lower.height_bits(), upper.height_bits());
  return result;
}

bool Real::is_interval() const { return source_ && source_->is_interval; }

bool Real::is_same(const Real& other) const {
  return source_ == other.source_ && exact_ == other.exact_ && !is_interval();
}

long Real::height_bits() const { return source_ ? source_->height_bits : exact_.height_bits(); }

Ball Real::enclose(int bits) const {
  if (!source_) return {exact_, bits};
  // Whole words, so that nearby requests share one computation.
  const int rounded = (bits + 63) / 64 * 64;
  const auto compute = [&] {
    const detail::FloatingPointGuard guard;
    return source_->enclose(rounded);
  };
  return source_->results.get(rounded, compute).at_bits(bits);
}

template <class Operation>
Real Real::combine(const Real& a, const Real& b, Operation operation) {
  if (!a.source_ && !b.source_) return operation(a.exact_, b.exact_);
  Real result = computed([=](int bits) { return operation(a.enclose(bits), b.enclose(bits)); });
  result.source_->is_interval = a.is_interval() || b.is_interval();
  result.source_->height_bits = a.height_bits() + b.height_bits();
  return result;
}

Real operator+(const Real& a, const Real& b) {
  if (a.is_zero()) return b;
  return b.is_zero() ? a : Real::combine(a, b, std::plus<>());
}

Real operator-(const Real& a, const Real& b) {
  if (a.is_same(b)) return 0;
  return b.is_zero() ? a : Real::combine(a, b, std::minus<>());
}

Real operator*(const Real& a, const Real& b) {
  if (a.is_zero() || b.is_same(1)) return a;
  return b.is_zero() || a.is_same(1) ? b : Real::combine(a, b, std::multiplies<>());
}

Real operator/(const Real& a, const Real& b) { return b.is_same(1) ? a : Real::combine(a, b, std::divides<>()); }

}  // namespace rmtcert
