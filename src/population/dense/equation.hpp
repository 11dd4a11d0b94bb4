// The kappa equation of a dense covariance. Raising an eigenvalue raises kappa, so the roots for the lower and the
// upper ends of the eigenvalues' enclosures bracket the true one. See docs/proofs/dense.md.
#pragma once

#include <optional>

#include "population/dense/frame.hpp"
#include "population/kappa_equation.hpp"

namespace rmtcert::detail {

/// Sums over the eigenvalues at one kappa. Z_k is the sum of lambda^2 / (lambda + kappa)^k.
struct Traces {
  Ball df1;
  Ball df2;
  Ball ratio;  ///< 1 - df1 / n
  Ball slope;  ///< 1 - df2 / n
  Ball z3;
  Ball z4;
};

class DenseEquation {
 public:
  /// Throws InputError, naming the option, if the matrix is proved to be plainly indefinite.
  DenseEquation(Frame frame, const char* option);

  [[nodiscard]] const Frame& frame() const { return frame_; }
  /// The eigenvalues that are proved positive.
  [[nodiscard]] std::size_t positive_count() const { return positive_count_; }
  /// Holds max(0, -least eigenvalue).
  [[nodiscard]] Ball last_pole() const;
  /// Holds the least of C + kappa, and of the eigenvalues plus kappa, over the kept block; 1 if that is empty.
  [[nodiscard]] Ball clearance(const Ball& kappa) const;

  /// As KappaEquation::certify, for a positive n.
  [[nodiscard]] KappaRoot certify(const Real& n, const Real& gamma, int bits) const;
  /// Not finite unless the clearance is positive. Z_3 and Z_4 are left zero unless they are asked for.
  [[nodiscard]] Traces traces(const Ball& n, const Ball& kappa, bool with_derivatives = false) const;

  /// The upper ends of the eigenvalues.
  [[nodiscard]] const KappaEquation& upper() const { return *upper_; }
  [[nodiscard]] std::vector<std::string> notes() const;

 private:
  [[nodiscard]] Enclosure bracket(const Real& n, const Real& gamma, int bits) const;
  [[nodiscard]] std::string describe_least() const;

  Frame frame_;
  const char* option_;
  std::size_t positive_count_ = 0;
  std::optional<KappaEquation> lower_;  ///< unset if its eigenvalues are too negative
  std::optional<KappaEquation> upper_;
};

}  // namespace rmtcert::detail
