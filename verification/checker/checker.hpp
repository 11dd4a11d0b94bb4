// The independent checker: it proves the results in a file of schema rmtcert/1 again. See docs/proofs/checker.md.
#pragma once

#include <iosfwd>
#include <map>
#include <string>
#include <vector>

namespace checker {

struct Tally {
  long proved = 0;  ///< rows, in every field that the checker covers
  std::vector<std::string> refuted;
  std::vector<std::string> unsettled;        ///< neither proved nor refuted, at the highest precision
  std::map<std::string, long> not_covered;   ///< rows, by reason
  std::map<std::string, long> other_fields;  ///< of proved rows, by name: these are not covered
};

/// Adds a file's rows to the tally. Throws an exception derived from std::exception if it cannot be read.
void check_file(std::istream& in, const std::string& name, Tally& tally);

}  // namespace checker
