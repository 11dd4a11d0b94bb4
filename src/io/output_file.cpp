#include "io/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <filesystem>
#include <optional>
#include <ostream>
#include <utility>

#include "io/text.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::io {
namespace {

namespace fs = std::filesystem;

/// The descriptor that a path such as /dev/fd/1 stands for.
std::optional<int> named_descriptor(const fs::path& path) {
  std::error_code ignored;
  const std::string name = path.filename().string();
  int descriptor = 0;
  if (name.empty() || !fs::equivalent(path.parent_path(), "/dev/fd", ignored)) return std::nullopt;
  if (*std::from_chars(name.c_str(), name.c_str() + name.size(), descriptor).ptr != '\0') return std::nullopt;
  return descriptor;
}

/// Where a chain of symbolic links ends, even if nothing is there yet.
fs::path followed(fs::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int link = 0; link < most_links && !named_descriptor(path); ++link) {
    const fs::path target = fs::read_symlink(path, error);
    if (error) break;
    path = path.parent_path() / target;
  }
  return path;
}

}  // namespace

struct OutputFile::State : std::streambuf {
  std::string name;
  fs::path target;
  fs::path temporary;  ///< empty when writing straight to a device or a pipe
  int descriptor = -1;
  std::array<char, 1 << 16> buffer{};
  std::ostream stream{this};

  ~State() override {
    if (descriptor >= 0) ::close(descriptor);
    if (!temporary.empty()) ::unlink(temporary.c_str());
  }

  void require(bool succeeded) const {
    if (succeeded) return;
    const int cause = errno;
    if (cause == EINTR) detail::check_interrupt();
    throw OutputError(fmt::format("cannot write {}: {}", name, std::generic_category().message(cause)));
  }

  void open(const std::string& path) {
    const bool is_standard = path.empty() || path == "-";
    name = is_standard ? "standard output" : printable(path);
    target = followed(path);
    struct stat earlier {};
    if (const std::optional<int> inherited = is_standard ? STDOUT_FILENO : named_descriptor(target)) {
      descriptor = ::fcntl(*inherited, F_DUPFD_CLOEXEC, 0);
    } else if (::stat(target.c_str(), &earlier) != 0) {
      require(errno == ENOENT);
      create_temporary(0666);
    } else if (S_ISREG(earlier.st_mode)) {
      replace(earlier);
    } else {
      descriptor = ::open(target.c_str(), O_WRONLY | O_CLOEXEC);
    }
    require(descriptor >= 0);
    setp(buffer.data(), buffer.data() + buffer.size());
  }

  void create_temporary(mode_t mode) {
    static std::atomic<unsigned> count = 0;
    fs::path candidate;
    do {
      candidate = target.parent_path() / fmt::format(".rmtcert-{}-{}.tmp", ::getpid(), count++);
      descriptor = ::open(candidate.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    } while (descriptor < 0 && errno == EEXIST);
    require(descriptor >= 0);
    temporary = candidate;
  }

  /// A read-only file is refused. Any other keeps its owner and permissions, where the system allows that.
  void replace(const struct stat& earlier) {
    require(::access(target.c_str(), W_OK) == 0);
    create_temporary(0600);
    [[maybe_unused]] const int ignored = ::fchown(descriptor, earlier.st_uid, earlier.st_gid);
    ::fchmod(descriptor, earlier.st_mode & 0777);
  }

  int sync() override {
    for (const char* next = pbase(); next < pptr();) {
      const ssize_t written = ::write(descriptor, next, pptr() - next);
      if (written >= 0) {
        next += written;
      } else if (errno == EAGAIN) {  // whoever opened the pipe made it non-blocking
        pollfd ready{descriptor, POLLOUT, 0};
        ::poll(&ready, 1, -1);
      } else {
        require(errno == EINTR);
      }
      if (next < pptr()) detail::check_interrupt();
    }
    setp(pbase(), epptr());
    return 0;
  }

  int_type overflow(int_type c) override {
    sync();
    return c == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(c));
  }

  void commit() {
    if (!stream) throw OutputError(fmt::format("cannot write {}: an earlier write failed", name));
    sync();
    if (temporary.empty()) return;
    require(::fsync(descriptor) == 0 || errno == EINVAL);  // some file systems report a full disk only now
    require(::close(std::exchange(descriptor, -1)) == 0);
    detail::check_interrupt();
    require(::rename(temporary.c_str(), target.c_str()) == 0);
    temporary.clear();
  }
};

OutputFile::OutputFile(const std::string& path) : state_(std::make_unique<State>()) {
  state_->open(path);
  state_->stream.imbue(std::locale::classic());
  state_->stream.exceptions(std::ios::badbit);
}

OutputFile::~OutputFile() = default;

std::ostream& OutputFile::stream() { return state_->stream; }

void OutputFile::commit() { state_->commit(); }

}  // namespace rmtcert::io
