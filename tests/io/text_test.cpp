// Text files as people save them: each gives the clean file's numbers, or a message with the line and the cause.
#include <cmath>

#include "io/grid.hpp"
#include "io/support.hpp"

using namespace rmtcert;
using namespace rmtcert::io;
using namespace rmtcert::test;

namespace {

using Texts = std::vector<std::string>;
using Cases = std::vector<std::pair<std::string, std::string>>;

Array list(const std::string& text) { return to_list(parse_grid(text, "f", "", Purpose::list)); }
Array matrix(const std::string& text) { return to_matrix(parse_grid(text, "f", "", Purpose::matrix)); }
DataTable table(const std::string& text) { return to_table(parse_grid(text, "f", "", Purpose::table)); }

std::string show_table(const std::string& text) {
  std::string shown;
  for (const DataColumn& column : table(text).columns) shown += column.name + "=" + show(column.values) + "|";
  return shown;
}

std::string utf16(const std::u16string& text, bool is_big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(is_big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(is_big_endian ? unit : unit >> 8);
  }
  return bytes;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(text_files)

BOOST_AUTO_TEST_CASE(every_spelling_of_a_table_gives_the_same_columns) {
  const Texts spellings{"x,density\n0.5,0.25\n1.5,-0.001\n",
                        "x,density\r\n0.5,0.25\r\n1.5,-0.001",
                        "x,density\r0.5,0.25\r1.5,-0.001\r",
                        "\xef\xbb\xbfx;density\n0.5;0.25\n1.5;-0.001\n",
                        "sep=;\nx;density\n0,5;0,25\n1,5;-1,0E-03\n",
                        "x\tdensity\n0,5\t0,25\n1,5\t-0,001\n",
                        "x density\n0,5 0,25\n1,5 -0,001\n",
                        "x\t\tdensity\n0.5\t\t0.25\n1.5\t-0.001\n",
                        "   x    density\n 0.5   .25\n+1.5  -1D-3\n",
                        "x, density\n1/2,\t0x1p-2\n1.5`20., \u22121.*^-3\n",
                        "# made by solve.py\n# x density\n5.0e-01 2.5e-01\n1.5e+00 -1.0e-03\n",
                        "# x density\n# phi 0.5\n0.5,0.25 # first\n# between\n1.5,-0.001\n# end\n",
                        "Results, 2024\nphi,0.5\n\nx,density\n\n0.5,0.25\n,\n1.5,-0.001\n\n",
                        "Density at phi = 0.5\nx density\n--- ---\n0.5 0.25\n1.5 -0.001\n",
                        "\"x\",\"density\"\n\"0,5\",\"0,25\"\n\"1,5\",\"-0,001\"\n",
                        "x,density\n(eV),(1/eV)\n0.5,0.25\n1.5,-0.001\n",
                        "```csv\nx,density\n0.5,0.25\n1.5,-0.001\n```\n",
                        "x,density,\n0.5,0.25,\n1.5,-0.001\n",
                        "Title,,\n,x,density\n,0.5,0.25\n,1.5,-0.001\n",
                        ",x,density\n7,0.5,0.25\n3,1.5,-0.001\n",
                        ",Unnamed: 0,x,density\n0,0,0.5,0.25\n1,1,1.5,-0.001\n",
                        "\"x\" \"density\"\n\"1\" 0.5 0.25\n\"2\" 1.5 -0.001\n",
                        "     x  density\n0  0.5    0.250\n1  1.5   -0.001\n",
                        "| x | density |\n|---|---|\n| 0.5 | 0.25 |\n| 1.5 | -0.001 |\n",
                        "x,density\n0.5,0.25\nx,density\n1.5,-0.001\n",
                        utf16(u"\ufeffx\tdensity\r\n0.5\t0.25\r\n1.5\t\u22120.001\r\n", false),
                        utf16(u"x,density\n0.5,0.25\n1.5,-0.001\n", true)};
  for (const std::string& text : spellings) {
    BOOST_TEST_CONTEXT(text) { BOOST_TEST(show_table(text) == "x=0.5 1.5|density=0.25 -0.001|"); }
  }
}

BOOST_AUTO_TEST_CASE(a_list_is_one_row_or_one_column) {
  const Texts spellings{"3\n0.5\n0.05\n",
                        "3,0.5,0.05",
                        "3 0.5 0.05\n",
                        "3;0,5;0,05;",
                        "3\n0,5\n0,05\n",
                        "[3, 0.5, 0.05]\n",
                        "my eigenvalues\n3\n.5\n5e-2",
                        "Spectrum of run 7\n3,0.5,0.05",
                        ",0\n0,3.0\n1,0.5\n2,0.05\n",
                        "0,3.0\n1,0.5\n2,0.05\n",
                        "index,value\n1,3\n2,0.5\n3,0.05"};
  for (const std::string& text : spellings) {
    BOOST_TEST_CONTEXT(text) { BOOST_TEST(show(list(text)) == "3 0.5 0.05"); }
  }
  BOOST_TEST(show(list("1,3\n")) == "1 3");
  BOOST_TEST(show(list("value\n1,5\n2,5\n")) == "1.5 2.5");
  BOOST_TEST(show(list("0\n0.5\n1\n")) == "0 0.5 1");
  BOOST_TEST(list("0.15-100\n")[0] == 0.15e-100_q);
  BOOST_TEST(show(to_list(parse_grid("x,y\n1,2\n3,4\n", "f", "Y", Purpose::list))) == "2 4");
}

BOOST_AUTO_TEST_CASE(a_matrix_keeps_every_row) {
  for (const std::string& text :
       Texts{"0,1\n1,0\n", ",0,1\n0,0,1\n1,1,0\n", ",a,b\na,0,1\nb,1,0\n", "0 1\n\n1 0", " 0 1\n0 0 1\n1 1 0\n"}) {
    BOOST_TEST_CONTEXT(text) { BOOST_TEST(show(matrix(text)) == "0 1; 1 0"); }
  }
}

BOOST_AUTO_TEST_CASE(doubtful_lists_are_refused_with_line_and_cause) {
  const Cases cases{{"", "f: holds no rows"},
                    {"# nothing\n\n", "f: holds no rows"},
                    {"1,5\n2,5\n", "line 1: '1,5' is ambiguous"},
                    {"0,5\n1,25\n2,75\n", "line 1: '0,5' is ambiguous"},
                    {"1,000\n2,500\n", "may be decimal or mark thousands"},
                    {"0\n0.5\n0.25\n", "line 1: '0' is ambiguous"},
                    {"1.O\n2\n3\n", "line 1: '1.O' is not a number"},
                    {"O.5\n2\n3\n", "line 1: 'O.5' is not a number"},
                    {"1\noops\n2\n3\n", "line 2: 'oops' is not a number"},
                    {"about 0.5\n2\n", "line 1: 'about 0.5' is not a number"},
                    {"\uff13\n2\n", "line 1: '\uff13' is not a number"},
                    {"value\noops\n2\n", "line 2: 'oops' is not a row"},
                    {"NA\n2\n", "line 1: the entry is missing"},
                    {"1\n#N/A\n2\n", "line 2: the entry is missing"},
                    {"#DIV/0!\n2\n", "line 1: the entry is missing, NaN or a spreadsheet's error"},
                    {"1\n\"\"\n2\n", "line 2: the entry is missing"},
                    {"1,,3\n", "line 1: the entry in column 2 is missing"},
                    {"1\n-inf\n", "line 2: the entry is infinite"},
                    {"1\n1/0\n", "f, line 2: "},
                    {"1\n1e999999999999\n", "f, line 2: "},
                    {"1 2\n3 4\n", "a list is one row or one column"},
                    {std::string("1\n2\n\0\0\0", 7), "zero bytes"}};
  for (const auto& one : cases) BOOST_TEST(has(refusal([&] { return list(one.first); }), one.second));
}

BOOST_AUTO_TEST_CASE(doubtful_matrices_are_refused_with_line_and_cause) {
  const Cases cases{{"1,2\n3\n4,5\n", "line 2: '3' has 1 field, but the rows from line 1 on have 2"},
                    {"1,2\n3,4,5\n6,7\n", "line 2: '3,4,5' has 3 fields"},
                    {"2\n1.5 2\n3 4\n", "line 2"},
                    {"0.5x,0.3\n1,2\n3,4\n", "line 1, column 1: '0.5x' is not a number"},
                    {"oops,0.3\n1,2\n3,4\n", "line 1, column 1: 'oops' is not a number"},
                    {"0.5;0.3\n1.5,2\n3.5,4\n", "line 2"},
                    {"1,2\na,b,c\n1,2,3\n4,5,6\n", "seems to begin above it, on line 1"},
                    {"x,y\noops\n1.5,2\n", "line 2: 'oops' is not a row"},
                    {"1.5,2\n3,4\nTotal\n", "line 3"},
                    {"0,1\n0.5,0.25\n", "line 1: '0,1' is ambiguous"},
                    {"x,y\n0,5,0,25\n", "line 2: has 4 fields, but the header on line 1 has 2"},
                    {"1.000;0,5\n2.000;0,25\n", "one may mark thousands"},
                    {"1,000\t2\n2,000\t3\n", "line 1: '1,000' is ambiguous"},
                    {"x,y\n", "no rows"}};
  for (const auto& one : cases) BOOST_TEST(has(refusal([&] { return matrix(one.first); }), one.second));
}

BOOST_AUTO_TEST_CASE(a_table_keeps_lines_digits_text_and_non_finite_entries) {
  const DataTable read = table("run,x,y\n\n\"a, \"\"b\"\"\",0.0250,\nc,1e3,-Inf\n# note\nd,2,nan\n");
  BOOST_TEST(read.lines == (std::vector<std::size_t>{3, 4, 6}));
  BOOST_TEST_REQUIRE(read.columns.size() == 3U);
  BOOST_TEST(has(read.columns[0].text_error, "f, line 3, column 1"));
  BOOST_TEST(show(read.columns[1].values) == "0.025 1000 2");
  BOOST_TEST(read.columns[1].significant_digits == 3);
  const auto& special = read.columns[2].non_finite;
  BOOST_TEST((std::isnan(special.at(0)) && special.at(1) == -INFINITY && std::isnan(special.at(2))));
}

BOOST_AUTO_TEST_CASE(a_named_column_may_be_all_missing) {
  BOOST_TEST(table("x\ty\n0.5\t\n1.5\t\n").columns.at(1).non_finite.size() == 2U);
}

BOOST_AUTO_TEST_CASE(names_that_may_be_a_remark_are_marked) {
  BOOST_TEST((table("# my data\n0.5 1\n").header_may_be_remark && table("My data\n0.5,1\n").header_may_be_remark));
  BOOST_TEST(!table("my,data\n0.5,1\n").header_may_be_remark);
}

BOOST_AUTO_TEST_CASE(the_points_of_a_series_are_not_taken_for_its_index) {
  BOOST_TEST(show_table(",density\n0.5,0.25\n1.5,2.0\n") == "=0.5 1.5|density=0.25 2|");
}

BOOST_AUTO_TEST_CASE(a_short_file_cannot_fill_memory) {
  std::string text;
  for (int row = 0; row < 30'000; ++row) text += "1e9999\n";
  BOOST_TEST(has(refusal([&] { return list(text); }), "exponents in the thousands"));
}

BOOST_AUTO_TEST_CASE(rows_far_past_the_sample_are_all_read) {
  std::string text = "x,y\n";
  for (int row = 0; row < 50'000; ++row) text += std::to_string(row) + ",0.5\n";
  const DataTable read = table(text);
  BOOST_TEST((read.columns.at(0).values[49'999] == 49'999 && read.lines.back() == 50'001));
  BOOST_TEST(has(refusal([&] { return table(text + "1\n"); }), "line 50002"));
}

BOOST_AUTO_TEST_SUITE_END()
