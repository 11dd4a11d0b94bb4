// The distribution function, the moments and the log-determinant of a matrix expression's law.
#include <bit>

#include "laws/matrix/model.hpp"
#include "laws/matrix/moments.hpp"
#include "laws/matrix/structure.hpp"

namespace rmtcert::detail::matrix {

Enclosure MatrixModel::enclose_cdf(const Real& x, int bits) const try {
  const Ball point = x.enclose(bits);
  if (std::optional<Rational> mass = bulks_up_to_edge(x)) {
    for (const Atom& atom : known_support_.load()->atoms) {
      if (point.contains(atom.position))
        return {.reason = "the edge cannot be told from an atom", .is_last = is_exhausted(x, 0, bits)};
      if (atom.position < point.lower()) *mass += atom.mass;
    }
    return Enclosure::exactly(*mass, bits);
  }
  Enclosure cdf = law().enclose_cdf(x, bits);
  if (const Rational& share = rotated().share; share != 1) {
    if (!x.is_zero() && !point.is_nonzero()) return Enclosure::unknown("x could not be told from 0");
    const Rational step = point.is_negative() ? 0 : 1 - share;
    cdf = cdf.exact ? Enclosure::exactly(*cdf.exact * share + step, bits)
                    : Enclosure{.ball = cdf.ball * Ball(share, bits) + Ball(step, bits), .reason = cdf.reason};
  }
  // Points on both sides narrow nothing at the lowest edge, where the value is 0, or at an atom of unknown mass.
  constexpr long jump_bits = 4;
  const bool is_stuck = !cdf.exact && (!cdf.ball.is_nonzero() || cdf.ball.accurate_bits() < jump_bits);
  if (is_stuck && x.exact() != nullptr && is_exhausted(x, 0, bits) && !law().solve(x, 0, bits)) {
    cdf.reason = obstacles_.get(*x.exact(), [&] { return law().describe_obstacle(*x.exact()); });
    cdf.is_last = true;
  }
  return cdf;
} catch (const UndecidedError& error) {
  return {.reason = error.what(), .is_last = true};
}

Enclosure MatrixModel::enclose_moment(long order, int bits) const try {
  if (order > max_matrix_order) {
    throw InputError("`order` must be at most " + std::to_string(max_matrix_order) + " for a matrix expression");
  }
  const auto& [algebra, value, share, points] = rotated();
  if (!points->is_bounded()) return {.reason = unbounded_reason, .is_last = true};
  if (order % 2 == 1 && is_odd(value)) return Enclosure::exactly(0, bits);
  // Orders share a table, whose length depends on the order alone.
  const auto last = static_cast<long>(std::bit_ceil(static_cast<unsigned long>(order)));
  if (const std::optional<long> degree = degree_of(value)) {
    const auto& exact = exact_moments_.get(last, [&] { return exact_moments(law().equation(), *degree, last); });
    if (exact) return Enclosure::exactly((*exact)[order] * share, bits);
  }
  if (!points->radius()) return {.reason = "no bound on the support could be proved", .is_last = true};
  const long shared = std::max<long>(last, bits / 2);  // the lower orders cost no more points
  const auto& table =
      moments_.get({shared, bits}, [&] { return enclose_moments(law(), *law().radius(), shared, bits); });
  Enclosure moment = Enclosure::of(table[order] * Ball(share, bits));
  if (moment.ball.contains(0) && is_exhausted(0, 0, 2 * bits)) {
    moment.reason = "the moment could not be told from zero";
    moment.is_last = true;
  }
  return moment;
} catch (const UndecidedError& error) {
  return {.reason = error.what(), .is_last = true};
}

Enclosure MatrixModel::enclose_logdet(const Real& gamma, int bits) const try {
  const Real x = 0 - gamma;
  const Rational& share = rotated().share;
  if (!is_nonnegative()) {
    const std::optional<Singularity> atom = x.exact() != nullptr ? singularity_at(*x.exact()) : std::nullopt;
    const Enclosure cdf = enclose_cdf(x, bits);
    const Rational own = !atom         ? 0
                         : x.is_zero() ? mass_at_zero(law().known_mass(0))
                                       : law().known_mass(*x.exact()) * share;
    if (cdf.exact ? *cdf.exact > own : !atom && cdf.ball.is_positive()) {
      throw InputError("`gamma` is too small: the law has mass below minus `gamma`, where the logarithm is not real");
    }
    if (!cdf.exact)
      return {.reason = "minus gamma could not be proved to lie below the support", .is_last = cdf.is_last};
    if (atom) return {.infinity = -1, .note = "the law has an atom at minus gamma"};
  }
  if (x.is_zero() && share != 1) {
    // The two logarithms of gamma cancel. The integral rises and is concave in gamma, with the slope -G(0) at 0.
    const Rational near = ldexp(Rational(1), -bits);
    const Transform slope = enclose_stieltjes(x, 0, bits);
    return {.ball = enclose_logdet(near, 4 * bits).ball.widened(abs(slope.g) * Ball(near, bits)),
            .reason = slope.reason,
            .is_last = slope.is_last};
  }
  const Ball integral = law().enclose_log_distance(x, bits);
  if (!integral.is_finite() && is_exhausted(x, 0, bits)) {
    return {.reason = "minus gamma is on an edge of the support, or 0 is on an edge of what is inverted",
            .is_last = true};
  }
  return Enclosure::of(share == 1 ? integral
                                  : integral * Ball(share, bits) + log(abs(x.enclose(bits))) * Ball(1 - share, bits));
} catch (const UndecidedError& error) {
  return {.reason = error.what(), .is_last = true};
}

}  // namespace rmtcert::detail::matrix
