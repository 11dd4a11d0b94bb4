#include "cli/sampling_command.hpp"

#include <algorithm>
#include <iostream>
#include <limits>
#include <optional>

#include "io/formats.hpp"
#include "io/output_file.hpp"

namespace rmtcert::cli {
namespace {

bool has_undecided(const std::vector<io::Row>& rows) {
  return std::ranges::any_of(rows, [](const io::Row& row) {
    const Value* worst = io::worst_value(row);
    return worst != nullptr && worst->status() == Status::undecided;
  });
}

}  // namespace

catalog::Option seed_option() { return {"seed", "INTEGER", "the same seed gives the same draws (default 1)"}; }

std::uint64_t read_seed(catalog::Arguments& arguments) {
  return arguments.integer("seed", 0, std::numeric_limits<long>::max(), 1);
}

Exit publish(const Destination& destination, const std::function<SampledTable()>& compute,
             const std::function<report::Page(const SampledTable&)>& illustrate) {
  io::OutputFile output(destination.output);
  std::optional<io::OutputFile> report;
  if (!destination.report.empty()) report.emplace(destination.report);

  const SampledTable table = compute();
  const auto writer =
      io::make_writer(destination.format, table.heading, output.stream(), std::cerr, destination.output);
  writer->write(table.rows);
  writer->finish(table.sections);
  if (report) {
    report->stream() << illustrate(table).html();
    report->commit();
  }
  output.commit();
  const bool is_undecided =
      has_undecided(table.rows) || std::ranges::any_of(table.sections, has_undecided, &io::Section::rows);
  return is_undecided ? Exit::undecided : Exit::success;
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
