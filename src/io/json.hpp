// JSON whose numbers are kept as they were typed, so that 0.1 can be read as 1/10.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace rmtcert::io {

struct ExactJson {
  enum class Kind { null, boolean, number, string, array, object };

  Kind kind = Kind::null;
  std::string key;   ///< in its parent, if that is an object
  std::string text;  ///< of a boolean, a number or a string
  std::vector<ExactJson> children;

  /// Sees each element of a list that is a member of the whole document, with that list's key. If it returns true the
  /// element is not kept, so that a long list needs no memory.
  using Consumer = std::function<bool(const std::string& key, const ExactJson& element)>;

  /// Throws InputError, with the line, if the text is malformed or deeply nested.
  [[nodiscard]] static ExactJson parse(std::string_view source, const Consumer& consume = {});

  /// The first member with this key, or null.
  [[nodiscard]] const ExactJson* find(std::string_view name) const;
};

}  // namespace rmtcert::io
