// A fuzzer gives a parser arbitrary bytes. InputError is the parser's right; any other exception, a sanitizer's
// report, a broken `require`, or too much time or memory is a finding.
#pragma once

#include <cstdlib>
#include <string_view>

namespace rmtcert::fuzz {

/// Each fuzzer defines this.
void exercise(std::string_view input);

inline void require(bool condition) {
  if (!condition) std::abort();
}

}  // namespace rmtcert::fuzz
