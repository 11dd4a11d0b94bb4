#include "io/npy_writer.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cstdint>
#include <ostream>
#include <stdexcept>

namespace rmtcert::io {
namespace {

void write_little_endian(std::ostream& out, std::uint64_t value, int size) {
  std::array<char, 8> bytes{};
  for (int index = 0; index < size; ++index) bytes[index] = static_cast<char>(value >> (8 * index));
  out.write(bytes.data(), size);
}

void write_with_shape(std::ostream& out, std::span<const double> entries, const std::string& shape) {
  constexpr std::string_view magic_and_version("\x93NUMPY\x01\x00", 8);
  constexpr std::size_t alignment = 64;
  std::string header = fmt::format("{{'descr': '<f8', 'fortran_order': False, 'shape': ({}), }}", shape);
  header.append(alignment - 1 - (magic_and_version.size() + 2 + header.size()) % alignment, ' ').append("\n");
  out << magic_and_version;
  write_little_endian(out, header.size(), 2);
  out << header;
  for (const double entry : entries) write_little_endian(out, std::bit_cast<std::uint64_t>(entry), 8);
}

}  // namespace

void write_npy(std::ostream& out, std::span<const double> entries, std::size_t columns) {
  if (columns == 0 || entries.size() % columns != 0) throw std::invalid_argument("entries do not fill whole rows");
  write_with_shape(out, entries, fmt::format("{}, {}", entries.size() / columns, columns));
}

void write_npy(std::ostream& out, std::span<const double> entries) {
  write_with_shape(out, entries, fmt::format("{},", entries.size()));
}

}  // namespace rmtcert::io
