#include "io/row_labels.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/line_set.hpp"
#include "io/text.hpp"
#include "io/totals.hpp"

namespace rmtcert::io {
namespace {

template <class Item>
bool all_differ(std::vector<Item> items) {
  std::sort(items.begin(), items.end());
  return std::adjacent_find(items.begin(), items.end()) == items.end();
}

class LabelFinder {
 public:
  LabelFinder(TextTable& table, Purpose purpose) : table_(table), purpose_(purpose) {}

  void mark() {
    leave_out_empty_columns();
    if (data_.empty()) return;
    const bool may_lack_header = grid_.names.empty() && first_row_could_be_names();
    while (data_.size() > 1 && leave_out(data_.front(), why_index(data_.front()))) data_.erase(data_.begin());
    const std::size_t first = data_.front();
    if (purpose_ == Purpose::table) {
      grid_.first_may_be_row_names = data_.size() > 1 && has_quoted_names(first);
    } else {
      if (data_.size() > 1 && !may_lack_header && leave_out(first, why_row_names(first))) data_.erase(data_.begin());
      for (const std::size_t column : data_) mark_by_name(column);
      doubt_a_count(data_.front());
    }
    if (may_lack_header) {
      grid_.notes.push_back(line_note(grid_.name, grid_.lines.front(),
                                      "taken as data, though it alone has whole numbers and could be a header"));
    }
  }

 private:
  bool leave_out(std::size_t column, const char* cause) {
    if (cause != nullptr) grid_.left_out.emplace(column, cause);
    return cause != nullptr;
  }

  [[nodiscard]] std::string name_of(std::size_t column) const {
    return grid_.names.empty() ? "" : lowercase(grid_.names[column]);
  }

  /// An empty field inside a single row is a gap in it, not a spare column.
  void leave_out_empty_columns() {
    const auto is_used = [&](std::size_t column) {
      return table_.profiles[column].filled > 0 || !name_of(column).empty();
    };
    std::size_t end = grid_.columns;
    while (end > 0 && !is_used(end - 1)) --end;
    for (std::size_t column = 0; column < grid_.columns; ++column) {
      if (is_used(column) || (rows_ == 1 && !data_.empty() && column < end)) {
        data_.push_back(column);
      } else {
        leave_out(column, "");
      }
    }
  }

  [[nodiscard]] bool counts_from(std::size_t start, std::size_t column) const {
    for (std::size_t row = 0; row < rows_; ++row) {
      if (table_.at(row, column) != start + row) return false;
    }
    return !grid_.text_errors.contains(column);
  }

  [[nodiscard]] bool counts(std::size_t column) const { return counts_from(0, column) || counts_from(1, column); }

  [[nodiscard]] bool has_no_fraction(std::size_t column) const {
    for (std::size_t row = 0; row < rows_; ++row) {
      if (!table_.at(row, column).is_integer()) return false;
    }
    return true;
  }

  [[nodiscard]] bool has_distinct_integers(std::size_t column) const {
    if (table_.profiles[column].numbers != rows_ || !has_no_fraction(column)) return false;
    std::vector<Rational> entries(rows_);
    for (std::size_t row = 0; row < rows_; ++row) entries[row] = table_.at(row, column);
    return all_differ(std::move(entries));
  }

  /// Of a matrix, words that take turns are a category, which the user may have meant as a feature.
  [[nodiscard]] bool has_remarks(std::size_t column) const {
    const std::vector<std::string_view>& words = table_.profiles[column].words;
    if (rows_ == 1 || words.empty() || words.size() != table_.profiles[column].filled) return false;
    return purpose_ == Purpose::list || all_differ(words) || std::equal(words.begin() + 1, words.end(), words.begin());
  }

  [[nodiscard]] bool has_distinct_words(std::size_t column) const {
    const std::vector<std::string_view>& words = table_.profiles[column].words;
    return rows_ > 1 && words.size() == rows_ && all_differ(words);
  }

