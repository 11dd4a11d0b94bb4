// Finds, in someone's table, the columns that hold the points and the claimed results.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "catalog/catalog.hpp"
#include "io/read.hpp"

namespace rmtcert::app {

/// A column is the one that --columns names; or the one whose header is its name, in any letter case; or, in a
/// table with neither, the next in order.
class ColumnFinder {
 public:
  /// Reads --columns. The table must outlive this object.
  ColumnFinder(const io::DataTable& table, catalog::Arguments& arguments);

  /// Declares the coordinates that the table supplies. Entry::make needs that, to know which quantity is meant.
  void declare_coordinates(const catalog::Entry& entry, catalog::Arguments& arguments);

  /// The model's numbers that vary by row: those that a column holds, and those given as lists. A column that is
  /// named like a number and is not used gets a note.
  [[nodiscard]] std::vector<std::string> swept_options(const catalog::Entry& entry, catalog::Arguments& arguments);
  /// The column that --columns or the header gives this name.
  [[nodiscard]] std::optional<std::size_t> find(const std::string& name) const;

  /// Columns by the name of their coordinate or field. Coordinates that options give are absent, and so are
  /// fields that are not claimed. Throws InputError if a coordinate, or every field, is missing.
  [[nodiscard]] std::map<std::string, std::size_t> assign(const Quantity& quantity);

  /// `column 2`, with its header if it has one.
  [[nodiscard]] std::string describe(std::size_t column) const;

 private:
  [[nodiscard]] bool is_in_order(const Quantity& quantity) const;
  [[nodiscard]] std::optional<std::size_t> by_header(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> in_table(const Quantity& quantity) const;
  [[nodiscard]] std::size_t parse_column(const std::string& text) const;
  [[nodiscard]] std::map<std::string, std::size_t> assign_in_order(const Quantity& quantity) const;
  [[noreturn]] void fail(const Quantity& quantity, const std::string& cause) const;

  const io::DataTable& table_;
  std::map<std::string, std::size_t> named_;
  std::vector<std::string> from_options_;
  std::set<std::string> names_;  ///< of the model: letter case counts where it has both a `q` and a `Q`
};

}  // namespace rmtcert::app
