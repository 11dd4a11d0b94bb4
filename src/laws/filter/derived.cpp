// The quantities that a few operations make of another's fields.
#include <algorithm>

#include "laws/filter/filter.hpp"
#include "numeric/fast/functions.hpp"

namespace rmtcert::detail {
namespace {

FastValue fast_complement(const FastValue& x) {
  if (x.is_zero()) return FastValue::exactly(1);
  if (x.high == 1 && x.low == 0 && x.radius == 0) return FastValue::exactly(0);
  FastValue rest = FastValue::of(normalized(fast::FastBall<double>(1) - x.ball()));
  rest.is_rational = x.is_rational;
  return rest;
}

}  // namespace

void LawFilter::sf(Points x, Fields fields) const {
  cdf(x, fields);
  std::ranges::transform(fields, fields.begin(), fast_complement);
}

void LawFilter::isf(Points probabilities, Fields fields) const {
  std::vector<FastValue> complements(probabilities.size());
  std::ranges::transform(probabilities, complements.begin(), fast_complement);
  quantile(complements, fields);
}

void LawFilter::logpdf(Points x, Fields fields) const {
  density(x, fields);
  for (FastValue& field : fields) {
    field = field.is_zero() ? FastValue::exactly(-std::numeric_limits<double>::infinity())
                            : FastValue::of(log(field.ball()));
  }
}

/// |kappa|^2 / x, where kappa = x n / (p - n - x p G).
void LawFilter::shrinkage(Points x, Fields fields) const {
  std::vector<FastValue> g(2 * x.size());
  stieltjes(x, g);
  const fast::FastBall<double> p = FastValue::of(exact_.front().p).ball();
  for (std::size_t row = 0; row < x.size(); ++row) {
    const fast::FastBall<double> n = numbers_[law_of(row)].n.ball(), point = x[row].ball();
    const fast::Planar<fast::FastBall<double>> transform{g[2 * row].ball(), g[2 * row + 1].ball()};
    if (is_positive(point)) fields[row] = FastValue::of(point * n * n / norm(p - n - point * p * transform));
  }
}

}  // namespace rmtcert::detail
