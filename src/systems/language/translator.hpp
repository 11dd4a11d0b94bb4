// From the syntax of one expression of a system to its nodes.
#pragma once

#include <map>
#include <set>
#include <string>

#include "expression/syntax.hpp"
#include "systems/language/graph.hpp"
#include "systems/language/term.hpp"

namespace rmtcert::detail::systems {

/// Every name that an expression of the program uses, other than the constants.
[[nodiscard]] std::set<std::string> mentioned_names(const std::vector<expression::Statement>& program);

class Translator {
 public:
  /// Before derivatives are added. It bounds the depth of every recursion over the nodes.
  static constexpr NodeId max_operations = 5000;

  /// The bits of all the constants that a text is folded through. The longest cost about a millisecond each.
  static constexpr long max_folded_bits = 100'000'000;

  explicit Translator(Graph& graph) : graph_(graph), terms_(graph.nodes, graph.stand_ins) {}

  void define(const std::string& name, const Term& term) { names_[name] = term; }
  /// Throws TextError.
  Term translate(const expression::Syntax& syntax);
  Term difference(const Term& a, const Term& b) { return terms_.add(a, terms_.negate(b)); }
  Term numerator(const Term& term) { return terms_.numerator(term); }
  /// Throws TextError, at its place in `syntax`, if the term has a list outside a sum or a Gaussian outside E.
  void require_closed(const Term& term, const expression::Syntax& syntax);

  /// The numbers of the parameters that some exponent is made of.
  [[nodiscard]] const std::set<std::size_t>& exponent_parameters() const { return exponent_parameters_; }

 private:
  Mask depends(const Term& term) { return graph_.depends(term.re) | graph_.depends(term.im); }
  Term translate_top(const expression::Syntax& syntax);
  void count_folding(const Term& term);
  Term named(const std::string& name);
  Term power(const expression::Syntax& syntax);
  Term call(const expression::Syntax& syntax);
  Term reduction(const expression::Syntax& syntax);
  void refuse_ambiguous_nesting(const Term& body);

  Graph& graph_;
  TermBuilder terms_;
  std::map<std::string, Term> names_;
  std::map<NodeId, Place> joint_expectations_;  ///< those over several Gaussians that do not name them
  std::set<std::size_t> exponent_parameters_;
  long folded_bits_ = 0;
};

}  // namespace rmtcert::detail::systems
