// Network files, and the options that describe an activation.
#include <unistd.h>

#include <boost/test/unit_test.hpp>
#include <filesystem>
#include <fstream>

#include "catalog/activation.hpp"
#include "catalog/network.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "support/agreement.hpp"

namespace {

using namespace rmtcert;

catalog::Arguments given(const std::map<std::string, std::string>& options) {
  catalog::Arguments arguments;
  for (const auto& [name, text] : options) arguments.set(name, text);
  return arguments;
}

void check_refused(const std::string& text, const std::string& cause) {
  catalog::Arguments arguments = given({{"network", text}});
  BOOST_TEST_CONTEXT(cause) {
    BOOST_CHECK_EXCEPTION((void)catalog::read_network(arguments), InputError, [&](const InputError& error) {
      return std::string(error.what()).find(cause) != std::string::npos;
    });
  }
}

std::string student(const std::string& members) { return R"({"student": [{)" + members + "}]}"; }

}  // namespace

BOOST_AUTO_TEST_CASE(options_give_the_scales_and_the_slope) {
  catalog::Arguments good =
      given({{"sigma-w", "3"}, {"variance-x", "1/2"}, {"activation", "leaky_relu"}, {"slope", "0.25"}});
  BOOST_TEST((catalog::read_variances(good) == std::pair(9_q, 0.5_q)));
  BOOST_TEST(catalog::read_activation(good)(-4) == -1.0);
  for (catalog::Arguments bad :
       {given({{"sigma-w", "1"}, {"variance-w", "1"}}), given({{"sigma-x", "-1"}}), given({{"variance-w", "0"}})}) {
    BOOST_CHECK_THROW((void)catalog::read_variances(bad), InputError);
  }
  catalog::Arguments stray = given({{"activation", "tanh"}, {"slope", "0.25"}});
  BOOST_CHECK_THROW((void)catalog::read_activation(stray), InputError);
}

BOOST_AUTO_TEST_CASE(numbers_in_a_network_file_are_exact_as_typed) {
  const std::string text = student(R"("weights": [[0.1, "1/3"]], "activation": "leaky_relu", "slope": 0.2)");
  const Layer exact = catalog::parse_network(text, nullptr).network.student.at(0);
  BOOST_TEST((exact.weights(0, 0) == 0.1_q && exact.weights(0, 1) == Rational(1, 3)));
  BOOST_TEST(exact.activation.text() == "leaky_relu(0.2)");
  const Layer rounded = catalog::parse_network(text, nullptr, Accuracy::binary64()).network.student.at(0);
  BOOST_TEST(rounded.weights(0, 0) == Rational::from_double(0.1));
}

BOOST_AUTO_TEST_CASE(a_network_is_read_beside_its_file_and_again_from_its_record) {
  const auto folder = std::filesystem::temp_directory_path() / ("rmtcert-network-" + std::to_string(getpid()));
  std::filesystem::create_directories(folder);
  std::ofstream(folder / "w.csv") << "1,2\n0,3\n";
  std::ofstream(folder / "net.json") << R"({"student": [{"weights": "w.csv", "activation": "identity"}],
      "teacher": [{"weights": [[1, 1]], "activation": "2*x"}], "input_covariance": [[2, 1], [1, 4]]})";
  catalog::Arguments first = given({{"network", (folder / "net.json").string()}});
  const Linearization read = catalog::read_network(first);
  std::filesystem::remove_all(folder);

  catalog::Arguments second;
  for (const auto& [name, value] : first.parameters()) second.set(name, value);
  for (const Linearization& network : {read, catalog::read_network(second)}) {
    const std::vector<Ball> phi = network.phi().enclose(64);  // 2 W Sigma V^T
    BOOST_TEST((phi.size() == 2 && phi[0].contains(26) && phi[1].contains(30) && phi[0].accurate_bits() > 50));
  }
  BOOST_CHECK_NO_THROW(second.require_all_read());
}

BOOST_AUTO_TEST_CASE(coefficients_are_a_quantity_for_recheck) {
  catalog::Arguments arguments = given({{"network", student(R"("weights": [[1], [2]], "activation": "x^2")")}});
  const Quantity quantity = catalog::find_entry("linearize", "").make(arguments);
  const std::vector<Value> second = quantity.evaluate(std::vector<Rational>{1}, Accuracy::digits(50));
  BOOST_TEST((test::agrees(second.at(0), 4_q) && test::agrees(second.at(2), 32_q) && test::agrees(second.at(3), 4_q)));
  BOOST_CHECK_THROW((void)quantity.evaluate(std::vector<Rational>{2}), InputError);
}

BOOST_AUTO_TEST_CASE(a_bad_network_file_is_refused_with_the_place_and_cause) {
  check_refused("no-such-network.json", "no-such-network.json: ");
  check_refused("{\n\"student\": [,]}", "line 2");
  check_refused("{}", "\"student\" is missing");
  check_refused(R"({"student": []})", "at least one layer");
  check_refused(R"({"student": [], "student": []})", "twice");
  check_refused(R"({"student": )" + std::string(10'000, '['), "nested too deeply");
  check_refused(student(R"("weights": [[1]], "activation": "tanh", "bias": [1])"), "student layer 1: the key \"bias\"");
  check_refused(student(R"("weights": [[1, 2], [3]], "activation": "tanh")"), "weights: row 2");
  check_refused(student(R"("weights": [[null]], "activation": "tanh")"), "expected a number");
  check_refused(student(R"("weights": "no-such-weights.npy", "activation": "tanh")"), "no-such-weights.npy");
  check_refused(student(R"("weights": [[1]])"), "activation");
  check_refused(student(R"("weights": [[1]], "activation": "1/x")"), "student layer 1: the activation '1/x'");
}
