#include "app/check_command.hpp"

#include <filesystem>
#include <iostream>

#include "app/check/solver_study.hpp"
#include "app/check/table_check.hpp"
#include "io/text.hpp"
#include "study/solver_report.hpp"

namespace rmtcert::app {
namespace {

io::DataTable read_checked_table(const std::string& source, const catalog::Arguments& arguments) {
  arguments.will_read(source);
  return io::read_table(source);
}

std::string solver_name(const std::string& source) { return std::filesystem::path(source).stem().string(); }

/// The page of a table of probes, which is that of `rmtcert verify` on a user's solvers.
report::Page study_page(const TableCheck& check, std::vector<SolverTable> others, const catalog::Options& options) {
  others.insert(others.begin(), {solver_name(check.request().source), check.request()});
  for (SolverTable& table : others) {
    if (std::ranges::count(others, table.name, &SolverTable::name) > 1) table.name = table.request.source;
  }
  study::Study done = study_solvers(others);
  for (auto& [method, diagnoses] : done.diagnoses) {
    for (Diagnosis& one : diagnoses) one.message = respelt(one.message, options + check_options());
  }
  report::Page page = study::solver_page(done);
  page.heading("The model");
  page.describe(check.heading());
  return page;
}

}  // namespace

catalog::Options check_options() {
  using catalog::Type;
  return {
      {"probes", Type::flag, "In place of the points: write those at which solvers fail, to fill in for --check"},
      {"check", Type::text, "Judge the points and claimed results in this table", "FILE"},
      {"columns", Type::text, "Where they are, by number from 1 or by header, as in x=1,density=3", "NAME=COLUMN,..."},
      {"given", Type::text, "What the table's numbers are: binary64 (the usual default), binary32 or exact", "FORMAT"},
      {"rtol", Type::number, "The error allowed, relative to the true value's scale (default 1e-10)"},
      {"atol", Type::number, "The absolute error allowed (default 0)"},
      {"ulps", Type::text, "How far an input may move to make a row ill-conditioned (default 4)", "N"},
      {"move", Type::text, "What may move: the point (the default), or all inputs", "point|all"},
      {"strict", Type::flag, "Fail on ill-conditioned rows too"},
      {"beside", Type::text, "Other solvers' tables, to show in the same --report", "FILE,..."}};
}

Exit run_check(const catalog::Entry& entry, catalog::Arguments& arguments, const Destination& destination) {
  const std::string source = arguments.take_text("check");
  std::vector<SolverTable> others;
  if (const std::string beside = arguments.take_text("beside"); !beside.empty()) {
    if (destination.report.empty()) throw InputError("--beside needs --report");
    for (const std::string_view name : io::split(beside, ',')) {
      catalog::Arguments own = arguments;
      const std::string path(name);
      others.push_back({solver_name(path), read_request(entry, own, read_checked_table(path, own))});
    }
  }
  TableCheck check(entry, arguments, read_checked_table(source, arguments));
  for (const SolverTable& other : others) arguments.add_notes(other.request.input_notes);
  Publication publication(destination, arguments);
  publication.start(check.heading());
  check.run([&](std::span<const io::Row> rows) { publication.write(rows); });
  publication.finish(check.sections(), [&] {
    return check.request().has_regions || !others.empty() ? study_page(check, others, entry.usage.options)
                                                          : check.page();
  });
  // A CI log should say why a step failed, also when the table went to a file.
  if (check.exit() != Exit::success && !destination.output.empty() && destination.format != io::Format::csv) {
    std::cerr << "check " << check.conclusion() << '\n';
    for (const Diagnosis& found : check.result().diagnoses) std::cerr << found.kind << ": " << found.message << '\n';
  }
  return check.exit();
}

}  // namespace rmtcert::app
