// What a model proves, for Law to offer its quantities. It owes only G; every other member is optional, and a quantity
// that rests on a missing one is undecided, with that reason. Each `enclose_` is one attempt at one precision, and
// holds for every point of its Real arguments. All may be called from several threads at once.
#pragma once

#include <complex>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rmtcert/numeric/complex_ball.hpp"
#include "rmtcert/numeric/real.hpp"
#include "rmtcert/numeric/value.hpp"

namespace rmtcert::detail {

class LawFilter;

struct Atom {
  Rational position;
  Rational mass;
};

/// An interval of the support of the continuous part. Bulks that touch are one.
struct Bulk {
  Real left;
  Real right;
  Rational mass;  ///< without the atoms that lie in it

  /// Among Support::rows.
  [[nodiscard]] bool is_atom() const { return left.exact() != nullptr && left.is_same(right); }
};

struct Support {
  std::vector<Atom> atoms;  ///< ascending, each of positive mass
  std::vector<Bulk> bulks;  ///< ascending; an edge that is proved rational is exact
  /// If set, an edge that cannot be told from 0 counts its digits against this size.
  std::optional<Rational> scale_of_zero;

  /// The atoms, as intervals [a, a], and the bulks, in the order of their left ends. A tie puts the atom first.
  [[nodiscard]] std::vector<Bulk> rows() const;
};

/// A bulk that holds no atom, and the mass to its left.
struct PlacedBulk {
  Bulk bulk;
  Rational below;
};

/// G at one point. The imaginary part is exactly zero where G is proved real.
struct Transform {
  ComplexBall g = ComplexBall::indeterminate();
  std::string reason;    ///< why it may be wide
  bool is_last = false;  ///< more bits are not worth trying
};

/// A real point at which G has no finite limit, or may have none.
struct Singularity {
  std::string kind;    ///< `an atom` or `a hard edge`; empty if neither is proved
  std::string reason;  ///< what is not proved about the point, if anything
  Enclosure density;   ///< of the continuous part
};

/// A bound: factor x^exponent.
struct MassGrowth {
  Ball factor;
  Rational exponent;
};

enum class Part { real, imag };

class LawModel {
 public:
  virtual ~LawModel() = default;

  /// G(x + i imag) for imag >= 0; on the axis, the limit from above. It is not asked for at a singularity.
  [[nodiscard]] virtual Transform enclose_stieltjes(const Real& x, const Rational& imag, int bits) const = 0;

  // Where the law lives.

  /// The law is proved to live on [0, inf). Then `enclose_cdf` is asked for at x > 0 only, and `atom` gives the rest.
  [[nodiscard]] virtual bool is_nonnegative() const { return false; }
  /// The mass at 0, where it is known.
  [[nodiscard]] virtual std::optional<Rational> atom() const { return std::nullopt; }
  [[nodiscard]] virtual std::optional<Singularity> singularity_at(const Rational& /*x*/) const { return std::nullopt; }
  /// All the atoms and hard edges: G(x + i0) is continuous everywhere else. Throws UndecidedError if not proved.
  [[nodiscard]] virtual std::vector<Real> singular_points() const;
  /// Throws UndecidedError if it is not proved within `max_bits`. Once proved it is kept, so that
  /// Real::is_same recognises its ends when they come back as points.
  [[nodiscard]] virtual const Support& support(int max_bits) const;
  /// The bulk with below < probability <= below + mass, if it is found for less than the whole support costs. It is
  /// asked of a non-negative law, for a probability above `atom`, and throws as `support` does.
  [[nodiscard]] virtual std::optional<PlacedBulk> bulk_holding(const Rational& /*probability*/,
                                                               int /*max_bits*/) const {
    return std::nullopt;
  }
  /// Proving the support takes far longer than a search on the distribution function, which quantiles then try first.
  [[nodiscard]] virtual bool has_costly_support() const { return false; }
  /// Atoms that are proved without the support, ascending. Each has at least its `mass`.
  [[nodiscard]] virtual std::vector<Atom> known_atoms() const { return {}; }

