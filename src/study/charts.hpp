// The correct digits of each method, drawn against the distance to a hard spot.
#pragma once

#include <vector>

#include "report/chart.hpp"
#include "study/study.hpp"

namespace rmtcert::study {

using Charts = std::vector<report::Chart>;

enum class Shown { main_methods, our_solvers };

/// Our main solver has the first colour in every chart.
[[nodiscard]] int colour_of(const Equation& equation, const Method& method);

/// With the conditioning limit. Where several of the cases are at one distance, it shows their fewest digits.
[[nodiscard]] report::Chart digit_chart(const Study& study, const Subject& subject, std::string title,
                                        const std::function<bool(const Case&)>& is_drawn, Shown shown);
/// One for each track of the subject.
[[nodiscard]] Charts track_charts(const Study& study, const Subject& subject, Shown shown);
/// One for each region that has tracks; if none has, the digits against the coordinate that varies.
[[nodiscard]] Charts region_charts(const Study& study, const Subject& subject);

}  // namespace rmtcert::study
