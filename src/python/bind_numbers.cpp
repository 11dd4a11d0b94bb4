// Arrays, options and results, between Python and C++.
#include "app/command.hpp"
#include "python/bindings.hpp"

namespace rmtcert::python {
namespace {

std::vector<double> to_doubles(const py::buffer& buffer) {
  const py::buffer_info info = buffer.request();
  if (info.format != "d" || info.ndim != 1 || (info.size > 1 && info.strides[0] != sizeof(double))) {
    throw py::type_error("a contiguous buffer of doubles is expected");
  }
  const auto* first = static_cast<const double*>(info.ptr);
  return {first, first + info.size};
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

}  // namespace

py::object to_buffer(std::span<const double> doubles) {
  return py::bytearray(reinterpret_cast<const char*>(doubles.data()), doubles.size_bytes());
}

py::object to_python(const Results& results) {
  const auto* doubles = std::get_if<std::vector<double>>(&results);
  return doubles != nullptr ? to_buffer(*doubles) : py::cast(std::get<std::vector<Bounds>>(results));
}

Options to_options(const py::dict& options) {
  Options ordered;
  for (const auto& [name, value] : options)
    ordered.emplace_back(name.cast<std::string>(), value.cast<catalog::Arguments::Argument>());
  return ordered;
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
  py::class_<Accuracy>(module, "Accuracy").def(py::init([](const py::dict& options) {
    catalog::Arguments given = exact_arguments(to_options(options));
    return app::read_accuracy(given, Accuracy::binary64());
  }));
  module.def("as_list", [](const std::string& name, const std::string& text) {
    catalog::Arguments given = exact_arguments({{name, text}});
    return given.is_list(name) ? std::optional(given.list(name)) : std::nullopt;
  });
}

}  // namespace rmtcert::python
