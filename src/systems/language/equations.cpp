#include "systems/language/equations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "systems/language/translator.hpp"

namespace rmtcert::detail::systems {
namespace {

using expression::Statement;
using expression::Syntax;

class Compiler {
 public:
  Compiler(const std::vector<Statement>& program, const std::set<std::string>& given,
           const std::map<std::string, Rational>& fixed)
      : program_(program), given_(given), fixed_(fixed), translator_(graph_) {}

  /// Declarations may stand anywhere, and so may equations. Only defaults, lets and outputs are read in order.
  Equations run() {
    if (program_.empty()) throw InputError("the system has no statement");
    for (const Statement& statement : program_) declare(statement);
    for (const std::string& name : given_) declare_implicitly(name);
    for (const Statement& statement : program_) define(statement);
    for (const Statement& statement : program_) state(statement);
    check_balance();
    survey_reductions();
    record_tapes();
    return std::move(result_);
  }

 private:
  void declare_parameter(const std::string& name, const Place& place) {
    const auto value = fixed_.find(name);
    translator_.define(
        name, {value != fixed_.end() ? graph_.nodes.constant(value->second)
                                     : graph_.declare(Leaf::Kind::parameter, result_.parameters.size(), place)});
    result_.parameters.push_back(name);
  }

  void add_fields(const Statement& statement, bool is_complex, std::vector<Field>& fields) {
    const std::size_t first = fields.size();
    if (is_complex) {
      fields.push_back({statement.name + "_re", first + 1});
      fields.push_back({statement.name + "_im", first});
    } else {
      fields.push_back({statement.name});
    }
    for (std::size_t k = first; k < fields.size(); ++k) {
      if (!field_names_.insert(fields[k].name).second) {
        throw TextError(statement.place, "two fields of the result would be named " + fields[k].name);
      }
    }
  }

  NodeId declare_unknown(const Statement& statement) {
    if (unknowns_.size() == Equations::max_unknowns) {
      throw TextError(statement.place, fmt::format("there are more than {} real unknowns", Equations::max_unknowns));
    }
    result_.unknowns.push_back({statement.place, statement.kind == Statement::Kind::unknown_in});
    return unknowns_.emplace_back(graph_.declare(Leaf::Kind::unknown, unknowns_.size(), statement.place));
  }

  void declare(const Statement& statement) {
    const std::string& name = statement.name;
    if (name.empty()) return;
    if (name == "pi" || name == "i")
      throw TextError(statement.place, "'" + name + "' is a constant: choose another name");
    if (!declared_.insert(name).second) throw TextError(statement.place, "'" + name + "' is declared twice");
    const bool is_input = statement.kind == Statement::Kind::parameter || statement.kind == Statement::Kind::list;
    if (given_.contains(name) && !is_input) {
      throw TextError(statement.place, "'" + name + "' is given a value, but is not a parameter or a list");
    }
    if (is_input && !given_.contains(name) && statement.operands.empty()) {
      throw TextError(statement.place, "'" + name + "' has not been given a value");
    }
    if (statement.kind == Statement::Kind::parameter && given_.contains(name)) declare_parameter(name, statement.place);
    if (statement.kind == Statement::Kind::list) {
      translator_.define(name, {graph_.declare(Leaf::Kind::list, result_.lists.size(), statement.place)});
      result_.lists.push_back(name);
    } else if (statement.kind == Statement::Kind::gaussian) {
      translator_.define(name, {graph_.declare(Leaf::Kind::gaussian, 0, statement.place)});
    } else if (statement.kind == Statement::Kind::unknown_in || statement.kind == Statement::Kind::unknown_near) {
      translator_.define(name, {declare_unknown(statement), statement.is_complex ? declare_unknown(statement) : -1});
      add_fields(statement, statement.is_complex, result_.fields);
    }
  }

  void declare_implicitly(const std::string& name) {
    if (declared_.contains(name)) return;

    if (name == "pi" || name == "i") throw InputError("'" + name + "' is a constant, and cannot be given a value");
    if (!mentioned_names(program_).contains(name)) {
      throw InputError("'" + name + "' is given a value, but the equations do not mention it");
    }
    declare_parameter(name, {});
  }

