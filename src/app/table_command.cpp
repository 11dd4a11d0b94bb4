// The command of a catalog entry: a table of its quantity, streamed in batches.
#include <chrono>

#include "app/check_command.hpp"
#include "app/plot.hpp"
#include "app/rounded_rows.hpp"
#include "catalog/grid.hpp"
#include "numeric/pipeline.hpp"
#include "numeric/quantity_definition.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::app {
namespace {

constexpr std::size_t max_plotted_rows = 20'000;
/// A header is held in memory until its last row, and a compiler must then read it.
constexpr std::size_t max_header_rows = 1'000'000;

/// The rows of a grid. The first batch has a fixed size, since it sets the widths of a text table's columns.
class Batches {
 public:
  Batches(const RowMaker& maker, const catalog::Grid& grid) : maker_(maker), grid_(grid) {}

  /// Computed in parts that grow while they are quick, so that slow rows still show progress.
  std::vector<io::Row> first() {
    using Clock = std::chrono::steady_clock;
    std::vector<io::Row> batch;
    for (const std::size_t end = std::min(first_rows, grid_.size()); batch.size() < end;) {
      detail::report_progress("rows", batch.size(), grid_.size());
      const auto start = Clock::now();
      std::vector<io::Row> part = maker_.rows(grid_.points(batch.size(), std::min(part_, end - batch.size())));
      if (Clock::now() - start < std::chrono::milliseconds(250)) part_ = std::min(2 * part_, max_part);
      batch.insert(batch.end(), std::make_move_iterator(part.begin()), std::make_move_iterator(part.end()));
    }
    return batch;
  }

  /// Runs `prepare` on the later batches, on all threads, and the steps that it returns in order.
  void stream_rest(const PrepareRows& prepare) const {
    if (grid_.size() <= first_rows) return;
    detail::run_pipeline((grid_.size() - first_rows - 1) / part_ + 1, [&](std::size_t index) {
      const std::size_t start = first_rows + index * part_;
      return [this, start, step = prepare(start, std::min(part_, grid_.size() - start))] {
        step();
        detail::report_progress("rows", start, grid_.size());
      };
    });
  }

 private:
  static constexpr std::size_t first_rows = 8192;
  static constexpr std::size_t max_part = 512;

  const RowMaker& maker_;
  const catalog::Grid& grid_;
  std::size_t part_ = 16;
};

/// The landmarks of each curve along the last coordinate, where there are few curves.
std::vector<Marker> markers_of(const catalog::Grid& grid) {
  constexpr std::size_t max_curves = 8;
  const std::size_t length = grid.axes().empty() ? 0 : grid.axes().back().size;
  std::vector<Marker> markers;
  if (length < 2 || grid.size() > max_curves * length) return markers;
  for (std::size_t first = 0; first < grid.size(); first += length) {
    const std::vector<Rational> point = grid.points(first, 1);
    const Quantity part = catalog::part_at(grid.quantity(), point);
    if (!part.definition().landmarks) continue;
    for (const auto& [x, y, label] : part.definition().landmarks(std::span(point).last(grid.axes().size()))) {
      markers.push_back({x, y, label});
    }
  }
  return markers;
}

Exit run_table(const catalog::Entry& entry, catalog::Arguments& arguments, const Destination& destination) {
  protect(destination.files(), arguments);
  if (arguments.take_text("probes") == "true") return run_probes(entry, arguments, destination);
  if (arguments.has("check")) return run_check(entry, arguments, destination);
  const bool with_evidence = arguments.take_text("residual") == "true";
  const catalog::Grid grid(entry, arguments);
  const Quantity& quantity = grid.quantity();
  const RowMaker maker{quantity, arguments.accuracy(), with_evidence, destination.format == io::Format::cpp};
  arguments.require_all_read();
  if (with_evidence && quantity.definition().evidence_names.empty()) {
    throw InputError("--residual applies to the root of an equation, and " + quantity.name() + " is not one");
  }
  if (destination.format == io::Format::cpp && grid.size() > max_header_rows) {
    throw InputError("--format cpp writes at most " + std::to_string(max_header_rows) + " rows, and this table has " +
                     std::to_string(grid.size()) + "; csv and json have no such limit");
  }
  Publication publication(destination, arguments);
  const io::Heading heading =
      heading_of(entry.usage, quantity.name(), arguments, quantity.definition().notes, maker.columns());

  // The first batch comes before any output, so that bad input leaves none.
  Batches batches(maker, grid);
  std::vector<io::Row> first = batches.first();
  publication.start(heading);
  std::vector<io::Row> plotted;
  const std::size_t stride = std::max<std::size_t>((grid.size() + max_plotted_rows - 1) / max_plotted_rows, 1);
  bool any_undecided = false;
  std::size_t index = 0;
  const auto prepare = [&](std::vector<io::Row> rows) {
    const auto batch = std::make_shared<std::vector<io::Row>>(std::move(rows));
    return [&, batch, write = publication.prepare(*batch)] {
      write();
      for (io::Row& row : *batch) {
        any_undecided = any_undecided || is_undecided(row);
        if (publication.has_report() && index++ % stride == 0) plotted.push_back(std::move(row));
      }
    };
  };
  prepare(std::move(first))();
  const bool is_plain = shows_only_doubles(maker, destination);
  const PrepareRows as_usual = [&](std::size_t start, std::size_t count) {
    return prepare(maker.rows(grid.points(start, count)));
  };
  batches.stream_rest([&](std::size_t start, std::size_t count) {
    return is_plain ? prepare_rounded_rows(grid, start, count, publication, as_usual) : as_usual(start, count);
  });
  publication.finish({}, [&] { return plot_page(entry, quantity, heading, plotted, markers_of(grid)); });
  return any_undecided ? Exit::undecided : Exit::success;
}

}  // namespace

Command table_command(const catalog::Entry& entry) {
  const catalog::Options residual{
      {"residual", catalog::Type::flag, "Add the interval residual of the equation, and the bits used"}};
  catalog::Usage usage = entry.usage;
  usage.options = usage.options + residual + check_options();
  return {std::move(usage), std::bind_front(run_table, std::cref(entry))};
}

}  // namespace rmtcert::app
