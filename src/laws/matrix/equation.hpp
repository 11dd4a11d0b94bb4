// The equation of layout.hpp in numbers, over any scalar of arithmetic.hpp. This is its only statement: the solver,
// the certificate and the distribution function all go through `Equation`.
#pragma once

#include <functional>

#include "laws/matrix/lanes.hpp"
#include "laws/matrix/work.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail::matrix {

/// One term of an average over a block's classes.
template <class C>
struct ClassTerm {
  C weight;
  std::vector<C> means;  ///< as Block::means
};

/// Writes a function of a block's means into a vector of zeros.
template <class C>
using Summand = std::function<void(const std::vector<C>& means, std::vector<C>& values)>;

template <class C>
void add_terms(std::span<const ClassTerm<C>> terms, const Summand<C>& summand, std::vector<C>& total) {
  std::vector<C> values;
  for (const ClassTerm<C>& term : terms) {
    check_interrupt();
    values.assign(total.size(), C());
    summand(term.means, values);
    for (std::size_t k = 0; k < total.size(); ++k) add_product(total[k], term.weight, values[k]);
  }
}

template <class C>
struct BlockNumbers {
  std::vector<C> coefficients;  ///< as Block::coefficients
  std::vector<ClassTerm<C>> terms;
  /// If set, it stands for `terms`: it adds the average to `total`, with about this many correct bits.
  std::function<void(const Summand<C>&, std::vector<C>& total, int bits)> quick_average;
  std::shared_ptr<const ClassTable> table;  ///< may be null
};

/// For each of `cells`, and each of the block's first `inputs` inputs in turn: the entry of left eta(X) right, where X
/// is 1 at that input and 0 at the others.
template <class C>
void sandwich(const Block& block, const std::vector<C>& coefficients, const Square<C>& left, const Square<C>& right,
              const std::vector<Cell>& cells, std::size_t inputs, C* values) {
  for (std::size_t k = 0; k < block.links.size() && block.links[k].input < inputs; ++k) {
    const auto [i, j] = block.links[k].cell;
    C scaled;
    for (std::size_t row = 0; row < cells.size(); ++row) {
      const auto [p, q] = cells[row];
      if (row == 0 || cells[row - 1].first != p) scaled = left(p, i) * coefficients[k];
      add_product(values[row * inputs + block.links[k].input], scaled, right(j, q));
    }
  }
}

/// The same for U* G eta(X) G* U, where U is `basis`.
template <class C>
void sandwich_on_rest(const Block& block, const std::vector<C>& coefficients, const Square<C>& g,
                      const Square<C>& adjoint, const Square<C>& basis, const std::vector<Cell>& cells,
                      std::size_t inputs, C* values) {
  Square<C> left(g.size);
  Square<C> right(g.size);
  for (std::size_t p = 0; p < g.size; ++p) {
    for (std::size_t k = 0; k < g.size; ++k) {
      for (std::size_t i = 0; i < g.size && !is_zero(basis(k, p)); ++i) {
        add_product(left(p, i), conj(basis(k, p)), g(k, i));
        add_product(right(i, p), adjoint(i, k), basis(k, p));
      }
    }
  }
  sandwich(block, coefficients, left, right, cells, inputs, values);
}

/// Roughly the work of one term of an average, with this many values, for a block of this many nodes.
[[nodiscard]] inline std::size_t products_of_class(std::size_t nodes, std::size_t values) {
  constexpr std::size_t overhead = 20;
  return nodes * nodes * nodes + 2 * values + overhead;
}

/// The right side of the equation at some values of the variables.
template <class C>
struct Image {
  std::vector<Square<C>> g;  ///< of each block
  std::vector<C> unknowns;   ///< the entries of g that are unknowns
  std::vector<C> slopes;     ///< of those in each variable, row by row, if asked for
};

template <class C>
struct Equation {
  const Layout* layout = nullptr;
  std::vector<BlockNumbers<C>> numbers;

  /// The part of N_k that is the same on all classes of block b. `variables` may stop short: the rest are then 0.
  [[nodiscard]] Square<C> shift(std::size_t b, const std::vector<C>& variables) const {
    const Block& block = layout->blocks[b];
    Square<C> n(block.nodes.size());
    for (std::size_t k = 0; k < block.links.size(); ++k) {
      const std::size_t variable = block.inputs[block.links[k].input];
      if (variable < variables.size())
        add_product(n(block.links[k].cell), numbers[b].coefficients[k], variables[variable]);
    }
    for (C& entry : n.entries) entry = -entry;
    return n;
  }

