#include "io/npz.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/file_contents.hpp"
#include "io/limits.hpp"
#include "io/npy.hpp"
#include "io/text.hpp"
#include "io/zip.hpp"

namespace rmtcert::io {
namespace {

constexpr std::string_view suffix = ".npy";

struct StoredArray {
  ZipMember member;
  std::string key;
  std::string label;  ///< for messages

  [[nodiscard]] NpyHeader header() const {
    return parse_npy_header(member.packed(label).first(max_npy_header), member.size, label);
  }
  [[nodiscard]] NumberGrid read() const {
    static_cast<void>(header());  // refuses a false claim before anything is expanded
    return parse_npy(member.extract(label), label);
  }
};

std::vector<StoredArray> list_arrays(std::string_view contents, const std::string& name) {
  std::vector<StoredArray> arrays;
  for (const ZipMember& member : list_zip(contents, name)) {
    if (member.name.starts_with("xl/")) refuse(name, "is an Excel workbook; save the sheet as CSV");
    if (member.name.ends_with("data.pkl")) refuse(name, "holds a pickle, which is never loaded; use numpy.save");
    if (!member.name.ends_with(suffix)) continue;
    const std::string key(member.name.substr(0, member.name.size() - suffix.size()));
    arrays.push_back({member, key, name + ":" + printable(key)});
  }
  if (arrays.empty()) refuse(name, "is a zip archive with no .npy array in it");
  return arrays;
}

std::string list_keys(const std::vector<StoredArray>& arrays) {
  constexpr std::size_t most = 12;
  std::vector<std::string> keys;
  for (std::size_t index = 0; index < std::min(arrays.size(), most); ++index)
    keys.push_back(excerpt(arrays[index].key));
  return join(keys, ", ") + (arrays.size() > most ? ", ..." : "");
}

/// The arrays that are not single numbers, if they are all lists of one length; otherwise none.
std::vector<StoredArray> find_columns(const std::vector<StoredArray>& arrays) {
  std::vector<StoredArray> columns;
  std::uint64_t rows = 0;
  for (const StoredArray& array : arrays) {
    const NpyHeader header = array.header();
    if (header.shape.empty()) continue;
    if (header.count() != header.shape[0] || (rows != 0 && header.count() != rows)) return {};
    rows = header.count();
    columns.push_back(array);
    if (rows * columns.size() > max_entries) {
      refuse(array.label, fmt::format("takes the table past the limit of {} entries", max_entries));
    }
  }
  return rows == 0 ? arrays : columns;
}

void set_entry(Rational& entry, double value) { entry = Rational::from_double(value); }
void set_entry(Rational& entry, const Rational& value) { entry = value; }

NumberGrid join_columns(const std::vector<StoredArray>& columns, const std::string& name) {
  NumberGrid table{name, columns.size()};
  auto& entries = std::get<std::vector<Rational>>(table.entries);
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const NumberGrid part = columns[column].read();
    entries.resize(part.rows() * table.columns);
    const auto copy = [&](const auto& values) {
      for (std::size_t row = 0; row < values.size(); ++row)
        set_entry(entries[row * table.columns + column], values[row]);
    };
    std::visit(copy, part.entries);
    for (const auto& [row, value] : part.non_finite) table.non_finite.emplace(row * table.columns + column, value);
    table.names.push_back(columns[column].key);
    table.binary_bits = std::max(table.binary_bits, part.binary_bits);
  }
  // numpy.savez calls arrays without a keyword arr_0, arr_1, ..., which says nothing of their meaning.
  if (table.names.front() == "arr_0" && table.names.back().starts_with("arr_")) table.names.clear();
  return table;
}

}  // namespace

NumberGrid parse_npz(std::string_view contents, const std::string& name, const std::string& key, Purpose purpose) {
  const std::vector<StoredArray> arrays = list_arrays(contents, name);
  if (!key.empty()) {
    const auto matches = [&](const StoredArray& array) { return array.key == key || array.member.name == key; };
    const auto found = std::find_if(arrays.rbegin(), arrays.rend(), matches);  // the last one, as in NumPy
    if (found == arrays.rend())
      refuse(name, fmt::format("has no array {}; it holds {}", excerpt(key), list_keys(arrays)));
    return found->read();
  }
  if (arrays.size() == 1) return arrays.front().read();
  if (purpose == Purpose::table) {
    if (const auto columns = find_columns(arrays); !columns.empty()) return join_columns(columns, name);
  }
  refuse(name, fmt::format("holds the arrays {}; pick one as {}:KEY", list_keys(arrays), name));
}

}  // namespace rmtcert::io
