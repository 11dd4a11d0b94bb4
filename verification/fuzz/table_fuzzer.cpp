// Text files, read for the purpose that their length picks. Every column of a table has every row.
#include "fuzzer.hpp"
#include "io/grid.hpp"

void rmtcert::fuzz::exercise(std::string_view input) {
  const auto purpose = static_cast<io::Purpose>(input.size() % 3);
  io::NumberGrid grid = io::parse_grid(input, "input", "", purpose);
  if (purpose == io::Purpose::list) return require(!io::to_list(std::move(grid)).empty());
  if (purpose == io::Purpose::matrix) return require(!io::to_matrix(std::move(grid)).empty());
  const io::DataTable table = io::to_table(std::move(grid));
  require(!table.lines.empty() && !table.columns.empty());
  for (const io::DataColumn& column : table.columns) {
    require(!column.text_error.empty() || column.values.size() == table.lines.size());
  }
}
