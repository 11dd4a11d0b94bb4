// What every file format is read into, before it becomes a list, a matrix or a table.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "io/read.hpp"

namespace rmtcert::io {

/// What the caller wants of a file. It settles some questions of layout that the file alone leaves open.
enum class Purpose { list, matrix, table };

struct NumberGrid {
  std::string name;  ///< for messages
  std::size_t columns = 1;
  std::variant<std::vector<Rational>, std::vector<double>> entries;  ///< row by row; 0 where there is no number
  std::map<std::size_t, double> non_finite;                          ///< by entry
  int binary_bits = 0;

  // Each of these is empty where the file has none.
  std::vector<std::string> names;
  std::vector<std::size_t> lines;                  ///< by row
  std::vector<int> significant_digits;             ///< by column
  std::map<std::size_t, std::string> text_errors;  ///< by column: the message for its first entry that is text
  bool header_may_be_remark = false;
  bool first_may_be_row_names = false;  ///< as DataColumn::may_be_row_names
  bool is_complex = false;              ///< the columns are real and imaginary parts
  std::string array;                    ///< its key in an archive
  Notes notes;

  // These two are by column, and are used up when the columns are picked.
  std::map<std::size_t, std::string> left_out;  ///< why it is no data; empty if it holds nothing
  std::map<std::size_t, std::string> doubts;    ///< the note to give if it is taken without being asked for

  [[nodiscard]] std::size_t rows() const;
  /// `column 2 ('y')`.
  [[nodiscard]] std::string describe(std::size_t column) const;
  /// Keeps these columns, which must differ, in this order.
  void keep_columns(const std::vector<std::size_t>& kept);
};

// The first two throw InputError unless every entry is a finite number.
[[nodiscard]] Array to_list(NumberGrid grid);
[[nodiscard]] Array to_matrix(NumberGrid grid);
[[nodiscard]] DataTable to_table(NumberGrid grid);

/// Reads a file's contents in whichever format they are. `key` picks an array or columns. The columns that
/// `labels_key` picks, if it is given, are left out.
[[nodiscard]] NumberGrid parse_grid(std::string_view contents, const std::string& name, std::string key,
                                    Purpose purpose, const std::string* labels_key = nullptr);

}  // namespace rmtcert::io
