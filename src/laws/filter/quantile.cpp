// Quantiles from the filter's cdf and density. The support is not needed.
#include <algorithm>

#include "laws/filter/family.hpp"
#include "numeric/fast/newton.hpp"

namespace rmtcert::detail {
namespace {

/// Newton's method on cdf(x) = probability, and bisection where that leaves the bracket. It is trusted for nothing.
struct QuantileBracket {
  std::size_t row;
  double x;
  double lower = 0;
  double upper;
  int misses = 0;  ///< points at which nothing was proved

  enum class State { moving, converged, lost };

  State advance(double excess, double density) {
    constexpr double tolerance = 0x1p-46;  // the proof takes one more step, whose error is about the square of this
    constexpr int most_misses = 4;
    if (std::isnan(excess + density)) {
      x = lower + (x - lower) * 0.875;  // off an edge or a cusp
      return ++misses > most_misses ? State::lost : State::moving;
    }
    if (std::abs(excess) < tolerance * x * density) return State::converged;
    (excess > 0 ? upper : lower) = x;
    x -= excess / density;
    if (!(lower < x && x < upper)) x = lower > 0 ? std::sqrt(lower) * std::sqrt(upper) : upper / 8;
    return upper - lower > tolerance * upper ? State::moving : State::lost;
  }
};

}  // namespace

/// Proves:  where the density is positive on an interval, the cdf rises strictly there. So a zero of cdf - probability
///          that interval Newton finds in it is the least x at which the cdf reaches the probability.
void LawFilter::quantile(Points probabilities, Fields fields) const {
  constexpr int max_rounds = 100;
  fast::FastBall<double> at_zero{};
  double reach = 0;
  std::vector<QuantileBracket> moving;
  for (std::size_t row = 0; row < probabilities.size(); ++row) {
    if (row < exact_.size()) {
      const std::optional<Rational> atom = family_->atom(numbers_[row], exact_[row]);
      at_zero = (atom ? FastValue::of(*atom) : FastValue()).ball();
      reach = family_->reach(numbers_[row]);
    }
    const fast::FastBall<double> probability = probabilities[row].ball();
    if (!is_positive(probability) || !is_negative(probability - fast::FastBall<double>(1))) continue;
    if (is_negative(probability - at_zero)) fields[row] = FastValue::exactly(0);
    if (is_positive(probability - at_zero)) moving.push_back({row, reach / 8 * probability.high, 0, reach});
  }

  std::vector<std::size_t> rows;
  std::vector<FastValue> boxes;
  std::vector<fast::RoughBall<double>> excesses;
  for (int round = 0; round < max_rounds && !moving.empty(); ++round) {
    std::vector<FastValue> points;
    std::vector<std::size_t> owners;
    for (const QuantileBracket& search : moving) {
      points.push_back(FastValue::exactly(search.x));
      owners.push_back(search.row);
    }
    const std::vector<FastValue> values = for_rows(owners).distribution(points);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
      QuantileBracket& search = moving[i];
      const fast::RoughBall<double> excess = rough(values[2 * i].ball() - probabilities[search.row].ball());
      const double density = values[2 * i + 1].high + values[2 * i + 1].low;
      // The probability may be the mass below a gap, and the quantile an edge.
      if (values[2 * i].is_rational && !is_positive(excess) && !is_negative(excess)) continue;
      const auto state = search.advance(std::isfinite(excess.radius) ? excess.mid : fast::not_a_number, density);
      if (state == QuantileBracket::State::moving) moving[kept++] = search;
      if (state != QuantileBracket::State::converged) continue;
      rows.push_back(search.row);
      boxes.push_back({search.x, 0, fast::box_radius(excess, 1 / density)});
      excesses.push_back(excess);
    }
    moving.resize(kept);
  }

  std::vector<FastValue> slopes(boxes.size());
  for_rows(rows).density(boxes, slopes);
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const auto proof = fast::newton_test(boxes[i].high, boxes[i].radius, excesses[i], rough(slopes[i].ball()));
    if (proof.holds && is_positive(proof.slope)) fields[rows[i]] = FastValue::of(proof.root);
  }
}

}  // namespace rmtcert::detail
