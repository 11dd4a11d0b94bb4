#include "io/identity.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <optional>

#include "io/output_file.hpp"
#include "io/source.hpp"
#include "io/text.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::io {
namespace {

/// A file is known by its inode. One that is not there yet is known by the nearest folder that is, and the way on.
struct Identity {
  dev_t device = 0;
  ino_t inode = 0;
  std::filesystem::path rest;
  bool is_storage = true;  ///< not a pipe or a device

  bool operator==(const Identity&) const = default;
};

std::optional<Identity> identify_existing(const std::string& path, int standard_stream) {
  struct stat file {};
  if ((path == "-" ? ::fstat(standard_stream, &file) : ::stat(path.c_str(), &file)) != 0) return std::nullopt;
  return Identity{file.st_dev, file.st_ino, {}, S_ISREG(file.st_mode) || S_ISDIR(file.st_mode)};
}

std::optional<Identity> identify_output(const std::string& path) {
  if (path.empty()) return std::nullopt;
  if (auto existing = identify_existing(path, STDOUT_FILENO); existing || path == "-") return existing;
  std::error_code error;
  const std::filesystem::path whole =
      std::filesystem::weakly_canonical(std::filesystem::absolute(link_target(path), error), error);
  for (std::filesystem::path part = whole; !error; part = part.parent_path()) {
    std::optional<Identity> found = identify_existing(part, STDOUT_FILENO);
    if (found && part != whole) found->rest = (whole / "").lexically_relative(part);
    if (found || !part.has_relative_path()) return found;
  }
  return std::nullopt;
}

std::string describe_use(const FileUse& use) {
  return use.path == "-" ? use.role : fmt::format("{} ({})", use.role, printable(use.path));
}

}  // namespace

void require_separate_files(const std::vector<FileUse>& inputs, const std::vector<FileUse>& outputs) {
  for (auto output = outputs.begin(); output != outputs.end(); ++output) {
    const std::optional<Identity> written = identify_output(output->path);
    if (!written || !written->is_storage) continue;
    const auto refuse_clash = [&](const FileUse& other, const char* loss) {
      throw InputError(fmt::format("{} and {} are the same file, so {}; write to another path", describe_use(other),
                                   describe_use(*output), loss));
    };
    for (const FileUse& input : inputs) {
      if (identify_existing(split_source(input.path).path, STDIN_FILENO) == written) {
        refuse_clash(input, "the input would be lost");
      }
    }
    for (auto earlier = outputs.begin(); earlier != output; ++earlier) {
      if (identify_output(earlier->path) == written) refuse_clash(*earlier, "one output would replace the other");
    }
  }
}

bool is_same_input(const std::string& first, const std::string& second) {
  const std::optional<Identity> identity = identify_existing(first, STDIN_FILENO);
  return identity && identity == identify_existing(second, STDIN_FILENO);
}

}  // namespace rmtcert::io
