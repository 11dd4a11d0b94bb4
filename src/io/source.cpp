#include "io/source.hpp"

#include <filesystem>

namespace rmtcert::io {
namespace {

bool path_exists(const std::string& path) {
  std::error_code ignored;
  return path == "-" || std::filesystem::exists(path, ignored);
}

}  // namespace

Source split_source(const std::string& source) {
  if (path_exists(source)) return {source, ""};
  for (std::size_t colon = source.rfind(':'); colon != std::string::npos && colon > 0;
       colon = source.rfind(':', colon - 1)) {
    if (path_exists(source.substr(0, colon))) return {source.substr(0, colon), source.substr(colon + 1)};
  }
  return {source, ""};
}

bool source_exists(const std::string& source) { return path_exists(split_source(source).path); }

}  // namespace rmtcert::io
