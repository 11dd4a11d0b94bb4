#include "io/literal.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "io/text.hpp"

namespace rmtcert::io {
namespace {

using Words = std::initializer_list<std::string_view>;

bool take_any(std::string_view& text, Words prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (text.starts_with(prefix)) {
      text.remove_prefix(prefix.size());
      return true;
    }
  }
  return false;
}

/// "-", "+" or nothing. Beside the hyphen: U+2212 minus, U+2013 en dash, and U+2010 and U+2011 hyphens.
std::string_view take_sign(std::string_view& text) {
  if (text.empty() || is_digit(text.front())) return "";
  if (take_any(text, {"-", "\xe2\x88\x92", "\xe2\x80\x93", "\xe2\x80\x90", "\xe2\x80\x91"})) return "-";
  return take_any(text, {"+"}) ? "+" : "";
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, std::find_if_not(text.begin(), text.end(), is_digit) - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

int count_significant(std::string_view whole, std::string_view fraction) {
  const auto from_first_nonzero = [](std::string_view digits) {
    return digits.size() - std::min(digits.size(), digits.find_first_not_of('0'));
  };
  const std::size_t leading = from_first_nonzero(whole);
  const std::size_t count = leading > 0 ? leading + fraction.size() : from_first_nonzero(fraction);
  return static_cast<int>(std::min<std::size_t>(count, 1 << 30));
}

/// Appends the exponent that is all of `rest`; false if it is not one.
bool scan_exponent(std::string_view rest, Literal& literal) {
  const bool is_marked = take_any(rest, {"e", "E", "d", "D", "q", "Q", "f", "*^"});
  const std::string_view sign = take_sign(rest);
  const std::string_view digits = take_digits(rest);
  // Fortran drops the letter before an exponent of three digits: 0.15-100.
  const bool is_fortran = literal.decimal_mark == '.' && !sign.empty() && digits.size() == 3 && digits[0] != '0';
  literal.plain.append("e").append(sign).append(digits);
  return (is_marked || is_fortran) && !digits.empty() && rest.empty();
}

bool scan_decimal(std::string_view rest, Literal& literal) {
  const std::string_view whole = take_digits(rest);
  if (rest.starts_with('.') || rest.starts_with(',')) literal.decimal_mark = rest.front();
  if (literal.decimal_mark != 0) rest.remove_prefix(1);
  const std::string_view fraction = take_digits(rest);
  if (fraction.empty() && (whole.empty() || literal.decimal_mark == ',')) return false;
  literal.plain.append(whole.empty() ? "0" : whole).append(fraction.empty() ? "" : ".").append(fraction);
  literal.significant_digits = count_significant(whole, fraction);
  literal.is_bare_integer = literal.decimal_mark == 0 && rest.empty();
  literal.may_be_grouped =
      rest.empty() && fraction.size() == 3 && !whole.empty() && whole.size() <= 3 && whole[0] != '0';
  if (rest.starts_with('`')) {  // Mathematica's mark of precision
    rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of("`0123456789.")));
  }
  return rest.empty() || scan_exponent(rest, literal);
}

/// `1/3`, Julia's `1//3`, or a hexadecimal float. None is short of digits, so each counts as a full double.
bool scan_exact_form(std::string_view text, Literal& literal) {
  literal.significant_digits = 17;
  if (text.starts_with("0x") || text.starts_with("0X")) {
    literal.plain += text;
    return text.find_first_not_of("0123456789abcdefABCDEF.pP+-", 2) == std::string_view::npos;
  }
  const std::string_view numerator = take_digits(text);
  if (numerator.empty() || !take_any(text, {"//", "/"})) return false;
  const std::string_view denominator = take_digits(text);
  literal.plain.append(numerator).append("/").append(denominator);
  return !denominator.empty() && text.empty();
}

