#include "rmtcert/laws/random_features.hpp"

#include "laws/dyson_model.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert {

Shape Shape::of_dimensions(const Rational& n0, const Rational& n1, const Rational& m) {
  for (const auto& [name, size] : {std::pair("`n0`", n0), std::pair("`n1`", n1), std::pair("`m`", m)}) {
    if (size <= 0) throw InputError(std::string(name) + " must be positive");
  }
  return {n0 / m, n0 / n1};
}

Quartic::Quartic(const Shape& shape, const Rational& eta, const Rational& zeta)
    : Quartic(shape, ActivationConstants{0, eta, zeta, eta - zeta}) {}

Quartic::Quartic(const Shape& shape, const ActivationConstants& constants)
    : Law(std::make_shared<detail::QuarticModel>(shape, constants)) {}

Dyson::Dyson(const Shape& shape, const Rational& variance_w, const Rational& variance_x)
    : Law(std::make_shared<detail::DysonModel>(shape, variance_w, variance_x)) {}

}  // namespace rmtcert
