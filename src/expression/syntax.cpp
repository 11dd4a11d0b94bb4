#include "expression/syntax.hpp"

namespace rmtcert::detail::expression {
namespace {

constexpr const char* ambiguous_imaginary = "a number such as 2i is ambiguous after / or before ^: write (2i), or 2*i";

Syntax wrap(Syntax::Kind kind, Place place, Syntax operand) {
  Syntax result = {kind, place};
  result.operands.push_back(std::move(operand));
  return result;
}

class Parser {
 public:
  Parser(std::string_view text, Dialect dialect) : is_program_(dialect == Dialect::program) {
    const std::size_t limit = is_program_ ? max_program_length : max_formula_length;
    if (text.size() > limit) throw InputError("it is longer than " + std::to_string(limit) + " characters");
    tokens_ = tokenize(text, dialect);
  }

  Syntax formula() {
    Syntax result = sum();
    if (peek().kind != Token::Kind::end) fail("expected an operator");
    return result;
  }

  std::vector<Statement> program() {
    for (;; ++position_) {
      if (!is_at_statement_end()) statement();
      if (!is_at_statement_end()) fail("expected an operator or the end of the statement");
      if (peek().kind == Token::Kind::end) return std::move(statements_);
    }
  }

 private:
  [[nodiscard]] const Token& peek() const { return tokens_[position_]; }
  [[nodiscard]] bool is_at_statement_end() const {
    return peek().kind == Token::Kind::separator || peek().kind == Token::Kind::end;
  }

  [[noreturn]] void fail(const std::string& cause) const {
    const bool is_foreign = is_program_ && !is_at_statement_end() && (peek().text[0] < ' ' || peek().text[0] > '~');
    throw TextError(peek().place, cause + (is_foreign ? ", and found a character that is not plain ASCII" : ""));
  }

  bool accept(std::string_view text) {
    if (peek().text != text) return false;
    ++position_;
    return true;
  }

  void expect(const std::string& text) {
    if (!accept(text)) fail("expected '" + text + "'");
  }

  /// A word begins a declaration only before a name, so `gaussian(2, 3)` is a call.
  bool accept_declaration(std::string_view word) {
    return peek().text == word && tokens_[position_ + 1].kind == Token::Kind::name && accept(word);
  }

  void statement() {
    if (accept_declaration("parameter")) return declarations(Statement::Kind::parameter);
    if (accept_declaration("list")) return declarations(Statement::Kind::list);
    if (accept_declaration("gaussian")) return declarations(Statement::Kind::gaussian);
    if (accept_declaration("let")) return declarations(Statement::Kind::let);
    if (accept_declaration("output")) return declarations(Statement::Kind::output);
    if (accept_declaration("unknown")) return unknowns(false);
    if (accept_declaration("complex")) {
      expect("unknown");
      return unknowns(true);
    }
    const Place place = peek().place;
    if (accept("require")) return requirements(place);
    Statement result = {Statement::Kind::value, place, {}, {sum()}};
    if (accept("=") || accept("==")) {
      result.kind = Statement::Kind::equation;
      result.operands.push_back(sum());
    }
    statements_.push_back(std::move(result));
  }

  Statement& declare(Statement::Kind kind) {
    if (peek().kind != Token::Kind::name) fail("expected a name");
    const Token& name = tokens_[position_++];
    statements_.push_back({kind, name.place, std::string(name.text)});
    return statements_.back();
  }

  void declarations(Statement::Kind kind) {
    do {
      Statement& declared = declare(kind);
      if (kind != Statement::Kind::gaussian && accept("=")) {
        declared.operands.push_back(sum());
      } else if (kind == Statement::Kind::let || kind == Statement::Kind::output) {
        fail("expected '='");
      }
    } while (accept(","));
  }

  void unknowns(bool is_complex) {
    do {
      const std::size_t first = statements_.size();
      do declare(Statement::Kind::unknown_in).is_complex = is_complex;
      while (accept(","));
      const bool is_guess = accept("near");
      if (!is_guess && !accept("in")) fail("expected 'in [LOWER, UPPER]' or 'near GUESS'");
      const std::size_t start = peek().place.offset;
      const Syntax where = sum();
      copied_ += (statements_.size() - first) * (peek().place.offset - start);
      if (copied_ > max_program_length) {
        throw TextError(where.place, "this is too long to be repeated for so many unknowns; name it with 'let'");
      }
      if (!is_guess && (where.kind != Syntax::Kind::list || where.operands.size() != 2)) {
        throw TextError(where.place, "expected an interval, [LOWER, UPPER]");
      }
      for (std::size_t i = first; i < statements_.size(); ++i) {
        if (is_guess) statements_[i].kind = Statement::Kind::unknown_near;
        statements_[i].operands = is_guess ? std::vector{where} : where.operands;
      }
    } while (accept(","));
  }

