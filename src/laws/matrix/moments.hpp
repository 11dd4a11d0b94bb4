// Moments and traces of a matrix expression.
#pragma once

#include "laws/matrix/point_law.hpp"

namespace rmtcert::detail::matrix {

/// The work grows as the cube of the order, and here it is some seconds.
constexpr long max_matrix_order = 1000;

/// Proves:  entry j is the moment of order j, for j up to `order`, of a polynomial of this degree.
///          Empty if a number in the equation is not rational, or if exact arithmetic would take too long.
/// Theorem: in powers of 1 / z, sweep s from g = 0 counts the pairings that are nested less than s deep.
[[nodiscard]] std::optional<std::vector<Rational>> exact_moments(const DysonEquation& equation, long degree,
                                                                 long order);

/// Proves:  entry j holds the moment of order j, for j up to `order`, of a law on [-radius, radius].
/// Theorem: up to signs, the mean of z^(j + 1) G(z) over N points of the circle |z| = r is the sum over l >= 0 of
///          m_(j + l N) / r^(l N), and |m_k| <= radius^k.
[[nodiscard]] std::vector<Ball> enclose_moments(const PointLaw& law, const Rational& radius, long order, int bits);

/// The normalised trace of (a + a') / 2.
class Trace {
 public:
  /// Throws InputError as PointLaw does.
  Trace(Algebra algebra, const Sum& a);
  [[nodiscard]] Enclosure enclose(int bits) const;
  [[nodiscard]] long height_bits() const { return equation_->height_bits(); }
  [[nodiscard]] const std::optional<Rational>& exact() const { return exact_; }

 private:
  std::optional<Rational> exact_;
  bool is_bounded_ = false;
  std::unique_ptr<const DysonEquation> equation_;
};

}  // namespace rmtcert::detail::matrix
