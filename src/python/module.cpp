// rmtcert._core itself, and its errors.
#include "python/bindings.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "rmtcert/numeric/version.hpp"

namespace rmtcert::python {
namespace {

void translate_error(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(std::move(thrown));
  } catch (const InputError& error) {
    PyErr_SetObject(PyExc_ValueError, in_keywords(error.what()).ptr());
  } catch (const UndecidedError& error) {
    PyErr_SetObject(py::module_::import("rmtcert._core").attr("UndecidedError").ptr(), in_keywords(error.what()).ptr());
  }
}

void bind(py::module_& module) {
  module.attr("UndecidedError") = py::reinterpret_steal<py::object>(PyErr_NewExceptionWithDoc(
      "rmtcert.UndecidedError", "A result could not be proved. The message gives the point and the reason.",
      PyExc_ArithmeticError, nullptr));
  py::register_local_exception_translator(translate_error);
  Py_AtExit(end_all_calls);
  module.attr("version") = version();
  module.def("library_versions", library_versions);
  bind_numbers(module);
  bind_quantity(module);
  py::class_<Model> model = bind_model(module);
  bind_check(module, model);
  bind_listing(module, model);
  bind_network(module);
  bind_system(module);
}

}  // namespace

py::object in_keywords(const std::string& message) {
  const py::object text = py::bytes(message).attr("decode")("utf-8", "backslashreplace");
  return py::module_::import("rmtcert._messages").attr("in_keywords")(text);
}

py::list in_keywords(const Names& messages) {
  py::list texts;
  for (const std::string& message : messages) texts.append(in_keywords(message));
  return texts;
}

}  // namespace rmtcert::python

PYBIND11_MODULE(_core, module) { rmtcert::python::bind(module); }
