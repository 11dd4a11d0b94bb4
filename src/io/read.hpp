// The one reader of lists, matrices and tables: text as people save it, .npy and .npz, from a source (source.hpp).
// Every failure is an InputError with the file, line and cause.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "io/notes.hpp"
#include "io/source.hpp"
#include "rmtcert/numeric/array.hpp"

namespace rmtcert::io {

struct DataColumn {
  std::string name;  ///< as in the header; empty without one
  /// Exactly as written. An entry listed in `non_finite` is 0 here. Empty if the column holds text.
  Array values;
  std::map<std::size_t, double> non_finite;  ///< by row: NaN or an infinity
  std::string text_error;                    ///< for a column that holds text, the error to give if it is used
  int significant_digits = 0;                ///< the most that any entry prints; 0 for a binary file
  bool may_be_row_names = false;  ///< to be passed over where columns are taken in order and there is one too many
};

struct DataTable {
  std::string source;
  std::vector<DataColumn> columns;    ///< a pandas index column is left out
  std::vector<std::size_t> lines;     ///< each row's line in a text file; its number, from 1, in a binary one
  int binary_bits = 0;                ///< 16, 32 or 64 for a binary file of floats; else 0
  bool header_may_be_remark = false;  ///< the names are a comment, or are not separated as the rows are
  Notes notes;
};

/// A whole file of text, such as a network or a system of equations, as UTF-8. `-` is standard input.
[[nodiscard]] std::string read_text(const std::string& path);

[[nodiscard]] DataTable read_table(const std::string& source);

// These append to `notes`, which whoever reads on a user's behalf must show.

/// One row or one column of finite numbers.
[[nodiscard]] Array read_list(const std::string& source, Notes* notes = nullptr);
[[nodiscard]] Array read_matrix(const std::string& source, Notes* notes = nullptr);
/// A matrix without the columns that the source `labels` picks from the same file. `labels` may be any text.
[[nodiscard]] Array read_features(const std::string& source, const std::string& labels, Notes* notes = nullptr);

}  // namespace rmtcert::io
