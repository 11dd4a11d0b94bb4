// A population and a number of samples. The law's transform comes from the kappa equation at gamma = -z:
//
//     gamma(kappa) + z = 0,     G(z) = (1 - n / p) / z - (n / p) / kappa.
#pragma once

#include "laws/filter/filter.hpp"
#include "population/kappa_equation.hpp"
#include "population/ridge_map.hpp"
#include "population/spectrum_data.hpp"

namespace rmtcert::detail::covariance {

/// Returns the value of a parameter, or throws InputError.
const Rational& require_positive(const Rational& value, std::string_view name);

class SampleEquation {
 public:
  SampleEquation(const Spectrum& population, Rational n);

  [[nodiscard]] const KappaEquation& equation() const { return equation_; }
  [[nodiscard]] const SpectralSums& sums() const { return equation_.sums(); }
  [[nodiscard]] const Spectrum& spectrum() const { return equation_.spectrum(); }
  [[nodiscard]] const Rational& n() const { return n_; }
  [[nodiscard]] const Rational& p() const { return spectrum().dimension(); }
  [[nodiscard]] const Rational& rank() const { return spectrum().rank(); }
  [[nodiscard]] RidgeMap map(int bits) const { return {sums(), n_, bits}; }
  [[nodiscard]] const LawFilter& filter() const;

  /// The distinct positive eigenvalues, ascending.
  [[nodiscard]] const std::vector<EigenvalueGroup>& groups() const { return spectrum().data().groups(); }
  [[nodiscard]] Ball eigenvalue(std::size_t group, int bits) const {
    return spectrum().enclose(groups()[group].entry, bits);
  }
  /// The eigenvalues in this group and the later ones; 0 one past the last.
  [[nodiscard]] const Rational& count_from(std::size_t group) const;

  [[nodiscard]] Rational atom() const { return 1 - std::min(rank(), n_) / p(); }
  /// The distribution function at an x > 0 whose root is real. Empty if the ball meets 0 or a pole.
  [[nodiscard]] std::optional<Rational> cdf_at_real_root(const Ball& kappa) const;

  /// G at z from its root, and the root that a value of G stands for.
  [[nodiscard]] ComplexBall stieltjes(const ComplexBall& z, const ComplexBall& kappa) const;
  [[nodiscard]] ComplexBall kappa_for(const ComplexBall& z, const ComplexBall& g) const;

 private:
  KappaEquation equation_;
  Rational n_;
  Memo<std::vector<Rational>> counts_;
  Memo<LawFilter> filter_;
};

}  // namespace rmtcert::detail::covariance
