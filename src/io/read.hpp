// The one reader of lists, matrices and tables: text as people save it, .npy and .npz. A source is a path,
// `file.npz:key`, `file.csv:column`, or `-` for standard input. Every failure is an InputError with the file, line and
// cause.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "rmtcert/numeric/array.hpp"

namespace rmtcert::io {

struct DataColumn {
  std::string name;  ///< as in the header; empty without one
  /// Exactly as written. An entry listed in `non_finite` is 0 here. Empty if the column holds text.
  Array values;
  std::map<std::size_t, double> non_finite;  ///< by row: NaN or an infinity
  std::string text_error;                    ///< for a column that holds text, the error to give if it is used
  int significant_digits = 0;                ///< the most that any entry prints; 0 for a binary file
};

struct DataTable {
  std::string source;
  std::vector<DataColumn> columns;    ///< a pandas index column is left out
  std::vector<std::size_t> lines;     ///< each row's line in a text file; its number, from 1, in a binary one
  int binary_bits = 0;                ///< 16, 32 or 64 for a binary file of floats; else 0
  bool header_may_be_remark = false;  ///< the names are a comment, or are not separated as the rows are
};

/// It is standard input, or names something on disk.
[[nodiscard]] bool source_exists(const std::string& source);

[[nodiscard]] DataTable read_table(const std::string& source);
/// One row or one column of finite numbers.
[[nodiscard]] Array read_list(const std::string& source);
[[nodiscard]] Array read_matrix(const std::string& source);

}  // namespace rmtcert::io
