// The linearisation: a self-adjoint block matrix K, affine in the random matrices, whose Schur complement on node 0
// is the expression. Each rule in pencil.cpp is a Schur complement of one or two nodes (docs/proofs/matrix.md).
#pragma once

#include <map>

#include "laws/matrix/algebra.hpp"

namespace rmtcert::detail::matrix {

/// The work grows as the sixth power of the nodes when they all have one size.
constexpr std::size_t max_nodes = 64;

/// Nodes that are eliminated together. Up to a congruence of determinant 1, -K without node 0 is the direct sum of
/// their matrices: `value` for one node, and [0 value'; value 0] for a pair. Pairs whose value is 1 are only counted.
struct Pivot {
  Sum value;
  bool is_pair = false;
  expression::Place place;  ///< of the inverse that it comes from, if any
};

struct Pencil {
  /// By row and column.
  using Entries = std::map<std::pair<int, int>, Fixed>;

  std::vector<Rational> sizes;    ///< of each node
  Entries mean;                   ///< Hermitian
  std::map<int, Entries> random;  ///< for each source X its coefficients a: K holds a X + a* X', or a X if X = X'
  std::vector<Pivot> pivots;
  Rational unit_pairs;  ///< the sum of their sizes
};

/// The pencil of (a + a') / 2. Throws InputError beyond `max_nodes`.
[[nodiscard]] Pencil linearise(Algebra& algebra, const Sum& a);
/// A pencil for which the corner of the inverse of -K is (a + a') / 2, so that G(0) is its normalised trace.
[[nodiscard]] Pencil linearise_trace(Algebra& algebra, const Sum& a);

}  // namespace rmtcert::detail::matrix
