// An activation applied entry by entry, by Gaussian equivalence: centred, f(Y) is replaced by alpha Y + Z. Here s^2 is
// the variance of an entry of Y, alpha = E[N f(sN)] / s, and Z is a new Gaussian matrix of variance eta - zeta.
#pragma once

#include "laws/matrix/algebra.hpp"

namespace rmtcert::detail::matrix {

class FeatureMaker {
 public:
  /// Throws InputError unless the entries of `argument` have one variance, and no other activation was applied to a
  /// matrix that is correlated with it entry by entry.
  Sum apply(Algebra& algebra, const Activation& activation, const Sum& argument);

  /// What the output must say of the replacement. Empty if there was none.
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  struct Applied {
    std::string activation;
    std::string argument;
    std::set<std::string> words;  ///< the products of random matrices in the argument
    Sum result;
  };
  std::vector<Applied> applied_;
};

}  // namespace rmtcert::detail::matrix
