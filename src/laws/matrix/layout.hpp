// The matrix Dyson equation of a pencil, before any number is computed. With J = 1 at node 0 and a height e >= 0,
//
//     N_k = z J + i e - A_k - eta(g),     g = sum over the classes k of w_k inverse(N_k),     G(z) = g_00.
//
// Every matrix here is block diagonal. The unknowns are the entries of g that eta reads. After them z and e count as
// two more variables, so that N_k = -A_k - (the sum over the links of coefficient * variable, each at its place).
#pragma once

#include <algorithm>

#include "laws/matrix/pencil.hpp"

namespace rmtcert::detail::matrix {

/// A place in a block.
using Cell = std::pair<std::size_t, std::size_t>;

struct Link {
  Cell cell;
  std::size_t input;  ///< which of the block's inputs it multiplies
};

/// Nodes of one size that the equation joins.
struct Block {
  std::vector<int> nodes;
  Rational size;
  std::set<int> diagonals;
  std::vector<Class> classes;

  std::vector<Cell> mean_cells;
  std::vector<Fixed> means;  ///< the entries of A there

  std::vector<std::size_t> inputs;  ///< the variables that it reads, ascending
  std::vector<Link> links;
  std::vector<Fixed> coefficients;  ///< of each link

  std::size_t first_unknown = 0;
  std::vector<Cell> unknowns;  ///< the entries of its g that are unknowns, from `first_unknown` on

  /// How many of its inputs come before this variable.
  [[nodiscard]] std::size_t inputs_below(std::size_t variable) const {
    return std::lower_bound(inputs.begin(), inputs.end(), variable) - inputs.begin();
  }
};

/// At this many, the matrices of a proof fill most of a gigabyte.
constexpr std::size_t max_unknowns = 1000;

struct Layout {
  /// Throws InputError beyond `max_unknowns`.
  Layout(Algebra& algebra, const Pencil& pencil);

  std::vector<Block> blocks;  ///< node 0 is the first of the first
  std::size_t unknown_count = 0;
  /// No coefficient is complex. Then g is symmetric, and an entry and its mirror image are one unknown.
  bool is_real = true;
  /// The greatest common divisor of the sizes of all classes, over the size of node 0. The mass of an atom is a
  /// multiple of it, and so is the distribution function in a gap. Those multiples are called levels.
  Rational level;

  /// The shares of negative eigenvalues that a Hermitian solution can have: each class has a whole number of negative
  /// pivots, at most its block's nodes. They are levels, and may be far fewer. Empty if they are too many to list.
  [[nodiscard]] std::set<Rational> inertias() const;

  [[nodiscard]] std::size_t point_variable() const { return unknown_count; }
  [[nodiscard]] std::size_t height_variable() const { return unknown_count + 1; }
};

}  // namespace rmtcert::detail::matrix
