// A C++17 header of test data. Its types and its guard depend on every row, so it is written at the end.
#include <fmt/core.h>

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <ostream>
#include <set>

#include "io/cpp_text.hpp"
#include "io/formats.hpp"
#include "io/text.hpp"
#include "numeric/rounding.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "rmtcert/numeric/version.hpp"

namespace rmtcert::io {
namespace {

constexpr std::string_view definitions = R"(
inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

/// Results are for the `exact` input. They are for its `nearest` double too if `is_double`.
struct Input {
  const char* exact = "";
  double nearest = unknown;
  bool is_double = false;
};

/// The true value lies between `lower` and `upper`. `rounded` is the double nearest to it, ties to even,
/// or NaN where that was not proved.
struct Result {
  const char* status = "";
  const char* value = "";
  const char* lower = "";
  const char* upper = "";
  double rounded = unknown;
};

struct Interval {
  const char* lower = "";
  const char* upper = "";
};

/// Sampled or measured, and not proved.
struct Estimate {
  double value = unknown;
};
)";

/// The true value correctly rounded, or NaN if the enclosure does not prove which double that is.
double proved_rounding(const Value& value) {
  if (value.status() == Status::infinite) return value.to_double();
  if (value.is_certified() && value.accuracy().is_binary64()) return value.to_double();
  return detail::round_to_binary64({value.enclosure(), value.exact()}).value_or(NAN);
}

std::string input_literal(const Rational& x) {
  return fmt::format("{{{}, {}, {}}}", cpp_string(x.to_string()), cpp_double(x.to_double()),
                     as_binary64(x).has_value());
}

std::string result_literal(const Value& value) {
  const Decimal decimal = value.decimal();
  return fmt::format(R"({{"{}", "{}", "{}", "{}", {}}})", to_string(value.status()), decimal.value, decimal.lower,
                     decimal.upper, cpp_double(proved_rounding(value)));
}

std::string cell_literal(const Cell& cell, int digits) {
  return std::visit(Overloaded{[](std::monostate) { return std::string("{}"); },
                               [](const Rational& input) { return input_literal(input); },
                               [](const Value& value) { return result_literal(value); },
                               [&](const Ball& ball) {
                                 const Bounds bounds = outward_bounds(ball, digits);
                                 return fmt::format(R"({{"{}", "{}"}})", bounds.lower, bounds.upper);
                               },
                               [](Estimate estimate) { return "{" + cpp_double(estimate.value) + "}"; },
                               [](long count) { return std::to_string(count); },
                               [](const std::string& text) { return cpp_string(text); }},
                    cell);
}

constexpr std::string_view text_type = "const char*";

/// The type of the cells present in a column; text if they differ.
std::string_view column_type(std::span<const Row> rows, std::size_t column) {
  constexpr std::string_view types[] = {"", "Input", "Result", "Interval", "Estimate", "long long", text_type};
  static_assert(std::size(types) == std::variant_size_v<Cell>);
  std::set<std::string_view> found;
  for (const Row& row : rows) found.insert(types[row.at(column).index()]);
  found.erase("");
  return found.size() == 1 ? *found.begin() : text_type;
}

std::string array_definition(std::string_view type, std::string_view name, const std::vector<std::string>& elements) {
  std::string text = fmt::format("inline constexpr std::array<{}, {}> {}{{{{\n", type, elements.size(), name);
  for (const std::string& element : elements) text += "    " + element + ",\n";
  return text + "}};\n";
}

/// The struct `Row` and the array `rows`.
std::string rows_definition(const std::vector<std::string>& columns, std::span<const Row> rows,
                            const Accuracy& accuracy) {
  std::string text = "struct Row {\n";
  std::vector<std::string_view> types;
  std::set<std::string> names;
  for (const std::string& column : columns) {
    types.push_back(column_type(rows, types.size()));
    std::string name = cpp_identifier(column);
    while (!names.insert(name).second) name += std::to_string(types.size());
    text += fmt::format("  {} {};\n", types.back(), name);
  }
  const auto row_literal = [&](const Row& row) {
    std::vector<std::string> cells;
    for (const Cell& cell : row) {
      const bool is_text = types.at(cells.size()) == text_type && !std::holds_alternative<std::string>(cell);
      cells.push_back(is_text ? cpp_string(display_text(cell, accuracy)) : cell_literal(cell, accuracy.digit_count()));
    }
    return "{" + join(cells, ", ") + "}";
  };
  return text + "};\n\n" + array_definition("Row", "rows", format_rows(rows, row_literal));
}

std::string parameter_definition(const std::string& name, const std::string& text) {
  try {
    return fmt::format("inline constexpr Input {}{};\n", name, input_literal(Rational::parse(text)));
  } catch (const InputError&) {
    return fmt::format("inline constexpr const char* {} = {};\n", name, cpp_string(text));
  }
}

std::string parameter_definition(const std::string& name, const Array& array) {
  std::vector<std::string> entries;
  for (std::size_t index = 0; index < array.size(); ++index) entries.push_back(input_literal(array[index]));
  const std::string text = array_definition("Input", name, entries);
  if (array.columns() == 1) return text;
  return text + fmt::format("inline constexpr int {}_columns = {};  // the matrix is stored row by row\n", name,
                            array.columns());
}

std::string heading_definitions(const Heading& heading) {
  std::vector<std::string> notes;
  for (const std::string& note : heading.notes) notes.push_back(cpp_string(note));
  std::string text = fmt::format(
      "inline constexpr const char* model = {};\ninline constexpr const char* quantity = {};\n"
      "inline constexpr int digits = {};\n",
      cpp_string(heading.model), cpp_string(heading.quantity), heading.accuracy.digit_count());
  if (!notes.empty()) text += array_definition(text_type, "notes", notes);
  text += "\nnamespace parameters {\n";
  for (const Parameter& parameter : heading.parameters) {
    const std::string name = cpp_identifier(parameter.first);
    text += std::visit([&](const auto& value) { return parameter_definition(name, value); }, parameter.second);
  }
  return text + "}  // namespace parameters\n";
}

/// FNV-1a, which is the same on every platform.
std::uint64_t fingerprint(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char c : text) hash = (hash ^ c) * 0x100000001b3;
  return hash;
}

