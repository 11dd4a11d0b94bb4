// From exact and certified numbers to the doubles that samples and charts are made of.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "report/chart.hpp"
#include "rmtcert/laws/law.hpp"
#include "rmtcert/numeric/array.hpp"

namespace rmtcert::sampling {

/// Far finer than any sample, and cheap.
[[nodiscard]] Accuracy rough_accuracy();

/// Finer than a chart can show.
[[nodiscard]] Accuracy chart_accuracy();

/// The law's distribution function to within 1e-8. Throws UndecidedError if that is not proved.
[[nodiscard]] double rough_cdf(const Law& law, double x);

/// A place on a chart: NaN, which leaves a gap, unless the value is certified.
[[nodiscard]] double plotted(const Value& value);

/// A line through f at these points, computed on all threads. A point outside the domain of f leaves a gap.
[[nodiscard]] report::Series certified_curve(std::string label, int colour, std::vector<double> x,
                                             const std::function<Value(const Rational&)>& f);

/// The nearest doubles, row by row. Throws InputError if one is beyond the largest.
[[nodiscard]] std::vector<double> to_doubles(const Array& numbers);

/// Throws InputError unless a scale, called `name`, is so far inside the range of double that its square is too.
void require_moderate(double scale, std::string_view name);

/// `count` points from `least` to `most`, evenly spaced in x or in log x.
[[nodiscard]] std::vector<double> grid(double least, double most, std::size_t count, bool is_logarithmic);

}  // namespace rmtcert::sampling
