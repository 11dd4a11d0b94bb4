// JSON whose numbers are kept as they were typed, so that 0.1 can be read as 1/10.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rmtcert::catalog {

struct ExactJson {
  enum class Kind { null, boolean, number, string, array, object };

  Kind kind = Kind::null;
  std::string key;   ///< in its parent, if that is an object
  std::string text;  ///< of a boolean, a number or a string
  std::vector<ExactJson> children;

  /// Throws InputError, with the line, if the text is malformed or deeply nested.
  [[nodiscard]] static ExactJson parse(std::string_view source);
  /// A string as JSON text.
  [[nodiscard]] static std::string quote(const std::string& content);

  /// The first member with this key, or null.
  [[nodiscard]] const ExactJson* find(std::string_view name) const;
};

}  // namespace rmtcert::catalog
