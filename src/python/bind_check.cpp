// Checks, and the study of a user's solvers.
#include <numeric>

#include "app/check/solver_study.hpp"
#include "catalog/sweep.hpp"
#include "python/bindings.hpp"
#include "study/probes.hpp"
#include "study/solver_report.hpp"
#include "verify/reports.hpp"

namespace rmtcert::python {
namespace {

using Column = std::tuple<std::string, Array, std::map<std::size_t, double>>;
/// A solver's name, its options, its table, and by line what it raised.
using Answers = std::tuple<std::string, py::dict, std::vector<Column>, std::map<std::size_t, std::string>>;

io::DataTable to_table(const std::string& source, const std::vector<Column>& columns) {
  io::DataTable table{.source = source};
  for (const auto& [name, values, non_finite] : columns) {
    if (values.size() != std::get<Array>(columns.front()).size()) throw InputError("the columns differ in length");
    table.columns.push_back({name, values, non_finite});
    table.lines.resize(values.size());
  }
  std::iota(table.lines.begin(), table.lines.end(), 1);
  return table;
}

/// For each row in turn, of its worst field: the number of its verdict, its correct digits, its ulps, its error, the
/// number of the field, the claim and the truth. Then the row's point.
py::object measures(const app::TableCheck& check) {
  const app::CheckRequest& request = check.request();
  const std::size_t shown = catalog::shown_coordinates(request.quantity).size();
  std::vector<double> flat;
  for (std::size_t row = 0; row < check.result().rows(); ++row) {
    const Judgement& worst = check.result().worst(row);
    flat.insert(flat.end(), {static_cast<double>(worst.verdict), worst.correct_digits, worst.ulps, worst.error,
                             static_cast<double>(check.result().worst_field(row)), worst.claimed, worst.truth});
    for (std::size_t k = 0; k < shown; ++k) {
      const Array& column = request.claims.coordinates[k];
      flat.push_back(column[column.size() == 1 ? 0 : row].to_double());
    }
  }
  return to_buffer(flat);
}

std::vector<std::size_t> worst_rows(const std::vector<int>& verdicts, const std::vector<double>& digits,
                                    const std::vector<double>& errors, std::size_t most) {
  CheckResult result;
  for (std::size_t row = 0; row < verdicts.size(); ++row) {
    result.judgements.push_back(
        {.verdict = static_cast<Verdict>(verdicts[row]), .error = errors.at(row), .correct_digits = digits.at(row)});
  }
  return result.worst_rows(most);
}

py::list diagnosis_list(std::span<const Diagnosis> diagnoses) {
  py::list found;
  for (const Diagnosis& one : diagnoses)
    found.append(py::make_tuple(one.kind, in_keywords(one.message), one.parameter, one.value));
  return found;
}

/// For each solver at each point: its name, the point, the region, the verdict, the correct digits, the conditioning
/// limit, the distance along a track, the answer, the truth, and what it raised.
py::list rows_of(const study::Study& done) {
  py::list rows;
  for (const study::Outcome& outcome : done.outcomes) {
    const study::Case& at = outcome.at();
    std::vector<double> truth;
    for (const Value& value : outcome.truth)
      truth.push_back(value.status() == Status::undecided ? std::nan("") : value.to_double());
    for (const study::Method& method : outcome.subject->equation->methods) {
      const std::optional<study::Answer> answer = method.run(*outcome.subject, outcome.index);
      if (!answer) continue;
      const auto found = std::ranges::find(outcome.results, &method, &study::Result::method);
      const study::Result result = found == outcome.results.end() ? study::Result() : *found;
      std::vector<double> given = answer->non_finite;
      for (const Rational& field : answer->fields) given.push_back(field.to_double());
      given.resize(truth.size(), std::nan(""));
      rows.append(py::make_tuple(method.name, at.doubles(), at.region, to_string(result.verdict), result.digits,
                                 outcome.conditioning_limit, at.track.empty() ? std::nan("") : at.distance, given,
                                 truth, answer->error));
    }
  }
  return rows;
}

py::dict study_record(const study::Study& done) {
  const study::Equation& equation = *done.plan->subjects.front().equation;
  const report::Page page = study::solver_page(done);
  py::dict diagnoses;
  for (const auto& [method, found] : done.diagnoses) diagnoses[method->name.c_str()] = diagnosis_list(found);
  using namespace py::literals;
  return py::dict("passed"_a = done.passed(), "failed"_a = done.miss_count() > 0,
                  "conclusion"_a = study::solver_verdict(done), "summary"_a = study::solver_summary(done),
                  "findings"_a = study::solver_findings(done), "rule"_a = detail::describe_rule(done.plan->tolerance),
                  "coordinates"_a = equation.coordinates, "fields"_a = equation.fields, "rows"_a = rows_of(done),
                  "diagnoses"_a = diagnoses, "html"_a = page.html(), "svg"_a = page.svg(),
                  "json"_a = verify::json_report(done, study::solver_verdict(done), study::solver_findings(done)));
}

py::dict study_answers(const Model& model, const std::string& name, const Accuracy& accuracy,
                       const std::vector<Answers>& solvers) {
  std::vector<app::SolverTable> tables;
  for (const auto& [solver, options, columns, errors] : solvers) {
    const io::DataTable table = to_table(solver, columns);
    catalog::Arguments arguments = model.arguments(to_options(options), accuracy);
    tables.push_back(
        {solver, supervised([&] { return app::read_request(model.entry(name), arguments, table); }), errors});
  }
  return study_record(supervised([&] { return app::study_solvers(tables); }));
}

py::tuple probes(const Quantity& quantity, bool is_binary32) {
  const study::ProbeSet found =
      supervised([&] { return study::probes_of(quantity, is_binary32 ? Given::binary32 : Given::binary64); });
  py::list cases;
  for (const study::Case& at : found.cases) cases.append(py::make_tuple(at.doubles(), at.region));
  return py::make_tuple(found.has_heights, cases);
}

}  // namespace

void bind_check(py::module_& module, py::class_<Model>& model) {
  using app::TableCheck;
  py::list verdicts;
  for (int number = 0; number <= static_cast<int>(Verdict::wrong); ++number) {
    verdicts.append(to_string(static_cast<Verdict>(number)));
  }
  module.attr("verdicts") = verdicts;
  module.def("worst_rows", worst_rows).def("probes", probes);
  py::class_<TableCheck>(module, "Check")
      .def_property_readonly("passed", [](const TableCheck& check) { return check.exit() == app::Exit::success; })
      .def_property_readonly("failed", [](const TableCheck& check) { return check.exit() == app::Exit::wrong; })
      .def_property_readonly("given",
                             [](const TableCheck& check) { return to_string(check.request().tolerance.given); })
      .def_property_readonly("conclusion", &TableCheck::conclusion)
      .def_property_readonly("rule",
                             [](const TableCheck& check) { return detail::describe_rule(check.request().tolerance); })
      .def_property_readonly(
          "coordinates", [](const TableCheck& check) { return catalog::shown_coordinates(check.request().quantity); })
      .def_property_readonly("fields", [](const TableCheck& check) { return check.request().claimed_fields(); })
      .def_property_readonly("input_notes",
                             [](const TableCheck& check) { return in_keywords(check.request().input_notes); })
      .def("measures", measures)
      .def("html", [](const TableCheck& check) { return supervised([&] { return check.page().html(); }); })
      .def("svg", [](const TableCheck& check) { return supervised([&] { return check.page().svg(); }); })
      .def("diagnoses", [](const TableCheck& check) { return diagnosis_list(check.result().diagnoses); });
  model.def("check", [](const Model& self, const std::string& name, const py::dict& options, const Accuracy& accuracy,
                        const std::string& source, const std::optional<std::vector<Column>>& columns) {
    return supervised([&, given = to_options(options)] {
      return self.check(name, given, accuracy, columns ? to_table(source, *columns) : io::read_table(source));
    });
  });
  model.def("study", study_answers);
}

}  // namespace rmtcert::python
