// `--probes`: the points at which to try a solver, as a table that any language can fill in.
#include "app/check/request.hpp"
#include "app/check_command.hpp"
#include "catalog/sweep.hpp"
#include "io/text.hpp"
#include "numeric/decimal.hpp"
#include "study/probes.hpp"

namespace rmtcert::app {
namespace {

void declare_probed_coordinates(const catalog::Entry& entry, catalog::Arguments& arguments) {
  for (const catalog::Option& option : entry.usage.options) {
    if (option.type != catalog::Type::coordinate) continue;
    if (arguments.has(option.name))
      throw InputError("--probes stands in place of the points, so it does not go with --" + option.name);
    if (option.replaces.empty()) arguments.declare(option.name);
  }
}

}  // namespace

Exit run_probes(const catalog::Entry& entry, catalog::Arguments& arguments, const Destination& destination) {
  if (arguments.has("check"))
    throw InputError("--probes writes a table, and --check judges it once it is filled in: give one at a time");
  if (!destination.report.empty()) throw InputError("--report goes with --check, once the probes are filled in");
  if (destination.format == io::Format::cpp)
    throw InputError("--probes writes a table, csv or json; C++ has rmtcert::testing::verify");
  const Given given = arguments.has("given") ? parse_given(arguments.take_text("given")) : Given::binary64;
  const bool has_own_height = arguments.has("imag");
  declare_probed_coordinates(entry, arguments);
  const catalog::Settings settings = catalog::Settings::given(entry.usage, arguments);
  const Quantity quantity = catalog::swept_quantity(entry, arguments, settings);
  arguments.require_all_read();
  if (catalog::lists_rows(quantity))
    throw InputError(quantity.name() + " has no points to probe: give your whole table to --check");

  std::vector<io::Row> rows;
  bool shows_heights = false;
  for (std::size_t index = 0; index < settings.size(); ++index) {
    const study::ProbeSet probes = study::probes_of(catalog::part_at(quantity, settings[index]), given);
    shows_heights = probes.has_heights && !has_own_height;
    for (const study::Case& at : probes.cases) {
      if (probes.has_heights && has_own_height && !at.point.front().is_zero()) continue;
      // The shortest text of a double reads back as that double in any language.
      const std::vector<double> point = at.doubles();
      io::Row& row = rows.emplace_back(settings[index].begin(), settings[index].end());
      for (const double x : std::span(point).subspan(probes.has_heights ? 1 : 0))
        row.emplace_back(detail::to_shortest(x));
      if (shows_heights) row.emplace_back(detail::to_shortest(point.front()));
      row.emplace_back(at.region);
    }
  }
  std::vector<std::string> columns = quantity.coordinates();
  if (shows_heights) {
    columns.emplace_back("imag");
    arguments.forget("imag");
  }
  columns.emplace_back("region");
  const std::string advice =
      "Add your values as columns (" + io::join(quantity.fields(), ", ") +
      "), and give the table to --check. With --ulps 100 --move all its rule is that of rmtcert verify.";
  Publication publication(destination, arguments);
  publication.start(heading_of(entry.usage, quantity.name(), arguments, {advice}, std::move(columns)));
  publication.write(rows);
  publication.finish({}, {});
  return Exit::success;
}

}  // namespace rmtcert::app
