// The bytes of a file, a pipe or standard input.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace rmtcert::io {

class FileContents {
 public:
  /// `-` is standard input. Throws InputError with the file and the cause, and past `max_bytes`.
  explicit FileContents(const std::string& path);

  [[nodiscard]] std::string_view bytes() const { return mapping_ ? std::string_view(mapping_.get(), size_) : copy_; }

 private:
  std::string copy_;
  std::shared_ptr<const char> mapping_;  ///< a large file, so that only what is used is read
  std::size_t size_ = 0;
};

/// A path as messages show it.
[[nodiscard]] std::string display_name(const std::string& path);

/// Throws InputError: `name: cause`, or `name, line 3: cause`.
[[noreturn]] void refuse(std::string_view name, std::string_view cause);
[[noreturn]] void refuse(std::string_view name, std::size_t line, std::string_view cause);

}  // namespace rmtcert::io
