// A fuzzer gives a parser arbitrary bytes. InputError is the parser's right; any other exception, a sanitizer's
// report, a leak, a broken `require`, or too much time or memory is a finding.
#pragma once

#include <cstdlib>
#include <functional>
#include <string>
#include <string_view>

namespace rmtcert::fuzz {

/// Each fuzzer defines this.
void exercise(std::string_view input);

inline void require(bool condition) {
  if (!condition) std::abort();
}

/// Interrupts the work after a few milliseconds, as Ctrl-C would. Work that does not answer runs into the time limit.
void briefly(const std::function<void()>& work);

/// A file and what is picked from it, written `CONTENTS`, `CONTENTS@@KEY` or `CONTENTS@@KEY@@LABELS`.
struct Picking {
  explicit Picking(std::string_view input);
  /// Reads the contents as a list, a matrix or a table, as their length decides, and checks the shape of the result.
  void read() const;

  std::string contents;
  std::string key;
  std::string labels;
};

}  // namespace rmtcert::fuzz
