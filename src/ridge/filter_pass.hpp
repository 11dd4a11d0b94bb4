// Passes over a labelled spectrum in the fast arithmetic.
#pragma once

#include "ridge/filter_batch.hpp"

namespace rmtcert::detail::fast {

/// Which of the InputSums a pass takes.
enum class Depth {
  degrees,     ///< df1 and df2
  error,       ///< df2 and the signal, unless the labels are general
  signal,      ///< df1, df2, the signal and T_2
  derivatives  ///< all
};

/// x as a B, which is FastBall<V> or RoughBall<V>.
template <class V, class B>
RMTCERT_INLINE B broadcast_as(const FastValue& x) {
  if constexpr (std::is_same_v<B, FastBall<V>>) {
    return broadcast<V>(x);
  } else {
    return rough(broadcast<V>(x));
  }
}

/// Proves:  the terms hold for the matrix, where they held for the diagonal of the eigenvalues' centres.
/// Theorem: quadratic forms (docs/proofs/dense.md).
/// Needs:   in the general form, T_2.
template <class V, class B>
void add_perturbation(const InputNumbers& inputs, const B& kappa, LabelTermsOf<B>& terms) {
  using Rough = RoughBall<V>;
  const auto size_of = [](const B& x) { return Rough(magnitude(rough(FastBall<V>(x)))); };
  const Rough gap = rough(FastBall<V>(kappa) - broadcast<V>(inputs.spectrum.pole));
  const Rough over_gap = only_if(is_positive(gap), inverse(gap));
  const Rough distance(inputs.labels.perturbation), one(1.0), shift = size_of(kappa);
  const Rough growth = one + distance * over_gap, ratio = shift * over_gap;
  const bool is_linear = inputs.labels.form == LabelForm::linear;
  const Rough unit = distance * (is_linear ? Rough(inputs.labels.whole_weight) : growth * growth * size_of(terms.t2));
  const auto widen = [](B& x, const Rough& error) { x.radius = bound(x.radius + magnitude(error)); };
  widen(terms.signal, (is_linear ? unit * ratio * ratio : unit) * (one + ratio + ratio));
  const Rough second = (is_linear ? unit * (one + ratio) * (one + ratio) : unit) * over_gap;
  widen(terms.t2, Rough(2.0) * second);
  widen(terms.t3, Rough(3.0) * second * over_gap);
  widen(terms.t4, Rough(4.0) * second * over_gap * over_gap);
}

template <class V, Depth depth, class B>
[[nodiscard, gnu::noinline, gnu::flatten]] InputSums<B> input_sums(const InputNumbers& inputs, const B& kappa) {
  using Pair = Both<B, B>;
  using Four = Both<Pair, Pair>;
  const LabelForm form = inputs.labels.form;
  const auto total = SpectrumSums<V>(inputs.spectrum).template sum<B>([&](auto read) {
    const B eigenvalue = read(inputs.spectrum.eigenvalues);
    const B reciprocal = inverse(eigenvalue + kappa);
    const B share = eigenvalue * reciprocal;
    const Pair degrees{share, share * share};
    if constexpr (depth == Depth::degrees) {
      return degrees;
    } else {
      // The terms of `lead` and of T_2, as in list_signal.
      const B weight = label_weight(inputs.labels, read(inputs.labels.vector));
      const B lead = (form == LabelForm::general ? weight : weight * (form == LabelForm::linear ? share : reciprocal)) *
                     reciprocal;
      const B t2 = lead * (form == LabelForm::general ? reciprocal : eigenvalue);
      if constexpr (depth == Depth::error) {
        return Pair{degrees.second, lead};
      } else if constexpr (depth == Depth::signal) {
        return Four{degrees, {lead, t2}};
      } else {
        const Pair third = Pair{degrees.second, t2} * reciprocal;
        return Both<Four, Four>{{degrees, {lead, t2}}, {third, third * reciprocal}};
      }
    }
  });
  InputSums<B> sums{};
  const auto take = [&](const Four& four) {
    const auto& [lead, t2] = four.second;
    sums = {four.first.first, four.first.second};
    sums.higher.labels.signal = list_signal(form, broadcast_as<V, B>(inputs.labels.total), kappa, lead, t2) +
                                broadcast_as<V, B>(inputs.labels.null_power);
    sums.higher.labels.t2 = t2;
  };
  if constexpr (depth == Depth::degrees) {
    sums = {total.first, total.second};
  } else if constexpr (depth == Depth::error) {
    take({{B(), total.first}, {total.second, B()}});
  } else if constexpr (depth == Depth::signal) {
    take(total);
  } else {
    take(total.first);
    const auto& [third, fourth] = total.second;
    sums.higher = {
        third.first, fourth.first, {sums.higher.labels.signal, third.second, fourth.second, sums.higher.labels.t2}};
  }
  if (depth != Depth::degrees && inputs.labels.perturbation != 0)
    add_perturbation<V>(inputs, kappa, sums.higher.labels);
  return sums;
}

/// The lanes of a sum agree, when they hold one point.
inline constexpr auto first_lane = []<template <class> class B, class V>(const B<V>& x) {
  const FastBall<V> ball(x);
  return FastValue{lane(ball.high, 0), lane(ball.low, 0), lane(ball.radius, 0)};
};

template <class V>
void run_ridge_kernel(const SumsBatch& batch) {
  const FastBall<V> kappa = broadcast<V>(batch.kappa);
  const FastValue& pole = batch.inputs->spectrum.pole;
  if (!any(is_positive(kappa - broadcast<V>(pole))) && !(batch.kappa.is_zero() && pole.is_zero())) return;
  *batch.sums = batch.is_fine ? converted(input_sums<V, Depth::derivatives>(*batch.inputs, kappa), first_lane)
                              : converted(input_sums<V, Depth::derivatives>(*batch.inputs, rough(kappa)), first_lane);
}

/// A pair of numbers for each power or node of a bin.
template <class B>
struct BinPairs {
  Both<B, B> at[bin_nodes];  // NOLINT(*-avoid-c-arrays): code for AVX2 instantiates nothing of the standard library

