// Narrows the interval about one edge. Near an edge e of any kind the mass between e and x is close to a power of
// x - e, so that mass / density is close to a multiple of x - e, and the secant method finds e from points inside.
#include "laws/matrix/support.hpp"

namespace rmtcert::detail::matrix {
namespace {

class EdgeZoom {
 public:
  EdgeZoom(const PointLaw& law, const Probe& outside, const Probe& inside, const Rational& scale, int bits)
      : law_(law), scale_(scale), bits_(bits), level_(*outside.mass.exact), outside_(outside.x), inside_(inside) {}

  Ball run() {
    constexpr int most_failures = 3;
    constexpr double growth = 1.6;  // the order of the secant method
    double stride = 2;              // by how many bits the next point is nearer to the guess than the last
    for (int step = 0; step < 4 * bits_ && failures_ < most_failures && abs(inside_.x - outside_) > tolerance();
         ++step) {
      const std::optional<Rational> edge = stride >= 1 ? guess() : std::nullopt;
      if (!edge) {
        visit(uneven_middle(std::min(outside_, inside_.x), std::max(outside_, inside_.x), failures_),
              inside_.x - outside_);
        stride = 2;
        continue;
      }
      const Rational distance = inside_.x - *edge;
      const Rational finest = tolerance_at(*edge) * distance.sign() / 4;
      if (tries_fraction(*edge, distance)) continue;
      const Rational nearer = ldexp(distance, -std::lround(stride));
      const Rational offset = abs(distance) < 2 * abs(finest) ? -finest : abs(nearer) < abs(finest) ? finest : nearer;
      stride *= visit(rounded_within(*edge + offset, abs(offset)), offset) ? growth : 1 / (2 * growth);
    }
    return hull(Ball(outside_, bits_), Ball(inside_.x, bits_));
  }

 private:
  /// The precision loop adds at least this many guard bits to those that it needs.
  static constexpr int spare_bits = 12;

  [[nodiscard]] Rational tolerance_at(const Rational& edge) const {
    return ldexp(edge.is_zero() ? scale_ : abs(edge), spare_bits - bits_);
  }
  [[nodiscard]] Rational tolerance() const {
    return tolerance_at(outside_.sign() != inside_.x.sign() ? 0 : std::min(abs(outside_), abs(inside_.x)));
  }
  [[nodiscard]] bool is_between(const Rational& x) const { return ((x - outside_) * (inside_.x - x)).sign() > 0; }

  [[nodiscard]] std::optional<Rational> guess() const {
    if (!earlier_) return std::nullopt;
    const int bits = inside_.density.bits();
    const auto quotient = [&](const Probe& point) { return (point.mass.ball - Ball(level_, bits)) / point.density; };
    const Ball part = (quotient(inside_) / (quotient(inside_) - quotient(*earlier_))).midpoint();
    if (!part.is_finite()) return std::nullopt;
    Rational edge = inside_.x - part.lower() * (inside_.x - earlier_->x);
    return is_between(edge) ? std::optional(std::move(edge)) : std::nullopt;
  }

  /// A hard edge is as a rule at a short fraction, and two points then settle it.
  bool tries_fraction(const Rational& edge, const Rational& distance) {
    constexpr long least_depth = 6;
    if (binary_order(scale_ / distance) < least_depth) return false;
    const std::optional<Rational> fraction = short_fraction_between(edge - abs(distance) / 2, edge + abs(distance) / 2);
    if (!fraction || fraction == tried_ || !is_between(*fraction)) return false;
    tried_ = fraction;
    const Rational offset = ldexp(Rational(distance.sign()), binary_order(tolerance_at(*fraction)) - 3);
    if (!visit(*fraction - offset, offset)) visit(*fraction + offset, offset);
    return true;
  }

  /// Certifies a point that is thought to be about `distance` from the edge, and returns whether it is inside.
  bool visit(const Rational& x, const Rational& distance) {
    constexpr long bits_per_depth = 3;  // two for the conditioning, and one for the next guess
    constexpr long word = 128;          // few precisions, so that their numbers are shared
    if (!is_between(x)) return (x - inside_.x).sign() != (outside_ - inside_.x).sign();
    const long depth = std::max(0L, binary_order(scale_ / distance));
    std::optional<Probe> point =
        law_.probe(x, static_cast<int>((bits_per_depth * depth + word / 2) / word * word + word));
    failures_ += point ? 0 : 1;
    if (point && !point->is_inside()) outside_ = x;
    if (!point || !point->is_inside()) return false;
    earlier_ = std::exchange(inside_, *std::move(point));
    return true;
  }

  const PointLaw& law_;
  Rational scale_;
  int bits_;
  Rational level_;  ///< the mass below the gap
  Rational outside_;
  Probe inside_;
  std::optional<Probe> earlier_;
  std::optional<Rational> tried_;
  int failures_ = 0;
};

}  // namespace

Ball enclose_edge(const PointLaw& law, const Probe& outside, const Probe& inside, const Rational& scale, int bits) {
  return EdgeZoom(law, outside, inside, scale, bits).run();
}

long binary_order(const Rational& x) {
  return static_cast<long>(fmpz_bits(&x.get()->num)) - static_cast<long>(fmpz_bits(&x.get()->den));
}

Rational rounded_within(const Rational& x, const Rational& tolerance) {
  const long place = binary_order(tolerance) - 4;
  return ldexp(floor(ldexp(x, -place)), place);
}

Rational uneven_middle(const Rational& a, const Rational& b, int attempt) {
  const long place = binary_order(b - a) - 12;
  return ldexp(2 * floor(ldexp(a + (b - a) * Rational(49 + 5 * attempt, 101), -place - 1)) + 1, place);
}

std::optional<Rational> short_fraction_between(const Rational& a, const Rational& b) {
  constexpr long rarity = 64;
  if (a < 0 && b > 0) return Rational();
  Rational simplest;
  fmpq_simplest_between(simplest.get(), a.get(), b.get());
  // Fractions of this height are about |x| / (numerator * denominator) apart.
  Rational crowd;
  fmpz_mul(&crowd.get()->num, &simplest.get()->num, &simplest.get()->den);
  const bool is_short = rarity * abs(crowd) * (b - a) < abs(simplest);
  return is_short && a < simplest && simplest < b ? std::optional(simplest) : std::nullopt;
}

}  // namespace rmtcert::detail::matrix
