// Models and their quantities.
#include "numeric/quantity_definition.hpp"
#include "python/bindings.hpp"
#include "rmtcert/testing/predicates.hpp"

namespace rmtcert::python {

void bind_quantity(py::module_& module) {
  py::class_<Quantity>(module, "Quantity")
      .def_property_readonly("fields", &Quantity::fields)
      .def_property_readonly("notes", [](const Quantity& quantity) { return in_keywords(quantity.definition().notes); })
      .def("row_counts",
           [](const Quantity& quantity, const std::vector<Array>& settings) {
             return supervised([&] { return row_counts(quantity, settings); });
           })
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

py::class_<Model> bind_model(py::module_& module) {
  module.def("laws", [] {
    std::map<std::string, std::string> summaries;
    for (const catalog::Model& model : catalog::models()) {
      if (model.law) summaries[model.name] = model.summary;
    }
    return summaries;
  });
  module.def("number_options",
             [](const std::string& name, const py::dict& texts) { return number_options(name, to_options(texts)); });
  return py::class_<Model>(module, "Model")
      .def(py::init([](const std::string& name, const py::dict& options, const py::dict& swept) {
        return supervised(
            [&, given = to_options(options), first = to_options(swept)] { return Model(name, given, first); });
      }))
      .def("parameters", [](const Model& model) { return model.parameters(); })
      .def("input_notes", [](const Model& model) { return in_keywords(model.input_notes()); })
      .def("quantity",
           [](const Model& model, const std::string& name, const Names& coordinates, const py::dict& options,
              const Accuracy& accuracy, const py::dict& settings) {
             return supervised([&, given = to_options(options), swept = to_options(settings)] {
               return model.quantity(name, coordinates, given, accuracy, swept);
             });
           })
      .def("default_points", [](const Model& model, const std::string& name, const Names& coordinates,
                                const py::dict& options) {
        return supervised([&, given = to_options(options)] { return model.default_points(name, coordinates, given); });
      });
}

}  // namespace rmtcert::python
