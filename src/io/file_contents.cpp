#include "io/file_contents.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "io/limits.hpp"
#include "io/text.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::io {
namespace {

class Input {
 public:
  explicit Input(const std::string& path)
      : name_(display_name(path)),
        descriptor_(path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) fail();
  }
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  ~Input() { ::close(descriptor_); }

  /// Zero for a pipe or a device.
  [[nodiscard]] std::size_t known_size() const {
    const struct stat file = status();
    const std::size_t size = S_ISREG(file.st_mode) ? file.st_size : 0;
    require_within_limit(size);
    return size;
  }

  /// Null where the file cannot be mapped.
  [[nodiscard]] std::shared_ptr<const char> map(std::size_t size) const {
    void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_, 0);
    if (start == MAP_FAILED) return nullptr;
    return {static_cast<const char*>(start), [start, size](const char*) { ::munmap(start, size); }};
  }

  void read_to_end(std::string& bytes) const {
    const bool is_device = S_ISCHR(status().st_mode);  // such as /dev/zero, which has no end
    std::array<char, piece_bytes> buffer{};
    for (;;) {
      detail::check_interrupt();
      pollfd ready{descriptor_, POLLIN, 0};
      if (::poll(&ready, 1, -1) < 0 && errno == EINTR) continue;  // a signal ends poll, where read may restart
      const ssize_t count = ::read(descriptor_, buffer.data(), buffer.size());
      if (count == 0) return;
      if (count < 0 && errno != EINTR && errno != EAGAIN) fail();
      if (count < 0) continue;
      const std::string_view piece(buffer.data(), count);
      if (is_device && piece.find('\0') != std::string_view::npos) refuse(name_, "is a device that gives no text");
      require_within_limit(bytes.size() + piece.size());
      bytes += piece;
    }
  }

 private:
  [[nodiscard]] struct stat status() const {
    struct stat result {};
    if (::fstat(descriptor_, &result) != 0) fail();
    return result;
  }

  [[noreturn]] void fail() const { refuse(name_, "cannot be read: " + std::generic_category().message(errno)); }

  void require_within_limit(std::size_t size) const {
    if (size > max_bytes) refuse(name_, fmt::format("is larger than the limit of {} GiB", max_bytes >> 30));
  }

  std::string name_;
  int descriptor_;
};

}  // namespace

FileContents::FileContents(const std::string& path) {
  constexpr std::size_t largest_copied = std::size_t{16} << 20;  // only tuning: a larger file is mapped
  const Input input(path);
  size_ = input.known_size();
  if (size_ > largest_copied && path != "-") mapping_ = input.map(size_);
  if (mapping_) return;
  copy_.reserve(size_);
  input.read_to_end(copy_);
}

std::string display_name(const std::string& path) { return path == "-" ? "standard input" : printable(path); }

void refuse(std::string_view name, std::string_view cause) { throw InputError(fmt::format("{}: {}", name, cause)); }

void refuse(std::string_view name, std::size_t line, std::string_view cause) {
  refuse(fmt::format("{}, line {}", name, line), cause);
}

}  // namespace rmtcert::io
