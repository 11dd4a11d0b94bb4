// A LIST on the command line: `a,b,c`, `a:b:count`, `a:b:count:log`, or a file.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "io/notes.hpp"
#include "rmtcert/numeric/array.hpp"

namespace rmtcert::io {

/// A range computes each entry on demand, so that a long grid takes no memory.
struct List {
  std::size_t size = 0;
  std::function<Rational(std::size_t index)> at;  ///< safe on several threads
  Array stored;                                   ///< the entries, unless this is a range
  std::string path;                               ///< of the file that they were read from, if any
  Notes notes;                                    ///< from reading that file
  /// Optional: the binary64 nearest to an entry, without the cost of a Rational.
  std::function<double(std::size_t index)> nearest;
  bool is_binary64 = false;  ///< each entry is known to be a double

  [[nodiscard]] static List of(const Array& entries);
  [[nodiscard]] Array to_array() const;
};

/// Any form but a file. Throws InputError.
[[nodiscard]] List parse_inline_list(std::string_view text);
/// Text that reads as numbers is never taken for a path. Throws InputError, with the file and line where there is one.
[[nodiscard]] List parse_list(const std::string& text);

}  // namespace rmtcert::io
