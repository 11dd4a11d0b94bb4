#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <ostream>

#include "app/command.hpp"
#include "catalog/activation.hpp"
#include "catalog/random_features.hpp"
#include "io/output_file.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "verify/reports.hpp"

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
  if (ball.accurate_bits() < verify::Method::double_bits)
    throw UndecidedError(fmt::format("{} is not known to the accuracy of a double", name));
  return nearest_double(ball.midpoint().lower(), name);
}

verify::Plan read_plan(Arguments& arguments) {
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

Exit exit_of(const verify::Study& study) {
  if (study.miss_count() > 0) return Exit::wrong;
  return study.undecided_count() > 0 ? Exit::undecided : Exit::success;
}

/// The files are opened first, so that a folder that cannot be written is refused before the work.
Exit write_reports(verify::Plan plan, const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error)
    throw InputError(fmt::format("--output: cannot make the folder '{}': {}", folder.string(), error.message()));
  const std::string html_path = folder / "report.html", json_path = folder / "report.json";
  io::OutputFile html(html_path), json(json_path);

  const verify::Study study = verify::run_study(std::move(plan));
  html.stream() << verify::html_report(study) << std::flush;
  json.stream() << verify::json_report(study) << std::flush;
  html.commit();
  json.commit();
  print(fmt::format("{}Wrote {} and {}\n", verify::summary_text(study), html_path, json_path));
  return exit_of(study);
}

Exit run_verify(Arguments& arguments, const Destination& /*destination*/) {
  verify::Plan plan = read_plan(arguments);
  if (arguments.has("case")) {
    const std::string id = arguments.text("case");
    arguments.require_all_read();
    const verify::Study study = verify::run_case(std::move(plan), id);
    print(verify::case_text(study.outcomes.front()));
    return exit_of(study);
  }
  const std::string folder = arguments.has("output") ? arguments.text("output") : "report";
  if (folder.empty()) throw InputError("--output needs the name of a folder");
  arguments.require_all_read();
  return write_reports(std::move(plan), folder);
}

}  // namespace

Command verify_command() {
  const catalog::Options own{
      {"output", catalog::Type::text, "The folder for report.html and report.json (default: report)", "DIR"},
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
