// A source is a path, or `-` for standard input, and perhaps a colon and a key: `d.csv:y`, `run.npz:weights`.
#pragma once

#include <string>

namespace rmtcert::io {

struct Source {
  std::string path;
  std::string key;  ///< picks an array or columns; empty for the whole file
};

/// A path may hold colons too, so the longest one that exists is taken. If none does, all the text is the path.
[[nodiscard]] Source split_source(const std::string& source);

/// It is standard input, or names something on disk.
[[nodiscard]] bool source_exists(const std::string& source);

}  // namespace rmtcert::io