  /// For a non-negative law with a hard edge at 0: a bound, for every x > 0, on the integral u of x / (t + x) against
  /// the continuous part. Without it, a function that is unbounded there has no expectation.
  [[nodiscard]] virtual std::optional<MassGrowth> hard_edge_growth(int /*bits*/) const { return std::nullopt; }

  // Closed forms.

  /// True only if that part of G(x + i imag) is proved to equal `candidate`.
  [[nodiscard]] virtual bool stieltjes_equals(const Rational& x, const Rational& imag, Part part,
                                              const Rational& candidate, int bits) const;
  /// Exact outside the support.
  [[nodiscard]] virtual Enclosure enclose_cdf(const Real& x, int bits) const;
  /// For order >= 1; exact for rational parameters, at least once `bits` is large.
  [[nodiscard]] virtual Enclosure enclose_moment(long order, int bits) const;
  /// For a non-negative law it is asked for at gamma > 0, and at an exact 0 when there is no atom. For any other law
  /// it is asked for at any gamma, and throws InputError where t + gamma is proved negative on part of the support.
  [[nodiscard]] virtual Enclosure enclose_logdet(const Real& gamma, int bits) const;

  /// The length of the parameters, for the default cap on precision.
  [[nodiscard]] virtual long input_bits() const { return 0; }
  /// Hypotheses and remarks that every output must state.
  [[nodiscard]] virtual std::vector<std::string> notes() const { return {}; }

  // The law's equation, for evidence and diagnoses.

  /// Whether `residual` is given: that of the equation as published, at a claimed value g of G(z).
  [[nodiscard]] virtual bool has_residual() const { return false; }
  [[nodiscard]] virtual ComplexBall residual(const ComplexBall& z, const ComplexBall& g) const;
  /// Further evidence, from an enclosure g of G(z). Each ball is shown as it is.
  [[nodiscard]] virtual std::vector<std::string> evidence_names() const { return {}; }
  [[nodiscard]] virtual std::vector<Ball> evidence(const ComplexBall& /*z*/, const ComplexBall& /*g*/) const {
    return {};
  }
  /// The unknowns of the published equation, if they are not G, and their values.
  [[nodiscard]] virtual std::vector<std::string> unknown_names() const { return {}; }
  [[nodiscard]] virtual std::vector<ComplexBall> unknowns(const ComplexBall& /*z*/, const ComplexBall& /*g*/) const {
    return {};
  }
  /// Estimates of G at the roots of the equation, right and wrong. It may leave some out.
  [[nodiscard]] virtual std::vector<std::complex<double>> estimate_roots(const ComplexBall& /*z*/) const { return {}; }
  /// The laws that a code would give if it took one of this law's ratios upside down.
  [[nodiscard]] virtual std::vector<std::shared_ptr<const LawModel>> with_inverted_ratios() const { return {}; }

  /// The same quantities in the fast arithmetic, which is tried first at binary64. It lives as long as the model.
  [[nodiscard]] virtual const LawFilter* filter() const { return nullptr; }
};

/// The law of some Y Y^T with a published equation: it lives on [0, inf), and is singular at 0 at most.
class GramModel : public LawModel {
 public:
  [[nodiscard]] bool is_nonnegative() const final { return true; }
  [[nodiscard]] bool has_residual() const final { return true; }
  [[nodiscard]] std::optional<Singularity> singularity_at(const Rational& x) const final;
  [[nodiscard]] std::vector<Real> singular_points() const final;

  /// The mass at 0, and whether the continuous part reaches 0. Empty if that rests on an unproved zero.
  [[nodiscard]] std::optional<Rational> atom() const override = 0;
  [[nodiscard]] virtual std::optional<bool> has_hard_edge() const = 0;
};

/// What is said of a number that depends on the mass at 0 of a non-negative law, where `atom` is empty.
[[nodiscard]] Enclosure unproved_at_zero(const LawModel& model);

/// The atoms of a law that has at most one, at 0.
[[nodiscard]] std::vector<Atom> atom_at_zero(const Rational& mass);

/// An enclosure of a number that is not negative, without the part below zero.
[[nodiscard]] Ball as_magnitude(Ball size);

}  // namespace rmtcert::detail
