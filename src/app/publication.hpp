// Where a command's results go. No file is replaced until all are complete, and none may be an input.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "catalog/catalog.hpp"
#include "io/identity.hpp"
#include "io/output_file.hpp"
#include "io/table_writer.hpp"
#include "report/page.hpp"

namespace rmtcert::app {

/// An empty path is standard output, or no report.
struct Destination {
  io::Format format = io::Format::table;
  std::string output;
  std::string report;

  /// From the options `format`, `output` and `report`. A name that promises another format is refused for the
  /// report, and gets a warning for the output.
  [[nodiscard]] static Destination read(catalog::Arguments& arguments);
  [[nodiscard]] std::vector<io::FileUse> files() const {
    return {{"--output", output.empty() ? "-" : output}, {"--report", report}};
  }
};

/// Throws InputError if the name promises a format other than HTML or SVG.
void require_report_name(const std::string& path);
/// The page; for a name that ends in .svg, its main figure.
[[nodiscard]] std::string report_text(const report::Page& page, const std::string& path);

/// Throws InputError if two of these outputs are one file, and makes `arguments` refuse to read any of them.
void protect(const std::vector<io::FileUse>& outputs, catalog::Arguments& arguments);

/// The library names a parameter as `sigma_w`, in backticks. This gives the text with --sigma-w in its place.
[[nodiscard]] std::string respelt(std::string text, const catalog::Options& options);

/// The heading of a command's table. The notes on its input files come first.
[[nodiscard]] io::Heading heading_of(const catalog::Usage& usage, const std::string& quantity,
                                     const catalog::Arguments& arguments, const std::vector<std::string>& notes,
                                     std::vector<std::string> columns);

class Publication {
 public:
  /// Opens the files, so that a bad path is refused before the work. The notes on the input files also go to
  /// standard error, unless the output itself shows them to a person.
  Publication(const Destination& destination, const catalog::Arguments& arguments);

  [[nodiscard]] bool has_report() const { return report_.has_value(); }

  void start(io::Heading heading);
  /// As TableWriter::prepare.
  [[nodiscard]] std::function<void()> prepare(std::span<const io::Row> rows);
  [[nodiscard]] std::function<void()> prepare(const io::RoundedRows& rows);
  void write(std::span<const io::Row> rows) { prepare(rows)(); }
  /// Ends the table and replaces the files, these others included. `page` is called only if there is a report.
  void finish(std::span<const io::Section> sections, const std::function<report::Page()>& page,
              std::vector<io::OutputFile*> others = {});

 private:
  [[nodiscard]] std::function<void()> beside_progress(std::function<void()> write) const;

  Destination destination_;
  io::OutputFile output_;
  std::optional<io::OutputFile> report_;
  std::unique_ptr<io::TableWriter> writer_;
};

}  // namespace rmtcert::app
