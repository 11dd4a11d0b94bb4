#include "laws/matrix/reader.hpp"

#include <algorithm>

#include "expression/functions.hpp"
#include "expression/syntax.hpp"
#include "laws/matrix/values.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail::matrix {
namespace {

using expression::Statement;
using expression::Syntax;
using expression::TextError;
using List = std::vector<Real>;

/// Each position of a diagonal costs work in proportion to these, and a text that fills a pencil has some hundreds.
constexpr NodeId max_formula_nodes = 3000;

/// What a piece of text mentions, even if it then cancels.
struct Mentions {
  bool has_random = false;
  std::map<std::string, Factor> inverses;  ///< by key

  void include(const Mentions& other) {
    has_random = has_random || other.has_random;
    inverses.insert(other.inverses.begin(), other.inverses.end());
    if (inverses.size() > max_nodes) throw InputError("the expression is too large: it has too many inverses");
  }
};

struct Reading {
  Sum value;
  Mentions mentions;
};

bool has_names(const Syntax& syntax) {
  return (syntax.kind == Syntax::Kind::name && syntax.name != "pi") || std::ranges::any_of(syntax.operands, has_names);
}

class Reader {
 public:
  explicit Reader(const std::map<std::string, Array>& values) : values_(values) {}

  Program read(const std::vector<Statement>& statements) {
    if (statements.empty() || statements.back().kind != Statement::Kind::value) {
      throw InputError("the text must end with the expression whose law is wanted, such as X*X'");
    }
    for (const Statement& statement : std::span(statements).first(statements.size() - 1)) define(statement);
    const expression::Place& place = statements.back().place;
    auto [value, mentions] = read_apart(statements.back().operands[0]);
    if (value.is_number()) throw TextError(place, "the expression is a number, and has no size; it must be a matrix");
    if (value.rows != value.columns) {
      throw TextError(place,
                      "the expression has the size " + value.size_text() + "; it must be square and self-adjoint");
    }
    std::vector<Pivot> cancelled;
    for (const auto& [key, inverse] : mentions.inverses) {
      if (value.key.find(key) == std::string::npos) cancelled.push_back({*inverse.inner, true, inverse.place});
    }
    return {std::move(algebra_), std::move(value), place, features_.notes(), std::move(cancelled)};
  }

 private:
  void define(const Statement& statement) {
    using enum Statement::Kind;
    const bool is_assignment = statement.kind == equation && statement.operands[0].kind == Syntax::Kind::name;
    const bool is_input = statement.kind == parameter || statement.kind == list;
    if (!is_assignment && !is_input && statement.kind != let) {
      throw TextError(statement.place, "expected NAME = VALUE; only the last statement is an expression by itself");
    }
    const std::string& name = is_assignment ? statement.operands[0].name : statement.name;
    if (name == "i" || name == "pi" || !defined_.insert(name).second) {
      throw TextError(statement.place, "'" + name + "' has a meaning already");
    }
    if (is_input && (values_.contains(name) || statement.operands.empty())) return;
    const Syntax& right = statement.operands.back();
    if (std::optional<List> entries = list_of(right)) {
      lists_[name] = *std::move(entries);
      return;
    }
    const Sum& matrix = (matrices_[name] = read_apart(right)).value;
    if (right.kind != Syntax::Kind::call) return;
    if (right.name == "gaussian" || right.name == "symmetric") algebra_.sources.back().name = name;
    if (right.name == "diagonal" && !algebra_.is_number(algebra_.fixed(matrix)))
      algebra_.labels[algebra_.fixed(matrix).re] = name;
  }

  /// Empty unless the syntax is a list, or the name of one.
  std::optional<List> list_of(const Syntax& syntax) {
    List entries;
    if (syntax.kind == Syntax::Kind::list) {
      for (const Syntax& entry : syntax.operands) {
        Reader scratch(values_);  // so that a long list of plain numbers adds nothing to the formulas
        Reader& reader = has_names(entry) ? *this : scratch;
        entries.push_back(reader.algebra_.real(reader.real_number(entry)));
      }
      return entries;
    }
    if (syntax.kind != Syntax::Kind::name) return std::nullopt;
    if (lists_.contains(syntax.name)) return lists_.at(syntax.name);
    const auto given = values_.find(syntax.name);
    if (given == values_.end() || given->second.size() == 1) return std::nullopt;
    for (std::size_t k = 0; k < given->second.size(); ++k) entries.emplace_back(given->second[k]);
    return entries;
  }

