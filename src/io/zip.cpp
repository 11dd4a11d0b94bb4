#include "io/zip.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include "io/bytes.hpp"
#include "io/file_contents.hpp"
#include "io/limits.hpp"

namespace rmtcert::io {
namespace {

constexpr std::string_view local_signature = "PK\3\4";
constexpr std::string_view central_signature = "PK\1\2";
constexpr std::string_view end_signature = "PK\5\6";
constexpr std::string_view end64_signature = "PK\6\6";
constexpr std::string_view locator64_signature = "PK\6\7";

/// Reads fields in order, and never past the end.
class Cursor {
 public:
  Cursor(std::string_view bytes, const std::string& name) : rest_(bytes), name_(name) {}

  void require(bool condition) const {
    if (!condition) refuse(name_, "the zip archive is damaged or cut short");
  }
  [[nodiscard]] bool empty() const { return rest_.empty(); }

  std::string_view take(std::uint64_t size) {
    require(size <= rest_.size());
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  std::uint64_t integer(std::size_t size) { return decode_unsigned(take(size), std::endian::little); }
  Cursor part(std::uint64_t size) { return {take(size), name_}; }

  /// A cursor just after the signature of the record that lies `offset` bytes ahead.
  [[nodiscard]] Cursor record(std::uint64_t offset, std::string_view signature) const {
    Cursor result = *this;
    result.take(offset);
    require(result.take(signature.size()) == signature);
    return result;
  }

 private:
  std::string_view rest_;
  const std::string& name_;
};

Cursor find_directory(std::string_view contents, const Cursor& archive) {
  constexpr std::size_t end_size = 22;
  constexpr std::size_t locator_size = 20;
  archive.require(contents.size() >= end_size);
  const std::size_t end_at = contents.rfind(end_signature, contents.size() - end_size);
  Cursor end = archive.record(end_at, end_signature);
  end.take(8);  // disks and counts
  std::uint64_t size = end.integer(4);
  std::uint64_t offset = end.integer(4);
  if (end_at >= locator_size && contents.substr(end_at - locator_size).starts_with(locator64_signature)) {
    Cursor locator = archive.record(end_at - locator_size, locator64_signature);
    locator.take(4);  // a disk
    Cursor end64 = archive.record(locator.integer(8), end64_signature);
    end64.take(36);  // its size, versions, disks and counts
    size = end64.integer(8);
    offset = end64.integer(8);
  }
  Cursor directory = archive;
  directory.take(offset);
  return directory.part(size);
}

/// A 32-bit field that is all ones has its true value in the zip64 extra field, in the order given here.
void widen(Cursor extras, std::initializer_list<std::uint64_t*> fields) {
  while (!extras.empty()) {
    const bool is_zip64 = extras.integer(2) == 1;
    Cursor extra = extras.part(extras.integer(2));
    for (std::uint64_t* field : fields) {
      if (is_zip64 && *field == UINT32_MAX) *field = extra.integer(8);
    }
  }
}

std::string_view stored_bytes(Cursor local, std::uint64_t size) {
  local.take(22);  // fields that the directory repeats, and that a streamed archive leaves empty
  const std::uint64_t name_size = local.integer(2);
  local.take(name_size + local.integer(2));
  return local.take(size);
}

ZipMember read_member(Cursor& directory, const Cursor& archive) {
  ZipMember member;
  directory.require(directory.take(4) == central_signature);
  directory.take(4);  // versions
  member.is_encrypted = (directory.integer(2) & 1) != 0;
  member.method = directory.integer(2);
  directory.take(4);  // time and date
  member.checksum = directory.integer(4);
  std::uint64_t stored_size = directory.integer(4);
  member.size = directory.integer(4);
  const std::uint64_t name_size = directory.integer(2);
  const std::uint64_t extras_size = directory.integer(2);
  const std::uint64_t comment_size = directory.integer(2);
  directory.take(8);  // a disk, and attributes
  std::uint64_t offset = directory.integer(4);
  member.name = directory.take(name_size);
  widen(directory.part(extras_size), {&member.size, &stored_size, &offset});
  directory.take(comment_size);
  member.stored = stored_bytes(archive.record(offset, local_signature), stored_size);
  return member;
}

}  // namespace

Packed ZipMember::packed(const std::string& label) const {
  constexpr std::uint64_t best_deflate_ratio = 1032;
  if (is_encrypted) refuse(label, "is encrypted");
  if (method != 0 && method != Z_DEFLATED) refuse(label, "is compressed by a method other than deflate");
  if (size > stored.size() * (method == 0 ? 1 : best_deflate_ratio)) {
    refuse(label, fmt::format("the archive claims {} bytes, which is more than it holds", size));
  }
  if (size > max_bytes) refuse(label, fmt::format("expands past the limit of {} GiB", max_bytes >> 30));
  return {stored, method == 0 ? Compression::none : Compression::deflate, label};
}

std::string ZipMember::extract(const std::string& label) const {
  std::string bytes = packed(label).first(size + 1);
  if (bytes.size() != size || crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()) != checksum) {
    refuse(label, "is damaged: its size or checksum is not what the archive says");
  }
  return bytes;
}

bool is_zip(std::string_view contents) {
  return contents.starts_with(local_signature) || contents.starts_with(end_signature);
}

std::vector<ZipMember> list_zip(std::string_view contents, const std::string& name) {
  const Cursor archive(contents, name);
  std::vector<ZipMember> members;
  std::uint64_t stored = 0;
  for (Cursor directory = find_directory(contents, archive); !directory.empty();) {
    members.push_back(read_member(directory, archive));
    stored += members.back().stored.size();
    archive.require(stored <= contents.size());  // members that share their bytes could expand without bound
  }
  return members;
}

}  // namespace rmtcert::io
