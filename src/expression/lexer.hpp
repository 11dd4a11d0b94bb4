// Cuts the text of any of our languages into tokens, each with its place.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail::expression {

struct Place {
  std::size_t offset = 0;  ///< in bytes, from 0
  int line = 1;
  int column = 1;
};

/// Its message is "line L, column C: CAUSE".
class TextError : public InputError {
 public:
  TextError(const Place& where, std::string why);

  Place place;
  std::string cause;
};

/// A formula stands alone, and may run over lines. A program has statements, comments and numbers such as `2i`.
enum class Dialect { formula, program };

struct Token {
  enum class Kind {
    number,
    imaginary,  ///< a number with `i` directly after it, which `text` leaves out
    name,
    symbol,     ///< an operator, a bracket, or any character that belongs to no other token
    separator,  ///< `;` or a line's end, in a program
    end,
  };
  Kind kind;
  std::string_view text;
  Place place;
};

/// The tokens view `text`, and the last is `end`.
[[nodiscard]] std::vector<Token> tokenize(std::string_view text, Dialect dialect);

}  // namespace rmtcert::detail::expression
