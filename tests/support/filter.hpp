// Compares a quantity's filter with the ball arithmetic that it stands in for.
#pragma once

#include <boost/test/unit_test.hpp>

#include "numeric/quantity_definition.hpp"

namespace rmtcert::test {

/// Counts the points that filters are given, and those that they decline.
struct FilterTally {
  int points = 0;
  int declined = 0;

  /// Each ball that one of the filters gives must meet Arb's, and round as Arb's does. The first filter is counted.
  void compare(const Quantity& quantity, const std::vector<detail::Filter>& filters, const std::vector<Rational>& all) {
    const std::size_t in = std::max<std::size_t>(quantity.coordinates().size(), 1), out = quantity.fields().size(),
                      count = all.size() / in;
    std::vector<detail::FastValue> fast_points;
    for (const Rational& x : all) fast_points.push_back(detail::FastValue::of(x));
    std::vector results(filters.size(), std::vector<detail::FastValue>(count * out));
    for (std::size_t k = 0; k < filters.size(); ++k) filters[k](fast_points, results[k]);

    for (std::size_t row = 0; row < count; ++row) {
      std::vector<Value> truth;  // narrower than any fast ball
      bool is_declined = false;
      for (std::size_t index = 0; index < filters.size() * out; ++index) {
        const std::size_t field = index % out;
        const detail::FastValue& fast = results[index / out][row * out + field];
        is_declined = is_declined || (index < out && std::isnan(fast.rounded()));
        if (!fast.is_finite()) continue;
        if (truth.empty()) truth = quantity.evaluate(std::span(all).subspan(row * in, in), Accuracy::digits(45));
        const Ball& ball = truth[field].enclosure();
        const bool rounds_alike = std::isnan(fast.rounded()) || fast.rounded() == ball.midpoint().lower().to_double();
        if (truth[field].is_certified() && fast.to_ball().overlaps(ball) && rounds_alike) continue;
        BOOST_FAIL(quantity.fields()[field] << " at " << all[row * in] << ", " << all[row * in + in - 1] << " is "
                                            << truth[field] << ", not " << fast.to_ball());
      }
      ++points;
      declined += is_declined ? 1 : 0;
    }
  }
};

}  // namespace rmtcert::test
