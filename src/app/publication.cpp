#include "app/publication.hpp"

#include <fmt/core.h>
#include <algorithm>

#include <filesystem>
#include <iostream>
#include <map>

#include "io/text.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::app {
namespace {

/// The format that a file's name promises: a value of --format, `html`, or one that is never written. It is empty
/// for a name that promises nothing.
std::string promised_format(const std::string& path) {
  static const std::map<std::string, std::string> extensions{
      {"csv", ".csv "},
      {"json", ".json "},
      {"cpp", ".hpp .h .hh .cpp .cc .ipp "},
      {"html", ".html .htm "},
      {"svg", ".svg "},
      {"other",
       ".pdf .ps .eps .png .jpg .jpeg .gif .tif .tiff .webp .tex .md .doc .docx .odt .pptx .ipynb .xls .xlsx .ods "
       ".npy .npz .mat .h5 .pkl .parquet .gz .zip "}};
  const std::string extension = io::lowercase(std::filesystem::path(path).extension().string());
  for (const auto& [format, known] : extensions) {
    if (!extension.empty() && known.find(extension + " ") != std::string::npos) return format;
  }
  return {};
}

void clear_progress() { detail::report_progress("", 0, 0); }

}  // namespace

void require_report_name(const std::string& path) {
  const std::string promised = promised_format(path);
  if (promised.empty() || promised == "html" || promised == "svg") return;
  throw InputError(fmt::format(
      "--report writes HTML, so {} would be misnamed; end the name with .html, or with .svg for the figure alone",
      path));
}

std::string report_text(const report::Page& page, const std::string& path) {
  return promised_format(path) == "svg" ? page.svg() : page.html();
}

Destination Destination::read(catalog::Arguments& arguments) {
  const auto path = [&](const std::string& name) {
    if (arguments.has(name) && arguments.take_text(name).empty()) throw InputError("--" + name + " needs a file name");
    return arguments.take_text(name);
  };
  const std::string format = arguments.has("format") ? arguments.take_text("format") : "table";
  Destination destination{io::parse_format(format), path("output"), path("report")};
  require_report_name(destination.report);
  if (const std::string promised = promised_format(destination.output); !promised.empty() && promised != format) {
    const std::string advice = promised == "html" || promised == "svg" ? "--report writes a page or its figure"
                               : promised == "other"                   ? "--format takes table, csv, json or cpp"
                                                     : "give --format " + promised + " to match its name";
    std::cerr << fmt::format("warning: {} gets {}; {}\n", io::printable(destination.output),
                             format == "table" ? "a text table" : "the format " + format, advice);
  }
  return destination;
}

void protect(const std::vector<io::FileUse>& outputs, catalog::Arguments& arguments) {
  io::require_separate_files({}, outputs);
  arguments.guard_files([outputs](const std::string& source) {
    io::require_separate_files({{"the input", source}}, outputs);
  });
}

std::string respelt(std::string text, const catalog::Options& options) {
  for (const catalog::Option& option : options) {
    const std::string quoted = "`" + catalog::column_name(option.name) + "`";
    for (std::size_t at = text.find(quoted); at != std::string::npos; at = text.find(quoted, at)) {
      text.replace(at, quoted.size(), "--" + option.name);
    }
  }
  return text;
}

io::Heading heading_of(const catalog::Usage& usage, const std::string& quantity, const catalog::Arguments& arguments,
                       const std::vector<std::string>& notes, std::vector<std::string> columns) {
  io::Heading heading{usage.model,          quantity,          arguments.parameters(),
                      arguments.accuracy(), arguments.notes(), std::move(columns)};
  for (const std::string& note : notes) heading.notes.push_back(respelt(note, usage.options));
  heading.meanings = {{"quantity", usage.summary}};
  if (!usage.convention.empty()) heading.meanings.emplace_back("convention", usage.convention);
  for (const catalog::Option& option : usage.options) {
    const bool is_used = std::ranges::count(heading.parameters, option.name, &io::Parameter::first) > 0 ||
                         std::ranges::count(heading.columns, catalog::column_name(option.name)) > 0;
    if (is_used) heading.meanings.emplace_back(option.name, option.help);
  }
  return heading;
}

Publication::Publication(const Destination& destination, const catalog::Arguments& arguments)
    : destination_(destination), output_(destination.output) {
  if (!destination.report.empty()) report_.emplace(destination.report);
  const bool is_shown =
      destination.format == io::Format::csv || (destination.format == io::Format::table && destination.output.empty());
  if (is_shown) return;
  clear_progress();
  for (const std::string& note : arguments.notes()) std::cerr << "note: " << io::printable(note) << '\n';
}

void Publication::start(io::Heading heading) {
  writer_ = io::make_writer(destination_.format, std::move(heading), output_.stream(), std::cerr, destination_.output);
}

std::function<void()> Publication::prepare(std::span<const io::Row> rows) {
  return beside_progress(writer_->prepare(rows));
}

std::function<void()> Publication::prepare(const io::RoundedRows& rows) {
  return beside_progress(writer_->prepare_rounded(rows));
}

std::function<void()> Publication::beside_progress(std::function<void()> write) const {
  return [shares_terminal = destination_.output.empty(), step = std::move(write)] {
    if (shares_terminal) clear_progress();
    step();
  };
}

void Publication::finish(std::span<const io::Section> sections, const std::function<report::Page()>& page,
                         std::vector<io::OutputFile*> others) {
  clear_progress();
  writer_->finish(sections);
  if (report_) report_->stream() << report_text(page(), destination_.report) << std::flush;
  detail::check_interrupt();
  others.push_back(&output_);
  if (report_) others.push_back(&*report_);
  io::OutputFile::commit_together(others);
}

}  // namespace rmtcert::app
