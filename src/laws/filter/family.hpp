// What LawFilter needs to know of a family of laws.
#pragma once

#include <optional>

#include "laws/filter/filter.hpp"
#include "numeric/fast/series.hpp"

namespace rmtcert::detail {

/// Power series in some t, for which z = unit Q(t) / t solves the law's equation, where z G(z) = 1 + M(t). Their
/// coefficients are not negative, and Q(t) / t is least at some t <= 1.
struct MomentSeries {
  FastSeries m;
  FastSeries q;
  FastValue unit;
};

class FilterFamily {
 public:
  virtual ~FilterFamily() = default;

  /// False where ball arithmetic is to take this many further points. Nothing else is asked until it is true.
  [[nodiscard]] virtual bool takes(std::size_t points) const = 0;
  virtual void run_kernel(const fast::LawBatch& batch) const = 0;
  /// The cdf in the gap that the kernel names by this integer.
  [[nodiscard]] virtual Rational cdf_in_gap(const ExactNumbers& law, long gap) const = 0;
  /// To at least `length` terms.
  [[nodiscard]] virtual MomentSeries series(const fast::LawNumbers& law, std::size_t length) const = 0;

  // These may be asked at any time.

  /// The mass at 0, where it is known.
  [[nodiscard]] virtual std::optional<Rational> atom(const fast::LawNumbers& numbers,
                                                     const ExactNumbers& law) const = 0;
  /// Beyond the last edge; only the search for a quantile rests on it.
  [[nodiscard]] virtual double reach(const fast::LawNumbers& law) const = 0;
};

}  // namespace rmtcert::detail
