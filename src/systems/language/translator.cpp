#include "systems/language/translator.hpp"

#include <algorithm>
#include <bit>

#include "expression/functions.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail::systems {

using expression::Syntax;

std::set<std::string> mentioned_names(const std::vector<expression::Statement>& program) {
  std::vector<const std::vector<Syntax>*> pending;
  pending.reserve(program.size());
  for (const expression::Statement& statement : program) pending.push_back(&statement.operands);
  std::set<std::string> names;
  while (!pending.empty()) {
    const std::vector<Syntax>& operands = *pending.back();
    pending.pop_back();
    for (const Syntax& operand : operands) {
      if (operand.kind == Syntax::Kind::name && operand.name != "pi" && operand.name != "i") names.insert(operand.name);
      pending.push_back(&operand.operands);
    }
  }
  return names;
}

Term Translator::translate(const Syntax& syntax) {
  check_interrupt();
  try {
    const Term term = translate_top(syntax);
    if (syntax.kind == Syntax::Kind::power || syntax.kind == Syntax::Kind::call) count_folding(term);
    if (graph_.nodes.size() <= max_operations) return term;
    throw InputError("the system has more than " + std::to_string(max_operations) + " operations");
  } catch (const TextError&) {
    throw;
  } catch (const InputError& error) {
    throw TextError(syntax.place, error.what());
  }
}

Term Translator::translate_top(const Syntax& syntax) {
  switch (syntax.kind) {
    case Syntax::Kind::number:
      return {graph_.nodes.constant(syntax.number)};
    case Syntax::Kind::name:
      return named(syntax.name);
    case Syntax::Kind::call:
      return syntax.name == "E" || syntax.name == "sum" || syntax.name == "mean" ? reduction(syntax) : call(syntax);
    case Syntax::Kind::sum:
    case Syntax::Kind::product: {
      Term result = translate(syntax.operands[0]);
      for (std::size_t i = 1; i < syntax.operands.size(); ++i) {
        const Term next = translate(syntax.operands[i]);
        result = syntax.kind == Syntax::Kind::sum ? terms_.add(result, next) : terms_.multiply(result, next);
        count_folding(next);
        count_folding(result);
      }
      return result;
    }
    case Syntax::Kind::negation:
      return terms_.negate(translate(syntax.operands[0]));
    case Syntax::Kind::reciprocal:
      return terms_.reciprocal(translate(syntax.operands[0]));
    case Syntax::Kind::power:
      return power(syntax);
    case Syntax::Kind::list:
      throw InputError("square brackets make a list, which cannot stand here: group with round ones");
    default:
      throw InputError("a prime has no meaning here: write the derivative out");
  }
}

void Translator::count_folding(const Term& term) {
  for (const NodeId part : {term.re, term.im}) folded_bits_ += part < 0 ? 0 : graph_.nodes[part].number.height_bits();
  if (folded_bits_ > max_folded_bits) throw InputError("the system has too much arithmetic on long constants");
}

Term Translator::named(const std::string& name) {
  if (const auto found = names_.find(name); found != names_.end()) return found->second;
  if (name == "pi") return {graph_.nodes.pi()};
  if (name == "i") return {graph_.nodes.constant(0), graph_.nodes.constant(1)};
  if (name == "inf") throw InputError("an interval must be finite, and so must any number: write 1e30, say, for inf");
  throw InputError("unknown name '" + name + "': it is not declared, given a value, or defined by an earlier let. " +
                   "To solve for it, write unknown " + name + " in [LOWER, UPPER]");
}

Term Translator::power(const Syntax& syntax) {
  const Term base = translate(syntax.operands[0]);
  const Term exponent = translate(syntax.operands[1]);
  if (depends(exponent) == 0) {
    for (const NodeId id : graph_.parts({exponent.re})) {
      const Leaf* leaf = graph_.leaf(id);
      if (leaf != nullptr && leaf->kind == Leaf::Kind::parameter) exponent_parameters_.insert(leaf->index);
    }
  }
  return terms_.power(base, exponent);
}

