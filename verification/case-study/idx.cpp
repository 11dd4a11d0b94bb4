#include "idx.hpp"

#include <fmt/core.h>

#include "io/bytes.hpp"
#include "io/file_contents.hpp"
#include "io/gzip.hpp"
#include "io/limits.hpp"

namespace rmtcert::io {
namespace {

constexpr std::size_t word = 4;

std::vector<std::size_t> read_dimensions(std::string_view header, const std::string& name) {
  constexpr char unsigned_bytes = 0x08;
  if (header.size() < word || header[0] != 0 || header[1] != 0 || header[3] == 0) {
    refuse(name, "is not an IDX file");
  }
  if (header[2] != unsigned_bytes) refuse(name, "is not an IDX file of unsigned bytes");
  std::vector<std::size_t> dimensions(static_cast<unsigned char>(header[3]));
  if (header.size() < word * (1 + dimensions.size())) refuse(name, "the IDX header is cut short");
  for (std::size_t axis = 0; axis < dimensions.size(); ++axis) {
    dimensions[axis] = decode_unsigned(header.substr(word * (1 + axis), word), std::endian::big);
  }
  return dimensions;
}

}  // namespace

IdxData parse_idx(std::string_view contents, const std::string& name) {
  const std::string bytes = is_gzip(contents) ? gunzip(contents, name) : std::string(contents);
  IdxData data{read_dimensions(bytes, name), {}};
  std::uint64_t size = 1;
  for (const std::size_t dimension : data.dimensions) size = saturated_product(size, dimension);
  if (size == 0) refuse(name, "holds no entries");
  if (size > max_entries) refuse(name, fmt::format("the header claims more than the limit of {} entries", max_entries));

  const std::size_t start = word * (1 + data.dimensions.size());
  if (bytes.size() != start + size) {
    refuse(name, fmt::format("the header claims {} entries, but the file holds {}", size, bytes.size() - start));
  }
  data.bytes.assign(bytes.data() + start, bytes.data() + bytes.size());
  return data;
}

IdxData read_idx(const std::string& path) { return parse_idx(FileContents(path).bytes(), display_name(path)); }

}  // namespace rmtcert::io
