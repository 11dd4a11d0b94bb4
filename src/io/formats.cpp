#include "io/formats.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <stdexcept>

#include "io/text.hpp"
#include "numeric/decimal.hpp"
#include "numeric/parallel.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::io {

Format parse_format(std::string_view name) {
  if (name == "table") return Format::table;
  if (name == "csv") return Format::csv;
  if (name == "json") return Format::json;
  if (name == "cpp") return Format::cpp;
  throw InputError("--format: " + excerpt(name) + " is not table, csv, json or cpp");
}

std::unique_ptr<TableWriter> make_writer(Format format, Heading heading, std::ostream& out, std::ostream& aside,
                                         std::string_view path) {
  if (format == Format::csv) return make_csv_writer(std::move(heading), out, aside);
  if (format == Format::json) return make_json_writer(std::move(heading), out);
  if (format == Format::cpp) return make_cpp_writer(std::move(heading), out, path);
  return make_text_writer(std::move(heading), out);
}

std::vector<std::string> format_rows(std::span<const Row> rows, const std::function<std::string(const Row&)>& format) {
  std::vector<std::string> lines(rows.size());
  detail::parallel_for(rows.size(), [&](std::size_t index) { lines[index] = format(rows[index]); });
  return lines;
}

const Value* worst_value(const Row& row) {
  const Value* worst = nullptr;
  for (const Cell& cell : row) {
    const auto* value = std::get_if<Value>(&cell);
    if (value != nullptr && (worst == nullptr || value->status() > worst->status())) worst = value;
  }
  return worst;
}

std::string with_options(std::string remark) {
  for (std::size_t open = remark.find('`'); open != std::string::npos; open = remark.find('`', open + 1)) {
    const std::size_t close = remark.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_", open + 1);
    if (close == open + 1 || close == std::string::npos || remark[close] != '`') continue;
    std::string name = remark.substr(open + 1, close - open - 1);
    std::replace(name.begin(), name.end(), '_', '-');
    remark.replace(open, name.size() + 2, "--" + name);
  }
  return remark;
}

std::string remarks(const Row& row) {
  std::vector<std::string> found;
  const auto add = [&](const std::string& remark) {
    if (!remark.empty() && std::find(found.begin(), found.end(), remark) == found.end()) found.push_back(remark);
  };
  for (const Cell& cell : row) {
    if (const auto* value = std::get_if<Value>(&cell)) {
      add(value->reason());
      add(value->note());
    }
  }
  return printable(with_options(join(found, "; ")));
}

std::optional<double> as_binary64(const Rational& x) {
  const fmpz* denominator = fmpq_denref(x.get());
  if (fmpz_val2(denominator) + 1 != fmpz_bits(denominator)) return std::nullopt;
  const double nearest = x.to_double();
  if (std::isfinite(nearest) && Rational::from_double(nearest) == x) return nearest;
  return std::nullopt;
}

std::string hex_text(double x) {
  std::array<char, 32> buffer{};
  char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), std::abs(x), std::chars_format::hex).ptr;
  return (std::signbit(x) ? "-0x" : "0x") + std::string(buffer.data(), end);
}

Bounds outward_bounds(const Ball& ball, int most_digits) {
  const long digits = std::max(4L, std::min<long>(most_digits, ball.accurate_bits() / 10 * 3));
  try {
    return {detail::to_significant(ball.lower(), digits, detail::Rounding::down),
            detail::to_significant(ball.upper(), digits, detail::Rounding::up)};
  } catch (const std::domain_error&) {  // not finite, or too large to write
    return {"-inf", "inf"};
  }
}

}  // namespace rmtcert::io
