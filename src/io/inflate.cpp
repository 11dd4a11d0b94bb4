#include "io/inflate.hpp"

#define ZLIB_CONST
#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <new>

#include "io/file_contents.hpp"
#include "io/limits.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::io {
namespace {

class Inflater {
 public:
  explicit Inflater(const Packed& packed) : packed_(packed), rest_(packed.bytes) {
    const int window = packed.compression == Compression::gzip ? MAX_WBITS + 16 : -MAX_WBITS;
    if (inflateInit2(&stream_, window) != Z_OK) throw std::bad_alloc();
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&stream_); }

  [[nodiscard]] bool is_done() const { return is_done_; }

  /// The next bytes, valid until the next call.
  std::string_view next() {
    detail::check_interrupt();
    const std::size_t offered = std::min<std::size_t>(rest_.size(), 1 << 20);
    stream_.next_in = reinterpret_cast<const Bytef*>(rest_.data());
    stream_.avail_in = static_cast<uInt>(offered);
    stream_.next_out = reinterpret_cast<Bytef*>(buffer_.data());
    stream_.avail_out = static_cast<uInt>(buffer_.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    rest_.remove_prefix(offered - stream_.avail_in);
    if (status == Z_STREAM_END) {
      is_done_ = rest_.find_first_not_of('\0') == std::string_view::npos;
      if (!is_done_) inflateReset(&stream_);  // gzip files can be joined end to end
    } else if (status != Z_OK) {
      refuse(packed_.name,
             status == Z_BUF_ERROR ? "the compressed data are cut short" : "the compressed data are damaged");
    }
    return {buffer_.data(), buffer_.size() - stream_.avail_out};
  }

 private:
  const Packed& packed_;
  std::string_view rest_;
  z_stream stream_{};
  std::array<char, 1 << 16> buffer_;
  bool is_done_ = false;
};

}  // namespace

std::string Packed::first(std::size_t most) const {
  if (compression == Compression::none) return std::string(bytes.substr(0, most));
  std::string result;
  for (Inflater inflater(*this); !inflater.is_done() && result.size() < most;) {
    result += inflater.next().substr(0, most - result.size());
  }
  return result;
}

std::string Packed::all() const {
  if (compression == Compression::none) return std::string(bytes);
  std::size_t size = 0;
  for (Inflater inflater(*this); !inflater.is_done();) {
    size += inflater.next().size();
    if (size > max_bytes) refuse(name, fmt::format("expands past the limit of {} GiB", max_bytes >> 30));
  }
  return first(size);
}

}  // namespace rmtcert::io
