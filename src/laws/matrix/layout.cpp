#include "laws/matrix/layout.hpp"

#include <algorithm>
#include <numeric>

namespace rmtcert::detail::matrix {
namespace {

using NodePair = std::pair<int, int>;
/// eta(g) at the first pair of nodes has this multiple of g at the second.
using Covariance = std::map<std::pair<NodePair, NodePair>, Fixed>;

/// An r x c matrix of variance v adds v (c a g a* + r a* g a), and a symmetric one v r a g a.
Covariance covariance_of(Algebra& algebra, const Pencil& pencil) {
  Covariance eta;
  for (const auto& [number, entries] : pencil.random) {
    const Source& source = algebra.sources[number];
    const auto add = [&](NodePair to, NodePair from, const Fixed& value, const Rational& size) {
      Fixed& entry = eta[{to, from}];
      entry = algebra.sum(entry, algebra.product(algebra.product({source.variance}, algebra.number(size)), value));
    };
    for (const auto& [left, a] : entries) {
      for (const auto& [right, b] : entries) {
        const NodePair rows{left.first, right.first};
        const NodePair columns{left.second, right.second};
        const Fixed value = algebra.product(a, algebra.conjugate(b));
        add(rows, columns, value, source.columns);
        if (!source.is_symmetric) add(columns, rows, algebra.conjugate(value), source.rows);
      }
    }
  }
  std::erase_if(eta, [](const auto& entry) { return entry.second == Fixed(); });
  return eta;
}

/// Labels each node with the least node of its block: the finest partition that the equation keeps.
std::vector<int> block_labels(const Pencil& pencil, const Covariance& eta) {
  std::vector<int> labels(pencil.sizes.size());
  std::iota(labels.begin(), labels.end(), 0);
  bool has_changed = true;
  const auto join = [&](NodePair nodes) {
    const auto [kept, dropped] = std::minmax({labels[nodes.first], labels[nodes.second]});
    has_changed = has_changed || kept != dropped;
    std::replace(labels.begin(), labels.end(), dropped, kept);
  };
  for (const auto& entry : pencil.mean) join(entry.first);
  while (std::exchange(has_changed, false)) {
    for (const auto& [places, value] : eta) {
      if (labels[places.second.first] == labels[places.second.second]) join(places.first);
    }
  }
  return labels;
}

bool are_real(const Pencil::Entries& entries) {
  return std::all_of(entries.begin(), entries.end(), [](const auto& entry) { return entry.second.im == 0; });
}

void add_link(Block& block, Cell cell, std::size_t variable, const Fixed& coefficient) {
  if (block.inputs.empty() || block.inputs.back() != variable) block.inputs.push_back(variable);
  block.links.push_back({cell, block.inputs.size() - 1});
  block.coefficients.push_back(coefficient);
}

}  // namespace

Layout::Layout(Algebra& algebra, const Pencil& pencil) {
  const Covariance eta = covariance_of(algebra, pencil);
  const std::vector<int> labels = block_labels(pencil, eta);
  is_real = are_real(pencil.mean);
  for (const auto& entries : pencil.random) is_real = is_real && are_real(entries.second);

  std::vector<std::size_t> block_of;
  std::vector<std::size_t> position;
  for (int node = 0; node < std::ssize(labels); ++node) {
    if (labels[node] == node) blocks.push_back({.size = pencil.sizes[node]});
    block_of.push_back(labels[node] == node ? blocks.size() - 1 : block_of[labels[node]]);
    position.push_back(blocks[block_of[node]].nodes.size());
    blocks[block_of[node]].nodes.push_back(node);
  }
  const auto cell_of = [&](NodePair nodes) { return Cell(position[nodes.first], position[nodes.second]); };

  for (const auto& [nodes, value] : pencil.mean) {
    Block& block = blocks[block_of[nodes.first]];
    block.mean_cells.push_back(cell_of(nodes));
    block.means.push_back(value);
    block.diagonals.merge(algebra.diagonals_in(value));
  }

  // For each entry of g that is read, by block: where it is read, and with what coefficient.
  std::map<std::pair<std::size_t, Cell>, std::map<NodePair, Fixed>> readers;
  for (const auto& [places, value] : eta) {
    auto [p, q] = places.second;
    if (is_real && p > q) std::swap(p, q);
    if (block_of[p] != block_of[q]) continue;
    Fixed& coefficient = readers[{block_of[p], cell_of({p, q})}][places.first];
    coefficient = algebra.sum(coefficient, value);
  }
  if (readers.size() > max_unknowns) {
    throw InputError("the expression is too large: its equation has " + std::to_string(readers.size()) +
                     " unknowns, and the limit is " + std::to_string(max_unknowns));
  }
  for (const auto& [unknown, uses] : readers) {
    Block& home = blocks[unknown.first];
    if (home.unknowns.empty()) home.first_unknown = unknown_count;
    home.unknowns.push_back(unknown.second);
    for (const auto& [nodes, value] : uses)
      add_link(blocks[block_of[nodes.first]], cell_of(nodes), unknown_count, value);
    ++unknown_count;
  }
  add_link(blocks[0], {0, 0}, point_variable(), algebra.number(-1));
  for (Block& block : blocks) {
    for (std::size_t i = 0; i < block.nodes.size(); ++i) {
      add_link(block, {i, i}, height_variable(), {0, algebra.nodes.constant(-1)});
    }
    block.classes = algebra.classes(block.size, block.diagonals);
    for (const Class& each : block.classes) fmpq_gcd(level.get(), level.get(), each.size.get());
  }
  level /= pencil.sizes[0];
}

std::set<Rational> Layout::inertias() const {
  constexpr std::size_t most = 2000;
  std::set<Rational> sums{0};
  for (const Block& block : blocks) {
    for (const Class& each : block.classes) {
      for (const Rational& sum : std::set(sums)) {
        for (std::size_t count = 1; count <= block.nodes.size(); ++count)
          sums.insert(sum + count * each.size / blocks[0].size);
      }
      if (sums.size() > most) return {};
    }
  }
  return sums;
}

}  // namespace rmtcert::detail::matrix
