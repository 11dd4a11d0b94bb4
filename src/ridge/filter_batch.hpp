// What passes between the ridge filter and its kernel. These are plain data, which code for any processor may share.
#pragma once

#include "population/filter_sums.hpp"

namespace rmtcert::detail::fast {

/// As Target.
struct LabelNumbers {
  enum class Form { linear, power, general };

  Form form = Form::linear;
  Column vector;
  FastValue total;
  FastValue noise;
  bool vanishes_at_zero = false;  ///< the signal is 0 at kappa = 0
};

struct RidgeBatch {
  const SpectrumNumbers* spectrum;
  /// With labels the fields are those of `error`, and without them those of `kappa`.
  const LabelNumbers* labels;
  bool is_lambda;
  std::size_t size;
  const FastValue* points;  ///< n and the ridge
  std::size_t field_count;
  FastValue* fields;  ///< the kernel writes those that it proves
};

/// Entries of one resolvent.
struct ResolventBatch {
  FastValue kappa;
  FastValue gamma;
  std::size_t size;
  FastValue* entries;  ///< each comes as its eigenvalue
};

template <class V>
void run_ridge_kernel(const RidgeBatch& batch);
template <class V>
void run_ridge_kernel(const ResolventBatch& batch);
extern template void run_ridge_kernel<Avx2Lanes>(const RidgeBatch&);
extern template void run_ridge_kernel<Avx2Lanes>(const ResolventBatch&);

}  // namespace rmtcert::detail::fast
