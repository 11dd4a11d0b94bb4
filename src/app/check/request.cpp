#include "app/check/request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "app/check/columns.hpp"
#include "app/check/listed_rows.hpp"
#include "catalog/movable.hpp"
#include "catalog/sweep.hpp"
#include "check/rule.hpp"
#include "io/text.hpp"
#include "numeric/quantity_definition.hpp"
#include "report/page.hpp"

namespace rmtcert::app {
namespace {

/// What `%.18e`, the default of numpy.savetxt, prints.
constexpr int most_binary64_digits = 19;
/// The significant decimal digits that binary32 and binary16 always hold to within a unit.
constexpr int binary32_digits = 7;
constexpr int binary16_digits = 3;

/// The options of a check are no parameters of the model, so they are neither recorded nor rounded by --double.
catalog::Arguments take_own_options(catalog::Arguments& arguments) {
  catalog::Arguments own;
  for (const char* name : {"given", "rtol", "atol", "ulps", "move", "strict", "residual"}) {
    if (arguments.has(name)) own.set(name, arguments.take(name));
  }
  return own;
}

Rational read_tolerance(catalog::Arguments& own, const std::string& name, const Rational& fallback) {
  Rational value = own.number(name, fallback);
  if (value.sign() < 0) throw InputError(fmt::format("--{} must not be negative", name));
  return value;
}

Move parse_move(const std::string& text) {
  if (text != "point" && text != "all")
    throw InputError(fmt::format("--move: {} is not point or all", io::excerpt(text)));
  return text == "all" ? Move::all : Move::point;
}

/// The nearest binary32, ties to even, in one rounding.
double to_binary32(const Rational& x) {
  const double nearest = x.to_double();
  const double size = std::abs(nearest);
  if (size == 0 || std::isinf(size)) return nearest;
  const double step = std::ldexp(1.0, std::max(std::ilogb(size), -126) - 23);
  double steps = std::nearbyint(nearest / step);
  if (std::abs(nearest / step - steps) == 0.5 && Rational::from_double(nearest) != x) {
    steps = x < Rational::from_double(nearest) ? std::floor(nearest / step) : std::ceil(nearest / step);
  }
  return std::abs(steps * step) > std::numeric_limits<float>::max() ? steps * HUGE_VAL : steps * step;
}

/// No binary64 prints as one of these numbers.
bool exceeds_binary64(const io::DataColumn& column) {
  if (column.significant_digits > most_binary64_digits) return true;
  for (std::size_t row = 0; !column.values.is_binary64() && row < column.values.size(); ++row) {
    const Rational x = column.values[row];
    constexpr long surely_in_range = 1000;
    if (x.height_bits() > surely_in_range && (x.to_double() == 0 || std::isinf(x.to_double()))) return true;
  }
  return false;
}

class RequestReader {
 public:
  RequestReader(const io::DataTable& table, std::map<std::string, std::size_t> columns)
      : table_(table), columns_(std::move(columns)) {
    for (const auto& [name, column] : columns_) {
      if (!table.columns[column].text_error.empty()) throw InputError(table.columns[column].text_error);
    }
  }

  /// Some column that is used holds more than a binary64 can.
  [[nodiscard]] bool is_long() const {
    return std::ranges::any_of(columns_,
                               [this](const auto& used) { return exceeds_binary64(table_.columns[used.second]); });
  }

  /// The values of a coordinate or a swept number, from its column or its option.
  [[nodiscard]] Array coordinate(const std::string& name, catalog::Arguments& arguments, Given given) const {
    const std::string header = catalog::column_name(name);
    if (!columns_.contains(header)) {
      const io::List list = arguments.points(name);
      if (list.size == 1 || list.size == table_.lines.size()) return list.to_array();
      throw InputError(
          fmt::format("--{} has {} values; with --check it needs one, or one for each of the {} rows of {}", name,
                      list.size, table_.lines.size(), table_.source));
    }
    const io::DataColumn& column = table_.columns[columns_.at(header)];
    if (!column.non_finite.empty()) fail(column.non_finite.begin()->first, header + " is not a finite number");
    const bool is_rounded = given == Given::exact && arguments.accuracy().is_binary64();
    return as_given(column.values, is_rounded ? Given::binary64 : given);
  }

  [[nodiscard]] catalog::Settings settings(const std::vector<std::string>& options, catalog::Arguments& arguments,
                                           Given given) const {
    catalog::Settings settings{options, std::vector<Rational>(options.size() * table_.lines.size())};
    for (std::size_t k = 0; k < options.size(); ++k) {
      const Array values = coordinate(options[k], arguments, given);
      for (std::size_t row = 0; row < table_.lines.size(); ++row) {
        settings.values[row * options.size() + k] = values[values.size() == 1 ? 0 : row];
      }
    }
    return settings;
  }

  [[nodiscard]] std::vector<ClaimedField> fields(const Quantity& quantity, Given given) const {
    std::vector<ClaimedField> claimed;
    for (const std::string& name : quantity.fields()) {
      if (!columns_.contains(name)) continue;
      const io::DataColumn& column = table_.columns[columns_.at(name)];
      const int digits = table_.binary_bits == 32   ? binary32_digits
                         : table_.binary_bits == 16 ? binary16_digits
                                                    : column.significant_digits;
      claimed.push_back({name, as_given(column.values, given), column.non_finite, digits});
    }
    return claimed;
  }

