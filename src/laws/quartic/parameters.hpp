// The parameters of the quartic, in units of eta. In those units a linear activation, or one with no linear
// part, has rational coefficients even where eta is irrational.
#pragma once

#include <optional>
#include <vector>

#include "numeric/memo.hpp"
#include "rmtcert/laws/detail/quartic_equation.hpp"
#include "rmtcert/laws/random_features.hpp"
#include "rmtcert/numeric/ball.hpp"

namespace rmtcert::detail {

template <class To, class From, class Convert>
[[nodiscard]] QuarticEquation<To> convert(const QuarticEquation<From>& equation, Convert function) {
  return {function(equation.chi), function(equation.psi), function(equation.delta), function(equation.zeta)};
}

template <class To, class From>
[[nodiscard]] QuarticEquation<To> convert(const QuarticEquation<From>& equation) {
  return convert<To>(equation, [](const From& x) { return To(x); });
}

/// The dimensions that bound the rank, over n1, ascending: n1 and m, and n0 too if f is linear.
[[nodiscard]] std::vector<Rational> rank_bounds(const Rational& chi, const Rational& psi, bool is_linear);

class QuarticData {
 public:
  /// Throws InputError outside the hypotheses of the branch theorem.
  QuarticData(const Shape& shape, const ActivationConstants& constants);

  [[nodiscard]] const Rational& chi() const { return *equation_.chi.exact(); }
  [[nodiscard]] const Rational& psi() const { return *equation_.psi.exact(); }
  [[nodiscard]] const Real& eta() const { return eta_; }
  /// Whether delta = 0.
  [[nodiscard]] Truth is_linear() const;
  [[nodiscard]] long height_bits() const;

  [[nodiscard]] const QuarticEquation<Real>& coefficients() const { return equation_; }
  [[nodiscard]] std::optional<QuarticEquation<Rational>> exact() const;
  [[nodiscard]] const QuarticEquation<Ball>& enclose(int bits) const;

 private:
  Real eta_;
  QuarticEquation<Real> equation_;
  Memo<QuarticEquation<Ball>> enclosures_;
};

}  // namespace rmtcert::detail
