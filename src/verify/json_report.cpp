#include <cmath>
#include <nlohmann/json.hpp>

#include "numeric/decimal.hpp"
#include "rmtcert/numeric/version.hpp"
#include "verify/conclusions.hpp"
#include "verify/reports.hpp"
#include "verify/wording.hpp"

namespace rmtcert::verify {
namespace {

using Json = nlohmann::ordered_json;

template <class Items, class Convert>
Json array_of(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

double hundredths(double digits) { return std::floor(100 * digits) / 100; }

/// An enclosure of a magnitude, rounded outward.
Json bounds(const std::optional<Ball>& size) {
  if (!size) return nullptr;
  if (!size->is_finite()) return {{"lower", "0"}, {"upper", "inf"}};
  return {{"lower", detail::to_significant(std::max(size->lower(), Rational(0)), 3, detail::Rounding::down)},
          {"upper", detail::to_significant(size->upper(), 3, detail::Rounding::up)}};
}

Json model_json(const Model& model) {
  Json parameters = Json::object();
  for (const Parameter& parameter : model.parameters) {
    parameters[parameter.name] = parameter.values.size() == 1 ? Json(parameter.values.front()) : Json(parameter.values);
  }
  Json json{{"name", model.name},
            {"description", model.description},
            {"equation", model.equation->name},
            {"parameters", parameters}};
  if (is_law(model)) {
    json["support"] = array_of(bulks_of(law_of(model)), [](Interval bulk) {
      return Json::array({bulk.left, bulk.right});
    });
  }
  return json;
}

Json result_json(const Outcome& outcome, const Result& result) {
  Json answer;
  for (std::size_t i = 0; i < result.answer.fields.size(); ++i) {
    answer[outcome.model->equation->fields[i]] = field_text(result, i);
  }
  Json json{{"method", result.method->name},
            {"class", to_string(result.grade)},
            {"digits", hundredths(result.digits)},
            {"answer", answer},
            {"error", answer.is_null() ? Json() : bounds(result.error)},
            {"residual", bounds(result.residual)}};
  if (result.method->is_ours) json["keeps_rule"] = result.keeps_rule;
  return json;
}

Json case_json(const Outcome& outcome) {
  const Equation& equation = *outcome.model->equation;
  const Case& at = outcome.at();
  Json json{{"id", outcome.id()}, {"model", outcome.model->name}, {"region", to_string(at.region)}};
  if (!at.track.empty()) json.update({{"track", at.track}, {"distance", at.distance}});
  for (std::size_t i = 0; i < at.point.size(); ++i) json["point"][equation.coordinates[i]] = at.point[i];
  for (std::size_t i = 0; i < outcome.truth.size(); ++i) {
    const Value& value = outcome.truth[i];
    const Decimal text = value.decimal();
    Json& field = json["truth"][equation.fields[i]];
    field = {{"status", to_string(value.status())}, {"lower", text.lower}, {"upper", text.upper}};
    if (!value.reason().empty()) field["reason"] = value.reason();
  }
  json["conditioning_limit"] = outcome.results.empty() ? Json() : Json(hundredths(outcome.conditioning_limit));
  json["results"] = array_of(outcome.results, [&](const Result& result) { return result_json(outcome, result); });
  return json;
}

Json methods_json(const Study& study) {
  Json methods = Json::array();
  for (const Equation* equation : equations_of(study)) {
    for (const Method& method : equation->methods) {
      Json regions = Json::array();
      for (const Region region : regions_of(study, *equation)) {
        const Tally counts = tally(trials_of(study, method, region));
        if (counts.total == 0) continue;
        Json entry{{"region", to_string(region)},
                   {"cases", counts.total},
                   {"median_digits", hundredths(counts.median_digits)},
                   {"least_digits", hundredths(counts.least_digits)}};
        for (std::size_t i = 0; i < grade_names.size(); ++i)
          entry["classes"][std::string(grade_names[i])] = counts.by_grade[i];
        regions.push_back(std::move(entry));
      }
      methods.push_back({{"equation", equation->name},
                         {"name", method.name},
                         {"description", method.description},
                         {"ours", method.is_ours},
                         {"bits", method.bits},
                         {"regions", std::move(regions)}});
    }
  }
  return methods;
}

Json probe_json(const IterationProbe& at) {
  return {{"x", at.x},
          {"true_density", at.true_density},
          {"density", at.density},
          {"multiplier", at.multiplier},
          {"overflow_step", at.overflow_step ? Json(*at.overflow_step) : Json()}};
}

Json overflow_json(const std::optional<OverflowStudy>& overflow) {
  if (!overflow) return nullptr;
  return {{"model", overflow->model->name},
          {"examples", array_of(overflow->examples, probe_json)},
          {"grid", array_of(overflow->grid, probe_json)}};
}

Json samples_json(const Study& study) {
  Json samples = Json::array();
  for (const SampleSeries& series : study.samples) {
    for (const Sample& sample : series.samples) {
      samples.push_back({{"status", "estimate"},
                         {"activation", series.activation},
                         {"n0", sample.dimensions.n0},
                         {"n1", sample.dimensions.n1},
                         {"m", sample.dimensions.m},
                         {"seed", sample_seed},
                         {"kolmogorov_distance", sample.distance},
                         {"outliers", sample.outliers}});
    }
  }
  return samples;
}

}  // namespace

std::string json_report(const Study& study) {
  Json versions{{"rmtcert", version()}};
  for (const auto& [name, number] : library_versions()) versions[name] = number;
  const auto worst_json = [&](const Trial& trial) -> Json {
    const std::string reference = reference_command(*trial.outcome);
    return {{"case", trial.outcome->id()},
            {"method", trial.method().name},
            {"class", to_string(trial.result->grade)},
            {"command", case_command(study, *trial.outcome)},
            {"reference_command", reference.empty() ? Json() : Json(reference)}};
  };
  const Json report{{"schema", "rmtcert-verify/1"},
                    {"command", study.plan->command},
                    {"versions", versions},
                    {"passed", study.miss_count() == 0 && study.undecided_count() == 0},
                    {"misses", study.miss_count()},
                    {"undecided", study.undecided_count()},
                    {"verdict", verdict(study)},
                    {"conclusions", conclusions(study)},
                    {"methods", methods_json(study)},
                    {"worst_cases", array_of(worst_cases(study), worst_json)},
                    {"overflow", overflow_json(study.overflow)},
                    {"samples", samples_json(study)},
                    {"models", array_of(study.plan->models, model_json)},
                    {"cases", array_of(study.outcomes, case_json)}};
  return report.dump(1) + "\n";
}

}  // namespace rmtcert::verify