  Term closed(const Syntax& syntax) {
    const Term term = translator_.translate(syntax);
    translator_.require_closed(term, syntax);
    return term;
  }

  Term known(const Syntax& syntax) {
    const Term term = closed(syntax);
    if ((graph_.depends(term.re) | graph_.depends(term.im)) != 0)
      throw TextError(syntax.place, "this may not depend on an unknown");
    return term;
  }

  void define(const Statement& statement) {
    if (statement.kind == Statement::Kind::parameter && !given_.contains(statement.name)) {
      translator_.define(statement.name, known(statement.operands[0]));
    } else if (statement.kind == Statement::Kind::let) {
      translator_.define(statement.name, translator_.translate(statement.operands[0]));
    } else if (statement.kind == Statement::Kind::output) {
      const Term term = closed(statement.operands[0]);
      translator_.define(statement.name, term);
      add_fields(statement, term.is_complex(), result_.fields);
      outputs_.push_back(term.re);
      if (term.is_complex()) outputs_.push_back(term.im);
      if (outputs_.size() > Equations::max_outputs)
        throw TextError(statement.place, fmt::format("there are more than {} real outputs", Equations::max_outputs));
    }
  }

  void state_start(const Statement& statement) {
    const Term lower = known(statement.operands.front());
    const Term upper = known(statement.operands.back());
    starts_.insert(starts_.end(), {lower.re, upper.re});
    if (statement.is_complex) {
      for (const Term& end : {lower, upper}) starts_.push_back(end.is_complex() ? end.im : graph_.nodes.constant(0));
    } else if (lower.is_complex() || upper.is_complex()) {
      throw TextError(statement.place, "'" + statement.name + "' is real: write complex unknown");
    }
  }

  void state_equation(const Statement& statement) {
    const Term left = closed(statement.operands[0]);
    const Term right = closed(statement.operands[1]);
    const Term residual = translator_.difference(left, right);
    if (((graph_.depends(residual.re) | graph_.depends(residual.im)) & unknowns_mask) == 0) {
      throw TextError(statement.place, "this equation mentions no unknown");
    }
    sides_.emplace_back(left.re, right.re);
    residuals_.push_back(residual.re);
    if (!residual.is_complex()) return;
    sides_.emplace_back(left.im, right.im);
    residuals_.push_back(residual.im);
    complex_equations_.push_back(residuals_.size() - 2);
  }

  void state(const Statement& statement) {
    if (statement.kind == Statement::Kind::unknown_in || statement.kind == Statement::Kind::unknown_near)
      state_start(statement);
    if (statement.kind == Statement::Kind::equation) state_equation(statement);
    if (statement.kind == Statement::Kind::value)
      throw TextError(statement.place, "expected an equation, LEFT = RIGHT, or a declaration");
    if (statement.kind != Statement::Kind::require) return;
    const Term smaller = closed(statement.operands[0]);
    const Term margin = translator_.difference(closed(statement.operands[1]), smaller);
    if (margin.is_complex())
      throw TextError(statement.place, "complex numbers have no order: compare re(...) or im(...)");
    margins_.push_back(margin.re);
    result_.requirements.push_back({statement.place, statement.allows_equality});
  }

  void check_balance() {
    if (result_.fields.empty()) throw InputError("the system has no unknown and no output");
    const auto counted = [](std::size_t count, const char* noun) {
      return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
    };
    if (residuals_.size() != unknowns_.size()) {
      const bool is_short = residuals_.size() < unknowns_.size();
      const auto last = std::find_if(program_.rbegin(), program_.rend(), [](const Statement& statement) {
        return statement.kind == Statement::Kind::equation;
      });
      const bool is_complex =
          !complex_equations_.empty() || std::any_of(program_.begin(), program_.end(),
                                                     [](const Statement& statement) { return statement.is_complex; });
      throw TextError(is_short ? result_.unknowns.back().place : last->place,
                      fmt::format("too {} equations: {} for {}{}", is_short ? "few" : "many",
                                  counted(residuals_.size(), "equation"), counted(unknowns_.size(), "unknown"),
                                  is_complex ? ", where a complex one counts twice" : ""));
    }
    const std::set<NodeId> used = graph_.parts(residuals_);
    for (std::size_t j = 0; j < unknowns_.size(); ++j) {
      if (!used.contains(unknowns_[j]))
        throw TextError(result_.unknowns[j].place, "no equation mentions " + result_.fields[j].name);
    }
  }

