#include "io/encoding.hpp"

#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>

#include "io/file_contents.hpp"
#include "io/limits.hpp"
#include "io/text.hpp"

namespace rmtcert::io {
namespace {

/// As UTF-8, from the encoding that ICU finds. Empty if it finds none.
std::string converted_by_icu(std::string_view contents, const std::string& name) {
  constexpr int no_evidence = 10;  // the confidence that ICU gives to UTF-16 for any bytes at all
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), contents.data(), static_cast<int>(std::min(contents.size(), piece_bytes)),
                 &status);
  const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
  std::string text;
  if (match == nullptr || ucsdet_getConfidence(match, &status) <= no_evidence) return text;
  if (contents.size() > max_wide_bytes) refuse(name, "holds zero bytes, and is over 1 GiB; save text as UTF-8");
  icu::UnicodeString(contents.data(), static_cast<int>(contents.size()), ucsdet_getName(match, &status))
      .toUTF8String(text);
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
  if (contents.find('\0') != std::string_view::npos) {
    text = storage = converted_by_icu(contents, name);
    const auto is_plain = [](char c) { return is_digit(c) || is_letter(c); };
    if (text.find('\0') != std::string_view::npos || std::none_of(text.begin(), text.end(), is_plain)) {
      refuse(name,
             "holds zero bytes: it is not text, .npy or .npz, or it is UTF-16 or UTF-32 that is too short to tell "
             "without a byte-order mark; save text as UTF-8");
    }
  }
  while (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  if (text.ends_with('\x1a')) text.remove_suffix(1);  // the end-of-file mark of DOS
  return text;
}

}  // namespace rmtcert::io