  void requirements(const Place& place) {
    const auto is_at_comparison = [&] { return peek().text.starts_with('<') || peek().text.starts_with('>'); };
    Syntax left = sum();
    if (!is_at_comparison()) fail("expected '<' or '>'");
    while (is_at_comparison()) {
      const std::string_view comparison = tokens_[position_++].text;
      Syntax right = sum();
      statements_.push_back({.kind = Statement::Kind::require,
                             .place = place,
                             .operands = comparison[0] == '<' ? std::vector{left, right} : std::vector{right, left},
                             .allows_equality = comparison.ends_with('=')});
      left = std::move(right);
    }
  }

  /// operand {(direct | inverse) operand}, as one flat node.
  Syntax series(Syntax::Kind kind, std::string_view direct, std::string_view inverse, Syntax::Kind inverted,
                Syntax (Parser::*operand)()) {
    Syntax result = {kind, peek().place};
    result.operands.push_back((this->*operand)());
    while (peek().text == direct || peek().text == inverse) {
      const Token& sign = tokens_[position_++];
      if (sign.text == "/" && peek().kind == Token::Kind::imaginary) fail(ambiguous_imaginary);
      Syntax next = (this->*operand)();
      result.operands.push_back(sign.text == direct ? std::move(next) : wrap(inverted, sign.place, std::move(next)));
    }
    if (result.operands.size() == 1) return std::move(result.operands.front());
    return result;
  }

  Syntax sum() { return series(Syntax::Kind::sum, "+", "-", Syntax::Kind::negation, &Parser::product); }
  Syntax product() { return series(Syntax::Kind::product, "*", "/", Syntax::Kind::reciprocal, &Parser::signed_power); }

  void descend() {
    if (++depth_ > max_nesting) fail("it is nested more than " + std::to_string(max_nesting) + " deep");
  }

  /// Every cycle of the grammar passes through here.
  Syntax signed_power() {
    const int depth = depth_;
    descend();
    const Place place = peek().place;
    Syntax result = accept("-")   ? wrap(Syntax::Kind::negation, place, signed_power())
                    : accept("+") ? signed_power()
                                  : power();
    depth_ = depth;
    return result;
  }

  Syntax power() {
    Syntax base = atom();
    Place place = peek().place;
    for (; is_program_ && accept("'"); place = peek().place) {
      descend();
      base = wrap(Syntax::Kind::transpose, place, std::move(base));
    }
    if (!accept("^") && !accept("**")) return base;
    Syntax result = wrap(Syntax::Kind::power, place, std::move(base));
    result.operands.push_back(signed_power());
    return result;
  }

  std::vector<Syntax> sums_until(const std::string& closing) {
    std::vector<Syntax> result;
    do result.push_back(sum());
    while (accept(","));
    expect(closing);
    return result;
  }

  Syntax atom() {
    const Token& token = peek();
    if (accept("(")) {
      Syntax inner = sum();
      expect(")");
      return inner;
    }
    if (is_program_ && accept("[")) return {Syntax::Kind::list, token.place, {}, {}, sums_until("]")};
    if (token.kind == Token::Kind::number || token.kind == Token::Kind::imaginary) return number();
    if (token.kind != Token::Kind::name) {
      fail(is_program_ ? "expected a number, a name or '('" : "expected a number, x, a function or '('");
    }
    ++position_;
    if (!accept("(")) return {Syntax::Kind::name, token.place, std::string(token.text)};
    return {Syntax::Kind::call, token.place, std::string(token.text), {}, sums_until(")")};
  }

  Syntax number() {
    const Token& token = tokens_[position_++];
    Syntax result = {Syntax::Kind::number, token.place};
    try {
      result.number = Rational::parse(token.text);
    } catch (const InputError& error) {
      if (!is_program_) throw;
      throw TextError(token.place, error.what());
    }
    if (is_program_ && peek().place.offset == token.place.offset + token.text.size() &&
        (peek().kind == Token::Kind::name || peek().text == "(")) {
      fail("expected an operator: a product needs its *, as in 2*x");
    }
    if (token.kind == Token::Kind::number) return result;
    if (peek().text == "^" || peek().text == "**") fail(ambiguous_imaginary);
    return {Syntax::Kind::product, token.place, {}, {}, {result, {Syntax::Kind::name, token.place, "i"}}};
  }

  bool is_program_;
  std::vector<Token> tokens_;
  std::size_t position_ = 0;
  int depth_ = 0;
  std::size_t copied_ = 0;  ///< the length of the intervals and guesses, counted for each unknown that takes one
  std::vector<Statement> statements_;
};

}  // namespace

Syntax parse_formula(std::string_view text) { return Parser(text, Dialect::formula).formula(); }
std::vector<Statement> parse_program(std::string_view text) { return Parser(text, Dialect::program).program(); }

}  // namespace rmtcert::detail::expression
