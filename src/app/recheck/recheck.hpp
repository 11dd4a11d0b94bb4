// Computes a file of reference values again, to more digits, and tests each result against its contract.
#pragma once

#include <vector>

#include "app/command.hpp"
#include "app/recheck/reference.hpp"

namespace rmtcert::app {

struct Recheck {
  io::Heading heading;
  std::vector<io::Row> rows;  ///< `row`, the coordinates, `verdict` and `detail`
  io::Section summary;
  Exit exit = Exit::success;
};

/// `max_bits` replaces the default cap on precision. Throws InputError if the reference does
/// not describe a table that could have been computed.
[[nodiscard]] Recheck recheck(const Reference& reference, std::optional<long> max_bits = {});

}  // namespace rmtcert::app
