#include "app/plot.hpp"

#include <boost/test/unit_test.hpp>

#include "numeric/quantity_definition.hpp"

using namespace rmtcert;

namespace {

std::size_t count(const std::string& text, const std::string& part) {
  std::size_t found = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++found;
  return found;
}

/// The page for a grid of this many n and gamma.
std::string page_of(int sizes, int ridges) {
  const Quantity quantity({.name = "error", .coordinates = {"n", "gamma"}, .fields = {"kappa", "error"}});
  const auto value = [](int x) { return Value(detail::Enclosure::exactly(x, 64), {}, 64); };
  std::vector<io::Row> rows;
  for (int n = 1; n <= sizes; ++n) {
    for (int gamma = 1; gamma <= ridges; ++gamma)
      rows.push_back({Rational(n), Rational(gamma), value(gamma), value(n + gamma)});
  }
  const std::vector<app::Marker> markers{{2, 3, "optimum"}};
  return app::plot_page({{"ridge", "error"}}, quantity, {.columns = {"n", "gamma", "kappa", "error"}}, rows, markers)
      .html();
}

}  // namespace

BOOST_AUTO_TEST_CASE(curves_run_along_the_coordinate_that_varies_most) {
  const std::string learning_curves = page_of(9, 2), ridge_curves = page_of(2, 9);
  BOOST_TEST(count(learning_curves, ">gamma = 2</text>") == 2U);
  BOOST_TEST(count(learning_curves, "<circle") == 0U);
  BOOST_TEST(count(ridge_curves, ">n = 2</text>") == 2U);
  BOOST_TEST(count(ridge_curves, "<circle") == 1U);
}

BOOST_AUTO_TEST_CASE(a_large_grid_says_what_it_leaves_out) {
  const std::string page = page_of(30, 20);
  BOOST_TEST(count(page, "7 of the 20 values of gamma") == 1U);
  BOOST_TEST(count(page, "<tr>") == 201U);
  BOOST_TEST(count(page_of(1, 1), "<svg") == 0U);
}
