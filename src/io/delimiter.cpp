#include "io/delimiter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/file_contents.hpp"
#include "io/line_set.hpp"
#include "io/literal.hpp"
#include "io/text.hpp"

namespace rmtcert::io {
namespace {

/// How well a delimiter fits. Text columns leave no row all numbers, and then the digits decide.
struct Fit {
  std::size_t rows = 0;    ///< that are all numbers, and of one width
  std::size_t digits = 0;  ///< in the fields that are numbers
  bool is_used = false;    ///< it splits some row

  [[nodiscard]] bool beats(const Fit& other) const {
    if (rows == 0 && other.rows == 0) return digits > other.digits;
    return std::pair(rows, is_used) > std::pair(other.rows, other.is_used);
  }
};

Fit measure_fit(std::span<const TextLine> sample, char delimiter) {
  constexpr std::size_t most_fields = 64;  // enough to judge by, and it keeps a wide matrix cheap
  Fit fit;
  std::map<std::size_t, std::size_t> rows_by_width;
  for (const TextLine& line : sample) {
    const Fields fields = split_fields(line.text, delimiter, most_fields);
    std::size_t numbers = 0;
    bool has_text = false;
    for (const Field& field : fields) {
      const Literal literal = scan_literal(field.text);
      // A lone `1,5` is no evidence for another delimiter: CommaEvidence weighs it.
      const bool is_lone_comma = fields.size() == 1 && literal.decimal_mark == ',' && !field.is_quoted;
      has_text = has_text || literal.kind == Literal::Kind::text || is_lone_comma;
      if (!literal.is_numeric() || is_lone_comma) continue;
      ++numbers;
      fit.digits += std::count_if(field.text.begin(), field.text.end(), is_digit);
    }
    if (numbers == 0 || has_text) continue;
    fit.rows = std::max(fit.rows, ++rows_by_width[fields.size()]);
    fit.is_used = fit.is_used || fields.size() > 1;
  }
  return fit;
}

/// What a file says about its commas, when each of its rows reads both as one number and as two: `1,5`.
struct CommaEvidence {
  std::optional<TextLine> example;  ///< none if the rows do not all read as one number
  std::size_t rows = 0;
  std::size_t header_width = 0;
  bool has_sure_decimal = false;  ///< nobody writes `0,05` or `-0,5` for two numbers
};

CommaEvidence weigh_commas(std::string_view text) {
  CommaEvidence evidence;
  LineReader reader(text);
  while (const std::optional<TextLine> line = reader.next()) {
    const bool is_heading = line->is_comment() && !line->is_only_hashes() && evidence.rows == 0;
    if (!line->has_content() && !is_heading) continue;
    const std::string_view content = is_heading ? trimmed(line->text).substr(1) : line->text;
    const Fields whole = split_fields(content, ';', 2);
    if (whole.empty()) continue;
    const Literal literal = scan_literal(whole[0].text);
    if (is_heading || (evidence.rows == 0 && !literal.is_numeric())) {
      evidence.header_width = split_fields(content, ',', 3).size();
      if (is_heading && evidence.header_width == 1) evidence.header_width = 0;  // a remark, as likely as not
      continue;
    }
    if (!literal.is_numeric() || literal.decimal_mark == '.' || whole.size() > 1 || whole[0].is_quoted) return {};
    ++evidence.rows;
    if (literal.decimal_mark != ',') continue;
    if (whole[0].text.starts_with(',')) return {};  // pandas' header `,0`
    if (!evidence.example) evidence.example = line;
    const std::string_view fraction = whole[0].text.substr(whole[0].text.find(',') + 1);
    const bool has_leading_zero = fraction.size() > 1 && fraction[0] == '0' && is_digit(fraction[1]);
    evidence.has_sure_decimal = evidence.has_sure_decimal || has_leading_zero || literal.plain.starts_with("-0.");
  }
  return evidence;
}

bool has_decimal_commas(std::string_view text, Purpose purpose, const std::string& name, Notes& notes) {
  const CommaEvidence evidence = weigh_commas(text);
  if (!evidence.example || evidence.header_width == 2) return false;
  if (evidence.has_sure_decimal) return true;
  const bool is_named_column = evidence.header_width == 1;
  if (purpose == Purpose::list && evidence.rows > 1 && is_named_column) return true;
  if (purpose != Purpose::list || (evidence.rows == 1 && !is_named_column)) {
    notes.push_back(line_note(
        name, evidence.example->number,
        excerpt(trimmed(evidence.example->text)) + " was taken as two numbers, not as one with a decimal comma"));
    return false;
  }
  refuse(name, evidence.example->number,
         fmt::format("{} is ambiguous: two columns, or one number with a decimal comma; a list is one row or one "
                     "column, so use decimal points or put a name above the column",
                     excerpt(trimmed(evidence.example->text))));
}

}  // namespace

std::vector<TextLine> sample_lines(std::string_view text) {
  // Only tuning, but titles must end within the sample.
  constexpr std::size_t most_lines = 1000;
  constexpr std::size_t least_lines = 8;
  constexpr std::size_t enough_bytes = 1 << 20;
  std::vector<TextLine> sample;
  std::size_t bytes = 0;
  LineReader reader(text);
  while (sample.size() < most_lines && (sample.size() < least_lines || bytes < enough_bytes)) {
    const std::optional<TextLine> line = reader.next();
    if (!line) break;
    if (!line->has_content()) continue;
    sample.push_back(*line);
    bytes += line->text.size();
  }
  return sample;
}

char find_delimiter(std::string_view text, std::span<const TextLine> sample, Purpose purpose, const std::string& name,
                    Notes& notes) {
  char best = ',';
  Fit best_fit = measure_fit(sample, best);
  for (const char delimiter : {';', '\t', '|', ' '}) {
    const Fit fit = measure_fit(sample, delimiter);
    if (!fit.beats(best_fit)) continue;
    best = delimiter;
    best_fit = fit;
  }
  return best == ',' && has_decimal_commas(text, purpose, name, notes) ? ';' : best;
}

}  // namespace rmtcert::io
