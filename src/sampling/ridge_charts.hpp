// The certified generalisation error as lines, with simulated errors as points.
#pragma once

#include <span>
#include <string>

#include "report/chart.hpp"
#include "rmtcert/ridge/ridge.hpp"
#include "sampling/ridge_trials.hpp"

namespace rmtcert::sampling {

struct FitPoint {
  std::size_t n = 0;
  Rational penalty;  ///< gamma or lambda
  Mean error;
};

[[nodiscard]] Rational gamma_of(Penalty kind, const Rational& penalty, const Rational& n);

/// Error against n, with a curve for each of up to six penalties.
[[nodiscard]] report::Chart learning_chart(const Ridge& ridge, Penalty kind, std::span<const FitPoint> points);
/// Error against gamma, with a curve for each of up to six n, and the optimum of each marked.
[[nodiscard]] report::Chart ridge_chart(const Ridge& ridge, Penalty kind, std::span<const FitPoint> points);

/// Adds a mean to a series of points, with a bar of one standard error.
void add_point(report::Series& series, double x, const Mean& mean);

}  // namespace rmtcert::sampling
