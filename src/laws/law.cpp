#include "rmtcert/laws/law.hpp"

#include "laws/bounds.hpp"
#include "laws/breaks.hpp"
#include "laws/definitions.hpp"
#include "laws/hazards.hpp"
#include "laws/mistakes.hpp"
#include "laws/probes.hpp"
#include "laws/problems.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert {
namespace {

using detail::Enclosure;
using detail::ModelPointer;
using detail::Point;
using detail::Problem;
using detail::QuantityDefinition;

Value only(const QuantityDefinition& definition, const Real& coordinate, const Accuracy& accuracy) {
  return std::move(detail::evaluate_point(definition, {coordinate}, accuracy)[0]);
}

QuantityDefinition with_notes(QuantityDefinition definition, const ModelPointer& model) {
  definition.notes = model->notes();
  return definition;
}

void add_evidence(QuantityDefinition& definition, const ModelPointer& model, const Rational& imag) {
  definition.evidence_names = model->evidence_names();
  if (model->has_residual()) definition.evidence_names.insert(definition.evidence_names.begin(), "residual");
  if (definition.evidence_names.empty()) return;
  definition.evidence = [=](const Point& point, int bits) {
    const ComplexBall z(point[0].enclose(bits), Ball(imag, bits));
    const ComplexBall g = detail::enclose_transform(*model, point[0], imag, bits).g;
    std::vector<Ball> evidence = model->evidence(z, g);
    if (model->has_residual()) evidence.insert(evidence.begin(), detail::as_magnitude(abs(model->residual(z, g))));
    return evidence;
  };
}

/// What `density` and `stieltjes` share.
QuantityDefinition of_transform(const ModelPointer& model, const Rational& imag, bool is_density) {
  QuantityDefinition definition =
      with_notes((is_density ? detail::define_density : detail::define_stieltjes)(model, imag), model);
  add_evidence(definition, model, imag);
  for (const std::string& name : model->unknown_names()) {
    definition.unknown_names.insert(definition.unknown_names.end(), {name + "_re", name + "_im"});
  }
  definition.unknowns = [=](const Point& point) { return detail::unknowns_problem(model, point[0], imag); };
  if (imag.is_zero()) definition.breaks = [model] { return detail::singular_points(*model); };
  using Fields = detail::TransformFields;
  definition.bounds = detail::transform_bounds(model, imag, is_density ? Fields::density : Fields::stieltjes);
  definition.mistakes = detail::transform_mistakes(model, imag, is_density);
  definition.landmarks = [model](auto) { return detail::edge_landmarks(*model); };
  definition.hard_points = [model] { return detail::hard_points(*model); };
  const auto probes = is_density || !imag.is_zero() ? detail::axis_probes : detail::plane_probes;
  definition.probes = [model, probes] { return probes(*model); };
  return definition;
}

std::function<std::vector<detail::HardPoint>()> listed(std::vector<double> points, std::string region) {
  return [points = std::move(points), region = std::move(region)] {
    std::vector<detail::HardPoint> result;
    for (const double point : points) result.push_back({{point}, region});
    return result;
  };
}

}  // namespace

Value Law::density(const Real& x, const Accuracy& accuracy) const {
  return only(detail::define_density(model_, 0), x, accuracy);
}

ComplexValue Law::stieltjes(const Real& x, const Rational& imag, const Accuracy& accuracy) const {
  std::vector<Value> parts = detail::evaluate_point(detail::define_stieltjes(model_, imag), {x}, accuracy);
  return {std::move(parts[0]), std::move(parts[1])};
}

std::vector<SupportInterval> Law::edges(const Accuracy& accuracy) const {
  const Quantity quantity = edges_quantity(accuracy);
  std::vector<Rational> rows;
  while (rows.size() < quantity.definition().rows) rows.emplace_back(rows.size());
  std::vector<SupportInterval> intervals;
  for (const auto& row : detail::evaluate_rows(quantity, rows, accuracy)) intervals.push_back({row[0], row[1], row[2]});
  return intervals;
}

Value Law::cdf(const Real& x, const Accuracy& accuracy) const { return only(detail::define_cdf(model_), x, accuracy); }

Value Law::quantile(const Rational& probability, const Accuracy& accuracy) const {
  return only(detail::define_quantile(model_), probability, accuracy);
}

Value Law::moment(long order, const Accuracy& accuracy) const {
  return only(detail::define_moments(model_), order, accuracy);
}

Value Law::logdet(const Rational& gamma, const Accuracy& accuracy) const {
  return only(detail::define_logdet(model_), gamma, accuracy);
}

