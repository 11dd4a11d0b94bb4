#include "io/line_set.hpp"

#include <fmt/core.h>

#include "io/text.hpp"

namespace rmtcert::io {

void LineSet::add(std::size_t line, std::string_view text) {
  constexpr std::size_t most_runs = 10;  // keeps the note to a line or two
  if (runs_.empty() && !trimmed(text).empty()) example_ = excerpt(trimmed(text));
  if (!runs_.empty() && runs_.back().second + 1 == line) {
    runs_.back().second = line;
  } else if (runs_.size() < most_runs) {
    runs_.emplace_back(line, line);
  } else {
    ++unlisted_;
  }
}

void LineSet::tell(const std::string& name, std::string_view what, Notes& notes) const {
  if (runs_.empty()) return;
  std::vector<std::string> runs;
  runs.reserve(runs_.size());
  for (const auto& [first, last] : runs_) {
    runs.push_back(first == last ? std::to_string(first) : fmt::format("{}-{}", first, last));
  }
  const bool is_one = runs_.front().first == runs_.back().second;
  notes.push_back(fmt::format("{}, line{} {}{}: {}{}.", name, is_one ? "" : "s", join(runs, ", "),
                              unlisted_ > 0 ? fmt::format(" and {} more", unlisted_) : "", what,
                              example_.empty() ? "" : fmt::format(" ({}{})", is_one ? "" : "the first is ", example_)));
}

std::string line_note(const std::string& name, std::size_t line, std::string_view what) {
  return fmt::format("{}, line {}: {}.", name, line, what);
}

}  // namespace rmtcert::io
