#include "app/check/solver_study.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "catalog/sweep.hpp"
#include "check/comparison.hpp"
#include "numeric/quantity_definition.hpp"
#include "study/probes.hpp"

namespace rmtcert::app {
namespace {

/// The probes of one setting, by their coordinates as doubles.
struct KnownProbes {
  bool has_heights = false;
  std::map<std::vector<double>, study::Case> cases;
};

KnownProbes known_probes(const Quantity& part, Given given) {
  KnownProbes known;
  try {
    study::ProbeSet probes = study::probes_of(part, given);
    known.has_heights = probes.has_heights;
    for (const study::Case& at : probes.cases) known.cases.emplace(at.doubles(), at);
  } catch (const InputError&) {  // without probes, every point is just a given one
  } catch (const UndecidedError&) {
  }
  return known;
}

study::Answer answer_in(const SolverTable& table, std::size_t row) {
  const CheckRequest& request = table.request;
  if (const auto error = table.errors.find(request.lines[row]); error != table.errors.end())
    return {.error = error->second};
  if (row == 0 && request.has_right_rows == Truth::no) return {.error = "a wrong number of rows: " + request.row_count};
  study::Answer answer;
  std::vector<double> doubles;
  bool is_finite = true;
  for (const ClaimedField& field : request.claims.fields) {
    const auto claim = detail::Claim::of(field, row);
    answer.fields.push_back(claim.value);
    doubles.push_back(claim.non_finite.value_or(claim.value.to_double()));
    is_finite = is_finite && !claim.non_finite;
  }
  return is_finite ? answer : study::Answer::of_doubles(doubles);
}

}  // namespace

std::vector<study::Case> cases_of(const CheckRequest& request) {
  const std::vector<std::string>& names = request.quantity.coordinates();
  const auto settings = static_cast<std::ptrdiff_t>(request.quantity.definition().settings);
  const std::ptrdiff_t imag = std::find(names.begin(), names.begin() + settings, "imag") - names.begin();
  std::map<std::vector<Rational>, KnownProbes> by_setting;
  std::vector<study::Case> cases;
  for (std::size_t row = 0; row < request.claims.rows(); ++row) {
    study::Case at{request.claims.point(row), "given points"};
    // The probes off the axis are those of the quantity on it.
    std::vector<Rational> setting(at.point.begin(), at.point.begin() + settings);
    const double height = imag < settings ? std::exchange(setting[imag], 0).to_double() : 0;
    const auto [place, is_new] = by_setting.try_emplace(setting);
    if (is_new) place->second = known_probes(catalog::part_at(request.quantity, setting), request.tolerance.given);

    std::vector<double> key = at.doubles();
    key.erase(key.begin(), key.begin() + settings);
    if (place->second.has_heights) key.insert(key.begin(), height);
    if (const auto probe = place->second.cases.find(key); probe != place->second.cases.end()) {
      at = {at.point, probe->second.region, probe->second.track, probe->second.distance};
    }
    cases.push_back(std::move(at));
  }
  return cases;
}

study::Study study_solvers(std::span<const SolverTable> tables) {
  const CheckRequest& first = tables.front().request;
  std::vector<study::Case> cases;
  std::map<std::pair<std::vector<Rational>, std::size_t>, std::size_t> numbers;  // by the point, and its repeats so far
  std::vector<std::vector<std::optional<study::Answer>>> answers;
  for (const SolverTable& table : tables) {
    const CheckRequest& request = table.request;
    if (request.claims.rows() == 0) throw InputError(fmt::format("{}: {}", table.name, request.row_count));
    if (request.claimed_fields() != first.claimed_fields() ||
        request.quantity.coordinates() != first.quantity.coordinates()) {
      throw InputError(fmt::format("{} and {} must give the same fields at the same kind of points",
                                   tables.front().name, table.name));
    }
    std::map<std::vector<Rational>, std::size_t> repeats;
    auto& own = answers.emplace_back();
    std::size_t row = 0;
    for (study::Case& at : cases_of(request)) {
      const auto [place, is_new] = numbers.try_emplace({at.point, repeats[at.point]++}, cases.size());
      if (is_new) cases.push_back(std::move(at));
      own.resize(cases.size());
      own[place->second] = answer_in(table, row++);
    }
  }

  study::Equation equation{first.quantity.name(),
                           first.quantity.name(),
                           {},
                           catalog::shown_coordinates(first.quantity),
                           first.claimed_fields()};
  for (std::size_t i = 0; i < tables.size(); ++i) {
    answers[i].resize(cases.size());
    equation.methods.push_back(study::users_method(tables[i].name, std::move(answers[i]), first.tolerance.given));
  }
  study::Subject subject{"probe",        first.model,      std::make_shared<const study::Equation>(std::move(equation)),
                         first.quantity, std::move(cases), first.movable};
  return study::run_study({{std::move(subject)}, first.tolerance});
}

}  // namespace rmtcert::app
