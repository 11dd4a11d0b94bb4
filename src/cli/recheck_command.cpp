// `rmtcert recheck FILE`.
#include <algorithm>
#include <iostream>

#include "cli/recheck/recheck.hpp"
#include "io/file_contents.hpp"
#include "io/output_file.hpp"
#include "report/page.hpp"

namespace rmtcert::cli {
namespace {

std::string report_of(const Reference& reference, const Recheck& result) {
  constexpr std::size_t most_rows = 200;
  report::Page page("Recheck of " + reference.source);
  const bool passed = result.exit == Exit::success;
  page.callout(passed ? "Every value and bound is confirmed." : "Some rows are not confirmed.",
               passed ? report::Tone::good : report::Tone::bad);
  page.table({result.summary.columns, result.summary.rows});
  report::Table failures{result.heading.columns, {}, "The first rows that are not confirmed"};
  for (const io::Row& row : result.rows) {
    if (std::holds_alternative<std::string>(row.back()) && failures.rows.size() < most_rows)
      failures.rows.push_back(row);
  }
  if (!passed) page.table(failures);
  page.describe(result.heading);
  return page.html();
}

Exit run_recheck(catalog::Arguments& arguments, const Destination& destination) {
  const std::string source = arguments.text("file");
  std::optional<long> max_bits;
  if (arguments.has("max-bits")) max_bits = arguments.integer("max-bits", 2, Accuracy::largest_max_bits);
  arguments.require_all_read();
  const Reference reference = parse_reference(io::FileContents(source).bytes(), source);

  io::OutputFile output(destination.output);
  const Recheck result = recheck(reference, max_bits);
  const auto writer =
      io::make_writer(destination.format, result.heading, output.stream(), std::cerr, destination.output);
  writer->write(result.rows);
  writer->finish({&result.summary, 1});
  if (!destination.report.empty()) {
    io::OutputFile report(destination.report);
    report.stream() << report_of(reference, result);
    report.commit();
  }
  output.commit();
  return result.exit;
}

}  // namespace

std::vector<Command> recheck_commands() {
  catalog::Usage usage{
      "recheck",
      "",
      "Compute a JSON file of reference values again, and fail on any value or bound that is provably wrong",
      "rmtcert dyson density --phi 1 --psi 1 --x 1,2 --format json | rmtcert recheck -",
      {{"file", "FILE", "The output of --format json, or - for standard input", catalog::Option::Kind::positional},
       {"max-bits", "N", "The cap on the working precision"}}};
  return {{std::move(usage), run_recheck, false, true}};
}

}  // namespace rmtcert::cli
