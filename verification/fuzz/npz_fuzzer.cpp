// Archives, with a key and without.
#include "fuzzer.hpp"
#include "io/npz.hpp"

void rmtcert::fuzz::exercise(std::string_view input) {
  const bool has_key = input.find("matrix") != std::string_view::npos;
  require(!io::to_table(io::parse_npz(input, "input", has_key ? "matrix" : "", io::Purpose::table)).lines.empty());
}
