// The transform and the singular points of a matrix expression's law.
#include "laws/matrix/model.hpp"

#include "laws/matrix/structure.hpp"
#include "laws/matrix/support.hpp"
#include "laws/matrix/words.hpp"
#include "numeric/floating_point_guard.hpp"

namespace rmtcert::detail::matrix {

const MatrixModel::Rotated& MatrixModel::rotated() const {
  if (const Rotated* known = known_rotated_) return *known;
  const FloatingPointGuard guard;
  known_rotated_ = &rotated_.get(0, [&] {
    Algebra algebra = program_.algebra;
    const Sum& given = program_.value;
    const std::optional<Sum> value = is_self_adjoint(algebra, given) ? given : self_adjoint_rotation(algebra, given);
    if (!value) {
      throw expression::TextError(
          program_.place,
          "the expression is not self-adjoint as written, nor is any rotation of its factors, so "
          "its eigenvalues need not be real; write it in a form such as F*S*F' or T + T'");
    }
    InvertedLaws known;
    auto law = std::make_shared<const PointLaw>(algebra, *value, known);
    prove_inverses(algebra, program_.cancelled);
    return Rotated{std::move(algebra), *value, value->rows / given.rows, std::move(law)};
  });
  return *known_rotated_;
}

std::vector<std::string> MatrixModel::notes() const {
  (void)rotated();  // a quantity is refused when it is made, and not at its first point
  return program_.notes;
}

Rational MatrixModel::mass_at_zero(const Rational& rotated_mass) const {
  return 1 - rotated().share * (1 - rotated_mass);
}

ComplexBall MatrixModel::unrotated(const ComplexBall& z, const ComplexBall& g) const {
  const Rational& share = rotated().share;
  return share == 1 ? g : g * Ball(share, z.bits()) + Ball(1 - share, z.bits()) / z;
}

bool MatrixModel::is_exhausted(const Real& x, const Rational& imag, int bits) const {
  return bits >= sufficient_bits(law().equation(), x.height_bits() + imag.height_bits());
}

std::optional<Rational> MatrixModel::bulks_up_to_edge(const Real& x) const {
  const Support* const support = known_support_;
  if (support == nullptr || x.exact() != nullptr) return std::nullopt;
  Rational below;
  for (const Bulk& bulk : support->bulks) {
    if (x.is_same(bulk.left)) return below;
    below += bulk.mass;
    if (x.is_same(bulk.right)) return below;
  }
  return std::nullopt;
}

/// The rotated expression has an atom at 0 that this one lacks. G falls through a gap, so its neighbours enclose it.
Transform MatrixModel::enclose_at_cancelled_atom(int bits) const {
  if (!law().is_isolated(0)) return {.reason = law().describe_obstacle(0), .is_last = true};
  const int work_bits = 4 * bits;  // for the two poles that cancel
  const Rational distance = ldexp(Rational(1), -bits);
  const Enclosure below = enclose_cdf(-distance, work_bits);
  if (!below.exact || below.exact != enclose_cdf(distance, work_bits).exact) return {};
  const auto beside = [&](const Rational& x) { return enclose_stieltjes(x, 0, work_bits).g.real(); };
  return {ComplexBall(hull(beside(-distance), beside(distance)))};
}

Transform MatrixModel::enclose_stieltjes(const Real& x, const Rational& imag, int bits) const try {
  if (imag.is_zero() && x.is_zero() && rotated().share != 1) return enclose_at_cancelled_atom(bits);
  if (imag.is_zero() && bulks_up_to_edge(x)) return {.reason = "x is on an edge of the support", .is_last = true};
  if (const std::optional<TrueSolution> solution = law().solve(x, imag, bits)) {
    return {unrotated(solution->variables.back(), solution->transform())};
  }
  if (x.is_interval()) return {.reason = "the interval is too wide, or holds a singular point", .is_last = true};
  const Ball point = x.enclose(bits);
  if (!imag.is_zero() || !is_exhausted(x, imag, bits) || !point.is_finite()) {
    return {.reason = "no solution of the equation could be certified"};
  }
  const Rational exact = x.exact() != nullptr ? *x.exact() : point.contains(0) ? 0 : point.midpoint().lower();
  return {.reason = obstacles_.get(exact, [&] { return law().describe_obstacle(exact); }), .is_last = true};
} catch (const UndecidedError& error) {
  return {.reason = error.what(), .is_last = true};
}

bool MatrixModel::stieltjes_equals(const Rational& x, const Rational& /*imag*/, Part part, const Rational& candidate,
                                   int /*bits*/) const {
  return x.is_zero() && part == Part::real && candidate.is_zero() && is_odd(program_.value);
}

std::optional<Rational> MatrixModel::atom() const {
  const std::optional<Rational>& mass = law().mass_at(0);
  return mass ? std::optional(mass_at_zero(*mass)) : std::nullopt;
}

std::optional<Singularity> MatrixModel::singularity_at(const Rational& x) const {
  const Rational mass = law().known_mass(x);
  if ((x.is_zero() ? mass_at_zero(mass) : mass) <= 0) return std::nullopt;
  Singularity atom{.kind = "an atom", .density = Enclosure::exactly(0, Ball::default_bits)};
  if (law().is_isolated(x)) return atom;
  // Where the rotation alone makes the atom, the density is that of the rotated expression.
  constexpr int density_bits = 512;
  const std::optional<TrueSolution> solution = law().solve(x, 0, density_bits);
  atom.reason =
      obstacles_.get(x, [&] { return solution ? "x is on an atom inside a bulk" : law().describe_obstacle(x); });
  atom.density = {.reason = atom.reason, .is_last = true};
  if (solution)
    atom.density.ball = -solution->transform().imag() * Ball(rotated().share, density_bits) / Ball::pi(density_bits);
  return atom;
}

bool MatrixModel::has_costly_support() const {
  constexpr long few_levels = 50;  // each costs the search some points, and a quantile takes about as many as these
  return law().level() * few_levels < 1;
}

std::vector<Atom> MatrixModel::known_atoms() const {
  std::map<Rational, Rational> masses{{0, mass_at_zero(0)}};
  for (const Atom& atom : law().known_atoms()) masses[atom.position] += atom.mass * rotated().share;
  std::vector<Atom> atoms;
  for (const auto& [position, mass] : masses) {
    if (mass > 0) atoms.push_back({position, mass});
  }
  return atoms;
}

/// The search sets its own precision for each point, so it has no use for a cap.
const Support& MatrixModel::support(int /*max_bits*/) const {
  const FloatingPointGuard guard;
  const auto& outcome = support_.get(0, [&]() -> std::variant<std::string, Support> {
    try {
      Support support = prove_support(rotated().law);
      support.atoms = known_atoms();
      for (Bulk& bulk : support.bulks) bulk.mass *= rotated().share;
      return support;
    } catch (const UndecidedError& error) {
      return error.what();
    }
  });
  if (const auto* reason = std::get_if<std::string>(&outcome)) throw UndecidedError(*reason);
  return *(known_support_ = &std::get<Support>(outcome));
}

std::vector<Ball> MatrixModel::evidence(const ComplexBall& z, const ComplexBall& /*g*/) const {
  const DysonEquation& equation = law().equation();
  const std::optional<TrueSolution> solution = enclose_solution(equation, z.imag().is_negative() ? conj(z) : z);
  return {solution ? as_magnitude(enclose_residual(equation.enclosed(z.bits()), *solution)) : Ball::indeterminate()};
}

std::vector<std::complex<double>> MatrixModel::estimate_roots(const ComplexBall& z) const {
  constexpr int starts = 24;
  constexpr std::size_t most_unknowns = 30;  // beyond this a random start seldom finds any root, and costs too much
  const DysonEquation& equation = law().equation();
  std::vector<std::complex<double>> roots;
  if (equation.layout().unknown_count > most_unknowns) return roots;
  for (Candidate& root : guess_roots(equation, z, starts)) {
    root.unknowns.push_back(z);
    roots.push_back(
        to_rough(unrotated(z, equation.enclosed(z.bits()).image(root.unknowns, 0, Ball::default_bits).g[0](0, 0))));
  }
  return roots;
}

}  // namespace rmtcert::detail::matrix
