// Ridge regression on n samples with population covariance Omega: the minimiser of
// |y - X w|^2 / n + gamma |w|^2. With df_k = Tr (Omega (Omega + kappa)^-1)^k, the effective ridge solves
//
//     kappa = gamma + kappa df_1 / n,
//
// and the generalisation error is N / (1 - df_2 / n), where N depends on the labels. See docs/reference/ridge.md.
// Copies are cheap, and safe to share between threads.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "rmtcert/activation/activation.hpp"
#include "rmtcert/numeric/quantity.hpp"
#include "rmtcert/numeric/real.hpp"
#include "rmtcert/population/dense.hpp"
#include "rmtcert/population/spectrum.hpp"
#include "rmtcert/ridge/labels.hpp"

namespace rmtcert {

namespace detail {
class RidgeModel;
}

/// How a quantity's second coordinate states the ridge: as gamma, or as lambda = n gamma.
enum class Penalty { gamma, lambda };

struct EffectiveRidge {
  Value kappa;
  Value df1;
  Value df2;
};

struct RidgeError {
  Value kappa;
  Value error;  ///< the noise variance + bias + variance
  Value train_error;
  std::optional<Value> bias;  ///< these two only where the labels state a noise
  std::optional<Value> variance;
};

/// At an end of [0, inf], or where the least error is reached more than once, `gamma` has a note or a reason.
struct OptimalRidge {
  Value gamma;
  Value kappa;
  Value error;
};

class Ridge {
 public:
  /// Throws InputError if the labels do not fit the population.
  explicit Ridge(const Spectrum& population, const Labels& labels = {});
  explicit Ridge(const DenseCovariance& population, const Labels& labels = {});

  /// The fit on `width` centred random features f(W u) of inputs u, which have this population and these labels. W has
  /// normal entries of variance sigma_w^2 / p. Results are averaged over W, and there is no resolvent.
  [[nodiscard]] Ridge with_random_features(const Rational& width, const Activation& activation,
                                           const Rational& sigma_w = 1) const;
  /// The same for features of variance eta, of which zeta is linear in u. With zeta = eta it is a random projection.
  [[nodiscard]] Ridge with_random_features(const Rational& width, const Rational& eta, const Rational& zeta) const;
  /// Lets gamma go down to the least ridge that has a root, in every function below.
  [[nodiscard]] Ridge with_negative_ridges() const;

  // These throw InputError unless n > 0 and gamma >= 0; gamma = 0 is the limit from above. They also throw it
  // where negative eigenvalues leave no root, and where the error is proved negative or there are no labels.
  [[nodiscard]] EffectiveRidge kappa(const Real& n, const Real& gamma, const Accuracy& accuracy = {}) const;
  [[nodiscard]] RidgeError error(const Real& n, const Real& gamma, const Accuracy& accuracy = {}) const;
  /// The least error over gamma in [0, inf], proved global.
  [[nodiscard]] OptimalRidge optimal(const Rational& n, const Accuracy& accuracy = {}) const;
  /// (kappa / gamma) (Omega + kappa)^-1, the deterministic equivalent of (X^T X / n + gamma)^-1, for gamma > 0.
  /// For a Spectrum it is one value for each eigenvalue as given; for a matrix, p x p values, row by row, whose
  /// digits are counted against the largest.
  [[nodiscard]] std::vector<Value> resolvent(const Rational& n, const Rational& gamma,
                                             const Accuracy& accuracy = {}) const;

  // The same functions as quantities, for arrays of doubles, checks and assertions. The coordinates are
  // {n, gamma} or {n, lambda}, and {n} for the optimum.
  [[nodiscard]] Quantity kappa_quantity(Penalty penalty = Penalty::gamma) const;
  [[nodiscard]] Quantity error_quantity(Penalty penalty = Penalty::gamma) const;
  [[nodiscard]] Quantity optimal_quantity() const;
  /// One entry, at the further coordinates {row} for a Spectrum and {row, column} for a matrix, counted from 1.
  [[nodiscard]] Quantity resolvent_quantity(Penalty penalty = Penalty::gamma) const;

  [[nodiscard]] const std::shared_ptr<const detail::RidgeModel>& model() const { return model_; }

 private:
  std::shared_ptr<const detail::RidgeModel> model_;
  bool allows_negative_ = false;
};

}  // namespace rmtcert
