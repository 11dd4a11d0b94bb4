// rmtcert._core, which rmtcert/_core.pyi describes. Doubles cross as plain buffers, so that one build serves every
// version of NumPy.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <numeric>

#include "catalog/network.hpp"
#include "cli/app.hpp"
#include "numeric/quantity_definition.hpp"
#include "python/model.hpp"
#include "python/results.hpp"
#include "python/supervised.hpp"
#include "rmtcert/numeric/version.hpp"
#include "rmtcert/testing/predicates.hpp"

namespace rmtcert::python {
namespace {

namespace py = pybind11;
using Names = std::vector<std::string>;

std::vector<double> to_doubles(const py::buffer& buffer) {
  const py::buffer_info info = buffer.request();
  if (info.format != "d" || info.ndim != 1 || (info.size > 1 && info.strides[0] != sizeof(double))) {
    throw py::type_error("a contiguous buffer of doubles is expected");
  }
  const auto* first = static_cast<const double*>(info.ptr);
  return {first, first + info.size};
}

py::object to_buffer(std::span<const double> doubles) {
  return py::bytearray(reinterpret_cast<const char*>(doubles.data()), doubles.size_bytes());
}

py::object to_python(const Results& results) {
  const auto* doubles = std::get_if<std::vector<double>>(&results);
  return doubles != nullptr ? to_buffer(*doubles) : py::cast(std::get<std::vector<Bounds>>(results));
}

Array parse_entries(const std::vector<std::variant<std::string, Ratio>>& entries, std::size_t columns) {
  std::vector<Rational> numbers;
  numbers.reserve(entries.size());
  for (const auto& entry : entries) {
    const auto* text = std::get_if<std::string>(&entry);
    numbers.push_back(text != nullptr ? Rational::parse(*text) : to_rational(std::get<Ratio>(entry)));
  }
  return {std::move(numbers), columns};
}

void bind_numbers(py::module_& module) {
  py::class_<Array>(module, "Array")
      .def_static("of_doubles",
                  [](const py::buffer& entries, std::size_t columns) { return Array(to_doubles(entries), columns); })
      .def_static("of_exact", parse_entries)
      .def_property_readonly("columns", &Array::columns)
      .def_property_readonly("is_binary64", &Array::is_binary64)
      .def("doubles", [](const Array& array) { return to_buffer(array.rounded_to_binary64().doubles()); })
      .def("ratios", [](const Array& array) {
        std::vector<Ratio> ratios(array.size());
        for (std::size_t index = 0; index < ratios.size(); ++index) ratios[index] = to_ratio(array[index]);
        return ratios;
      });
  py::class_<Accuracy>(module, "Accuracy").def(py::init(&read_accuracy));
}

void bind_quantity(py::module_& module) {
  py::class_<Quantity>(module, "Quantity")
      .def_property_readonly("fields", &Quantity::fields)
      .def_property_readonly("notes", [](const Quantity& quantity) { return quantity.definition().notes; })
      .def("evaluate",
           [](const Quantity& quantity, const std::vector<Array>& points, const Names& fields,
              const Accuracy& accuracy) {
             return to_python(supervised([&] { return evaluate(quantity, points, fields, accuracy); }));
           })
      .def("hard_points", [](const Quantity& quantity) {
        py::list points;
        for (const auto& hard : supervised([&] { return testing::hard_points(quantity); })) {
          points.append(py::make_tuple(hard.point, hard.region));
        }
        return points;
      });
}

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

void bind_model(py::module_& module) {
  py::class_<Model>(module, "Model")
      .def(py::init([](const std::string& name, const Options& options) {
        return supervised([&] { return Model(name, options); });
      }))
      .def("parameters", [](const Model& model) { return model.parameters(); })
      .def("quantity",
           [](const Model& model, const std::string& name, const Names& coordinates, const Options& options,
              const Accuracy& accuracy) {
             return supervised([&] { return model.quantity(name, coordinates, options, accuracy); });
           })
      .def("check", [](const Model& model, const std::string& name, const Options& options, const Accuracy& accuracy,
                       const std::string& source, const std::optional<std::vector<Column>>& columns) {
        return supervised([&] {
          return model.check(name, options, accuracy, columns ? to_table(source, *columns) : io::read_table(source));
        });
      });
}

/// For each row in turn: the number of its verdict, its correct digits and its ulps.
py::object measures(const cli::TableCheck& check) {
  std::vector<double> flat;
  for (std::size_t row = 0; row < check.result().rows(); ++row) {
    const Judgement& worst = check.result().worst(row);
    flat.insert(flat.end(), {static_cast<double>(worst.verdict), worst.correct_digits, worst.ulps});
  }
  return to_buffer(flat);
}

py::list worst_rows(const cli::TableCheck& check, std::size_t most) {
  const cli::CheckRequest& request = check.request();
  py::list rows;
  for (const std::size_t row : check.result().worst_rows(most)) {
    const Names& names = request.quantity.coordinates();
    py::dict point;
    for (std::size_t k = 0; k < names.size(); ++k) point[names[k].c_str()] = request.claims.point(row)[k].to_double();
    const Judgement& worst = check.result().worst(row);
    rows.append(py::make_tuple(row, point, request.claims.fields[check.result().worst_field(row)].name, worst.claimed,
                               worst.truth, worst.correct_digits, worst.ulps, to_string(worst.verdict)));
  }
  return rows;
}

void bind_check(py::module_& module) {
  using cli::TableCheck;
  py::list verdicts;
  for (int number = 0; number <= static_cast<int>(Verdict::wrong); ++number) {
    verdicts.append(to_string(static_cast<Verdict>(number)));
  }
  module.attr("verdicts") = verdicts;
  py::class_<TableCheck>(module, "Check")
      .def_property_readonly("passed", [](const TableCheck& check) { return check.exit() == cli::Exit::success; })
      .def_property_readonly("failed", [](const TableCheck& check) { return check.exit() == cli::Exit::wrong; })
      .def_property_readonly("given",
                             [](const TableCheck& check) { return to_string(check.request().tolerance.given); })
      .def_property_readonly("conclusion", &TableCheck::conclusion)
      .def("measures", measures)
      .def("worst", worst_rows)
      .def("html", [](const TableCheck& check) { return supervised([&] { return check.report_html(); }); })
      .def("diagnoses", [](const TableCheck& check) {
        py::list found;
        for (const Diagnosis& one : check.result().diagnoses) {
          found.append(py::make_tuple(one.kind, one.message, one.parameter, one.value));
        }
        return found;
      });
}

Linearization read_linearization(const Options& options) {
  catalog::Arguments arguments = exact_arguments(options);
  Linearization network = catalog::read_network(arguments);
  arguments.require_all_read();
  return network;
}

py::tuple matrix(const Linearization& network, const std::string& name, const Accuracy& accuracy) {
  using Matrix = Linearization::Matrix;
  const Matrix which = name == "omega" ? Matrix::omega : name == "psi" ? Matrix::psi : Matrix::phi;
  const Results entries =
      supervised([&] { return to_results(network.entries(which, accuracy), accuracy, "an entry of " + name); });
  return py::make_tuple(to_python(entries), (which == Matrix::omega ? network.omega() : network.psi()).columns());
}

py::list coefficients(const Linearization& network, const Accuracy& accuracy) {
  py::list rows;
  for (const LayerCoefficients& each : supervised([&] { return network.coefficients(accuracy); })) {
    std::vector<Value> values{each.variance, each.slope, each.residual};
    if (each.mean) values.push_back(*each.mean);
    const std::string subject = "a coefficient of layer " + std::to_string(each.layer);
    rows.append(py::make_tuple(static_cast<int>(each.part), each.layer, each.neuron,
                               to_python(supervised([&] { return to_results(values, accuracy, subject); }))));
  }
  return rows;
}

void bind_network(py::module_& module) {
  py::class_<Linearization>(module, "Linearization")
      .def(py::init([](const Options& options) { return supervised([&] { return read_linearization(options); }); }))
      .def_property_readonly("notes", &Linearization::notes)
      .def("matrix", matrix)
      .def("coefficients", coefficients);
}

int run_command(const Names& words) {
  std::vector<const char*> argv{"rmtcert"};
  for (const std::string& word : words) argv.push_back(word.c_str());
  return cli::run(static_cast<int>(argv.size()), argv.data());
}

/// A message may quote a path or a line that is not UTF-8.
void translate_input_error(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(std::move(thrown));
  } catch (const InputError& error) {
    PyErr_SetObject(PyExc_ValueError, py::bytes(error.what()).attr("decode")("utf-8", "backslashreplace").ptr());
  }
}

void bind(py::module_& module) {
  py::register_local_exception_translator(translate_input_error);
  const py::object undecided = py::register_exception<UndecidedError>(module, "UndecidedError", PyExc_ArithmeticError);
  undecided.attr("__module__") = "rmtcert";
  undecided.attr("__doc__") = "A result could not be proved. The message gives the point and the reason.";
  module.attr("version") = version();
  module.def("library_versions", library_versions);
  module.def("run_command", run_command);
  bind_numbers(module);
  bind_quantity(module);
  bind_check(module);
  bind_model(module);
  bind_network(module);
}

}  // namespace
}  // namespace rmtcert::python

PYBIND11_MODULE(_core, module) { rmtcert::python::bind(module); }
