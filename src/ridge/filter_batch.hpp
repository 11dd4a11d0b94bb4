// What passes between the ridge filter and its kernel. These are plain data, which code for any processor may share.
#pragma once

#include "population/filter_sums.hpp"
#include "ridge/formulas.hpp"

namespace rmtcert::detail::fast {

/// As Target.
struct LabelNumbers {
  LabelForm form = LabelForm::linear;
  Column vector;
  FastValue total;
  FastValue noise;
  FastValue null_power;           ///< the target's, beside zero eigenvalues that the list leaves out
  bool vanishes_at_zero = false;  ///< the signal is 0 at kappa = 0
  bool is_squared = false;        ///< `vector` holds the weights themselves, whatever the form
  /// For a matrix, the weights are in a basis that leaves it this far from diagonal. They add up to at most the second.
  double perturbation = 0;
  double whole_weight = 0;
};

/// The weight of an entry of `vector` in the sums of the signal.
template <class B>
[[nodiscard]] RMTCERT_INLINE B label_weight(const LabelNumbers& labels, const B& entry) {
  return labels.form == LabelForm::power || labels.is_squared ? entry : entry * entry;
}

/// A population, and its labels if they were asked for.
struct InputNumbers {
  SpectrumNumbers spectrum;
  LabelNumbers labels;
};

/// Random features with a > 0, whose delta is positive or exactly 0.
struct FeatureNumbers {
  FeatureFormulas<FastValue> map;
  /// They are linear, and at least as many as the inputs' rank. Then that is their rank, and nu is 0 where kappa is.
  bool spans_inputs = false;
};

struct RidgeBatch {
  const InputNumbers* inputs;
  /// Null if the fit is on the inputs. The points have one each, `feature_stride` apart, and agree in `spans_inputs`.
  const FeatureNumbers* features;
  std::size_t feature_stride;
  /// The fields are the leading ones of `error`, and otherwise of `kappa`.
  bool is_error;
  bool is_lambda;
  bool allows_negative;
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
  const SpectrumNumbers* spectrum;
  const FastValue* points;  ///< n, the ridge and the row
  FastValue* entries;
};

/// The sums of a labelled population at one kappa.
template <class B>
struct InputSums {
  B df1;
  B df2;
  HigherTerms<B> higher;
};

/// Asks for them on one ball. They claim nothing unless it is right of the pole, or both are exactly 0.
struct SumsBatch {
  const InputNumbers* inputs;
  FastValue kappa;
  bool is_fine;  ///< otherwise they are good to about 40 bits
  InputSums<FastValue>* sums;
};

inline constexpr std::size_t bin_nodes = 15;

/// Asks for the weights at the nodes of one bin: those of its multiplicities, and of its labels if it has any.
struct BinBatch {
  const InputNumbers* entries;
  double centre;
  double half_width;        ///< a power of 2
  const FastValue* shares;  ///< for each moment, the weight that it gives each node
  Both<FastValue, FastValue>* weights;
};

/// Applies `convert` to each sum.
template <class A, class Convert>
[[nodiscard]] RMTCERT_INLINE auto converted(const InputSums<A>& sums, Convert convert) {
  const auto& [z3, z4, labels] = sums.higher;
  return InputSums<decltype(convert(z3))>{
      convert(sums.df1),
      convert(sums.df2),
      {convert(z3), convert(z4), {convert(labels.signal), convert(labels.t3), convert(labels.t4), convert(labels.t2)}}};
}

template <class V>
void run_ridge_kernel(const RidgeBatch& batch);
template <class V>
void run_ridge_kernel(const ResolventBatch& batch);
template <class V>
void run_ridge_kernel(const SumsBatch& batch);
template <class V>
void run_ridge_kernel(const BinBatch& batch);
extern template void run_ridge_kernel<Avx2Lanes>(const RidgeBatch&);
extern template void run_ridge_kernel<Avx2Lanes>(const ResolventBatch&);
extern template void run_ridge_kernel<Avx2Lanes>(const SumsBatch&);
extern template void run_ridge_kernel<Avx2Lanes>(const BinBatch&);

template <class Batch>
void run_ridge_kernel(Instructions instructions, const Batch& batch) {
  with_lanes(instructions, [&]<class V>() { run_ridge_kernel<V>(batch); });
}

}  // namespace rmtcert::detail::fast
