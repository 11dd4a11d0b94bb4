#include "laws/matrix/inverses.hpp"

#include "laws/matrix/point_law.hpp"
#include "laws/matrix/structure.hpp"
#include "laws/matrix/words.hpp"

namespace rmtcert::detail::matrix {
namespace {

/// Whether the inverse is proved bounded. Throws unless it is proved to exist, which is to have no atom at 0.
bool prove_inverse(const PointLaw& law, const expression::Place& place) {
  if (const Rational mass = law.known_mass(0); mass > 0) {
    throw expression::TextError(place, "the matrix to be inverted is singular: by its sizes, a share of at least " +
                                           mass.to_string() + " of its eigenvalues is 0");
  }
  if (const std::optional<TrueSolution> solution = law.solve_with_enough_bits(0, 0)) return solution->is_outside;
  if (law.mass_at(0) == Rational()) return false;
  throw expression::TextError(place, "the matrix to be inverted seems singular: it could not be proved invertible");
}

}  // namespace

Inverses::Inverses(Algebra& algebra, const Pencil& pencil, InvertedLaws& known)
    : known_share_(pencil.unit_pairs / pencil.sizes[0]) {
  for (const auto& [value, is_pair, place] : pencil.pivots) {
    const Rational share = value.rows / pencil.sizes[0];
    if (value.is_fixed()) {
      const Rational& number = numbers_.emplace_back(algebra.rational(algebra.fixed(value)).value(), share).first;
      if (number < 0) known_share_ += share;
      continue;
    }
    const bool is_squared = is_pair && !is_self_adjoint(algebra, value);
    const Sum inverted = is_squared ? algebra.multiply(value, algebra.adjoint(value)) : value;
    auto& [law, is_bounded] = known[inverted.key];
    if (!law) {
      law = std::make_shared<const PointLaw>(algebra, inverted, known);
      is_bounded = prove_inverse(*law, place) && law->is_bounded();
    }
    are_bounded_ = are_bounded_ && is_bounded;
    const int sign = is_pair ? 0 : law->is_nonnegative() ? 1 : sign_by_norm(algebra, value);
    if (is_pair || sign < 0) known_share_ += share;
    inverted_.push_back({law, is_pair || sign != 0 ? 0 : share, is_pair && !is_squared ? 2 * share : share});
  }
}

bool prove_inverses(Algebra algebra, const std::vector<Pivot>& pivots) {
  InvertedLaws known;
  return Inverses(algebra, {.sizes = {1}, .pivots = pivots}, known).are_bounded();
}

const Enclosure& Inverses::negative_share(int bits) const {
  return negative_shares_.get(bits, [&] {
    Enclosure total = Enclosure::exactly(known_share_, bits);
    for (const Inverted& each : inverted_) {
      if (each.signed_share.is_zero()) continue;
      const Enclosure below = each.law->enclose_cdf(0, bits);
      total.ball += below.ball * Ball(each.signed_share, bits);
      total.exact =
          total.exact && below.exact ? std::optional(*total.exact + *below.exact * each.signed_share) : std::nullopt;
    }
    return total;
  });
}

Ball Inverses::log_determinant(int bits) const {
  Ball total;
  for (const auto& [number, share] : numbers_) total += log(Ball(abs(number), bits)) * Ball(share, bits);
  for (const Inverted& each : inverted_) total += each.law->enclose_log_distance(0, bits) * Ball(each.log_share, bits);
  return total;
}

}  // namespace rmtcert::detail::matrix
