// What the error and its optimum need of a population with labels, be it a spectrum or a matrix. The terms of
// formulas.hpp give dN/dkappa = 2 kappa T_3 and dD/dkappa = 2 Z_3 / n. Right of the poles T_k and Z_k fall, and N and D
// rise.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "numeric/memo.hpp"
#include "population/kappa_quantity.hpp"
#include "ridge/exact_curve.hpp"
#include "ridge/target.hpp"
#include "rmtcert/activation/constants.hpp"

namespace rmtcert::detail {

class RidgeFilter;

using LabelTerms = LabelTermsOf<Ball>;
using CurveTerms = CurveTermsOf<Ball>;

/// A model at one precision.
class ErrorCurve {
 public:
  virtual ~ErrorCurve() = default;

  /// As KappaEquation::certify.
  [[nodiscard]] virtual KappaRoot root(const Real& n, const Real& gamma) const = 0;
  /// N - delta^2 right of the poles. At an exact zero it is the limit, which can be minus infinity.
  [[nodiscard]] virtual Enclosure signal(const Enclosure& kappa) const = 0;
  /// kappa must be positive and right of every pole, or exactly zero if no eigenvalue is negative.
  [[nodiscard]] virtual CurveTerms terms(const Rational& n, const Ball& kappa) const = 0;
  /// Holds max(0, -least eigenvalue): the last pole.
  [[nodiscard]] virtual Ball last_pole() const = 0;
  /// About the largest eigenvalue; positive.
  [[nodiscard]] virtual Ball scale() const = 0;
  /// Tr Omega.
  [[nodiscard]] virtual Ball trace() const = 0;
  /// 1 - df1 / n alone.
  [[nodiscard]] virtual Ball ratio(const Ball& n, const Ball& kappa) const = 0;
  /// Why more bits would prove no more; empty if they might.
  [[nodiscard]] virtual std::string limit() const { return {}; }

  // Where the spectrum reaches down to 0, the terms are not smooth at kappa = 0, and these two stand in for them.
  /// The limit of signal / D where both vanish. Otherwise D vanishes like kappa, and the signal like kappa^2.
  [[nodiscard]] virtual Enclosure threshold_bias(int bits) const { return Enclosure::exactly(0, bits); }
  /// True only if the error is proved to rise from kappa = 0 up to this kappa, at which N is `numerator`.
  [[nodiscard]] virtual bool rises_up_to(const Rational& /*n*/, const Ball& /*kappa*/,
                                         const Ball& /*numerator*/) const {
    return false;
  }
};

/// Labels with c_i^2 = power * lambda_i^2 in every eigenvector, for which the optimum has a closed form.
struct IsotropicTarget {
  Rational power;
  Real unlearnable;  ///< N at kappa = 0
};

/// Whether the population was given as a list or as a matrix, which the resolvent follows.
enum class Layout { list, matrix };

/// Gives an entry, counted from 0. A list is the diagonal.
using ResolventEntries = std::function<Enclosure(std::size_t row, std::size_t column)>;

class RidgeModel : public std::enable_shared_from_this<RidgeModel> {
 public:
  explicit RidgeModel(std::optional<Target> target) : target_(std::move(target)) {}
  virtual ~RidgeModel() = default;

  /// Throws InputError if there are no labels.
  [[nodiscard]] const Target& target() const;
  [[nodiscard]] bool has_target() const { return target_.has_value(); }
  /// True only if general labels are proved not to form a covariance with Omega, by a negative signal at some kappa.
  [[nodiscard]] virtual bool has_impossible_labels() const;

  /// The curve holds for every n and gamma, and is made to be narrow near these. The model must outlive it.
  [[nodiscard]] virtual std::unique_ptr<ErrorCurve> curve(const Real& n, const Real& gamma, int bits) const = 0;
  /// Null unless the inputs are rational and few.
  [[nodiscard]] virtual const ExactCurve* exact_curve() const = 0;
  /// Set only where the labels are proved to be of this kind.
  [[nodiscard]] virtual std::optional<IsotropicTarget> isotropic_target() const = 0;
  /// Omega is proved to be zero.
  [[nodiscard]] virtual bool is_zero() const = 0;

  /// The model's numbers are the eigenvalues of Omega, and the labels' in its eigenvectors.
  [[nodiscard]] virtual bool is_given_by_modes() const { return false; }

  /// The number of features, p.
  [[nodiscard]] virtual Rational dimension() const = 0;
  /// Tr Omega. The model must outlive it.
  [[nodiscard]] virtual Real trace() const;

  [[nodiscard]] virtual Quantity kappa_quantity(RidgeCoordinate coordinate) const;
  /// The quantities in the fast arithmetic, or null.
  [[nodiscard]] virtual std::shared_ptr<const RidgeFilter> filter() const { return nullptr; }

  [[nodiscard]] virtual Layout layout() const = 0;
  /// The entries of the list, or the rows of the matrix.
  [[nodiscard]] virtual std::size_t size() const = 0;
  /// One attempt at (kappa / gamma) (Omega + kappa)^-1, for gamma > 0. The model must outlive the result.
  [[nodiscard]] virtual ResolventEntries resolvent(const Real& n, const Real& gamma, int bits) const = 0;
  /// An entry of (Omega + kappa)^-1. Call it only if there is an exact curve.
  [[nodiscard]] virtual RationalFunction exact_inverse(std::size_t row, std::size_t column) const = 0;

  /// The eigenvalues, or estimates of them: for advice only.
  [[nodiscard]] virtual Spectrum approximate_spectrum() const = 0;
  [[nodiscard]] virtual std::vector<std::string> notes() const = 0;
  /// The length of the population and the labels.
  [[nodiscard]] virtual long input_bits() const = 0;

  /// Kept for random features of these inputs, by activation and sigma_w.
  Memo<ActivationConstants, std::pair<std::string, Rational>> activation_constants;
  /// Likewise: Tr Omega, and about (Tr Omega)^2 / Tr Omega^2.
  Memo<Real> kept_trace;
  Memo<std::string> effective_modes;

 private:
  std::optional<Target> target_;
  Memo<bool> has_impossible_labels_;
};

using RidgeModelPointer = std::shared_ptr<const RidgeModel>;

[[nodiscard]] RidgeModelPointer make_spectral_model(const Spectrum& spectrum, std::optional<Target> target,
                                                    Layout layout = Layout::list, std::vector<std::string> notes = {});
[[nodiscard]] RidgeModelPointer make_dense_model(const DenseCovariance& covariance, std::optional<Target> target);

/// Adds what general labels owe to the null space of Omega, in which E[x y] has this squared norm.
[[nodiscard]] LabelTerms with_null_weight(LabelTerms terms, const Ball& weight, const Ball& kappa);

/// Marks the enclosures as the last worth trying if the curve has a limit.
[[nodiscard]] std::vector<Enclosure> limited(std::vector<Enclosure> enclosures, const ErrorCurve& curve);

/// True only if this function of kappa is proved to equal `candidate` at the root for n and gamma. `function` is
/// called only if the model has an exact curve.
[[nodiscard]] bool equals_at_root(const RidgeModel& model, const Rational& n, const Rational& gamma,
                                  const std::function<RationalFunction(const ExactCurve&)>& function,
                                  const Rational& candidate, int bits);

}  // namespace rmtcert::detail
