// The rows of a system. Unlike other results, they reach Python also when they are undecided.
#include "catalog/sweep.hpp"
#include "numeric/quantity_definition.hpp"
#include "python/bindings.hpp"

namespace rmtcert::python {
namespace {

using SolvedRows = std::vector<std::vector<Value>>;

std::vector<SolvedRows> rows_by_setting(const Quantity& quantity, const std::vector<Array>& settings,
                                        const Accuracy& accuracy) {
  std::vector<SolvedRows> all;
  for (std::size_t index = 0; index < (settings.empty() ? 1 : settings.front().size()); ++index) {
    std::vector<Rational> setting;
    setting.reserve(settings.size());
    for (const Array& column : settings) setting.push_back(column[index]);
    const Quantity part = catalog::part_at(quantity, setting);
    SolvedRows& rows = all.emplace_back();
    for (std::size_t row = 0; row < part.definition().rows; ++row)
      rows.push_back(part.evaluate(std::vector{Rational(row)}, accuracy));
  }
  return all;
}

py::object result_or_doubt(const Value& value) {
  if (value.status() != Status::undecided) return to_python(to_results({value}, value.accuracy(), {}));
  const Decimal text = value.decimal();
  return py::make_tuple(text.lower, text.upper, in_keywords(value.reason()));
}

}  // namespace

void bind_system(py::module_& module) {
  module.def(
      "solution_rows", [](const Quantity& quantity, const std::vector<Array>& settings, const Accuracy& accuracy) {
        py::list all;
        for (const SolvedRows& rows : supervised([&] { return rows_by_setting(quantity, settings, accuracy); })) {
          py::list values;
          for (const std::vector<Value>& row : rows) {
            for (const Value& value : row) values.append(result_or_doubt(value));
          }
          all.append(values);
        }
        return all;
      });
}

}  // namespace rmtcert::python
