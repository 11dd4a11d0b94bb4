// The support: one bulk for each run of eigenvalues between gaps, and a gap wherever df2 dips below n between poles.
#pragma once

#include "laws/covariance/edge_search.hpp"
#include "laws/law_model.hpp"

namespace rmtcert::detail::covariance {

/// A soft edge.
struct Edge {
  Real x;
  Flank flank;
  EdgeProof proof;
};

struct SupportProof {
  Support support;
  std::vector<Edge> edges;
};

/// Proves:  these are all the bulks, however narrow they or their gaps are. A cusp joins its two bulks.
/// Throws UndecidedError if some gap is neither proved nor excluded within `max_bits`.
[[nodiscard]] SupportProof certify_support(const std::shared_ptr<const SampleEquation>& sample, int max_bits);

/// The one bulk whose share of the distribution function holds a probability above the atom. Only the intervals
/// between its own eigenvalues, and the two gaps beside it, are searched.
[[nodiscard]] PlacedBulk certify_bulk(const std::shared_ptr<const SampleEquation>& sample, const Rational& probability,
                                      int max_bits);

}  // namespace rmtcert::detail::covariance
