#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <filesystem>
#include <ostream>

#include "app/command.hpp"
#include "catalog/activation.hpp"
#include "catalog/random_features.hpp"
#include "io/output_file.hpp"
#include "io/text.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "study/solver_report.hpp"
#include "verify/reports.hpp"
#include "verify/system_plan.hpp"

namespace rmtcert::app {
namespace {

using catalog::Arguments;

/// The Dyson system's options are among the quartic's.
const catalog::Options& law_options() { return catalog::find_entry("quartic", "edges").usage.options; }

/// The methods under test take doubles, so the study is of the nearest ones.
double nearest_double(const Rational& value, std::string_view name) {
  const double nearest = value.to_double();
  if (!value.is_zero() && !std::isnormal(nearest)) {
    throw InputError(fmt::format("{} is beyond the range of double, in which the methods under test work", name));
  }
  return nearest;
}

double nearest_double(const Real& value, std::string_view name) {
  constexpr int bits = 128;
  const Ball ball = value.enclose(bits);
  if (value.is_zero()) return 0;
  if (ball.accurate_bits() < study::Method::double_bits)
    throw UndecidedError(fmt::format("{} is not known to the accuracy of a double", name));
  return nearest_double(ball.midpoint().lower(), name);
}

verify::SurveyPlan read_plan(Arguments& arguments) {
  const catalog::Options& options = law_options();
  if (std::none_of(options.begin(), options.end(), [&](const auto& option) { return arguments.has(option.name); })) {
    return verify::standard_plan();
  }
  const bool has_constants = arguments.has("eta") || arguments.has("zeta"),
             has_activation = arguments.has("activation");
  catalog::find_model(has_constants || has_activation ? "quartic" : "dyson")
      .read(arguments);  // refuses what the law's own commands do
  const Shape shape = catalog::read_shape(arguments);
  const double phi = nearest_double(shape.phi, "phi"), psi = nearest_double(shape.psi, "psi");
  if (has_constants) {
    return verify::own_plan(QuarticParameters<double>{phi, psi, nearest_double(arguments.number("eta"), "--eta"),
                                                      nearest_double(arguments.number("zeta"), "--zeta")});
  }
  const auto [variance_w, variance_x] = catalog::read_variances(arguments);
  if (!has_activation) {
    return verify::own_plan(DysonParameters<double>{phi, psi, nearest_double(variance_w, "the variance of W"),
                                                    nearest_double(variance_x, "the variance of X")});
  }
  const ActivationConstants constants = catalog::read_constants(arguments);
  const double eta = nearest_double(constants.eta, "eta");
  return verify::own_plan(
      QuarticParameters<double>{phi, psi, eta, std::min(eta, nearest_double(constants.zeta, "zeta"))});
}

void print(const std::string& text) {
  io::OutputFile out("-");
  out.stream() << text;
  out.commit();
}

Exit exit_of(const study::Study& study) {
  if (study.miss_count() > 0) return Exit::wrong;
  return study.undecided_count() > 0 ? Exit::undecided : Exit::success;
}

/// The folder's two files, and the one that --report names. They are opened first, so that a path that cannot be
/// written is refused before the work.
class ReportFiles {
 public:
  explicit ReportFiles(Arguments& arguments) : report_(arguments.take_text("report")) {
    if (arguments.has("report") && report_.empty()) throw InputError("--report needs a file name");
    require_report_name(report_);
    if (arguments.has("output") || report_.empty())
      folder_ = arguments.has("output") ? arguments.take_text("output") : "report";
    if (arguments.has("output") && folder_.empty()) throw InputError("--output needs the name of a folder");
    if (!folder_.empty()) paths_ = {folder_ / "report.html", folder_ / "report.json"};
    std::vector<io::FileUse> uses{{"--report", report_}};
    for (const std::string& path : paths_) uses.push_back({"--output", path});
    protect(uses, arguments);
    if (!report_.empty()) paths_.push_back(report_);
  }

  void open() {
    std::error_code error;
    if (!folder_.empty()) std::filesystem::create_directories(folder_, error);
    if (error)
      throw InputError(fmt::format("--output: cannot make the folder '{}': {}", folder_.string(), error.message()));
    for (const std::string& path : paths_) files_.emplace_back(path);
  }

  void write(const report::Page& page, const std::string& json, const std::string& summary) {
    std::vector<io::OutputFile*> all;
    for (std::size_t i = 0; i < paths_.size(); ++i) {
      files_[i].stream() << (paths_[i].ends_with(".json") ? json : report_text(page, paths_[i])) << std::flush;
      all.push_back(&files_[i]);
    }
    io::OutputFile::commit_together(all);
    print(fmt::format("{}Wrote {}\n", summary, io::printable(io::join(paths_, " and "))));
  }

 private:
  std::string report_;
  std::filesystem::path folder_;
  std::vector<std::string> paths_;
  std::deque<io::OutputFile> files_;
};

Exit run_one_case(study::Plan plan, Arguments& arguments) {
  const std::string id = arguments.text("case");
  arguments.require_all_read();
  const study::Study done = study::run_case(std::move(plan), id);
  print(verify::case_text(done.outcomes.front()));
  return exit_of(done);
}

Exit run_on_system(Arguments& arguments) {
  if (arguments.has("case")) return run_one_case(verify::system_plan(arguments), arguments);
  ReportFiles files(arguments);
  study::Plan plan = verify::system_plan(arguments);
  arguments.require_all_read();
  files.open();
  const study::Study done = study::run_study(std::move(plan));
  const std::vector<std::string> findings = study::solver_findings(done);
  const std::string verdict = study::solver_verdict(done);
  files.write(study::solver_page(done), verify::json_report(done, verdict, findings),
              fmt::format("{}\n{}\n{}\n", verify::methods_text(done), verdict, io::join(findings, "\n")));
  return exit_of(done);
}

Exit run_verify(Arguments& arguments, const Destination& /*destination*/) {
  if (arguments.has("system")) return run_on_system(arguments);
  if (arguments.has("case")) return run_one_case(read_plan(arguments).core, arguments);
  ReportFiles files(arguments);
  verify::SurveyPlan plan = read_plan(arguments);
  arguments.require_all_read();
  files.open();
  const verify::Survey survey = verify::run_survey(std::move(plan));
  files.write(verify::survey_page(survey), verify::json_report(survey), verify::summary_text(survey.study));
  return exit_of(survey.study);
}

}  // namespace

Command verify_command() {
  const catalog::Options own{
      {"output", catalog::Type::text, "The folder for report.html and report.json (default: report)", "DIR"},
      {"report", catalog::Type::text, "Write the page, or for a name in .svg its opening figure, to this file", "FILE"},
      {"system", catalog::Type::text,
       "Study damped iteration and Newton's method on your own equations, as `solve` reads them", "FILE"},
      {"set", catalog::Type::assignments,
       "With --system: a list's entries or a parameter's value; several values are a sweep"},
      {"case", catalog::Type::text,
       "Print every method's answer at one case of the report, such as square/20, and write no files", "ID"}};
  return {.usage = {.model = "verify",
                    .summary = "Measure the digits that double-precision methods really have, and write a report",
                    .example = "rmtcert verify --phi 1 --psi 2 --eta 1 --zeta 0.5 --output report",
                    .options = own + law_options()},
          .run = run_verify,
          .takes_accuracy = false,
          .takes_destination = false};
}

}  // namespace rmtcert::app
