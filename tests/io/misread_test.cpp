// Files that could be taken for other numbers: each gives the right ones, with a note on what was skipped or settled.
#include <cmath>

#include "io/grid.hpp"
#include "io/support.hpp"
#include "io/text.hpp"

namespace rmtcert::test {
namespace {

struct Reading {
  std::string text;
  std::string numbers;
  std::string note;  ///< a part of the notes; empty if there must be none
};

void expect_readings(io::Purpose purpose, const std::vector<Reading>& readings, const std::string& key = "") {
  for (const Reading& reading : readings) {
    BOOST_TEST_CONTEXT(reading.text) {
      std::string numbers;
      std::string notes;
      const std::string message = refusal([&] {
        io::NumberGrid grid = io::parse_grid(reading.text, "f", key, purpose);
        notes = io::join(grid.notes, "\n");
        numbers = show(purpose == io::Purpose::list ? to_list(std::move(grid)) : to_matrix(std::move(grid)));
      });
      BOOST_TEST(message == "accepted");
      BOOST_TEST(numbers == reading.numbers);
      if (reading.note.empty()) BOOST_TEST(notes == "");
      BOOST_TEST(has(notes, reading.note));
    }
  }
}

void expect_refusals(io::Purpose purpose, const std::vector<std::pair<std::string, std::string>>& cases) {
  const auto convert = purpose == io::Purpose::list ? io::to_list : io::to_matrix;
  for (const auto& one : cases) {
    BOOST_TEST(has(refusal([&] { return convert(io::parse_grid(one.first, "f", "", purpose)); }), one.second));
  }
}

io::DataTable as_table(const std::string& text) { return to_table(io::parse_grid(text, "f", "", io::Purpose::table)); }

}  // namespace

BOOST_AUTO_TEST_SUITE(misreads)

BOOST_AUTO_TEST_CASE(a_failed_cell_is_no_comment_in_any_language) {
  for (const std::string cell : {"#ZAHL!", "#NV", "#WERT!", "#DIV/0!", "#¡VALOR!", "#¿NOMBRE?", "#ЧИСЛО!", "#N/D",
                                 "#SPILL!", "#NOM ?", "Err:502", "########"}) {
    BOOST_TEST_CONTEXT(cell) {
      for (const std::string delimiter : {";", ",", "\t"}) {
        const io::DataTable read = as_table(io::join({"y", "x\n0.5", "1\n" + cell, "2\n0.25", cell + "\n"}, delimiter));
        BOOST_TEST(read.lines == (std::vector<std::size_t>{2, 3, 4}));
        BOOST_TEST(
            (std::isnan(read.columns.at(0).non_finite.at(1)) && std::isnan(read.columns.at(1).non_finite.at(2))));
      }
      expect_refusals(io::Purpose::list, {{"ev\n4.5\n" + cell + "\n1.5\n", "line 3"},
                                          {cell + "\n4.5\n1.5\n", "line 1"},
                                          {"4.5\n1.5\n" + cell, "line 3"}});
    }
  }
  expect_readings(io::Purpose::list,
                  {{"######\n# my data\n######\n1\n#TODO! mend this\n2\n", "1 2", ""},
                   {"### 2024 ###\n1\n" + std::string(40, '#') + "\n2\n", "1 2", "lines 1, 3: skipped"}});
}

BOOST_AUTO_TEST_CASE(a_hash_or_a_line_break_may_be_part_of_a_field) {
  expect_readings(io::Purpose::list,
                  {{"x,# iters,ev,note\n1,4,0.5,try #2\n", "0.5", ""},
                   {"x,note,ev\n1,try #2,0.5\n2,#3,0.25\n3,c,2 # a, b\n", "0.5 0.25 2", ""},
                   {"ev,# iters\n0.5,3\n0.25,4\n", "0.5 0.25", ""},
                   {"x,ev # a, b\n1,0.5, # c, d\n2,0.25\n", "0.5 0.25", ""},
                   {"ev,note\n3,\"tried\n100,200\"\n2,c\n1,d\n", "3 2 1", "line 2: a field in quotes"},
                   {"note,ev\r\n\"a \"\"b\"\"\r\n\r\n# 7,8\r\n\",3\r\nc,2\r\n", "3 2", "line 2: a field in quotes"},
                   {"ev,\"long\nname\"\n3,1\n2,1\n", "3 2", ""},
                   {"ev,note\n3,5\" disk\n2,\"open\n1,\"d\"\n", "3 2 1", ""}},
                  "ev");
  BOOST_TEST(as_table("x,note\n1,\"a\nb\"\n2,c\n").lines == (std::vector<std::size_t>{2, 4}));
}

BOOST_AUTO_TEST_CASE(row_names_and_indexes_are_no_data) {
  const std::string numbers = "1.5 2; 3 4.5; 5 6";
  const std::string skipped = "column 1 was skipped";
  expect_readings(io::Purpose::matrix,
                  {{"\"1\" 1.5 2\n\"2\" 3 4.5\n\"3\" 5 6\n", numbers, skipped},
                   {"\"a\" \"b\"\n\"7\" 1.5 2\n\"2\" 3 4.5\n\"9\" 5 6\n", numbers, skipped},
                   {"\"a\" \"b\"\n\"p\" 1.5 2\n\"q\" 3 4.5\n\"r\" 5 6\n", numbers, skipped},
                   {"\"\";\"a\";\"b\"\n\"1\";1,5;2\n\"2\";3;4,5\n\"3\";5;6\n", numbers, skipped},
                   {"a\tb\n1\t1.5\t2\n2\t3\t4.5\n3\t5\t6\n", numbers, "line 1: 'a b' has one field fewer"},
                   {"a b\n1 1.5 2\n2 3 4.5\n3 5 6\n", numbers, skipped},
                   {"a,b\n8,1.5,2\n2,3,4.5\n5,5,6\n", numbers, skipped},
                   {"a b\np 1.5 2\nq 3 4.5\nr 5 6\n", numbers, skipped},
                   {"p,1.5,2\nq,3,4.5\nr,5,6\n", numbers, skipped},
                   {"index,a,b\n5,1.5,2\n0,3,4.5\n9,5,6\n", numbers, "('index') was skipped"},
                   {"a,b,Sample_ID\n1.5,2,17\n3,4.5,4\n5,6,9\n", numbers, "column 3 ('Sample_ID') was skipped"},
                   {"name,a,b,remark\np,1.5,2,\nq,3,4.5,odd\nr,5,6,\n", numbers, "('remark') was skipped"},
                   {",400,410\n0,1.5,2\n1,3,4.5\n2,5,6\n", numbers, "line 1: ',400,410' was taken as the names"},
                   {"id,400,410\n7,1.5,2\n1,3,4.5\n4,5,6\n", numbers, "('id') was skipped"},
                   {"\"400\",\"410\"\n1.5,2\n3,4.5\n5,6\n", numbers, "taken as the names"},
                   {",0.5,0.7\n0.5,2,1\n0.7,1,2\n", "2 1; 1 2", skipped},
                   {"\"a\" \"total\"\n\"a\" 2 1\n\"total\" 1 2\n", "2 1; 1 2", skipped}});
  expect_readings(io::Purpose::list, {{"\"x\"\n\"1\" 9\n\"2\" 7\n", "9 7", skipped},
                                      {"x\n1 9.5\n2 7\n", "9.5 7", skipped},
                                      {"ev,kind\n9,a\n7,b\n5,a\n", "9 7 5", "('kind') was skipped"}});
  BOOST_TEST(as_table("\"1\" 0.5 0.25\n\"2\" 1.5 0.5\n").columns.at(0).may_be_row_names);
  BOOST_TEST(as_table("x density\n1 0.5 0.25\n2 1.5 0.5\n").columns.at(2).name == "density");
  BOOST_TEST(as_table("id,x,y\n7,0.5,1\n9,1.5,2\n").columns.size() == 3U);
  expect_refusals(io::Purpose::matrix,
                  {{"a,sex\n1,m\n2,f\n3,m\n", "to leave out a column of text"},
                   {",1.5,2.5\n3,2.5,3.5\n7,5.5,6.5\n", "line 1: the entry in column 1 is missing"},
                   {"name,400,410\np,1.5,2.5\nq,3.5,4.5\n", "'name' is not a number"},
                   {"x,y\n1,0,5\n2,0,25\n", "the header on line 1 has 2"}});
}

BOOST_AUTO_TEST_CASE(a_row_of_totals_is_no_data) {
  expect_readings(io::Purpose::list,
                  {{"name,ev\na,12.5\nb,3.25\nTotal,15.75\n", "12.5 3.25", "line 4: skipped as a summary"},
                   {"rank,ev\n1,12.5\n2,3.25\nSumme:,15.8\n", "12.5 3.25", "line 4: skipped"},
                   {",ev\n0,4\n1,2\nmean,3\nstd,1.4\n", "4 2", "lines 4-5: skipped"},
                   {"name,ev\nAll,6\na,4\nb,2\n", "4 2", "line 2: skipped"},
                   {"name,ev\nAnn,4\nBob,2\nMax,3\n", "4 2 3", "line 4: taken as data"},
                   {"name,ev\na,4\nb,2\nc,1\n,7\n", "4 2 1 7", "line 5: taken as data, though it is about the sum"}},
                  "ev");
  expect_refusals(io::Purpose::list, {{"name,ev\na,4\nb,2\nTotal,9\n", "line 4: 'Total' is ambiguous"}});
  BOOST_TEST(as_table("kind,x,y\nbias,1,2\nnoise,1,3\ntotal,1,5\n").lines.size() == 3U);
}

BOOST_AUTO_TEST_CASE(a_skipped_line_that_could_be_data_is_noted) {
  expect_readings(io::Purpose::matrix,
                  {{"a,b\n# made by hand\n1.5,2\n\n3,4\n", "1.5 2; 3 4", ""},
                   {"a,b\n#1,2\n# 5,6\n1.5,2\n%7,8\n3,4\n", "1.5 2; 3 4", "lines 2-3, 5: skipped as a comment"},
                   {"Run 7\nphi,0.5\na,b\n1.5,2\n3,4\n", "1.5 2; 3 4", "lines 1-2: skipped as a title"},
                   {"a,b\n-,[eV]\n1.5,2\n3,4\n", "1.5 2; 3 4", "line 2: skipped as a title or units"},
                   {"a,b\n,-\n1.5,2\n3,4\n", "1.5 2; 3 4", "line 2: skipped as a title or units"},
                   {"a,b\n1.5,2\na,b\n3,4\n", "1.5 2; 3 4", "line 3: skipped as the header again"}});
  expect_readings(io::Purpose::list, {{"1\n\n2\n---\n5\n\n", "1 2 5", "lines 2, 4: skipped as empty"},
                                      {"1\n#FEHLT\n2\n", "1 2", "line 2: skipped as a comment"},
                                      {"My report\n\"\"\nev\n1\n2\n", "1 2", "skipped as a title"}});
}

BOOST_AUTO_TEST_CASE(a_doubt_that_a_rule_settles_is_noted) {
  expect_readings(io::Purpose::list,
                  {{"x\n1,9\n2,7\n", "1.9 2.7", "line 2: '1,9' and its like were taken to have a decimal comma"},
                   {"1,5\n", "1 5", "line 1: '1,5' was taken as two numbers"},
                   {"oops\n1\n2\n", "1 2", "line 1: 'oops' was taken as the name"}});
  expect_readings(io::Purpose::matrix,
                  {{"1,234;2\n3;4\n", "1.234 2; 3 4", "not a mark of thousands"},
                   {"1.234;2\n3;4\n", "1.234 2; 3 4", "not a mark of thousands"},
                   {"0 1\n1 0\n", "0 1; 1 0", "line 1: '0,1' was taken as data"},
                   {"400,410\n1.5,2.5\n3.5,4.5\n", "400 410; 1.5 2.5; 3.5 4.5", "could be a header"},
                   {"1,0.5\n2,0.25\n3,1\n", "1 0.5; 2 0.25; 3 1", "column 1 was taken as data, though it counts"},
                   {"a,b,Total\n1,2,3\n4,5,9\n", "1 2 3; 4 5 9", "('Total') was taken as data"},
                   {"Covariance matrix\n1 2 3\n2 5 6\n3 6 10\n", "1 2 3; 2 5 6; 3 6 10", "skipped as a title"}});
}

BOOST_AUTO_TEST_CASE(printed_lists_are_read) {
  for (const std::string text :
       {"[[2, -1], [0.5, 3]]\n", "[[ 2.  -1. ]\n [ 0.5  3. ]]", "{{2, -1}, {1/2, 3}}", "[2 -1; 0.5 3]",
        "[2,-1;\n.5,3];", "array([[ 2. , -1. ],\n       [ 0.5,  3. ]], dtype=float32)\n",
        "tensor([[2., -1.],\n [5e-1, 3.]])", "[\n  [\n    2,\n    -1\n  ],\n  [\n    0.5,\n    3\n  ]\n]\n",
        "[(2, -1), (0.5, 3)]", "[2, -1]\n[0.5, 3]\n", "# a remark\n[[np.float64(2.0), np.int64(-1)], ['0.5', 3]]",
        "[2 -1\n0.5 3]"}) {
    expect_readings(io::Purpose::matrix, {{text, "2 -1; 0.5 3", ""}});
  }
  expect_readings(io::Purpose::list, {{"array([3. , 0.5,\n       2. ])", "3 0.5 2", ""},
                                      {"[[3], [0.5], [2]]", "3 0.5 2", ""},
                                      {"[3;0,5;2]", "3 0.5 2", ""},
                                      {"[3.00000000e+00 5.00000000e-01 2.00000000e+00\n 1.0]", "3 0.5 2 1", "run on"},
                                      {"[2024] results\nev\n1\n2\n", "1 2", "title"}});
  expect_refusals(io::Purpose::matrix, {{"[[1, 2], [3]]", "has 1 field"},
                                        {"[[1, 2],\n [3, 4]", "line 2: ends before"},
                                        {"[[1 2 ... 8 9]\n [1 2 ... 8 9]]", "shortened"},
                                        {"[[[1]], [[2]]]", "more than two deep"},
                                        {"[[1, 2], 3]", "unevenly"},
                                        {"[[1,, 2], [3,, 4]]", "two commas"},
                                        {"[[1]]\n[[2]]", "line 2: begins a second matrix"}});
}

BOOST_AUTO_TEST_CASE(a_comment_may_touch_an_entry_or_the_closing_bracket) {
  for (const std::string text :
       {"[1, 2, 3 # c]", "[1, 2, 3# c]\n", "{1 2 3 #c}", "[1\n2\n3\n# c]", "[1, 2, 3# c\n]", "[1, 2, 3]# c"}) {
    expect_readings(io::Purpose::list, {{text, "1 2 3", ""}});
  }
  expect_refusals(io::Purpose::list, {{"[1, #2, 3]", "closing bracket in a comment"},
                                      {"[1, 2, # see [a]", "closing bracket in a comment"},
                                      {"[1, # a]\n2,", "ends before"}});
}

BOOST_AUTO_TEST_CASE(a_short_title_takes_no_column_from_a_symmetric_matrix) {
  expect_readings(io::Purpose::matrix,
                  {{"My data\n1 2 3\n2 4.5 5\n3 5 6\n", "1 2 3; 2 4.5 5; 3 5 6", "skipped as a title"},
                   {"My data\n1 7 3\n2 4.5 5\n3 5 6\n", "7 3; 4.5 5; 5 6", "start it with # if it is a title"}});
  expect_readings(io::Purpose::list, {{"My data\n1,2,3\n", "1 2 3", "title"}, {"My data\n1 2 3\n", "1 2 3", "title"}});
}

BOOST_AUTO_TEST_CASE(text_that_is_too_short_to_show_its_encoding_is_refused_for_that) {
  expect_refusals(io::Purpose::list, {{std::string("1\0\n\0002\0\n\0", 8), "without a byte-order mark"}});
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
