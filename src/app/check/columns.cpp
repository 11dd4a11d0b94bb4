#include "app/check/columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "catalog/sweep.hpp"
#include "io/text.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::app {
namespace {

/// `Train error` and `train-error` are both `train_error`.
std::string canonical(std::string_view name) {
  std::string result = io::lowercase(io::trimmed(name));
  std::replace_if(
      result.begin(), result.end(), [](char c) { return c == ' ' || c == '-'; }, '_');
  return result;
}

bool contains(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::any_of(names, [&](const std::string& known) { return canonical(known) == canonical(name); });
}

/// The field that a table with one column of results most likely holds, if there is such a one.
std::optional<std::string> main_field(const Quantity& quantity) {
  if (quantity.fields().size() == 1) return quantity.fields().front();
  return contains(quantity.fields(), quantity.name()) ? std::optional(quantity.name()) : std::nullopt;
}

/// Why the entry cannot be made with these arguments, or leaves the option `wanted` unread; empty if it is neither.
std::string obstacle_to(const catalog::Entry& entry, catalog::Arguments arguments, const std::string& wanted = {}) {
  try {
    (void)entry.make(arguments);
  } catch (const InputError& error) {
    return error.what();
  }
  const bool is_read = std::ranges::count(arguments.parameters(), wanted, &io::Parameter::first) > 0;
  return wanted.empty() || is_read ? "" : "it does not go with the options given";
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
  } else if (const auto column = by_header(text)) {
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
  const bool case_matters = std::ranges::count(names_, canonical(name), canonical) > 1;
  std::optional<std::size_t> found;
  for (std::size_t column = 0; column < table_.columns.size(); ++column) {
    const std::string& header = table_.columns[column].name;
    if (name.empty() || (case_matters ? header != name : canonical(header) != canonical(name))) continue;
    if (found) {
      throw InputError(fmt::format("{}: columns {} and {} are both named {}; choose one by number with --columns",
                                   table_.source, *found + 1, column + 1, io::printable(name)));
    }
    found = column;
  }
  return found;
}

std::optional<std::size_t> ColumnFinder::find(const std::string& name) const {
  if (const auto named = named_.find(canonical(name)); named != named_.end()) return named->second;
  const auto column = by_header(name);
  const bool is_taken =
      std::any_of(named_.begin(), named_.end(), [&](const auto& one) { return one.second == column; });
  return is_taken ? std::nullopt : column;
}

void ColumnFinder::declare_coordinates(const catalog::Entry& entry, catalog::Arguments& arguments) {
  std::vector<std::string> wanted;
  for (const catalog::Option& option : entry.usage.options) {
    if (option.type == catalog::Type::coordinate) wanted.push_back(option.name);
  }
  // Of two ways to state a coordinate, the second is meant if the options say so, or if the table has it alone.
  for (const catalog::Option& option : entry.usage.options) {
    if (option.replaces.empty()) continue;
    const std::string &usual = option.replaces, &other = option.name,
                      &marker = option.needs.empty() ? other : option.needs;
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

std::vector<std::string> ColumnFinder::swept_options(const catalog::Entry& entry, catalog::Arguments& arguments) {
  const auto note_unused = [&](std::size_t column, const std::string& cause) {
    arguments.add_notes({fmt::format("{}: {} is not used: {}", table_.source, describe(column), cause)});
  };
  std::vector<std::string> swept;
  std::multimap<std::size_t, std::string> candidates;
  catalog::Arguments first_row = arguments;
  catalog::Options numbers = entry.usage.all_options(arguments);
  std::erase_if(numbers, std::not_fn(&catalog::Option::can_be_swept));
  for (const catalog::Option& option : numbers) names_.insert(catalog::column_name(option.name));
  for (const catalog::Option& option : numbers) {
    const std::string name = catalog::column_name(option.name);
    const auto column = find(name);
    if (column && !arguments.has(option.name)) candidates.emplace(*column, option.name);
    if (column && arguments.has(option.name)) note_unused(*column, "--" + option.name + " is given");
    if (!arguments.is_list(option.name)) continue;
    swept.push_back(option.name);
    from_options_.push_back(name);
    first_row.set(option.name, Array{arguments.points(option.name, option.type).at(0)});
  }
  // Where the options alone state the model, a header such as `m` or `rank` may mean something else. Only the model can
  // tell, so it is asked about those columns that --columns does not name, and about no others.
  const auto is_in_doubt = [&](const auto& one) {
    return !named_.contains(canonical(catalog::column_name(one.second)));
  };
  const bool are_optional = std::ranges::any_of(candidates, is_in_doubt) && obstacle_to(entry, first_row).empty();
  for (const auto& candidate : candidates) {
    const auto& [column, option] = candidate;
    std::string obstacle;
    if (are_optional && is_in_doubt(candidate)) {
      const Array& values = table_.columns[column].values;
      catalog::Arguments trial = first_row;
      if (!values.empty()) trial.set(option, Array{values[0]});
      obstacle = values.empty() ? "it holds text" : obstacle_to(entry, trial, option);
    }
    obstacle.empty() ? swept.push_back(option) : note_unused(column, obstacle);
  }
  return swept;
}

std::vector<std::string> ColumnFinder::in_table(const Quantity& quantity) const {
  std::vector<std::string> names = catalog::shown_coordinates(quantity);
  std::erase_if(names, [&](const std::string& name) { return std::ranges::count(from_options_, name) > 0; });
  return names;
}

std::map<std::string, std::size_t> ColumnFinder::assign_in_order(const Quantity& quantity) const {
  std::vector<std::string> names = in_table(quantity);
  const std::size_t coordinates = names.size(), count = table_.columns.size();
  const auto fits = [&](std::size_t size) {
    return size == coordinates + quantity.fields().size() || (size == coordinates + 1 && main_field(quantity));
  };
  const std::size_t first = !fits(count) && fits(count - 1) && table_.columns.front().may_be_row_names ? 1 : 0;
  if (const auto field = main_field(quantity); field && count - first == coordinates + 1) {
    names.push_back(*field);
  } else {
    names.insert(names.end(), quantity.fields().begin(), quantity.fields().end());
  }
  if (names.size() != count - first) {
    fail(quantity, fmt::format("it has no header, and {} column{} where {} would be {}", table_.columns.size(),
                               table_.columns.size() == 1 ? "" : "s", io::join(names, ", "), names.size()));
  }
  std::map<std::string, std::size_t> columns;
  for (const std::string& name : names) columns.emplace(name, first + columns.size());
  return columns;
}

std::map<std::string, std::size_t> ColumnFinder::assign(const Quantity& quantity) {
  names_.insert(quantity.fields().begin(), quantity.fields().end());
  if (is_in_order(quantity)) return assign_in_order(quantity);
  bool names_fields = false;
  for (const auto& [name, column] : named_) {
    names_fields = names_fields || contains(quantity.fields(), name);
    if (contains(quantity.fields(), name) || contains(quantity.coordinates(), name)) continue;
    std::vector<std::string> known = catalog::shown_coordinates(quantity);
    known.insert(known.end(), quantity.fields().begin(), quantity.fields().end());
    throw InputError(fmt::format("--columns: {} is none of {}", io::excerpt(name), io::join(known, ", ")));
  }

  std::map<std::string, std::size_t> columns;
  for (const std::string& name : in_table(quantity)) {
    const auto column = find(name);
    if (!column) fail(quantity, fmt::format("no column is named {0}, and there is no --{0}", name));
    columns.emplace(name, *column);
  }
  const std::size_t coordinates = columns.size();
  for (const std::string& name : quantity.fields()) {
    const auto column = names_fields && !named_.contains(canonical(name)) ? std::nullopt : find(name);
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
  for (const std::string& name : in_table(quantity)) example.push_back(fmt::format("{}={}", name, example.size() + 1));
  const auto field = main_field(quantity);
  for (const std::string& name : field ? std::vector{*field} : quantity.fields()) {
    example.push_back(fmt::format("{}={}", name, example.size() + 1));
  }
  throw InputError(fmt::format("{}: {}{}; say which is which, as in --columns {}", table_.source, cause,
                               headers.empty() ? "" : " (its header has " + io::join(headers, ", ") + ")",
                               io::join(example, ",")));
}

}  // namespace rmtcert::app
