// rmtcert_checker FILE.json...
// Exit 0: every covered row is proved, and there is one. 1: a row is refuted. 2: a file cannot be read.
// 3: a row is unsettled, or none is covered.
#include <fstream>
#include <iostream>

#include "checker.hpp"

int main(int argc, char** argv) {
  if (argc < 2 || std::string(argv[1]).starts_with("--")) {
    std::cerr << "usage: rmtcert_checker FILE.json...    (the output of rmtcert --format json; - is standard input)\n";
    return 2;
  }
  checker::Tally tally;
  for (const std::string& name : std::vector<std::string>(argv + 1, argv + argc)) {
    try {
      std::ifstream file(name);
      if (name != "-" && !file) throw std::runtime_error("it cannot be opened");
      checker::check_file(name == "-" ? std::cin : file, name, tally);
    } catch (const std::exception& error) {
      std::cerr << name << ": " << error.what() << '\n';
      return 2;
    }
  }
  for (const std::string& place : tally.refuted) std::cout << "REFUTED: " << place << '\n';
  for (const std::string& place : tally.unsettled) std::cout << "UNSETTLED: " << place << '\n';
  long skipped = 0;
  for (const auto& [reason, rows] : tally.not_covered) {
    std::cout << "not covered: " << reason << " (" << rows << " rows)\n";
    skipped += rows;
  }
  for (const auto& [field, rows] : tally.other_fields) {
    std::cout << "not covered: the field " << field << " (in " << rows << " of the proved rows)\n";
  }
  std::cout << tally.proved << " rows proved, " << tally.refuted.size() << " refuted, " << tally.unsettled.size()
            << " unsettled, " << skipped << " not covered\n";
  if (!tally.refuted.empty()) return 1;
  return tally.unsettled.empty() && tally.proved > 0 ? 0 : 3;
}
