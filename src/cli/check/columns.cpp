#include "cli/check/columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "io/text.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::cli {
namespace {

/// Two ways to state one coordinate. The second is meant if `marker` is given, or if the table has it alone.
struct Alternative {
  const char* usual;
  const char* other;
  const char* marker;
};
constexpr std::array<Alternative, 2> alternatives{{{"x", "offset", "edge"}, {"gamma", "lambda", "lambda"}}};

/// `Train error` and `train-error` are both `train_error`.
std::string canonical(std::string_view name) {
  std::string result = io::lowercase(io::trimmed(name));
  std::replace_if(
      result.begin(), result.end(), [](char c) { return c == ' ' || c == '-'; }, '_');
  return result;
}

bool contains(const std::vector<std::string>& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

/// The field that a table with one column of results most likely holds, if there is such a one.
std::optional<std::string> main_field(const Quantity& quantity) {
  if (quantity.fields().size() == 1) return quantity.fields().front();
  return contains(quantity.fields(), quantity.name()) ? std::optional(quantity.name()) : std::nullopt;
}

}  // namespace

ColumnFinder::ColumnFinder(const io::DataTable& table, catalog::Arguments& arguments) : table_(table) {
  if (!arguments.has("columns")) return;
  const auto* text = std::get_if<std::string>(&arguments.take("columns"));
  if (text == nullptr) throw InputError("--columns: expected NAME=COLUMN pairs, as in x=1,density=3");
  for (const std::string_view item : io::split(*text, ',')) {
    const std::size_t equals = item.find('=');
    if (equals == std::string::npos) {
      throw InputError(fmt::format("--columns: {} is not NAME=COLUMN, as in x=1,density=3", io::excerpt(item)));
    }
    const std::string name = canonical(item.substr(0, equals));
    if (!named_.emplace(name, parse_column(std::string(io::trimmed(item.substr(equals + 1))))).second) {
      throw InputError(fmt::format("--columns: {} is named twice", io::printable(name)));
    }
  }
}

std::size_t ColumnFinder::parse_column(const std::string& text) const {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && end == text.data() + text.size()) {
    if (number >= 1 && number <= table_.columns.size()) return number - 1;
  } else if (const auto column = by_header(canonical(text))) {
    return *column;
  }
  throw InputError(fmt::format("--columns: {} has no column {}; it has {}, counted from 1", table_.source,
                               io::excerpt(text), table_.columns.size()));
}

bool ColumnFinder::is_in_order(const Quantity& quantity) const {
  // A `#` line that names nothing of the quantity's is a remark, not a header.
  const auto is_header = [&](const io::DataColumn& column) {
    const std::string name = canonical(column.name);
    const bool is_known = contains(quantity.coordinates(), name) || contains(quantity.fields(), name);
    return table_.header_may_be_remark ? is_known : !name.empty();
  };
  return named_.empty() && std::none_of(table_.columns.begin(), table_.columns.end(), is_header);
}

std::optional<std::size_t> ColumnFinder::by_header(const std::string& name) const {
  std::optional<std::size_t> found;
  for (std::size_t column = 0; column < table_.columns.size(); ++column) {
    if (name.empty() || canonical(table_.columns[column].name) != name) continue;
    if (found) {
      throw InputError(fmt::format("{}: columns {} and {} are both named {}; choose one by number with --columns",
                                   table_.source, *found + 1, column + 1, io::printable(name)));
    }
    found = column;
  }
  return found;
}

std::optional<std::size_t> ColumnFinder::find(const std::string& name) const {
  if (const auto named = named_.find(name); named != named_.end()) return named->second;
  const auto column = by_header(name);
  const bool is_taken =
      std::any_of(named_.begin(), named_.end(), [&](const auto& one) { return one.second == column; });
  return is_taken ? std::nullopt : column;
}

