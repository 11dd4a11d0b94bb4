#include "numeric/fast/series.hpp"

#include <algorithm>

#include "numeric/fast/series_kernel.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail {

std::vector<FastValue> convolution(std::span<const FastValue> a, std::span<const FastValue> b, std::size_t first,
                                   std::size_t end, fast::Instructions instructions) {
  check_interrupt();
  const std::size_t size = std::min(b.size(), end), padded = size + 2 * fast::series_lanes;
  std::vector<double> parts(3 * padded);
  for (std::size_t k = 0; k < size; ++k) {
    parts[fast::series_lanes + k] = b[k].high;
    parts[padded + fast::series_lanes + k] = b[k].low;
    parts[2 * padded + fast::series_lanes + k] = b[k].radius;
  }
  const fast::Factors factors{a.data(), a.size(), parts.data(), &parts[padded], &parts[2 * padded], size};
  std::vector<FastValue> product(end - first);
  fast::with_lanes(instructions, [&]<class V>() { fast::convolve<V>(factors, first, product.size(), product.data()); });
  return product;
}

FastSeries FastSeries::over_series(const FastSeries& divisor, long length) const {
  const fast::FastBall<double> reciprocal = inverse(divisor.terms[0].ball());
  std::vector<FastValue> quotient = terms;
  quotient.resize(length, FastValue::exactly(0));
  for (std::size_t k = 0; k < quotient.size(); ++k) {
    fast::FastBall<double> rest = quotient[k].ball();
    for (std::size_t j = 1; j <= k && j < divisor.terms.size(); ++j) {
      rest = rest - divisor.terms[j].ball() * quotient[k - j].ball();
    }
    quotient[k] = FastValue::of(fast::without_tiny(rest * reciprocal));
  }
  return FastSeries(std::move(quotient));
}

FastSeries operator-(FastSeries a) {
  for (FastValue& term : a.terms) term = FastValue::of(-term.ball());
  return a;
}

FastSeries operator+(FastSeries a, const FastSeries& b) {
  a.terms.resize(std::max(a.terms.size(), b.terms.size()), FastValue::exactly(0));
  for (std::size_t k = 0; k < b.terms.size(); ++k) a.terms[k] = FastValue::of(a.terms[k].ball() + b.terms[k].ball());
  return a;
}

FastSeries operator*(const FastSeries& a, const FastSeries& b) {
  return FastSeries(convolution(a.terms, b.terms, 0, a.terms.size() + b.terms.size() - 1));
}

FastSeries power_sums(std::size_t count, double step, std::size_t length,
                      const std::function<std::pair<FastValue, FastValue>(std::size_t)>& entry,
                      fast::Instructions instructions) {
  std::vector<FastValue> sums(length, FastValue::exactly(0));
  fast::PowerBlock block;
  for (std::size_t first = 0; first < count; first += block.size) {
    check_interrupt();
    block.size = std::min(count - first, fast::PowerBlock::most);
    for (std::size_t k = 0; k < block.size; ++k) std::tie(block.weights[k], block.values[k]) = entry(first + k);
    for (std::size_t k = block.size; k % fast::series_lanes != 0; ++k) {
      block.weights[k] = block.values[k] = FastValue::exactly(0);
    }
    fast::with_lanes(instructions, [&]<class V>() { fast::add_power_sums<V>(block, step, sums.data(), length); });
  }
  return FastSeries(std::move(sums));
}

}  // namespace rmtcert::detail
