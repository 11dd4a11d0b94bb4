// A number reads back from its own text, and a file's field means what the same text means in an option.
#include "fuzzer.hpp"
#include "io/literal.hpp"
#include "rmtcert/numeric/rational.hpp"

void rmtcert::fuzz::exercise(std::string_view input) {
  const io::Literal literal = io::scan_literal(input);
  const Rational number = Rational::parse(input);
  require(Rational::parse(number.to_string()) == number);
  require(literal.kind != io::Literal::Kind::number || Rational::parse(literal.plain) == number);
}
