#include "app/recheck/recorded_quantity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "catalog/sweep.hpp"
#include "io/text.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::app {

Rational recorded_number(const RecordedRow& row, const std::string& name) {
  const auto found = row.texts.find(name);
  if (found == row.texts.end()) throw InputError(fmt::format("\"{}\" is missing", name));
  return Rational::parse(found->second);
}

Quantity recorded_quantity(const Reference& reference, const Accuracy& accuracy) {
  using catalog::Option;
  const catalog::Entry& entry = catalog::find_entry(reference.model, reference.quantity);
  catalog::Arguments arguments(accuracy);
  arguments.guard_files([](const std::string& source) {
    throw InputError(fmt::format("a parameter names a file, {}; it must hold its values", io::excerpt(source)));
  });
  for (const auto& [name, value] : reference.parameters) arguments.set(name, value);

  const auto is_column = [&](const Option& option) {
    return !reference.rows.empty() && !arguments.has(option.name) &&
           reference.rows.front().texts.contains(catalog::column_name(option.name));
  };
  catalog::Options columns = entry.usage.all_options(arguments);
  std::erase_if(columns, std::not_fn(is_column));
  catalog::Settings settings;
  for (const Option& option : columns) {
    if (option.can_be_swept()) settings.options.push_back(option.name);
    // Beside an offset, a row's x only describes its point.
    const bool is_replaced = std::ranges::count(columns, option.name, &Option::replaces) > 0;
    if (option.type == catalog::Type::coordinate && !is_replaced) arguments.declare(option.name);
  }
  for (const RecordedRow& row : reference.rows) {
    for (const std::string& name : settings.columns()) settings.values.push_back(recorded_number(row, name));
  }
  Quantity quantity = catalog::swept_quantity(entry, arguments, settings);
  arguments.require_all_read();
  return quantity;
}

}  // namespace rmtcert::app
