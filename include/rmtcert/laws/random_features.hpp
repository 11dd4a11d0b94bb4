// The limiting spectrum of Y Y^T / m for random features Y = f(W X / sqrt(n0)), where W is n1 x n0 and X is
// n0 x m. See docs/reference/random-features.md.
#pragma once

#include "rmtcert/activation/constants.hpp"
#include "rmtcert/laws/law.hpp"

namespace rmtcert {

/// phi = n0 / m and psi = n0 / n1.
struct Shape {
  Rational phi;
  Rational psi;

  [[nodiscard]] static Shape of_dimensions(const Rational& n0, const Rational& n1, const Rational& m);
};

/// The law of the Pennington-Worah quartic. It depends on f through eta and zeta alone.
class Quartic : public Law {
 public:
  /// Throws InputError unless phi, psi and eta are positive and 0 <= zeta <= eta.
  Quartic(const Shape& shape, const Rational& eta, const Rational& zeta);
  Quartic(const Shape& shape, const ActivationConstants& constants);
};

/// The law of the Dyson system: f is the identity, and the entries of W and X have these variances.
class Dyson : public Law {
 public:
  explicit Dyson(const Shape& shape, const Rational& variance_w = 1, const Rational& variance_x = 1);
};

}  // namespace rmtcert
