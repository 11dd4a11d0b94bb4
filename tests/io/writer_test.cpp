// The four formats, on one table that has every kind of cell.
#include <locale>
#include <nlohmann/json.hpp>

#include "io/support.hpp"
#include "io/table_writer.hpp"

using namespace rmtcert;
using namespace rmtcert::io;
using namespace rmtcert::test;

namespace {

const std::string awkward = "=a,\"b\"?\?/\n\xff";

Value value_near(const Rational& centre, const Rational& radius) {
  detail::Enclosure enclosure = detail::Enclosure::of(Ball(centre, 128).widened(Ball(radius, 128)));
  enclosure.reason = "too wide";
  return {enclosure, Accuracy::digits(5), 128};
}

struct Written {
  std::string out;
  std::string aside;
};

struct CommaDecimals : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  std::string do_grouping() const override { return "\1"; }
};

Written write_example(Format format, const std::string& path = "", const std::locale& locale = std::locale::classic()) {
  const Heading heading{"dyson",
                        "density",
                        {{"phi", "1/3"}, {"name", awkward}, {"matrix", Array(std::vector<double>{1, 0.5, -3, 0}, 2)}},
                        Accuracy::digits(5).with_max_bits(1000),
                        {"a convention"},
                        {"x", "density", "residual", "sampled", "class"}};
  const std::vector<Row> rows{
      {Rational(1, 3), value_near(Rational(2, 3), 1e-30_q), Ball(Rational(1, 3), 64), Estimate{0.25}, awkward},
      {Rational(2), value_near(Rational(1, 7), 1e-9_q), {}, {}, {}},
      {Rational(3), value_near(1, 0.5_q), {}, {}, {}},
      {Rational(4), Value(detail::Enclosure::infinite(1), Accuracy::digits(5), 64), {}, {}, {}}};
  const std::vector<Section> sections{{"summary", {"rows"}, {{1234L}}, false}, {"diagnosis", {"kind"}, {}}};
  std::ostringstream out;
  std::ostringstream aside;
  out.imbue(locale);
  const auto writer = make_writer(format, heading, out, aside, path);
  BOOST_TEST(out.str().empty());
  writer->write(std::span(rows).first(1));
  writer->write(std::span(rows).subspan(1));
  writer->finish(sections);
  return {out.str(), aside.str()};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(writers)

BOOST_AUTO_TEST_CASE(json_holds_the_whole_record) {
  using nlohmann::json;
  const json read = json::parse(write_example(Format::json).out);
  BOOST_TEST((read["schema"] == "rmtcert/1" && read["digits"] == 5 && read["max_bits"] == 1000));
  BOOST_TEST(read["parameters"]["matrix"].dump() == R"([["0x1p+0","0x1p-1"],["-0x1.8p+1","0x0p+0"]])");
  const json& row = read["rows"][0];
  BOOST_TEST((row["x"] == "1/3" && row["status"] == "certified" && row["density"]["value"] == "0.66667"));
  BOOST_TEST(row["residual"].dump() == R"({"lower":"0.33333","upper":"0.33334"})");
  BOOST_TEST(row["sampled"].dump() == R"({"status":"estimated","value":"0.25"})");
  BOOST_TEST(row["class"].get<std::string>() == "=a,\"b\"?\?/\n\xef\xbf\xbd");
  BOOST_TEST((read["rows"][2]["status"] == "undecided" && read["rows"][2].contains("reason")));
  BOOST_TEST((read["rows"][3]["status"] == "infinite" && read["rows"][3]["density"]["lower"] == "inf"));
  BOOST_TEST((read["summary"].dump() == R"({"rows":1234})" && read["diagnosis"].dump() == "[]"));
}

BOOST_AUTO_TEST_CASE(csv_never_shows_an_undecided_value) {
  const auto [out, aside] = write_example(Format::csv);
  BOOST_TEST(out ==
             "x,density,residual,sampled,class\n"
             "0.3333333333333333333,0.66667,0.33334,0.25,\"'=a,\"\"b\"\"?\?/ \ufffd\"\n"
             "2,0.14286,nan,nan,nan\n3,nan,nan,nan,nan\n4,inf,nan,nan,nan\n");
  BOOST_TEST(has(aside, "row 3 is undecided (nan): too wide"));
  BOOST_TEST(has(aside, "estimated, not proved: sampled"));
  BOOST_TEST(has(aside, "a convention"));
}

BOOST_AUTO_TEST_CASE(the_table_is_aligned_and_marks_what_is_not_proved) {
  const std::string out = write_example(Format::table).out;
  BOOST_TEST(has(out, "# dyson density, 5 digits\n# name:\n#   =a,"));
  BOOST_TEST(has(out, "\n# phi = 1/3;"));
  BOOST_TEST(has(out, "matrix = a 2 x 2 matrix\n# a convention\nx    density  residual          sampled"));
  BOOST_TEST(has(out, "\n1/3  0.66667  [0.3333, 0.3334]  ~0.25"));
  BOOST_TEST(has(out, "\n3    [0."));
  BOOST_TEST(has(out, "undecided: too wide"));
}

BOOST_AUTO_TEST_CASE(a_locale_changes_nothing) {
  const std::locale commas(std::locale::classic(), new CommaDecimals);
  for (const Format format : {Format::table, Format::csv, Format::json, Format::cpp}) {
    BOOST_TEST(write_example(format, "", commas).out == write_example(format).out);
  }
}

BOOST_FIXTURE_TEST_CASE(headers_compile_together_and_claim_only_proved_doubles, Scratch) {
  write("a.hpp", write_example(Format::cpp).out);
  write("b.hpp", write_example(Format::cpp, "some/folder/default.hpp").out);
  const std::string source = write("use.cpp", R"(
    #include "a.hpp"
    #include "a.hpp"
    #include "b.hpp"
    namespace a = rmtcert_reference::dyson_density;
    static_assert(a::rows.size() == 4 && rmtcert_reference::default_::summary::rows[0].rows == 1234);
    static_assert(a::rows[0].density.rounded == 2.0 / 3 && a::rows[3].density.rounded == a::infinity);
    static_assert(a::rows[1].density.rounded != a::rows[1].density.rounded, "certified to 5 digits, but not rounded");
    static_assert(!a::rows[0].x.is_double && a::rows[1].x.is_double && a::parameters::phi.nearest == 1.0 / 3);
    static_assert(a::parameters::matrix[2].nearest == -3 && a::rows[0].class_[8] == '/');
  )");
  const char* compiler = std::getenv("CXX");
  const std::string flags = " -std=c++17 -fsyntax-only -Wall -Wextra -Wpedantic -Werror '" + source + "'";
  BOOST_TEST(std::system(((compiler != nullptr ? compiler : "c++") + flags).c_str()) == 0);
}

BOOST_AUTO_TEST_SUITE_END()
