// What passes between a law's filter and its kernel. These are plain data, which code for any processor may share.
#pragma once

#include "numeric/fast/value.hpp"
#include "population/filter_sums.hpp"

namespace rmtcert::detail::fast {

enum class LawTask {
  solve,  ///< only writes `roots`, with no need of a start
  density,
  stieltjes,     ///< two fields
  distribution,  ///< two fields: the cdf and the density
  logdet,        ///< the points are values of gamma
};

/// The points z = x + i imag, for imag >= 0.
struct LawBatch {
  LawTask task;
  std::size_t size;
  const FastValue* x;
  FastValue imag;
  /// Estimates of the equation's unknown, trusted for nothing. The kernel improves them.
  Planar<double>* roots;
  /// The kernel writes those that it proves. Where x is in a gap of the support, the cdf is marked `is_rational`, and
  /// holds the integer by which the law's kernel names that gap.
  FastValue* fields;
  std::size_t field_count;

  [[nodiscard]] LawBatch part(std::size_t first, std::size_t count) const {
    return {task, count, x + first, imag, roots + first, fields + first * field_count, field_count};
  }
};

/// The coefficients of the quartic in units of eta, and eta.
struct QuarticNumbers {
  FastValue chi, psi, delta, zeta, eta;
};

struct CovarianceNumbers {
  SpectrumNumbers spectrum;
  FastValue n;
};

template <class V>
void run_law_kernel(const QuarticNumbers& numbers, const LawBatch& batch);
template <class V>
void run_law_kernel(const CovarianceNumbers& numbers, const LawBatch& batch);
extern template void run_law_kernel<Avx2Lanes>(const QuarticNumbers&, const LawBatch&);
extern template void run_law_kernel<Avx2Lanes>(const CovarianceNumbers&, const LawBatch&);

}  // namespace rmtcert::detail::fast
