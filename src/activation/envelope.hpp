// Interval arithmetic at infinity. On x >= X >= 1 each node lies between two terms
//
//     coefficient  x^power  exp(rate x + curvature x^2).
//
// Terms multiply exactly. To add or compare two, one is bounded by a multiple of the other's gauge, which is
// possible once their ratio decreases on x >= X.
#pragma once

#include <compare>
#include <optional>

#include "activation/language.hpp"

namespace rmtcert::detail::activation {

/// In the order of growth.
struct Gauge {
  Rational curvature;
  Rational rate;
  Rational power;

  friend std::strong_ordering operator<=>(const Gauge&, const Gauge&) = default;
  friend bool operator==(const Gauge&, const Gauge&) = default;
};

struct Term {
  Rational coefficient;
  Gauge gauge;
};

/// Proves that f(direction x) is defined for x >= start >= 1, and at most the result in size.
[[nodiscard]] std::optional<Term> bound_beyond(const Expression& expression, NodeId root, const Rational& start,
                                               int direction, int bits);

/// The sign of a node at direction x, for all x >= start >= 1, where its envelope shows it.
[[nodiscard]] std::optional<Sign> sign_beyond(const Expression& expression, NodeId id, const Rational& start,
                                              int direction, int bits);

}  // namespace rmtcert::detail::activation
