#include "cli/check_command.hpp"

#include <iostream>
#include <optional>

#include "cli/check/table_check.hpp"
#include "cli/terminal.hpp"
#include "io/output_file.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::cli {

catalog::Options check_options() {
  return {{"check", "FILE", "Judge the points and claimed results in this table"},
          {"columns", "NAME=COLUMN,...", "Where they are, by number from 1 or by header, as in x=1,density=3"},
          {"given", "FORMAT", "What the table's numbers are: binary64 (the usual default), binary32 or exact"},
          {"rtol", "NUMBER", "The error allowed, relative to the true value's scale (default 1e-10)"},
          {"atol", "NUMBER", "The absolute error allowed (default 0)"},
          {"strict", "", "Fail on ill-conditioned rows too", catalog::Option::Kind::flag}};
}

Exit run_check(const catalog::Entry& entry, catalog::Arguments& arguments, const Destination& destination) {
  TableCheck check(entry, arguments, io::read_table(std::get<std::string>(arguments.take("check"))));
  io::OutputFile output(destination.output);
  std::optional<io::OutputFile> report;
  if (!destination.report.empty()) report.emplace(destination.report);

  const auto writer =
      io::make_writer(destination.format, check.heading(), output.stream(), std::cerr, destination.output);
  check.run([&](std::span<const io::Row> rows) {
    if (destination.output.empty()) Terminal::clear_progress();
    writer->write(rows);
  });
  Terminal::clear_progress();
  writer->finish(check.sections());
  if (report) report->stream() << check.report_html() << std::flush;
  detail::check_interrupt();
  output.commit();
  if (report) report->commit();
  // A CI log should say why a step failed, also when the table went to a file.
  if (check.exit() != Exit::success && !destination.output.empty() && destination.format != io::Format::csv) {
    std::cerr << "check " << check.conclusion() << '\n';
    for (const Diagnosis& found : check.result().diagnoses) std::cerr << found.kind << ": " << found.message << '\n';
  }
  return check.exit();
}

}  // namespace rmtcert::cli
