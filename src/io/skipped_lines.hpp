// Watches the lines of a text file that are not taken as rows, for any that could be one.
#pragma once

#include "io/fields.hpp"
#include "io/layout.hpp"
#include "io/line_set.hpp"

namespace rmtcert::io {

class SkippedLines {
 public:
  SkippedLines(const Layout& layout, const std::string& name) : layout_(layout), name_(name) {}

  /// Give it every line, in order. Throws InputError at a line that is as likely a hidden number as a comment.
  void see(const TextLine& line, bool is_row);
  void finish(Notes& notes);

 private:
  [[nodiscard]] bool could_be_row(const TextLine& comment) const;
  void see_hashes(const TextLine& line);
  void require_no_lone_hashes() const;

  const Layout& layout_;
  const std::string& name_;
  LineSet titles_;
  LineSet comments_;
  LineSet headers_;
  LineSet gaps_;
  LineSet joined_;
  std::vector<TextLine> gap_;       ///< the empty lines since the last row of a single column
  std::optional<TextLine> hashes_;  ///< a line `#####` that no comment stands above
  bool is_after_comment_ = false;
};

}  // namespace rmtcert::io
