// Every inverse in a pencil is proved to exist, innermost first. A singular one would pass the certificate of the whole
// pencil, and give a measure of too small a mass.
#pragma once

#include "laws/matrix/pencil.hpp"
#include "numeric/memo.hpp"
#include "rmtcert/numeric/value.hpp"

namespace rmtcert::detail::matrix {

class PointLaw;

/// What is proved of each inverted matrix, by its key in one Algebra. An inverse within others is so proved once.
struct InvertedLaw {
  std::shared_ptr<const PointLaw> law;
  bool is_bounded = false;
};
using InvertedLaws = std::map<std::string, InvertedLaw>;

class Inverses {
 public:
  /// Throws TextError, at its place, for an inverse that is singular or not proved to exist.
  Inverses(Algebra& algebra, const Pencil& pencil, InvertedLaws& known);

  /// 0 is proved to be outside the support of all that is inverted.
  [[nodiscard]] bool are_bounded() const { return are_bounded_; }

  // Of -K without node 0, and over the size of that node: its negative eigenvalues, and the logarithm of the magnitude
  // of its determinant.
  [[nodiscard]] const Enclosure& negative_share(int bits) const;
  [[nodiscard]] Ball log_determinant(int bits) const;

 private:
  struct Inverted {
    std::shared_ptr<const PointLaw> law;  ///< of the pivot's value, or of that times its adjoint
    Rational signed_share;                ///< the weight of its negative part, where that is not known beforehand
    Rational log_share;                   ///< the weight of its mean logarithm
  };

  std::vector<Inverted> inverted_;
  std::vector<std::pair<Rational, Rational>> numbers_;  ///< pivots that are numbers, each with its share
  Rational known_share_;
  bool are_bounded_ = true;
  Memo<Enclosure> negative_shares_;
};

/// Throws as Inverses does, and returns whether all are bounded.
bool prove_inverses(Algebra algebra, const std::vector<Pivot>& pivots);

inline const std::string unbounded_reason =
    "an inverse in the expression is not proved bounded, so the law may reach to infinity";

}  // namespace rmtcert::detail::matrix
