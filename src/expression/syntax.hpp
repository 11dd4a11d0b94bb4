// The syntax that activations, systems of equations and matrix expressions share. It gives no name a meaning.
//
//     sum     = product {("+" | "-") product}        product = signed {("*" | "/") signed}
//     signed  = ("+" | "-") signed | power           power   = atom {"'"} [("^" | "**") signed]
//     atom    = number | name | name "(" sums ")" | "(" sum ")" | "[" sums "]"
//
// Lists, `'` and imaginary numbers belong to programs only. A statement ends at a line's end or a `;`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "expression/lexer.hpp"
#include "rmtcert/numeric/rational.hpp"

namespace rmtcert::detail::expression {

constexpr std::size_t max_formula_length = 30'000;
constexpr std::size_t max_program_length = 1'000'000;
/// Keeps every recursion over a tree far from the end of the stack.
constexpr int max_nesting = 50;

struct Syntax {
  enum class Kind {
    number,
    name,
    call,        ///< of `name`, on one or more operands
    list,        ///< `[a, b, ...]`
    sum,         ///< of two or more operands; a - b is a + negation(b)
    product,     ///< of two or more operands, in order; a / b is a * reciprocal(b), and 2i is 2 * i
    negation,    ///< of one operand
    reciprocal,  ///< of one operand
    power,       ///< base, exponent
    transpose,   ///< of one operand
  };
  Kind kind = Kind::number;
  Place place;  ///< of its first token, or of the operator for a reciprocal, a power or a transpose
  std::string name;
  Rational number;
  std::vector<Syntax> operands;
};

/// `parameter a, b = 1` is two statements, and so are `unknown a, b in [0, 1]` and `require 0 < a < 1`.
struct Statement {
  enum class Kind {
    parameter,     ///< `parameter NAME [= DEFAULT]`
    list,          ///< `list NAME [= DEFAULT]`
    gaussian,      ///< `gaussian NAME`
    unknown_in,    ///< `[complex] unknown NAME in [LOWER, UPPER]`
    unknown_near,  ///< `[complex] unknown NAME near GUESS`
    let,           ///< `let NAME = VALUE`
    output,        ///< `output NAME = VALUE`
    equation,      ///< `LEFT = RIGHT`
    require,       ///< `require SMALLER < LARGER`, or the same with `>`
    value,         ///< an expression alone
  };
  Kind kind = Kind::value;
  Place place;  ///< of NAME, or else of the statement
  std::string name;
  std::vector<Syntax> operands;  ///< the other words in capitals above, in that order
  bool is_complex = false;
  bool allows_equality = false;  ///< `<=` or `>=`
};

// Both throw TextError, or InputError for a text that is too long.
[[nodiscard]] Syntax parse_formula(std::string_view text);
[[nodiscard]] std::vector<Statement> parse_program(std::string_view text);

}  // namespace rmtcert::detail::expression
