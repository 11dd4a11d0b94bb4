#include "laws/matrix/reader.hpp"

#include <algorithm>
#include <numeric>

#include "expression/functions.hpp"
#include "expression/syntax.hpp"
#include "laws/matrix/features.hpp"
#include "laws/matrix/pencil.hpp"

namespace rmtcert::detail::matrix {
namespace {

using expression::Statement;
using expression::Syntax;
using expression::TextError;
using List = std::vector<Real>;

class Reader {
 public:
  explicit Reader(const std::map<std::string, Array>& values) : values_(values) {}

  Program read(const std::vector<Statement>& statements) {
    if (statements.empty() || statements.back().kind != Statement::Kind::value) {
      throw InputError("the text must end with the expression whose law is wanted, such as X*X'");
    }
    for (const Statement& statement : std::span(statements).first(statements.size() - 1)) define(statement);
    const expression::Place& place = statements.back().place;
    Sum value = evaluate(statements.back().operands[0]);
    if (value.is_number()) throw TextError(place, "the expression is a number, and has no size; it must be a matrix");
    if (value.rows != value.columns) {
      throw TextError(place,
                      "the expression has the size " + value.size_text() + "; it must be square and self-adjoint");
    }
    std::vector<std::string> notes = features_.notes();
    const auto is_kept = [&](const Sum& inverted) {
      const auto occurs = [&](const Sum& a) { return value.key.find("inv(" + a.key + ")") != std::string::npos; };
      return occurs(inverted) || occurs(algebra_.adjoint(inverted));
    };
    if (!std::ranges::all_of(inverted_, is_kept)) {
      notes.emplace_back("An inverse that is unused, or cancels, was dropped. It is not proved to exist.");
    }
    return {std::move(algebra_), std::move(value), place, std::move(notes)};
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
    const std::size_t earlier_mentions = random_mentions_;
    const Sum& matrix = matrices_[name] = evaluate(right);
    if (random_mentions_ > earlier_mentions) random_names_.insert(name);
    if (right.kind != Syntax::Kind::call) return;
    if (right.name == "gaussian" || right.name == "symmetric") algebra_.sources.back().name = name;
    if (right.name == "diagonal" && !algebra_.is_number(algebra_.fixed(matrix)))
      algebra_.labels[algebra_.fixed(matrix).re] = name;
  }

