// A LIST on the command line.
#include "io/list.hpp"

#include "io/support.hpp"

using namespace rmtcert;
using namespace rmtcert::io;
using namespace rmtcert::test;

namespace {
std::string entries(const std::string& text) { return show(parse_list(text).to_array()); }
}  // namespace

BOOST_AUTO_TEST_SUITE(lists)

BOOST_AUTO_TEST_CASE(entries_and_linear_ranges_are_exact) {
  BOOST_TEST(entries("-0.1, 1/3,0x1.8p1") == "-0.1 1/3 3");
  BOOST_TEST(entries("1:0:4") == "1 2/3 1/3 0");
  BOOST_TEST(entries("2:5:1") == "2");
  BOOST_TEST(parse_list("1:1e9:1e9").at(123'456'788) == 123'456'789);
}

BOOST_AUTO_TEST_CASE(inner_points_of_a_log_range_have_17_digits) {
  BOOST_TEST(entries("0.01:100:5:log") == "0.01 0.1 1 10 100");
  BOOST_TEST(entries("-1:-3:3:log") == "-1 -1.7320508075688773 -3");
  BOOST_TEST(entries("1/3:3:3:log") == "1/3 1 3");
}

BOOST_AUTO_TEST_CASE(bad_lists_name_their_cause) {
  const std::vector<std::pair<std::string, std::string>> cases{{"", "empty"},
                                                               {"1,,2", "empty entry"},
                                                               {"1:2", "not a range"},
                                                               {"1:2:3:lin", "not a range"},
                                                               {"1:2:0", "count"},
                                                               {"1:2:2.5", "count"},
                                                               {"1:2:1e30", "count"},
                                                               {"0:1:3:log", "of one sign"},
                                                               {"0:1:1e9", "past the limit"},
                                                               {"1,nan", "nan"},
                                                               {"absent.csv", "cannot be read"},
                                                               {"absent", "nor is there a file"}};
  for (const auto& one : cases) BOOST_TEST(has(refusal([&] { return entries(one.first); }), one.second));
}

BOOST_FIXTURE_TEST_CASE(a_path_may_hold_commas_and_colons, Scratch) {
  BOOST_TEST(entries(write("1,2:3", "x\n4\n5\n")) == "4 5");
  BOOST_TEST(entries(path("1,2:3") + ":x") == "4 5");
}

BOOST_AUTO_TEST_CASE(the_quick_doubles_of_a_range_are_its_entries_rounded) {
  for (const char* text : {"0:3:1000", "-0.7:1e-3:777", "1/3:9e11:1001", "5:5:1", "1e-30:1:10"}) {
    const rmtcert::io::List list = rmtcert::io::parse_inline_list(text);
    BOOST_TEST(static_cast<bool>(list.nearest) == (list.size != 10));
    for (std::size_t i = 0; list.nearest && i < list.size; ++i)
      BOOST_TEST_REQUIRE(list.nearest(i) == list.at(i).to_double());
  }
}

BOOST_AUTO_TEST_CASE(a_log_range_gives_the_doubles_nearest_its_entries) {
  for (const char* text : {"1e-3:1e3:601:log", "-7/3:-1e-140:500:log", "1e299:1e-299:300:log", "5:5:20:log",
                           "1:1.0000000000001:300:log", "0.3:2e5:100000000:log"}) {
    const io::List list = io::parse_inline_list(text);
    for (std::size_t index = 0; index < list.size; index += list.size / 1000 * 7 + 1) {
      BOOST_TEST_REQUIRE(list.nearest(index) == list.at(index).to_double());
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
