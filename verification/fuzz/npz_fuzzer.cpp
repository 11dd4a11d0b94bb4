// Archives, with a key and without.
#include "fuzzer.hpp"
#include "io/npz.hpp"

void rmtcert::fuzz::exercise(std::string_view input) {
  std::string key = input.find("matrix") != std::string_view::npos ? "matrix" : "";
  require(!io::to_table(io::parse_npz(input, "input", key, io::Purpose::table)).lines.empty());
}
