#include "app/recheck/recheck.hpp"

#include <boost/test/unit_test.hpp>

#include "io/file_contents.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::app {
namespace {

std::string contents(const std::string& path) { return std::string(io::FileContents(path).bytes()); }

std::string sample() { return contents("tests/app/data/format-1.json"); }
std::string corpus(const std::string& name) { return contents("verification/corpus/" + name + ".json"); }

std::string replaced(std::string text, const std::string& old_text, const std::string& new_text) {
  const std::size_t place = text.find(old_text);
  BOOST_TEST_REQUIRE(place != std::string::npos, "no " << old_text);
  return text.replace(place, old_text.size(), new_text);
}

int exit_of(const std::string& text, std::optional<long> max_bits = {}) {
  try {
    return static_cast<int>(recheck(parse_reference(text, "file.json"), max_bits).exit);
  } catch (const InputError& error) {
    BOOST_TEST(std::string_view(error.what()).starts_with("file.json: "));
    return 2;
  }
}

int exit_with(const std::string& old_text, const std::string& new_text) {
  return exit_of(replaced(sample(), old_text, new_text));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(rechecking)

BOOST_AUTO_TEST_CASE(the_first_format_is_still_read) {
  BOOST_TEST(exit_of(sample()) == 0);
  BOOST_TEST(exit_of(sample(), 16) == 3);
}

BOOST_AUTO_TEST_CASE(each_broken_clause_fails) {  // 1 / (2 pi) = 0.15915494309189533576888376337251436...
  BOOST_TEST(exit_with("0.1591549431", "0.1591549430") == 0);
  BOOST_TEST(exit_with("0.1591549431", "0.1591549432") == 1);
  BOOST_TEST(exit_with("0.1591549431", "0.16") == 1);
  BOOST_TEST(exit_with("0.159154943091", "0.15915494309189533576888376337251436") == 0);
  BOOST_TEST(exit_with("0.159154943091", "0.15915494309189533576888376337251437") == 1);
  BOOST_TEST(exit_with("0.159154943092", "0.1591549430918") == 1);
  BOOST_TEST(exit_with("0.159154943092", "0.159154944") == 1);
  BOOST_TEST(exit_with("0.159154943092", "inf") == 1);
  BOOST_TEST(exit_with(R"("upper": "0")", R"("upper": "1e-900")") == 1);
  BOOST_TEST(exit_with("0.32", "0.318") == 1);
  BOOST_TEST(exit_with(R"("x": "0")", R"("x": "1")") == 1);
  BOOST_TEST(exit_with(R"("x": "4")", R"("x": "0")") == 1);
  BOOST_TEST(exit_with(R"("x": "3", "status": "undecided")", R"("x": "3", "status": "certified")") == 1);
  BOOST_TEST(exit_with(R"("eta": "1")", R"("eta": "1.000001")") == 1);
}

BOOST_AUTO_TEST_CASE(doubles_offsets_and_edges) {
  BOOST_TEST(exit_of(corpus("kappa-tie")) == 0);
  BOOST_TEST(exit_of(replaced(corpus("kappa-tie"), R"("value": "0.30000000000000004")", R"("value": "0.3")")) == 1);
  BOOST_TEST(exit_of(corpus("quartic-near-edge")) == 0);
  BOOST_TEST(exit_of(replaced(corpus("quartic-near-edge"), R"("offset": "-)", R"("offset": ")")) == 1);
  BOOST_TEST(exit_of(replaced(corpus("quartic-near-edge"), R"("x": ")", R"("x": "1)")) == 1);

  Reference edges = parse_reference(corpus("quartic-edges"), "edges");
  BOOST_TEST((recheck(edges).exit == Exit::success));
  edges.rows.push_back(edges.rows.back());
  BOOST_TEST((recheck(edges).exit == Exit::wrong));
  edges.rows.resize(1);
  BOOST_TEST((recheck(edges).exit == Exit::wrong));
}

BOOST_AUTO_TEST_CASE(a_truncated_file_is_bad_input) {
  const std::string whole = sample();
  for (std::size_t size = 0; size + 2 < whole.size(); size += 7) BOOST_TEST(exit_of(whole.substr(0, size)) == 2);
}

BOOST_AUTO_TEST_CASE(a_malformed_file_is_bad_input) {
  const std::pair<const char*, const char*> changes[] = {
      {"rmtcert/1", "rmtcert/2"},
      {"\"quartic\"", "\"quintic\""},
      {"\"digits\": 10", "\"digits\": 1e99"},
      {"\"digits\": 10", "\"digits\": 18446744073709551615"},
      {"\"phi\": \"1\"", "\"phi\": 1"},
      {"\"phi\": \"1\"", "\"phi\": [[\"1\"], []]"},
      {"\"imag\"", "\"output\""},
      {"\"x\": \"2\"", "\"y\": \"2\""},
      {"\"x\": \"2\"", "\"x\": \"1/0\""},
      {"0.1591549431", "1e99999999999"},
      {"\"lower\": \"0.31\"", "\"low\": \"0.31\""},
      {"\"density\": {", "\"rho\": {"},
      {"\"rows\": [", "\"rows\": [1, "},
      {"\"rows\": [", "\"rows\": [{\"x\": \"1\"}, "},
      {"\"rows\": [", "\"rows\": [], \"others\": ["},
  };
  for (const auto& [old_text, new_text] : changes) BOOST_TEST(exit_with(old_text, new_text) == 2, new_text);
  BOOST_TEST(exit_of(std::string(100'000, '[')) == 2);
}

BOOST_AUTO_TEST_CASE(a_reference_cannot_name_a_file) {
  Reference reference = parse_reference(corpus("kappa-tie"), "tie");
  for (auto& [name, value] : reference.parameters) {
    if (name == "eigenvalues") value = "tests/app/data/format-1.json";
  }
  BOOST_CHECK_EXCEPTION((void)recheck(reference), InputError, [](const InputError& error) {
    return std::string_view(error.what()).find("names a file") != std::string_view::npos;
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::app