  NodeId real_number(const Syntax& syntax) {
    const Sum value = evaluate(syntax);
    if (!value.is_number() || algebra_.fixed(value).im != 0) throw TextError(syntax.place, "expected a real number");
    return algebra_.fixed(value).re;
  }

  static Rational as_size(const Real& value, const Syntax& syntax) {
    if (value.exact() == nullptr || *value.exact() <= 0)
      throw TextError(syntax.place, "a size must be a positive rational number");
    return *value.exact();
  }
  Rational size_of(const Syntax& syntax) { return as_size(algebra_.real(real_number(syntax)), syntax); }

  Reading read_apart(const Syntax& syntax) {
    Mentions outer = std::exchange(mentions_, {});
    Sum value = evaluate(syntax);
    return {std::move(value), std::exchange(mentions_, std::move(outer))};
  }

  Sum evaluate(const Syntax& syntax) {
    return located(syntax, [&] {
      check_interrupt();
      Sum value = evaluate_top(syntax);
      if (algebra_.nodes.size() > max_formula_nodes) {
        throw InputError("the expression is too large: it has more than " + std::to_string(max_formula_nodes) +
                         " different numbers and operations on them");
      }
      return value;
    });
  }

  template <class Compute>
  static Sum located(const Syntax& syntax, Compute compute) {
    try {
      return compute();
    } catch (const TextError&) {
      throw;
    } catch (const InputError& error) {
      throw TextError(syntax.place, error.what());
    }
  }

  Sum evaluate_top(const Syntax& syntax) {
    using enum Syntax::Kind;
    if (const std::optional<List> entries = list_of(syntax)) {  // within `diagonal` it stands for its matrix
      if (runs_.empty()) throw InputError("a list has a meaning only inside diagonal(...)");
      has_list_ = true;
      return diagonal_matrix(algebra_, *entries, runs_);
    }
    if (syntax.kind == number) return algebra_.of(algebra_.number(syntax.number));
    if (syntax.kind == name) return named(syntax.name);
    if (syntax.kind == call) return called(syntax);
    Sum result = evaluate(syntax.operands[0]);
    if (syntax.kind == negation) return algebra_.scaled(algebra_.number(-1), result);
    if (syntax.kind == transpose) return algebra_.adjoint(result);
    if (syntax.kind == power) {
      const Syntax& exponent = syntax.operands[1];
      const bool is_number = values_.contains(exponent.name) ||
                             (matrices_.contains(exponent.name) && matrices_.at(exponent.name).value.is_number());
      if (exponent.kind == name && exponent.name == "T" && !is_number)
        throw InputError("write X' for the transpose of X");
      return noted(power_of(algebra_, result, real_number(exponent), syntax.place));
    }
    if (syntax.kind == reciprocal) {
      if (!result.is_fixed()) throw InputError("one cannot divide by a random matrix; multiply by inv(...) instead");
      return algebra_.inverse(result, syntax.place);
    }
    for (const Syntax& operand : std::span(syntax.operands).subspan(1)) {
      const Sum next = evaluate(operand);
      result = located(
          operand, [&] { return syntax.kind == sum ? algebra_.add(result, next) : algebra_.multiply(result, next); });
    }
    return result;
  }

  Sum named(const std::string& name) {
    if (name == "i") return algebra_.of(Fixed{0, algebra_.nodes.constant(1)});
    if (name == "pi") return algebra_.of(Fixed{algebra_.nodes.pi()});
    if (const auto known = matrices_.find(name); known != matrices_.end()) {
      mentions_.include(known->second.mentions);
      return known->second.value;
    }
    if (values_.contains(name)) return algebra_.of(algebra_.number(values_.at(name)[0]));
    throw InputError("'" + name + "' has no value: define it before this place, or give it one");
  }

