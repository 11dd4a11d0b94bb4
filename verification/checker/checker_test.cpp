// Every expected value is a closed form. At phi = psi = eta = 1 and zeta = 0 the law is Marchenko-Pastur's on [0, 4],
// where G = (1 - sqrt(1 - 4/z)) / 2; the other sign is the wrong root.
#define BOOST_TEST_MODULE checker
#include "checker.hpp"

#include <boost/test/unit_test.hpp>
#include <sstream>

#include "exact.hpp"

namespace {

using Text = std::string;

const Text marchenko = R"("phi": "1", "psi": "1", "eta": "1", "zeta": "0")";

Text field(const Text& name, const Text& value, const Text& lower, const Text& upper) {
  return ", \"" + name + R"(": {"status": "certified", "value": ")" + value + R"(", "lower": ")" + lower +
         R"(", "upper": ")" + upper + "\"}";
}
Text exactly(const Text& name, const Text& value) { return field(name, value, value, value); }
Text at(const Text& x) { return R"("x": ")" + x + "\""; }

Text outcome(const Text& model, const Text& quantity, const Text& parameters, const Text& row,
             const Text& accuracy = R"("digits": 6)") {
  std::istringstream file(R"({"schema": "rmtcert/1", "model": ")" + model + R"(", "quantity": ")" + quantity +
                          R"(", "parameters": {)" + parameters + "}, " + accuracy + R"(, "rows": [{)" + row + "}]}");
  checker::Tally tally;
  checker::check_file(file, "file", tally);
  if (tally.proved == 1) return "proved";
  return !tally.refuted.empty() ? "refuted" : !tally.unsettled.empty() ? "unsettled" : "not covered";
}

Text density(const Text& row) { return outcome("quartic", "density", marchenko, row); }
Text stieltjes(const Text& row, const Text& imag = "0") {
  return outcome("quartic", "stieltjes", marchenko + R"(, "imag": ")" + imag + "\"", row);
}

}  // namespace

BOOST_AUTO_TEST_CASE(reads_numbers_and_encloses_pi) {
  using checker::Q;
  BOOST_TEST(checker::Written("-0.025e2").value == Q(-5, 2));
  BOOST_TEST(checker::Written("0.025e2").unit == Q(1, 10));
  BOOST_TEST(checker::Written("-0x1.8p-3").value == Q(-3, 16));
  BOOST_TEST(checker::Written("2/6").value == Q(1, 3));
  BOOST_CHECK_THROW(checker::Written("nan"), std::invalid_argument);
  BOOST_TEST(checker::simplest(Q(31, 100), Q(7, 20)) == Q(1, 3));
  const auto [lower, upper] = checker::pi(200);
  BOOST_TEST(lower > checker::Written("3.14159265358979323846264338327950288419716939937510").value);
  BOOST_TEST(upper < checker::Written("3.14159265358979323846264338327950288419716939937511").value);
}

BOOST_AUTO_TEST_CASE(a_density_must_keep_every_clause) {  // 1 / (2 pi) = 0.15915494...
  BOOST_TEST(density(at("2") + field("density", "0.159155", "0.1591549", "0.1591550")) == "proved");
  BOOST_TEST(density(at("2") + field("density", "0.159155", "0.15915495", "0.1591550")) == "refuted");
  BOOST_TEST(density(at("2") + field("density", "0.159155", "0.1591549", "0.15915494")) == "refuted");
  BOOST_TEST(density(at("2") + field("density", "0.159156", "0.1591549", "0.1591550")) == "refuted");
  BOOST_TEST(density(at("2") + field("density", "0.159155", "0.15915", "0.15916")) == "refuted");
  BOOST_TEST(density(at("2") + field("density", "0.16", "0.1591549", "0.1591550")) == "refuted");
  BOOST_TEST(density(at("2") + exactly("density", "0")) == "refuted");
  for (const Text x : {"4", "5", "-1", "4.00000000000000000000000000000000001"}) {
    BOOST_TEST(density(at(x) + exactly("density", "0")) == "proved");
  }
  BOOST_TEST(density(at("3.99999999999999999999999999999999999") + exactly("density", "0")) == "refuted");
}

BOOST_AUTO_TEST_CASE(each_wrong_root_is_refuted) {
  const Text real = exactly("im", "0");
  BOOST_TEST(stieltjes(at("2") + exactly("re", "0.5") + exactly("im", "-0.5")) == "proved");
  BOOST_TEST(stieltjes(at("2") + exactly("re", "0.5") + exactly("im", "0.5")) == "refuted");
  BOOST_TEST(stieltjes(at("6.25") + exactly("re", "0.2") + real) == "proved");
  BOOST_TEST(stieltjes(at("6.25") + exactly("re", "0.8") + real) == "refuted");
  BOOST_TEST(stieltjes(at("-0.5") + exactly("re", "-1") + real) == "proved");
  BOOST_TEST(stieltjes(at("-0.5") + exactly("re", "2") + real) == "refuted");
  BOOST_TEST(stieltjes(at("4") + exactly("re", "0.5") + real) == "proved");
  // z = 1 / (G (1 - G)) is 1/2 + i/2 at G = -i, and at G = 1 + i.
  BOOST_TEST(stieltjes(at("0.5") + exactly("re", "0") + exactly("im", "-1"), "0.5") == "proved");
  BOOST_TEST(stieltjes(at("0.5") + exactly("re", "1") + exactly("im", "1"), "0.5") == "refuted");
  BOOST_TEST(stieltjes(at("0.5") + exactly("re", "0") + exactly("im", "1"), "-0.5") == "proved");
}

