// The files that stand beside an output for a moment: the new one before it is in place, and the old one after.
#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace rmtcert::io {

/// Safe in a signal handler, and without memory: removes the outputs that are not yet committed, for a process that
/// is about to end without running its destructors.
void remove_temporary_files() noexcept;

/// Throws OutputError with the system's words for `cause`.
[[noreturn]] void fail_to_write(const std::string& name, int cause);

/// A name beside `target` that no file has. Whatever is given this name is removed with it.
class TemporaryName {
 public:
  explicit TemporaryName(const std::filesystem::path& target);
  TemporaryName(const TemporaryName&) = delete;
  TemporaryName& operator=(const TemporaryName&) = delete;
  ~TemporaryName();

  [[nodiscard]] const char* path() const { return path_.c_str(); }

 private:
  std::string path_;
};

/// Changes to folders that are undone unless they are kept. A failure throws OutputError.
class Renames {
 public:
  Renames() = default;
  Renames(const Renames&) = delete;
  Renames& operator=(const Renames&) = delete;
  ~Renames();

  void put(const std::filesystem::path& from, const std::filesystem::path& target);
  /// Does nothing unless the target is a file.
  void remove(const std::filesystem::path& target);
  void keep();

 private:
  std::vector<std::pair<std::filesystem::path, std::filesystem::path>> done_;
  std::vector<std::filesystem::path> removed_;
};

}  // namespace rmtcert::io
