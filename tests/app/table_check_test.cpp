// Columns, options and exit codes, on tables in memory. The law is Marchenko-Pastur's on [0, 4] unless stated.
#include "app/check/table_check.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numeric>
#include <sstream>

namespace rmtcert::app {
namespace {

using Columns = std::vector<io::DataColumn>;

const std::string density = "quartic density --phi 1 --psi 1 --eta 1 --zeta 0";
const Array points{2, 0.8_q, 5};
const Array values{0.15915494309189535_q, 0.3183098861837907_q, 0};

/// Every option in `command` has a value.
TableCheck run(const std::string& command, Columns columns, std::vector<io::Row>* rows = nullptr) {
  std::istringstream words(command);
  std::string model;
  std::string quantity;
  words >> model >> quantity;
  catalog::Arguments arguments;
  for (std::string name, value; words >> name >> value;) arguments.set(name.substr(2), value);
  io::DataTable table{"<my>.csv", std::move(columns)};
  table.lines.resize(table.columns.front().values.size());
  std::iota(table.lines.begin(), table.lines.end(), 2);
  TableCheck check(catalog::find_entry(model, quantity), arguments, table);
  check.run([&](std::span<const io::Row> batch) {
    if (rows != nullptr) rows->insert(rows->end(), batch.begin(), batch.end());
  });
  return check;
}

int exit_of(const std::string& command, Columns columns) {
  return static_cast<int>(run(command, std::move(columns)).exit());
}

void require_error(const std::string& command, Columns columns, const std::string& part) {
  try {
    (void)run(command, std::move(columns));
    BOOST_ERROR("no error with " << part);
  } catch (const InputError& error) {
    BOOST_TEST(std::string(error.what()).find(part) != std::string::npos, error.what());
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(table_checks)

BOOST_AUTO_TEST_CASE(columns_are_found_by_header_by_option_or_in_order) {
  BOOST_TEST(exit_of(density, {{"Density", values}, {"seed", points}, {" X", points}}) == 0);
  BOOST_TEST(exit_of(density, {{"", points}, {"", values}}) == 0);
  BOOST_TEST(exit_of(density + " --columns x=3,density=1", {{"", values}, {"", values}, {"", points}}) == 0);
  BOOST_TEST(exit_of(density + " --columns density=rho", {{"x", points}, {"rho", values}, {"density", points}}) == 0);
  BOOST_TEST(exit_of(density + " --x 2,0.8,5", {{"", values}}) == 0);
  BOOST_TEST(exit_of(density + " --edge 2", {{"offset", {-2, -3.2_q, 1}}, {"x", points}, {"density", values}}) == 0);
  BOOST_TEST(exit_of(density, {{"x", points}, {"density", points}}) == 1);
}

BOOST_AUTO_TEST_CASE(doubt_about_columns_is_an_error) {
  require_error(density, {{"", points}, {"", values}, {"", values}}, "--columns x=1,density=2");
  require_error(density, {{"x", points}, {"rho", values}}, "no column is named density");
  require_error(density, {{"x", points}, {"X", points}, {"density", values}}, "both named x");
  require_error(density + " --columns x=1,density=3", {{"", points}, {"", values}}, "no column");
  require_error(density + " --columns x=1,rho=2", {{"", points}, {"", values}}, "none of x, density");
  require_error(density + " --x 2", {{"x", points}, {"density", values}}, "give it once");
  require_error(density + " --x 1,2", {{"density", values}}, "one for each of the 3 rows");
  require_error(density, {{"x", points, {{1, NAN}}}, {"density", values}}, "line 3: x is not");
  require_error(density, {{"x", points}, {"density", {}, {}, "it holds text"}}, "it holds text");
  require_error(density, {{"x", {}}, {"density", {}}}, "no rows");
  require_error(density + " --rtol -1", {{"", points}, {"", values}}, "--rtol");
  require_error(density + " --given float", {{"", points}, {"", values}}, "--given");
  require_error("dyson logdet --phi 1 --psi 1", {{"", {1, -1}}, {"", {0, 0}}}, "<my>.csv, line 3");
}

BOOST_AUTO_TEST_CASE(the_numbers_are_binary64_unless_they_are_too_long) {
  const auto given = [](const std::string& options, int digits, const Rational& x = 2) {
    const auto check = run(density + options, {{"x", {x}}, {"density", {0}, {}, "", digits}});
    return std::string(to_string(check.request().tolerance.given));
  };
  BOOST_TEST(given("", 19) == "binary64");
  BOOST_TEST(given("", 20) == "exact");
  BOOST_TEST(given("", 1, 1e-900_q) == "exact");
  BOOST_TEST(given(" --rtol 1e-16", 19) == "binary64");
  BOOST_TEST(given(" --rtol 9e-17", 19) == "exact");
  BOOST_TEST(given(" --given binary64", 30) == "binary64");

  // Just above a tie between two floats, by less than a double shows.
  const auto check = run(density + " --given binary32", {{"", {1 + 0x1p-24_q + 0x1p-80_q}}, {"", {0}}});
  BOOST_TEST(check.request().claims.coordinates[0][0] == 1 + 0x1p-23_q);
}

BOOST_AUTO_TEST_CASE(exit_codes) {
  const Columns at_edge{{"x", {4}}, {"density", {1e-9_q}}};
  BOOST_TEST(exit_of(density, at_edge) == 0);
  BOOST_TEST(exit_of(density + " --strict true", at_edge) == 1);
  BOOST_TEST(exit_of(density + " --strict true --atol 1e-8", at_edge) == 0);
  BOOST_TEST(exit_of(density, {{"x", points}, {"density", values, {{2, NAN}}}}) == 1);
}

BOOST_AUTO_TEST_CASE(a_ridge_may_come_from_an_option_or_either_column) {
  // For the identity with p = n and gamma = 1/2, kappa = 1 and df1 = n / 2.
  const std::string kappa = "ridge kappa --eigenvalues 1 --multiplicities 4";
  BOOST_TEST(exit_of(kappa + " --lambda 2", {{"", {4}}, {"", {1}}}) == 0);
  BOOST_TEST(exit_of(kappa, {{"n", {4}}, {"lambda", {2}}, {"kappa", {1}}}) == 0);
  BOOST_TEST(exit_of(kappa + " --n 4", {{"gamma", {0.5_q}}, {"kappa", {1}}, {"df1", {2}}}) == 0);
  BOOST_TEST(exit_of(kappa + " --n 4", {{"gamma", {0.5_q}}, {"kappa", {1}}, {"df1", {3}}}) == 1);
  require_error(kappa + " --lambda 2", {{"n", {4}}, {"gamma", {2}}, {"kappa", {1}}}, "conflicts");
}

BOOST_AUTO_TEST_CASE(a_table_without_coordinates_must_have_every_row) {
  const std::string edges = "quartic edges --phi 4 --psi 1 --eta 1 --zeta 0";  // an atom, and [1, 9]
  BOOST_TEST(exit_of(edges, {{"left", {0, 1}}, {"right", {0, 9}}}) == 0);
  BOOST_TEST(exit_of(edges, {{"", {0, 1}}, {"", {0, 9}}, {"", {0.75_q, 0.25_q}}}) == 0);
  BOOST_TEST(exit_of(edges, {{"left", {0}}, {"right", {0}}}) == 1);
  BOOST_TEST(exit_of(edges, {{"left", {0, 1, 10}}, {"right", {0, 9, 11}}}) == 1);
  BOOST_TEST(exit_of(edges, {{"left", {1}}, {"right", {9}}}) == 0);
  BOOST_TEST(exit_of(edges, {{"left", {1}}, {"right", {8}}}) == 1);
  const auto scaled_up = run(edges, {{"left", {1}}, {"right", {9}}, {"mass", {1}}});
  BOOST_TEST(scaled_up.heading().notes.back().find("atom") != std::string::npos);
  BOOST_TEST(scaled_up.result().diagnoses.at(0).kind == "missing-atom");
}

BOOST_AUTO_TEST_CASE(rows_sections_and_report) {
  std::vector<io::Row> rows;
  const auto check = run(density, {{"x", points}, {"density", {values[0], 0.32_q, 0}}}, &rows);
  const std::vector<std::string> columns{"x", "density", "given", "correct_digits", "ulps", "verdict"};
  BOOST_TEST(check.heading().columns == columns);
  BOOST_TEST(std::get<long>(rows.at(1).at(3)) == 2);
  BOOST_TEST(std::get<std::string>(rows.at(1).at(5)) == "wrong");
  BOOST_TEST(std::get<long>(check.sections().at(0).rows.at(0).at(0)) == 3);  // the worst row's line
  BOOST_TEST(check.conclusion() == "failed: 1 wrong, 2 ok of 3 rows");
  const std::string html = check.page().html();
  BOOST_TEST(html.find("<my>") == std::string::npos);
  for (const char* part : {"&lt;my&gt;.csv", "Claimed and true density", "Correct digits"}) {
    BOOST_TEST(html.find(part) != std::string::npos, part);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::app
