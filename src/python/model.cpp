#include "python/model.hpp"

#include <algorithm>

#include "catalog/sweep.hpp"

namespace rmtcert::python {
namespace {

using catalog::Arguments;

Arguments with(Arguments arguments, const Options& options) {
  for (const auto& [name, argument] : options) arguments.set(name, argument);
  return arguments;
}

catalog::Settings to_settings(const Options& columns) {
  catalog::Settings settings;
  for (const auto& [name, column] : columns) {
    const auto& values = std::get<Array>(column);
    settings.values.resize(columns.size() * values.size());
    for (std::size_t row = 0; row < values.size(); ++row) {
      settings.values[row * columns.size() + settings.options.size()] = values[row];
    }
    settings.options.push_back(name);
  }
  return settings;
}

}  // namespace

Arguments exact_arguments(const Options& options) { return with(Arguments(), options); }

std::vector<std::string> number_options(const std::string& model, const Options& texts) {
  Arguments arguments = exact_arguments(texts);
  std::vector<std::string> names;
  for (const catalog::Entry& entry : catalog::find_model(model).entries) {
    for (const catalog::Option& option : entry.usage.all_options(arguments)) {
      if (option.can_be_swept()) names.push_back(option.name);
    }
  }
  return names;
}

Model::Model(const std::string& name, const Options& options, const Options& swept)
    : declared_(catalog::find_model(name)), given_(exact_arguments(options)), read_(with(given_, swept)) {
  declared_.read(read_);
  read_.require_all_read();
  for (const auto& [option, value] : swept) read_.forget(option);
}

Arguments Model::arguments(const Options& options, const Accuracy& accuracy) const {
  Arguments all = with(given_, options);
  const Accuracy digits = Accuracy::digits(accuracy.digit_count());
  all.aim_at(accuracy.max_bits() ? digits.with_max_bits(*accuracy.max_bits()) : digits);
  return all;
}

catalog::Entry Model::entry(const std::string& name) const {
  catalog::Entry entry = catalog::find_entry(declared_.name, name);
  entry.make = [read = declared_.read, make = entry.make](Arguments& given) {
    read(given);
    return make(given);
  };
  return entry;
}

Quantity Model::quantity(const std::string& name, const std::vector<std::string>& coordinates, const Options& options,
                         const Accuracy& accuracy, const Options& settings) const {
  Arguments given = arguments(options, accuracy);
  for (const std::string& coordinate : coordinates) given.declare(coordinate);
  Quantity made = catalog::swept_quantity(entry(name), given, to_settings(settings));
  given.require_all_read();
  return made;
}

std::vector<std::pair<std::string, Array>> Model::default_points(const std::string& name,
                                                                 const std::vector<std::string>& coordinates,
                                                                 const Options& options) const {
  Arguments given = arguments(options);
  for (const std::string& coordinate : coordinates) given.declare(coordinate);
  const Quantity made = entry(name).make(given);
  std::vector<std::pair<std::string, Array>> points;
  for (const std::string& coordinate : made.coordinates()) {
    if (std::ranges::count(coordinates, coordinate) == 0)
      points.emplace_back(coordinate, given.points(coordinate).to_array());
  }
  return points;
}

app::TableCheck Model::check(const std::string& name, const Options& options, const Accuracy& accuracy,
                             const io::DataTable& table) const {
  Arguments given = arguments(options, accuracy);
  app::TableCheck finished(entry(name), given, table);
  finished.run();
  return finished;
}

app::SweptListing Model::listing(const std::string& name, const Options& options, const Accuracy& accuracy) const {
  Arguments given = arguments(options);
  given.aim_at(accuracy);
  app::SweptListing finished(catalog::find_listing(declared_.name, name), given);
  given.require_all_read();
  finished.run();
  return finished;
}

}  // namespace rmtcert::python
