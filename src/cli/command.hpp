// The commands of the executable: one for each entry of the catalog, and those below.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "catalog/catalog.hpp"
#include "io/table_writer.hpp"

namespace rmtcert::cli {

enum class Exit { success = 0, wrong = 1, bad_input = 2, undecided = 3 };

/// Where the results go. An empty path is standard output, or no report.
struct Destination {
  io::Format format = io::Format::table;
  std::string output;
  std::string report;
};

struct Command {
  catalog::Usage usage;
  /// Reads its options, calls Arguments::require_all_read, then works. Bad input throws InputError.
  std::function<Exit(catalog::Arguments&, const Destination&)> run;
  /// The shared options that it takes, beside --threads. The rest it declares in `usage`.
  bool takes_accuracy = true;     ///< --digits, --double, --max-bits
  bool takes_destination = true;  ///< --format, --output, --report
};

[[nodiscard]] std::vector<Command> table_commands();
[[nodiscard]] std::vector<Command> sampling_commands();
[[nodiscard]] std::vector<Command> linearize_commands();
[[nodiscard]] std::vector<Command> recheck_commands();
[[nodiscard]] std::vector<Command> verify_commands();

}  // namespace rmtcert::cli
