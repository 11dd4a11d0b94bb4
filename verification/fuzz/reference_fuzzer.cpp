// The files that `rmtcert recheck` reads.
#include "cli/recheck/reference.hpp"
#include "fuzzer.hpp"

void rmtcert::fuzz::exercise(std::string_view input) { require(!cli::parse_reference(input, "input").rows.empty()); }
