#include "ridge/optimum.hpp"

#include <fmt/core.h>

#include "numeric/noted_zero.hpp"
#include "population/probes.hpp"
#include "ridge/error.hpp"
#include "ridge/filter.hpp"
#include "ridge/search.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

enum class OptimumField { gamma, kappa, error };

/// One attempt.
struct Optimum {
  Enclosure gamma;
  Enclosure kappa;
  Enclosure error;
  /// The minimiser is the only zero of dE/dkappa in `kappa`.
  bool is_stationary = false;
};

Optimum unknown_optimum(const Enclosure& cause) {
  const Enclosure unknown{.reason = cause.reason, .is_last = cause.is_last};
  return {unknown, unknown, unknown};
}

/// The optimum is proved to be at this ridge.
Optimum optimum_at(const ErrorCurve& curve, const Target& target, const Rational& n, const Rational& gamma, int bits) {
  const std::vector<Enclosure> fields = enclose_error(curve, target, n, gamma, bits);
  Optimum optimum{Enclosure::exactly(gamma, bits), fields[0], fields[1]};
  if (gamma.is_zero()) optimum.gamma.note = "the optimum is at the end gamma = 0: no ridge does better than none";
  return optimum;
}

/// With c = 0 the numerator is a constant, so the error falls to it as D rises to 1.
Optimum optimum_without_signal(const RidgeModel& model, const Real& numerator, const Rational& n, int bits) {
  const Ball ball = numerator.enclose(bits);
  if (ball.is_negative()) refuse_negative_error(ball, Ball(n, bits), 0);
  Enclosure ridge = Enclosure::unknown("the variance of the labels could not be told from zero");
  if (model.is_zero() || ball.is_zero()) {
    ridge.reason = "the error is the same at every gamma, so each is optimal";
    ridge.is_last = true;
  } else if (ball.is_positive()) {
    ridge = Enclosure::infinite(1);
    ridge.note = "the optimum is at the end gamma = inf: the labels are uncorrelated with the features";
  }
  Enclosure kappa = ridge;
  kappa.note.clear();
  return {ridge, kappa, Enclosure::of(numerator, bits)};
}

/// The fields at gamma = 0; nothing if negative eigenvalues are proved to leave no root there.
std::optional<Optimum> ridgeless_fit(const ErrorCurve& curve, const Target& target, const Rational& n, int bits) {
  if (curve.last_pole().is_positive()) {
    try {
      static_cast<void>(curve.root(n, 0));
    } catch (const InputError&) {
      return std::nullopt;
    }
  }
  return optimum_at(curve, target, n, 0, bits);
}

std::string describe_tie(const std::vector<Candidate>& candidates) {
  if (!candidates.back().gamma.is_finite()) return "the least error could not be told from that at gamma = inf";
  if (candidates.front().gamma.overlaps(candidates.back().gamma)) return {};
  return fmt::format("the errors at gamma = {} and gamma = {} could not be told apart",
                     roughly(candidates.front().gamma), roughly(candidates.back().gamma));
}

/// Encloses whichever of the candidates is the minimiser.
Optimum enclose_all(const std::vector<Candidate>& candidates, const Ball& best) {
  Candidate all = candidates.front();
  for (const Candidate& next : candidates) {
    all = {hull(all.kappa, next.kappa), hull(all.gamma, next.gamma), min(all.least_error, next.least_error)};
  }
  Optimum optimum{Enclosure::of(all.gamma), Enclosure::of(all.kappa), Enclosure::of(hull(all.least_error, best))};
  optimum.gamma.reason = optimum.kappa.reason = describe_tie(candidates);
  return optimum;
}