BOOST_AUTO_TEST_CASE(the_dyson_system_gives_fuss_catalan) {
  // z M = (1 + M)^3 at z = 8 has the roots 1, sqrt(5) - 2 and -sqrt(5) - 2. The second gives G = 0.15450849...
  const Text ones = R"("phi": "1", "psi": "1")";
  const auto g = [&](const Text& re) { return outcome("dyson", "stieltjes", ones, at("8") + re + exactly("im", "0")); };
  BOOST_TEST(g(field("re", "0.154508", "0.1545084", "0.1545085")) == "proved");
  BOOST_TEST(g(exactly("re", "0.25")) == "refuted");
  BOOST_TEST(g(field("re", "-0.404508", "-0.4045085", "-0.4045084")) == "refuted");
  const Text from_zero = R"("status": "certified")" + exactly("left", "0");
  BOOST_TEST(outcome("dyson", "edges", ones, from_zero + exactly("right", "6.75")) == "proved");
  BOOST_TEST(outcome("dyson", "edges", ones, from_zero + exactly("right", "6.76")) == "refuted");
}

BOOST_AUTO_TEST_CASE(an_edge_needs_a_change_of_density) {  // (1 -+ sqrt(1/2))^2
  const auto edges = [](const Text& left) {
    return outcome("quartic", "edges", R"("phi": "1", "psi": "2", "eta": "1", "zeta": "0")",
                   R"("status": "certified")" + left + field("right", "2.91421", "2.914213", "2.914214"));
  };
  BOOST_TEST(edges(field("left", "0.0857864", "0.08578643", "0.08578644")) == "proved");
  BOOST_TEST(edges(field("left", "0.0857864", "0.08578644", "0.08578645")) == "unsettled");
}

BOOST_AUTO_TEST_CASE(kappa_is_the_root_with_a_positive_slope) {
  const auto kappa = [](const Text& spectrum, const Text& point, const Text& claimed) {
    return outcome("ridge", "kappa", spectrum, point + claimed);
  };
  // For the identity with p = n and gamma = 1/2, kappa^2 - kappa/2 - 1/2 = 0: the roots are 1 and -1/2.
  const Text identity = R"("eigenvalues": ["1"], "multiplicities": ["4"])";
  const Text half = R"("n": "4", "gamma": "0.5")";
  BOOST_TEST(kappa(identity, half, exactly("kappa", "1") + exactly("df1", "2") + exactly("df2", "1")) == "proved");
  BOOST_TEST(kappa(identity, half, exactly("kappa", "1") + exactly("df1", "2") + exactly("df2", "2")) == "refuted");
  BOOST_TEST(kappa(identity, half, exactly("kappa", "-0.5")) == "refuted");
  BOOST_TEST(kappa(identity, R"("n": "4", "lambda": "2")", exactly("kappa", "1")) == "proved");
  BOOST_TEST(kappa(identity, R"("n": "4", "gamma": "0")", exactly("kappa", "0")) == "proved");
  BOOST_TEST(kappa(identity, R"("n": "2", "gamma": "0")", exactly("kappa", "0")) == "refuted");
  // A negative eigenvalue adds a change of sign just above its pole.
  const Text indefinite = R"("eigenvalues": ["1", "-1e-9"], "multiplicities": ["200", "1"])";
  const Text small = R"("n": "100", "gamma": "0.001")";
  BOOST_TEST(kappa(indefinite, small, field("kappa", "1.00200", "1.001998", "1.001999")) == "proved");
  BOOST_TEST(kappa(indefinite, small, field("kappa", "1.00000e-9", "1e-9", "1.0000001e-9")) == "refuted");
}

BOOST_AUTO_TEST_CASE(a_double_must_be_correctly_rounded_with_ties_to_even) {
  // kappa = 3 lambda, which for the double nearest 0.1 is half-way between 0.3 and the next double.
  const auto kappa = [](const Text& value) {
    return outcome("ridge", "kappa", R"("eigenvalues": ["0x1.999999999999ap-4"], "multiplicities": ["4"])",
                   R"("n": "1", "gamma": "0")" + field("kappa", value, "0.29999999999999998", "0.30000000000000005"),
                   R"("digits": 16, "double": true)");
  };
  BOOST_TEST(kappa("0.30000000000000004") == "proved");
  BOOST_TEST(kappa("0.3") == "refuted");
}

BOOST_AUTO_TEST_CASE(what_it_does_not_know_is_not_called_proved) {
  BOOST_TEST(outcome("quartic", "cdf", marchenko, at("4") + exactly("cdf", "1")) == "not covered");
  BOOST_TEST(outcome("quartic", "density", marchenko + R"(, "edge": "1")", at("5") + exactly("density", "0")) ==
             "not covered");
  BOOST_CHECK_THROW(density(at("two") + exactly("density", "0")), std::invalid_argument);
}
