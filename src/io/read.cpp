#include "io/read.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <new>

#include "io/file_contents.hpp"
#include "io/grid.hpp"
#include "io/npy.hpp"
#include "io/npz.hpp"
#include "io/text.hpp"
#include "io/text_grid.hpp"
#include "io/zip.hpp"

namespace rmtcert::io {
namespace {

struct Source {
  std::string path;
  std::string key;
};

bool exists(const std::string& path) {
  std::error_code ignored;
  return path == "-" || std::filesystem::exists(path, ignored);
}

/// A path may hold colons too, so the longest one that exists is taken.
Source split_source(const std::string& source) {
  if (exists(source)) return {source, ""};
  for (std::size_t colon = source.rfind(':'); colon != std::string::npos && colon > 0;
       colon = source.rfind(':', colon - 1)) {
    if (exists(source.substr(0, colon))) return {source.substr(0, colon), source.substr(colon + 1)};
  }
  return {source, ""};
}

void pick_column(NumberGrid& grid, const std::string& key) {
  std::vector<std::size_t> found;
  for (std::size_t column = 0; column < grid.names.size(); ++column) {
    if (lowercase(grid.names[column]) == lowercase(key)) found.push_back(column);
  }
  if (found.size() != 1) {
    refuse(grid.name, fmt::format("has {} column named {}", found.empty() ? "no" : "more than one", excerpt(key)));
  }
  grid.keep_columns(found);
}

NumberGrid parse_uncompressed(std::string_view contents, const std::string& name, const std::string& key,
                              Purpose purpose) {
  if (is_zip(contents)) return parse_npz(contents, name, key, purpose);
  NumberGrid grid = contents.starts_with(npy_magic)
                        ? parse_npy(contents, name)
                        : parse_text_grid(contents, name, key.empty() ? purpose : Purpose::table);
  if (!key.empty()) pick_column(grid, key);
  return grid;
}

template <class Convert>
auto read_as(const std::string& source, Purpose purpose, Convert convert) {
  const auto [path, key] = split_source(source);
  const std::string name = display_name(path);
  try {
    NumberGrid grid = parse_grid(FileContents(path).bytes(), name, key, purpose);
    return convert(std::move(grid));
  } catch (const std::bad_alloc&) {
    refuse(name, "there is not enough memory to read it");
  }
}

}  // namespace

NumberGrid parse_grid(std::string_view contents, const std::string& name, const std::string& key, Purpose purpose) {
  if (!is_gzip(contents)) return parse_uncompressed(contents, name, key, purpose);
  return parse_uncompressed(Packed{contents, Compression::gzip, name}.all(), name, key, purpose);
}

bool source_exists(const std::string& source) { return exists(split_source(source).path); }

DataTable read_table(const std::string& source) { return read_as(source, Purpose::table, to_table); }

Array read_list(const std::string& source) { return read_as(source, Purpose::list, to_list); }

Array read_matrix(const std::string& source) { return read_as(source, Purpose::matrix, to_matrix); }

}  // namespace rmtcert::io
