#include "laws/definitions.hpp"

#include "laws/filter/filter.hpp"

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

/// A function of the model's LawFilter, if it has one, with these arguments after the points and the fields.
template <class Function, class... Arguments>
Filter law_filter(const ModelPointer& model, Function function, Arguments... arguments) {
  return [=](auto points, auto fields) {
    if (const LawFilter* filter = model->filter()) (filter->*function)(points, fields, arguments...);
  };
}

}  // namespace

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
  definition.filter = [model](auto points, auto fields) {
    const LawFilter* const filter = model->filter();
    if (const auto atom = filter != nullptr ? model->atom() : std::nullopt) filter->quantile(points, fields, *atom);
  };
  return definition;
}

QuantityDefinition define_moments(const ModelPointer& model) {
  return define_law(model, "moments", "order", {"moment"}, moment_problem);
}

QuantityDefinition define_logdet(const ModelPointer& model) {
  QuantityDefinition definition = define_law(model, "logdet", "gamma", {"logdet"}, logdet_problem);
  definition.filter = law_filter(model, &LawFilter::logdet);
  definition.filter_scale = [](auto fields) { return max(abs(fields[0].ball), 1); };
  return definition;
}

}  // namespace rmtcert::detail
