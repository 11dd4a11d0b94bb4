// A limiting spectral law mu, with G(z) = integral of dmu(t) / (z - t) and density
// -Im G(x + i0) / pi. Quartic, Dyson and Covariance make one. Copies are cheap, and safe to share between threads.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "rmtcert/numeric/quantity.hpp"
#include "rmtcert/numeric/real.hpp"

namespace rmtcert {

namespace detail {
class LawModel;
}

struct ComplexValue {
  Value re;
  Value im;
};

/// An interval of the support, or an atom at a as [a, a].
struct SupportInterval {
  Value left;
  Value right;
  Value mass;
};

class Law {
 public:
  /// The density of the continuous part.
  [[nodiscard]] Value density(const Real& x, const Accuracy& accuracy = {}) const;
  /// G(x + i imag). At imag = 0 it is the limit from above, and InputError at an atom or a hard edge.
  [[nodiscard]] ComplexValue stieltjes(const Real& x, const Rational& imag, const Accuracy& accuracy = {}) const;
  /// The atoms and the intervals in ascending order; one undecided row if they cannot be told apart.
  [[nodiscard]] std::vector<SupportInterval> edges(const Accuracy& accuracy = {}) const;
  /// mu((-inf, x]), atoms included.
  [[nodiscard]] Value cdf(const Real& x, const Accuracy& accuracy = {}) const;
  /// mu((x, inf)), with all its digits however small it is.
  [[nodiscard]] Value sf(const Real& x, const Accuracy& accuracy = {}) const;
  /// The least x with cdf(x) >= probability. At probability 0 it is 0 for a law on [0, inf), else the left end.
  [[nodiscard]] Value quantile(const Rational& probability, const Accuracy& accuracy = {}) const;
  [[nodiscard]] Value moment(long order, const Accuracy& accuracy = {}) const;
  /// The integral of log(t + gamma) dmu(t), where t + gamma >= 0 on the support.
  [[nodiscard]] Value logdet(const Rational& gamma, const Accuracy& accuracy = {}) const;
  /// The integral of an expression in x, such as `log(x)^2`, atoms included. Throws InputError if it is malformed, or
  /// is not proved integrable.
  [[nodiscard]] Value expect(std::string_view function, const Accuracy& accuracy = {}) const;

  /// The k-th end of an interval, from 1, as an exact number: `law.density(law.edge(2) - 1e-35_q)`.
  /// An atom has no edges. Throws UndecidedError if the support is undecided.
  [[nodiscard]] Real edge(long k, const Accuracy& accuracy = {}) const;

  // The same functions as quantities, for arrays of doubles, checks and assertions.
  // With a nonzero `imag` the density is the smoothed one, -Im G(x + i imag) / pi.
  [[nodiscard]] Quantity density_quantity(const Rational& imag = 0) const;
  [[nodiscard]] Quantity stieltjes_quantity(const Rational& imag = 0) const;
  [[nodiscard]] Quantity edges_quantity(const Accuracy& accuracy = {}) const;
  [[nodiscard]] Quantity cdf_quantity() const;
  [[nodiscard]] Quantity quantile_quantity() const;
  [[nodiscard]] Quantity moments_quantity() const;
  [[nodiscard]] Quantity logdet_quantity() const;
  [[nodiscard]] Quantity sf_quantity() const;
  [[nodiscard]] Quantity expect_quantity(std::string_view function) const;
  /// The quantile at 1 - probability.
  [[nodiscard]] Quantity isf_quantity() const;
  /// The logarithm of the density. Its digits count against 1 at least.
  [[nodiscard]] Quantity logpdf_quantity() const;
  /// One row, with the fields variance and deviation.
  [[nodiscard]] Quantity variance_quantity() const;

  [[nodiscard]] const std::shared_ptr<const detail::LawModel>& model() const { return model_; }

 protected:
  explicit Law(std::shared_ptr<const detail::LawModel> model) : model_(std::move(model)) {}

 private:
  std::shared_ptr<const detail::LawModel> model_;
};

}  // namespace rmtcert
