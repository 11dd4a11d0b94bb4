#include "population/dense/frame.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace rmtcert::detail {
namespace {

/// The indices by descending eigenvalue: those proved positive, those that may be zero, those proved negative.
struct Signs {
  std::vector<std::size_t> order;
  std::size_t positive = 0;
  std::size_t unresolved = 0;
};

Signs find_signs(const Decomposition& decomposition) {
  const std::vector<Ball>& values = decomposition.eigenvalues;
  Signs signs{std::vector<std::size_t>(values.size())};
  std::iota(signs.order.begin(), signs.order.end(), 0);
  std::stable_sort(signs.order.begin(), signs.order.end(), [&](auto i, auto j) {
    return arf_cmp(arb_midref(values[i].get()), arb_midref(values[j].get())) > 0;
  });
  for (const Ball& value : values) {
    const Ball eigenvalue = value.widened(decomposition.distance);
    signs.positive += eigenvalue.is_positive() ? 1 : 0;
    signs.unresolved += eigenvalue.is_nonzero() ? 0 : 1;
  }
  return signs;
}

/// Only the unresolved eigenvalues can be zero, so all of them are if the nullity is that large.
bool are_exact_zeros(const DenseSource& source, const Signs& signs) {
  return signs.unresolved == 0 || source.has_rank(signs.order.size() - signs.unresolved);
}

/// Clipping moves no two matrices further apart in the Frobenius norm, so it may be applied to the centres.
Frame whole_frame(const DenseCovariance& covariance, const Decomposition& decomposition, const Signs& signs) {
  Frame frame{.decomposition = &decomposition, .kept = signs.order, .distance = decomposition.distance};
  frame.is_semidefinite = covariance.source().sample_rank() || covariance.is_clipped();
  for (const std::size_t index : frame.kept) {
    const Ball& centre = decomposition.eigenvalues[index];
    const bool is_raised = frame.is_semidefinite && centre.is_negative();
    frame.eigenvalues.push_back((is_raised ? Ball::zero(centre.bits()) : centre).widened(frame.distance));
  }
  return frame;
}

/// Keeps the `positives` largest eigenvalues and the `negatives` largest negative ones.
/// Theorem: deflation (docs/proofs/dense.md). Where the kept and the dropped centres are more than 4 |F| apart, the
/// angle
///          to the true invariant subspaces has a sine of at most |F| / (gap - |F|) <= 1/3.
Frame deflated_frame(const Decomposition& decomposition, const Signs& signs, std::size_t positives,
                     std::size_t negatives) {
  Frame frame{.decomposition = &decomposition, .distance = decomposition.distance, .is_semidefinite = negatives == 0};
  const std::size_t first_negative = signs.positive + signs.unresolved;
  const auto is_kept = [&](std::size_t k) {
    return k < positives || (k >= first_negative && k < first_negative + negatives);
  };

  const Ball& distance = decomposition.distance;
  for (std::size_t k = 0; k < signs.order.size(); ++k) {
    (is_kept(k) ? frame.kept : frame.dropped).push_back(signs.order[k]);
    if (k == 0 || is_kept(k) == is_kept(k - 1)) continue;
    const Ball gap = decomposition.eigenvalues[signs.order[k - 1]] - decomposition.eigenvalues[signs.order[k]];
    if (is_less(4 * distance, gap) != Truth::yes) {
      frame.failure = fmt::format("`rank` needs a gap, but eigenvalues {} and {} could not be told apart", k, k + 1);
      return frame;
    }
    frame.rotation = magnitude_bound(max(frame.rotation, 2 * distance / (gap - distance)));
    frame.distance = 2 * distance;
  }
  for (const std::size_t index : frame.kept) {
    frame.eigenvalues.push_back(decomposition.eigenvalues[index].widened(frame.distance));
  }
  return frame;
}

Frame truncated_frame(const DenseCovariance& covariance, const Decomposition& decomposition, const Signs& signs) {
  const std::size_t rank = *covariance.kept_rank();
  if (rank <= signs.positive) return deflated_frame(decomposition, signs, rank, 0);
  if (!are_exact_zeros(covariance.source(), signs)) {
    return {.failure =
                fmt::format("`rank` {} keeps eigenvalues that could not be told from zero; {} are proved positive",
                            rank, signs.positive)};
  }
  const std::size_t not_negative = signs.positive + signs.unresolved + covariance.source().dead().size();
  const std::size_t negatives = covariance.is_clipped() ? 0 : rank - std::min(rank, not_negative);
  return deflated_frame(decomposition, signs, signs.positive, negatives);
}

}  // namespace

Frame make_frame(const DenseCovariance& covariance, int stage, Zeros zeros) {
  const Decomposition& decomposition = covariance.source().decomposition(stage);
  if (!decomposition.distance.is_finite()) return {.failure = "no decomposition of the matrix was proved"};
  const Signs signs = find_signs(decomposition);
  if (covariance.kept_rank()) return truncated_frame(covariance, decomposition, signs);
  if (zeros == Zeros::drop && are_exact_zeros(covariance.source(), signs)) {
    const std::size_t negatives = covariance.is_clipped() ? 0 : signs.order.size() - signs.positive - signs.unresolved;
    Frame frame = deflated_frame(decomposition, signs, signs.positive, negatives);
    if (frame.failure.empty()) return frame;
  }
  return whole_frame(covariance, decomposition, signs);
}

}  // namespace rmtcert::detail
