#include "laws/breaks.hpp"

#include "laws/problems.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {

std::vector<Real> singular_points(const LawModel& model) { return model.singular_points(); }

std::vector<Real> cdf_jumps(const LawModel& model) {
  // A law that is singular at 0 at most is spared the search for its support.
  const auto* gram = dynamic_cast<const GramModel*>(&model);
  if (gram != nullptr && !gram->atom()) throw UndecidedError("whether the law has an atom is not proved");
  std::vector<Real> jumps;
  for (const Atom& atom : gram != nullptr ? atom_at_zero(*gram->atom()) : support_of(model).atoms) {
    jumps.emplace_back(atom.position);
  }
  return jumps;
}

std::vector<Real> quantile_jumps(const LawModel& model) {
  constexpr int order_bits = 256;
  const std::vector<Bulk> rows = support_of(model).rows();
  // The quantile of a non-negative law starts from 0.
  Real reached = model.is_nonnegative() ? 0 : rows.front().left;
  Rational below;
  std::vector<Real> jumps;
  bool follows_bulk = false;
  for (const Bulk& row : rows) {
    const Ball gap = (row.left - reached).enclose(order_bits);
    // Two bulks never touch, however close they are.
    const bool is_gap = gap.is_positive() || (!row.is_atom() && follows_bulk);
    if (!is_gap && !gap.is_zero() && !gap.is_negative()) throw UndecidedError("an atom could not be told from an edge");
    if (is_gap) jumps.emplace_back(below);
    if (is_gap || !row.is_atom()) {
      reached = row.right;
      follows_bulk = !row.is_atom();
    }
    below += row.mass;
  }
  return jumps;
}

}  // namespace rmtcert::detail
