// The reader of IDX files.
#include "idx.hpp"

#include "io/support.hpp"

using namespace rmtcert::io;
using namespace rmtcert::test;
using namespace std::string_literals;

BOOST_AUTO_TEST_CASE(idx_is_read_gzipped_or_not) {
  const std::string data = "tests/io/data/";
  const std::string plain = "\0\0\x08\2\0\0\0\2\0\0\0\3abcde\xff"s;
  for (const IdxData& read : {read_idx(data + "images.idx.gz"), parse_idx(plain, "f")}) {
    BOOST_TEST(read.dimensions == (std::vector<std::size_t>{2, 3}));
    BOOST_TEST(read.bytes == (std::vector<std::uint8_t>{97, 98, 99, 100, 101, 255}));
  }
  BOOST_TEST(
      has(refusal([&] { return parse_idx(plain.substr(0, 14), "f"); }), "claims 6 entries, but the file holds 2"));
  BOOST_TEST(has(refusal([] { return parse_idx("\0\0\x08\1\xff\xff\xff\xff"s, "f"); }), "limit"));
  BOOST_TEST(
      has(refusal([&] { return parse_idx(contents_of(data + "images.idx.gz").substr(0, 30), "f"); }), "cut short"));
}
