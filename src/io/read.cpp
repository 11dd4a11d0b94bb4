#include "io/read.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "io/text.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::io {

bool source_exists(const std::string& source) {
  std::error_code ignored;
  return std::filesystem::exists(source, ignored);
}

Array read_matrix(const std::string& source) {
  std::ifstream in(source);
  std::vector<Rational> entries;
  std::size_t columns = 0;
  for (std::string line; std::getline(in, line);) {
    const auto fields = split(line, ',');
    if (columns != 0 && columns != fields.size()) throw InputError(source + ": rows differ in length");
    columns = fields.size();
    for (const auto field : fields) entries.push_back(Rational::parse(trimmed(field)));
  }
  if (entries.empty()) throw InputError(source + ": no numbers could be read");
  return {std::move(entries), columns};
}

Array read_list(const std::string& source) {
  const Array matrix = read_matrix(source);
  if (matrix.rows() > 1 && matrix.columns() > 1) throw InputError(source + ": a list is one row or one column");
  std::vector<Rational> entries;
  for (std::size_t index = 0; index < matrix.size(); ++index) entries.push_back(matrix[index]);
  return {std::move(entries)};
}

DataTable read_table(const std::string& source) {
  const Array matrix = read_matrix(source);
  DataTable table{source, std::vector<DataColumn>(matrix.columns())};
  for (std::size_t row = 0; row < matrix.rows(); ++row) table.lines.push_back(row + 1);
  for (std::size_t column = 0; column < matrix.columns(); ++column) {
    std::vector<Rational> entries;
    for (std::size_t row = 0; row < matrix.rows(); ++row) entries.push_back(matrix(row, column));
    table.columns[column].values = Array(std::move(entries));
  }
  return table;
}

}  // namespace rmtcert::io
