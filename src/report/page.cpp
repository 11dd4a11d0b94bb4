#include "report/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "numeric/decimal.hpp"
#include "report/escape.hpp"
#include "rmtcert/numeric/errors.hpp"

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
.rmtcert .scroll{container-type:inline-size;overflow-x:auto;margin:.8em 0}
.rmtcert table{border-collapse:collapse;font-size:.86em;font-variant-numeric:tabular-nums;color:inherit}
.rmtcert th,.rmtcert td{padding:.3em .65em;text-align:left;vertical-align:top;border-bottom:1px solid #e6e9ed}
.rmtcert td{white-space:pre-line}
.rmtcert th{vertical-align:bottom;border-bottom:2px solid #9aa3ae}
.rmtcert .number{text-align:right;white-space:nowrap}
.rmtcert th.number{white-space:normal}
.rmtcert .long{min-width:14em}
.rmtcert .endless{overflow-wrap:anywhere}
.rmtcert .whole{white-space:nowrap}
.rmtcert nav{margin:1em 0}
.rmtcert nav ol{columns:20em;margin:.3em 0}
.rmtcert nav li{margin:.1em 0}
.rmtcert a{color:#005a8e}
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

/// Where a table is wider than the page, each row becomes a block of labelled cells.
constexpr std::string_view stacked_style = R"(@container(max-width:{0}em){{
.rmtcert .w{0},.rmtcert .w{0} tbody{{display:block}}.rmtcert .w{0} thead{{display:none}}
.rmtcert .w{0} tr{{display:flex;flex-wrap:wrap;padding:.3em 0;border-bottom:2px solid #d5dae0}}
.rmtcert .w{0} td{{border:0;text-align:left;padding:.2em .5em}}.rmtcert .w{0} td:empty{{display:none}}
.rmtcert .w{0} .long{{min-width:0;flex-basis:100%}}
.rmtcert .w{0} td::before{{content:attr(data-name);display:block;color:#55606e;font-size:.85em}}}}
)";
/// The width of a table's character and of a cell's padding, in ems of the page. They allow for a wide font.
constexpr double character_ems = 0.55, padding_ems = 1.15;
/// Text is not squeezed into fewer characters than this.
constexpr std::size_t narrowest_text = 12;
/// A longer number than this cannot fit on a phone, and is the only kind that wraps.
constexpr std::size_t longest_whole = 40;

/// Longer text than this may wrap anywhere, rather than widen its table without end.
constexpr std::size_t long_text = longest_whole;

std::string_view class_of(Tone tone) {
  constexpr std::array<std::string_view, 4> names{"", "good", "warning", "bad"};
  return names[static_cast<std::size_t>(tone)];
}

/// Escaped, and with no break at the hyphen of 1e-15, or of an option.
std::string prose(std::string_view text) {
  std::string html;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, std::max<std::size_t>(1, text.find_first_of(" \n")));
    const bool could_break = word.size() > 1 && word.find('-') != std::string_view::npos &&
                             (word.front() == '-' || word.find_first_of("0123456789") != std::string_view::npos);
    const char* kind = word.size() > longest_whole ? "endless" : could_break ? "whole" : nullptr;
    html += kind == nullptr ? escape(word) : fmt::format(R"(<span class="{}">{}</span>)", kind, escape(word));
    text.remove_prefix(word.size());
  }
  return html;
}

std::size_t longest_word(std::string_view text) {
  std::size_t longest = 0;
  std::size_t length = 0;
  for (const char c : text) {
    length = c == ' ' || c == '\n' ? 0 : length + (starts_character(c) ? 1 : 0);
    longest = std::max(longest, length);
  }
  return std::min(longest, longest_whole);
}

struct CellText {
  std::string operator()(std::monostate) const { return {}; }
  std::string operator()(const Rational& number) const {
    // The exact decimal of a double runs to fifty digits or more, and says no more than its shortest form.
    constexpr std::size_t longest = 24;
    constexpr long fraction_digits = 10;
    std::string exact = number.to_string();
    if (exact.size() <= longest && exact.find('/') == std::string::npos) return exact;
    const double nearest = number.to_double();
    if (std::isfinite(nearest) && Rational::from_double(nearest) == number) return detail::to_shortest(nearest);
    return detail::to_significant(number, exact.size() <= longest ? fraction_digits : 17) + "…";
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

}  // namespace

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

Page::Page(std::string title, std::string_view subtitle) : title_(std::move(title)) {
  element("h1", title_);
  if (!subtitle.empty()) element("p", subtitle, "subtitle");
}

void Page::element(std::string_view tag, std::string_view text, std::string_view css_class, std::string attributes) {
  if (!css_class.empty()) attributes += fmt::format(R"( class="{}")", css_class);
  body_ += fmt::format("<{0}{1}>{2}</{0}>\n", tag, attributes, prose(text));
}

void Page::heading(std::string_view text) {
  const std::string id = fmt::format("section-{}", ++headings_);
  element("h2", text, {}, fmt::format(R"( id="{}")", id));
  if (contents_at_) contents_ += fmt::format("<li><a href=\"#{}\">{}</a></li>\n", id, escape(text));
}

void Page::contents() { contents_at_ = body_.size(); }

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
  std::vector<std::vector<std::string>> texts;
  for (const io::Row& row : table.rows) {
    texts.emplace_back();
    for (const io::Cell& cell : row) texts.back().push_back(std::visit(CellText{}, cell));
    texts.back().resize(table.columns.size());
  }
  std::vector<std::string_view> alignments;
  double needed = 0;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const bool is_number = is_numeric(table, column);
    alignments.emplace_back(is_number ? "number" : "");
    std::size_t characters = longest_word(table.columns[column]);
    for (const auto& row : texts) {
      const std::size_t length = row[column].size();
      const std::size_t kept = length > long_text ? 2 * narrowest_text
                               : is_number        ? length
                                                  : std::min(length, narrowest_text);
      characters = std::max({characters, kept, longest_word(row[column])});
    }
    needed += padding_ems + character_ems * static_cast<double>(characters);
  }
  const long ems = *table_widths_.insert(std::lround(std::ceil(needed))).first;

  body_ += fmt::format("<div class=\"scroll\"><table class=\"w{}\">\n<thead><tr>", ems);
  for (std::size_t column = 0; column < alignments.size(); ++column)
    element("th", table.columns[column], alignments[column]);
  body_ += "</tr></thead>\n<tbody>\n";
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    body_ += "<tr>";
    for (std::size_t column = 0; column < std::min(table.rows[row].size(), alignments.size()); ++column) {
      const std::string& text = texts[row][column];
      std::string css_class(text.size() > long_text ? "long" : alignments[column]);
      if (const Tone tone = tone_of(table, row, column); tone != Tone::plain)
        css_class += fmt::format(" {}", class_of(tone));
      element("td", text, css_class, fmt::format(R"( data-name="{}")", escape(table.columns[column])));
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
  if (main_figure_.empty()) main_figure_.assign(charts.begin(), charts.end());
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
  std::string styles(style);
  for (const long ems : table_widths_) styles += fmt::format(stacked_style, ems);
  std::string body = body_;
  if (contents_at_) body.insert(*contents_at_, "<nav><strong>Contents</strong><ol>\n" + contents_ + "</ol></nav>\n");
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
      "<title>{}</title>\n<style>{}</style>\n</head>\n<body>\n<div class=\"rmtcert\">\n{}</div>\n</body>\n</html>\n",
      escape(title_), styles, body);
}

std::string Page::svg() const {
  if (main_figure_.empty()) throw InputError("this report has no figure to save as SVG");
  return to_svg_document(main_figure_);
}

double to_coordinate(const io::Cell& cell) { return std::visit(CellNumber{}, cell); }

}  // namespace rmtcert::report