Term Translator::call(const Syntax& syntax) {
  const std::string& name = syntax.name;
  if (expression::is_power(name) && syntax.operands.size() == 2) return power(syntax);
  const bool takes_parts = name == "re" || name == "im" || name == "conj";
  if (!takes_parts && !expression::is_function(name)) {
    if (names_.contains(name))
      throw InputError("'" + name + "' is not a function: write " + name + "*(...) to multiply");
    throw InputError("unknown function '" + name + "': there are E, sum, mean, re, im, conj, " +
                     expression::function_names());
  }
  std::vector<NodeId> arguments;
  for (const Syntax& operand : syntax.operands) {
    const Term argument = translate(operand);
    if (takes_parts || argument.is_complex()) {
      if (syntax.operands.size() == 1) return terms_.call(name, argument);
      throw InputError(name + (takes_parts ? " takes one argument" : " takes only real arguments"));
    }
    arguments.push_back(argument.re);
  }
  return {expression::call_function(graph_.nodes, name, arguments)};
}

/// In E(log(E(f(z, w)))) the inner E would take both Gaussians, which is seldom what was meant.
void Translator::refuse_ambiguous_nesting(const Term& body) {
  if (joint_expectations_.contains(body.re)) return;  // E(E(f)) means the same either way
  for (const NodeId id : graph_.parts({body.re, body.im})) {
    if (const auto inner = joint_expectations_.find(id); inner != joint_expectations_.end()) {
      throw TextError(
          inner->second,
          "this E is inside another and mentions two Gaussians: say which it integrates over, as in E(..., w)");
    }
  }
}

Term Translator::reduction(const Syntax& syntax) {
  const bool is_expectation = syntax.name == "E";
  const Mask candidates = is_expectation ? graph_.gaussians() : graph_.lists();
  const Term body = translate(syntax.operands[0]);
  Mask bound = syntax.operands.size() == 1 ? depends(body) & candidates : 0;
  for (std::size_t k = 1; k < syntax.operands.size(); ++k) {
    const Leaf* leaf = graph_.leaf(translate(syntax.operands[k]).re);
    if (leaf == nullptr || leaf->kind != (is_expectation ? Leaf::Kind::gaussian : Leaf::Kind::list)) {
      throw TextError(syntax.operands[k].place,
                      std::string("expected the name of a ") + (is_expectation ? "Gaussian" : "list"));
    }
    bound |= leaf->depends;
  }
  if (!is_expectation && bound == 0) throw InputError("this " + syntax.name + " mentions no list to run over");
  if (is_expectation) refuse_ambiguous_nesting(body);

  const auto reduce = [&](NodeId part) {
    if (part < 0) return part;
    if (!is_expectation)
      return graph_.sum(syntax.name == "sum" ? Leaf::Kind::sum : Leaf::Kind::mean, part, bound, syntax.place);
    const NodeId result = graph_.expectation(part, bound, syntax.place);
    if (syntax.operands.size() == 1 && std::popcount(bound) > 1) joint_expectations_.emplace(result, syntax.place);
    if (syntax.operands.size() > 1) joint_expectations_.erase(result);
    return result;
  };
  return {reduce(body.re), reduce(body.im)};
}

void Translator::require_closed(const Term& term, const Syntax& syntax) {
  const Mask loose = depends(term) & ~unknowns_mask;
  if (loose == 0) return;
  const Syntax* culprit = &syntax;
  const auto is_loose = [&](const Syntax& operand) { return (depends(translate(operand)) & loose) != 0; };
  while (!culprit->operands.empty()) {
    const auto next = std::find_if(culprit->operands.begin(), culprit->operands.end(), is_loose);
    if (next == culprit->operands.end()) break;
    culprit = &*next;
  }
  const NodeId source = graph_.members(loose & depends(translate(*culprit))).front();
  const bool is_list = graph_.leaf(source)->kind == Leaf::Kind::list;
  const bool is_itself = translate(*culprit).re == source;
  throw TextError(culprit->place, "'" + culprit->name + (is_itself ? "' is " : "' depends on ") +
                                      (is_list ? "a list, and stands outside sum(...) or mean(...)"
                                               : "a Gaussian, and stands outside E(...)"));
}

}  // namespace rmtcert::detail::systems
