// What follows from a law's density, distribution function and moments.
#include "laws/bounds.hpp"
#include "laws/breaks.hpp"
#include "laws/definitions.hpp"
#include "laws/expectation/expectation.hpp"
#include "numeric/quantity_definition.hpp"
#include "rmtcert/laws/law.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert {
namespace {

using detail::Enclosure;
using detail::LawFilter;
using detail::Point;
using detail::Problem;
using detail::QuantityDefinition;

/// A quantity whose one field is a function of another's. It keeps the points and the breaks.
QuantityDefinition derived_from(const Quantity& source, const char* name, Enclosure (*derive)(Enclosure, int)) {
  const QuantityDefinition& given = source.definition();
  const auto at = [source, derive](const Point& point) {
    const Problem problem = source.definition().at(point);
    const auto enclose = [problem, derive](int bits) {
      return std::vector{derive(problem.enclose(bits).front(), bits)};
    };
    return Problem{enclose, {}, problem.input_bits};
  };
  return {.name = name,
          .coordinates = given.coordinates,
          .fields = {name},
          .notes = given.notes,
          .at = at,
          .breaks = given.breaks,
          .hard_points = given.hard_points,
          .probes = given.probes,
          .landmarks = given.landmarks};
}

/// What cancels here is regained by more bits.
Enclosure complement_of(Enclosure cdf, int bits) {
  if (cdf.exact) return Enclosure::exactly(1 - *cdf.exact, bits);
  cdf.ball = 1 - cdf.ball;
  return cdf;
}

Enclosure logarithm_of(Enclosure density, int /*bits*/) {
  if (density.infinity != 0) return density;
  if (density.ball.is_zero()) return {.infinity = -1, .note = "the density is zero"};
  Enclosure result = {.ball = log(density.ball), .reason = std::move(density.reason), .is_last = density.is_last};
  result.scale = max(abs(result.ball), 1);
  return result;
}

/// The variance and its root.
std::vector<Enclosure> enclose_spread(const detail::LawModel& model, int bits) {
  const Enclosure mean = model.enclose_moment(1, bits);
  Enclosure variance = model.enclose_moment(2, bits);
  if (mean.exact && variance.exact) {
    variance = Enclosure::exactly(*variance.exact - *mean.exact * *mean.exact, bits);
  } else {
    variance = {.ball = variance.ball - mean.ball * mean.ball, .reason = variance.reason, .is_last = variance.is_last};
  }
  return {variance, {.ball = sqrt(variance.ball), .reason = variance.reason, .is_last = variance.is_last}};
}

Value value_at(const Quantity& quantity, const Real& x, const Accuracy& accuracy) {
  return std::move(detail::evaluate_point(quantity.definition(), {x}, accuracy).front());
}

}  // namespace

Value Law::sf(const Real& x, const Accuracy& accuracy) const { return value_at(sf_quantity(), x, accuracy); }

Value Law::expect(std::string_view function, const Accuracy& accuracy) const {
  return value_at(expect_quantity(function), 0, accuracy);
}

Quantity Law::sf_quantity() const {
  QuantityDefinition definition = derived_from(cdf_quantity(), "sf", complement_of);
  definition.filter = detail::law_filter(model_, &LawFilter::sf);
  return Quantity(std::move(definition));
}

Quantity Law::logpdf_quantity() const {
  QuantityDefinition definition = derived_from(density_quantity(), "logpdf", logarithm_of);
  definition.bounds = detail::transform_bounds(model_, 0, detail::TransformFields::logpdf);
  definition.filter_scale = [](auto fields) { return max(abs(fields[0].ball), 1); };
  definition.filter = detail::law_filter(model_, &LawFilter::logpdf);
  return Quantity(std::move(definition));
}

Quantity Law::isf_quantity() const {
  const Quantity quantile = quantile_quantity();
  QuantityDefinition definition = derived_from(quantile, "isf", nullptr);
  definition.at = [quantile](const Point& point) {
    // The quantile's own message then quotes the probability as it was given.
    const Rational* given = point[0].exact();
    return quantile.definition().at({given != nullptr && (*given < 0 || *given > 1) ? point[0] : 1 - point[0]});
  };
  definition.breaks = [quantile] {
    std::vector<Real> jumps;
    for (const Real& jump : quantile.definition().breaks()) jumps.insert(jumps.begin(), 1 - jump);
    return jumps;
  };
  definition.filter = detail::law_filter(model_, &LawFilter::isf);
  return Quantity(std::move(definition));
}

Quantity Law::variance_quantity() const {
  const Problem problem{[model = model_](int bits) { return enclose_spread(*model, bits); }, {}, model_->input_bits()};
  return Quantity({.name = "variance",
                   .fields = {"variance", "deviation"},
                   .notes = model_->notes(),
                   .at = [problem](const Point&) { return problem; },
                   .filter = detail::law_filter(model_, &LawFilter::variance)});
}

Quantity Law::expect_quantity(std::string_view function) const {
  return Quantity({.name = "expect",
                   .fields = {"expect"},
                   .notes = model_->notes(),
                   .at = [problem = detail::expectation_problem(model_, function)](const Point&) { return problem; }});
}

}  // namespace rmtcert
