// A .npy file never gives more entries than it has bytes.
#include "fuzzer.hpp"
#include "io/npy.hpp"

void rmtcert::fuzz::exercise(std::string_view input) {
  require(io::to_matrix(io::parse_npy(input, "input")).size() < input.size());
}
