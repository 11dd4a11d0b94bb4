#include "population/kappa_quantity.hpp"

#include <fmt/core.h>

#include <cmath>

#include "population/probes.hpp"
#include "population/ridge_map.hpp"
#include "population/spectrum_data.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

Problem kappa_problem(const KappaEquation& equation, const Real& n, const Real& gamma) {
  Problem problem;
  problem.enclose = [=](int bits) {
    KappaRoot root = equation.certify(n, gamma, bits);
    return std::vector<Enclosure>{std::move(root.kappa), std::move(root.df1), std::move(root.df2)};
  };
  if (n.exact() != nullptr && gamma.exact() != nullptr) {
    problem.equals = [=](std::size_t field, const Rational& candidate, int bits) {
      return equation.equals(*n.exact(), *gamma.exact(), static_cast<KappaField>(field), candidate, bits);
    };
  }
  problem.input_bits = equation.input_bits() + n.height_bits() + gamma.height_bits();
  return problem;
}

/// kappa - gamma - kappa df1 / n.
Ball residual_at(const KappaSource& source, const Point& point, RidgeCoordinate coordinate, const Ball& kappa) {
  const Real gamma = gamma_of(point, coordinate);
  return kappa * source.ratio(point[0], gamma, kappa) - gamma.enclose(kappa.bits());
}

/// What a code prints if it multiplies the ridge by n^ridge_power, and kappa by n^kappa_power.
Mistake convention_mistake(const KappaSource& source, RidgeCoordinate coordinate, int ridge_power, int kappa_power,
                           std::string message) {
  const auto predict = [=](std::span<const Rational> point, std::size_t field, double) -> std::vector<double> {
    const Rational& n = point[0];
    try {
      const Real gamma = gamma_of({n, point[1]}, coordinate) * pow(n, ridge_power);
      const Value value = refine(source.problem(n, gamma), Accuracy::digits(diagnosis_digits))[field];
      if (!value.is_certified()) return {};
      return {(value.enclosure() * Ball(pow(n, field == 0 ? kappa_power : 0), value.bits())).approximate()};
    } catch (const InputError&) {
      return {};  // with negative eigenvalues, the mistaken ridge may have no root
    }
  };
  return {"ridge-convention", std::move(message), predict};
}

std::vector<Mistake> convention_mistakes(const KappaSource& source, RidgeCoordinate coordinate) {
  const bool is_gamma = !coordinate.is_lambda;
  const int ridge_power = is_gamma ? -1 : 1;
  const std::string swapped = is_gamma ? "the ridge is lambda = n gamma, not gamma: give it as `lambda`"
                                       : "the ridge is gamma = lambda / n, not lambda: give it as `gamma`";
  const std::string scaled = "the column holds n kappa, which some codes print under the name kappa: divide it by n";
  return {convention_mistake(source, coordinate, 0, 1, scaled),
          convention_mistake(source, coordinate, ridge_power, 0, swapped),
          convention_mistake(source, coordinate, ridge_power, 1, scaled + "; and " + swapped)};
}

std::vector<HardPoint> hard_ridge_points(const Spectrum& spectrum, RidgeCoordinate coordinate) {
  const SpectrumSummary& summary = spectrum.data().summary();
  const auto approximate = [](const Real& x) { return x.enclose(Ball::default_bits).approximate(); };
  const double rank = std::max(1.0, spectrum.rank().to_double());
  const double least = approximate(summary.least_positive);
  const double greatest = approximate(summary.greatest);
  const std::pair<double, const char*> sample_counts[] = {{rank / 2, "half the rank"},
                                                          {rank - 1, "one below the rank"},
                                                          {rank, "at the rank"},
                                                          {rank + 1, "one above the rank"},
                                                          {2 * rank, "twice the rank"}};
  const std::pair<double, const char*> ridges[] = {
      {0, "no ridge"},
      {1e-16 * least, "gamma 1e-16 of the least eigenvalue"},
      {1e-8 * least, "gamma 1e-08 of the least eigenvalue"},
      {std::sqrt(least) * std::sqrt(greatest), "gamma amid the eigenvalues"},
      {1e8 * greatest, "gamma 1e+08 times the greatest eigenvalue"}};
  // Past this ridge a root is sure to exist, whatever the negative eigenvalues.
  const double safe_ridge = -4 * approximate(summary.least) * spectrum.negative_count().to_double();
  std::vector<HardPoint> points;
  for (const auto& [n, n_words] : sample_counts) {
    for (const auto& [gamma, gamma_words] : ridges) {
      const double ridge = !coordinate.is_lambda ? gamma : n * gamma;
      if (n < 1 || gamma < 2 * safe_ridge || !std::isfinite(n) || !std::isfinite(ridge)) continue;
      points.push_back({{n, ridge}, fmt::format("n {}, {}", n_words, gamma_words)});
    }
  }
  return points;
}

}  // namespace

