#include "systems/evaluation/tape.hpp"

#include <algorithm>

namespace rmtcert::detail::systems {
namespace {

/// The top level of a tape, or the inside of one loop.
struct Scope {
  Scope* outer = nullptr;
  Mask bound = 0;
  Loop loop;
  std::map<NodeId, Slot> slots;
};

class Recorder {
 public:
  Recorder(Graph& graph, const std::vector<NodeId>& roots, Jumps jumps) : graph_(graph), jumps_(jumps) {
    for (const NodeId id : graph.parts(roots)) {
      if (graph.leaf(id) != nullptr && graph.leaf(id)->body >= 0) reductions_.push_back(id);
    }
    Scope top;
    for (const NodeId root : roots) tape.results.push_back(slot_of(root, top));
    tape.steps = std::move(top.loop.steps);
  }

  Tape tape;

 private:
  Slot slot_of(NodeId id, Scope& scope) {
    if (id < 0) return 0;
    if (const auto found = scope.slots.find(id); found != scope.slots.end()) return found->second;
    if (scope.outer != nullptr && (graph_.depends(id) & scope.bound) == 0) {
      const Slot slot = slot_of(id, *scope.outer);
      return scope.slots[id] = scope.loop.imports.emplace_back(slot);
    }
    const Leaf* leaf = graph_.leaf(id);
    if (leaf != nullptr && leaf->body >= 0) {
      add_loop(*leaf, scope);
      return scope.slots.at(id);
    }
    Step step = leaf == nullptr ? operation(id, scope)
                                : Step{leaf->kind == Leaf::Kind::unknown ? Step::Kind::unknown : Step::Kind::parameter,
                                       0, leaf->index};
    step.result = tape.slots++;
    return scope.slots[id] = scope.loop.steps.emplace_back(std::move(step)).result;
  }

  Step operation(NodeId id, Scope& scope) {
    const expression::Node& node = graph_.nodes[id];
    Step step = {kind_of(node.op),           0,
                 slot_of(node.first, scope), slot_of(node.second, scope),
                 slot_of(node.third, scope), Function::of(node.op, node.number),
                 node.is_nonnegative};
    if (node.is_kink()) {
      Scope* home = &scope;
      while (home->outer != nullptr && (graph_.depends(node.first) & home->bound) == 0) home = home->outer;
      home->loop.conditions.push_back(step.first);
    }
    if (node.op == Op::select && scope.outer == nullptr) note_kink(step, node.first, scope);
    step.function.has_nonnegative_base = node.op == Op::power && graph_.nodes[node.first].is_nonnegative;
    step.function.is_stand_in = graph_.stand_ins.contains(id);
    if (step.function.is_stand_in) step.third = slot_of(graph_.stand_ins.at(id), scope);
    step.function.is_fixed = jumps_ == Jumps::flagged && (graph_.depends(id) & unknowns_mask) == 0;
    step.function.is_jump =
        jumps_ == Jumps::flagged && node.op == Op::sign && (graph_.depends(id) & unknowns_mask) != 0;
    return step;
  }

  void note_kink(Step& step, NodeId condition, Scope& scope) {
    step.kink = slot_of(condition, scope);
    step.kink_sign = 1;
    const expression::Node& node = graph_.nodes[condition];
    if (node.op != Op::multiply) return;
    for (const auto& [factor, rest] : {std::pair(node.first, node.second), std::pair(node.second, node.first)}) {
      if (graph_.nodes[factor].op != Op::constant) continue;
      note_kink(step, rest, scope);
      step.kink_sign *= graph_.nodes[factor].number.sign();
    }
  }

  static Step::Kind kind_of(Op op) {
    if (op == Op::constant || op == Op::pi) return op == Op::pi ? Step::Kind::pi : Step::Kind::constant;
    if (op == Op::add || op == Op::multiply) return op == Op::add ? Step::Kind::add : Step::Kind::multiply;
    return op == Op::select ? Step::Kind::choose : Step::Kind::apply;
  }

  /// Reductions of one height cannot depend on each other.
  static bool share_loop(const Leaf& a, const Leaf& b) {
    return a.kind == b.kind && a.bound == b.bound && a.height == b.height && a.carrier == b.carrier &&
           (a.depends | unknowns_mask) == (b.depends | unknowns_mask);
  }

  void add_loop(const Leaf& leaf, Scope& scope) {
    Scope inside = {&scope, leaf.bound, {leaf.kind, leaf.place}};
    Loop& loop = inside.loop;
    loop.is_top = scope.outer == nullptr;
    loop.is_inner = (leaf.depends & graph_.gaussians()) != 0;
    for (const NodeId variable : graph_.members(leaf.bound)) {
      if (leaf.kind != Leaf::Kind::expectation) loop.lists.push_back(graph_.leaf(variable)->index);
      inside.slots[variable] = loop.variables.emplace_back(tape.slots++);
    }
    for (const NodeId id : reductions_) {
      if (!share_loop(leaf, *graph_.leaf(id))) continue;
      loop.bodies.push_back(slot_of(graph_.leaf(id)->body, inside));
      scope.slots[id] = loop.results.emplace_back(tape.slots++);
    }
    if (leaf.carrier >= 0) {
      loop.carrier = slot_of(leaf.carrier, inside);
      loop.carrier_slope = slot_of(leaf.carrier_slope, inside);
    }
    scope.loop.has_inner = scope.loop.has_inner || loop.has_inner || leaf.kind == Leaf::Kind::expectation;
    scope.loop.steps.push_back({Step::Kind::loop, 0, tape.loops.size()});
    tape.loops.push_back(std::move(loop));
  }

  Graph& graph_;
  Jumps jumps_;
  std::vector<NodeId> reductions_;
};

}  // namespace

Tape record(Graph& graph, const std::vector<NodeId>& roots, Jumps jumps) {
  return std::move(Recorder(graph, roots, jumps).tape);
}

}  // namespace rmtcert::detail::systems