Optimum search(const RidgeModel& model, const ErrorCurve& curve, const Rational& n, bool allows_negative, int bits) {
  const Target& target = model.target();
  std::optional<Optimum> end = ridgeless_fit(curve, target, n, bits);
  if (end && !end->kappa.ball.is_finite()) return unknown_optimum(end->kappa);
  // N is zero at kappa = 0, and rises from there.
  if (end && end->kappa.ball.is_zero() && end->error.ball.is_zero()) return *end;

  std::optional<Ridgeless> ridgeless;
  // Where kappa is 0 at gamma = 0, a negative ridge raises N and lowers D, so it cannot be better.
  if (end) ridgeless = {end->kappa.ball, end->error.ball, allows_negative && !end->kappa.ball.is_zero()};
  // Where N and D both vanish at kappa = 0, the search has no bound of its own near it.
  const bool is_indeterminate =
      end && end->error.ball.is_finite() && end->kappa.ball.is_zero() && curve.root(n, 0).slope.ball.is_zero();
  if (is_indeterminate && !curve.rises_up_to(n, ldexp(curve.scale(), -bits / 2), Ball::indeterminate())) {
    return unknown_optimum(
        {.reason = "no optimum was proved, for linear features without noise whose width, n and rank are all equal",
         .is_last = true});
  }
  std::optional<SearchResult> found = search_optimum(curve, target.noise_or_zero(), n, ridgeless, bits);
  if (!found) return unknown_optimum(Enclosure::unknown("the least eigenvalue could not be told from zero"));

  if (found->may_be_ridgeless && end->error.infinity == 0) {
    const auto derivative = [&](const ExactCurve& exact) { return exact.error(n).derivative(); };
    if (found->candidates.empty() || (found->is_unique && equals_at_root(model, n, 0, derivative, 0, bits))) {
      if (found->falls_through_zero)
        end->gamma.note =
            "the optimum is at the end gamma = 0, where the error is still falling: a negative ridge does better; see "
            "`allow_negative`";
      return *end;
    }
    found->candidates.insert(found->candidates.begin(), {end->kappa.ball, Ball(), end->error.ball});
    found->is_unique = false;
  }
  if (found->candidates.empty()) return unknown_optimum(Enclosure::unknown("no minimiser was found"));
  Optimum optimum = enclose_all(found->candidates, found->best);
  optimum.is_stationary = found->is_unique;
  if (found->falls_through_zero)
    optimum.gamma.note =
        "the error is still falling at gamma = 0, so a negative ridge may do better; see `allow_negative`";
  return optimum;
}

Optimum attempt(const RidgeModel& model, const ErrorCurve& curve, const Rational& n, bool allows_negative, int bits) {
  if (const std::optional<IsotropicTarget> isotropic = model.isotropic_target()) {
    if (isotropic->power.is_zero()) return optimum_without_signal(model, isotropic->unlearnable, n, bits);
    // Here S is a positive multiple of power n gamma - N(0).
    const Rational* unlearnable = isotropic->unlearnable.exact();
    if (unlearnable != nullptr && unlearnable->sign() >= 0) {
      return optimum_at(curve, model.target(), n, *unlearnable / (n * isotropic->power), bits);
    }
  }
  return search(model, curve, n, allows_negative, bits);
}

bool equals(const RidgeModelPointer& model, const Rational& n, bool allows_negative, OptimumField field,
            const Rational& candidate, int bits) {
  const ExactCurve* exact = model->exact_curve();
  if (exact == nullptr) return false;
  const Optimum optimum = attempt(*model, *model->curve(n, 0, bits), n, allows_negative, bits);
  if (optimum.gamma.exact) {
    const ErrorField same = field == OptimumField::kappa ? ErrorField::kappa : ErrorField::error;
    return field != OptimumField::gamma &&
           error_problem(model, n, *optimum.gamma.exact).equals(static_cast<std::size_t>(same), candidate, bits);
  }
  // The ball is a little wider than the interval on which the zero was proved unique, so prove that again.
  const RationalFunction derivative = exact->error(n).derivative();
  if (!optimum.is_stationary || !derivative.numerator().derivative()(optimum.kappa.ball).is_nonzero()) return false;
  const RationalFunction function = field == OptimumField::gamma   ? exact->gamma(n)
                                    : field == OptimumField::kappa ? RationalFunction::variable()
                                                                   : exact->error(n);
  return have_common_zero(derivative, function - candidate, optimum.kappa.ball);
}

Problem optimum_problem(const RidgeModelPointer& model, const Rational& n, bool allows_negative) {
  Problem problem{.input_bits = model->input_bits() + n.height_bits()};
  problem.enclose = [=](int bits) {
    const std::unique_ptr<ErrorCurve> curve = model->curve(n, 0, bits);
    const Optimum optimum = attempt(*model, *curve, n, allows_negative, bits);
    return limited({optimum.gamma, optimum.kappa, optimum.error}, *curve);
  };
  problem.equals = [=](std::size_t field, const Rational& candidate, int bits) {
    return equals(model, n, allows_negative, OptimumField(field), candidate, bits);
  };
  return problem;
}