  template <class F>
  RMTCERT_INLINE static BinPairs from(F f) {
    BinPairs result;
    for (std::size_t i = 0; i < bin_nodes; ++i) result.at[i] = f(i);
    return result;
  }
  friend BinPairs operator+(const BinPairs& a, const BinPairs& b) {
    return from([&](std::size_t i) { return a.at[i] + b.at[i]; });
  }
  friend BinPairs operator*(const BinPairs& a, const B& b) {
    return from([&](std::size_t i) { return a.at[i] * b; });
  }
  template <class F>
  friend BinPairs componentwise(F f, const BinPairs& a, const BinPairs& b) {
    return from([&](std::size_t i) { return componentwise(f, a.at[i], b.at[i]); });
  }
};

template <class V>
void run_ridge_kernel(const BinBatch& batch) {
  using Fine = FastBall<V>;
  const InputNumbers& entries = *batch.entries;
  const BinPairs<Fine> moments = SpectrumSums<V>(entries.spectrum).template sum<Fine>([&](auto read) {
    const Fine offset = (read(entries.spectrum.eigenvalues) - Fine(batch.centre)) * Fine(1 / batch.half_width);
    const LabelNumbers& labels = entries.labels;
    Both<Fine, Fine> term{Fine(1.0),
                          labels.vector.high == nullptr ? Fine(0.0) : label_weight(labels, read(labels.vector))};
    return BinPairs<Fine>::from([&](std::size_t power) { return term = power == 0 ? term : term * offset; });
  });
  for (std::size_t node = 0; node < bin_nodes; ++node) {
    Both<Fine, Fine> weight{};
    for (std::size_t power = 0; power < bin_nodes; ++power)
      weight = weight + moments.at[power] * broadcast<V>(batch.shares[power * bin_nodes + node]);
    batch.weights[node] = {first_lane(weight.first), first_lane(weight.second)};
  }
}

}  // namespace rmtcert::detail::fast
