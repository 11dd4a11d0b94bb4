#include "rmtcert/testing/verify.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>

#include "numeric/supervision.hpp"
#include "study/probes.hpp"
#include "study/solver_report.hpp"

namespace rmtcert::testing {
namespace {

std::vector<std::string> returned_fields(const Quantity& quantity, const VerifyOptions& options) {
  if (!options.fields.empty()) return options.fields;
  const std::vector<std::string>& all = quantity.fields();
  return std::find(all.begin(), all.end(), quantity.name()) == all.end() ? all : std::vector{quantity.name()};
}

/// A solver without arguments returns all the rows at once, one after the other.
std::optional<study::Answer> answer_at(const Solver& solver, const study::Case& at, const study::ProbeSet& probes,
                                       const std::vector<std::string>& fields) {
  const std::vector<double> point = at.doubles();
  const double height = probes.has_heights ? point.front() : 0;
  if (height != 0 && !solver.takes_complex) return std::nullopt;
  std::vector<double> values;
  try {
    values = solver.call(std::span(point).subspan(probes.has_heights ? 1 : 0), height);
  } catch (const rmtcert::detail::Interrupted&) {
    throw;
  } catch (const std::exception& error) {
    return study::Answer{.error = *error.what() == 0 ? "an exception" : error.what()};
  }
  const std::size_t rows = solver.arguments == 0 ? probes.cases.size() : 1;
  if (values.size() != rows * fields.size()) {
    throw InputError(fmt::format("{} returns {} numbers, and not {}: {}", solver.name, values.size(),
                                 rows * fields.size(), fmt::join(fields, ", ")));
  }
  const std::size_t row = solver.arguments == 0 ? at.point.front().to_long() : 0;
  return study::Answer::of_doubles(std::span(values).subspan(row * fields.size(), fields.size()));
}

study::Plan plan_for(const std::vector<Solver>& solvers, const Quantity& quantity, const VerifyOptions& options) {
  if (solvers.empty()) throw InputError("there is no solver to verify");
  Tolerance tolerance = options.tolerance;
  if (!options.parameters.make) tolerance.move = Move::point;
  if (std::all_of(solvers.begin(), solvers.end(), [](const Solver& one) { return one.returns_float; })) {
    tolerance.given = Given::binary32;
  }
  const study::ProbeSet probes = study::probes_of(quantity, tolerance.given);
  const Quantity probed = probes.has_heights ? study::on_plane(quantity) : quantity;
  study::Equation equation{
      quantity.name(), quantity.name(), {}, probed.coordinates(), returned_fields(quantity, options)};
  for (const Solver& solver : solvers) {
    if (solver.arguments != quantity.coordinates().size()) {
      throw InputError(fmt::format("a point of {} has {} coordinates, and {} takes {}", quantity.name(),
                                   quantity.coordinates().size(), solver.name, solver.arguments));
    }
    std::vector<std::optional<study::Answer>> answers;
    for (const study::Case& at : probes.cases) answers.push_back(answer_at(solver, at, probes, equation.fields));
    equation.methods.push_back(study::users_method(solver.name, std::move(answers), tolerance.given));
  }
  ModelParameters movable = options.parameters;
  if (movable.make && probes.has_heights) {
    movable.make = [make = movable.make](std::span<const Array> values) { return study::on_plane(make(values)); };
  }
  study::Subject subject{"probe",
                         "the quantity “" + quantity.name() + "”",
                         std::make_shared<const study::Equation>(std::move(equation)),
                         probed,
                         probes.cases,
                         std::move(movable)};
  return {{std::move(subject)}, tolerance};
}

}  // namespace

Report verify(const std::vector<Solver>& solvers, const Quantity& quantity, const VerifyOptions& options) {
  const study::Study done = study::run_study(plan_for(solvers, quantity, options));
  const report::Page page = study::solver_page(done);
  Report found{{done.passed(), study::solver_summary(done)}, {}, page.html(), page.svg()};
  for (const study::Outcome& outcome : done.outcomes) {
    for (const study::Result& result : outcome.results) {
      found.rows.push_back({result.method->name, outcome.at().doubles(), outcome.at().region, result.verdict,
                            result.digits, outcome.conditioning_limit, result.answer.error});
    }
  }
  return found;
}

void Report::save(const std::filesystem::path& path) const {
  const bool is_figure = path.extension() == ".svg";
  if (!is_figure && path.extension() != ".html")
    throw InputError(path.string() + ": a report's name ends in .html or .svg");
  std::ofstream file(path, std::ios::binary);
  if (!(file << (is_figure ? svg : html) << std::flush)) throw InputError("cannot write " + path.string());
}

}  // namespace rmtcert::testing
