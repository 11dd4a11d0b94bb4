// Picking columns, and keeping the labels out of the features.
#include "io/list.hpp"
#include "io/read.hpp"
#include "io/support.hpp"
#include "io/text.hpp"

namespace rmtcert::test {

BOOST_FIXTURE_TEST_SUITE(selection, Scratch)

BOOST_AUTO_TEST_CASE(columns_are_picked_by_name_number_or_range) {
  const std::string file = write("d.csv", ",a,b-c,\"d,e\",y\n0,1,2,3,4\n1,5,6,7,8\n") + ":";
  const std::vector<std::pair<std::string, std::string>> picks{
      {"a,Y", "1 4; 5 8"}, {"y, a", "4 1; 8 5"}, {"b-c", "2 6"},       {"d,e", "3 7"},       {"4,1-2", "4 1 2; 8 5 6"},
      {"3-", "3 4; 7 8"},  {"2:3", "2 3; 6 7"},  {"2..3", "2 3; 6 7"}, {"a-b-c", "1 2; 5 6"}};
  for (const auto& [key, numbers] : picks) BOOST_TEST(show(io::read_matrix(file + key)) == numbers);
  const std::vector<std::pair<std::string, std::string>> faults{{"z", "no column 'z'; it has 4"},
                                                                {"0", "counted from 1"},
                                                                {"2-9", "no column"},
                                                                {"a,1", "twice"},
                                                                {"3-2", "backwards"}};
  for (const auto& one : faults)
    BOOST_TEST(has(refusal([&] { return io::read_matrix(file + one.first); }), one.second));

  const io::List list = io::parse_list(file + "2");
  BOOST_TEST(list.path == path("d.csv"));
  BOOST_TEST(has(list.notes.at(0), "column 1 was skipped and is not counted"));
}

BOOST_AUTO_TEST_CASE(a_name_wins_over_a_number_and_over_a_rule) {
  io::Notes notes;
  BOOST_TEST(show(io::read_list(write("d.csv", ",0,1\n0,1.5,2.5\n1,3.5,4.5\n") + ":1", &notes)) == "2.5 4.5");
  BOOST_TEST(has(notes.back(), "by name, not by position"));
  BOOST_TEST(has(refusal([&] { return io::read_list(path("d.csv:2")); }), "no column '2'"));
  BOOST_TEST(show(io::read_matrix(write("e.csv", "id,x,X\n7,1,2\n9,3,4\n") + ":id,X")) == "7 2; 9 4");
}

BOOST_AUTO_TEST_CASE(the_labels_are_no_feature_under_any_spelling) {
  const std::string file = write("d.csv", "a,y,b\n1,2,3\n4,5,6\n");
  std::filesystem::create_symlink(file, path("soft"));
  std::filesystem::create_hard_link(file, path("hard"));
  for (const std::string labels : {"d.csv:y", "./d.csv:Y", "soft:2", "hard:y"}) {
    for (const std::string key : {"", ":1-3"}) {
      io::Notes notes;
      BOOST_TEST(show(io::read_features(file + key, path(labels), &notes)) == "1 3; 4 6");
      BOOST_TEST(has(io::join(notes, ""), "column 2 ('y') holds the labels"));
    }
  }
  for (const std::string& other : {write("copy.csv", contents_of(file)) + ":y", std::string("1,2"), std::string()}) {
    BOOST_TEST(show(io::read_features(file, other)) == "1 2 3; 4 5 6");
  }
  BOOST_TEST(has(refusal([&] { return io::read_features(file + ":y", file + ":y"); }), "no column left"));
}

BOOST_AUTO_TEST_CASE(binary_files_have_columns_too) {
  const std::string array = "tests/io/data/matrix_f8.npy";
  const std::string archive = "tests/io/data/zip64.npz";
  BOOST_TEST(show(io::read_features(array, array + ":3")) == "1 -2; 4 5");
  BOOST_TEST(show(io::read_features(archive + ":matrix", archive + ":matrix.npy:1")) == "-2 3; 5 -6");
  BOOST_TEST(show(io::read_features(archive + ":matrix:2:3", archive + ":first")) == "-2 3; 5 -6");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
