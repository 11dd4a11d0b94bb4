#include "io/npz.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <memory>

#include "io/file_contents.hpp"
#include "io/limits.hpp"
#include "io/npy.hpp"
#include "io/text.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::io {
namespace {

constexpr std::string_view npy_suffix = ".npy";

struct StoredArray {
  zip_t* archive = nullptr;
  zip_stat_t member{};
  std::string key;
  std::string label;  ///< for messages

  /// Up to `most` bytes. libzip verifies the checksum on reaching the end.
  [[nodiscard]] std::string extract(std::size_t most) const {
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(archive, member.index, 0), zip_fclose);
    if (!file) refuse(label, fmt::format("cannot be read from the archive: {}", zip_strerror(archive)));
    std::string bytes;
    std::array<char, piece_bytes> piece{};
    while (const zip_int64_t count = zip_fread(file.get(), piece.data(), std::min(piece_bytes, most - bytes.size()))) {
      detail::check_interrupt();
      if (count < 0) refuse(label, fmt::format("is damaged: {}", zip_file_strerror(file.get())));
      bytes.append(piece.data(), count);
    }
    return bytes;
  }
  [[nodiscard]] NpyHeader header() const { return parse_npy_header(extract(max_npy_header), member.size, label); }
  [[nodiscard]] NumberGrid read() const {
    static_cast<void>(header());  // refuses a claim past the limits before anything is expanded
    NumberGrid grid = parse_npy(extract(member.size + 1), label);
    grid.array = key;
    return grid;
  }
};

class Archive {
 public:
  Archive(std::string_view contents, const std::string& name) : name_(name) {
    zip_source_t* source = zip_source_buffer_create(contents.data(), contents.size(), 0, nullptr);
    zip_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
    if (!zip_) zip_source_free(source);  // which is the archive's once that is open
    if (!zip_) refuse(name, "the zip archive is damaged or cut short");
    zip_stat_t member{};
    for (zip_uint64_t index = 0; zip_stat_index(zip_.get(), index, ZIP_FL_ENC_RAW, &member) == 0; ++index) {
      const std::string_view file = member.name;
      if (file.starts_with("xl/")) refuse(name, "is an Excel workbook; save the sheet as CSV");
      if (file.ends_with("data.pkl")) refuse(name, "holds a pickle, which is never loaded; use numpy.save");
      if (!file.ends_with(npy_suffix)) continue;
      const std::string key(file.substr(0, file.size() - npy_suffix.size()));
      arrays_.push_back({zip_.get(), member, key, name + ":" + printable(key)});
    }
    if (arrays_.empty()) refuse(name, "is a zip archive with no .npy array in it");
  }

  [[nodiscard]] const std::vector<StoredArray>& arrays() const { return arrays_; }

  /// Reads `KEY` or `KEY:COLUMNS`, and leaves the columns. Of two arrays with one key, NumPy takes the last.
  const StoredArray& take(std::string& key) const {
    for (std::size_t end = key.size(); end != std::string::npos && end > 0; end = key.rfind(':', end - 1)) {
      const std::string wanted = key.substr(0, end);
      const auto found = std::find_if(arrays_.rbegin(), arrays_.rend(), [&](const StoredArray& array) {
        return array.key == wanted || array.member.name == wanted;
      });
      if (found == arrays_.rend()) continue;
      key.erase(0, end + 1);
      return *found;
    }
    if (arrays_.size() == 1 && (key.empty() || is_digit(key.front()))) return arrays_.front();
    std::vector<std::string> keys(arrays_.size());
    std::transform(arrays_.begin(), arrays_.end(), keys.begin(), [](const StoredArray& array) { return array.key; });
    if (!key.empty()) refuse(name_, fmt::format("has no array {}; it holds {}", excerpt(key), excerpts(keys)));
    refuse(name_, fmt::format("holds the arrays {}; pick one as {}:KEY", excerpts(keys), name_));
  }

 private:
  const std::string& name_;
  std::unique_ptr<zip_t, void (*)(zip_t*)> zip_{nullptr, zip_discard};
  std::vector<StoredArray> arrays_;
};

/// The arrays that are not single numbers, if they are all lists of one length; otherwise none.
std::vector<StoredArray> find_lists(const std::vector<StoredArray>& arrays) {
  std::vector<StoredArray> lists;
  std::uint64_t rows = 0;
  for (const StoredArray& array : arrays) {
    const NpyHeader header = array.header();
    if (header.shape.empty()) continue;
    if (header.count() != header.shape[0] || (rows != 0 && header.count() != rows)) return {};
    rows = header.count();
    lists.push_back(array);
    if (rows * lists.size() > max_entries) {
      refuse(array.label, fmt::format("takes the table past the limit of {} entries", max_entries));
    }
  }
  return rows == 0 ? arrays : lists;
}

/// A complex list is two columns: `x` and `imag` for the points `z`, `re` and `im` for the only other one, and
/// otherwise KEY_re and KEY_im.
std::vector<std::string> name_columns(const std::vector<NumberGrid>& lists) {
  const auto is_complex_result = [](const NumberGrid& list) { return list.is_complex && list.array != "z"; };
  const bool has_one_result = std::count_if(lists.begin(), lists.end(), is_complex_result) == 1;
  std::vector<std::string> names;
  for (const NumberGrid& list : lists) {
    if (is_complex_result(list)) {
      for (const std::string& part : list.names) names.push_back(has_one_result ? part : list.array + "_" + part);
    } else if (list.is_complex) {
      names.insert(names.end(), {"x", "imag"});
    } else {
      names.push_back(list.array);
    }
  }
  return names;
}

void set_entry(Rational& entry, double value) { entry = Rational::from_double(value); }
void set_entry(Rational& entry, const Rational& value) { entry = value; }

NumberGrid join_lists(const std::vector<StoredArray>& arrays, const std::string& name) {
  std::vector<NumberGrid> lists(arrays.size());
  std::transform(arrays.begin(), arrays.end(), lists.begin(), [](const StoredArray& array) { return array.read(); });
  NumberGrid table{name};
  table.names = name_columns(lists);
  table.columns = table.names.size();
  auto& entries = table.entries.emplace<std::vector<Rational>>(lists.front().rows() * table.columns);
  std::size_t column = 0;
  for (const NumberGrid& list : lists) {
    const auto place = [&](std::size_t index) {
      return index / list.columns * table.columns + column + index % list.columns;
    };
    const auto copy = [&](const auto& values) {
      for (std::size_t index = 0; index < values.size(); ++index) set_entry(entries[place(index)], values[index]);
    };
    std::visit(copy, list.entries);
    for (const auto& [index, value] : list.non_finite) table.non_finite.emplace(place(index), value);
    table.binary_bits = std::max(table.binary_bits, list.binary_bits);
    column += list.columns;
  }
  // numpy.savez calls arrays without a keyword arr_0, arr_1, ..., which says nothing of their meaning.
  if (arrays.front().key == "arr_0" && arrays.back().key.starts_with("arr_")) table.names.clear();
  return table;
}

}  // namespace

NumberGrid parse_npz(std::string_view contents, const std::string& name, std::string& key, Purpose purpose) {
  const Archive archive(contents, name);
  if (key.empty() && purpose == Purpose::table && archive.arrays().size() > 1) {
    if (const auto lists = find_lists(archive.arrays()); !lists.empty()) return join_lists(lists, name);
  }
  return archive.take(key).read();
}

std::string take_array_name(std::string_view contents, const std::string& name, std::string& key) {
  return Archive(contents, name).take(key).key;
}

}  // namespace rmtcert::io
