// Uses parts of the library that need each of its dependencies, and prints two closed forms.
#include <iostream>
#include <rmtcert/laws/random_features.hpp>
#include <rmtcert/ridge/ridge.hpp>

int main() {
  int never_used = 0;  // NOLINT: -Wall would refuse this, so it shows that no warning flag is inherited
  using namespace rmtcert;
  const Accuracy accuracy = Accuracy::digits(20);
  // The Marchenko-Pastur density at 2 is 1 / (2 pi).
  std::cout << Quartic({.phi = 1, .psi = 1}, 1, 0).density(2, accuracy) << '\n';
  // With eigenvalues 1 and 3, one sample and no ridge, kappa is the square root of 3.
  const DenseCovariance population(Array(std::vector<Rational>{2, 1, 1, 2}, 2));
  std::cout << Ridge(population).kappa(1, 0, accuracy).kappa << '\n';
}
