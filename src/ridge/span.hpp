// An interval kept by its ends, each a ball. A product of wide balls is loose, since [1, 3]^2 gives [-1, 9]; a
// product of spans is not, so that a search can settle a sign over many decades at once.
#pragma once

namespace rmtcert::detail {

/// Holds every number from the least point of `low` to the greatest of `high`. B is Ball or RoughReal.
template <class B>
struct Span {
  B low;
  B high;

  Span(const B& point) : low(point), high(point) {}
  /// The range of a monotone function with these values at the ends of an interval.
  Span(const B& a, const B& b) : low(min(a, b)), high(max(a, b)) {}

  [[nodiscard]] bool is_positive() const { return low.is_positive(); }
  [[nodiscard]] bool is_negative() const { return high.is_negative(); }

  friend Span operator+(const Span& a, const Span& b) { return {a.low + b.low, a.high + b.high}; }
  friend Span operator-(const Span& a, const Span& b) { return {a.low - b.high, a.high - b.low}; }
  friend Span operator*(const Span& a, const Span& b) {
    if (a.is_positive() && b.is_positive()) return {a.low * b.low, a.high * b.high};
    const Span first(a.low * b.low, a.low * b.high);
    const Span second(a.high * b.low, a.high * b.high);
    return {min(first.low, second.low), max(first.high, second.high)};
  }
  /// The divisor must be proved positive.
  friend Span operator/(const Span& a, const Span& b) { return a * Span(1 / b.high, 1 / b.low); }
};

}  // namespace rmtcert::detail
