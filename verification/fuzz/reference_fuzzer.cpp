// The files that `rmtcert recheck` reads.
#include "app/recheck/reference.hpp"
#include "fuzzer.hpp"

void rmtcert::fuzz::exercise(std::string_view input) {
  require(app::parse_reference(input, "input").source == "input");
}
