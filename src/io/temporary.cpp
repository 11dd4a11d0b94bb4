#include "io/temporary.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>

#include "io/output_file.hpp"
#include "io/text.hpp"

namespace rmtcert::io {
namespace {

/// More than any command has at once. A name that finds no place here is still removed by its destructor.
constexpr std::size_t most_pending = 64;
std::array<std::atomic<const char*>, most_pending> pending_names;

void exchange_pending(const char* from, const char* to) {
  for (std::atomic<const char*>& place : pending_names) {
    if (const char* expected = from; place.compare_exchange_strong(expected, to)) return;
  }
}

std::filesystem::path spare_name(const std::filesystem::path& target) {
  static std::atomic<unsigned> count = 0;
  std::error_code ignored;
  for (;;) {
    std::filesystem::path name = target.parent_path() / fmt::format(".rmtcert-{}-{}.tmp", ::getpid(), count++);
    if (!exists(symlink_status(name, ignored))) return name;
  }
}

}  // namespace

void remove_temporary_files() noexcept {
  for (const std::atomic<const char*>& place : pending_names) {
    if (const char* name = place) ::unlink(name);
  }
}

void fail_to_write(const std::string& name, int cause) {
  throw OutputError(fmt::format("cannot write {}: {}", printable(name), std::generic_category().message(cause)));
}

TemporaryName::TemporaryName(const std::filesystem::path& target) : path_(spare_name(target)) {
  exchange_pending(nullptr, path());
}

TemporaryName::~TemporaryName() {
  ::unlink(path());
  exchange_pending(path(), nullptr);
}

Renames::~Renames() {
  for (auto move = done_.rbegin(); move != done_.rend(); ++move) ::rename(move->second.c_str(), move->first.c_str());
}

void Renames::put(const std::filesystem::path& from, const std::filesystem::path& target) {
  if (::rename(from.c_str(), target.c_str()) != 0) fail_to_write(target, errno);
  done_.emplace_back(from, target);
}

void Renames::remove(const std::filesystem::path& target) {
  std::error_code ignored;
  if (!is_regular_file(target, ignored)) return;
  const std::filesystem::path aside = spare_name(target);
  if (::rename(target.c_str(), aside.c_str()) != 0) fail_to_write(target, errno);
  done_.emplace_back(target, aside);
  removed_.push_back(aside);
}

void Renames::keep() {
  done_.clear();
  for (const std::filesystem::path& path : removed_) ::unlink(path.c_str());
}

}  // namespace rmtcert::io
