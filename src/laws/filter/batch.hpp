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
  logdet,        ///< the points are values of -gamma
  threshold,     ///< of a spike; two fields, the threshold and the last edge. This and the next are for a covariance
  spike,         ///< the last two of three fields; below the threshold, only the overlap
};

/// What a sweep may change from one point to the next. Each law reads its own.
struct LawNumbers {
  FastValue imag = FastValue::exactly(0);
  FastValue chi, psi, delta, zeta, eta;  ///< the coefficients of the quartic in units of eta, and eta
  FastValue n;
};

/// The points z = x + i imag.
struct LawBatch {
  LawTask task;
  std::size_t size;
  const FastValue* x;
  const LawNumbers* numbers;
  std::size_t numbers_stride;  ///< 0 if the points share their numbers, and 1 if each has its own
  /// Estimates of the equation's unknown at x + i |imag|, trusted for nothing. The kernel improves them.
  Planar<double>* roots;
  /// The kernel writes those that it proves. Where x is in a gap of the support, the cdf is marked `is_rational`, and
  /// holds the integer by which the law's kernel names that gap.
  FastValue* fields;
  std::size_t field_count;

  [[nodiscard]] LawBatch part(std::size_t first, std::size_t count) const {
    return {task,
            count,
            x + first,
            numbers + first * numbers_stride,
            numbers_stride,
            roots + first,
            fields + first * field_count,
            field_count};
  }
};

template <class V>
void run_quartic_kernel(const LawBatch& batch);
/// `greatest` holds the greatest eigenvalue.
template <class V>
void run_covariance_kernel(const SpectrumNumbers& spectrum, const FastValue& greatest, const LawBatch& batch);
extern template void run_quartic_kernel<Avx2Lanes>(const LawBatch&);
extern template void run_covariance_kernel<Avx2Lanes>(const SpectrumNumbers&, const FastValue&, const LawBatch&);

}  // namespace rmtcert::detail::fast
