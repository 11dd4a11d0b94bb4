#include "ridge/exact_repair.hpp"

#include <algorithm>

#include "population/dense/rational_matrix.hpp"
#include "population/dense/source.hpp"
#include "ridge/exact_curve.hpp"

#include <flint/fmpz_poly.h>

#include RMTCERT_ARB(arb_fmpz_poly.h)

namespace rmtcert::detail {
namespace {

/// The eigenvalues that an irreducible factor holds, and the factor, with its argument negated.
struct EigenvalueFamily {
  Polynomial factor;
  long multiplicity;
  std::vector<Ball> eigenvalues;
};

/// From a factor of det(x + Omega), whose roots are real. None has a ball that holds 0, unless it is exactly 0.
EigenvalueFamily family_of(const Polynomial& factor, long multiplicity) {
  constexpr int root_bits = 256;  // eigenvalues that agree further than this are left to the enclosures
  EigenvalueFamily family{.multiplicity = multiplicity};
  fmpq_poly_rescale(family.factor.get(), factor.get(), Rational(-1).get());
  fmpz_poly_t integers;
  fmpz_poly_init(integers);
  fmpq_poly_get_numerator(integers, family.factor.get());
  acb_ptr roots = _acb_vec_init(factor.degree());
  arb_fmpz_poly_complex_roots(roots, integers, 0, root_bits);
  for (long k = 0; k < factor.degree(); ++k)
    arb_set(family.eigenvalues.emplace_back(Ball::zero(root_bits)).get(), acb_realref(roots + k));
  _acb_vec_clear(roots, factor.degree());
  fmpz_poly_clear(integers);
  return family;
}

/// Whether an eigenvalue stays, and is not zero. `all` has every eigenvalue as often as it occurs.
Truth is_kept(const Ball& eigenvalue, long multiplicity, const std::vector<Ball>& all,
              const DenseCovariance& covariance) {
  if (eigenvalue.is_zero() || (covariance.is_clipped() && eigenvalue.is_negative())) return Truth::no;
  const auto count = [&](auto condition) { return static_cast<std::size_t>(std::ranges::count_if(all, condition)); };
  const std::size_t above = count([&](const Ball& other) { return is_less(eigenvalue, other) == Truth::yes; });
  const std::size_t alike = count([&](const Ball& other) { return eigenvalue.overlaps(other); });
  const std::size_t rank = covariance.kept_rank().value_or(all.size());
  if (!eigenvalue.is_nonzero() || alike != static_cast<std::size_t>(multiplicity)) return Truth::unknown;
  return above + alike <= rank ? Truth::yes : (above >= rank ? Truth::no : Truth::unknown);
}

struct RationalSplit {
  Polynomial kept = 1;
  Polynomial dropped = 1;
  bool changes_matrix = false;
  bool keeps_negative = false;
};

std::optional<RationalSplit> split_spectrum(const RationalMatrix& omega, const DenseCovariance& covariance) {
  std::vector<EigenvalueFamily> families;
  std::vector<Ball> all(covariance.source().dead().size());
  for (const auto& [factor, multiplicity] : omega.shifted_determinant().factors()) {
    for (const Ball& eigenvalue : families.emplace_back(family_of(factor, multiplicity)).eigenvalues)
      all.insert(all.end(), multiplicity, eigenvalue);
  }
  RationalSplit split;
  for (const EigenvalueFamily& family : families) {
    const Truth fate = is_kept(family.eigenvalues.front(), family.multiplicity, all, covariance);
    for (const Ball& eigenvalue : family.eigenvalues) {
      if (fate == Truth::unknown || is_kept(eigenvalue, family.multiplicity, all, covariance) != fate) return {};
      split.changes_matrix = split.changes_matrix || (fate == Truth::no && !eigenvalue.is_zero());
      split.keeps_negative = split.keeps_negative || (fate == Truth::yes && eigenvalue.is_negative());
    }
    Polynomial& side = fate == Truth::yes ? split.kept : split.dropped;
    side = side * family.factor;
  }
  return split;
}

/// P times `columns`, which has a row for each live row, where P projects on the kept eigenvectors.
RationalMatrix kept_part(const RationalMatrix& omega, const RationalSplit& split, const Array& columns) {
  RationalMatrix whole(columns);
  // The polynomial of lower degree is much the cheaper.
  if (split.kept.degree() <= split.dropped.degree()) return omega.null_projector(split.kept) * whole;
  const RationalMatrix dropped = omega.null_projector(split.dropped) * whole;
  for (std::size_t i = 0; i < columns.rows(); ++i) {
    for (std::size_t j = 0; j < columns.columns(); ++j) whole.add(i, j, -dropped(i, j));
  }
  return whole;
}

}  // namespace

std::optional<ExactRepair> repair_exactly(const DenseCovariance& covariance, std::optional<Target> target) {
  const Array* given = small_exact_matrix(covariance, target ? &*target : nullptr);
  if (given == nullptr) return std::nullopt;
  RationalMatrix omega(*given);
  const std::optional<RationalSplit> split = split_spectrum(omega, covariance);
  if (!split) return std::nullopt;

  const std::size_t size = covariance.size();
  const std::vector<std::size_t>& live = covariance.source().live();
  // Observed labels are in the range of the matrix as given.
  if (target && target->form == Target::Form::general && covariance.kept_rank() &&
      (split->changes_matrix || !target->is_observed)) {
    std::vector<Rational> cross;
    for (const std::size_t row : live) cross.push_back((*target->vector.exact())[row]);
    const RationalMatrix projected = kept_part(omega, *split, cross);
    cross.assign(size, 0);
    for (std::size_t i = 0; i < live.size(); ++i) cross[live[i]] = projected(i, 0);
    target->vector = Array(std::move(cross));
  }
  if (split->changes_matrix) omega = kept_part(omega, *split, *given);
  std::vector<Rational> entries(size * size);
  for (std::size_t i = 0; i < live.size(); ++i) {
    for (std::size_t j = 0; j < live.size(); ++j) entries[live[i] * size + live[j]] = omega(i, j);
  }
  const DenseCovariance repaired(Array(std::move(entries), size));
  return ExactRepair{split->keeps_negative ? repaired : repaired.clipped(), std::move(target)};
}

}  // namespace rmtcert::detail
