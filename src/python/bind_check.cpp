// Checks.
#include <numeric>

#include "python/bindings.hpp"

namespace rmtcert::python {
namespace {

using Column = std::tuple<std::string, Array, std::map<std::size_t, double>>;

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

/// For each row in turn: the number of its verdict, its correct digits and its ulps.
py::object measures(const app::TableCheck& check) {
  std::vector<double> flat;
  for (std::size_t row = 0; row < check.result().rows(); ++row) {
    const Judgement& worst = check.result().worst(row);
    flat.insert(flat.end(), {static_cast<double>(worst.verdict), worst.correct_digits, worst.ulps});
  }
  return to_buffer(flat);
}

py::list worst_rows(const app::TableCheck& check, std::size_t most) {
  const app::CheckRequest& request = check.request();
  py::list rows;
  for (const std::size_t row : check.result().worst_rows(most)) {
    const Names names = catalog::shown_coordinates(request.quantity);
    py::dict point;
    for (std::size_t k = 0; k < names.size(); ++k) point[names[k].c_str()] = request.claims.point(row)[k].to_double();
    const Judgement& worst = check.result().worst(row);
    rows.append(py::make_tuple(row, point, request.claims.fields[check.result().worst_field(row)].name, worst.claimed,
                               worst.truth, worst.correct_digits, worst.ulps, to_string(worst.verdict)));
  }
  return rows;
}

}  // namespace

void bind_check(py::module_& module, py::class_<Model>& model) {
  using app::TableCheck;
  py::list verdicts;
  for (int number = 0; number <= static_cast<int>(Verdict::wrong); ++number) {
    verdicts.append(to_string(static_cast<Verdict>(number)));
  }
  module.attr("verdicts") = verdicts;
  py::class_<TableCheck>(module, "Check")
      .def_property_readonly("passed", [](const TableCheck& check) { return check.exit() == app::Exit::success; })
      .def_property_readonly("failed", [](const TableCheck& check) { return check.exit() == app::Exit::wrong; })
      .def_property_readonly("given",
                             [](const TableCheck& check) { return to_string(check.request().tolerance.given); })
      .def_property_readonly("conclusion", &TableCheck::conclusion)
      .def_property_readonly("input_notes",
                             [](const TableCheck& check) { return in_keywords(check.request().input_notes); })
      .def("measures", measures)
      .def("worst", worst_rows)
      .def("html", [](const TableCheck& check) { return supervised([&] { return check.page().html(); }); })
      .def("diagnoses", [](const TableCheck& check) {
        py::list found;
        for (const Diagnosis& one : check.result().diagnoses) {
          found.append(py::make_tuple(one.kind, one.message, one.parameter, one.value));
        }
        return found;
      });
  model.def("check", [](const Model& self, const std::string& name, const py::dict& options, const Accuracy& accuracy,
                        const std::string& source, const std::optional<std::vector<Column>>& columns) {
    return supervised([&, given = to_options(options)] {
      return self.check(name, given, accuracy, columns ? to_table(source, *columns) : io::read_table(source));
    });
  });
}

}  // namespace rmtcert::python
