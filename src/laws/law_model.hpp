// What a model must prove for Law to offer every quantity. Each `enclose_` is one attempt at one precision,
// and holds for every point of its Real arguments. All may be called from several threads at once.
#pragma once

#include <complex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rmtcert/numeric/complex_ball.hpp"
#include "rmtcert/numeric/real.hpp"
#include "rmtcert/numeric/value.hpp"

namespace rmtcert::detail {

/// An interval of the support of the continuous part. Bulks that touch are one.
struct Bulk {
  Real left;
  Real right;
  Rational mass;
};

struct Support {
  Rational atom;
  std::vector<Bulk> bulks;  ///< ascending; a hard edge is an exact 0
};

/// G at one point. The imaginary part is exactly zero where G is proved real.
struct Transform {
  ComplexBall g = ComplexBall::indeterminate();
  std::string reason;  ///< why it may be wide
};

enum class Part { real, imag };

class LawModel {
 public:
  virtual ~LawModel() = default;

  /// The mass at 0, and whether the continuous part reaches 0. Empty if that rests on an unproved zero.
  [[nodiscard]] virtual std::optional<Rational> atom() const = 0;
  [[nodiscard]] virtual std::optional<bool> has_hard_edge() const = 0;
  /// Throws UndecidedError if it is not proved within `max_bits`. Once proved it is kept, so that
  /// Real::is_same recognises its ends when they come back as points.
  [[nodiscard]] virtual const Support& support(int max_bits) const = 0;

  /// G(x + i imag) for imag >= 0. The exact point 0 is asked for only without an atom or a hard edge.
  [[nodiscard]] virtual Transform enclose_stieltjes(const Real& x, const Rational& imag, int bits) const = 0;
  /// True only if that part of G(x + i imag) is proved to equal `candidate`.
  [[nodiscard]] virtual bool stieltjes_equals(const Rational& x, const Rational& imag, Part part,
                                              const Rational& candidate, int bits) const = 0;
  /// For x > 0; exact outside the support.
  [[nodiscard]] virtual Enclosure enclose_cdf(const Real& x, int bits) const = 0;
  /// For order >= 1; exact for rational parameters, at least once `bits` is large.
  [[nodiscard]] virtual Enclosure enclose_moment(long order, int bits) const = 0;
  /// For gamma > 0, and for an exact 0 when there is no atom.
  [[nodiscard]] virtual Enclosure enclose_logdet(const Real& gamma, int bits) const = 0;

  /// The length of the parameters, for the default cap on precision.
  [[nodiscard]] virtual long input_bits() const = 0;
  /// Hypotheses and remarks that every output must state.
  [[nodiscard]] virtual std::vector<std::string> notes() const { return {}; }

  /// The residual of the equation as published, at a claimed value g of G(z).
  [[nodiscard]] virtual ComplexBall residual(const ComplexBall& z, const ComplexBall& g) const = 0;
  /// What `--residual` shows beside the residual itself, from an enclosure g of G(z).
  [[nodiscard]] virtual std::vector<std::string> evidence_names() const { return {}; }
  [[nodiscard]] virtual std::vector<Ball> evidence(const ComplexBall& /*z*/, const ComplexBall& /*g*/) const {
    return {};
  }
  /// The unknowns of the published equation, if they are not G, and their values.
  [[nodiscard]] virtual std::vector<std::string> unknown_names() const { return {}; }
  [[nodiscard]] virtual std::vector<ComplexBall> unknowns(const ComplexBall& /*z*/, const ComplexBall& /*g*/) const {
    return {};
  }
  /// Estimates of G at the roots of the equation, right and wrong, for diagnoses. It may leave some out.
  [[nodiscard]] virtual std::vector<std::complex<double>> estimate_roots(const ComplexBall& z) const = 0;

  /// Writes the correctly rounded density at each x where that is cheap to prove, and leaves the rest.
  virtual void filter_density(std::span<const double> /*x*/, std::span<double> /*density*/) const {}
};

}  // namespace rmtcert::detail