/// The least error and its kappa both fall as n rises (docs/proofs/verdicts.md), and gamma = kappa (1 - df1 / n).
std::vector<Bounds> optimum_bounds(const RidgeModel& model, const Rational& fewest, const Rational& most,
                                   bool allows_negative, int bits) {
  const std::unique_ptr<ErrorCurve> curve = model.curve(most, 0, bits);
  if (fewest.sign() <= 0 || !curve->last_pole().is_zero()) return {};
  const Optimum high = attempt(model, *curve, fewest, allows_negative, bits);
  const Optimum low = attempt(model, *curve, most, allows_negative, bits);
  if (!low.error.ball.is_positive() && !low.error.ball.is_zero()) return {};
  const Bounds error{low.error.ball.lower(), Bounds::of(high.error.ball).upper};
  if (low.kappa.infinity > 0) return {Bounds::nothing(), Bounds::nothing(), error};
  const Ball kappa = hull(low.kappa.ball, high.kappa.ball);
  if (!kappa.is_finite()) return {{}, {}, error};
  const Ball ratio =
      hull(curve->ratio(Ball(fewest, bits), low.kappa.ball), curve->ratio(Ball(most, bits), high.kappa.ball));
  return {Bounds::of(kappa * ratio), {low.kappa.ball.lower(), high.kappa.ball.upper()}, error};
}

Filter optimum_filter(const RidgeModelPointer& model, bool allows_negative) {
  const Filter filter = filter_of(model->filter(), &RidgeFilter::optimal, {.allows_negative = allows_negative});
  if (!filter) return {};
  return [=](std::span<const FastValue> points, std::span<FastValue> fields) {
    filter(points, fields);
    // The closed form gives a rational gamma.
    if (!model->isotropic_target()) return;
    for (FastValue& field : fields) field.is_rational = field != noted_zero;
  };
}

}  // namespace

std::vector<Landmark> optimum_landmarks(const RidgeModelPointer& model, const Rational& n, RidgeCoordinate coordinate) {
  // The cap keeps a tie from refining a large matrix for the sake of a plot.
  const Accuracy accuracy = Accuracy::digits(8).with_max_bits(256);
  try {
    const std::vector<Value> fields = refine(optimum_problem(model, n, coordinate.allows_negative), accuracy);
    const Value& gamma = fields[static_cast<std::size_t>(OptimumField::gamma)];
    const Value& error = fields[static_cast<std::size_t>(OptimumField::error)];
    if (gamma.status() == Status::undecided || !error.is_certified()) return {};
    const bool is_scaled = coordinate.is_lambda && gamma.is_certified();
    const double ridge = is_scaled ? (gamma.enclosure() * Ball(n, gamma.bits())).approximate() : gamma.to_double();
    return {{ridge, error.to_double(), "optimum at n = " + n.to_string()}};
  } catch (const InputError&) {
    return {};  // the error is negative at a ridge that was not asked for
  }
}

Quantity optimal_quantity(const RidgeModelPointer& model, bool allows_negative) {
  static_cast<void>(model->target());
  QuantityDefinition definition{.name = "optimal", .coordinates = {"n"}, .fields = {"gamma", "kappa", "error"}};
  definition.notes = error_notes(*model);
  definition.notes.insert(definition.notes.begin() + 2,
                          fmt::format("The optimum is global, over every gamma {} at which kappa exists.",
                                      allows_negative ? "of either sign" : "in [0, inf]"));
  definition.is_continuous = false;  // gamma jumps where two local minima change places
  definition.bounds = [=](auto lower, auto upper, const Rational& factor, int bits) {
    return factor == 1 ? optimum_bounds(*model, lower[0], upper[0], allows_negative, bits) : std::vector<Bounds>();
  };
  definition.filter = optimum_filter(model, allows_negative);
  definition.probes = [=] { return sample_count_probes(finite_part(model->approximate_spectrum())); };
  definition.hard_points = [probes = definition.probes] {
    std::vector<HardPoint> points;
    for (const Probe& probe : probes()) points.push_back({probe.point, probe.region});
    return points;
  };
  definition.at = [=](const Point& point) {
    static_cast<void>(gamma_of({point[0], 0}, {}));
    if (point[0].exact() != nullptr) return optimum_problem(model, *point[0].exact(), allows_negative);
    Enclosure unknown = Enclosure::unknown("the optimum is proved only at an exact n");
    unknown.is_last = true;
    return Problem{.enclose = [=](int) { return std::vector(3, unknown); }};
  };
  return Quantity(std::move(definition));
}

}  // namespace rmtcert::detail
