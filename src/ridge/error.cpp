#include "ridge/error.hpp"

#include <fmt/core.h>

#include "numeric/decimal.hpp"
#include "ridge/filter.hpp"
#include "ridge/optimum.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

/// Applies one formula exactly if every operand is exact, and to their balls if not.
template <class Formula, class... Operands>
Enclosure evaluate(int bits, Formula formula, const Operands&... operands) {
  if ((operands.exact && ...)) return Enclosure::exactly(formula(*operands.exact...), bits);
  return Enclosure::of(formula(operands.ball...));
}

/// numerator / D, or its limit where D vanishes. That is infinite for a numerator that does not.
Enclosure over_slope(const Enclosure& numerator, const Enclosure& slope, const Real& gamma, int bits) {
  if (numerator.ball.is_zero()) return Enclosure::exactly(0, bits);
  if (!slope.ball.is_zero()) return evaluate(bits, std::divides<>(), numerator, slope);
  if (!numerator.ball.is_nonzero()) {
    return Enclosure::unknown(
        "at n = rank and gamma = 0 this is 0 or infinite, and its numerator could not be told from zero");
  }
  Enclosure diverges = Enclosure::infinite(numerator.ball.is_positive() ? 1 : -1);
  diverges.note = gamma.is_zero() ? "diverges at the interpolation threshold: n equals the rank, and gamma = 0"
                                  : "diverges at the least ridge that has a root";
  return diverges;
}

RationalFunction exact_field(const ExactCurve& curve, const Rational& n, ErrorField field) {
  switch (field) {
    case ErrorField::kappa:
      return RationalFunction::variable();
    case ErrorField::error:
      return curve.error(n);
    case ErrorField::train_error:
      return curve.ratio(n) * curve.ratio(n) * curve.error(n);
    case ErrorField::bias:
      return curve.signal / curve.slope(n);
    case ErrorField::variance:
      break;
  }
  return curve.noise * curve.df2() / (n * curve.slope(n));
}

std::size_t field_count(const Target& target) { return target.noise ? 5 : 3; }

/// A rough value of a field, for a diagnosis; nothing where it has none.
std::vector<double> estimate(const RidgeModelPointer& model, const Rational& n, const Rational& gamma,
                             std::size_t field) {
  try {
    const Value value = refine(error_problem(model, n, gamma), Accuracy::digits(diagnosis_digits))[field];
    if (value.enclosure().is_finite()) return {value.enclosure().approximate()};
  } catch (const InputError&) {
    // The mistaken point is outside the domain, so this mistake explains nothing.
  }
  return {};
}

std::vector<Mistake> convention_mistakes(const RidgeModelPointer& model, RidgeCoordinate coordinate) {
  using Coordinates = std::span<const Rational>;
  const bool is_gamma = !coordinate.is_lambda;
  const auto right = [=](Coordinates point, std::size_t field) {
    return estimate(model, point[0], is_gamma ? point[1] : point[1] / point[0], field);
  };
  const auto other_ridge = [=](Coordinates point, std::size_t field, double) {
    return estimate(model, point[0], is_gamma ? point[1] / point[0] : point[1], field);
  };
  // Such a code prints n kappa, whichever ridge it takes.
  const auto scaled_kappa = [=](Coordinates point, std::size_t field, double) {
    std::vector<double> values = right(point, field);
    if (ErrorField(field) != ErrorField::kappa) return values;
    for (const double other : other_ridge(point, field, 0)) values.push_back(other);
    for (double& value : values) value *= point[0].to_double();
    return values;
  };
  const double noise = model->target().noise_or_zero().to_double();
  const auto without_noise = [=](Coordinates point, std::size_t field, double) {
    std::vector<double> values = right(point, field);
    for (double& value : values) value -= ErrorField(field) == ErrorField::error ? noise : 0;
    return values;
  };

  const std::string kind = "ridge-convention";
  std::vector<Mistake> mistakes{
      {kind,
       is_gamma ? "the values are those for a ridge of lambda = n gamma: give that column as lambda, not gamma"
                : "the values are those for a ridge of gamma = lambda / n: give that column as gamma, not lambda",
       other_ridge},
      {kind, "the values hold n kappa under the name kappa", scaled_kappa}};
  if (noise > 0)
    mistakes.push_back({kind, "the values are the excess risk: the error less the noise variance", without_noise});
  return mistakes;
}

}  // namespace

std::string roughly(const Ball& x) { return x.is_finite() ? to_significant(x.midpoint().lower(), 4) : "?"; }

void refuse_negative_error(const Ball& numerator, const Ball& n, const Ball& gamma) {
  throw InputError(fmt::format(
      "the error is provably negative at n = {}, gamma = {} (its numerator is {}): the population and the labels are "
      "not together a covariance. More digits cannot repair inputs that were rounded; give more label variance or "
      "noise, or drop the directions of least variance with `rank`",
      roughly(n), roughly(gamma), numerator.is_finite() ? roughly(numerator) : "-inf"));
}

