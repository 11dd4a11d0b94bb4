// Encodings on the way in, and control characters on the way out.
#include "io/read.hpp"
#include "io/support.hpp"
#include "io/text.hpp"
#include "report/escape.hpp"

namespace rmtcert::test {

BOOST_FIXTURE_TEST_SUITE(characters, Scratch)

BOOST_AUTO_TEST_CASE(every_form_of_unicode_gives_the_same_text) {
  for (const std::u16string text : {u"\u00b5,x\r\n1,\u22122\r\n", u"\ufeff\u00b5,x\r\n1,\u22122\r\n"}) {
    for (const std::size_t size : {2, 4}) {
      for (const bool is_big_endian : {false, true}) {
        std::string bytes;
        for (const char32_t code : text) {
          for (std::size_t at = 0; at < size; ++at)
            bytes += static_cast<char>(code >> 8 * (is_big_endian ? size - 1 - at : at));
        }
        BOOST_TEST(io::read_text(write("f", bytes)) == "\u00b5,x\r\n1,\u22122\r\n");
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_name_in_another_encoding_does_not_touch_the_numbers) {
  BOOST_TEST(show(io::read_matrix(write("f", "\xb5|Gr\xf6\xdf\x81|x\n1|2|3\n4|5|6\n"))) == "1 2 3; 4 5 6");
}

BOOST_AUTO_TEST_CASE(a_name_cannot_steer_a_terminal_or_spoil_a_page) {
  const std::string name = "\u00e9\x1b[\xc2\x9b|\x9b|\xc3<\xed\xa0\x80\xe2\x80\xa8\"\n";
  BOOST_TEST(io::printable(name) == "\u00e9 [ |\ufffd|\ufffd<\ufffd\ufffd\ufffd \" ");
  BOOST_TEST(io::json_string(name) == "\"\u00e9\\u001b[\\u009b|\ufffd|\ufffd<\ufffd\ufffd\ufffd\\u2028\\\"\\n\"");
  BOOST_TEST(report::escape(name) == "\u00e9 [ |\ufffd|\ufffd&lt;\ufffd\ufffd\ufffd &quot;\n");
  BOOST_TEST(has(refusal([] { return io::read_list("\xc2\x9b\xff.csv"); }), " \ufffd.csv: cannot be read"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
