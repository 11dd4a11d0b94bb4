// Text files, with the columns that are picked from them.
#include "fuzzer.hpp"

void rmtcert::fuzz::exercise(std::string_view input) { Picking(input).read(); }
