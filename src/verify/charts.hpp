// The figures of the report.
#pragma once

#include <vector>

#include "study/charts.hpp"
#include "verify/survey.hpp"

namespace rmtcert::verify {

/// The opening figure.
[[nodiscard]] Charts headline_charts(const Survey& survey);
/// The certified density with its edges: one chart, or one for each bulk if some would be too narrow to see.
[[nodiscard]] Charts density_charts(const std::string& title, const LawOutline& law);
/// A chart for each track of the subject, with the subject in its title.
[[nodiscard]] Charts subject_charts(const Study& study, const Subject& subject, Shown shown);
/// The error of each finite double result against its residual.
[[nodiscard]] report::Chart residual_chart(const Study& study, const Equation& equation);
/// The multiplier at the true root along the axis, and the orbits of the examples.
[[nodiscard]] Charts overflow_charts(const OverflowStudy& overflow);
/// The Kolmogorov distance against the dimension.
[[nodiscard]] report::Chart distance_chart(const std::vector<DrawSeries>& all);

}  // namespace rmtcert::verify