  /// Adds the inverse that an operation may have made to the mentions.
  Sum noted(Sum result) {
    for (const Product& term : result.terms) {
      for (const Factor& factor : term.factors) {
        if (factor.kind == Factor::Kind::inverse) mentions_.include({true, {{factor.key(), factor}}});
      }
    }
    return result;
  }

  Sum called(const Syntax& call) {
    const std::vector<Syntax>& given = call.operands;
    const auto require_count = [&](std::size_t least, std::size_t most, const char* form) {
      if (given.size() < least || given.size() > most) throw InputError("expected " + call.name + form);
    };
    if (call.name == "gaussian") {
      require_count(2, 3, "(rows, columns) or gaussian(rows, columns, variance)");
      return random(given, 2);
    }
    if (call.name == "symmetric") {
      require_count(1, 2, "(size) or symmetric(size, variance)");
      return random(given, 1);
    }
    if (call.name == "diagonal") {
      require_count(1, 2, "(values) or diagonal(values, multiplicities)");
      return diagonal(given);
    }
    if (call.name == "inv") {
      require_count(1, 1, "(matrix)");
      return noted(algebra_.inverse(evaluate(given[0]), call.place));
    }
    if (expression::is_function(call.name)) return applied(call);
    throw InputError("'" + call.name + "' is not gaussian, symmetric, diagonal, inv or one of " +
                     expression::function_names());
  }

  Sum random(const std::vector<Syntax>& given, std::size_t sizes) {
    Source source{"", size_of(given[0]), size_of(given[sizes - 1]), 0, sizes == 1};
    source.variance = given.size() > sizes ? real_number(given.back()) : algebra_.nodes.constant(1 / source.columns);
    mentions_.has_random = true;
    return located(given.back(), [&] { return random_matrix(algebra_, std::move(source)); });
  }

  Sum diagonal(const std::vector<Syntax>& given) {
    std::vector<Rational> runs;
    if (given.size() == 1) {
      runs.emplace_back(1);
    } else if (const std::optional<List> counts = list_of(given[1])) {
      for (const Real& count : *counts) runs.push_back(as_size(count, given[1]));
    } else {
      runs.push_back(size_of(given[1]));
    }
    if (runs.empty()) throw TextError(given[1].place, "the list of multiplicities is empty");
    std::vector<Rational> outer = std::exchange(runs_, runs);
    const bool outer_has_list = std::exchange(has_list_, false);
    const Sum value = evaluate(given[0]);
    runs_ = std::move(outer);
    const bool used_runs = std::exchange(has_list_, outer_has_list);
    if (!value.is_fixed() || value.rows != value.columns)
      throw InputError("diagonal takes numbers, not a random matrix");
    if (given.size() > 1 && !value.is_number() && !used_runs)
      throw InputError("multiplicities go with a list of values, and this is a matrix already");
    if (value.is_number() && runs.size() > 1)
      throw InputError("the sizes do not fit: one value has several multiplicities");
    return value.is_number() ? algebra_.of(algebra_.fixed(value), runs[0]) : value;
  }

  Sum applied(const Syntax& call) {
    std::vector<Sum> arguments;
    for (const Syntax& operand : call.operands) {
      auto [value, mentions] = read_apart(operand);
      // An activation is centred and a function of a diagonal is not, so the one must not turn into the other.
      if (mentions.has_random && value.is_fixed()) {
        throw TextError(operand.place, "the random part of the argument of the activation is zero");
      }
      mentions_.include(mentions);
      arguments.push_back(std::move(value));
    }
    return function_of(algebra_, features_, call.name, arguments);
  }

  const std::map<std::string, Array>& values_;
  Algebra algebra_;
  FeatureMaker features_;
  std::set<std::string> defined_;
  std::map<std::string, Reading> matrices_;  ///< and numbers
  std::map<std::string, List> lists_;
  std::vector<Rational> runs_;  ///< the multiplicities of the `diagonal` that is being read
  bool has_list_ = false;       ///< a list has taken them
  Mentions mentions_;           ///< of what is being read
};

}  // namespace

Program read_program(std::string_view text, const std::map<std::string, Array>& values) {
  require_inputs(text, values);
  return Reader(values).read(expression::parse_program(text));
}

}  // namespace rmtcert::detail::matrix
