// The shared syntax: its trees, and the places in its errors.
#include <boost/test/unit_test.hpp>

#include "expression/syntax.hpp"

namespace {

using namespace rmtcert::detail::expression;

std::string prefix_form(const Syntax& syntax) {
  static const std::vector<std::string> heads = {"", "", "", "list", "+", "*", "neg", "inv", "^", "T"};
  if (syntax.kind == Syntax::Kind::number) return syntax.number.to_string();
  std::string text = heads[static_cast<std::size_t>(syntax.kind)] + syntax.name;
  for (const Syntax& operand : syntax.operands) {
    text += (&operand == syntax.operands.data() ? "(" : " ") + prefix_form(operand);
  }
  return syntax.operands.empty() ? text : text + ")";
}

std::string refusal_of(const std::string& text) {
  try {
    (void)parse_program(text);
  } catch (const TextError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace

BOOST_AUTO_TEST_CASE(programs_are_cut_into_statements) {
  const std::vector<Statement> program = parse_program(
      "parameter a, b = 1/2 # a comment; with a semicolon\r\n\r\n"
      "complex unknown u near 0.3-0.2i; unknown p, q in [0, 1]\r"
      "require 1 >= p > a\n"
      "gaussian(2, 3)*X'^2 - diagonal([1, 3])");
  BOOST_TEST_REQUIRE(program.size() == 8);
  BOOST_TEST((program[0].name == "a" && program[0].operands.empty()));
  BOOST_TEST(prefix_form(program[1].operands[0]) == "*(1 inv(2))");
  BOOST_TEST((program[2].is_complex && program[2].place.line == 3 && program[2].place.column == 17));
  BOOST_TEST(prefix_form(program[2].operands[0]) == "+(0.3 neg(*(0.2 i)))");
  BOOST_TEST((program[3].kind == Statement::Kind::unknown_in && program[3].operands.size() == 2));
  BOOST_TEST((program[5].allows_equality && program[5].operands[0].name == "p" && program[5].place.line == 4));
  BOOST_TEST((!program[6].allows_equality && program[6].operands[0].name == "a"));
  BOOST_TEST(prefix_form(program[7].operands[0]) == "+(*(gaussian(2 3) ^(T(X) 2)) neg(diagonal(list(1 3))))");
}

BOOST_AUTO_TEST_CASE(errors_give_line_column_and_cause) {
  BOOST_TEST(refusal_of("a = 1\nb = (2\nc = 3") == "line 2, column 7: expected ')'");
  BOOST_TEST(refusal_of("a = 2x") == "line 1, column 6: expected an operator: a product needs its *, as in 2*x");
  BOOST_TEST(refusal_of("unknown q in 3") == "line 1, column 14: expected an interval, [LOWER, UPPER]");
  BOOST_TEST(refusal_of("a = 1 \u2212 b").ends_with("not plain ASCII"));
  BOOST_TEST(refusal_of("X" + std::string(100, '\'')).ends_with("nested more than 50 deep"));
  std::string names = "unknown a", guess = " near 1";
  for (int count = 0; count < 1000; ++count) {
    names += ",a";
    guess += "+1";
  }
  BOOST_TEST(refusal_of(names + guess).find("too long to be repeated") != std::string::npos);
}
