// The commands, from options to the files that they write.
#include <unistd.h>

#include <boost/test/unit_test.hpp>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "app/command.hpp"
#include "io/read.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::app {
namespace {

using Given = std::map<std::string, std::string>;

Given operator|(Given first, Given second) {
  second.merge(first);
  return second;
}

struct Commands {
  Commands() { std::filesystem::create_directories(folder); }
  ~Commands() { std::filesystem::remove_all(folder); }

  [[nodiscard]] std::string path(const std::string& name) const { return folder / name; }
  [[nodiscard]] std::string text_of(const std::string& name) const {
    return (std::ostringstream() << std::ifstream(path(name)).rdbuf()).str();
  }

  /// The output, which is also left in the file `out`.
  std::string run(const std::string& words, const Given& given, io::Format format = io::Format::json,
                  const std::string& report = "") const {
    catalog::Arguments arguments;
    for (const auto& [name, value] : given) arguments.set(name, value);
    for (const Command& command : commands()) {
      if (command.usage.model + " " + command.usage.quantity != words) continue;
      BOOST_TEST((command.run(arguments, {format, path("out"), report}) == Exit::success));
    }
    return text_of("out");
  }

  [[nodiscard]] std::string refusal(const std::string& words, const Given& given) const {
    try {
      run(words, given);
    } catch (const InputError& error) {
      return error.what();
    }
    return "accepted";
  }

  std::filesystem::path folder =
      std::filesystem::temp_directory_path() / ("rmtcert-sampling-" + std::to_string(getpid()));
};

boost::test_tools::predicate_result holds(const std::string& text, std::string_view part) {
  boost::test_tools::predicate_result result(text.find(part) != std::string::npos);
  result.message() << "no '" << part << "' in " << text.substr(0, 2000);
  return result;
}

std::string results_of(const std::string& json) { return json.substr(json.find("\"rows\"")); }

const Given quartic{{"phi", "2"}, {"psi", "1"}, {"eta", "1"}, {"zeta", "1/2"}};
const Given isotropic{{"eigenvalues", "1"}, {"multiplicities", "20"}, {"theta", "1/4"}, {"noise-variance", "1"}};

BOOST_FIXTURE_TEST_SUITE(commands, Commands)

BOOST_AUTO_TEST_CASE(a_saved_sample_compares_as_it_simulated) {
  for (const char* name : {"sample.npy", "sample.txt"}) {
    const std::string simulated = run("quartic simulate", quartic | Given{{"size", "60"}, {"save", path(name)}});
    BOOST_TEST(holds(simulated, "Gaussian-equivalent"));
    BOOST_TEST(holds(simulated, "n0 = 60, n1 = 60, m = 30"));
    BOOST_TEST(holds(simulated, R"("kolmogorov_distance": {"status": "estimated")"));
    BOOST_TEST(results_of(run("quartic compare", quartic | Given{{"sample", path(name)}})) == results_of(simulated));
  }
}

BOOST_AUTO_TEST_CASE(zeros_that_were_left_out_can_be_restored) {
  const Given sample = quartic | Given{{"sample", "0.5,1,2,4"}};
  BOOST_TEST(holds(run("quartic compare", sample), "The law has an atom and the sample no zeros"));
  BOOST_TEST(holds(run("quartic compare", sample | Given{{"size", "8"}}), R"("eigenvalues": 8, "zeros": 4)"));
}

BOOST_AUTO_TEST_CASE(each_law_has_a_report) {
  const std::map<std::string, Given> laws{
      {"dyson", {{"n0", "30"}, {"n1", "40"}, {"m", "50"}, {"sigma-w", "2"}}},
      {"quartic", {{"n0", "1"}, {"n1", "2"}, {"m", "3"}, {"size", "40"}, {"activation", "relu"}}},
      {"covariance", {{"eigenvalues", "1"}, {"multiplicities", "40"}, {"n", "25"}}}};
  for (const auto& [name, given] : laws) {
    BOOST_TEST(holds(run(name + " simulate", given, io::Format::json, path("report.html")), R"("eigenvalues": 40)"));
    BOOST_TEST(holds(text_of("report.html"), "certified density"));
  }
}

BOOST_AUTO_TEST_CASE(lambda_is_n_times_gamma_and_rows_are_independent) {
  const auto last_error = [&](const Given& given) {
    run("ridge simulate", isotropic | given, io::Format::csv, path("report.html"));
    const io::DataColumn column = io::read_table(path("out")).columns.at(3);
    BOOST_TEST(column.name == "simulated_error");
    return column.values[column.values.size() - 1];
  };
  BOOST_TEST(last_error({{"n", "40"}, {"gamma", "1/4"}}) == last_error({{"n", "10,40"}, {"lambda", "10"}}));
  BOOST_TEST(holds(text_of("report.html"), "optimum"));
}

BOOST_AUTO_TEST_CASE(refusals_name_their_cause) {
  BOOST_TEST(holds(refusal("quartic simulate", quartic | Given{{"size", "100000"}}), "8192 by 8192"));
  BOOST_TEST(holds(refusal("quartic simulate", quartic | Given{{"phi", "1e-9"}, {"size", "10"}}), "--size"));
  BOOST_TEST(holds(refusal("quartic simulate", quartic | Given{{"eta", "1e400"}}), "--eta"));
  BOOST_TEST(holds(refusal("covariance simulate", {{"eigenvalues", "1,2"}, {"n", "2.5"}}), "--n"));
  BOOST_TEST(holds(refusal("ridge simulate", isotropic | Given{{"n", "1e7"}, {"gamma", "1"}}), "--n"));
  BOOST_TEST(
      holds(refusal("ridge simulate", isotropic | Given{{"n", "5"}, {"gamma", "1"}, {"trials", "1"}}), "--trials"));
  std::ofstream(path("x.csv")) << "1,2\n3,5\n4,4\n";
  BOOST_TEST(
      holds(refusal("ridge simulate", {{"features", path("x.csv")}, {"labels", "1,2,4"}, {"n", "3"}, {"gamma", "1"}}),
            "--gaussian"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace rmtcert::app
