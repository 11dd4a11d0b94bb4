#include "python/model.hpp"

#include <algorithm>

#include "catalog/activation.hpp"
#include "catalog/ridge.hpp"
#include "numeric/quantity_definition.hpp"

namespace rmtcert::python {
namespace {

using catalog::Arguments;
using catalog::Entry;

std::vector<Entry> kept_law(catalog::LawFamily family, Arguments& arguments) {
  family.make = [law = family.make(arguments)](Arguments&) { return law; };
  return catalog::law_entries(family);
}

std::vector<Entry> kept_ridge(Arguments& arguments) {
  const catalog::Options labels = catalog::ridge_label_options();
  const bool has_labels =
      std::any_of(labels.begin(), labels.end(), [&](const auto& option) { return arguments.has(option.name); });
  const catalog::RidgeInput input =
      has_labels ? catalog::read_ridge(arguments) : catalog::read_ridge_population(arguments);
  const Ridge ridge = input.model();

  const auto entry = [&](const char* name, bool needs_labels, const std::function<Quantity(Arguments&)>& make) {
    const auto make_with_notes = [=, notes = input.notes](Arguments& given) {
      if (needs_labels && !has_labels) {
        Arguments unlabelled = arguments;
        (void)catalog::read_ridge(unlabelled);  // throws, and names the options that would give labels
      }
      detail::QuantityDefinition definition = make(given).definition();
      definition.notes.insert(definition.notes.end(), notes.begin(), notes.end());
      return Quantity(std::move(definition));
    };
    return Entry{catalog::find_entry("ridge", name).usage, make_with_notes};
  };
  return {entry("kappa", false, [ridge](Arguments& given) { return ridge.kappa_quantity(read_penalty(given)); }),
          entry("error", true, [ridge](Arguments& given) { return ridge.error_quantity(read_penalty(given)); }),
          entry("optimal", true, [ridge](Arguments&) { return ridge.optimal_quantity(); })};
}

std::vector<Entry> kept_activation(Arguments& arguments) {
  Entry entry = catalog::find_entry("activation", "");
  entry.make = [text = catalog::read_activation(arguments).text(), make = entry.make](Arguments& given) {
    given.set("activation", text);
    return make(given);
  };
  return {entry};
}

std::vector<Entry> kept_entries(const std::string& name, Arguments& arguments) {
  if (name == "ridge") return kept_ridge(arguments);
  if (name == "activation") return kept_activation(arguments);
  for (const catalog::LawFamily& family : catalog::law_families()) {
    if (family.name == name) return kept_law(family, arguments);
  }
  throw InputError("there is no model '" + name + "'");
}

/// Joins the quantities of x at each height into one quantity of the exact point (x, imag).
Quantity of_any_height(const std::function<Quantity(const Rational&)>& at_height) {
  const Quantity on_axis = at_height(0);
  detail::QuantityDefinition joined{
      .name = on_axis.name(), .coordinates = {on_axis.coordinates().at(0), "imag"}, .fields = on_axis.fields()};
  joined.at = [at_height](const detail::Point& point) {
    const Quantity quantity = at_height(*point[1].exact());
    detail::Problem problem = quantity.definition().at({point[0]});
    problem.enclose = [kept = quantity, enclose = problem.enclose](int bits) { return enclose(bits); };
    return problem;
  };
  return Quantity(std::move(joined));
}

}  // namespace

Accuracy read_accuracy(const Options& options) {
  Arguments given = exact_arguments(options);
  const Accuracy accuracy =
      given.has("digits") ? Accuracy::digits(given.integer("digits", 1, Accuracy::max_digits)) : Accuracy::binary64();
  return given.has("max-bits") ? accuracy.with_max_bits(given.integer("max-bits", 2, Accuracy::largest_max_bits))
                               : accuracy;
}

Arguments exact_arguments(const Options& options, const Accuracy& accuracy) {
  const Accuracy digits = Accuracy::digits(accuracy.digit_count());
  Arguments arguments(accuracy.max_bits() ? digits.with_max_bits(*accuracy.max_bits()) : digits);
  for (const auto& [name, argument] : options) arguments.set(name, argument);
  return arguments;
}

Model::Model(const std::string& name, const Options& options) {
  Arguments arguments = exact_arguments(options);
  entries_ = kept_entries(name, arguments);
  arguments.require_all_read();
  parameters_ = arguments.parameters();
}

const Entry& Model::entry(const std::string& name) const {
  const auto found =
      std::find_if(entries_.begin(), entries_.end(), [&](const Entry& one) { return one.usage.quantity == name; });
  if (found == entries_.end()) throw InputError("there is no quantity '" + name + "'");
  return *found;
}

Quantity Model::quantity(const std::string& name, const std::vector<std::string>& coordinates, const Options& options,
                         const Accuracy& accuracy) const {
  Arguments arguments = exact_arguments(options, accuracy);
  for (const std::string& coordinate : coordinates) arguments.declare(coordinate);
  if (!coordinates.empty() && coordinates.back() == "imag") {
    return of_any_height([arguments, make = entry(name).make](const Rational& height) {
      Arguments at_height = arguments;
      at_height.set("imag", Array{height});
      return make(at_height);
    });
  }
  Quantity made = entry(name).make(arguments);
  arguments.require_all_read();
  return made;
}

cli::TableCheck Model::check(const std::string& name, const Options& options, const Accuracy& accuracy,
                             const io::DataTable& table) const {
  Arguments arguments = exact_arguments(options, accuracy);
  for (const auto& [option, understood] : parameters_) arguments.record(option, understood);
  cli::TableCheck finished(entry(name), arguments, table);
  finished.run();
  return finished;
}

}  // namespace rmtcert::python
