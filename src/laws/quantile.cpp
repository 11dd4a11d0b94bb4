#include "laws/quantile.hpp"

#include "laws/problems.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

/// The search runs from the nearer end of the bulk, where the mass is close to a power of the distance.
class QuantileSearch {
 public:
  QuantileSearch(const LawModel& model, const Bulk& bulk, const Rational& below, const Rational& probability, int bits)
      : model_(model), bits_(bits), probability_(probability, bits) {
    const Ball left = bulk.left.enclose(bits);
    const Ball right = bulk.right.enclose(bits);
    const bool from_left = 2 * (probability - below) <= bulk.mass;
    bulk_ = hull(left, right);
    width_ = (right - left).midpoint();
    origin_ = (from_left ? left : right).midpoint();
    direction_ = from_left ? 1 : -1;
    target_ = Ball(from_left ? probability - below : below + bulk.mass - probability, bits);
  }

  [[nodiscard]] Ball run() const {
    Ball near;
    Ball far = width_;
    constexpr int spare_steps = 100;  // beyond one bisection for each bit
    Ball distance = ldexp(width_, -1);
    for (int step = 0; step < spare_steps + bits_ && distance.is_positive(); ++step) {
      check_interrupt();
      const Ball x = (origin_ + direction_ * distance).midpoint();
      const Ball excess = direction_ * excess_at(x);
      const Ball density = -enclose_transform(model_, x.lower(), 0, bits_).g.imag() / Ball::pi(bits_);
      if (!excess.is_finite() && step > 0) break;
      if (!excess.is_finite()) {  // the middle of a symmetric law can be a cusp or an atom
        distance = (distance * Ball(Rational(6, 7), bits_)).midpoint();
        continue;
      }
      const Ball least = ldexp(max(abs(x), distance), 2 - bits_);  // the finest step that both can take
      if (!excess.is_nonzero() || is_less(abs(excess), least * density) == Truth::yes ||
          is_less(far - near, least) == Truth::yes) {
        return bracket(x, density.is_positive() ? ldexp(abs(excess) / density, 1) + least : least);
      }
      (excess.is_positive() ? far : near) = distance;

      // Newton's method on log(mass) against log(distance), and bisection where that leaves the bracket.
      const Ball mass = (target_ + excess).midpoint();
      distance = (distance * pow(target_ / mass, mass / (distance * density))).midpoint();
      if (is_less(near, distance) != Truth::yes || is_less(distance, far) != Truth::yes) {
        distance = (near.is_zero() ? ldexp(far, -2) : sqrt(near * far)).midpoint();
      }
    }
    return bulk_;
  }

 private:
  /// cdf(x) - probability.
  [[nodiscard]] Ball excess_at(const Ball& x) const {
    return enclose_distribution(model_, x.lower(), bits_).ball - probability_;
  }

  [[nodiscard]] Ball bracket(const Ball& x, const Ball& estimate) const {
    Ball radius = Ball(estimate.upper(), 30).midpoint();
    for (long growth = 2; growth < 2L * bits_; radius = ldexp(radius, growth), growth *= 2) {
      const Rational lower = (x - radius).lower();
      const Rational upper = (x + radius).upper();
      const auto cdf = [&](const Rational& point) { return enclose_distribution(model_, point, bits_).ball; };
      if (is_less(cdf(lower), probability_) == Truth::yes && is_less(probability_, cdf(upper)) == Truth::yes) {
        return hull(Ball(lower, bits_), Ball(upper, bits_));
      }
    }
    return bulk_;
  }

  const LawModel& model_;
  int bits_;
  Ball probability_;
  Ball bulk_;
  Ball width_;
  Ball origin_;
  Ball direction_;
  Ball target_;  ///< the mass between the origin and the quantile
};

/// The quantile in a bulk with `below` to its left, which the atoms after it in `rows` may cut into pieces.
/// Empty if it lies further right; `below` and `row` have then passed the bulk and its atoms.
std::optional<Enclosure> quantile_in_bulk(const LawModel& model, std::span<const Bulk> rows, std::size_t& row,
                                          Rational& below, const Rational& probability, int bits) {
  Bulk bulk = rows[row];
  while (row + 1 < rows.size() && rows[row + 1].is_atom() &&
         (rows[row + 1].left - bulk.right).enclose(bits).is_negative()) {
    const Bulk& atom = rows[++row];
    bulk.mass += atom.mass;
    const Ball above = enclose_distribution(model, atom.left, bits).ball - Ball(probability, bits);
    if (above.is_positive() && (Ball(atom.mass, bits) - above).is_positive()) return Enclosure::of(atom.left, bits);
  }
  if (probability < below + bulk.mass)
    return Enclosure::of(QuantileSearch(model, bulk, below, probability, bits).run());
  below += bulk.mass;
  return probability == below ? std::optional(Enclosure::of(bulk.right, bits)) : std::nullopt;
}

