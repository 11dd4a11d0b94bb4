// Tells when two paths are one file, whatever their spelling: through links, `..`, or a redirected standard stream.
#pragma once

#include <string>
#include <vector>

namespace rmtcert::io {

struct FileUse {
  std::string role;  ///< what the front end calls it in a message, such as the option
  std::string path;  ///< of an input, any source; `-` is standard input or standard output
};

/// Throws InputError if an output is an input or another output, whether or not it exists yet. Pipes and devices may
/// be shared, since nothing in them is lost. An empty path, and an input that names no file, are passed over.
void require_separate_files(const std::vector<FileUse>& inputs, const std::vector<FileUse>& outputs);

/// Both paths lead to one file that exists. `-` is standard input.
[[nodiscard]] bool is_same_input(const std::string& first, const std::string& second);

}  // namespace rmtcert::io