Literal scan_word(std::string_view unsigned_text, std::string_view sign) {
  constexpr std::size_t longest_word = 16;
  const std::string word = lowercase(unsigned_text.substr(0, longest_word));
  if (is_one_of(word, {"inf", "infinity", "\xe2\x88\x9e"})) {
    return {Literal::Kind::non_finite, sign == "-" ? -INFINITY : INFINITY};
  }
  if (is_one_of(word, {"nan", "nan(ind)", "indeterminate"})) return {Literal::Kind::non_finite, NAN};
  const bool is_failed_cell = starts_with_cell_error(unsigned_text) || word.starts_with("err:5");
  if (sign.empty() &&
      (is_failed_cell || is_one_of(word, {"", "na", "n/a", "#n/a", "<na>", "null", "none", "missing"}))) {
    return {Literal::Kind::missing, NAN};
  }
  return {};
}

}  // namespace

bool is_one_of(std::string_view word, Words words) { return std::ranges::find(words, word) != words.end(); }

Literal scan_literal(std::string_view field) {
  const std::string_view sign = take_sign(field);
  for (const auto scan : {scan_decimal, scan_exact_form}) {
    Literal literal{Literal::Kind::number, 0, sign == "-" ? "-" : ""};
    if (scan(field, literal)) return literal;
  }
  return scan_word(field, sign);
}

bool resembles_number(std::string_view field) {
  const bool is_full_width = field.size() > 2 && field.starts_with("\xef\xbc") && (field[2] & 0xf0) == 0x90;
  if (is_full_width) return true;
  const auto is_wordy = [](char c) { return is_letter(c) || c == '_' || (c & 0x80) != 0; };
  take_sign(field);
  const auto digit = std::find_if(field.begin(), field.end(), is_digit);
  if (std::none_of(field.begin(), digit, is_wordy)) return true;
  // A decimal after one word, or after one stray character of up to three bytes.
  const std::string_view before = field.substr(0, digit - field.begin());
  const bool is_one_word = before.ends_with(' ') && before.find(' ') + 1 == before.size();
  const bool is_stray = before.size() <= 3 && std::count_if(before.begin(), before.end(), is_letter) <= 1;
  const bool is_decimal = digit != field.end() && field.find('.') != std::string_view::npos;
  return is_decimal && (is_stray || (is_one_word && scan_literal(field.substr(before.size())).is_numeric()));
}

bool starts_with_cell_error(std::string_view text) {
  if (!text.starts_with('#')) return false;
  if (take_any(text, {"#N/A", "#DIV/0!", "#NUM!", "#VALUE!", "#REF!", "#NAME?", "#NULL!", "#NOM ?"})) return true;
  const std::string_view word = text.substr(0, text.find_first_of(",;|\t "));
  const std::string_view rest = trimmed(text.substr(word.size()));
  if (word.size() < shortest_cell_error) return false;
  if (word.find_first_not_of('#') == std::string_view::npos) {
    const auto has_only = [&](const char* marks) { return rest.find_first_not_of(marks) == std::string_view::npos; };
    const bool is_heading = text.substr(word.size()).starts_with(' ') && has_only("0123456789# ") && !has_only("# ");
    return !is_heading && (rest.find_first_of(",;|") == 0 || has_only("0123456789.,+-eE# \t"));  // not `### 2024 ###`
  }
  if (text.substr(word.size()).starts_with(' ') && !rest.empty() && is_letter(rest.front()))
    return false;  // a sentence
  // Errors are in capitals and end in a mark, except for "not available" in most languages.
  const auto is_of_error = [](char c) {
    return (c & 0x80) != 0 || c == '/' || c == '_' || is_digit(c) || (c >= 'A' && c <= 'Z');
  };
  return ((word.ends_with('!') || word.ends_with('?')) && std::all_of(word.begin() + 1, word.end() - 1, is_of_error)) ||
         is_one_of(word, {"#NV", "#N/D", "#N/B", "#N/V", "#I/T", "#YOK", "#SAKNAS", "#BRAK", "#HIÁNYZIK", "#Н/Д",
                          "#Δ/Υ", "#NENÍ_K_DISPOZICI", "#GETTING_DATA"});
}

}  // namespace rmtcert::io
