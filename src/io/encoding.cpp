#include "io/encoding.hpp"

#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>

#include "io/file_contents.hpp"
#include "io/limits.hpp"

namespace rmtcert::io {
namespace {

/// The name of the encoding, if ICU finds UTF-16 or UTF-32. Its other answers are guesses at a language, which a file
/// of numbers does not have, and could turn a digit or a delimiter into part of a letter.
const char* wide_encoding(std::string_view contents) {
  constexpr int no_evidence = 10;  // the confidence that ICU gives to UTF-16 for any bytes at all
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), contents.data(), static_cast<int>(std::min(contents.size(), piece_bytes)),
                 &status);
  const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
  if (match == nullptr || ucsdet_getConfidence(match, &status) <= no_evidence) return nullptr;
  const char* name = ucsdet_getName(match, &status);
  return std::string_view(name).starts_with("UTF-16") || std::string_view(name).starts_with("UTF-32") ? name : nullptr;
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
  if (const char* encoding = wide_encoding(contents)) {
    if (contents.size() > max_wide_bytes) refuse(name, "is UTF-16 or UTF-32 text of over 1 GiB; save it as UTF-8");
    text = icu::UnicodeString(contents.data(), static_cast<int>(contents.size()), encoding).toUTF8String(storage);
  }
  while (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  if (text.ends_with('\x1a')) text.remove_suffix(1);  // the end-of-file mark of DOS
  if (text.find('\0') != std::string_view::npos) refuse(name, "holds zero bytes, so it is not text, .npy or .npz");
  return text;
}

}  // namespace rmtcert::io
