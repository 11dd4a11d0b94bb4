// The result of a command that is computed whole, and is small enough to hold.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "catalog/arguments.hpp"
#include "io/table.hpp"

namespace rmtcert::report {
class Page;
}

namespace rmtcert::catalog {

struct Listing {
  std::vector<std::string> notes;
  std::vector<std::string> columns;
  std::vector<io::Row> rows;
  std::vector<io::Section> sections;
  /// The eigenvalues that were drawn or given, if any.
  std::vector<double> sample;
  /// Adds its figures and tables to a report. Without it, the report has the table alone.
  std::function<void(report::Page&, const Listing&)> illustrate;
  /// For the report of a sweep: the number of leading columns that are coordinates, and the columns to plot.
  std::size_t coordinates = 0;
  std::vector<std::string> plotted;
};

[[nodiscard]] inline Option seed_option() {
  return {"seed", Type::integer, "The same seed gives the same draws (default 1)"};
}
[[nodiscard]] inline std::uint64_t read_seed(Arguments& arguments) {
  return arguments.integer("seed", 0, INT64_MAX, 1);
}

}  // namespace rmtcert::catalog
