// The limiting spectrum of the p x p sample covariance X^T X / n, where the n rows of X are drawn from a
// population with the eigenvalues given. See docs/reference/covariance.md.
#pragma once

#include "rmtcert/laws/law.hpp"
#include "rmtcert/population/dense.hpp"
#include "rmtcert/population/spectrum.hpp"

namespace rmtcert {

namespace detail::covariance {
class SampleEquation;
}

/// The limits for one more population eigenvalue, above the rest.
struct Spike {
  Value threshold;  ///< the spike above which the sample's top eigenvalue leaves the bulk
  Value location;   ///< of that eigenvalue
  Value overlap;    ///< the squared cosine between the sample's eigenvector and the population's
};

class Covariance : public Law {
 public:
  /// Throws InputError unless n is positive and no eigenvalue is negative. n need not be an integer.
  Covariance(const Spectrum& population, const Rational& n);
  /// Also throws UndecidedError if the rank of the matrix is not proved.
  Covariance(const DenseCovariance& population, const Rational& n);
  /// The Marchenko-Pastur law, for ratio = p / n. Throws InputError unless both are positive.
  [[nodiscard]] static Covariance marchenko_pastur(const Rational& ratio, const Rational& variance = 1);
  /// A population in which each eigenvalue has a share in proportion to its weight.
  [[nodiscard]] static Covariance with_weights(const Array& eigenvalues, const Array& weights, const Rational& ratio);

  /// Throws InputError unless the eigenvalue is above the population's.
  [[nodiscard]] Spike spike(const Real& eigenvalue, const Accuracy& accuracy = {}) const;
  /// The Ledoit-Peche estimate that replaces a sample eigenvalue x.
  [[nodiscard]] Value shrinkage(const Real& x, const Accuracy& accuracy = {}) const;
  [[nodiscard]] Quantity spike_quantity() const;
  [[nodiscard]] Quantity shrinkage_quantity() const;

 private:
  // A template, so that a list in braces cannot be read as a pointer.
  template <std::same_as<const detail::covariance::SampleEquation> Equation>
  explicit Covariance(const std::shared_ptr<Equation>& sample);

  std::shared_ptr<const detail::covariance::SampleEquation> sample_;
};

}  // namespace rmtcert
