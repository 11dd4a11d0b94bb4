// The nodes of a system. Whatever is not arithmetic is a variable of the Expression, called a leaf: an unknown, a
// parameter, an entry of a list, a Gaussian, or a reduction (a sum or an expectation) of another node.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "expression/expression.hpp"
#include "expression/lexer.hpp"

namespace rmtcert::detail::systems {

using expression::NodeId;
using expression::Place;
using expression::TextError;

/// A set of things that a node depends on: a bit for each list and each Gaussian, and one for all the unknowns.
using Mask = std::uint64_t;
constexpr Mask unknowns_mask = 1;

struct Leaf {
  enum class Kind { unknown, parameter, list, gaussian, sum, mean, expectation };
  Kind kind = Kind::unknown;
  std::size_t index = 0;  ///< among the unknowns, the parameters or the lists
  Place place;
  Mask depends = 0;

  // The rest belong to reductions.
  Mask bound = 0;  ///< the lists or the one Gaussian that it runs over
  NodeId body = -1;
  int height = 0;  ///< above that of every reduction in the body
  int depth = 0;   ///< of an expectation: 2 if another must be taken at each value of its Gaussian, else 1
  /// For an inner expectation whose kinks move with the outer Gaussian: the one node through which they depend on
  /// the two, which is affine in the inner one, and its slope.
  NodeId carrier = -1;
  NodeId carrier_slope = -1;
};

class Graph {
 public:
  static constexpr int max_lists_and_gaussians = 63;

  expression::Expression nodes;
  /// Nodes that the compiler wrote for something else, which may be defined where they are not. Each has a guard: where
  /// that is negative and the stand-in is undefined, nothing is known of the value that it stands for.
  std::map<NodeId, NodeId> stand_ins;

  /// Adds an unknown, a parameter, a list or a Gaussian.
  NodeId declare(Leaf::Kind kind, std::size_t index, const Place& place);
  /// A sum or a mean over the lists in `bound`.
  NodeId sum(Leaf::Kind kind, NodeId body, Mask bound, const Place& place);
  /// Over the Gaussians in `bound`. Throws TextError if they are nested too deep, or their kinks are beyond us.
  NodeId expectation(NodeId body, Mask bound, const Place& place);
  /// Entry (i, j), row by row, is the derivative of roots[i] in unknowns[j]. Reductions are differentiated inside.
  /// Throws TextError for an expectation with a jump that depends on an unknown.
  std::vector<NodeId> jacobian(const std::vector<NodeId>& roots, const std::vector<NodeId>& unknowns);

  /// Null unless the node is a leaf.
  [[nodiscard]] const Leaf* leaf(NodeId id) const;
  [[nodiscard]] Mask depends(NodeId id);
  [[nodiscard]] Mask lists() const { return lists_; }
  [[nodiscard]] Mask gaussians() const { return gaussians_; }
  /// The leaves of the lists or the Gaussians in `mask`, in the order of their declarations.
  [[nodiscard]] std::vector<NodeId> members(Mask mask) const;
  /// The nodes that the roots are made of, inside reductions too. With a mask, only those that depend on it.
  [[nodiscard]] std::set<NodeId> parts(std::vector<NodeId> roots, Mask mask = 0);

 private:
  NodeId add(const Leaf& leaf);
  NodeId reduce(Leaf leaf);
  NodeId carrier_of(NodeId id, std::map<NodeId, NodeId>& known);
  bool find_carrier(Leaf& inner);
  void refuse_moving_jumps(const std::vector<NodeId>& roots);

  std::vector<Leaf> leaves_;
  std::vector<Mask> masks_;      ///< of the nodes, as far as they have been asked for
  std::vector<NodeId> running_;  ///< the lists and Gaussians, by their bit less one
  std::map<std::tuple<Leaf::Kind, NodeId, Mask>, NodeId> reductions_;
  Mask lists_ = 0;
  Mask gaussians_ = 0;
};

}  // namespace rmtcert::detail::systems
