// The default format: aligned columns, for people.
#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "io/formats.hpp"
#include "io/text.hpp"
#include "numeric/decimal.hpp"
#include "numeric/parallel.hpp"

namespace rmtcert::io {
namespace {

using Line = std::vector<std::string>;

std::string bracketed(const std::string& lower, const std::string& upper) { return "[" + lower + ", " + upper + "]"; }

/// Exact, but for a double whose decimal is long: that is shown as the shortest text that reads back as it.
std::string shown_input(const Rational& x, const Accuracy& accuracy) {
  constexpr std::size_t longest_exact_double = 24;
  const std::optional<double> binary = as_binary64(x);
  if (binary && accuracy.is_binary64()) return detail::to_shortest(*binary);
  const std::string exact = x.to_string();
  return binary && exact.size() > longest_exact_double ? detail::to_shortest(*binary) : exact;
}

/// An undecided value shows its enclosure, so that no digit of it looks proved.
std::string result_text(const Value& value) {
  if (value.status() != Status::undecided) return value.to_string();
  if (!value.enclosure().is_finite()) return "?";
  const Decimal decimal = value.decimal();
  return bracketed(decimal.lower, decimal.upper);
}

std::string array_summary(const Array& array, const Accuracy& accuracy) {
  constexpr std::size_t longest_in_full = 8;
  if (array.columns() > 1) return fmt::format("a {} x {} matrix", array.rows(), array.columns());
  const auto entry = [&](std::size_t index) { return shown_input(array[index], accuracy); };
  if (array.size() > longest_in_full) {
    return fmt::format("{}, {}, ..., {} ({} entries)", entry(0), entry(1), entry(array.size() - 1), array.size());
  }
  Line entries;
  for (std::size_t index = 0; index < array.size(); ++index) entries.push_back(entry(index));
  return join(entries, ", ");
}

void write_heading(const Heading& heading, std::ostream& out) {
  const Accuracy& accuracy = heading.accuracy;
  const int digits = accuracy.digit_count();
  const std::string goal =
      accuracy.is_binary64() ? "correctly rounded binary64" : fmt::format("{} digit{}", digits, digits > 1 ? "s" : "");
  out << "# " << trimmed(heading.model + " " + heading.quantity) << ", " << goal << '\n';
  const Overloaded summary{[](const std::string& text) { return printable(text); },
                           [&](const Array& array) { return array_summary(array, accuracy); }};
  Line parameters;
  for (const auto& [name, value] : heading.parameters) {
    const auto* text = std::get_if<std::string>(&value);
    if (text == nullptr || text->find('\n') == std::string::npos) {
      parameters.push_back(name + " = " + std::visit(summary, value));
      continue;
    }
    out << "# " << name << ":\n";
    for (const std::string_view line : split(*text, '\n')) {
      if (!trimmed(line).empty()) out << "#   " << printable(trimmed(line)) << '\n';
    }
  }
  if (!parameters.empty()) out << "# " << join(parameters, "; ") << '\n';
  for (const std::string& note : heading.notes) out << "# " << printable(note) << '\n';
}

/// The cells of a row, then its status if it has one.
Line row_line(const Row& row, const Accuracy& accuracy) {
  Line line;
  for (const Cell& cell : row) line.push_back(display_text(cell, accuracy));
  if (const Value* worst = worst_value(row)) {
    const std::string remark = remarks(row);
    line.push_back(std::string(to_string(worst->status())) + (remark.empty() ? "" : ": " + remark));
  }
  return line;
}

/// Columns whose widths are set by the first rows written.
class Grid {
 public:
  Grid(Line names, const Accuracy& accuracy) : names_(std::move(names)), accuracy_(accuracy) {}

  [[nodiscard]] std::vector<Line> format(std::span<const Row> rows) const {
    std::vector<Line> lines(rows.size());
    detail::parallel_for(rows.size(), [&](std::size_t index) { lines[index] = row_line(rows[index], accuracy_); });
    return lines;
  }

