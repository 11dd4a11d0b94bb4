#include <cmath>
#include <nlohmann/json.hpp>

#include "numeric/decimal.hpp"
#include "rmtcert/numeric/version.hpp"
#include "study/wording.hpp"
#include "verify/conclusions.hpp"
#include "verify/reports.hpp"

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

Json model_json(const Subject& subject) {
  Json parameters = Json::object();
  for (const Parameter& parameter : subject.parameters) {
    parameters[parameter.name] = parameter.values.size() == 1 ? Json(parameter.values.front()) : Json(parameter.values);
  }
  return {{"name", subject.name},
          {"description", subject.description},
          {"equation", subject.equation->name},
          {"parameters", parameters}};
}

Json result_json(const Outcome& outcome, const Result& result) {
  Json answer;
  for (std::size_t i = 0; i < result.answer.fields.size(); ++i) {
    answer[outcome.subject->equation->fields[i]] = field_text(result, i);
  }
  Json json{{"method", result.method->name},
            {"class", to_string(result.grade)},
            {"digits", hundredths(result.digits)},
            {"answer", answer},
            {"error", answer.is_null() ? Json() : bounds(result.error)},
            {"residual", bounds(result.residual)}};
  if (result.method->origin != Method::Origin::textbook) json["keeps_rule"] = result.keeps_rule;
  if (result.method->must_pass()) json["verdict"] = to_string(result.verdict);
  if (!result.answer.error.empty()) json["raised"] = result.answer.error;
  return json;
}

Json case_json(const Outcome& outcome) {
  const Equation& equation = *outcome.subject->equation;
  const Case& at = outcome.at();
  Json json{{"id", outcome.id()}, {"model", outcome.subject->name}, {"region", at.region}};
  if (!at.track.empty()) json.update({{"track", at.track}, {"distance", at.distance}});
  for (std::size_t i = 0; i < at.point.size(); ++i) {
    json["point"][i < equation.coordinates.size() ? equation.coordinates[i] : "row"] = at.point[i].to_double();
  }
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
      for (const std::string& region : regions_of(study, *equation)) {
        const Tally counts = tally(trials_of(study, method, region));
        if (counts.total == 0) continue;
        Json entry{{"region", region},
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
                         {"ours", method.is_ours()},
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
  return {{"model", overflow->subject->name},
          {"examples", array_of(overflow->examples, probe_json)},
          {"grid", array_of(overflow->grid, probe_json)}};
}

Json samples_json(const Survey& survey) {
  Json samples = Json::array();
  for (const DrawSeries& series : survey.samples) {
    for (const Draw& sample : series.samples) {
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

Json study_json(const Study& study, const std::string& verdict, const std::vector<std::string>& findings) {
  Json versions{{"rmtcert", version()}};
  for (const auto& [name, number] : library_versions()) versions[name] = number;
  const auto worst_json = [&](const Trial& trial) -> Json {
    const std::string reference = reference_command(*trial.outcome);
    return {{"case", trial.outcome->id()},
            {"method", trial.method().name},
            {"class", to_string(trial.result->grade)},
            {"command", repeat_text(study, trial)},
            {"reference_command", reference.empty() ? Json() : Json(reference)}};
  };
  const Tolerance& tolerance = study.plan->tolerance;
  return {{"schema", "rmtcert-verify/1"},
          {"command", study.plan->command},
          {"versions", versions},
          {"passed", study.passed()},
          {"misses", study.miss_count()},
          {"undecided", study.undecided_count()},
          {"verdict", verdict},
          {"rule",
           {{"ulps", tolerance.moved_ulps},
            {"move", to_string(tolerance.move)},
            {"rtol", tolerance.rtol.to_string()},
            {"atol", tolerance.atol.to_string()},
            {"field_ulps", study.plan->field_ulps},
            {"text", detail::describe_rule(tolerance)}}},
          {"conclusions", findings},
          {"methods", methods_json(study)},
          {"worst_cases", array_of(worst_cases(study), worst_json)},
          {"overflow", nullptr},
          {"samples", Json::array()},
          {"models", array_of(study.plan->subjects, model_json)},
          {"cases", array_of(study.outcomes, case_json)}};
}

/// The names of a user's solvers may hold any bytes.
std::string to_text(const Json& report) { return report.dump(1, ' ', false, Json::error_handler_t::replace) + "\n"; }

}  // namespace

std::string json_report(const Study& study, const std::string& verdict, const std::vector<std::string>& findings) {
  return to_text(study_json(study, verdict, findings));
}

std::string json_report(const Survey& survey) {
  Json report = study_json(survey.study, verdict(survey.study), conclusions(survey));
  report["overflow"] = overflow_json(survey.overflow);
  report["samples"] = samples_json(survey);
  for (Json& model : report["models"]) {
    const auto law = survey.plan.laws.find(model["name"]);
    if (law == survey.plan.laws.end()) continue;
    model["support"] = array_of(law->second.bulks, [](Interval bulk) { return Json::array({bulk.left, bulk.right}); });
  }
  return to_text(report);
}

}  // namespace rmtcert::verify
