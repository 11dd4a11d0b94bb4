#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "io/bytes.hpp"
#include "io/file_contents.hpp"
#include "io/limits.hpp"
#include "io/literal.hpp"
#include "io/npy.hpp"
#include "io/text.hpp"

namespace rmtcert::io {
namespace {

/// Reads `{'descr': '<f8', 'fortran_order': False, 'shape': (3, 4), }`, with its keys in any order.
class DictionaryParser {
 public:
  DictionaryParser(std::string_view text, const std::string& name) : rest_(text), name_(name) {}

  NpyHeader parse() {
    std::set<std::string_view> keys;
    require(accept("{"));
    while (!accept("}")) {
      const std::string_view key = string();
      require(keys.insert(key).second && accept(":"));
      read_value(key);
      require(accept(",") || rest_.starts_with('}'));
    }
    require(keys.size() == 3 && trimmed(rest_).empty());
    return header_;
  }

 private:
  void require(bool condition) const {
    if (!condition) refuse(name_, "the .npy header is malformed");
  }

  bool accept(std::string_view token) {
    rest_ = trimmed(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  std::string_view string() {
    const bool is_single = accept("'");
    require(is_single || accept("\""));
    const std::string_view text = rest_.substr(0, rest_.find(is_single ? '\'' : '"'));
    require(text.size() < rest_.size());
    rest_.remove_prefix(text.size() + 1);
    return text;
  }

  void read_value(std::string_view key) {
    if (key == "descr") return read_type();
    if (key == "shape") return read_shape();
    require(key == "fortran_order");
    header_.is_fortran_order = accept("True");
    require(header_.is_fortran_order || accept("False"));
  }

  void read_shape() {
    require(accept("("));
    while (!accept(")")) {
      std::uint64_t extent = 0;
      const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), extent);
      require(end != rest_.data());
      header_.shape.push_back(error == std::errc() ? extent : UINT64_MAX);
      rest_.remove_prefix(end - rest_.data());
      accept("L");  // Python 2's long integers
      require(accept(",") || rest_.starts_with(')'));
    }
  }

  void read_type() {
    const bool is_structured = accept("[");
    const std::string_view type = is_structured ? rest_ : string();
    if (type.find("|O") != std::string_view::npos || type == "O") {
      refuse(name_, "holds pickled Python objects, which are never loaded; save an array of floats");
    }
    if (is_structured) refuse(name_, "holds a structured array; save its fields with numpy.savez, or as text");
    require(type.size() >= 3 && type.find_first_of("<>|=") == 0);
    header_.is_complex = type.substr(1) == "c8" || type.substr(1) == "c16";
    const std::string_view code = !header_.is_complex ? type.substr(1) : type.ends_with('8') ? "f4" : "f8";
    if (!is_one_of(code, {"f2", "f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "b1"})) {
      refuse(name_,
             fmt::format("holds entries of type {}, not float16, float32, float64, complex64, complex128 or integers",
                         excerpt(type)));
    }
    header_.kind = code[0];
    header_.item_size = code[1] - '0';
    header_.is_big_endian = type[0] == '>' || (type[0] != '<' && std::endian::native == std::endian::big);
  }

  std::string_view rest_;
  const std::string& name_;
  NpyHeader header_;
};

void require_consistent(const NpyHeader& header, std::uint64_t file_size, const std::string& name) {
  const std::uint64_t count = header.count();
  const std::size_t entry_size = header.item_size * (header.is_complex ? 2 : 1);
  if (header.shape.size() > 2) {
    refuse(name, fmt::format("holds an array of {} dimensions; reshape it to one or two", header.shape.size()));
  }
  if (count == 0) refuse(name, "holds no numbers");
  const std::uint64_t held = file_size - std::min<std::uint64_t>(file_size, header.data_start);
  if (count > held / entry_size) {
    refuse(name, fmt::format("the header claims {}{} entries, but the file holds only {}",
                             count == UINT64_MAX ? "at least " : "", count, held / entry_size));
  }
  if (count > max_entries ||
      std::any_of(header.shape.begin(), header.shape.end(), [](auto n) { return n > max_rows; })) {
    refuse(name, fmt::format("is past the limit of {} rows or columns, or {} entries", max_rows, max_entries));
  }
  if (held > count * entry_size) {
    refuse(name, fmt::format("has {} bytes after its array; was numpy.save called twice on one file?",
                             held - count * entry_size));
  }
}

}  // namespace

std::uint64_t NpyHeader::count() const {
  std::uint64_t product = 1;
  for (const std::uint64_t extent : shape) product = saturated_product(product, extent);
  return product;
}

NpyHeader parse_npy_header(std::string_view start, std::uint64_t file_size, const std::string& name) {
  constexpr std::size_t length_at = npy_magic.size() + 2;
  if (!start.starts_with(npy_magic)) refuse(name, "is not a .npy array");
  if (start.size() < length_at + 4) refuse(name, "the .npy header is cut short");
  const int version = static_cast<unsigned char>(start[npy_magic.size()]);
  if (version < 1 || version > 3) refuse(name, fmt::format("is .npy version {}, and only 1 to 3 are known", version));
  const std::size_t text_at = length_at + (version == 1 ? 2 : 4);
  const std::size_t length = decode_unsigned(start.substr(length_at, text_at - length_at), std::endian::little);
  if (text_at + length > std::min(start.size(), max_npy_header)) {
    refuse(name, fmt::format("the .npy header claims {} bytes, and is cut short or too long", length));
  }
  NpyHeader header = DictionaryParser(start.substr(text_at, length), name).parse();
  header.data_start = text_at + length;
  require_consistent(header, file_size, name);
  return header;
}

}  // namespace rmtcert::io