  /// Empty unless the syntax is a list, or the name of one.
  std::optional<List> list_of(const Syntax& syntax) {
    List entries;
    if (syntax.kind == Syntax::Kind::list) {
      for (const Syntax& entry : syntax.operands) entries.push_back(algebra_.real(real_number(entry)));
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

  Sum evaluate(const Syntax& syntax) {
    return located(syntax, [&] { return evaluate_top(syntax); });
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
    if (const std::optional<List> entries = list_of(syntax)) return diagonal_of(*entries);
    if (syntax.kind == number) return algebra_.of(algebra_.number(syntax.number));
    if (syntax.kind == name) return named(syntax.name);
    if (syntax.kind == call) return called(syntax);
    Sum result = evaluate(syntax.operands[0]);
    if (syntax.kind == negation) return algebra_.scaled(algebra_.number(-1), result);
    if (syntax.kind == transpose) return algebra_.adjoint(result);
    if (syntax.kind == power) return raised(result, syntax);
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
    random_mentions_ += random_names_.count(name);
    if (matrices_.contains(name)) return matrices_.at(name);
    if (values_.contains(name)) return algebra_.of(algebra_.number(values_.at(name)[0]));
    throw InputError("'" + name + "' has no value: define it before this place, or give it one");
  }

  Sum inverse_of(const Sum& matrix, const expression::Place& place) {
    if (!matrix.is_fixed()) inverted_.push_back(matrix);
    return algebra_.inverse(matrix, place);
  }

  Sum raised(const Sum& base, const Syntax& syntax) {
    const NodeId exponent = real_number(syntax.operands[1]);
    const std::optional<Rational> power = algebra_.rational({exponent});
    if (base.is_fixed() && algebra_.fixed(base).im == 0 && base.rows == base.columns) {
      return checked(expression::general_power(algebra_.nodes, algebra_.fixed(base).re, exponent), base.rows,
                     "the power");
    }
    if (!power || !power->is_integer()) throw InputError("the power of a random matrix must be a whole number");
    if (base.rows != base.columns)
      throw InputError("a matrix of size " + base.size_text() + " is not square, and has no power");
    if (abs(*power) > max_nodes)
      throw InputError("the expression is too large: a power is at most " + std::to_string(max_nodes));
    const Sum factor = *power < 0 ? inverse_of(base, syntax.place) : base;
    Sum result = algebra_.of(algebra_.number(1), base.rows);
    for (long k = 0; k < abs(*power); ++k) result = algebra_.multiply(result, factor);
    return result;
  }

  /// A function's value, once it is proved to have one at every position.
  Sum checked(NodeId node, const Rational& size, const std::string& what) {
    constexpr int domain_bits = 512;
    const std::array value{Fixed{node}};
    for (const Class& where : algebra_.classes(size.is_zero() ? 1 : size, algebra_.diagonals_in(value[0]))) {
      if (algebra_.enclose(value, where, Ball::default_bits)[0].is_finite()) continue;
      if (algebra_.enclose(value, where, domain_bits)[0].is_finite()) continue;
      throw InputError(what + " has no real value here" +
                       (size.is_zero() ? "" : ": the diagonal is singular, or out of its domain"));
    }
    return algebra_.of(value[0], size);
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
      return inverse_of(evaluate(given[0]), call.place);
    }
    if (expression::is_function(call.name)) return applied(call);
    throw InputError("'" + call.name + "' is not gaussian, symmetric, diagonal, inv or one of " +
                     expression::function_names());
  }

  Sum random(const std::vector<Syntax>& given, std::size_t sizes) {
    Source source{"", size_of(given[0]), size_of(given[sizes - 1]), 0, sizes == 1};
    source.variance = given.size() > sizes ? real_number(given.back()) : algebra_.nodes.constant(1 / source.columns);
    const std::optional<int> sign = algebra_.sign(source.variance, algebra_.classes(1, {})[0]);
    if (sign.value_or(-1) < 0) throw TextError(given.back().place, "a variance must not be negative");
    source.name = "unnamed" + std::to_string(algebra_.sources.size() + 1);
    algebra_.sources.push_back(std::move(source));
    ++random_mentions_;
    return algebra_.scaled(algebra_.number(*sign), algebra_.of_source(static_cast<int>(algebra_.sources.size()) - 1));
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

  /// Within `diagonal`, a list stands for its diagonal matrix. A single multiplicity is that of every value.
  Sum diagonal_of(const List& entries) {
    if (runs_.empty()) throw InputError("a list has a meaning only inside diagonal(...)");
    has_list_ = true;
    const std::vector<Rational> runs = runs_.size() == 1 ? std::vector(entries.size(), runs_[0]) : runs_;
    if (entries.empty() || runs.size() != entries.size()) {
      throw InputError("the sizes do not fit: " + std::to_string(entries.size()) + " values have " +
                       std::to_string(runs_.size()) + " multiplicities");
    }
    return algebra_.of(Fixed{algebra_.add_variable({entries, runs})},
                       std::accumulate(runs.begin(), runs.end(), Rational()));
  }

  /// A function acts on a number, on each entry of a diagonal, or as an activation on a random matrix.
  Sum applied(const Syntax& call) {
    std::optional<Sum> random_argument;
    std::vector<NodeId> arguments;
    std::string text;  // of the activation
    Sum sized = algebra_.of(Fixed());
    for (const Syntax& operand : call.operands) {
      const std::size_t earlier_mentions = random_mentions_;
      const Sum value = evaluate(operand);
      // An activation is centred and a function of a diagonal is not, so the one must not turn into the other.
      if (random_mentions_ > earlier_mentions && value.is_fixed())
        throw TextError(operand.place, "the random part of the argument of the activation is zero");
      text += text.empty() ? "" : ", ";
      if (!value.is_fixed() || value.rows != value.columns) {
        if (std::exchange(random_argument, value)) throw InputError("an activation takes one random matrix");
        text += "x";
        continue;
      }
      const Fixed fixed = algebra_.fixed(value);
      if (fixed.im != 0) throw TextError(operand.place, call.name + " takes real arguments");
      arguments.push_back(fixed.re);
      sized = algebra_.add(sized, value);
      text += value.is_number() && algebra_.rational(fixed) ? algebra_.rational(fixed)->to_string() : "?";
    }
    if (random_argument) {
      if (text.find('?') != std::string::npos)
        throw InputError("the other arguments of an activation must be rational numbers");
      return features_.apply(algebra_, Activation(call.name + "(" + text + ")"), *random_argument);
    }
    const NodeId node = expression::call_function(algebra_.nodes, call.name, arguments);
    if (arguments.size() == 1)
      algebra_.labels.try_emplace(node, call.name + "(" + algebra_.text_of({arguments[0]}) + ")");
    return checked(node, sized.rows, call.name);
  }

  const std::map<std::string, Array>& values_;
  Algebra algebra_;
  FeatureMaker features_;
  std::set<std::string> defined_;
  std::map<std::string, Sum> matrices_;  ///< and numbers
  std::map<std::string, List> lists_;
  std::vector<Rational> runs_;  ///< the multiplicities of the `diagonal` that is being read
  bool has_list_ = false;       ///< a list has taken them
  /// How often the text so far has named a random matrix, even one that cancels, and the names that hold one.
  std::size_t random_mentions_ = 0;
  std::set<std::string> random_names_;
  std::vector<Sum> inverted_;
};

}  // namespace

Program read_program(std::string_view text, const std::map<std::string, Array>& values) {
  const std::vector<Input> inputs = inputs_of(text);
  for (const auto& value : values) {
    if (std::none_of(inputs.begin(), inputs.end(), [&](const Input& input) { return input.name == value.first; })) {
      throw InputError("a value is given for '" + value.first +
                       "', but the text has no parameter or list of that name");
    }
    if (value.second.empty()) throw InputError("the list '" + value.first + "' is empty");
    if (value.second.columns() > 1 && value.second.rows() > 1)
      throw InputError("'" + value.first + "' must be a number or a list, not a matrix");
  }
  return Reader(values).read(expression::parse_program(text));
}

}  // namespace rmtcert::detail::matrix
