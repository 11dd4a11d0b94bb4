#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <limits>

#include "report/page.hpp"
#include "report/ruler.hpp"
#include "report/thinning.hpp"

using namespace rmtcert;
using namespace rmtcert::report;

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

bool contains(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

std::string ticks_of(const Axis& axis, const std::vector<double>& values) {
  const Ruler ruler(axis, values);
  std::string text;
  for (const Tick& tick : ruler.ticks()) text += (text.empty() ? "" : " ") + tick.text;
  return text;
}

}  // namespace

BOOST_AUTO_TEST_CASE(ticks_are_round_numbers) {
  BOOST_TEST(ticks_of({}, {0, 1}) == "0 0.2 0.4 0.6 0.8 1");
  BOOST_TEST(ticks_of({}, {-3e-7, 2e-7}) == "−3e−7 −2e−7 −1e−7 0 1e−7 2e−7");
  BOOST_TEST(ticks_of({.scale = Scale::log}, {1, 100}) == "1 2 5 10 20 50 100");
  BOOST_TEST(ticks_of({.scale = Scale::log}, {1e-300, 1e300}) == "1e−300 1e−200 1e−100 1 1e100 1e200 1e300");
}

BOOST_AUTO_TEST_CASE(a_narrow_range_is_shown_as_an_offset) {
  const Ruler ruler({"x"}, std::vector{6.75, 6.75 + 1e-12});
  BOOST_TEST(ruler.label().starts_with("x − 6.7"));
  BOOST_TEST(ruler.ticks().size() >= 3U);
  for (const Tick& tick : ruler.ticks()) BOOST_TEST(tick.text.size() <= 10U);
}

BOOST_AUTO_TEST_CASE(an_automatic_axis_is_logarithmic_only_over_decades) {
  const Axis axis{.scale = Scale::automatic};
  BOOST_TEST(Ruler(axis, std::vector{1.0, 100.0, 1e4}).position(100) == 0.5, boost::test_tools::tolerance(1e-12));
  BOOST_TEST(Ruler(axis, std::vector{1.0, 500.0, 999.0}).position(500) == 0.5, boost::test_tools::tolerance(1e-12));
  BOOST_TEST(!std::isnan(Ruler(axis, std::vector{-1.0, 1.0, 100.0, 1e4}).position(-1)));
}

BOOST_AUTO_TEST_CASE(any_doubles_give_a_finite_drawing) {
  constexpr double largest = std::numeric_limits<double>::max(), least = std::numeric_limits<double>::denorm_min();
  const std::vector<std::vector<double>> lists{{},
                                               {0},
                                               {1, 1},
                                               {not_a_number, infinity},
                                               {-largest, largest},
                                               {least, largest},
                                               {least, 2 * least},
                                               {1, std::nextafter(1.0, 2.0)},
                                               {-1, not_a_number, 2, -infinity}};
  for (const std::vector<double>& values : lists) {
    for (const Scale scale : {Scale::linear, Scale::log, Scale::automatic}) {
      Chart chart{.x = {.scale = scale}, .y = {.scale = scale}, .markers = {{not_a_number}, {1, infinity}}};
      chart.series.push_back({"curve", Style::line_and_points, values, values, values});
      if (!values.empty())
        chart.series.push_back({"bins", Style::histogram, values, {values.begin() + 1, values.end()}});
      const std::string svg = to_svg(chart);
      BOOST_TEST((!contains(svg, "nan") && !contains(svg, "inf") && svg.size() < 10'000U), svg);
    }
  }
  BOOST_CHECK_THROW((void)to_svg({.series = {{.x = {1, 2}, .y = {1}}}}), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(thinning_keeps_peaks_and_gaps) {
  std::vector<Spot> spots;
  for (int i = 0; i < 100'000; ++i)
    spots.push_back({i / 1e5, i == 12'345 ? 1 : i > 50'000 && i < 60'000 ? not_a_number : 0.5});
  const std::vector<std::vector<Spot>> pieces = thin_curve(spots, 100);
  BOOST_TEST_REQUIRE(pieces.size() == 2U);
  BOOST_TEST(pieces[0].size() + pieces[1].size() <= 400U);
  BOOST_TEST(std::count_if(pieces[0].begin(), pieces[0].end(), [](Spot spot) { return spot.y == 1; }) == 1);
  BOOST_TEST(pieces[0].back().x == 0.5);
  BOOST_TEST(pieces[1].front().x == 0.6);
}

BOOST_AUTO_TEST_CASE(a_million_points_make_a_small_chart) {
  Series series{.style = Style::line_and_points};
  for (int i = 0; i < 1'000'000; ++i) {
    series.x.push_back(std::sin(i * 0.37));
    series.y.push_back(i % 7 == 0 ? not_a_number : std::cos(i * 1.1));
  }
  BOOST_TEST(to_svg({.series = {series}}).size() < 1'000'000U);
}

BOOST_AUTO_TEST_CASE(text_stays_text) {
  const std::string text = "<script>\"&'";
  Page page(text, text);
  page.heading(text);
  page.subheading(text);
  page.paragraph(text);
  page.callout(text);
  page.list(std::vector{text});
  page.code(text);
  page.begin_details(text);
  page.table({{text}, {{text}}, text});
  page.end_details();
  page.describe({.parameters = {{text, text}}, .notes = {text}});
  page.figure({text, {text}, {text}, {{text, Style::line, {0, 1}, {0, 1}}}, {{0.5, 0.5, text}}}, text);
  const std::string html = page.html();
  BOOST_TEST(contains(html, "&lt;script&gt;&quot;&amp;&#39;"));
  for (const char* banned : {"<script", "\"&'", "http", "href", "src=", "url("})
    BOOST_TEST(!contains(html, banned), banned);
}

BOOST_AUTO_TEST_CASE(cells_say_what_kind_of_number_they_hold) {
  const Value half(detail::Enclosure::exactly(Rational(1, 2), 64), Accuracy::digits(3), 64);
  const Value unknown(detail::Enclosure::unknown("no proof"), {}, 64);
  Page page("cells");
  page.table({{"a", "b", "c", "d"}, {{Rational(1, 3), half, unknown, io::Estimate{0.25}}}});
  for (const char* part : {">0.3333333333…<", ">0.5", ">undecided: no proof<", ">≈ 0.25<"})
    BOOST_TEST(contains(page.html(), part), part);
  BOOST_TEST(to_coordinate(half) == 0.5);
  BOOST_TEST(std::isnan(to_coordinate(unknown)));
}