class CppWriter : public TableWriter {
 public:
  CppWriter(Heading heading, std::ostream& out, std::string_view path) : heading_(std::move(heading)), out_(out) {
    const std::filesystem::path file(path);
    name_ = cpp_identifier(file.has_extension() ? file.stem().string() : heading_.model + " " + heading_.quantity);
  }

  std::function<void()> prepare(std::span<const Row> rows) override {
    return [this, rows] { rows_.insert(rows_.end(), rows.begin(), rows.end()); };
  }

  void finish(std::span<const Section> sections) override {
    std::string body = std::string(definitions) + "\n" + heading_definitions(heading_) + "\n";
    body += rows_definition(heading_.columns, rows_, heading_.accuracy);
    for (const Section& section : sections) {
      body += fmt::format("\nnamespace {0} {{\n{1}}}  // namespace {0}\n", cpp_identifier(section.name),
                          rows_definition(section.columns, section.rows, heading_.accuracy));
    }
    // The inline namespace lets two tables of one name stand in one program.
    out_ << fmt::format(
        "// Reference values, written by rmtcert {0}.\n"
        "#ifndef RMTCERT_REFERENCE_{2:016X}\n#define RMTCERT_REFERENCE_{2:016X}\n\n"
        "#include <array>\n#include <limits>\n\n"
        "namespace rmtcert_reference::{1} {{\ninline namespace table_{2:016x} {{\n{3}\n"
        "}}  // namespace table_{2:016x}\n}}  // namespace rmtcert_reference::{1}\n\n#endif\n",
        version(), name_, fingerprint(name_ + body), body);
    out_.flush();
  }

 private:
  Heading heading_;
  std::ostream& out_;
  std::string name_;
  std::vector<Row> rows_;
};

}  // namespace

std::unique_ptr<TableWriter> make_cpp_writer(Heading heading, std::ostream& out, std::string_view path) {
  return std::make_unique<CppWriter>(std::move(heading), out, path);
}

}  // namespace rmtcert::io
