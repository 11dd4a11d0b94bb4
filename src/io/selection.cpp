#include "io/selection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <set>

#include "io/file_contents.hpp"
#include "io/text.hpp"

namespace rmtcert::io {
namespace {

using Columns = std::vector<std::size_t>;

std::optional<std::size_t> whole_number(std::string_view text) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

class ColumnPicker {
 public:
  explicit ColumnPicker(const NumberGrid& grid) : grid_(grid) {
    for (std::size_t column = 0; column < grid.columns; ++column) {
      if (!grid.left_out.contains(column)) data_.push_back(column);
    }
    for (std::size_t column = 0; column < grid.names.size(); ++column) {
      const std::optional<std::size_t> number = whole_number(grid.names[column]);
      numbers_are_names_ = numbers_are_names_ || (number && *number <= data_.size());
      if (!grid.names[column].empty()) by_name_[lowercase(grid.names[column])].push_back(column);
    }
  }

  Columns pick(const std::string& key, Notes& notes) {
    if (data_.empty()) refuse(grid_.name, "holds no numbers");
    Columns picked = key.empty() ? data_ : pick_listed(key);
    if (key.empty() || has_counted_) {
      for (const auto& [column, cause] : grid_.left_out) {
        if (cause.empty() && !has_counted_) continue;
        notes.push_back(fmt::format("{}: the file's {} was skipped{}, as {}.", grid_.name, grid_.describe(column),
                                    has_counted_ ? " and is not counted" : "", cause.empty() ? "it is empty" : cause));
      }
    }
    if (has_number_as_name_) {
      notes.push_back(fmt::format("{}: the header has numbers for names, so {} was taken by name, not by position.",
                                  grid_.name, excerpt(key)));
    }
    return picked;
  }

 private:
  /// A name may hold commas and hyphens, so the whole text is tried as a name before it is taken apart.
  Columns pick_listed(const std::string& key) {
    Columns picked;
    for (const std::string_view item :
         by_name_.contains(lowercase(key)) ? std::vector<std::string_view>{key} : split(key, ',')) {
      const std::optional<std::size_t> one = find(item);
      const Columns more = one ? Columns{*one} : find_range(item);
      picked.insert(picked.end(), more.begin(), more.end());
    }
    std::set<std::size_t> seen;
    for (const std::size_t column : picked) {
      if (!seen.insert(column).second) refuse(grid_.name, grid_.describe(column) + " is picked twice");
    }
    return picked;
  }

  std::optional<std::size_t> find(std::string_view item) {
    item = trimmed(item);
    const std::optional<std::size_t> number = whole_number(item);
    if (const auto named = by_name_.find(lowercase(item)); named != by_name_.end()) {
      has_number_as_name_ = has_number_as_name_ || (number && numbers_are_names_);
      Columns found = named->second;
      if (found.size() > 1) std::erase_if(found, [&](std::size_t column) { return grid_.names[column] != item; });
      if (found.size() == 1) return found.front();
      refuse(grid_.name, fmt::format("has more than one column named {}; pick one by its number", excerpt(item)));
    }
    if (!number || numbers_are_names_ || *number < 1 || *number > data_.size()) return std::nullopt;
    has_counted_ = true;
    return data_[*number - 1];
  }

  Columns find_range(std::string_view item) {
    for (std::size_t at = 1; at < item.size(); ++at) {
      const std::size_t mark = item.substr(at).starts_with("..") ? 2 : item[at] == '-' || item[at] == ':' ? 1 : 0;
      const std::optional<std::size_t> first = mark > 0 ? find(item.substr(0, at)) : std::nullopt;
      if (!first) continue;
      const std::optional<std::size_t> last = at + mark == item.size() ? data_.back() : find(item.substr(at + mark));
      if (!last) continue;
      if (*last < *first) refuse(grid_.name, "the range of columns " + excerpt(item) + " runs backwards");
      return {std::lower_bound(data_.begin(), data_.end(), *first),
              std::upper_bound(data_.begin(), data_.end(), *last)};
    }
    refuse(grid_.name, fmt::format("has no column {}; it has {}{}{}", excerpt(item), data_.size(),
                                   numbers_are_names_ ? "" : ", counted from 1",
                                   grid_.names.empty() ? "" : ", and its header is " + excerpts(grid_.names)));
  }

  const NumberGrid& grid_;
  Columns data_;
  std::map<std::string, Columns> by_name_;  ///< in lower case
  bool numbers_are_names_ = false;          ///< some name could be taken for a position, as with pandas' 0, 1, 2
  bool has_counted_ = false;
  bool has_number_as_name_ = false;
};

}  // namespace

Columns pick_columns(const NumberGrid& grid, const std::string& key, Notes& notes) {
  return ColumnPicker(grid).pick(key, notes);
}

}  // namespace rmtcert::io
