#include "io/encoding.hpp"

#include <optional>

#include "io/bytes.hpp"
#include "io/file_contents.hpp"

namespace rmtcert::io {
namespace {

struct WideEncoding {
  std::size_t unit;
  std::endian order;
};

/// By the byte-order mark, or without one by two ASCII characters.
std::optional<WideEncoding> find_wide_encoding(std::string_view contents) {
  for (const std::size_t unit : {4, 2}) {
    for (const std::endian order : {std::endian::little, std::endian::big}) {
      if (contents.size() < 2 * unit) continue;
      const std::uint64_t first = decode_unsigned(contents.substr(0, unit), order);
      const std::uint64_t second = decode_unsigned(contents.substr(unit, unit), order);
      const auto is_ascii = [](std::uint64_t code) { return code >= '\t' && code < 0x7f; };
      if (first == 0xfeff || (is_ascii(first) && is_ascii(second))) return WideEncoding{unit, order};
    }
  }
  return std::nullopt;
}

void append_utf8(std::string& text, std::uint64_t code) {
  constexpr unsigned first_byte[] = {0, 0xc0, 0xe0, 0xf0};
  if (code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) code = 0xfffd;
  const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  text += static_cast<char>(first_byte[more] | code >> (6 * more));
  for (int shift = 6 * (more - 1); shift >= 0; shift -= 6) text += static_cast<char>(0x80 | (code >> shift & 0x3f));
}

std::string to_utf8(std::string_view contents, WideEncoding encoding) {
  const auto code_at = [&](std::size_t at) {
    return decode_unsigned(contents.substr(at, encoding.unit), encoding.order);
  };
  std::string text;
  for (std::size_t at = 0; at < contents.size(); at += encoding.unit) {
    std::uint64_t code = code_at(at);
    if (code >> 10 == 0x36 && code_at(at + encoding.unit) >> 10 == 0x37) {  // a surrogate pair
      at += encoding.unit;
      code = 0x10000 + ((code & 0x3ff) << 10 | (code_at(at) & 0x3ff));
    }
    append_utf8(text, code);
  }
  return text;
}

void refuse_known_binary(std::string_view contents, const std::string& name) {
  constexpr std::pair<std::string_view, std::string_view> formats[] = {{"\x80\x02", "a pickle"},
                                                                       {"\x80\x03", "a pickle"},
                                                                       {"\x80\x04", "a pickle"},
                                                                       {"\x80\x05", "a pickle"},
                                                                       {"\x89HDF", "an HDF5 file"},
                                                                       {"MATLAB 5.0 MAT", "a MATLAB file"},
                                                                       {"PAR1\x15", "a Parquet file"},
                                                                       {"MATLAB 7.3 MAT", "a MATLAB file"},
                                                                       {"\xd0\xcf\x11\xe0", "an Excel workbook"}};
  for (const auto& [magic, what] : formats) {
    if (contents.starts_with(magic)) refuse(name, "is " + std::string(what) + "; save the numbers as text or .npy");
  }
}

}  // namespace

std::string_view decode_text(std::string_view contents, std::string& storage, const std::string& name) {
  refuse_known_binary(contents, name);
  std::string_view text = contents;
  if (const std::optional<WideEncoding> encoding = find_wide_encoding(contents)) {
    if (contents.size() % encoding->unit != 0) refuse(name, "is UTF-16 or UTF-32 text that ends inside a character");
    text = storage = to_utf8(contents, *encoding);
  }
  while (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  if (text.ends_with('\x1a')) text.remove_suffix(1);  // the end-of-file mark of DOS
  if (text.find('\0') != std::string_view::npos) refuse(name, "holds zero bytes, so it is not text, .npy or .npz");
  return text;
}

}  // namespace rmtcert::io
