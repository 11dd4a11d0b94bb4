// `ridge kappa` as a Quantity, and what the other ridge quantities share with it.
#pragma once

#include "numeric/quantity_definition.hpp"
#include "population/kappa_equation.hpp"

namespace rmtcert::detail {

/// The second coordinate of a point, after n: gamma, or lambda = n gamma.
struct RidgeCoordinate {
  bool is_lambda = false;
  bool allows_negative = false;

  [[nodiscard]] const char* name() const { return is_lambda ? "lambda" : "gamma"; }
};

/// The digits of the values behind a diagnosis: the most that a matrix gives without being refined.
inline constexpr int diagnosis_digits = 13;

/// The gamma of a point. Throws InputError unless n > 0 and the ridge is at least 0, or may be negative and has a known
/// sign.
[[nodiscard]] Real gamma_of(const Point& point, RidgeCoordinate coordinate);

/// Adds the points at which double-precision codes tend to fail: the threshold n = rank, tiny and huge ridges.
void add_hard_ridge_points(QuantityDefinition& definition, const std::function<Spectrum()>& spectrum,
                           RidgeCoordinate coordinate);

/// What the quantity needs of a population.
struct KappaSource {
  /// kappa, df1 and df2.
  std::function<Problem(const Real& n, const Real& gamma)> problem;
  /// 1 - df1 / n on a ball of kappa, which is near the root for this gamma.
  std::function<Ball(const Real& n, const Real& gamma, const Ball& kappa)> ratio;
  Spectrum approximate_spectrum;  ///< for advice only
  std::vector<std::string> notes;
};

/// The fields kappa, df1 and df2, with the residual, evidence, mistakes and hard points.
[[nodiscard]] QuantityDefinition define_kappa(const KappaSource& source, RidgeCoordinate coordinate);
/// The same for a list of eigenvalues, with its binary64 filter.
[[nodiscard]] Quantity kappa_quantity(const KappaEquation& equation, RidgeCoordinate coordinate, Filter filter = {});

}  // namespace rmtcert::detail
