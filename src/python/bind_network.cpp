// Linearised networks.
#include "catalog/network.hpp"
#include "python/bindings.hpp"

namespace rmtcert::python {
namespace {

py::tuple matrix(const Linearization& network, const std::string& name, const Accuracy& accuracy) {
  using Matrix = Linearization::Matrix;
  const Matrix which = name == "omega" ? Matrix::omega : name == "psi" ? Matrix::psi : Matrix::phi;
  const Results entries = supervised([&] {
    if (accuracy.is_binary64() && !accuracy.max_bits()) return Results(network.entries_binary64(which));
    return to_results(network.entries(which, accuracy), accuracy, "an entry of " + name);
  });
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

}  // namespace

void bind_network(py::module_& module) {
  py::class_<Linearization>(module, "Linearization")
      .def(py::init([](const Model& model) {
        catalog::Arguments arguments = model.arguments({});
        return catalog::read_network(arguments);
      }))
      .def_property_readonly("notes", [](const Linearization& network) { return in_keywords(network.notes()); })
      .def("matrix", matrix)
      .def("coefficients", coefficients);
}

}  // namespace rmtcert::python
