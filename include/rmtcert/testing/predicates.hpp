// Tests of your own solver against certified values, for any test framework. Each returns an Outcome, and passes
// only on proof. boost_test.hpp and google_test.hpp turn one into an assertion.
// See docs/reference/testing.md.
//
//     is_close(my_density(0.5), law.density_quantity(), {0.5}, ulps(4))
//     is_accurate(my_density, law.density_quantity(), digits(10))
#pragma once

#include <concepts>
#include <functional>
#include <iosfwd>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "rmtcert/check/verdict.hpp"
#include "rmtcert/numeric/quantity.hpp"

namespace rmtcert::testing {

struct Outcome {
  bool passed = false;
  std::string message;  ///< on failure: the input, both values and the digits lost

  explicit operator bool() const { return passed; }
};
std::ostream& operator<<(std::ostream& out, const Outcome& outcome);

/// Within this many ulps of the true value, or within `atol`. The ulps are those of the type under test.
[[nodiscard]] Tolerance ulps(long count, const Rational& atol = 0);
/// A relative error of at most 10^-count, or within `atol`.
[[nodiscard]] Tolerance digits(long count, const Rational& atol = 0);

/// A result of the code under test.
struct Claimed {
  Claimed(double result) : value(result) {}
  Claimed(float result) : value(result), given(Given::binary32) {}

  double value;
  Given given = Given::binary64;
};

/// The claim is within tolerance of `truth`, whose enclosure must be narrow enough to show it.
[[nodiscard]] Outcome is_close(Claimed claimed, const Value& truth, const Tolerance& tolerance);

/// The claim is within tolerance of a quantity at a point; ill-conditioning is reported, but is no excuse.
/// `field` may be left out where there is only one, or one with the quantity's name.
[[nodiscard]] Outcome is_close(Claimed claimed, const Quantity& quantity, const std::vector<double>& point,
                               const Tolerance& tolerance, const std::string& field = {});

struct HardPoint {
  std::vector<double> point;
  std::string region;  ///< in words: `1e-09 inside edge 2`
};

/// Points of this model at which codes in double precision tend to fail: near edges, in gaps, at thresholds.
/// Throws InputError for a quantity that has none.
[[nodiscard]] std::vector<HardPoint> hard_points(const Quantity& quantity);

namespace detail {
[[nodiscard]] Outcome is_accurate(const std::function<double(std::span<const double>)>& function, std::size_t arguments,
                                  Given given, const Quantity& quantity, Tolerance tolerance, const std::string& field);
}

/// At every hard point, `function` is within tolerance or, unless `tolerance.strict`, ill-conditioned. It takes
/// the coordinates, as f(x) or f(n, gamma), and is called on this thread. If it returns float, it is given floats.
template <class Function>
requires std::invocable<Function&, double> || std::invocable<Function&, double, double>
[[nodiscard]] Outcome is_accurate(Function function, const Quantity& quantity, const Tolerance& tolerance,
                                  const std::string& field = {}) {
  constexpr std::size_t arguments = std::invocable<Function&, double> ? 1 : 2;
  const auto call = [&function](std::span<const double> point) {
    if constexpr (arguments == 1) {
      return function(point[0]);
    } else {
      return function(point[0], point[1]);
    }
  };
  constexpr bool is_float = std::same_as<decltype(call({})), float>;
  return detail::is_accurate(call, arguments, is_float ? Given::binary32 : Given::binary64, quantity, tolerance, field);
}

}  // namespace rmtcert::testing
