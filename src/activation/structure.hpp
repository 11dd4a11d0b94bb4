// What is known of f exactly. The positive half-line is cut at every rational kink of f(x) or f(-x), and both
// are put in normal form on each piece. Their sum and difference are the even and odd parts of f. All statements
// here hold almost everywhere, which is all that an integral sees.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "activation/algebra.hpp"

namespace rmtcert::detail::activation {

/// f(x) or f(-x) on a piece.
struct Form {
  Sum value;
  std::optional<Sum> square;  ///< absent if it is too large
  Branches branches;          ///< those that algebra could settle
};

struct Piece {
  Rational lower;
  std::optional<Rational> upper;  ///< absent for infinity
  std::array<Form, 2> sides;      ///< f(x), then f(-x)
};

/// E f(Z), E[Z f(Z)] and E f(Z)^2 for centred Gaussian Z, where they are proved rational.
struct RationalMoments {
  std::optional<Rational> mean;
  std::optional<Rational> first;
  std::optional<Rational> square;
};

/// Each flag is true only when proved.
struct Structure {
  Algebra algebra;
  std::vector<Piece> pieces;  ///< ascending

  bool is_odd = false;
  bool is_even = false;
  bool has_constant_even_part = false;  ///< as the sigmoid has
  bool has_linear_odd_part = false;     ///< as relu has
  bool is_affine = false;               ///< both
  bool is_piecewise_linear = false;
  bool is_elementary = false;  ///< f and its square are elementary on every piece

  Structure() = default;
  /// The signs of irrational constants are decided with `bits` of precision.
  Structure(const Expression& expression, NodeId root, int bits);

  /// 1 if even, -1 if odd, and else 0.
  [[nodiscard]] int parity() const { return is_even ? 1 : is_odd ? -1 : 0; }
  [[nodiscard]] RationalMoments rational_moments(const Rational& variance) const;
  /// The zeros that hold at every variance.
  [[nodiscard]] RationalMoments moments_by_parity() const;
};

}  // namespace rmtcert::detail::activation
