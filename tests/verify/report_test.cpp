// The command, run as a user would run it.
#include <fcntl.h>
#include <unistd.h>

#include <boost/test/unit_test.hpp>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "cli/run.hpp"

namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

std::string read_file(const fs::path& path) {
  std::ifstream in(path);
  return {std::istreambuf_iterator<char>(in), {}};
}

bool contains(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

/// Runs commands in an empty folder.
class Shell {
 public:
  Shell() {
    fs::create_directory(folder_);
    fs::current_path(folder_);
  }
  ~Shell() {
    fs::current_path(home_);
    fs::remove_all(folder_);
  }

  /// Returns the exit code, and keeps both streams in `output`.
  int run(const std::string& command) {
    std::istringstream text(command);
    const std::vector<std::string> words{std::istream_iterator<std::string>(text), {}};
    std::vector<const char*> arguments;
    for (const std::string& word : words) arguments.push_back(word.c_str());
    std::cout.flush();
    const int file = open("output.txt", O_WRONLY | O_CREAT | O_TRUNC, 0600), out = dup(1), err = dup(2);
    dup2(file, 1);
    dup2(file, 2);
    const int code = rmtcert::cli::run(static_cast<int>(arguments.size()), arguments.data());
    dup2(out, 1);
    dup2(err, 2);
    for (const int descriptor : {file, out, err}) close(descriptor);
    output = read_file("output.txt");
    return code;
  }

  [[nodiscard]] Json sample() const { return Json::parse(read_file(home_ / "tests/verify/report-1.json")); }

  /// Each worst case's command prints the answer in the report, and its reference command runs.
  void check_commands(const Json& report) {
    BOOST_TEST(!report.at("worst_cases").empty());
    for (const Json& worst : report.at("worst_cases")) BOOST_TEST_CONTEXT(worst.dump()) {
        BOOST_TEST(run(worst.at("command")) == 0);
        const Json result =
            find(find(report.at("cases"), "id", worst.at("case")).at("results"), "method", worst.at("method"));
        BOOST_TEST(contains(output, result.at("class")));
        if (!result.at("answer").is_null()) BOOST_TEST(contains(output, result.at("answer").back()));
        if (!worst.at("reference_command").is_null()) BOOST_TEST(run(worst.at("reference_command")) == 0, output);
      }
  }

  static Json find(const Json& list, const std::string& key, const Json& value) {
    for (const Json& item : list) {
      if (item.at(key) == value) return item;
    }
    throw std::runtime_error("no " + key + " is " + value.dump());
  }

  std::string output;

 private:
  fs::path home_ = fs::current_path();
  fs::path folder_ = fs::temp_directory_path() / ("rmtcert-verify-" + std::to_string(getpid()));
};

/// The path and type of every value, with all the items of a list under one path.
void collect_shape(const Json& json, const std::string& path, std::set<std::string>& shape) {
  shape.insert(path + ":" + json.type_name());
  if (!json.is_structured()) return;
  for (const auto& item : json.items())
    collect_shape(item.value(), path + "/" + (json.is_array() ? "*" : item.key()), shape);
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(the_default_study_passes_and_finds_what_is_known, Shell) {
  BOOST_TEST_REQUIRE(run("rmtcert verify") == 0, output);
  const Json report = Json::parse(read_file("report/report.json"));
  BOOST_TEST(report.at("passed").get<bool>());

  std::set<std::string> shape, promised;
  collect_shape(report, "", shape);
  collect_shape(sample(), "", promised);
  for (const std::string& key : promised) BOOST_TEST(shape.contains(key), key);
  BOOST_TEST(report.at("schema") == sample().at("schema"));

  const auto count = [&](const std::string& method, const std::string& region, const std::string& grade) {
    return find(find(report.at("methods"), "name", method).at("regions"), "region", region)
        .at("classes")
        .at(grade)
        .get<int>();
  };
  BOOST_TEST(count("Algorithm 1 as printed", "bulk", "accurate") == 0);
  BOOST_TEST(count("fixed-point iteration", "bulk", "overflow") > 0);
  BOOST_TEST(count("companion matrix", "inside a soft edge", "limited by conditioning") > 0);
  BOOST_TEST(count("plain iteration", "extreme scale", "inaccurate") > 0);
  BOOST_TEST(count("general form", "cancellation", "inaccurate") > 0);
  BOOST_TEST(count("linear form", "cancellation", "inaccurate") == 0);
  BOOST_TEST(count("eigenvalues clipped", "dead units", "inaccurate") > 0);
  for (const Json& example : report.at("overflow").at("examples")) {
    if (example.at("x") == 3) continue;  // there the orbit is chaotic, and rounding decides
    BOOST_TEST(example.at("overflow_step").is_null() == (example.at("x") > 3));
  }
  for (const Json& drawn : report.at("samples")) {
    if (drawn.at("n1") < 1000) continue;
    const double first = find(report.at("samples"), "activation", drawn.at("activation")).at("kolmogorov_distance");
    BOOST_TEST(drawn.at("kolmogorov_distance").get<double>() < first / 5);
  }

  const std::string html = read_file("report/report.html");
  BOOST_TEST(html.find("<svg") < html.find("Passed"));
  BOOST_TEST(html.find("Contents") < html.find("The paper that derives"));
  BOOST_TEST(html.find("The paper that derives") < html.find("correct digits in the region"));
  BOOST_TEST((!contains(html, "<script") && !contains(html, "http")));
  check_commands(report);
}

BOOST_FIXTURE_TEST_CASE(a_users_own_law_is_studied_alike_on_any_number_of_threads, Shell) {
  BOOST_TEST_REQUIRE(run("rmtcert verify --n0 2 --n1 1 --m 3 --activation tanh --output a/b") == 0, output);
  const Json report = Json::parse(read_file("a/b/report.json"));
  BOOST_TEST(report.at("models").size() == 1U);
  BOOST_TEST(report.at("models")[0].at("parameters").at("phi") == 2.0 / 3);
  BOOST_TEST(run(report.at("command").get<std::string>() + " --threads 1") == 0);
  BOOST_TEST((read_file("report/report.json") == read_file("a/b/report.json")));
  check_commands(report);
}

BOOST_FIXTURE_TEST_CASE(bad_input_is_refused_by_name, Shell) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"--phi 1 --psi 1 --eta 1 --zeta 2", "zeta"},      {"--phi 1 --eta 1 --zeta 1", "--psi"},
      {"--phi 1 --psi 1 --eta 1e400 --zeta 0", "--eta"}, {"--phi 1 --psi 1 --eta 1 --zeta 1 --sigma-w 2", "--sigma-w"},
      {"--phi 1 --psi 1 --case dyson/0", "--case"},      {"--phi 1 --psi 1 --output output.txt", "--output"}};
  for (const auto& [options, cause] : cases) {
    BOOST_TEST(run("rmtcert verify " + options) == 2, options);
    BOOST_TEST(contains(output, cause), output);
    BOOST_TEST(!fs::exists("report"));
  }
}
