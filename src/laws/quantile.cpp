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
    Ball distance = ldexp(width_, -1);
    for (int step = 0; step < 100 + bits_ && distance.is_positive(); ++step) {
      check_interrupt();
      const Ball x = (origin_ + direction_ * distance).midpoint();
      const Ball excess = direction_ * excess_at(x);
      const Ball density = -enclose_transform(model_, x.lower(), 0, bits_).g.imag() / Ball::pi(bits_);
      if (!excess.is_finite()) break;
      const Ball least = ldexp(max(x, distance), 2 - bits_);  // the finest step that both can take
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

}  // namespace

Enclosure enclose_quantile(const LawModel& model, const Rational& probability, int bits) {
  if (probability <= model.atom().value_or(0)) return Enclosure::exactly(0, bits);
  try {
    const Support& support = model.support(bits);
    Rational below = support.atom;
    for (const Bulk& bulk : support.bulks) {
      if (probability < below + bulk.mass)
        return Enclosure::of(QuantileSearch(model, bulk, below, probability, bits).run());
      below += bulk.mass;
      if (probability == below) return Enclosure::of(bulk.right, bits);
    }
    throw std::logic_error("the masses of the law do not add up to 1");
  } catch (const UndecidedError& error) {
    return Enclosure::unknown(std::string("the support is not proved: ") + error.what());
  }
}

}  // namespace rmtcert::detail
