// `linearize` as a Quantity, for `recheck`. Its point is the number of a row of coefficients.
#include <algorithm>

#include "catalog/network.hpp"
#include "numeric/memo.hpp"
#include "numeric/quantity_definition.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::catalog {
namespace {

/// Every row comes from one computation, so the table is kept for each precision.
struct Tables {
  Linearization network;
  detail::Memo<std::vector<LayerCoefficients>> by_bits;

  explicit Tables(Linearization source) : network(std::move(source)) {}

  [[nodiscard]] const std::vector<LayerCoefficients>& at(int bits) const {
    return by_bits.get(bits, [&] {
      const long digits = std::min(bits / 3 + 1, Accuracy::max_digits);
      return network.coefficients(Accuracy::digits(digits).with_max_bits(bits));
    });
  }
};

detail::Enclosure enclosure_of(const Value& value) { return {.ball = value.enclosure(), .scale = value.scale()}; }

Quantity make_coefficients(Arguments& arguments) {
  const auto tables = std::make_shared<const Tables>(read_network(arguments));
  const std::size_t rows = tables->at(arguments.accuracy().first_bits()).size();
  const auto at = [tables, rows](const detail::Point& point) {
    const Rational* number = point.at(0).exact();
    if (number == nullptr || number->sign() < 0 || *number >= rows)
      throw InputError("there is no such row of coefficients");
    return detail::Problem{[tables, index = static_cast<std::size_t>(number->to_long())](int bits) {
      const LayerCoefficients& row = tables->at(bits)[index];
      return std::vector{
          enclosure_of(row.variance), enclosure_of(row.slope), enclosure_of(row.residual),
          row.mean ? enclosure_of(*row.mean) : detail::Enclosure{.reason = "a cross row has no mean", .is_last = true}};
    }};
  };
  return Quantity({.name = "coefficients",
                   .fields = {"variance", "slope", "residual", "mean"},
                   .notes = tables->network.notes(),
                   .rows = rows,
                   .at = at});
}

}  // namespace

Model linearize_model() {
  const Entry entry = {
      {"linearize",
       "",
       "The linearised covariances of a student's and a teacher's deep features",
       R"(rmtcert linearize '{"student":[{"weights":[[1,0],[0.6,0.8]],"activation":"tanh"}]}')",
       {{"network", Type::text, "the layers of the student and the teacher: a file, or the JSON itself", "NETWORK.json",
         true}}},
      make_coefficients};
  return {entry.usage.model, entry.usage.summary, read_network, {entry}, {}, {}, true};
}

}  // namespace rmtcert::catalog
