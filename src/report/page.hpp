// An HTML page that is one file, with no script and no network. Every argument is text, never markup.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/table.hpp"
#include "report/cells.hpp"
#include "report/chart.hpp"

namespace rmtcert::report {

enum class Tone { plain, good, warning, bad };

struct Table {
  std::vector<std::string> columns;
  std::vector<io::Row> rows;
  std::string caption;
  /// Empty, or for each row the tones of its cells. A row's single tone applies to all of it.
  std::vector<std::vector<Tone>> tones;
};

class Page {
 public:
  explicit Page(std::string title, std::string_view subtitle = {});

  void heading(std::string_view text);
  /// A table of contents here, of the headings that follow.
  void contents();
  void subheading(std::string_view text);
  void paragraph(std::string_view text);
  /// A verdict or a warning, set off from the text.
  void callout(std::string_view text, Tone tone = Tone::plain);
  void list(std::span<const std::string> items);
  /// A command, or other text to be copied.
  void code(std::string_view text);
  void table(const Table& table);
  /// The options, the accuracy and the notes of a table of results.
  void describe(const io::Heading& heading);
  void figure(const Chart& chart, std::string_view caption = {});
  /// Side by side where there is room.
  void figures(std::span<const Chart> charts, std::string_view caption = {});
  /// What is added until `end_details` is folded away under this summary.
  void begin_details(std::string_view summary);
  void end_details();

  /// The whole document. Its styles reach only its own content, so it can also be embedded in a notebook.
  [[nodiscard]] std::string html() const;
  /// The first figure alone, as an SVG file. Throws InputError if there is none.
  [[nodiscard]] std::string svg() const;

 private:
  void element(std::string_view tag, std::string_view text, std::string_view css_class = {},
               std::string attributes = {});

  std::string title_;
  std::string body_;
  std::vector<Chart> main_figure_;
  std::set<long> table_widths_;
  std::optional<std::size_t> contents_at_;
  std::string contents_;
  int headings_ = 0;
};

}  // namespace rmtcert::report
