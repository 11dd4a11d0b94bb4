#include "laws/law_model.hpp"

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

std::string lacks(const std::string& what) { return "this law has no proof of its " + what; }

Enclosure lacking(const std::string& what) { return {.reason = lacks(what), .is_last = true}; }

}  // namespace

std::vector<Bulk> Support::rows() const {
  constexpr int order_bits = 128;  // an atom that this cannot tell from an edge counts as a tie
  std::vector<Bulk> merged;
  auto bulk = bulks.begin();
  for (const Atom& atom : atoms) {
    for (; bulk != bulks.end() && (bulk->left - atom.position).enclose(order_bits).is_negative(); ++bulk) {
      merged.push_back(*bulk);
    }
    merged.push_back({atom.position, atom.position, atom.mass});
  }
  merged.insert(merged.end(), bulk, bulks.end());
  return merged;
}

std::vector<Real> LawModel::singular_points() const { throw UndecidedError(lacks("singular points")); }

const Support& LawModel::support(int /*max_bits*/) const { throw UndecidedError(lacks("support")); }

bool LawModel::stieltjes_equals(const Rational& /*x*/, const Rational& /*imag*/, Part /*part*/,
                                const Rational& /*candidate*/, int /*bits*/) const {
  return false;
}

Enclosure LawModel::enclose_cdf(const Real& /*x*/, int /*bits*/) const { return lacking("distribution function"); }

Enclosure LawModel::enclose_moment(long /*order*/, int /*bits*/) const { return lacking("moments"); }

Enclosure LawModel::enclose_logdet(const Real& /*gamma*/, int /*bits*/) const { return lacking("log-determinant"); }

ComplexBall LawModel::residual(const ComplexBall& /*z*/, const ComplexBall& /*g*/) const {
  return ComplexBall::indeterminate();
}

std::optional<Singularity> GramModel::singularity_at(const Rational& x) const {
  if (!x.is_zero()) return std::nullopt;
  const std::optional<Rational> mass = atom();
  const std::optional<bool> is_hard = has_hard_edge();
  if (mass == Rational() && is_hard == false) return std::nullopt;

  const std::string reason = "the law at 0 depends on whether zeta = eta, which is not proved";
  Singularity result{.reason = reason, .density = {.reason = reason, .is_last = true}};
  if (is_hard == false) result.density = Enclosure::exactly(0, Ball::default_bits);
  if (is_hard == true) result = {"a hard edge", reason, {.infinity = 1, .note = "a hard edge"}};
  if (mass > Rational()) result.kind = "an atom";
  return result;
}

std::vector<Real> GramModel::singular_points() const {
  const std::optional<Singularity> singularity = singularity_at(0);
  if (singularity && singularity->kind.empty()) throw UndecidedError(singularity->reason);
  return singularity ? std::vector<Real>{0} : std::vector<Real>();
}

Enclosure unproved_at_zero(const LawModel& model) {
  const std::optional<Singularity> singularity = model.singularity_at(0);
  return singularity ? Enclosure{.reason = singularity->reason, .is_last = true} : lacking("mass at 0");
}

std::vector<Atom> atom_at_zero(const Rational& mass) {
  std::vector<Atom> atoms;
  if (mass > 0) atoms.push_back({0, mass});
  return atoms;
}

Ball as_magnitude(Ball size) {
  if (size.is_finite()) arb_nonnegative_part(size.get(), size.get());
  return size;
}

}  // namespace rmtcert::detail
