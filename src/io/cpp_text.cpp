#include "io/cpp_text.hpp"

#include <fmt/core.h>

#include <cmath>

#include "io/formats.hpp"
#include "io/text.hpp"

namespace rmtcert::io {
namespace {

/// The keywords, and the lower-case names that compilers and the C library define as macros.
constexpr std::string_view taken_names =
    " alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char char16_t char32_t char8_t"
    " class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue"
    " decltype default delete do double dynamic_cast else enum errno explicit export extern false float for friend"
    " goto i386 if inline int linux long mutable namespace new noexcept not not_eq nullptr operator or or_eq private"
    " protected public register reinterpret_cast requires return short signed sizeof static static_assert"
    " static_cast std stderr stdin stdout struct switch template this thread_local throw true try typedef typeid"
    " typename typeof union unix unsigned using virtual void volatile wchar_t while xor xor_eq ";

}  // namespace

std::string cpp_string(std::string_view text) {
  std::string result = "\"";
  for (const unsigned char c : text) {
    if (c < ' ' || c >= 0x7f) {
      result += fmt::format("\\{:03o}", c);
    } else {
      if (c == '"' || c == '\\' || c == '?') result += '\\';  // two question marks could start a trigraph
      result += static_cast<char>(c);
    }
  }
  return result += '"';
}

std::string cpp_identifier(std::string_view text) {
  std::string name;
  for (const char c : lowercase(text)) {
    if (is_letter(c) || is_digit(c)) {
      name += c;
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  if (name.empty() || is_digit(name.front())) return "data_" + name;
  return taken_names.find(" " + name + " ") == std::string_view::npos ? name : name + "_";
}

std::string cpp_double(double x) {
  if (std::isnan(x)) return "unknown";
  if (std::isinf(x)) return x > 0 ? "infinity" : "-infinity";
  return hex_text(x);
}

}  // namespace rmtcert::io