 private:
  [[nodiscard]] Array as_given(const Array& values, Given given) const {
    if (given == Given::exact || (given == Given::binary64 && values.is_binary64())) return values;
    std::vector<double> rounded(values.size());
    for (std::size_t row = 0; row < rounded.size(); ++row) {
      rounded[row] = given == Given::binary32 ? to_binary32(values[row]) : values[row].to_double();
      if (std::isinf(rounded[row])) fail(row, fmt::format("a number is too large for --given {}", to_string(given)));
    }
    return {std::move(rounded)};
  }

  [[noreturn]] void fail(std::size_t row, const std::string& cause) const {
    throw InputError(fmt::format("{}, line {}: {}", table_.source, table_.lines[row], cause));
  }

  const io::DataTable& table_;
  std::map<std::string, std::size_t> columns_;
};

catalog::Settings first_of(catalog::Settings settings) {
  settings.values.resize(settings.options.size());
  return settings;
}

std::string describe_columns(const ColumnFinder& finder, const std::map<std::string, std::size_t>& columns) {
  std::multimap<std::size_t, std::string> in_order;
  for (const auto& [name, column] : columns) in_order.emplace(column, name);
  std::vector<std::string> parts;
  for (const auto& [column, name] : in_order) parts.push_back(name + " from " + finder.describe(column));
  return io::join(parts, ", ");
}

}  // namespace

Given parse_given(const std::string& text) {
  for (const Given given : {Given::binary64, Given::binary32, Given::exact}) {
    if (text == to_string(given)) return given;
  }
  throw InputError(fmt::format("--given: {} is not binary64, binary32 or exact", io::excerpt(text)));
}

std::vector<std::string> CheckRequest::claimed_fields() const {
  std::vector<std::string> names;
  for (const ClaimedField& field : claims.fields) names.push_back(field.name);
  return names;
}

CheckRequest read_request(const catalog::Entry& entry, catalog::Arguments& arguments, const io::DataTable& table) {
  if (table.lines.empty()) throw InputError(table.source + ": there are no rows to check");
  catalog::Arguments own = take_own_options(arguments);
  Tolerance tolerance;
  tolerance.rtol = read_tolerance(own, "rtol", tolerance.rtol);
  tolerance.atol = read_tolerance(own, "atol", tolerance.atol);
  tolerance.moved_ulps = own.integer("ulps", 0, detail::most_moved_ulps, tolerance.moved_ulps);
  if (own.has("move")) tolerance.move = parse_move(own.text("move"));
  tolerance.strict = own.flag("strict");
  if (own.has("given")) tolerance.given = parse_given(own.text("given"));

  ColumnFinder finder(table, arguments);
  finder.declare_coordinates(entry, arguments);
  arguments.add_notes(table.notes);
  const std::vector<std::string> swept = finder.swept_options(entry, arguments);
  const std::vector<std::string> input_notes = arguments.notes();
  std::map<std::string, std::size_t> columns;
  for (const std::string& option : swept) {
    const std::string name = catalog::column_name(option);
    if (!arguments.has(option)) columns.emplace(name, *finder.find(name));
  }
  const RequestReader of_settings(table, columns);
  const bool is_inferred = !own.has("given");
  if (is_inferred && tolerance.rtol < 1e-16_q) tolerance.given = Given::exact;  // finer than any binary64
  if (is_inferred && !swept.empty() && std::ranges::any_of(table.columns, exceeds_binary64)) {
    // How to read the settings then depends on whether a long column is used, which only a quantity can tell.
    catalog::Arguments trial = arguments;
    const catalog::Settings as_written = first_of(of_settings.settings(swept, trial, Given::exact));
    if (RequestReader(table, finder.assign(catalog::swept_quantity(entry, trial, as_written))).is_long())
      tolerance.given = Given::exact;
  }
  const catalog::Settings settings = of_settings.settings(swept, arguments, tolerance.given);
  const catalog::Arguments unread = arguments;
  const Quantity quantity = catalog::swept_quantity(entry, arguments, settings);
  columns = finder.assign(quantity);
  const RequestReader reader(table, columns);
  if (is_inferred && reader.is_long()) tolerance.given = Given::exact;
  const Given given = tolerance.given;

  CheckRequest request{quantity, {}, tolerance, arguments.accuracy(), table.source, table.lines, {}, input_notes};
  const std::vector<std::string> names = catalog::shown_coordinates(quantity);
  for (std::size_t k = 0; k < names.size(); ++k) {
    catalog::Arguments source = unread;
    request.claims.coordinates.push_back(k < swept.size() ? reader.coordinate(swept[k], source, given)
                                                          : reader.coordinate(names[k], arguments, given));
  }
  request.claims.fields = reader.fields(quantity, given);
  arguments.require_all_read();

  if (!request.accuracy.is_binary64() && request.accuracy.digit_count() == Accuracy().digit_count()) {
    const auto max_bits = request.accuracy.max_bits();
    request.accuracy = default_accuracy(request.claims, request.tolerance);
    if (max_bits) request.accuracy = request.accuracy.with_max_bits(*max_bits);
  }
  request.notes = {fmt::format("checking {}: {}", table.source, describe_columns(finder, columns)),
                   fmt::format("its numbers are taken as {}", to_string(given))};
  if (table.binary_bits == 32 && is_inferred) request.notes.back() += ", though --given binary32 would fit them";
  if (tolerance.move == Move::all)
    request.movable = catalog::movable_parameters(entry, unread, arguments, first_of(settings));
  request.model = entry.usage.model + " " + entry.usage.quantity;
  for (const io::Parameter& parameter : arguments.parameters())
    request.model += "; " + report::parameter_text(parameter);
  request.has_regions = std::ranges::count(table.columns, "region", &io::DataColumn::name) > 0;
  if (catalog::lists_rows(quantity)) match_listed_rows(request, {swept});
  return request;
}

}  // namespace rmtcert::app
