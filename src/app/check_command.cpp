#include "app/check_command.hpp"

#include <iostream>

#include "app/check/table_check.hpp"

namespace rmtcert::app {

catalog::Options check_options() {
  return {{"check", catalog::Type::text, "Judge the points and claimed results in this table", "FILE"},
          {"columns", catalog::Type::text, "Where they are, by number from 1 or by header, as in x=1,density=3",
           "NAME=COLUMN,..."},
          {"given", catalog::Type::text,
           "What the table's numbers are: binary64 (the usual default), binary32 or exact", "FORMAT"},
          {"rtol", catalog::Type::number, "The error allowed, relative to the true value's scale (default 1e-10)"},
          {"atol", catalog::Type::number, "The absolute error allowed (default 0)"},
          {"strict", catalog::Type::flag, "Fail on ill-conditioned rows too"}};
}

Exit run_check(const catalog::Entry& entry, catalog::Arguments& arguments, const Destination& destination) {
  const std::string source = arguments.take_text("check");
  arguments.will_read(source);
  TableCheck check(entry, arguments, io::read_table(source));
  Publication publication(destination, arguments);
  publication.start(check.heading());
  check.run([&](std::span<const io::Row> rows) { publication.write(rows); });
  publication.finish(check.sections(), [&] { return check.page(); });
  // A CI log should say why a step failed, also when the table went to a file.
  if (check.exit() != Exit::success && !destination.output.empty() && destination.format != io::Format::csv) {
    std::cerr << "check " << check.conclusion() << '\n';
    for (const Diagnosis& found : check.result().diagnoses) std::cerr << found.kind << ": " << found.message << '\n';
  }
  return check.exit();
}

}  // namespace rmtcert::app
