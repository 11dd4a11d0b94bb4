// `ridge kappa` as a Quantity, and what the other ridge quantities share with it.
#pragma once

#include "numeric/quantity_definition.hpp"
#include "population/kappa_equation.hpp"

namespace rmtcert::detail {

/// The second coordinate of a point, after n: gamma, or lambda = n gamma.
enum class RidgeCoordinate { gamma, lambda };

/// The gamma of a point. Throws InputError unless n > 0 and the ridge is at least 0.
[[nodiscard]] Real gamma_of(const Point& point, RidgeCoordinate coordinate);

/// Points (n, ridge) at which double-precision codes tend to fail: the threshold n = rank, tiny and huge ridges.
[[nodiscard]] std::vector<HardPoint> hard_ridge_points(const Spectrum& spectrum, RidgeCoordinate coordinate);

/// The fields kappa, df1 and df2, with the residual, evidence, mistakes, hard points and binary64 filter.
[[nodiscard]] Quantity kappa_quantity(const KappaEquation& equation, RidgeCoordinate coordinate);

}  // namespace rmtcert::detail
