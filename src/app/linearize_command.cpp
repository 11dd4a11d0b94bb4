// `rmtcert linearize`: a table of each layer's coefficients and, with --output, the matrices as files.
#include <algorithm>
#include <array>
#include <iostream>

#include "app/command.hpp"
#include "app/table_rows.hpp"
#include "catalog/network.hpp"
#include "io/output_folder.hpp"
#include "numeric/decimal.hpp"
#include "numeric/parallel.hpp"

namespace rmtcert::app {
namespace {

using Matrix = Linearization::Matrix;

io::Row to_row(const LayerCoefficients& each) {
  constexpr std::array<const char*, 3> parts = {"student", "teacher", "cross"};
  io::Row row = {static_cast<long>(each.layer),
                 std::string(parts.at(static_cast<std::size_t>(each.part))),
                 std::string("all"),
                 each.variance,
                 each.slope,
                 each.residual,
                 std::monostate()};
  if (each.neuron) row[2] = static_cast<long>(*each.neuron);
  if (each.mean) row.back() = *each.mean;
  return row;
}

/// An entry as text, and a bound on the distance from that text to the true value.
struct PrintedEntry {
  std::string value = "nan";
  std::string error = "inf";
};

PrintedEntry print(const Value& entry) {
  constexpr long exponent_limit = 30'000;  // within what Rational::parse reads
  const Ball& ball = entry.enclosure();
  if (is_less(abs(ball), ldexp(Ball(1), exponent_limit)) != Truth::yes) return {entry.to_string()};
  const bool is_negligible = is_less(abs(ball), ldexp(Ball(1), -exponent_limit)) == Truth::yes;
  const std::string text = is_negligible ? "0" : entry.to_string();
  if (text.ends_with("inf")) return {text};
  const Rational printed = Rational::parse(text);
  const Rational error = std::max(ball.upper() - printed, printed - ball.lower());
  return {text, detail::to_significant(error, 2, detail::Rounding::up)};
}

/// Writes NAME.csv and NAME_error.csv, and returns the number of undecided entries.
long write_matrix(io::OutputFolder& folder, const std::string& name, const std::vector<Value>& entries,
                  std::size_t columns, bool is_symmetric) {
  std::vector<PrintedEntry> printed(entries.size());
  detail::parallel_for(entries.size() / columns, [&](std::size_t i) {
    for (std::size_t j = 0; j < (is_symmetric ? i + 1 : columns); ++j) {
      printed[i * columns + j] = print(entries[i * columns + j]);
      if (is_symmetric && j < i) printed[j * columns + i] = printed[i * columns + j];
    }
  });
  std::ostream& values = folder.open(name + ".csv");
  std::ostream& errors = folder.open(name + "_error.csv");
  for (std::size_t i = 0; i < printed.size(); ++i) {
    const char separator = (i + 1) % columns == 0 ? '\n' : ',';
    values << printed[i].value << separator;
    errors << printed[i].error << separator;
  }
  return std::count_if(entries.begin(), entries.end(), [](const Value& entry) { return !entry.is_certified(); });
}

/// Returns whether every entry is certified.
bool write_matrices(io::OutputFolder& folder, const Linearization& network, const Accuracy& accuracy,
                    io::Section& summary) {
  bool is_certified = true;
  const auto write = [&](const std::string& name, Matrix which, const RealMatrix& shape) {
    const long undecided =
        write_matrix(folder, name, network.entries(which, accuracy), shape.columns(), which != Matrix::phi);
    summary.rows.push_back({name, static_cast<long>(shape.rows()), static_cast<long>(shape.columns()), undecided,
                            name + ".csv", name + "_error.csv"});
    is_certified = is_certified && undecided == 0;
  };
  write("omega", Matrix::omega, network.omega());
  if (network.has_teacher()) {
    write("psi", Matrix::psi, network.psi());
    write("phi", Matrix::phi, network.phi());
  }
  return is_certified;
}

void write_table(io::Format format, const io::Heading& heading, const std::vector<io::Row>& rows,
                 const std::vector<io::Section>& sections, std::ostream& out) {
  const std::unique_ptr<io::TableWriter> writer = io::make_writer(format, heading, out, std::cerr);
  writer->write(rows);
  writer->finish(sections);
}

const catalog::Usage& linearize_usage() { return catalog::find_entry("linearize", "").usage; }

Exit linearize(catalog::Arguments& arguments, const Destination&) {
  const io::Format format = io::parse_format(arguments.has("format") ? arguments.take_text("format") : "table");
  const std::string output = arguments.take_text("output"), index = "coefficients.json";
  std::optional<io::OutputFolder> folder;
  std::vector<io::FileUse> outputs{{"standard output", "-"}};
  if (!output.empty()) {
    std::vector<std::string> names{index};
    for (const std::string name : {"omega", "psi", "phi"})
      names.insert(names.end(), {name + ".csv", name + "_error.csv"});
    folder.emplace(output, names, index);
    for (const std::string& path : folder->paths()) outputs.push_back({"--output", path});
  }
  protect(outputs, arguments);
  const Linearization network = catalog::read_network(arguments);
  arguments.require_all_read();

  std::vector<io::Row> rows;
  for (const LayerCoefficients& each : network.coefficients(arguments.accuracy())) rows.push_back(to_row(each));
  bool is_certified = std::none_of(rows.begin(), rows.end(), is_undecided);
  io::Heading heading = heading_of(linearize_usage(), "coefficients", arguments, network.notes(),
                                   {"layer", "part", "neuron", "variance", "slope", "residual", "mean"});
  heading.notes.emplace_back(
      "For a neuron's input z: variance = Var z, slope = Cov(z, f) / Var z, residual = Var f - "
      "slope^2 Var z, mean = E f. A cross row has the same for the covariance of a pair.");

  std::vector<io::Section> sections;
  if (folder) {
    sections.push_back({"matrices", {"matrix", "rows", "columns", "undecided_entries", "values", "error_bounds"}});
    is_certified = write_matrices(*folder, network, arguments.accuracy(), sections.back()) && is_certified;
    write_table(io::Format::json, heading, rows, sections, folder->open(index));
    for (const std::string& note : folder->commit()) std::cerr << "note: " << note << '\n';
  }
  io::OutputFile standard_output("");
  write_table(format, heading, rows, sections, standard_output.stream());
  standard_output.commit();
  return is_certified ? Exit::success : Exit::undecided;
}

}  // namespace

Command linearize_command() {
  catalog::Usage usage = linearize_usage();
  usage.options.push_back({"output", catalog::Type::text,
                           "Write Omega, Psi and Phi there as CSV, with a bound on each entry's error", "DIR"});
  usage.options.push_back(
      {"format", catalog::Type::text, "Of the coefficients: table, csv or json (default table)", "NAME"});
  return {.usage = std::move(usage), .run = linearize, .takes_destination = false};
}

}  // namespace rmtcert::app
