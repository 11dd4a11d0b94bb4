// Interval arithmetic at infinity, for the tails of Gaussian integrals. For every s >= start >= 1, a value v obeys
//
//     v in range,      v in c0 + c1 s + c2 s^2,      log |v| in d0 + d1 s + d2 s^2,
//
// where the coefficients are intervals, which may be unbounded. A Gaussian is s or -s; where two are nested, each
// lies in [-s, s]. The second form passes through sums and the third through products, and exp and log swap them.
#pragma once

#include <array>

#include "systems/arithmetic/interval.hpp"

namespace rmtcert::detail::systems {

using Quadratic = std::array<Interval, 3>;

struct Asymptote {
  Interval range;
  Quadratic value;
  Quadratic log_size;
  double start = 1;

  [[nodiscard]] static Asymptote constant(const Interval& number);
  /// slope * s
  [[nodiscard]] static Asymptote linear(const Interval& slope, double start);
};

[[nodiscard]] Asymptote operator+(const Asymptote& a, const Asymptote& b);
[[nodiscard]] Asymptote operator*(const Asymptote& a, const Asymptote& b);
[[nodiscard]] Asymptote apply(const Function& function, const Asymptote& u);
[[nodiscard]] Asymptote choose(const Asymptote& condition, const Asymptote& above, const Asymptote& below);

/// The expectation over an inner Gaussian w, of a value whose bounds hold whenever s is at least every Gaussian's size.
[[nodiscard]] Asymptote expectation(const Asymptote& v);
/// An upper bound on the log of the integral of |v| against the normal density over s >= reach >= start. It is
/// infinite unless v is proved defined and integrable there.
[[nodiscard]] double log_tail(const Asymptote& v, double reach);

}  // namespace rmtcert::detail::systems
