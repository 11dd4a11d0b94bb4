#include "io/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <filesystem>
#include <optional>
#include <ostream>
#include <utility>

#include "io/limits.hpp"
#include "io/temporary.hpp"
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

}  // namespace

std::string link_target(const std::string& path) {
  constexpr int most_links = 40;  // as many as Linux follows
  fs::path end = path;
  std::error_code error;
  for (int link = 0; link < most_links && !named_descriptor(end); ++link) {
    const fs::path next = fs::read_symlink(end, error);
    if (error) break;
    end = end.parent_path() / next;
  }
  return end;
}

struct OutputFile::State : std::streambuf {
  std::string name;
  fs::path target;
  bool is_staged = false;                  ///< not written straight to a device or a pipe
  std::optional<TemporaryName> temporary;  ///< the staged file, while it has a name
  int descriptor = -1;
  std::array<char, piece_bytes> buffer{};
  std::ostream stream{this};

  ~State() override {
    if (descriptor >= 0) ::close(descriptor);
  }

  void require(bool succeeded) const {
    if (succeeded) return;
    const int cause = errno;
    if (cause == EINTR) detail::check_interrupt();
    fail_to_write(name, cause);
  }

  void open(const std::string& path) {
    const bool is_standard = path.empty() || path == "-";
    name = is_standard ? "standard output" : printable(path);
    target = link_target(path);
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
    is_staged = true;
#ifdef O_TMPFILE
    if (::access("/proc/self/fd", X_OK) == 0) {  // through which it is given a name
      descriptor = ::open((target.parent_path() / ".").c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
      if (descriptor >= 0) return;
    }
#endif
    descriptor = ::open(temporary.emplace(target).path(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    require(descriptor >= 0);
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

  void finish_writing() {
    if (!stream) throw OutputError(fmt::format("cannot write {}: an earlier write failed", name));
    sync();
    if (!is_staged) return;
    require(::fsync(descriptor) == 0 || errno == EINVAL);  // some file systems report a full disk only now
    detail::check_interrupt();
  }

  void close_as_temporary() {
    if (!temporary) {
      const std::string open_file = fmt::format("/proc/self/fd/{}", descriptor);
      require(::linkat(AT_FDCWD, open_file.c_str(), AT_FDCWD, temporary.emplace(target).path(), AT_SYMLINK_FOLLOW) ==
              0);
    }
    require(::close(std::exchange(descriptor, -1)) == 0);
  }
};

OutputFile::OutputFile(const std::string& path) : state_(std::make_unique<State>()) {
  state_->open(path);
  state_->stream.imbue(std::locale::classic());
  state_->stream.exceptions(std::ios::badbit);
}

OutputFile::~OutputFile() = default;

std::ostream& OutputFile::stream() { return state_->stream; }

void OutputFile::commit() { commit_together({this}); }

void OutputFile::commit_together(const std::vector<OutputFile*>& files, const std::vector<std::string>& stale) {
  std::vector<State*> staged;
  for (const OutputFile* file : files) {
    file->state_->finish_writing();
    if (file->state_->is_staged) staged.push_back(file->state_.get());
  }
  for (State* file : staged) file->close_as_temporary();
  Renames renames;
  // One file replaces another in one step. Of several, the old all go before the new come, so that they never mix.
  if (staged.size() > 1) {
    for (auto file = staged.rbegin(); file != staged.rend(); ++file) renames.remove((*file)->target);
  }
  for (const std::string& path : stale) renames.remove(path);
  for (const State* file : staged) renames.put(file->temporary->path(), file->target);
  renames.keep();
}

}  // namespace rmtcert::io
