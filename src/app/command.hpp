// Every command, as a function from its options to its outputs. Most follow from the catalog.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/publication.hpp"
#include "catalog/catalog.hpp"

namespace rmtcert::app {

enum class Exit { success = 0, wrong = 1, bad_input = 2, undecided = 3 };

struct Command {
  catalog::Usage usage;
  /// Reads its options, calls Arguments::require_all_read, then works. Bad input throws InputError.
  std::function<Exit(catalog::Arguments&, const Destination&)> run;
  /// The shared options that it takes, beside --threads. The rest it declares in `usage`.
  bool takes_accuracy = true;     ///< --digits, --double, --max-bits
  bool takes_destination = true;  ///< --format, --output, --report
};

/// In the order of the help.
[[nodiscard]] std::vector<Command> commands();

[[nodiscard]] Command table_command(const catalog::Entry& entry);
[[nodiscard]] Command listing_command(const catalog::ListingEntry& entry);
[[nodiscard]] Command linearize_command();
[[nodiscard]] Command recheck_command();
[[nodiscard]] Command verify_command();

/// From the options `digits`, `double` and `max-bits`; `usual` stands where neither of the first two is given.
[[nodiscard]] Accuracy read_accuracy(catalog::Arguments& arguments, const Accuracy& usual = {});

}  // namespace rmtcert::app
