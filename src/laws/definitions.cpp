#include "laws/definitions.hpp"

namespace rmtcert::detail {
namespace {

/// `problem` takes the model and the coordinate.
template <class MakeProblem>
QuantityDefinition define_law(const ModelPointer& model, const char* name, const char* coordinate,
                              std::vector<std::string> fields, MakeProblem problem) {
  return {.name = name, .coordinates = {coordinate}, .fields = std::move(fields), .at = [=](const Point& point) {
            return problem(model, point[0]);
          }};
}

}  // namespace

Filter law_filter(const ModelPointer& model, LawFilter::Function function, const Rational& imag) {
  return [=](auto points, auto fields) {
    const LawFilter* const filter = model->filter();
    if (filter == nullptr) return;
    if (imag.is_zero()) return (filter->*function)(points, fields);
    (filter->at_height(imag).*function)(points, fields);
  };
}

QuantityDefinition define_density(const ModelPointer& model, const Rational& imag) {
  const auto problem = [imag](const ModelPointer& law, const Real& x) { return density_problem(law, x, imag); };
  QuantityDefinition definition = define_law(model, "density", "x", {"density"}, problem);
  definition.filter = law_filter(model, &LawFilter::density, imag);
  return definition;
}

QuantityDefinition define_stieltjes(const ModelPointer& model, const Rational& imag) {
  const auto problem = [imag](const ModelPointer& law, const Real& x) { return stieltjes_problem(law, x, imag); };
  QuantityDefinition definition = define_law(model, "stieltjes", "x", {"re", "im"}, problem);
  definition.filter = law_filter(model, &LawFilter::stieltjes, imag);
  definition.filter_scale = [](auto parts) { return abs(ComplexBall(parts[0].ball, parts[1].ball)); };
  return definition;
}

QuantityDefinition define_cdf(const ModelPointer& model) {
  QuantityDefinition definition = define_law(model, "cdf", "x", {"cdf"}, cdf_problem);
  definition.filter = law_filter(model, &LawFilter::cdf);
  return definition;
}

QuantityDefinition define_quantile(const ModelPointer& model) {
  QuantityDefinition definition = define_law(model, "quantile", "probability", {"quantile"}, quantile_problem);
  definition.filter = law_filter(model, &LawFilter::quantile);
  return definition;
}

QuantityDefinition define_moments(const ModelPointer& model) {
  QuantityDefinition definition = define_law(model, "moments", "order", {"moment"}, moment_problem);
  definition.filter = law_filter(model, &LawFilter::moments);
  return definition;
}

QuantityDefinition define_logdet(const ModelPointer& model) {
  QuantityDefinition definition = define_law(model, "logdet", "gamma", {"logdet"}, logdet_problem);
  definition.filter = law_filter(model, &LawFilter::logdet);
  definition.filter_scale = [](auto fields) { return max(abs(fields[0].ball), 1); };
  return definition;
}

}  // namespace rmtcert::detail
