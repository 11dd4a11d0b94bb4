// The figures of the report.
#pragma once

#include <vector>

#include "report/chart.hpp"
#include "verify/study.hpp"

namespace rmtcert::verify {

using Charts = std::vector<report::Chart>;

/// The certified density with its edges: one chart, or one for each bulk if some would be too narrow to see.
[[nodiscard]] Charts density_charts(const Model& model);

enum class Shown { double_methods, our_solvers };
/// Correct digits against distance, with the conditioning limit: a chart for each track of the model.
[[nodiscard]] Charts digit_charts(const Study& study, const Model& model, Shown shown);

/// The error of each finite double result against its residual.
[[nodiscard]] report::Chart residual_chart(const Study& study, const Equation& equation);
/// The multiplier at the true root along the axis, and the orbits of the examples.
[[nodiscard]] Charts overflow_charts(const OverflowStudy& overflow);
/// The Kolmogorov distance against the dimension.
[[nodiscard]] report::Chart distance_chart(const std::vector<SampleSeries>& all);

}  // namespace rmtcert::verify
