#include "app/command.hpp"

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::app {

std::vector<Command> commands() {
  std::vector<Command> all{verify_command()};
  for (const catalog::Model& model : catalog::models()) {
    if (model.has_own_command) continue;
    for (const catalog::Entry& entry : model.entries) all.push_back(table_command(entry));
    for (const catalog::ListingEntry& entry : model.listings) all.push_back(listing_command(entry));
  }
  all.insert(all.end(), {linearize_command(), recheck_command()});
  return all;
}

Accuracy read_accuracy(catalog::Arguments& arguments, const Accuracy& usual) {
  const bool has_digits = arguments.has("digits");
  if (has_digits && arguments.has("double")) throw InputError("--digits and --double cannot be used together");
  const Accuracy accuracy = has_digits ? Accuracy::digits(arguments.integer("digits", 1, Accuracy::max_digits))
                            : arguments.flag("double") ? Accuracy::binary64()
                                                       : usual;
  if (!arguments.has("max-bits")) return accuracy;
  return accuracy.with_max_bits(arguments.integer("max-bits", 2, Accuracy::largest_max_bits));
}

}  // namespace rmtcert::app
