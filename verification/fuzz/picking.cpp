#include <algorithm>

#include "fuzzer.hpp"
#include "io/grid.hpp"
#include "io/text.hpp"

namespace rmtcert::fuzz {

Picking::Picking(std::string_view input) {
  constexpr std::string_view mark = "@@";
  for (std::string* part : {&contents, &key, &labels}) {
    *part = input.substr(0, input.find(mark));
    input.remove_prefix(std::min(input.size(), part->size() + mark.size()));
  }
}

void Picking::read() const {
  const auto purpose = labels.empty() ? static_cast<io::Purpose>(contents.size() % 3) : io::Purpose::matrix;
  io::NumberGrid grid = io::parse_grid(contents, "input", key, purpose, labels.empty() ? nullptr : &labels);
  for (const std::string& note : grid.notes) require(note == io::printable(note));
  if (purpose == io::Purpose::list) return require(!io::to_list(std::move(grid)).empty());
  if (purpose == io::Purpose::matrix) return require(!io::to_matrix(std::move(grid)).empty());
  const io::DataTable table = io::to_table(std::move(grid));
  require(!table.lines.empty() && !table.columns.empty());
  for (const io::DataColumn& column : table.columns) {
    require(!column.text_error.empty() || column.values.size() == table.lines.size());
  }
}

}  // namespace rmtcert::fuzz
