#include "expression/lexer.hpp"

namespace rmtcert::detail::expression {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_continuation_byte(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

class Lexer {
 public:
  Lexer(std::string_view text, Dialect dialect) : text_(text), is_program_(dialect == Dialect::program) {}

  Token next() {
    skip_blanks();
    const Place start = place_;
    const Token::Kind kind = scan();
    const std::size_t length = place_.offset - start.offset - (kind == Token::Kind::imaginary ? 1 : 0);
    return {kind, text_.substr(start.offset, length), start};
  }

 private:
  [[nodiscard]] bool is_at_end() const { return place_.offset == text_.size(); }
  [[nodiscard]] char peek(std::size_t ahead = 0) const {
    return place_.offset + ahead < text_.size() ? text_[place_.offset + ahead] : '\0';
  }
  [[nodiscard]] bool is_at_line_end() const { return peek() == '\n' || (peek() == '\r' && peek(1) != '\n'); }

  void advance(std::size_t count = 1) {
    for (; count > 0; --count) {
      place_ = is_at_line_end() ? Place{place_.offset + 1, place_.line + 1, 1}
                                : Place{place_.offset + 1, place_.line, place_.column + 1};
    }
  }

  void skip_blanks() {
    for (bool is_comment = false; !is_at_end() && !(is_program_ && is_at_line_end()); advance()) {
      is_comment = is_comment || (is_program_ && peek() == '#');
      if (!is_comment && peek() != ' ' && peek() != '\t' && peek() != '\n' && peek() != '\r') return;
    }
  }

  Token::Kind scan() {
    if (is_at_end()) return Token::Kind::end;
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return scan_number();
    if (is_letter(peek())) {
      while (is_letter(peek()) || is_digit(peek())) advance();
      return Token::Kind::name;
    }
    const bool is_separator = is_program_ && (peek() == ';' || is_at_line_end());
    const std::string_view pair = text_.substr(place_.offset, 2);
    advance(pair == "**" || pair == "<=" || pair == ">=" || pair == "==" ? 2 : 1);
    while (!is_separator && is_continuation_byte(peek())) advance();
    return is_separator ? Token::Kind::separator : Token::Kind::symbol;
  }

  Token::Kind scan_number() {
    const bool is_hexadecimal = peek() == '0' && (peek(1) | ' ') == 'x';
    if (is_hexadecimal) advance(2);
    const auto is_hex_letter = [&](char c) { return is_hexadecimal && (c | ' ') >= 'a' && (c | ' ') <= 'f'; };
    while (is_digit(peek()) || peek() == '.' || is_hex_letter(peek())) advance();
    const std::size_t marker = peek(1) == '+' || peek(1) == '-' ? 2 : 1;
    if ((peek() | ' ') == (is_hexadecimal ? 'p' : 'e') && is_digit(peek(marker))) {
      advance(marker);
      while (is_digit(peek())) advance();
    }
    if (!is_program_ || peek() != 'i' || is_letter(peek(1)) || is_digit(peek(1))) return Token::Kind::number;
    advance();
    return Token::Kind::imaginary;
  }

  std::string_view text_;
  bool is_program_;
  Place place_;
};

}  // namespace

TextError::TextError(const Place& where, std::string why)
    : InputError("line " + std::to_string(where.line) + ", column " + std::to_string(where.column) + ": " + why),
      place(where),
      cause(std::move(why)) {}

std::vector<Token> tokenize(std::string_view text, Dialect dialect) {
  Lexer lexer(text, dialect);
  std::vector<Token> tokens = {lexer.next()};
  while (tokens.back().kind != Token::Kind::end) tokens.push_back(lexer.next());
  return tokens;
}

}  // namespace rmtcert::detail::expression
