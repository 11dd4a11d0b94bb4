#include "report/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "numeric/decimal.hpp"
#include "report/escape.hpp"

namespace rmtcert::report {
namespace {

constexpr std::string_view style = R"(
.rmtcert{font:16px/1.5 system-ui,-apple-system,"Segoe UI",Roboto,Helvetica,Arial,sans-serif;color:#1c2430;
background:#fff;max-width:66rem;margin:0 auto;padding:1em clamp(.4em,3vw,2em) 3em;overflow-wrap:break-word}
.rmtcert h1{font-size:1.8em;line-height:1.2;margin:.6em 0 .2em}
.rmtcert h2{font-size:1.3em;margin:1.8em 0 .5em;padding-bottom:.2em;border-bottom:1px solid #d5dae0}
.rmtcert h3{font-size:1.05em;margin:1.4em 0 .4em}
.rmtcert p,.rmtcert li,.rmtcert figcaption{max-width:52rem}
.rmtcert ul{padding-left:1.3em}
.rmtcert li{margin:.4em 0}
.rmtcert .subtitle{color:#55606e;margin-top:0}
.rmtcert .caption,.rmtcert figcaption{color:#55606e;font-size:.88em;margin:.4em 0 1em}
.rmtcert .callout{padding:.7em 1em;border-left:4px solid #6b7480;border-radius:3px;background:#f3f5f7}
.rmtcert pre{font:.82em/1.45 ui-monospace,Menlo,Consolas,monospace;background:#f3f5f7;color:inherit;padding:.6em .8em;
border-radius:3px;white-space:pre-wrap;overflow-wrap:anywhere}
.rmtcert .scroll{overflow-x:auto;margin:.8em 0}
.rmtcert table{border-collapse:collapse;font-size:.86em;font-variant-numeric:tabular-nums;color:inherit}
.rmtcert th,.rmtcert td{padding:.3em .65em;text-align:left;vertical-align:top;border-bottom:1px solid #e6e9ed}
.rmtcert td{white-space:pre-line}
.rmtcert th{vertical-align:bottom;border-bottom:2px solid #9aa3ae}
.rmtcert .number{text-align:right;white-space:nowrap}
.rmtcert th.number{white-space:normal}
.rmtcert .long{min-width:18em;overflow-wrap:anywhere}
.rmtcert .good{background:#e2f0fa;border-left-color:#0072b2}
.rmtcert .warning{background:#fdf3d7;border-left-color:#e69f00}
.rmtcert .bad{background:#fadbc8;border-left-color:#d55e00}
.rmtcert figure{margin:1.2em 0}
.rmtcert .charts{display:grid;gap:1em 1.5em;grid-template-columns:repeat(auto-fit,minmax(min(100%,22rem),1fr))}
.rmtcert .charts>svg{width:100%;max-width:37rem;height:auto}
.rmtcert details{margin:.6em 0}
.rmtcert summary{cursor:pointer;color:#005a8e}
@media print{.rmtcert figure{break-inside:avoid}}
)";

/// Longer text than this may wrap anywhere, rather than widen its table without end.
constexpr std::size_t long_text = 48;

std::string_view class_of(Tone tone) {
  constexpr std::array<std::string_view, 4> names{"", "good", "warning", "bad"};
  return names[static_cast<std::size_t>(tone)];
}

struct CellText {
  std::string operator()(std::monostate) const { return {}; }
  std::string operator()(const Rational& number) const {
    // The exact decimal of a double runs to fifty digits or more, and says no more than its shortest form.
    constexpr std::size_t longest = 24;
    std::string exact = number.to_string();
    return exact.size() <= longest ? exact : detail::to_significant(number, 17) + "…";
  }
  std::string operator()(const Value& value) const {
    return value.status() == Status::undecided ? "undecided: " + value.reason() : value.to_string();
  }
  std::string operator()(const Ball& ball) const {
    if (!ball.is_finite()) return "unbounded";
    if (ball.is_zero()) return "0";
    if (ball.accurate_bits() >= 16) return detail::to_significant(ball.midpoint().lower(), 4);
    return fmt::format("[{}, {}]", detail::to_significant(ball.lower(), 3, detail::Rounding::down),
                       detail::to_significant(ball.upper(), 3, detail::Rounding::up));
  }
  std::string operator()(io::Estimate estimate) const { return fmt::format("≈ {:.4g}", estimate.value); }
  std::string operator()(long count) const { return std::to_string(count); }
  std::string operator()(const std::string& text) const { return text; }
};

struct CellNumber {
  static constexpr double none = std::numeric_limits<double>::quiet_NaN();

  double operator()(std::monostate) const { return none; }
  double operator()(const Rational& number) const { return number.to_double(); }
  double operator()(const Value& value) const { return value.status() == Status::undecided ? none : value.to_double(); }
  double operator()(const Ball& ball) const { return ball.is_finite() ? ball.approximate() : none; }
  double operator()(io::Estimate estimate) const { return estimate.value; }
  double operator()(long count) const { return static_cast<double>(count); }
  double operator()(const std::string&) const { return none; }
};

bool is_numeric(const Table& table, std::size_t column) {
  return std::any_of(table.rows.begin(), table.rows.end(), [column](const io::Row& row) {
    return column < row.size() && !std::holds_alternative<std::string>(row[column]) &&
           !std::holds_alternative<std::monostate>(row[column]);
  });
}

Tone tone_of(const Table& table, std::size_t row, std::size_t column) {
  if (row < table.tones.size()) {
    const std::vector<Tone>& tones = table.tones[row];
    if (tones.size() == 1) return tones.front();
    if (column < tones.size()) return tones[column];
  }
  const auto* value = std::get_if<Value>(&table.rows[row][column]);
  return value != nullptr && value->status() == Status::undecided ? Tone::warning : Tone::plain;
}

std::string parameter_text(const io::Parameter& parameter) {
  const auto& [name, given] = parameter;
  if (const auto* text = std::get_if<std::string>(&given)) return *text == "true" ? name : name + " = " + *text;
  const auto& array = std::get<Array>(given);
  if (array.columns() > 1) return fmt::format("{} = a {} × {} matrix", name, array.rows(), array.columns());
  constexpr std::size_t most_shown = 6;
  if (array.size() > most_shown) return fmt::format("{} = a list of {} numbers", name, array.size());
  std::string text = name + " =";
  for (std::size_t i = 0; i < array.size(); ++i) text += (i == 0 ? " " : ", ") + CellText{}(array[i]);
  return text;
}

}  // namespace

Page::Page(std::string title, std::string_view subtitle) : title_(std::move(title)) {
  element("h1", title_);
  if (!subtitle.empty()) element("p", subtitle, "subtitle");
}

void Page::element(std::string_view tag, std::string_view text, std::string_view css_class) {
  const std::string attribute = css_class.empty() ? "" : fmt::format(R"( class="{}")", css_class);
  body_ += fmt::format("<{0}{1}>{2}</{0}>\n", tag, attribute, escape(text));
}

void Page::heading(std::string_view text) { element("h2", text); }
void Page::subheading(std::string_view text) { element("h3", text); }
void Page::paragraph(std::string_view text) { element("p", text); }
void Page::callout(std::string_view text, Tone tone) { element("p", text, fmt::format("callout {}", class_of(tone))); }
void Page::code(std::string_view text) { element("pre", text); }

void Page::list(std::span<const std::string> items) {
  if (items.empty()) return;
  body_ += "<ul>\n";
  for (const std::string& item : items) element("li", item);
  body_ += "</ul>\n";
}

void Page::table(const Table& table) {
  std::vector<std::string_view> alignments;
  body_ += "<div class=\"scroll\"><table>\n<thead><tr>";
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    alignments.emplace_back(is_numeric(table, column) ? "number" : "");
    element("th", table.columns[column], alignments.back());
  }
  body_ += "</tr></thead>\n<tbody>\n";
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    body_ += "<tr>";
    for (std::size_t column = 0; column < std::min(table.rows[row].size(), alignments.size()); ++column) {
      const std::string text = std::visit(CellText{}, table.rows[row][column]);
      std::string css_class(text.size() > long_text ? "long" : alignments[column]);
      if (const Tone tone = tone_of(table, row, column); tone != Tone::plain)
        css_class += fmt::format(" {}", class_of(tone));
      element("td", text, css_class);
    }
    body_ += "</tr>\n";
  }
  body_ += "</tbody></table></div>\n";
  if (!table.caption.empty()) element("p", table.caption, "caption");
}

void Page::describe(const io::Heading& heading) {
  std::string text;
  for (const io::Parameter& parameter : heading.parameters) text += parameter_text(parameter) + "; ";
  text += heading.accuracy.is_binary64() ? "correctly rounded binary64"
                                         : fmt::format("{} significant digits", heading.accuracy.digit_count());
  element("p", text, "subtitle");
  list(heading.notes);
}

void Page::figure(const Chart& chart, std::string_view caption) { figures({&chart, 1}, caption); }

void Page::figures(std::span<const Chart> charts, std::string_view caption) {
  if (charts.empty()) return;
  body_ += "<figure><div class=\"charts\">\n";
  for (const Chart& chart : charts) body_ += to_svg(chart) + "\n";
  body_ += "</div>";
  if (!caption.empty()) element("figcaption", caption);
  body_ += "</figure>\n";
}

void Page::begin_details(std::string_view summary) {
  body_ += "<details>";
  element("summary", summary);
}

void Page::end_details() { body_ += "</details>\n"; }

std::string Page::html() const {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
      "<title>{}</title>\n<style>{}</style>\n</head>\n<body>\n<div class=\"rmtcert\">\n{}</div>\n</body>\n</html>\n",
      escape(title_), style, body_);
}

double to_coordinate(const io::Cell& cell) { return std::visit(CellNumber{}, cell); }

}  // namespace rmtcert::report
