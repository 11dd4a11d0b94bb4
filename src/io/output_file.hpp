// Output that is written whole or not at all.
#pragma once

#include <iosfwd>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace rmtcert::io {

/// A file could not be written. The message names it and the cause.
class OutputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Where a chain of symbolic links ends, even if nothing is there yet.
[[nodiscard]] std::string link_target(const std::string& path);

/// Writes beside `path`, and replaces it on `commit`; without a commit, an earlier file stays as it was.
/// Where the file system allows, the new file has no name until then, so that no signal can leave it behind.
/// An empty path, or `-`, is standard output. Any failure throws OutputError, from the stream too.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  [[nodiscard]] std::ostream& stream();
  void commit();
  /// Commits the files in this order and removes `stale`; on a failure, all are as they were.
  static void commit_together(const std::vector<OutputFile*>& files, const std::vector<std::string>& stale = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rmtcert::io
