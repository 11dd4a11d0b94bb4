// `rmtcert recheck FILE`.
#include <algorithm>

#include "app/recheck/recheck.hpp"
#include "io/encoding.hpp"
#include "io/file_contents.hpp"
#include "report/page.hpp"

namespace rmtcert::app {
namespace {

report::Page recheck_page(const Reference& reference, const Recheck& result) {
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
  return page;
}

Exit run_recheck(catalog::Arguments& arguments, const Destination& destination) {
  const std::string source = arguments.text("file");
  std::optional<long> max_bits;
  if (arguments.has("max-bits")) max_bits = arguments.integer("max-bits", 2, Accuracy::largest_max_bits);
  arguments.require_all_read();
  protect(destination.files(), arguments);
  arguments.will_read(source);
  const io::FileContents contents(source);
  std::string storage;
  const Reference reference = parse_reference(io::decode_text(contents.bytes(), storage, source), source);

  Publication publication(destination, arguments);
  const Recheck result = recheck(reference, max_bits);
  publication.start(result.heading);
  publication.write(result.rows);
  publication.finish({&result.summary, 1}, [&] { return recheck_page(reference, result); });
  return result.exit;
}

}  // namespace

Command recheck_command() {
  catalog::Usage usage{
      "recheck",
      "",
      "Compute a JSON file of reference values again, and fail on any value or bound that is provably wrong",
      "rmtcert dyson density --phi 1 --psi 1 --x 1,2 --format json | rmtcert recheck -",
      {{"file", catalog::Type::text, "The output of --format json, or - for standard input", "FILE", true},
       {"max-bits", catalog::Type::integer, "The cap on the working precision", "N"}}};
  return {std::move(usage), run_recheck, false, true};
}

}  // namespace rmtcert::app
