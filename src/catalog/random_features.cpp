#include "catalog/random_features.hpp"

#include "catalog/activation.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::catalog {
namespace {

Options shape_options() {
  return {{"n0", Type::number, "The input dimension: W is n1 x n0"},
          {"n1", Type::number, "The number of features"},
          {"m", Type::number, "The number of samples: X is n0 x m"},
          {"phi", Type::number, "n0 / m, in place of the dimensions"},
          {"psi", Type::number, "n0 / n1, in place of the dimensions"}};
}

Law read_dyson(Arguments& arguments) {
  const Shape shape = read_shape(arguments);
  const auto [variance_w, variance_x] = read_variances(arguments);
  return Dyson(shape, variance_w, variance_x);
}

Law read_quartic(Arguments& arguments) {
  const Shape shape = read_shape(arguments);
  if (arguments.one_of({"eta", "activation"}) == "eta") {
    const Rational eta = arguments.number("eta");
    return Quartic(shape, eta, arguments.number("zeta"));
  }
  return Quartic(shape, read_constants(arguments));
}

Options size_option() {
  return {
      {"size", Type::integer, "The n1 to draw, with n0 and m in proportion (default: as given, or sizes near 1000)"}};
}

}  // namespace

Shape read_shape(Arguments& arguments) {
  const bool has_ratios = arguments.has("phi") || arguments.has("psi");
  if (has_ratios == (arguments.has("n0") || arguments.has("n1") || arguments.has("m"))) {
    throw InputError(std::string("give either --phi and --psi, or --n0, --n1 and --m") +
                     (has_ratios ? ", not both" : ""));
  }
  if (has_ratios) return {arguments.number("phi"), arguments.number("psi")};
  const Rational n0 = arguments.number("n0");
  const Rational n1 = arguments.number("n1");
  return Shape::of_dimensions(n0, n1, arguments.number("m"));
}

Model dyson_model() {
  return law_model({"dyson", "The spectrum of linear random features, from the Dyson system",
                    "--n0 300 --n1 600 --m 900", shape_options() + scale_options(), read_dyson, read_feature_ensemble,
                    size_option()});
}

Model quartic_model() {
  const Options constants{{"eta", Type::number, "The variance of the activation"},
                          {"zeta", Type::number, "The variance of its linear part, from 0 to eta"}};
  return law_model({"quartic", "The spectrum of nonlinear random features, from the Pennington-Worah quartic",
                    "--phi 1/2 --psi 2 --eta 1 --zeta 1/2",
                    shape_options() + constants + activation_options() + scale_options(), read_quartic,
                    read_feature_ensemble, size_option()});
}

}  // namespace rmtcert::catalog
