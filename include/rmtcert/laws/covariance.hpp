// The limiting spectrum of the p x p sample covariance X^T X / n, where the n rows of X are drawn from a
// population with the eigenvalues given. See docs/covariance.md.
#pragma once

#include "rmtcert/laws/law.hpp"
#include "rmtcert/population/spectrum.hpp"

namespace rmtcert {

class Covariance : public Law {
 public:
  /// Throws InputError unless n is positive and no eigenvalue is negative. n need not be an integer.
  Covariance(const Spectrum& population, const Rational& n);
};

}  // namespace rmtcert
