// The lines of a file that one note is about.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/notes.hpp"

namespace rmtcert::io {

class LineSet {
 public:
  /// Lines are added in ascending order. The first one's text is quoted in the note.
  void add(std::size_t line, std::string_view text);
  /// Unless there are none, appends `name, lines 2-4, 9: what (the first is 'text').`
  void tell(const std::string& name, std::string_view what, Notes& notes) const;

 private:
  std::vector<std::pair<std::size_t, std::size_t>> runs_;
  std::size_t unlisted_ = 0;
  std::string example_;
};

/// `name, line 3: what.`
[[nodiscard]] std::string line_note(const std::string& name, std::size_t line, std::string_view what);

}  // namespace rmtcert::io
