// One field of a text file, as programs and people spell numbers.
#pragma once

#include <string>
#include <string_view>

namespace rmtcert::io {

/// `#NV`, or `###`: one or two hashes are how people mark a comment.
inline constexpr std::size_t shortest_cell_error = 3;

struct Literal {
  enum class Kind { text, missing, non_finite, number };

  Kind kind = Kind::text;
  double non_finite = 0;  ///< NaN for a missing entry

  // Of a number:
  std::string plain;  ///< spelled for Rational::parse, which has the last word
  int significant_digits = 0;
  char decimal_mark = 0;         ///< a point, a comma or none
  bool is_bare_integer = false;  ///< digits, and perhaps a sign
  bool may_be_grouped = false;   ///< like `1,234`, whose comma may mark thousands

  [[nodiscard]] bool is_numeric() const { return kind == Kind::number || kind == Kind::non_finite; }
};

[[nodiscard]] bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);

/// Knows decimal commas, Unicode minus signs, the exponents of Fortran, Julia and Mathematica, and the usual words for
/// NaN, infinity and a missing entry. A spreadsheet's failed cell is a missing entry.
[[nodiscard]] Literal scan_literal(std::string_view field);

/// The field is no number, but was more likely meant for one than for a name: `0.5x`, `O.5`, `about 0.5`.
[[nodiscard]] bool resembles_number(std::string_view field);

/// The text starts with what a spreadsheet shows for a failed cell, in any language, or for a number that is too
/// wide: `#DIV/0!`, `#WERT!`, `#NV`, `#####`. That is no comment.
[[nodiscard]] bool starts_with_cell_error(std::string_view text);

}  // namespace rmtcert::io
