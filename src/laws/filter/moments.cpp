// Moments by Lagrange inversion: k m_k is unit^k times the coefficient of t^(k-1) in M'(t) Q(t)^k.
#include <algorithm>

#include "laws/filter/family.hpp"
#include "laws/power_table.hpp"
#include "numeric/fast/functions.hpp"

namespace rmtcert::detail {
namespace {

using FastReal = fast::FastBall<double>;

/// About the t in (0, 1] at which Q(t) / t is least, and Q there.
std::pair<double, double> saddle_point(const FastSeries& q) {
  constexpr int bisections = 20;  // of log t; an error e in it costs about order e^2 bits of range
  double lower = 0x1p-100, upper = 1, t = 1, value = 1;
  for (int count = 0; count < bisections; ++count) {
    t = std::sqrt(lower * upper);
    double slope = value = 0;
    for (auto term = q.terms.rbegin(); term != q.terms.rend(); ++term) {
      slope = slope * t + value;
      value = value * t + term->high;
    }
    (t * slope > value ? upper : lower) = t;
  }
  return {t, value};
}

/// first, first ratio, first ratio^2, ...
std::vector<FastReal> progression(FastReal first, const FastReal& ratio, std::size_t length) {
  std::vector<FastReal> terms{first};
  while (terms.size() < length) terms.push_back(normalized(terms.back() * ratio));
  return terms;
}

/// 0 unless the ball is exactly an order that has a moment.
std::size_t as_order(const FastValue& x) {
  const bool is_order = x.low == 0 && x.radius == 0 && x.high >= 1 && x.high <= max_moment_order;
  return is_order && x.high == std::round(x.high) ? static_cast<std::size_t>(x.high) : 0;
}

}  // namespace

/// Any rescaling of t and of Q is sound. This one makes Q the generating function of a distribution of mean 1. Then no
/// coefficient of its powers is above 1, the wanted ones are not far below, and the moment's size is all in unit^k.
void LawFilter::moments_of(std::size_t law, Points orders, Fields fields) const {
  constexpr double least_size = -500;          // below this power of 2 no fast ball is rounded
  constexpr double log_of_overflow = 709.783;  // just above that of 2^1024
  std::size_t length = 0;
  for (const FastValue& order : orders) length = std::max(length, as_order(order));
  if (length == 0 || !family_->takes(1)) return;
  MomentSeries series = family_->series(numbers_[law], length + 1);
  series.q.terms.resize(length + 1, FastValue::exactly(0));
  const auto [step, level] = saddle_point(series.q);
  const FastReal unit = series.unit.ball() * FastReal(level) / FastReal(step);
  const double size = std::log2(unit.high);
  while (length > 0 && !(least_size < size * static_cast<double>(length))) --length;
  if (length == 0) return;

  const std::vector<FastReal> steps = progression(FastReal(1), FastReal(step), length + 1);
  const FastReal inverse_level = inverse(FastReal(level));
  std::vector<FastValue> weight, base;
  for (std::size_t k = 0; k < length; ++k) {
    const FastReal power(static_cast<double>(k + 1));
    weight.push_back(FastValue::of(series.m.terms[k + 1].ball() * steps[k + 1] * power));
    base.push_back(FastValue::of(series.q.terms[k].ball() * steps[k] * inverse_level));
  }
  const PowerTable<FastValue> table(std::move(weight), std::move(base));
  const std::vector<FastReal> units = progression(FastReal(1), unit, length / 2 + 2);
  for (std::size_t row = 0; row < orders.size(); ++row) {
    const auto k = static_cast<long>(as_order(orders[row]));
    if (k == 0 || k > static_cast<long>(length)) continue;
    // In two factors, since unit^k overflows a few orders before the moment does.
    const FastReal scaled = table.coefficient(k, k - 1).ball() / orders[row].ball();
    fields[row] = FastValue::of(scaled * units[k / 2] * units[k - k / 2]);
    if (!fields[row].is_finite()) {
      const bool overflows = is_positive(log(scaled) + orders[row].ball() * log(unit) - FastReal(log_of_overflow));
      fields[row] = overflows ? FastValue::exactly(std::numeric_limits<double>::infinity()) : FastValue();
    }
    fields[row].is_rational = exact_[law].is_rational;
  }
}

void LawFilter::moments(Points orders, Fields fields) const {
  const std::size_t each = numbers_.size() == 1 ? orders.size() : 1;
  for (std::size_t law = 0; law < numbers_.size(); ++law) {
    moments_of(law, orders.subspan(law * each, each), fields.subspan(law * each, each));
  }
}

/// With M = M1 t + M2 t^2 + ... and Q = 1 + Q1 t + ..., the first moments are unit M1 and unit^2 (M2 + M1 Q1).
void LawFilter::variance(Points rows, Fields fields) const {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!rows[row].is_zero() || !family_->takes(1)) continue;
    const auto [m, q, unit] = family_->series(numbers_[law_of(row)], 3);
    const FastReal first = m.terms[1].ball();
    const FastReal spread = (m.terms[2].ball() + first * (q.terms[1].ball() - first)) * unit.ball() * unit.ball();
    fields[2 * row] = FastValue::of(spread);
    fields[2 * row].is_rational = exact_[law_of(row)].is_rational;
    fields[2 * row + 1] = FastValue::of(sqrt(spread));
  }
}

}  // namespace rmtcert::detail
