// Output that is written whole or not at all.
#pragma once

#include <iosfwd>
#include <memory>
#include <stdexcept>
#include <string>

namespace rmtcert::io {

/// A file could not be written. The message names it and the cause.
class OutputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Writes beside `path`, and replaces it on `commit`; without a commit, an earlier file stays as it was.
/// An empty path, or `-`, is standard output. Any failure throws OutputError, from the stream too.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  [[nodiscard]] std::ostream& stream();
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rmtcert::io
