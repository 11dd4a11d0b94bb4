// Weighted sums over the nonzero eigenvalues of a spectrum,
//
//     S(a, k) = sum of m_i w_i lambda_i^a / (lambda_i + kappa)^k,
//
// where m_i is the multiplicity of entry i. df1 is S(1, 1) with w = 1, and dS(a, k)/dkappa = -k S(a, k + 1).
// Eigenvalues that lie close together, as seen from -kappa, are summed by one truncated series with a proved
// remainder (docs/proofs/kappa.md). The series are kept, so that the cost of a later point does not grow with p.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "rmtcert/numeric/complex_ball.hpp"
#include "rmtcert/population/spectrum.hpp"

namespace rmtcert::detail {

/// Names the sum S(a, k). Both are at least 0. Sums with a above 4 take a full pass over the entries.
struct Term {
  /// As an order, it puts the principal log(lambda_i + kappa) in place of the power of lambda_i + kappa.
  static constexpr int logarithm = -1;

  int lambda_power;
  int order;
};

/// Copies share what has been computed. Safe on several threads; no result depends on earlier calls.
class SpectralSums {
 public:
  /// Encloses the weight of each copy of an entry, of either sign. Called from several threads at once.
  using Weight = std::function<Ball(std::size_t entry, int bits)>;

  /// Without a function every weight is 1. Nothing is computed until a sum is asked for.
  explicit SpectralSums(Spectrum spectrum, Weight weight = {});
  /// Entry j, counted from 1, has the weight j^-decay. A long power law with such weights, or none, is summed at a cost
  /// that does not depend on its length (power_law_sums.hpp).
  SpectralSums(Spectrum spectrum, const Rational& decay);

  /// One enclosure for each term, at the precision of `kappa`, that holds for every point of that ball. It is
  /// not finite if the ball meets a pole. Terms asked for together share most of their cost, and the first
  /// use of a precision costs a few passes over the entries. On a wide ball of kappa >= 0, if no weight or
  /// eigenvalue is negative, the enclosure is the hull of the values at the ball's ends.
  [[nodiscard]] std::vector<Ball> enclose(const Ball& kappa, const std::vector<Term>& terms) const;
  [[nodiscard]] std::vector<ComplexBall> enclose(const ComplexBall& kappa, const std::vector<Term>& terms) const;

  /// The sum of m_i w_i over the eigenvalues that are zero, which the sums leave out.
  [[nodiscard]] Ball null_weight(int bits) const;
  [[nodiscard]] const Spectrum& spectrum() const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace rmtcert::detail