void ColumnFinder::declare_coordinates(const catalog::Entry& entry, catalog::Arguments& arguments) {
  std::vector<std::string> wanted;
  for (const catalog::Option& option : entry.usage.options) {
    if (option.kind == catalog::Option::Kind::coordinate) wanted.push_back(option.name);
  }
  for (const auto& [usual, other, marker] : alternatives) {
    if (!contains(wanted, usual) || !contains(wanted, other)) continue;
    const bool is_found_alone = !arguments.has(usual) && find(other) && !find(usual);
    const bool is_other = arguments.has(marker) || named_.contains(other) || is_found_alone;
    const std::string unused = is_other ? usual : other;
    const std::string used = is_other ? other : usual;
    if (arguments.has(used) && !find(used) && find(unused)) {
      throw InputError(fmt::format("--{} conflicts with the column {} of {}", used, unused, table_.source));
    }
    std::erase(wanted, unused);
  }
  for (const std::string& name : wanted) {
    if (!arguments.has(name)) {
      arguments.declare(name);
    } else if (const auto column = find(name)) {
      throw InputError(fmt::format("--{} is also in {} of {}; give it once", name, describe(*column), table_.source));
    } else {
      from_options_.push_back(name);
    }
  }
}

std::map<std::string, std::size_t> ColumnFinder::assign_in_order(const Quantity& quantity) const {
  std::vector<std::string> names;
  for (const std::string& name : quantity.coordinates()) {
    if (!contains(from_options_, name)) names.push_back(name);
  }
  if (const auto field = main_field(quantity); field && table_.columns.size() == names.size() + 1) {
    names.push_back(*field);
  } else {
    names.insert(names.end(), quantity.fields().begin(), quantity.fields().end());
  }
  if (names.size() != table_.columns.size()) {
    fail(quantity, fmt::format("it has no header, and {} column{} where {} would be {}", table_.columns.size(),
                               table_.columns.size() == 1 ? "" : "s", io::join(names, ", "), names.size()));
  }
  std::map<std::string, std::size_t> columns;
  for (const std::string& name : names) columns.emplace(name, columns.size());
  return columns;
}

std::map<std::string, std::size_t> ColumnFinder::assign(const Quantity& quantity) const {
  if (is_in_order(quantity)) return assign_in_order(quantity);
  bool names_fields = false;
  for (const auto& [name, column] : named_) {
    names_fields = names_fields || contains(quantity.fields(), name);
    if (contains(quantity.fields(), name) || contains(quantity.coordinates(), name)) continue;
    std::vector<std::string> known = quantity.coordinates();
    known.insert(known.end(), quantity.fields().begin(), quantity.fields().end());
    throw InputError(fmt::format("--columns: {} is none of {}", io::excerpt(name), io::join(known, ", ")));
  }

  std::map<std::string, std::size_t> columns;
  for (const std::string& name : quantity.coordinates()) {
    if (contains(from_options_, name)) continue;
    const auto column = find(name);
    if (!column) fail(quantity, fmt::format("no column is named {0}, and there is no --{0}", name));
    columns.emplace(name, *column);
  }
  const std::size_t coordinates = columns.size();
  for (const std::string& name : quantity.fields()) {
    const auto column = names_fields && !named_.contains(name) ? std::nullopt : find(name);
    if (column) columns.emplace(name, *column);
  }
  if (columns.size() == coordinates) fail(quantity, "no column is named " + io::join(quantity.fields(), " or "));
  return columns;
}

std::string ColumnFinder::describe(std::size_t column) const {
  const std::string& name = table_.columns[column].name;
  return fmt::format("column {}", column + 1) + (name.empty() ? "" : " (" + io::printable(name) + ")");
}

void ColumnFinder::fail(const Quantity& quantity, const std::string& cause) const {
  constexpr std::size_t most_shown = 12;
  std::vector<std::string> headers;
  for (const io::DataColumn& column : table_.columns) {
    if (!column.name.empty() && headers.size() < most_shown) headers.push_back(io::printable(column.name));
  }
  std::vector<std::string> example;
  for (const std::string& name : quantity.coordinates()) {
    if (!contains(from_options_, name)) example.push_back(fmt::format("{}={}", name, example.size() + 1));
  }
  const auto field = main_field(quantity);
  for (const std::string& name : field ? std::vector{*field} : quantity.fields()) {
    example.push_back(fmt::format("{}={}", name, example.size() + 1));
  }
  throw InputError(fmt::format("{}: {}{}; say which is which, as in --columns {}", table_.source, cause,
                               headers.empty() ? "" : " (its header has " + io::join(headers, ", ") + ")",
                               io::join(example, ",")));
}

}  // namespace rmtcert::cli