Real gamma_of(const Point& point, RidgeCoordinate coordinate) {
  const Real& n = point.at(0);
  const Real& ridge = point.at(1);
  if (n.exact() != nullptr && n.exact()->sign() <= 0) {
    throw InputError("`n` must be positive, not " + n.exact()->to_string());
  }
  if (!coordinate.allows_negative && is_negative_ridge(ridge, Ball::default_bits)) {
    throw InputError(fmt::format("`{}` must not be negative{}; see `allow_negative`", coordinate.name(),
                                 ridge.exact() != nullptr ? ", but is " + ridge.exact()->to_string() : ""));
  }
  if (coordinate.allows_negative && ridge.exact() == nullptr && !ridge.enclose(Ball::default_bits).is_nonzero()) {
    throw InputError(fmt::format("where `{}` may be negative, its sign must be known", coordinate.name()));
  }
  return !coordinate.is_lambda || ridge.is_zero() ? ridge : ridge / n;
}

void add_hard_ridge_points(QuantityDefinition& definition, const std::function<Spectrum()>& spectrum,
                           RidgeCoordinate coordinate) {
  definition.hard_points = [=] { return hard_ridge_points(finite_part(spectrum()), coordinate); };
  definition.probes = [=] { return ridge_probes(finite_part(spectrum()), coordinate.is_lambda); };
}

QuantityDefinition define_kappa(const KappaSource& source, RidgeCoordinate coordinate) {
  QuantityDefinition definition{"kappa", {"n", coordinate.name()}, {"kappa", "df1", "df2"}, source.notes};
  definition.notes.insert(
      definition.notes.begin(),
      "kappa = gamma + kappa df1 / n, where df_k is the sum of (eigenvalue / (eigenvalue + kappa))^k. "
      "The ridge is lambda = n gamma, and gamma = 0 means the limit.");
  const auto at = [=](const Point& point) { return source.problem(point.at(0), gamma_of(point, coordinate)); };
  definition.at = at;
  definition.root_fields = 1;
  definition.residual = [=](std::span<const Rational> point, std::span<const Rational> claimed, int bits) {
    return abs(residual_at(source, {point[0], point[1]}, coordinate, Ball(claimed[0], bits)));
  };
  definition.evidence_names = {"residual"};
  definition.evidence = [=](const Point& point, int bits) {
    return std::vector{residual_at(source, point, coordinate, at(point).enclose(bits).front().ball.at_bits(bits))};
  };
  definition.mistakes = convention_mistakes(source, coordinate);
  add_hard_ridge_points(
      definition, [=] { return source.approximate_spectrum; }, coordinate);
  return definition;
}

Quantity kappa_quantity(const KappaEquation& equation, RidgeCoordinate coordinate, Filter filter) {
  const auto problem = [=](const Real& n, const Real& gamma) { return kappa_problem(equation, n, gamma); };
  const auto ratio = [=](const Real& n, const Real&, const Ball& kappa) {
    return RidgeMap(equation.sums(), n, kappa.bits())(kappa).ratio;
  };
  QuantityDefinition definition = define_kappa({problem, ratio, equation.spectrum(), equation.notes()}, coordinate);
  definition.filter = std::move(filter);
  return Quantity(std::move(definition));
}

}  // namespace rmtcert::detail
