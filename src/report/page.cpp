#include "report/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/escape.hpp"
#include "report/style.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::report {
namespace {

/// The width of a table's character and of a cell's padding, in ems of the page. They allow for a wide font.
constexpr double character_ems = 0.55, padding_ems = 1.15;
/// Text is not squeezed into fewer characters than this.
constexpr std::size_t narrowest_text = 12;
/// A longer word or cell than this cannot fit on a phone, and may wrap anywhere.
constexpr std::size_t longest_whole = 40;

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
    for (const io::Cell& cell : row) texts.back().push_back(cell_text(cell));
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
      const std::size_t kept = length > longest_whole ? 2 * narrowest_text
                               : is_number            ? length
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
      std::string css_class(text.size() > longest_whole ? "long" : alignments[column]);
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
  for (const io::Parameter& parameter : heading.parameters) {
    const auto* lines = std::get_if<std::string>(&parameter.second);
    if (lines != nullptr && lines->find('\n') != std::string::npos) {
      code(*lines);
    } else {
      text += parameter_text(parameter) + "; ";
    }
  }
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
  std::string styles(page_style);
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

}  // namespace rmtcert::report
