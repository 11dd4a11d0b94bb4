// The command of a ListingEntry.
#include <algorithm>
#include <ostream>

#include "app/command.hpp"
#include "app/listing.hpp"
#include "app/table_rows.hpp"
#include "io/npy_writer.hpp"
#include "numeric/decimal.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::app {
namespace {

void save_sample(const std::vector<double>& sample, bool as_npy, io::OutputFile& file) {
  if (as_npy) {
    io::write_npy(file.stream(), sample);
  } else {
    for (const double eigenvalue : sample) file.stream() << detail::to_shortest(eigenvalue) << '\n';
  }
}

Exit run_listing(const catalog::ListingEntry& entry, catalog::Arguments& arguments, const Destination& destination) {
  const auto saving = std::ranges::find(entry.usage.options, catalog::Type::sample_file, &catalog::Option::type);
  const std::string path = saving == entry.usage.options.end() ? "" : arguments.take_text(saving->name);
  std::vector<io::FileUse> outputs = destination.files();
  if (!path.empty()) {
    outputs.push_back({"--" + saving->name, path});
    arguments.record(saving->name, path);
  }
  protect(outputs, arguments);
  SweptListing listing(entry, arguments);
  arguments.require_all_read();
  if (!path.empty() && listing.is_sweep()) throw InputError("--" + saving->name + " takes one sample, and not a sweep");

  Publication publication(destination, arguments);
  std::optional<io::OutputFile> saved;
  if (!path.empty()) saved.emplace(path);
  listing.run();
  const catalog::Listing& result = listing.result();
  if (saved) save_sample(result.sample, path.ends_with(".npy"), *saved);
  publication.start(listing.heading());
  publication.write(result.rows);
  publication.finish(
      result.sections, [&] { return listing.page(); }, saved ? std::vector{&*saved} : std::vector<io::OutputFile*>());
  return std::ranges::any_of(result.rows, is_undecided) ? Exit::undecided : Exit::success;
}

}  // namespace

Command listing_command(const catalog::ListingEntry& entry) {
  return {entry.usage, std::bind_front(run_listing, std::cref(entry))};
}

}  // namespace rmtcert::app
