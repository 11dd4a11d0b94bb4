// The parts of rmtcert._core, which rmtcert/_core.pyi describes. Doubles cross as plain buffers, so that one build
// serves every version of NumPy.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <span>

#include "python/model.hpp"
#include "python/results.hpp"
#include "python/supervised.hpp"

namespace rmtcert::python {

namespace py = pybind11;
using Names = std::vector<std::string>;

[[nodiscard]] py::object to_buffer(std::span<const double> doubles);
[[nodiscard]] py::object to_python(const Results& results);
[[nodiscard]] Options to_options(const py::dict& options);
/// Text that may not be UTF-8, with each option spelt as its keyword.
[[nodiscard]] py::object in_keywords(const std::string& message);
[[nodiscard]] py::list in_keywords(const Names& messages);

void bind_numbers(py::module_& module);
void bind_quantity(py::module_& module);
/// Returns the class, to which the next two add a method each.
[[nodiscard]] py::class_<Model> bind_model(py::module_& module);
void bind_check(py::module_& module, py::class_<Model>& model);
void bind_listing(py::module_& module, py::class_<Model>& model);
void bind_network(py::module_& module);
void bind_system(py::module_& module);

}  // namespace rmtcert::python
