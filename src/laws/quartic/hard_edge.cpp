// How fast the quartic's mass vanishes at a hard edge. At z = -gamma, the sum u that is to be bounded is M - M(0), and
// gamma |B| = eta (1 + M) (1 + chi M).
#include <algorithm>

#include "laws/quartic/model.hpp"

namespace rmtcert::detail {

std::optional<MassGrowth> QuarticModel::hard_edge_growth(int bits) const {
  const Ball eta = data_->eta().enclose(bits);
  const Rational& chi = data_->chi();
  const Rational& psi = data_->psi();
  // At chi = 1, u^2 = gamma |B| / eta, and |B| rises to its value at 0.
  if (data_->is_linear() != Truth::yes) {
    return chi == 1 ? std::optional(MassGrowth{sqrt(abs(b_at_zero(bits)) / eta), Rational(1, 2)}) : std::nullopt;
  }
  // For a linear activation gamma |M| = eta times the product of 1 + c M, for c = 1, chi and 1 / psi. The factors with
  // the largest c are c u, and the others are least at M(0) = -1 / c.
  const Rational largest = std::max({Rational(1), chi, 1 / psi});
  long order = 0;
  Rational product = largest;
  for (const Rational& c : {Rational(1), chi, 1 / psi}) {
    order += c == largest ? 1 : 0;
    product *= c == largest ? c : 1 - c / largest;
  }
  const Rational exponent(1, order);
  return MassGrowth{pow(eta * Ball(product, bits), Ball(-exponent, bits)), exponent};
}

}  // namespace rmtcert::detail