  void write(const std::vector<Line>& lines, std::ostream& out) {
    if (widths_.empty()) write_names(lines, out);
    for (const Line& line : lines) write_line(line, out);
  }

 private:
  void write_names(const std::vector<Line>& lines, std::ostream& out) {
    Line names;
    for (const std::string& name : names_) {
      names.push_back(printable(name));
      widths_.push_back(name.size());
    }
    for (const Line& line : lines) {
      if (line.size() > names.size()) names.emplace_back("status");
      for (std::size_t column = 0; column < std::min(line.size(), widths_.size()); ++column) {
        widths_[column] = std::max(widths_[column], line[column].size());
      }
    }
    write_line(names, out);
  }

  void write_line(const Line& line, std::ostream& out) const {
    std::string text;
    std::size_t next_column = 0;
    for (std::size_t column = 0; column < line.size(); ++column) {
      if (column > 0) text.resize(std::max(next_column, text.size() + 2), ' ');
      text += line[column];
      if (column < widths_.size()) next_column += widths_[column] + 2;
    }
    out << text << '\n';
  }

  Line names_;
  Accuracy accuracy_;
  std::vector<std::size_t> widths_;
};

/// A single row, as a name and a value on each line.
void write_record(const Line& names, const Row& row, const Accuracy& accuracy, std::ostream& out) {
  std::size_t width = 0;
  for (const std::string& name : names) width = std::max(width, name.size());
  const Line line = row_line(row, accuracy);
  for (std::size_t column = 0; column < line.size(); ++column) {
    if (column < row.size() && std::holds_alternative<std::monostate>(row[column])) continue;
    out << fmt::format("  {:{}}  {}\n", column < names.size() ? names[column] : "status", width, line[column]);
  }
}

class TextWriter : public TableWriter {
 public:
  TextWriter(Heading heading, std::ostream& out)
      : heading_(std::move(heading)), grid_(heading_.columns, heading_.accuracy), out_(out) {}

  std::function<void()> prepare(std::span<const Row> rows) override {
    return [this, lines = grid_.format(rows)] {
      if (lines.empty()) return;
      if (!std::exchange(started_, true)) write_heading(heading_, out_);
      grid_.write(lines, out_);
      out_.flush();
    };
  }

  void finish(std::span<const Section> sections) override {
    if (!started_) write_heading(heading_, out_);
    write_text_sections(sections, heading_.accuracy, out_);
    out_.flush();
  }

 private:
  Heading heading_;
  Grid grid_;
  std::ostream& out_;
  bool started_ = false;
};

}  // namespace

std::string display_text(const Cell& cell, const Accuracy& accuracy) {
  return std::visit(Overloaded{[](std::monostate) { return std::string("-"); },
                               [&](const Rational& input) { return shown_input(input, accuracy); },
                               [](const Value& value) { return result_text(value); },
                               [](const Ball& ball) {
                                 const auto [lower, upper] = outward_bounds(ball);
                                 return bracketed(lower, upper);
                               },
                               [](Estimate estimate) { return fmt::format("~{:.6g}", estimate.value); },
                               [](long count) { return std::to_string(count); },
                               [](const std::string& text) { return printable(text); }},
                    cell);
}

void write_text_sections(std::span<const Section> sections, const Accuracy& accuracy, std::ostream& out) {
  for (const Section& section : sections) {
    if (section.rows.empty()) continue;
    out << '\n' << section.name << ":\n";
    if (section.is_list) {
      Grid grid(section.columns, accuracy);
      grid.write(grid.format(section.rows), out);
    } else {
      write_record(section.columns, section.rows.front(), accuracy, out);
    }
  }
}

std::unique_ptr<TableWriter> make_text_writer(Heading heading, std::ostream& out) {
  return std::make_unique<TextWriter>(std::move(heading), out);
}

}  // namespace rmtcert::io
