#include "sampling/rough.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "numeric/parallel.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::sampling {

Accuracy rough_accuracy() { return Accuracy::digits(9); }

Accuracy chart_accuracy() { return Accuracy::digits(5); }

double rough_cdf(const Law& law, double x) {
  const Value value = law.cdf(Rational::from_double(x), rough_accuracy());
  const Ball& ball = value.enclosure();
  if (ball.is_finite() && ball.radius().approximate() < 1e-8) return ball.approximate();
  throw UndecidedError(fmt::format("the distribution function at {} is undecided: {}", x, value.reason()));
}

double plotted(const Value& value) {
  return value.is_certified() ? value.to_double() : std::numeric_limits<double>::quiet_NaN();
}

report::Series certified_curve(std::string label, int colour, std::vector<double> x,
                               const std::function<Value(const Rational&)>& f) {
  std::vector<double> y(x.size());
  detail::parallel_for(x.size(), [&](std::size_t i) {
    detail::check_interrupt();
    try {
      y[i] = plotted(f(Rational::from_double(x[i])));
    } catch (const InputError&) {
      y[i] = plotted(Value());
    }
  });
  return {.label = std::move(label), .x = std::move(x), .y = std::move(y), .colour = colour};
}

std::vector<double> to_doubles(const Array& numbers) {
  const Array rounded = numbers.rounded_to_binary64();
  return {rounded.doubles().begin(), rounded.doubles().end()};
}

void require_moderate(double scale, std::string_view name) {
  if (scale >= 1e-140 && scale <= 1e140) return;
  throw InputError(
      fmt::format("{} is outside 1e-140 to 1e140, and samples are in double precision; rescale the model", name));
}

std::vector<double> grid(double least, double most, std::size_t count, bool is_logarithmic) {
  std::vector<double> points{least};
  for (std::size_t i = 1; i + 1 < count; ++i) {
    const double t = static_cast<double>(i) / static_cast<double>(count - 1);
    points.push_back(is_logarithmic ? std::exp(std::lerp(std::log(least), std::log(most), t))
                                    : std::lerp(least, most, t));
  }
  points.push_back(most);
  return points;
}

}  // namespace rmtcert::sampling
