// An IDX file has as many entries as its dimensions say.
#include "../case-study/idx.hpp"
#include "fuzzer.hpp"

void rmtcert::fuzz::exercise(std::string_view input) {
  const io::IdxData data = io::parse_idx(input, "input");
  std::size_t size = 1;
  for (const std::size_t dimension : data.dimensions) size *= dimension;
  require(size == data.bytes.size());
}
