// Network files. Every path in one stands for the same small matrix, so no file is opened.
#include "catalog/network.hpp"
#include "fuzzer.hpp"

void rmtcert::fuzz::exercise(std::string_view input) {
  const auto load = [](const std::string&) { return Array(std::vector<double>{2, 1, 1, 2}, 2); };
  require(!catalog::parse_network(input, load).outline.empty());
}
