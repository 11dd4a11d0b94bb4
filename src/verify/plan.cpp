#include "verify/plan.hpp"

#include <algorithm>
#include <cmath>

#include "catalog/catalog.hpp"
#include "numeric/decimal.hpp"
#include "numeric/quantity_definition.hpp"
#include "study/probes.hpp"

namespace rmtcert::verify {
namespace {

/// A subject that stands for one region keeps every seventh distance of a track, and every third point elsewhere.
constexpr std::size_t track_stride = 7;
constexpr std::size_t bulk_stride = 3;
constexpr std::size_t gap_stride = 2;

ModelParameters read_from_catalog(const CatalogEquation& source, const std::string& quantity,
                                  const std::vector<Parameter>& parameters) {
  std::vector<std::string> names;
  ModelParameters model;
  for (const auto& [name, values, columns] : parameters) {
    names.push_back(name);
    model.values.emplace_back(values, columns);
  }
  const catalog::Entry& entry = catalog::find_entry(source.model, quantity);
  model.make = [=, &entry](std::span<const Array> values) {
    catalog::Arguments arguments;
    for (const auto& [name, text] : source.texts) arguments.set(name, text);
    for (std::size_t i = 0; i < names.size(); ++i) arguments.set(names[i], values[i]);
    for (const std::string& coordinate : source.equation->coordinates) arguments.declare(coordinate);
    return entry.make(arguments);
  };
  return model;
}

LawOutline outline_of(const CatalogEquation& source, const std::vector<Parameter>& parameters) {
  const auto make = [&](const char* quantity) {
    const ModelParameters model = read_from_catalog(source, quantity, parameters);
    return model.make(model.values);
  };
  LawOutline outline{make("density")};
  const Quantity edges = make("edges");
  const std::vector<std::size_t>& atoms = edges.definition().atom_rows;
  for (std::size_t row = 0; row < edges.definition().rows; ++row) {
    if (std::binary_search(atoms.begin(), atoms.end(), row)) continue;
    const std::vector<Value> ends = edges.evaluate(std::vector{Rational(row)}, Accuracy::digits(30));
    outline.bulks.push_back({ends[0].to_double(), ends[1].to_double()});
  }
  if (!std::isnormal(outline.bulks.back().right))
    throw InputError("the support of this law is beyond the range of double");
  return outline;
}

std::vector<Case> thinned(const std::vector<Case>& cases, const std::string& region) {
  std::vector<Case> kept;
  std::size_t run = 0;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const Case& at = cases[i];
    run = i > 0 && cases[i - 1].region == at.region ? run + 1 : 1;
    const bool is_kept = at.track.empty() ? run % (at.region == "gap" ? gap_stride : bulk_stride) == 0
                                          : std::lround(-std::log10(at.distance)) % track_stride == 1;
    if (is_kept) kept.push_back({at.point, region, at.track, at.distance});
  }
  return kept;
}

}  // namespace

/// The shortest text of a double is that double again to `verify`, and to any command that rounds to binary64.
std::string options_text(const std::vector<Parameter>& parameters) {
  std::string text;
  for (const Parameter& parameter : parameters) {
    text += " --" + parameter.name;
    for (std::size_t i = 0; i < parameter.values.size(); ++i) {
      text += (i == 0 ? " " : ",") + detail::to_shortest(parameter.values[i]);
    }
  }
  return text;
}

void SurveyPlan::add(std::string name, std::string description, const CatalogEquation& source,
                     std::vector<Parameter> parameters, std::vector<Case> cases) {
  ModelParameters movable = read_from_catalog(source, source.quantity, parameters);
  Quantity quantity = movable.make(movable.values);
  std::string command = "rmtcert " + source.model + " " + source.quantity + options_text(parameters);
  for (const auto& [option, text] : source.texts) command += " --" + option + " " + text;
  if (std::any_of(parameters.begin(), parameters.end(), [](const Parameter& one) { return one.columns > 1; }))
    command.clear();
  core.subjects.push_back({std::move(name), std::move(description), source.equation, std::move(quantity),
                           std::move(cases), std::move(movable), std::move(parameters), std::move(command)});
}

void SurveyPlan::add_law(const std::string& name, std::string description, const CatalogEquation& source,
                         std::vector<Parameter> parameters, const std::string& region) {
  const LawOutline& outline = laws.emplace(name, outline_of(source, parameters)).first->second;
  std::vector<Case> cases = probes_of(outline.density).cases;
  // The textbook methods were written for the support and its surroundings.
  std::erase_if(cases, [](const Case& at) {
    return at.region == "beyond the support" || at.region == "beside an atom" || at.region == "negative x";
  });
  if (region.empty()) drawn.push_back(name);
  add(name, std::move(description), source, std::move(parameters), region.empty() ? cases : thinned(cases, region));
}

SurveyPlan standard_plan() {
  SurveyPlan plan{.draws_samples = true};
  add_random_features(plan);
  add_fixed_point_laws(plan);
  add_ridge_regression(plan);
  return plan;
}

}  // namespace rmtcert::verify