/// The position of an atom. If that cannot be told from the edge of a bulk beside it, the two may be in either order.
Enclosure atom_or_edge(std::span<const Bulk> rows, std::size_t row, int bits) {
  const Real& atom = rows[row].left;
  Enclosure result = Enclosure::of(atom, bits);
  const auto include = [&](const Real& edge, int side) {
    if (edge.exact() != nullptr || ((edge - atom).enclose(bits) * side).is_positive()) return;
    result = Enclosure::of(hull(result.ball, edge.enclose(bits)));
  };
  if (row > 0) include(rows[row - 1].right, -1);
  if (row + 1 < rows.size()) include(rows[row + 1].left, 1);
  return result;
}

Enclosure quantile_among(const LawModel& model, std::span<const Bulk> rows, const Rational& probability, int bits) {
  Rational below;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].is_atom()) {
      below += rows[row].mass;
      if (probability <= below) return atom_or_edge(rows, row, bits);
    } else if (probability.is_zero()) {
      return Enclosure::of(rows[row].left, bits);
    } else if (auto quantile = quantile_in_bulk(model, rows, row, below, probability, bits)) {
      return *std::move(quantile);
    }
  }
  throw std::logic_error("the masses of the law do not add up to 1");
}

/// The known atom whose jump is proved to hold the probability. A search would close in on it at a great cost.
std::optional<Rational> atom_holding(const LawModel& model, const Rational& probability, int bits) {
  const std::vector<Atom> atoms = model.known_atoms();
  std::optional<Rational> found;
  (void)std::ranges::partition_point(atoms, [&](const Atom& atom) {
    const Ball above = enclose_distribution(model, atom.position, bits).ball - Ball(probability, bits);
    if (above.is_positive() && (Ball(atom.mass, bits) - above).is_positive()) found = atom.position;
    return !above.is_positive();
  });
  return found;
}

/// With no use of the support. It succeeds where the distribution function rises through the probability.
Enclosure quantile_by_cdf(const LawModel& model, const Rational& probability, int bits) {
  if (const std::optional<Rational> atom = atom_holding(model, probability, bits))
    return Enclosure::exactly(*atom, bits);
  // These ends are off the short fractions at which edges and atoms tend to be.
  const Rational unit(4133, 4096);
  for (long reach = 0; reach <= bits && probability > 0 && probability < 1; reach = 2 * reach + 1) {
    const Rational right = ldexp(unit, reach);
    const Rational left = model.is_nonnegative() ? 0 : -right * unit;
    const Enclosure below = enclose_distribution(model, left, bits);
    if (below.is_last && !below.ball.is_finite()) break;
    if (is_less(below.ball, Ball(probability, bits)) == Truth::yes &&
        is_less(Ball(probability, bits), enclose_distribution(model, right, bits).ball) == Truth::yes) {
      return Enclosure::of(QuantileSearch(model, {left, right, 1}, 0, probability, bits).run());
    }
  }
  return Enclosure::of(Ball::indeterminate());
}

}  // namespace

Enclosure enclose_quantile(const LawModel& model, const Rational& probability, int bits) {
  if (model.is_nonnegative() && probability <= model.atom().value_or(0)) return Enclosure::exactly(0, bits);
  if (model.has_costly_support()) {
    Enclosure quantile = quantile_by_cdf(model, probability, bits);
    if (quantile.exact || quantile.ball.accurate_bits() > bits / 4) return quantile;
  }
  try {
    if (std::optional<PlacedBulk> own = model.is_nonnegative() ? model.bulk_holding(probability, bits) : std::nullopt) {
      std::size_t row = 0;
      return quantile_in_bulk(model, {&own->bulk, 1}, row, own->below, probability, bits).value();
    }
    const Support& support = model.support(bits);
    const std::vector<Bulk> rows = support.atoms.empty() ? std::vector<Bulk>() : support.rows();
    Enclosure quantile = quantile_among(model, rows.empty() ? support.bulks : rows, probability, bits);
    if (support.scale_of_zero && !quantile.exact && quantile.ball.contains(0))
      quantile.scale = Ball(*support.scale_of_zero, bits);
    return quantile;
  } catch (const UndecidedError& error) {
    const std::string reason = std::string("the support is not proved: ") + error.what();
    // More bits may prove the support of a Gram matrix.
    if (dynamic_cast<const GramModel*>(&model) != nullptr) return Enclosure::unknown(reason);
    Enclosure quantile = quantile_by_cdf(model, probability, bits);
    if (quantile.exact) return quantile;
    quantile.reason = reason;
    quantile.is_last = quantile.ball.accurate_bits() < bits / 16;
    return quantile;
  }
}

}  // namespace rmtcert::detail
