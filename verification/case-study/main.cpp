#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>

#include "app/table_rows.hpp"
#include "findings.hpp"
#include "report.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace {

using namespace rmtcert;

int run(int argc, char** argv) {
  case_study::Settings settings;
  std::string output = "case-study-report";
  std::vector<std::string> gammas;
  CLI::App app("Certified learning curves against real ridge fits, on even against odd classes of images");
  app.option_defaults()->always_capture_default()->delimiter(',');
  app.add_option("--steps", settings.steps, "the stages of training")->check(CLI::Range(0, 1'000'000));
  app.add_option("--n", settings.sizes, "the sizes of the training sets")->default_str("32,64,...,4096");
  app.add_option("--gamma", gammas, "the fixed ridges")->default_str("1e-4,1e-2");
  app.option_defaults()->delimiter('\0');
  app.add_option("--data", settings.data, "a folder of IDX files, named as MNIST's are");
  app.add_option("--output", output, "the folder for report.html and report.json");
  app.add_option("--width", settings.width, "the width of both hidden layers")->check(CLI::Range(1, 4096));
  app.add_option("--trials", settings.trials, "the training sets at each n")->check(CLI::Range(2, 1000));
  app.add_option("--seed", settings.seed, "sets the split, the network and the training sets");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (!gammas.empty()) settings.gammas.clear();
  for (const std::string& gamma : gammas) settings.gammas.push_back(Rational::parse(gamma));

  std::filesystem::create_directories(output);
  const auto study =
      case_study::run_study(settings, [](const std::string& name) { std::cerr << "fitting: " << name << '\n'; });
  case_study::write_reports(study, output);
  for (const std::string& sentence : case_study::findings(study)) std::cout << sentence << '\n';
  std::cout << "Wrote report.html and report.json in " << output << '\n';
  return std::ranges::any_of(case_study::point_table(study).rows, app::is_undecided) ? 3 : 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "case study: " << error.what() << '\n';
    return dynamic_cast<const UndecidedError*>(&error) != nullptr ? 3 : 2;
  }
}