Real Law::edge(long k, const Accuracy& accuracy) const {
  const std::vector<detail::Bulk>& bulks = detail::support_of(*model_, accuracy).bulks;
  if (k < 1 || k > 2 * std::ssize(bulks)) {
    throw InputError("`edge` " + std::to_string(k) + " does not exist: the support has " +
                     std::to_string(2 * bulks.size()) + " edges");
  }
  const detail::Bulk& bulk = bulks[(k - 1) / 2];
  return k % 2 == 1 ? bulk.left : bulk.right;
}

Quantity Law::density_quantity(const Rational& imag) const { return Quantity(of_transform(model_, imag, true)); }

Quantity Law::stieltjes_quantity(const Rational& imag) const {
  QuantityDefinition definition = of_transform(model_, imag, false);
  definition.at_height = [law = *this](const Rational& height) { return law.stieltjes_quantity(height); };
  if (!model_->has_residual()) return Quantity(std::move(definition));
  definition.root_fields = 2;
  definition.residual = [model = model_, imag](auto point, auto claimed, int bits) {
    const ComplexBall z(Ball(point[0], bits), Ball(imag, bits));
    return abs(model->residual(z, ComplexBall(Ball(claimed[0], bits), Ball(claimed[1], bits))));
  };
  return Quantity(std::move(definition));
}

Quantity Law::edges_quantity(const Accuracy& accuracy) const {
  QuantityDefinition definition{.name = "edges", .fields = {"left", "right", "mass"}, .notes = model_->notes()};
  try {
    const detail::Support& support = detail::support_of(*model_, accuracy);
    std::vector<detail::Bulk> rows = support.rows();
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (rows[row].is_atom()) definition.atom_rows.push_back(row);
    }
    definition.rows = rows.size();
    definition.at = [model = model_, rows = std::move(rows), scale = support.scale_of_zero](const Point& point) {
      const auto enclose = [model, scale, row = rows.at(point[0].exact()->to_long())](int bits) {
        const auto end = [bits](const Real& edge) -> Enclosure {
          try {
            return Enclosure::of(edge, bits);
          } catch (const UndecidedError& error) {
            return {.reason = error.what(), .is_last = true};
          }
        };
        std::vector fields{end(row.left), end(row.right), Enclosure::of(row.mass, bits)};
        for (Enclosure& field : fields) {
          if (!scale || field.exact || field.is_last || !field.ball.contains(0)) continue;
          field.scale = Ball(*scale, bits);
          if (abs(field.ball).upper().to_double() == 0) field.rounded = 0.0;  // whatever its sign, it underflows
        }
        return fields;
      };
      return Problem{enclose, {}, model->input_bits()};
    };
  } catch (const UndecidedError& error) {
    definition.at = [unknown = Enclosure{.reason = error.what(), .is_last = true}](const Point&) {
      return Problem{[unknown](int) { return std::vector(3, unknown); }};
    };
  }
  return Quantity(std::move(definition));
}

Quantity Law::cdf_quantity() const {
  QuantityDefinition definition = with_notes(detail::define_cdf(model_), model_);
  definition.breaks = [model = model_] { return detail::cdf_jumps(*model); };
  definition.mistakes = detail::cdf_mistakes(model_);
  definition.probes = [model = model_] { return detail::axis_probes(*model); };
  definition.hard_points = [model = model_] { return detail::hard_points(*model); };
  return Quantity(std::move(definition));
}

Quantity Law::quantile_quantity() const {
  QuantityDefinition definition = with_notes(detail::define_quantile(model_), model_);
  definition.breaks = [model = model_] { return detail::quantile_jumps(*model); };
  definition.mistakes = detail::quantile_mistakes(model_);
  definition.probes = detail::probability_probes;
  definition.hard_points = listed({1e-12, 1e-6, 0.1, 0.5, 0.9, 1 - 1e-6, 1 - 1e-12, 1}, "the tails and the middle");
  return Quantity(std::move(definition));
}

Quantity Law::moments_quantity() const {
  QuantityDefinition definition = with_notes(detail::define_moments(model_), model_);
  definition.mistakes = detail::moment_mistakes(model_);
  definition.hard_points = listed({0, 1, 2, 3, 4, 8, 16}, "low and high orders");
  return Quantity(std::move(definition));
}

Quantity Law::logdet_quantity() const {
  QuantityDefinition definition = with_notes(detail::define_logdet(model_), model_);
  definition.hard_points = listed({1e-30, 1e-15, 1e-8, 1e-2, 1, 1e8, 1e30}, "small and large shifts");
  return Quantity(std::move(definition));
}

}  // namespace rmtcert