std::vector<Enclosure> enclose_error(const ErrorCurve& curve, const Target& target, const Real& n, const Real& gamma,
                                     int bits) {
  const KappaRoot root = curve.root(n, gamma);
  if (!root.kappa.ball.is_finite()) return std::vector(field_count(target), root.kappa);

  const Enclosure signal = curve.signal(root.kappa);
  const Enclosure noise = Enclosure::exactly(target.noise_or_zero(), bits);
  const Enclosure numerator = evaluate(bits, std::plus<>(), signal, noise);
  if (signal.infinity < 0 || numerator.ball.is_negative()) {
    refuse_negative_error(numerator.ball, n.enclose(bits), gamma.enclose(bits));
  }

  const auto with_signal = [&](const Enclosure& part) {
    const bool is_limit = part.ball.is_zero() && root.slope.ball.is_zero();
    return is_limit ? curve.threshold_bias(bits) : over_slope(part, root.slope, gamma, bits);
  };
  const Enclosure error = with_signal(numerator);
  // Without a ridge, and with no more samples than the rank, the fit interpolates.
  const bool interpolates = root.ratio.ball.is_zero() || (gamma.is_zero() && root.kappa.ball.is_positive());
  const auto shrink = [](const auto& ratio, const auto& value) { return train_error_of(ratio, value); };
  std::vector<Enclosure> fields{root.kappa, error, error};
  if (interpolates || error.infinity == 0)
    fields.back() = interpolates ? Enclosure::exactly(0, bits) : evaluate(bits, shrink, root.ratio, error);
  if (target.noise) {
    const auto spread = [](const auto& variance, const auto& df2, const auto& count) {
      return noise_share(variance, df2, count);
    };
    fields.push_back(with_signal(signal));
    fields.push_back(
        over_slope(evaluate(bits, spread, noise, root.df2, Enclosure::of(n, bits)), root.slope, gamma, bits));
  }
  return fields;
}

Problem error_problem(const RidgeModelPointer& model, const Real& n, const Real& gamma) {
  Problem problem{.input_bits = model->input_bits() + n.height_bits() + gamma.height_bits()};
  problem.enclose = [=](int bits) {
    const std::unique_ptr<ErrorCurve> curve = model->curve(n, gamma, bits);
    return limited(enclose_error(*curve, model->target(), n, gamma, bits), *curve);
  };
  if (n.exact() == nullptr || gamma.exact() == nullptr) return problem;
  problem.equals = [model, count = *n.exact(), ridge = *gamma.exact()](std::size_t field, const Rational& candidate,
                                                                       int bits) {
    const auto function = [&](const ExactCurve& curve) { return exact_field(curve, count, ErrorField(field)); };
    return equals_at_root(*model, count, ridge, function, candidate, bits);
  };
  return problem;
}

std::vector<std::string> error_notes(const RidgeModel& model) {
  std::vector<std::string> notes{
      "The fit minimises |y - X w|^2 / n + gamma |w|^2, so that lambda = n gamma; gamma = 0 is the limit from above. "
      "kappa = gamma + kappa df1 / n; some codes print n kappa under that name.",
      "error is the deterministic equivalent of the mean squared error on a new sample, label noise included."};
  for (std::string& note : model.notes()) notes.push_back(std::move(note));
  if (model.has_impossible_labels()) {
    notes.emplace_back(
        "No data has these moments: E[x y] is too large for the variances in some direction, as any but 0 is beside "
        "a zero eigenvalue. They are used as given, so the error is too low at small ridges, and is refused where it "
        "is negative; `rank` R drops the directions of least variance.");
  }
  return notes;
}

Quantity error_quantity(const RidgeModelPointer& model, RidgeCoordinate coordinate) {
  QuantityDefinition definition{.name = "error",
                                .coordinates = {"n", coordinate.name()},
                                .fields = {"kappa", "error", "train_error", "bias", "variance"}};
  definition.fields.resize(field_count(model->target()));
  definition.notes = error_notes(*model);
  if (model->target().noise) {
    definition.notes.insert(definition.notes.begin() + 2,
                            "error = noise variance + bias + variance, conditionally on the training inputs.");
  }
  definition.at = [=](const Point& point) { return error_problem(model, point[0], gamma_of(point, coordinate)); };
  definition.filter = filter_of(model->filter(), &RidgeFilter::error, coordinate);
  definition.mistakes = convention_mistakes(model, coordinate);
  add_hard_ridge_points(
      definition, [=] { return model->approximate_spectrum(); }, coordinate);
  definition.landmarks = [=](std::span<const Rational> point) {
    return optimum_landmarks(model, point[0], coordinate);
  };
  return Quantity(std::move(definition));
}

}  // namespace rmtcert::detail
