// What can be proved of a value without rounding: that it is a given rational, or that it is even or odd when every
// Gaussian changes sign. It proves that a solution is exactly 0, or lies exactly on a boundary. It takes for granted
// that the value is defined, which an enclosure must show.
#pragma once

#include <optional>

#include "systems/arithmetic/operation.hpp"

namespace rmtcert::detail::systems {

enum class Parity { even, odd, none };

struct Exact {
  std::optional<Rational> number;
  Parity parity = Parity::even;

  [[nodiscard]] bool is_zero() const { return number && number->is_zero(); }
};

[[nodiscard]] Exact operator+(const Exact& a, const Exact& b);
[[nodiscard]] Exact operator*(const Exact& a, const Exact& b);
[[nodiscard]] Exact apply(const Function& function, const Exact& x);
[[nodiscard]] Exact choose(const Exact& condition, const Exact& above, const Exact& below);

}  // namespace rmtcert::detail::systems
