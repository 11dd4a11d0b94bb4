#include "laws/matrix/point_law.hpp"

#include <algorithm>

#include "laws/matrix/atoms.hpp"
#include "laws/matrix/structure.hpp"

namespace rmtcert::detail::matrix {
namespace {

constexpr int first_probe_bits = 128;
constexpr long first_depth = 12;

Rational distance_at_depth(const Rational& x, long depth) { return ldexp(x.is_zero() ? Rational(1) : abs(x), -depth); }

bool may_hold_level(const Ball& mass, const Rational& level) {
  return !mass.is_finite() || ceil(mass.lower() / level) <= floor(mass.upper() / level);
}

}  // namespace

PointLaw::PointLaw(Algebra& algebra, const Sum& a, InvertedLaws& known) : value_(a) {
  const Pencil pencil = linearise(algebra, a);
  atoms_ = atoms_by_rank(algebra, a);
  is_nonnegative_ = is_plainly_nonnegative(algebra, a);
  equation_ = std::make_unique<const DysonEquation>(algebra, pencil);
  inverses_ = std::make_unique<const Inverses>(algebra, pencil, known);
  atoms_below_.emplace_back();
  for (Atom& atom : atoms_) {
    atom.mass = ceil(atom.mass / level()) * level();  // the true mass is a level, and the theorems need a bound that is
    atoms_below_.push_back(atoms_below_.back() + atom.mass);
  }
}

Rational PointLaw::known_mass_up_to(const Rational& x) const {
  const auto above =
      std::partition_point(atoms_.begin(), atoms_.end(), [&](const Atom& atom) { return atom.position <= x; });
  return atoms_below_[above - atoms_.begin()];
}

Rational PointLaw::known_mass(const Rational& x) const {
  const auto atom =
      std::partition_point(atoms_.begin(), atoms_.end(), [&](const Atom& each) { return each.position < x; });
  return atom != atoms_.end() && atom->position == x ? atom->mass : 0;
}

long PointLaw::deepest(const Rational& x) const { return sufficient_bits(*equation_, x.height_bits()) / 2; }

const std::optional<Rational>& PointLaw::mass_at(const Rational& x) const {
  return masses_.get(x, [&]() -> std::optional<Rational> {
    const WorkLimit limit = WorkLimit::for_point();
    for (long depth = first_depth; depth <= deepest(x); depth *= 2) {
      const Rational y = distance_at_depth(x, depth);
      const std::optional<TrueSolution> solution = solve_with_enough_bits(x, y);
      if (solution && -solution->transform().imag().lower() * y < known_mass(x) + level()) return known_mass(x);
    }
    return std::nullopt;
  });
}

std::optional<TrueSolution> PointLaw::solve(const Real& x, const Rational& imag, int bits) const {
  if (imag.is_zero() && x.exact() != nullptr && known_mass(*x.exact()) > 0) return std::nullopt;
  return enclose_solution(*equation_, ComplexBall(x.enclose(bits), Ball(imag, bits)));
}

std::optional<TrueSolution> PointLaw::solve_with_enough_bits(const Rational& x, const Rational& imag) const {
  for (int bits = first_probe_bits;; bits *= 2) {
    std::optional<TrueSolution> solution = solve(x, imag, bits);
    if (solution || bits >= sufficient_bits(*equation_, x.height_bits() + imag.height_bits())) return solution;
  }
}

/// Im of the potential counts the negative eigenvalues of x J - K: those of x - a, and those of the rest of the pencil.
Enclosure PointLaw::cdf_of(const TrueSolution& solution) const {
  const int bits = solution.variables.back().bits();
  const Ball negatives = enclose_potential(equation_->enclosed(bits), solution).imag() / Ball::pi(bits);
  const Enclosure& rest = inverses_->negative_share(bits);
  if (solution.is_outside && rest.exact && negatives.is_finite()) {
    const Rational count = ceil(negatives.lower() / level());
    if (count == floor(negatives.upper() / level())) return Enclosure::exactly(1 + *rest.exact - count * level(), bits);
  }
  return Enclosure::of(1 + rest.ball - negatives);
}

Enclosure PointLaw::enclose_cdf(const Real& x, int bits) const {
  const WorkLimit limit = WorkLimit::for_point(bits);
  if (const std::optional<TrueSolution> solution = solve(x, 0, bits)) return cdf_of(*solution);
  const Ball range = x.enclose(bits);
  if (!range.is_finite()) return {};
  const Rational least = x.exact() != nullptr ? *x.exact() : range.lower();
  const Rational most = x.exact() != nullptr ? *x.exact() : range.upper();
  const Rational distance = distance_at_depth(range.contains(0) ? 0 : least, bits / 4);
  // Beside an atom each bit of depth can cost more than four of precision, and then more `bits` alone would never do.
  const auto beside = [&](const Rational& point) {
    std::optional<TrueSolution> solution = solve(point, 0, bits);
    return solution ? std::move(solution) : solve(point, 0, 2 * bits);
  };
  const std::optional<TrueSolution> below = beside(least - distance);
  const std::optional<TrueSolution> above = below ? beside(most + distance) : std::nullopt;
  if (!above) return Enclosure::unknown("the points beside x could not be certified");

  const Enclosure lower = cdf_of(*below);
  const Enclosure upper = cdf_of(*above);
  const Rational before = known_mass_up_to(least) - known_mass_up_to(least - distance);
  const Rational after = known_mass_up_to(most + distance) - known_mass_up_to(most);
  if (lower.exact && upper.exact && *lower.exact + before == *upper.exact - after) {
    return Enclosure::exactly(*upper.exact - after, bits);
  }
  return Enclosure::of(hull(lower.ball + Ball(before, bits), upper.ball - Ball(after, bits)));
}

Ball PointLaw::enclose_log_distance(const Real& x, int bits) const {
  const std::optional<TrueSolution> solution = solve(x, 0, bits);
  if (!solution) return Ball::indeterminate();
  return enclose_potential(equation_->enclosed(bits), *solution).real() - inverses_->log_determinant(bits);
}

std::optional<Probe> PointLaw::probe(const Rational& x, int least_bits) const {
  if (known_mass(x) > 0) return std::nullopt;
  if (is_nonnegative_ && x < 0) return Probe{x, Enclosure::exactly(0, first_probe_bits), Ball()};
  for (int bits = std::max(first_probe_bits, least_bits);; bits *= 2) {
    WorkLimit::check();
    if (const std::optional<TrueSolution> solution = solve(x, 0, bits)) {
      Probe probe{x, cdf_of(*solution), -solution->transform().imag() / Ball::pi(bits)};
      const Rational atoms = known_mass_up_to(x);
      probe.mass.ball -= Ball(atoms, bits);
      if (probe.mass.exact) *probe.mass.exact -= atoms;
      if (probe.is_inside() ? !may_hold_level(probe.mass.ball, level()) : probe.mass.exact.has_value()) return probe;
    }
    if (bits >= sufficient_bits(*equation_, x.height_bits())) return std::nullopt;
  }
}

std::optional<std::pair<Probe, Probe>> PointLaw::probe_beside(const Rational& x, long depth) const {
  std::optional<Probe> below = probe(x - distance_at_depth(x, depth));
  std::optional<Probe> above = below ? probe(x + distance_at_depth(x, depth)) : std::nullopt;
  return above ? std::optional(std::pair(*std::move(below), *std::move(above))) : std::nullopt;
}

std::vector<Rational> PointLaw::gap_values(const Probe& a, const Probe& b) const {
  const Rational least = a.mass.ball.lower();
  const Rational most = b.mass.ball.upper();
  std::vector<Rational> values;
  for (Rational value = ceil(least / level()) * level(); value <= most && values.size() < 2; value += level()) {
    values.push_back(value);
  }
  if (values.empty()) return values;

  const std::set<Rational>& inertias = inertias_.get(0, [&] { return equation_->layout().inertias(); });
  const std::optional<Rational>& rest = inverses_->negative_share(first_probe_bits).exact;
  if (inertias.empty() || !rest) return values;
  const auto& sites = atom_sites_.get(0, [&] { return atom_sites(equation_->algebra(), value_); });
  const auto is_apart = [&](const Ball& site) {
    return site.is_finite() && (site.upper() < a.x || b.x < site.lower());
  };
  if (!sites || !std::ranges::all_of(*sites, is_apart)) return values;
  values.clear();
  const Rational whole = 1 + *rest - known_mass_up_to(a.x);
  const auto end = std::reverse_iterator(inertias.lower_bound(whole - most));
  for (auto each = std::reverse_iterator(inertias.upper_bound(whole - least)); each != end && values.size() < 2;
       ++each) {
    values.push_back(whole - *each);
  }
  return values;
}

bool PointLaw::is_isolated(const Rational& x) const {
  return isolated_.get(x, [&] {
    const WorkLimit limit = WorkLimit::for_point();
    for (long depth = first_depth; depth <= deepest(x); depth *= 2) {
      const auto sides = probe_beside(x, depth);
      if (sides && sides->first.mass.exact && sides->first.mass.exact == sides->second.mass.exact) return true;
    }
    return false;
  });
}

std::string PointLaw::describe_obstacle(const Rational& x) const {
  const WorkLimit limit = WorkLimit::for_point();
  const long depth = 4 * first_depth + 2 * equation_->depth_bits();
  const auto sides = probe_beside(x, depth);
  if (!sides) return "no solution of the equation could be certified at x or beside it";
  const auto& [below, above] = *sides;
  if (known_mass(x) > 0) {
    return below.is_inside() && above.is_inside() ? "x is on an atom inside a bulk"
                                                  : "x is on an atom at an edge of a bulk";
  }
  if (is_less(above.mass.ball - below.mass.ball, Ball(level(), first_probe_bits) / 2) != Truth::yes) {
    return "x seems to be on an atom, which the ranks of the factors do not prove";
  }
  if (below.is_inside() != above.is_inside()) return "x is on an edge of the support, or too near one to tell";
  if (!below.is_inside()) return "x is in a gap, but the equation is singular there";
  return "x is on a cusp or another singular point inside the support, or too near one to tell";
}

const std::optional<Rational>& PointLaw::radius() const {
  return radius_.get(0, [&]() -> std::optional<Rational> {
    constexpr long steps_per_octave = 8;
    if (!is_bounded()) return std::nullopt;
    const WorkLimit work("the search for a bound on the support", "values at single points do not need one");
    // An odd factor keeps the trials off the short fractions at which edges and atoms tend to be.
    const auto trial = [](long step) {
      const long part = (step % steps_per_octave + steps_per_octave) % steps_per_octave;
      return ldexp(Rational(4133 + 512 * part, 4096), (step - part) / steps_per_octave);
    };
    const auto has_below = [&](const Rational& x, const Rational& mass) {
      const std::optional<Probe> point = probe(x);
      return point && point->mass.exact && *point->mass.exact + known_mass_up_to(x) == mass;
    };
    const auto is_bound = [&](long step) { return has_below(trial(step), 1) && has_below(-trial(step), 0); };
    // No product of the numbers in a pencil goes further than this.
    const long limit = steps_per_octave * static_cast<long>(2 * max_nodes) * (equation_->height_bits() + 2);
    long low = 0;
    long high = 0;
    if (is_bound(0)) {
      if (known_mass(0) == 1) return trial(0);
      for (low = -steps_per_octave; low > -limit && is_bound(low); low *= 2) high = low;
    } else {
      for (high = steps_per_octave; !is_bound(high); high *= 2) {
        if ((low = high) > limit) return std::nullopt;
      }
    }
    while (high - low > 1) (is_bound((low + high) / 2) ? high : low) = (low + high) / 2;
    return trial(high);
  });
}

}  // namespace rmtcert::detail::matrix