  void survey_reductions() {
    for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
      const Leaf* leaf = graph_.leaf(id);
      if (leaf == nullptr || leaf->body < 0) continue;
      result_.gaussian_depth = std::max(result_.gaussian_depth, leaf->depth);
      if (leaf->kind == Leaf::Kind::expectation) continue;
      auto& lists = result_.sums.emplace_back(leaf->place, std::vector<std::size_t>()).second;
      for (const NodeId list : graph_.members(leaf->bound)) lists.push_back(graph_.leaf(list)->index);
    }
  }

  void find_fixed_point_form() {
    std::vector<NodeId> free = unknowns_;
    for (const auto& [left, right] : sides_) {
      const bool is_left = left >= 0 && std::count(free.begin(), free.end(), left) > 0;
      const auto found = std::find(free.begin(), free.end(), is_left ? left : right);
      if (found == free.end()) return result_.fixed_point_form.clear();
      result_.fixed_point_form.emplace_back(graph_.leaf(*found)->index, is_left ? 1 : -1);
      free.erase(found);
    }
  }

  Tape record_with_jacobian(const std::vector<NodeId>& functions) {
    std::vector<NodeId> all = graph_.jacobian(functions, unknowns_);
    all.insert(all.begin(), functions.begin(), functions.end());
    return record(graph_, all, Jumps::flagged);
  }

  void record_cleared() {
    std::vector<NodeId> cleared = residuals_;
    for (const std::size_t first : complex_equations_) {
      const Term numerator = translator_.numerator({residuals_[first], residuals_[first + 1]});
      cleared[first] = numerator.re;
      cleared[first + 1] = numerator.is_complex() ? numerator.im : graph_.nodes.constant(0);
    }
    if (cleared == residuals_) return;
    result_.cleared = record(graph_, cleared, Jumps::flagged);
    result_.cleared_slopes = record_with_jacobian(cleared);
  }

  void record_tapes() {
    find_fixed_point_form();
    result_.exponent_parameters = translator_.exponent_parameters();
    result_.start = record(graph_, starts_, Jumps::allowed);
    result_.residuals = record(graph_, residuals_, Jumps::flagged);
    result_.slopes = record_with_jacobian(residuals_);
    if (!result_.is_local()) record_cleared();
    result_.margins = record(graph_, margins_, Jumps::allowed);
    for (const NodeId output : outputs_) result_.outputs.push_back(record(graph_, {output}, Jumps::allowed));
  }

  const std::vector<Statement>& program_;
  const std::set<std::string>& given_;
  const std::map<std::string, Rational>& fixed_;
  Graph graph_;
  Translator translator_;
  Equations result_;
  std::set<std::string> declared_, field_names_;
  std::vector<NodeId> unknowns_, starts_, residuals_, margins_, outputs_;
  std::vector<std::pair<NodeId, NodeId>> sides_;
  std::vector<std::size_t> complex_equations_;  ///< the numbers of their real parts
};

}  // namespace

std::vector<std::string> Equations::field_names() const {
  std::vector<std::string> names;
  names.reserve(fields.size());
  for (const Field& field : fields) names.push_back(field.name);
  return names;
}

bool Equations::is_local() const {
  return std::any_of(unknowns.begin(), unknowns.end(), [](const Unknown& unknown) { return !unknown.has_interval; });
}

Equations compile(const std::vector<Statement>& program, const std::set<std::string>& given,
                  const std::map<std::string, Rational>& fixed) {
  return Compiler(program, given, fixed).run();
}

}  // namespace rmtcert::detail::systems
