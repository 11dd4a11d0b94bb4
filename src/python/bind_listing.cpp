// Simulations, and other results that are computed whole.
#include "io/formats.hpp"
#include "python/bindings.hpp"

namespace rmtcert::python {
namespace {

/// A certified value crosses as results do; any other number is a float.
py::object cell_object(const io::Cell& cell, const std::string& column, const Accuracy& accuracy) {
  return std::visit(io::Overloaded{[](std::monostate) -> py::object { return py::none(); },
                                   [](const Rational& input) { return py::cast(input.to_double()); },
                                   [&](const Value& value) { return to_python(to_results({value}, accuracy, column)); },
                                   [](const Ball& ball) { return py::cast(ball.approximate()); },
                                   [](io::Estimate estimate) { return py::cast(estimate.value); },
                                   [](const auto& plain) { return py::cast(plain); }},
                    cell);
}

py::dict columns_of(const Names& names, const std::vector<io::Row>& rows, const Accuracy& accuracy) {
  py::dict columns;
  for (std::size_t k = 0; k < names.size(); ++k) {
    py::list cells;
    for (const io::Row& row : rows) cells.append(cell_object(row.at(k), names[k], accuracy));
    columns[names[k].c_str()] = cells;
  }
  return columns;
}

}  // namespace

void bind_listing(py::module_& /*module*/, py::class_<Model>& model) {
  model.def("listing",
            [](const Model& self, const std::string& name, const py::dict& options, const Accuracy& accuracy) {
              const auto [listing, html] = supervised([&, given = to_options(options)] {
                app::SweptListing finished = self.listing(name, given, accuracy);
                std::string page = finished.page().html();
                return std::pair(std::move(finished), std::move(page));
              });
              const catalog::Listing& result = listing.result();
              py::dict sections;
              for (const io::Section& section : result.sections) {
                sections[section.name.c_str()] =
                    py::make_tuple(columns_of(section.columns, section.rows, accuracy), section.is_list);
              }
              return py::make_tuple(columns_of(result.columns, result.rows, accuracy), sections,
                                    to_buffer(result.sample), in_keywords(listing.heading().notes), html);
            });
}

}  // namespace rmtcert::python
