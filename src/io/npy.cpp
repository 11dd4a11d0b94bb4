#include "io/npy.hpp"

#include <cmath>

#include "io/bytes.hpp"
#include "numeric/floating_point_guard.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::io {
namespace {

/// IEEE 754 binary16: a sign, five bits of exponent and ten of fraction.
double from_binary16(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 0x1f);
  const auto fraction = static_cast<double>(bits & 0x3ff);
  double size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 0x1f) size = fraction == 0 ? INFINITY : NAN;
  return (bits & 0x8000) != 0 ? -size : size;
}

std::int64_t sign_extended(std::uint64_t bits, std::size_t size) {
  const std::size_t spare = 64 - 8 * size;
  return static_cast<std::int64_t>(bits << spare) >> spare;
}

/// Exact, for any type but the 64-bit integers.
double to_double(std::uint64_t bits, const NpyHeader& header) {
  if (header.kind == 'b') return bits != 0 ? 1 : 0;
  if (header.kind == 'u') return static_cast<double>(bits);
  if (header.kind == 'i') return static_cast<double>(sign_extended(bits, header.item_size));
  if (header.item_size == 2) return from_binary16(bits);
  if (header.item_size == 4) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  return std::bit_cast<double>(bits);
}

/// The entries row by row, each as convert(its bits, its index).
template <class Entry, class Convert>
std::vector<Entry> read_entries(std::string_view data, const NpyHeader& header, std::size_t columns, Convert convert) {
  const std::size_t parts = header.is_complex ? 2 : 1;
  const std::size_t rows = header.count() * parts / columns;
  const std::endian order = header.is_big_endian ? std::endian::big : std::endian::little;
  std::vector<Entry> entries;
  entries.reserve(rows * columns);
  for (std::size_t row = 0; row < rows; ++row) {
    detail::check_interrupt();
    for (std::size_t column = 0; column < columns; ++column) {
      const std::size_t place =
          header.is_fortran_order ? (column / parts * rows + row) * parts + column % parts : entries.size();
      const std::uint64_t bits = decode_unsigned(data.substr(place * header.item_size, header.item_size), order);
      entries.push_back(convert(bits, entries.size()));
    }
  }
  return entries;
}

void arrange_complex_columns(NumberGrid& grid) {
  grid.is_complex = true;
  if (grid.columns == 2) grid.names = {"re", "im"};
  const auto& entries = std::get<std::vector<double>>(grid.entries);
  std::vector<std::size_t> kept;
  for (std::size_t column = 0; column < grid.columns; ++column) {
    bool is_needed = column % 2 == 0 || column + 1 == grid.columns;
    for (std::size_t index = column; index < entries.size() && !is_needed; index += grid.columns) {
      is_needed = entries[index] != 0 || grid.non_finite.contains(index);
    }
    if (is_needed) kept.push_back(column);
  }
  grid.keep_columns(kept);
}

}  // namespace

NumberGrid parse_npy(std::string_view contents, const std::string& name) {
  const detail::FloatingPointGuard guard;  // subnormal floats must not be read as zero
  const NpyHeader header = parse_npy_header(contents, contents.size(), name);
  const std::string_view data = contents.substr(header.data_start);
  NumberGrid grid{name, header.shape.size() == 2 ? header.shape[1] : 1};
  if (header.is_complex) grid.columns *= 2;
  if (header.kind == 'f') grid.binary_bits = static_cast<int>(8 * header.item_size);
  if (header.kind != 'f' && header.item_size == 8) {
    grid.entries = read_entries<Rational>(data, header, grid.columns, [&](std::uint64_t bits, std::size_t) {
      return header.kind == 'i' ? Rational(sign_extended(bits, 8)) : Rational(bits);
    });
    return grid;
  }
  grid.entries = read_entries<double>(data, header, grid.columns, [&](std::uint64_t bits, std::size_t index) {
    const double value = to_double(bits, header);
    if (std::isfinite(value)) return value;
    grid.non_finite.emplace_hint(grid.non_finite.end(), index, value);
    return 0.0;
  });
  if (header.is_complex) arrange_complex_columns(grid);
  return grid;
}

}  // namespace rmtcert::io
