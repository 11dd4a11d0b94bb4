// The law of a self-adjoint expression, point by point. Safe on several threads.
#pragma once

#include "laws/law_model.hpp"
#include "laws/matrix/inverses.hpp"
#include "laws/matrix/solver.hpp"

namespace rmtcert::detail::matrix {

/// A real point that is proved to be inside the support or outside.
struct Probe {
  Rational x;
  /// The mass below x, less the atoms that are known by rank. Outside it is exact; inside, its ball holds no level.
  Enclosure mass;
  Ball density;  ///< positive inside

  [[nodiscard]] bool is_inside() const { return density.is_positive(); }
};

class PointLaw {
 public:
  /// Throws InputError if the pencil is too large, or an inverse is not proved to exist.
  PointLaw(Algebra& algebra, const Sum& a, InvertedLaws& known);

  [[nodiscard]] const DysonEquation& equation() const { return *equation_; }
  [[nodiscard]] const Rational& level() const { return equation_->layout().level; }
  [[nodiscard]] bool is_nonnegative() const { return is_nonnegative_; }
  [[nodiscard]] bool is_bounded() const { return inverses_->are_bounded(); }

  /// Lower bounds on the atoms, by rank.
  [[nodiscard]] const std::vector<Atom>& known_atoms() const { return atoms_; }
  [[nodiscard]] Rational known_mass(const Rational& x) const;
  /// The mass at x, where the lower bound by rank meets the upper bound y |Im G(x + i y)|, rounded down to a level.
  [[nodiscard]] const std::optional<Rational>& mass_at(const Rational& x) const;

  [[nodiscard]] std::optional<TrueSolution> solve(const Real& x, const Rational& imag, int bits) const;
  [[nodiscard]] std::optional<TrueSolution> solve_with_enough_bits(const Rational& x, const Rational& imag) const;

  /// At any x. On an edge, a cusp or an atom it comes from points on both sides, which more bits bring closer.
  [[nodiscard]] Enclosure enclose_cdf(const Real& x, int bits) const;
  /// The integral of log |x - t|.
  [[nodiscard]] Ball enclose_log_distance(const Real& x, int bits) const;

  /// With at least these bits. Empty on an edge, a cusp or an atom, and where the mass below is exactly a level.
  [[nodiscard]] std::optional<Probe> probe(const Rational& x, int least_bits = 0) const;
  /// The two points x -+ 2^-depth |x|, or -+ 2^-depth if x is 0.
  [[nodiscard]] std::optional<std::pair<Probe, Probe>> probe_beside(const Rational& x, long depth) const;
  /// The least two values between these points inside at which F could have a gap, or jump by an atom. With none, it
  /// does neither.
  [[nodiscard]] std::vector<Rational> gap_values(const Probe& a, const Probe& b) const;
  /// Nothing but the atom known by rank is in some interval about x.
  [[nodiscard]] bool is_isolated(const Rational& x) const;
  /// Why a point with enough bits has no certificate, from the points beside it.
  [[nodiscard]] std::string describe_obstacle(const Rational& x) const;

  /// A proved bound on |t| over the support, within a tenth of the least. Empty unless `is_bounded`.
  [[nodiscard]] const std::optional<Rational>& radius() const;

 private:
  [[nodiscard]] Enclosure cdf_of(const TrueSolution& solution) const;
  [[nodiscard]] Rational known_mass_up_to(const Rational& x) const;
  /// As far down, in bits, as it is worth looking for what lies beside a point.
  [[nodiscard]] long deepest(const Rational& x) const;

  std::vector<Atom> atoms_;
  std::vector<Rational> atoms_below_;  ///< the mass of the first k of them
  Sum value_;
  bool is_nonnegative_;
  std::unique_ptr<const DysonEquation> equation_;
  std::unique_ptr<const Inverses> inverses_;
  Memo<std::optional<Rational>, Rational> masses_;
  Memo<bool, Rational> isolated_;
  Memo<std::set<Rational>> inertias_;
  Memo<std::optional<std::vector<Ball>>> atom_sites_;
  Memo<std::optional<Rational>> radius_;
};

}  // namespace rmtcert::detail::matrix