  /// R puts row names in quotes even when they are numbers.
  [[nodiscard]] bool has_quoted_names(std::size_t column) const {
    const auto is_bare = [&](std::size_t other) {
      return table_.profiles[other].quoted < table_.profiles[other].numbers;
    };
    return name_of(column).empty() && table_.profiles[column].quoted == rows_ &&
           std::any_of(data_.begin(), data_.end(), is_bare) &&
           (table_.profiles[column].numbers == 0 || has_distinct_integers(column));
  }

  /// In a table, an unnamed column of fractions is kept: it is the points of a pandas Series.
  [[nodiscard]] const char* why_index(std::size_t column) const {
    if (grid_.names.empty() || grid_.header_may_be_remark) {
      const bool is_series = purpose_ == Purpose::list && data_.size() == 2 && rows_ > 2;
      return is_series && counts_from(0, column) ? "it counts the rows" : nullptr;
    }
    const std::string name = name_of(column);
    if (name.empty() || name.starts_with("unnamed: 0")) {
      return purpose_ != Purpose::table || has_no_fraction(column) ? "it has no name, like an index" : nullptr;
    }
    return name == "index" && counts(column) ? "it counts the rows" : nullptr;
  }

  [[nodiscard]] const char* why_row_names(std::size_t column) const {
    return has_quoted_names(column) || has_distinct_words(column) ? "it names the rows" : nullptr;
  }

  void mark_by_name(std::size_t column) {
    const std::string name = name_of(column);
    if (grid_.left_out.size() + 1 == grid_.columns) return;
    if (table_.profiles[column].words.size() == rows_ && rows_ > 1) {
      grid_.text_errors.at(column) += "; to leave out a column of text, pick the others, as in FILE:1-3";
    }
    if (is_index_name(name) && !grid_.header_may_be_remark && has_distinct_integers(column)) {
      leave_out(column, "it is an index");
    } else if (!name.empty() && !grid_.header_may_be_remark && has_remarks(column)) {
      leave_out(column, "it holds only text");
    } else if (is_index_name(name) || summary_kind(name) != Summary::none) {
      doubt(column, is_index_name(name) ? "is named like an index" : "is named like a summary of the others");
    }
  }

  void doubt_a_count(std::size_t column) {
    const auto has_fraction = [&](std::size_t other) { return !has_no_fraction(other); };
    if (data_.size() == 1 || rows_ < 3 || !counts(column)) return;
    if (rows_ > longest_count_by_chance || std::any_of(data_.begin(), data_.end(), has_fraction)) {
      doubt(column, "counts the rows like an index");
    }
  }

  void doubt(std::size_t column, std::string_view cause) {
    grid_.doubts[column] =
        fmt::format("{}: {} was taken as data, though it {}; to leave it out, pick the others, as in FILE:2-.",
                    grid_.name, grid_.describe(column), cause);
  }

  /// As `400,410,420` is, above measurements.
  [[nodiscard]] bool first_row_could_be_names() const {
    const auto is_headed = [&](std::size_t column) {
      return table_.profiles[column].starts_with_integer && table_.profiles[column].integers == 1;
    };
    return rows_ > 2 && data_.size() > (is_headed(data_.front()) ? 1 : 2) &&
           std::all_of(data_.begin() + 1, data_.end(), is_headed) &&
           (is_headed(data_.front()) || grid_.text_errors.contains(data_.front()));
  }

  TextTable& table_;
  Purpose purpose_;
  NumberGrid& grid_ = table_.grid;
  std::size_t rows_ = grid_.rows();
  std::vector<std::size_t> data_;  ///< the columns that may yet be data
};

}  // namespace

bool is_index_name(std::string_view name) {
  const std::string lower = lowercase(name);
  return is_one_of(lower, {"index", "idx", "id", "#", "no", "no.", "nr", "nr.", "obs", "row", "rowid", "rowname",
                           "rownames", "row.names", "...1", "level_0", "__index_level_0__"}) ||
         lower.starts_with("unnamed: 0") || lower.ends_with("_id") || lower.ends_with(" id");
}

void mark_row_labels(TextTable& table, Purpose purpose) { LabelFinder(table, purpose).mark(); }

}  // namespace rmtcert::io
