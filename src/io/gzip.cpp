#include "io/gzip.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>

#include "io/file_contents.hpp"
#include "io/limits.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::io {
namespace {

template <class Take>
void for_each_inflated_piece(std::string_view bytes, const std::string& name, Take take) {
  constexpr int gzip_window = MAX_WBITS + 16;  // zlib's way to ask for gzip's header and checksum
  z_stream stream{};
  if (inflateInit2(&stream, gzip_window) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, inflateEnd);
  std::array<char, piece_bytes> piece{};
  for (;;) {
    detail::check_interrupt();
    const std::size_t offered = std::min(bytes.size(), piece_bytes);
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    stream.avail_in = static_cast<uInt>(offered);
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = piece_bytes;
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) {
      refuse(name, status == Z_BUF_ERROR ? "the compressed data are cut short" : "the compressed data are damaged");
    }
    bytes.remove_prefix(offered - stream.avail_in);
    take(std::string_view(piece.data(), piece_bytes - stream.avail_out));
    if (status != Z_STREAM_END) continue;
    if (bytes.find_first_not_of('\0') == std::string_view::npos) return;
    inflateReset(&stream);  // gzip files can be joined end to end
  }
}

}  // namespace

std::string gunzip(std::string_view bytes, const std::string& name) {
  std::size_t size = 0;
  for_each_inflated_piece(bytes, name, [&](std::string_view piece) {
    size += piece.size();
    if (size > max_bytes) refuse(name, fmt::format("expands past the limit of {} GiB", max_bytes >> 30));
  });
  std::string expanded;
  expanded.reserve(size);
  for_each_inflated_piece(bytes, name, [&](std::string_view piece) { expanded += piece; });
  return expanded;
}

}  // namespace rmtcert::io
