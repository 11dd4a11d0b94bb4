// CSV: a header and plain decimals, which pandas and NumPy load as they are. What is not a number goes aside.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <ostream>
#include <set>

#include "io/formats.hpp"
#include "io/text.hpp"
#include "numeric/decimal.hpp"
#include "numeric/plain_double.hpp"

namespace rmtcert::io {
namespace {

bool is_number(std::string_view text) {
  double value = 0;
  return std::from_chars(text.data(), text.data() + text.size(), value).ptr == text.data() + text.size();
}

/// Quoted where needed. An apostrophe keeps a spreadsheet from running text as a formula.
std::string csv_text(std::string_view original) {
  std::string text = printable(original);
  const std::string_view bare = trimmed(text);
  if (bare.find_first_of("=+-@") == 0 && !is_number(bare)) text.insert(text.begin(), '\'');
  if (text.find_first_of(",;\"#") == std::string::npos) return text;
  std::string result = "\"";
  for (const char c : text) result.append(c == '"' ? 2 : 1, c);
  return result + '"';
}

/// Exact where a decimal can be. A fraction gets more digits than the results, and than its own shorter part.
std::string input_text(const Rational& x, const Accuracy& accuracy) {
  if (accuracy.is_binary64()) {
    if (const std::optional<double> binary = as_binary64(x)) return detail::to_shortest(*binary);
  }
  std::string exact = x.to_string();
  const std::size_t slash = exact.find('/');
  if (slash == std::string::npos) return exact;
  const auto own_digits = static_cast<long>(std::min(slash, exact.size() - slash));
  return detail::to_significant(x, std::max<long>({16, accuracy.digit_count(), own_digits}) + 3);
}

/// The bound that is further from zero, which for a residual bounds its size.
std::string outer_bound(const Ball& ball, int digits) {
  const Bounds bounds = outward_bounds(ball, digits);
  return ball.midpoint().is_negative() ? bounds.lower : bounds.upper;
}

std::string cell_text(const Cell& cell, const Accuracy& accuracy) {
  return std::visit(
      Overloaded{[](std::monostate) { return std::string("nan"); },
                 [&](const Rational& input) { return input_text(input, accuracy); },
                 [](const Value& value) { return value.status() == Status::undecided ? "nan" : value.to_string(); },
                 [&](const Ball& ball) { return outer_bound(ball, accuracy.digit_count()); },
                 [](Estimate estimate) { return detail::to_shortest(estimate.value); },
                 [](long count) { return std::to_string(count); },
                 [](const std::string& text) { return csv_text(text); }},
      cell);
}

class CsvWriter : public TableWriter {
 public:
  CsvWriter(Heading heading, std::ostream& out, std::ostream& aside)
      : heading_(std::move(heading)), out_(out), aside_(aside) {}

  std::function<void()> prepare(std::span<const Row> rows) override {
    return [this, rows, lines = format_rows(rows, [this](const Row& row) { return row_text(row); })] {
      if (rows.empty()) return;
      if (row_count_ == 0) start();
      for (const std::string& line : lines) out_ << line;
      out_.flush();
      for (const Row& row : rows) remark_on(row);
    };
  }

  std::function<void()> prepare_rounded(const RoundedRows& rows) override {
    constexpr std::size_t usual_length = 24;  // of a number and its comma
    const std::size_t in = rows.inputs.size() / rows.count, out = rows.results.size() / rows.count;
    std::string lines;
    lines.reserve(usual_length * (rows.inputs.size() + rows.results.size()));
    for (std::size_t row = 0; row < rows.count; ++row) {
      for (const auto numbers : {rows.inputs.subspan(row * in, in), rows.results.subspan(row * out, out)}) {
        for (const double number : numbers) {
          detail::append_shortest(lines, number);
          lines += ',';
        }
      }
      lines.back() = '\n';
    }
    return [this, count = rows.count, lines = std::move(lines)] {
      if (row_count_ == 0) start();
      out_ << lines << std::flush;
      row_count_ += count;
    };
  }

  void finish(std::span<const Section> sections) override {
    if (row_count_ == 0) start();
    out_.flush();
    if (undecided_ > most_remarks) aside_ << fmt::format("{} rows in all are undecided\n", undecided_);
    std::vector<std::string> names;
    for (const std::size_t column : estimated_) names.push_back(printable(heading_.columns.at(column)));
    if (!names.empty()) aside_ << "note: estimated, not proved: " << join(names, ", ") << '\n';
    write_text_sections(sections, heading_.accuracy, aside_);
  }

 private:
  static constexpr std::size_t most_remarks = 20;

  void start() {
    for (const std::string& note : heading_.notes) aside_ << "note: " << printable(note) << '\n';
    std::vector<std::string> names;
    for (const std::string& name : heading_.columns) names.push_back(csv_text(name));
    out_ << join(names, ",") << '\n';
  }

  [[nodiscard]] std::string row_text(const Row& row) const {
    std::string text;
    for (const Cell& cell : row) {
      if (&cell != row.data()) text += ',';
      text += cell_text(cell, heading_.accuracy);
    }
    return text += '\n';
  }

  void remark_on(const Row& row) {
    ++row_count_;
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (std::holds_alternative<Estimate>(row[column])) estimated_.insert(column);
    }
    const Value* worst = worst_value(row);
    const std::string remark = remarks(row);
    if (worst != nullptr && worst->status() == Status::undecided) {
      if (++undecided_ <= most_remarks) aside_ << fmt::format("row {} is undecided (nan): {}\n", row_count_, remark);
    } else if (!remark.empty() && noted_.size() < most_remarks && noted_.insert(remark).second) {
      aside_ << fmt::format("note, first at row {}: {}\n", row_count_, remark);
    }
  }

  Heading heading_;
  std::ostream& out_;
  std::ostream& aside_;
  std::size_t row_count_ = 0;
  std::size_t undecided_ = 0;
  std::set<std::string> noted_;
  std::set<std::size_t> estimated_;
};

}  // namespace

std::unique_ptr<TableWriter> make_csv_writer(Heading heading, std::ostream& out, std::ostream& aside) {
  return std::make_unique<CsvWriter>(std::move(heading), out, aside);
}

}  // namespace rmtcert::io
