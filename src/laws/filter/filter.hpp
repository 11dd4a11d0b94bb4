// A law's quantities in the fast arithmetic. Each function writes the fields that it proves, and leaves the others.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "laws/filter/batch.hpp"
#include "rmtcert/numeric/rational.hpp"

namespace rmtcert {
class Spectrum;
}

namespace rmtcert::detail {

class QuarticData;

/// For a law on [0, inf). Callers hold a FloatingPointGuard.
class LawFilter {
 public:
  using Points = std::span<const FastValue>;
  using Fields = std::span<FastValue>;

  [[nodiscard]] static LawFilter of_quartic(const QuarticData& data,
                                            fast::Instructions instructions = fast::Instructions::best);
  [[nodiscard]] static LawFilter of_covariance(const Spectrum& population, const Rational& n,
                                               fast::Instructions instructions = fast::Instructions::best);

  void density(Points x, Fields fields, const Rational& imag) const;
  void stieltjes(Points x, Fields fields, const Rational& imag) const;
  void cdf(Points x, Fields fields) const;
  /// `atom` is the mass at 0.
  void quantile(Points probabilities, Fields fields, const Rational& atom) const;
  void logdet(Points gamma, Fields fields) const;

 private:
  /// The cdf and the density at each point.
  [[nodiscard]] std::vector<FastValue> distribution(Points x) const;
  void run(fast::LawTask task, Points x, const Rational& imag, Fields fields) const;

  /// False where ball arithmetic is to take this many further points.
  std::function<bool(std::size_t points)> takes_;
  std::function<void(const fast::LawBatch&)> kernel_;
  /// The cdf in the gap that the kernel names by this integer.
  std::function<Rational(long gap)> cdf_in_gap_;
  double reach_ = 0;  ///< beyond the last edge; only the search for a quantile rests on it
};

}  // namespace rmtcert::detail
