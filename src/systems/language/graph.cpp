#include "systems/language/graph.hpp"

#include <algorithm>

#include "numeric/supervision.hpp"

namespace rmtcert::detail::systems {

using expression::Node;
using expression::Op;

NodeId Graph::add(const Leaf& leaf) {
  leaves_.push_back(leaf);
  return nodes.variable(static_cast<int>(leaves_.size()) - 1);
}

NodeId Graph::declare(Leaf::Kind kind, std::size_t index, const Place& place) {
  if (kind == Leaf::Kind::unknown || kind == Leaf::Kind::parameter) {
    return add({kind, index, place, kind == Leaf::Kind::unknown ? unknowns_mask : 0});
  }
  if (running_.size() == max_lists_and_gaussians) {
    throw TextError(place, "there are more than " + std::to_string(max_lists_and_gaussians) + " lists and Gaussians");
  }
  const Mask bit = Mask{2} << running_.size();
  (kind == Leaf::Kind::list ? lists_ : gaussians_) |= bit;
  return running_.emplace_back(add({kind, index, place, bit}));
}

const Leaf* Graph::leaf(NodeId id) const {
  return nodes[id].op == Op::variable ? &leaves_[static_cast<std::size_t>(nodes[id].variable)] : nullptr;
}

Mask Graph::depends(NodeId id) {
  for (auto next = static_cast<NodeId>(masks_.size()); next <= id; ++next) {
    Mask mask = leaf(next) != nullptr ? leaf(next)->depends : 0;
    for (const NodeId operand : {nodes[next].first, nodes[next].second, nodes[next].third}) mask |= depends(operand);
    masks_.push_back(mask);
  }
  return id < 0 ? 0 : masks_[static_cast<std::size_t>(id)];
}

std::vector<NodeId> Graph::members(Mask mask) const {
  std::vector<NodeId> result;
  std::copy_if(running_.begin(), running_.end(), std::back_inserter(result),
               [&](NodeId id) { return (leaf(id)->depends & mask) != 0; });
  return result;
}

std::set<NodeId> Graph::parts(std::vector<NodeId> roots, Mask mask) {
  std::set<NodeId> found;
  while (!roots.empty()) {
    const NodeId id = roots.back();
    roots.pop_back();
    if (id < 0 || (mask != 0 && (depends(id) & mask) == 0) || !found.insert(id).second) continue;
    const Node& node = nodes[id];
    roots.insert(roots.end(), {node.first, node.second, node.third});
    if (const Leaf* part = leaf(id)) roots.insert(roots.end(), {part->body, part->carrier, part->carrier_slope});
  }
  return found;
}

NodeId Graph::reduce(Leaf leaf) {
  const Node& body = nodes[leaf.body];
  const bool is_fixed = (depends(leaf.body) & leaf.bound) == 0;
  if (is_fixed && (leaf.kind != Leaf::Kind::sum || (body.op == Op::constant && body.number.is_zero())))
    return leaf.body;
  const auto [entry, is_new] = reductions_.try_emplace({leaf.kind, leaf.body, leaf.bound}, -1);
  if (!is_new) return entry->second;
  leaf.depends = (depends(leaf.body) | depends(leaf.carrier)) & ~leaf.bound;
  for (const NodeId id : parts({leaf.body})) {
    if (const Leaf* part = this->leaf(id)) leaf.height = std::max(leaf.height, part->height + 1);
  }
  return entry->second = add(leaf);
}

NodeId Graph::sum(Leaf::Kind kind, NodeId body, Mask bound, const Place& place) {
  return reduce({.kind = kind, .place = place, .bound = bound, .body = body});
}

/// The lowest node through which this one depends on every Gaussian.
NodeId Graph::carrier_of(NodeId id, std::map<NodeId, NodeId>& known) {
  if (const auto found = known.find(id); found != known.end()) return found->second;
  std::set<NodeId> carriers;
  for (const NodeId operand : {nodes[id].first, nodes[id].second, nodes[id].third}) {
    if ((depends(operand) & gaussians_) != 0) carriers.insert(carrier_of(operand, known));
  }
  return known[id] = carriers.size() == 1 ? *carriers.begin() : id;
}

bool Graph::find_carrier(Leaf& inner) {
  std::map<NodeId, NodeId> known;
  std::set<NodeId> carriers;
  Mask involved = 0;
  for (const NodeId id : parts({inner.body}, inner.bound)) {
    if (!nodes[id].is_kink() || (depends(nodes[id].first) & inner.bound) == 0) continue;
    carriers.insert(carrier_of(nodes[id].first, known));
    involved |= depends(nodes[id].first);
  }
  if ((involved & depends(inner.body) & gaussians_ & ~inner.bound) == 0) return true;
  const NodeId carrier = *carriers.begin();
  const NodeId variable = members(inner.bound).front();
  const std::set<NodeId> moving = parts({carrier}, inner.bound);
  const auto is_opaque = [&](NodeId id) { return id != variable && (leaf(id) != nullptr || nodes[id].is_kink()); };
  if (carriers.size() > 1 || std::any_of(moving.begin(), moving.end(), is_opaque)) return false;
  inner.carrier = carrier;
  inner.carrier_slope = nodes.derivative(carrier, nodes[variable].variable);
  return (depends(inner.carrier_slope) & inner.bound) == 0 && (depends(carrier) & ~depends(inner.body)) == 0;
}

NodeId Graph::expectation(NodeId body, Mask bound, const Place& place) {
  const std::vector<NodeId> variables = members(bound & depends(body));
  if (variables.empty()) return body;
  // Any of them may be the innermost, so take one whose kinks can be followed.
  for (auto variable = variables.rbegin(); variable != variables.rend(); ++variable) {
    Leaf inner = {
        .kind = Leaf::Kind::expectation, .place = place, .bound = depends(*variable), .body = body, .depth = 1};
    if (!find_carrier(inner)) continue;
    for (const NodeId id : parts({body}, inner.bound)) {
      if (const Leaf* part = leaf(id)) inner.depth = std::max(inner.depth, part->depth + 1);
    }
    if (inner.depth > 2) throw TextError(place, "more than two Gaussians are nested here");
    return expectation(reduce(inner), bound & ~inner.bound, place);
  }
  throw TextError(place,
                  "the kinks here cross the plane of two Gaussians in too many ways. Each must depend on one Gaussian, "
                  "the same for all, or on a single linear combination of the two, which is best named with let");
}

/// Differentiating under the integral would silently drop the term that a moving jump gives.
void Graph::refuse_moving_jumps(const std::vector<NodeId>& roots) {
  for (const NodeId id : parts(roots)) {
    const Leaf* leaf = this->leaf(id);
    if (leaf == nullptr || leaf->kind != Leaf::Kind::expectation) continue;
    for (const NodeId part : parts({leaf->body}, leaf->bound)) {
      if (nodes[part].op == Op::sign && (depends(part) & unknowns_mask) != 0) {
        throw TextError(leaf->place,
                        "this E has a jump (sign or step) that depends on an unknown, and a jump has no slope: "
                        "integrate it by hand with normcdf, or write a soft threshold with max and min");
      }
    }
  }
}

std::vector<NodeId> Graph::jacobian(const std::vector<NodeId>& roots, const std::vector<NodeId>& unknowns) {
  refuse_moving_jumps(roots);
  const std::set<NodeId> moving = parts(roots, unknowns_mask);
  std::vector<NodeId> entries(roots.size() * unknowns.size());
  for (std::size_t j = 0; j < unknowns.size(); ++j) {
    const int variable = nodes[unknowns[j]].variable;
    for (const NodeId id : moving) {  // operands first, which also keeps the recursion shallow
      check_interrupt();
      if (leaf(id) != nullptr && leaf(id)->body >= 0) {
        Leaf slope = *leaf(id);
        slope.body = nodes.derivative(slope.body, variable);
        nodes.define_derivative(id, variable, reduce(slope));
      }
      nodes.derivative(id, variable);
    }
    for (std::size_t i = 0; i < roots.size(); ++i)
      entries[i * unknowns.size() + j] = nodes.derivative(roots[i], variable);
  }
  return entries;
}

}  // namespace rmtcert::detail::systems
