// A LIST as typed, whose points can all be asked for.
#include "fuzzer.hpp"
#include "io/list.hpp"

void rmtcert::fuzz::exercise(std::string_view input) {
  const io::List list = io::parse_inline_list(input);
  require(list.size > 0);
  for (const std::size_t index : {std::size_t{0}, list.size / 2, list.size - 1}) list.at(index);
}
