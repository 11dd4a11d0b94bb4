// A function of the variable of integration, on a real panel and on a complex region around it. The real values
// choose the side of each kink, and the complex ones then bound the chosen formula and prove it analytic.
#pragma once

#include <optional>

#include "rmtcert/numeric/complex_ball.hpp"
#include "systems/arithmetic/operation.hpp"

namespace rmtcert::detail::systems {

struct Analytic {
  Ball real;                          ///< not finite if a kink lies on the panel
  std::optional<ComplexBall> around;  ///< none if it does not depend on the variable

  [[nodiscard]] ComplexBall complex() const { return around ? *around : ComplexBall(real); }
};

[[nodiscard]] Analytic operator+(const Analytic& a, const Analytic& b);
[[nodiscard]] Analytic operator*(const Analytic& a, const Analytic& b);
[[nodiscard]] Analytic apply(const Function& function, const Analytic& x);
[[nodiscard]] Analytic choose(const Analytic& condition, const Analytic& above, const Analytic& below);

}  // namespace rmtcert::detail::systems
