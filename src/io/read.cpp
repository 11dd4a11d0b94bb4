#include "io/read.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>

#include "io/encoding.hpp"
#include "io/file_contents.hpp"
#include "io/grid.hpp"
#include "io/gzip.hpp"
#include "io/identity.hpp"
#include "io/npy.hpp"
#include "io/npz.hpp"
#include "io/selection.hpp"
#include "io/text_grid.hpp"

namespace rmtcert::io {
namespace {

/// Every column of the file, or of the array that `key` picks. What is left of the key picks columns.
NumberGrid parse_all_columns(std::string_view contents, const std::string& name, std::string& key, Purpose purpose) {
  std::string expanded;
  if (is_gzip(contents)) contents = expanded = gunzip(contents, name);
  if (is_zip(contents)) return parse_npz(contents, name, key, purpose);
  if (contents.starts_with(npy_magic)) return parse_npy(contents, name);
  // A list that is picked from a file is one column of several.
  return parse_text_grid(contents, name, purpose == Purpose::list && !key.empty() ? Purpose::matrix : purpose);
}

/// Takes out of `picked` the columns of the same array that `labels_key` picks.
void leave_out_labels(NumberGrid& grid, std::vector<std::size_t>& picked, std::string_view contents,
                      std::string labels_key) {
  if (is_zip(contents) && take_array_name(contents, grid.name, labels_key) != grid.array) return;
  Notes told_with_the_labels;
  for (const std::size_t column : pick_columns(grid, labels_key, told_with_the_labels)) {
    if (std::erase(picked, column) == 0) continue;
    grid.notes.push_back(fmt::format("{}: {} holds the labels, so it was skipped among the features.", grid.name,
                                     grid.describe(column)));
  }
  if (picked.empty()) refuse(grid.name, "has no column left for the features once the labels are taken out");
}

template <class Convert>
auto read_as(const std::string& text, Purpose purpose, Convert convert, Notes* notes, const std::string& labels = "") {
  const Source source = split_source(text);
  const Source other = split_source(labels);
  const std::string name = display_name(source.path);
  try {
    NumberGrid grid = parse_grid(FileContents(source.path).bytes(), name, source.key, purpose,
                                 is_same_input(source.path, other.path) ? &other.key : nullptr);
    if (notes != nullptr) notes->insert(notes->end(), grid.notes.begin(), grid.notes.end());
    return convert(std::move(grid));
  } catch (const std::bad_alloc&) {
    refuse(name, "there is not enough memory to read it");
  }
}

}  // namespace

NumberGrid parse_grid(std::string_view contents, const std::string& name, std::string key, Purpose purpose,
                      const std::string* labels_key) {
  NumberGrid grid = parse_all_columns(contents, name, key, purpose);
  if (grid.is_complex && purpose != Purpose::table && key.empty()) {
    refuse(grid.name, "holds complex numbers, where real ones are needed; save the real part");
  }
  std::vector<std::size_t> picked = pick_columns(grid, key, grid.notes);
  if (labels_key != nullptr) leave_out_labels(grid, picked, contents, *labels_key);
  for (const std::size_t column : picked) {
    if (key.empty() && grid.doubts.contains(column)) grid.notes.push_back(grid.doubts.at(column));
  }
  if (!key.empty()) grid.first_may_be_row_names = false;
  grid.keep_columns(picked);
  return grid;
}

std::string read_text(const std::string& path) {
  std::string storage;
  return std::string(decode_text(FileContents(path).bytes(), storage, display_name(path)));
}

DataTable read_table(const std::string& source) { return read_as(source, Purpose::table, to_table, nullptr); }

Array read_list(const std::string& source, Notes* notes) { return read_as(source, Purpose::list, to_list, notes); }

Array read_matrix(const std::string& source, Notes* notes) {
  return read_as(source, Purpose::matrix, to_matrix, notes);
}

Array read_features(const std::string& source, const std::string& labels, Notes* notes) {
  return read_as(source, Purpose::matrix, to_matrix, notes, labels);
}

}  // namespace rmtcert::io
