// .npy, .npz and gzip. The files in data/ come from NumPy, by make_data.py.
#include <cmath>

#include "io/grid.hpp"
#include "io/limits.hpp"
#include "io/npy_writer.hpp"
#include "io/support.hpp"

using namespace rmtcert;
using namespace rmtcert::io;
using namespace rmtcert::test;
using namespace std::string_literals;

namespace {

const std::string data = "tests/io/data/";
const std::string expected_matrix = "1 -2 3; 4 5 -6";

std::string npy(const std::string& shape, const std::string& entries) {
  const std::string header = "{'descr': '|u1', 'fortran_order': False, 'shape': (" + shape + "), }\n";
  return "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header + entries;
}

Array matrix(const std::string& contents, const std::string& key = "") {
  return to_matrix(parse_grid(contents, "f", key, Purpose::matrix));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(binary_files)

BOOST_AUTO_TEST_CASE(every_type_order_and_version_gives_the_same_matrix) {
  for (const char* name :
       {"matrix_f8.npy", "matrix_f8_big_fortran_v2.npy", "matrix_f4_v3.npy", "matrix_f2_big.npy",
        "matrix_i1_fortran.npy", "matrix_i4_big.npy", "matrix_i8.npy", "stored.npz:matrix", "zip64.npz:matrix"}) {
    BOOST_TEST_CONTEXT(name) { BOOST_TEST(show(read_matrix(data + name)) == expected_matrix); }
  }
}

BOOST_AUTO_TEST_CASE(extreme_entries_are_exact) {
  BOOST_TEST(show(read_list(data + "large_integers.npy")) == "9007199254740993 18446744073709551615");
  const DataTable table = read_table(data + "half_extremes.npy");
  const DataColumn& column = table.columns.at(0);
  BOOST_TEST((table.binary_bits == 16 && column.values[0] == Rational(1, 1 << 24) && column.values[1] == 65504));
  BOOST_TEST((column.non_finite.at(2) == -INFINITY && std::isnan(column.non_finite.at(3))));
}

BOOST_AUTO_TEST_CASE(an_archive_of_lists_and_a_gzipped_file_are_tables) {
  const DataTable table = read_table(data + "columns.npz");
  BOOST_TEST_REQUIRE(table.columns.size() == 2U);
  BOOST_TEST((table.columns[0].name == "x" && show(table.columns[0].values) == "0.5 1.5"));
  BOOST_TEST((table.columns[1].name == "density" && table.columns[1].non_finite.contains(1)));
  BOOST_TEST(show(read_list(data + "table.csv.gz:density")) == "0.25");
}

BOOST_AUTO_TEST_CASE(a_complex_column_of_a_table_is_two) {
  const auto columns_of = [](const std::string& name) {
    std::string shown;
    for (const DataColumn& column : read_table(data + name).columns)
      shown += column.name + "=" + show(column.values) + "|";
    return shown;
  };
  BOOST_TEST(columns_of("complex.npy") == "re=0|im=1|");
  BOOST_TEST(columns_of("complex_beside_points.npy") == "=0.5 1.5|=1 3|=-2 4|");
  BOOST_TEST(columns_of("complex.npz") == "x=0.5 1.5|imag=1 1|re=1 3|im=-2 4|");
  BOOST_TEST(show(read_list(data + "complex.npz:g:im")) == "-2 4");
}

BOOST_AUTO_TEST_CASE(gzip_may_be_joined_but_not_damaged) {
  const std::string packed = contents_of(data + "table.csv.gz");
  BOOST_TEST(show(matrix(packed + packed)) == "0.5 0.25; 0.5 0.25");
  std::string damaged = packed;
  damaged[packed.size() - 8] ^= 1;  // in the checksum
  BOOST_TEST(has(refusal([&] { return matrix(damaged); }), "damaged"));
  BOOST_TEST(has(refusal([&] { return matrix(packed.substr(0, packed.size() - 1)); }), "cut short"));
}

BOOST_AUTO_TEST_CASE(what_is_not_an_array_of_real_numbers_is_refused_by_name) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"objects.npy", "pickled"},
      {"stored.npz:objects", "stored.npz:objects: holds pickled"},
      {"list.pkl", "is a pickle"},
      {"complex.npy", "complex numbers"},
      {"half_extremes.npy", "row 3: the entry is infinite"},
      {"stored.npz", "holds the arrays 'matrix', 'objects'"},
      {"stored.npz:other", "has no array 'other'"},
      {"absent.npy", "absent.npy: cannot be read"},
      {"", "cannot be read"}};
  for (const auto& one : cases) BOOST_TEST(has(refusal([&] { return read_list(data + one.first); }), one.second));
}

BOOST_AUTO_TEST_CASE(a_header_must_describe_the_file) {
  BOOST_TEST(show(matrix(npy("2L, 1L", "\1\xff"))) == "1 255");
  BOOST_TEST(has(refusal([] { return matrix(npy("1000000000000,", "a")); }), "claims 1000000000000 entries"));
  BOOST_TEST(has(refusal([] { return matrix(npy("4294967296, 4294967296", "")); }), "claims at least"));
  BOOST_TEST(has(refusal([] { return matrix(npy("1,", "ab")); }), "after its array"));
  BOOST_TEST(has(refusal([] { return matrix(npy("5, 0", "")); }), "no numbers"));
  BOOST_TEST(has(refusal([] { return matrix(npy("1, 1, 1", "a")); }), "3 dimensions"));
  BOOST_TEST(has(refusal([] { return matrix(npy("-1,", "a")); }), "malformed"));
}

BOOST_FIXTURE_TEST_CASE(files_past_the_limits_are_refused, Scratch) {
  const std::string header = npy(std::to_string(max_rows + 1) + ",", "");
  const std::string file = write("long.npy", header);
  std::filesystem::resize_file(file, header.size() + max_rows + 1);  // a hole, which takes no room
  BOOST_TEST(has(refusal([&] { return read_list(file); }), "past the limit"));
  std::filesystem::resize_file(file, max_bytes + 1);
  BOOST_TEST(has(refusal([&] { return read_list(file); }), "larger than the limit"));
}

BOOST_AUTO_TEST_CASE(damage_to_an_archive_never_changes_its_numbers) {
  for (const char* name : {"stored.npz", "zip64.npz"}) {
    const std::string archive = contents_of(data + name);
    for (std::size_t at = 4; at < archive.size(); ++at) {
      std::string damaged = archive;
      damaged[at] = static_cast<char>(damaged[at] ^ 0x10);
      std::string read = expected_matrix;
      refusal([&] { return read = show(matrix(damaged, "matrix")); });
      BOOST_TEST(read == expected_matrix);
      BOOST_TEST(refusal([&] { return matrix(archive.substr(0, at), "matrix"); }) != "accepted");
    }
  }
}

BOOST_AUTO_TEST_CASE(the_writer_gives_the_bytes_that_numpy_does) {
  std::ostringstream out;
  write_npy(out, std::vector<double>{1, -2, 3, 4, 5, -6}, 3);
  BOOST_TEST((out.str() == contents_of(data + "matrix_f8.npy")));
}

BOOST_AUTO_TEST_SUITE_END()
