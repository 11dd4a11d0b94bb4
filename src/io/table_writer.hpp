// Writes a table as its rows arrive, in memory that does not grow with them.
#pragma once

#include <functional>
#include <iosfwd>
#include <memory>
#include <span>
#include <stdexcept>
#include <string_view>

#include "io/table.hpp"

namespace rmtcert::io {

enum class Format { table, csv, json, cpp };

/// Throws InputError for a name that is none of them.
[[nodiscard]] Format parse_format(std::string_view name);

/// At least one row of exact inputs and then correctly rounded results, row by row, with nothing to remark on.
struct RoundedRows {
  std::size_t count;
  std::span<const double> inputs;
  std::span<const double> results;
};

class TableWriter {
 public:
  virtual ~TableWriter() = default;
  /// Formats the rows on all threads, and returns the step that writes them, which they must outlive. Several
  /// threads may prepare at once, and while a step runs.
  [[nodiscard]] virtual std::function<void()> prepare(std::span<const Row> rows) = 0;
  /// The same, for CSV alone. The rows need not outlive the step.
  [[nodiscard]] virtual std::function<void()> prepare_rounded(const RoundedRows& /*rows*/) {
    throw std::logic_error("this format shows bounds, which rounded rows do not have");
  }
  void write(std::span<const Row> rows) { prepare(rows)(); }
  virtual void finish(std::span<const Section> sections) = 0;
};

/// CSV holds only the header and the rows, so its notes and sections go to `aside`. A C++ header takes its
/// namespace from `path`, the file that `out` writes to, if there is one. Nothing is written before the first row.
[[nodiscard]] std::unique_ptr<TableWriter> make_writer(Format format, Heading heading, std::ostream& out,
                                                       std::ostream& aside, std::string_view path = {});

}  // namespace rmtcert::io