  /// The average over the classes of block b of `count` functions of N_k, which `function(n, values)` may overwrite.
  /// They must be analytic in N_k wherever they are finite.
  template <class Function>
  [[nodiscard]] std::vector<C> average(std::size_t b, const std::vector<C>& variables, std::size_t count, int bits,
                                       Function function) const {
    const Block& block = layout->blocks[b];
    const Square<C> shared = shift(b, variables);
    Square<C> n;
    const auto summand = [&](const std::vector<C>& means, std::vector<C>& values) {
      n = shared;
      for (std::size_t k = 0; k < means.size(); ++k) n(block.mean_cells[k]) = n(block.mean_cells[k]) - means[k];
      WorkLimit::spend(products_of_class(n.size, count), std::same_as<C, Rough> ? 0 : bits);
      function(n, values);
    };
    std::vector<C> total(count);
    if (block.classes.size() == 1) {
      summand(numbers[b].terms[0].means, total);
    } else if (numbers[b].quick_average) {
      numbers[b].quick_average(summand, total, bits);
    } else {
      add_terms<C>(numbers[b].terms, summand, total);
    }
    return total;
  }

  /// As `average_in_lanes`, where block b has a table and these bits are enough.
  [[nodiscard]] std::optional<std::vector<C>> lane_average(std::size_t b, const std::vector<C>& variables,
                                                           const Square<C>& basis, const std::vector<Cell>& cells,
                                                           std::size_t inputs, int bits) const {
    if (!numbers[b].table || bits > most_lane_bits) return std::nullopt;
    const std::size_t products = products_of_class(layout->blocks[b].nodes.size(), cells.size() * inputs);
    WorkLimit::spend(products * numbers[b].terms.size(), 0);
    return average_in_lanes(*numbers[b].table, shift(b, variables), basis, cells, inputs);
  }

  /// The slopes are in the first `columns` variables: a change X of them changes g by the average of G_k eta(X) G_k.
  [[nodiscard]] Image<C> image(const std::vector<C>& variables, std::size_t columns, int bits) const {
    Image<C> result{{}, std::vector<C>(layout->unknown_count), std::vector<C>(layout->unknown_count * columns)};
    result.g.reserve(numbers.size());
    for (std::size_t b = 0; b < numbers.size(); ++b) {
      const Block& block = layout->blocks[b];
      const std::size_t entries = block.nodes.size() * block.nodes.size();
      const std::size_t inputs = block.inputs_below(columns);
      Square<C>& g = result.g.emplace_back();
      g.size = block.nodes.size();
      const auto summand = [&](Square<C>& n, std::vector<C>& values) {
        invert(n);
        sandwich(block, numbers[b].coefficients, n, n, block.unknowns, inputs, values.data() + entries);
        std::move(n.entries.begin(), n.entries.end(), values.begin());
      };
      auto quick = lane_average(b, variables, Square<C>(), block.unknowns, inputs, bits);
      g.entries =
          quick ? *std::move(quick) : average(b, variables, entries + block.unknowns.size() * inputs, bits, summand);
      for (std::size_t row = 0; row < block.unknowns.size(); ++row) {
        const std::size_t unknown = block.first_unknown + row;
        result.unknowns[unknown] = g(block.unknowns[row]);
        for (std::size_t input = 0; input < inputs; ++input) {
          result.slopes[unknown * columns + block.inputs[input]] = std::move(g.entries[entries + row * inputs + input]);
        }
      }
      g.entries.resize(entries);
    }
    return result;
  }
};

/// A Hermitian matrix, eliminated on its largest positive diagonal entry until none is left.
template <class C>
struct Elimination {
  Square<C> remainder;            ///< its diagonal has the pivots, and on `rest` it is their Schur complement
  std::vector<std::size_t> rest;  ///< the nodes that are not pivots, ascending
  Square<C> basis;                ///< U in the columns for `rest`, and zero in the others; U* V U is that complement

  Elimination(Square<C> v, bool wants_basis) : remainder(std::move(v)), basis(wants_basis ? remainder.size : 0) {
    Square<C>& a = remainder;
    for (std::size_t i = 0; i < a.size; ++i) rest.push_back(i);
    for (std::size_t i = 0; i < basis.size; ++i) basis(i, i) = C(1);
    while (true) {
      auto best = rest.end();
      for (auto i = rest.begin(); i != rest.end(); ++i) {
        a(*i, *i) = real_part(a(*i, *i));
        if (!has_positive_real_part(a(*i, *i))) continue;
        if (best == rest.end() || pivot_merit(a(*i, *i)) > pivot_merit(a(*best, *best))) best = i;
      }
      if (best == rest.end()) return;
      const std::size_t p = *best;
      rest.erase(best);
      for (const std::size_t j : rest) {
        const C factor = -a(p, j) / a(p, p);
        for (const std::size_t i : rest) add_product(a(i, j), a(i, p), factor);
        for (std::size_t i = 0; i < basis.size; ++i) add_product(basis(i, j), basis(i, p), factor);
      }
      for (std::size_t i = 0; i < basis.size; ++i) basis(i, p) = C();
    }
  }
};

/// V = -Im g = (g* - g) / 2i.
template <class C>
[[nodiscard]] Square<C> negated_imaginary_part(const Square<C>& g) {
  Square<C> v(g.size);
  for (std::size_t i = 0; i < g.size; ++i) {
    for (std::size_t j = 0; j < g.size; ++j) v(i, j) = half_turned(g(i, j) - conj(g(j, i)));
  }
  return v;
}

}  // namespace rmtcert::detail::matrix
