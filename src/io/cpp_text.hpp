// Users' text as C++ tokens. It never reaches a header in any other way, not even in a comment.
#pragma once

#include <string>
#include <string_view>

namespace rmtcert::io {

/// A string literal, in ASCII.
[[nodiscard]] std::string cpp_string(std::string_view text);
/// A name close to `text` that is no keyword and is not reserved.
[[nodiscard]] std::string cpp_identifier(std::string_view text);
/// An expression for exactly this double.
[[nodiscard]] std::string cpp_double(double x);

}  // namespace rmtcert::io
