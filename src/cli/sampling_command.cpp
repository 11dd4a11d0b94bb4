#include "cli/sampling_command.hpp"

#include <algorithm>
#include <iostream>
#include <limits>
#include <optional>

#include "cli/table_rows.hpp"
#include "cli/terminal.hpp"
#include "io/output_file.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::cli {

catalog::Option seed_option() { return {"seed", "INTEGER", "The same seed gives the same draws (default 1)"}; }

std::uint64_t read_seed(catalog::Arguments& arguments) {
  return arguments.integer("seed", 0, std::numeric_limits<long>::max(), 1);
}

Exit publish(const Destination& destination, const std::function<SampledTable()>& compute,
             const std::function<report::Page(const SampledTable&)>& illustrate) {
  io::OutputFile output(destination.output);
  std::optional<io::OutputFile> report;
  if (!destination.report.empty()) report.emplace(destination.report);

  const SampledTable table = compute();
  if (report) report->stream() << illustrate(table).html() << std::flush;
  Terminal::clear_progress();
  const auto writer =
      io::make_writer(destination.format, table.heading, output.stream(), std::cerr, destination.output);
  writer->write(table.rows);
  writer->finish(table.sections);
  detail::check_interrupt();
  output.commit();
  if (report) report->commit();
  return std::ranges::any_of(table.rows, is_undecided) ? Exit::undecided : Exit::success;
}

std::vector<Command> sampling_commands() {
  std::vector<Command> commands;
  for (const catalog::LawFamily& family : catalog::law_families()) {
    commands.push_back(simulate_law_command(family));
    commands.push_back(compare_law_command(family));
  }
  commands.push_back(simulate_ridge_command());
  return commands;
}

}  // namespace rmtcert::cli
