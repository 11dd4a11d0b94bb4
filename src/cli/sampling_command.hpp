// `simulate` and `compare` on each law, and `ridge simulate`: what their files share.
#pragma once

#include <cstdint>
#include <span>

#include "cli/command.hpp"
#include "report/page.hpp"

namespace rmtcert::cli {

[[nodiscard]] Command simulate_law_command(const catalog::LawFamily& family);
[[nodiscard]] Command compare_law_command(const catalog::LawFamily& family);
[[nodiscard]] Command simulate_ridge_command();

[[nodiscard]] catalog::Option seed_option();
[[nodiscard]] std::uint64_t read_seed(catalog::Arguments& arguments);

/// A whole result, which for these commands is small enough to hold.
struct SampledTable {
  io::Heading heading;
  std::vector<io::Row> rows;
  std::vector<io::Section> sections;
};

/// Opens the destination, so that a bad path fails early, then calls `compute` and writes its table. `illustrate`
/// is called only if a report was asked for.
[[nodiscard]] Exit publish(const Destination& destination, const std::function<SampledTable()>& compute,
                           const std::function<report::Page(const SampledTable&)>& illustrate);

}  // namespace rmtcert::cli
