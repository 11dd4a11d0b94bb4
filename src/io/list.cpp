#include "io/list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "io/limits.hpp"
#include "io/logarithmic_range.hpp"
#include "io/read.hpp"
#include "io/text.hpp"
#include "numeric/decimal.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::io {
namespace {

Rational number(std::string_view text) { return Rational::parse(trimmed(text)); }

List linear_range(const Rational& first, const Rational& last, std::size_t count) {
  const Rational step = count > 1 ? (last - first) / (count - 1) : 0;
  List list{count, [first, step](std::size_t index) { return first + step * index; }, {}};
  // Where every entry is a quotient of two integers that doubles hold, one division rounds it correctly.
  Rational common;
  fmpz_lcm(&common.get()->num, &first.get()->den, &step.get()->den);
  const Rational largest = std::max({Rational(1), abs(first), abs(last), abs(step)}) * common;
  if (largest <= ldexp(Rational(1), std::numeric_limits<double>::digits)) {
    list.nearest = [start = (first * common).to_long(), stride = (step * common).to_long(),
                    unit = common.to_double()](std::size_t index) {
      return static_cast<double>(start + stride * static_cast<long>(index)) / unit;
    };
  }
  return list;
}

List parse_range(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ':');
  const bool is_log = parts.size() == 4 && trimmed(parts[3]) == "log";
  if (parts.size() != 3 && !is_log) throw InputError(excerpt(text) + " is not a range a:b:count or a:b:count:log");
  const Rational first = number(parts[0]);
  const Rational last = number(parts[1]);
  const Rational count = number(parts[2]);
  if (!count.is_integer() || count < 1 || count > max_range_count) {
    throw InputError(fmt::format("the count in a:b:count must be a whole number from 1 to {}, not {}", max_range_count,
                                 excerpt(parts[2])));
  }
  return (is_log ? logarithmic_range : linear_range)(first, last, count.to_long());
}

List parse_entries(std::string_view text) {
  std::vector<Rational> entries;
  for (const std::string_view part : split(text, ',')) {
    if (trimmed(part).empty()) throw InputError("the list " + excerpt(text) + " has an empty entry");
    entries.push_back(number(part));
  }
  return List::of(Array(std::move(entries)));
}

/// It ends in an extension or has a word after a slash, as no list of numbers does.
bool resembles_path(std::string_view text) {
  const std::size_t mark = text.find_last_of("./");
  return mark != std::string_view::npos && mark + 2 < text.size() && is_letter(text[mark + 1]) &&
         is_letter(text[mark + 2]);
}

List read_list_file(const std::string& source) {
  Notes notes;
  List list = List::of(read_list(source, &notes));
  list.path = split_source(source).path;
  list.notes = std::move(notes);
  return list;
}

}  // namespace

List List::of(const Array& entries) {
  List list{entries.size(), [entries](std::size_t index) { return entries[index]; }, entries};
  list.is_binary64 = entries.is_binary64();
  // Adding zero drops the sign of a zero, which a Rational does not have.
  if (list.is_binary64) list.nearest = [entries](std::size_t index) { return entries.doubles()[index] + 0.0; };
  return list;
}

Array List::to_array() const {
  if (stored.size() == size) return stored;
  if (size > max_rows) throw InputError(fmt::format("a list of {} entries is past the limit of {}", size, max_rows));
  std::vector<Rational> entries;
  entries.reserve(size);
  for (std::size_t index = 0; index < size; ++index) entries.push_back(at(index));
  return {std::move(entries)};
}

List parse_inline_list(std::string_view text) {
  return text.find(':') == std::string_view::npos ? parse_entries(text) : parse_range(text);
}

List parse_list(const std::string& text) {
  try {
    return parse_inline_list(text);
  } catch (const InputError& error) {
    if (source_exists(text) || resembles_path(text)) return read_list_file(text);
    if (text.find_first_of(",:") != std::string::npos || text.empty() || !is_letter(text.front())) throw;
    throw InputError(std::string(error.what()) + "; nor is there a file of that name");
  }
}

}  // namespace rmtcert::io
