#include "laws/expectation/continuous_part.hpp"

#include <algorithm>
#include <array>

#include "laws/filter/filter.hpp"
#include "laws/problems.hpp"
#include "numeric/ball_bounds.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail::expectation {
namespace {

std::pair<Rational, Rational> bounds_on_edge(const Real& edge, int bits) {
  if (edge.exact() != nullptr) return {*edge.exact(), *edge.exact()};
  const Ball ball = edge.enclose(bits);
  if (!ball.is_finite()) throw UndecidedError("an edge has no finite enclosure");
  return {ball.lower(), ball.upper()};
}

/// G at an exact point above the axis. The first attempt at an integral aims at no more bits than the law's filter has.
ComplexBall transform_at(const LawModel& model, const ComplexBall& z, int bits) {
  constexpr int least_filter_bits = 72;  // a double's, and those that the integral may cancel
  if (const LawFilter* filter = bits == fast_value_bits ? model.filter() : nullptr) {
    LawSetting setting = filter->setting();
    setting.numbers.imag = FastValue::of(z.imag());
    std::array<FastValue, 2> parts;
    filter->swept({std::move(setting)}).stieltjes(std::array{FastValue::of(z.real())}, parts);
    ComplexBall g(parts[0].to_ball(), parts[1].to_ball());
    if (g.is_finite() && acb_rel_accuracy_bits(g.get()) >= least_filter_bits) return g;
  }
  return enclose_transform(model, z.real().lower(), z.imag().lower(), bits).g;
}

}  // namespace

ContinuousPart::ContinuousPart(const LawModel& model, const Support& support, int bits)
    : model_(model), support_(support), bits_(bits) {
  for (const Bulk& bulk : support.bulks) {
    check_interrupt();
    // There can be thousands of inner edges, and they only steer the path.
    const auto left = bounds_on_edge(bulk.left, &bulk == &support.bulks.front() ? bits : bits / 2);
    const auto right = bounds_on_edge(bulk.right, &bulk == &support.bulks.back() ? bits : bits / 2);
    bulks_.push_back({{left.first, right.second}, {left.second, right.first}});
  }
  // The searches need ascending bounds, which enclosures of close edges may not be.
  for (std::size_t i = 1, last = bulks_.size() - 1; i <= last; ++i) {
    bulks_[i].outer.second = std::max(bulks_[i].outer.second, bulks_[i - 1].outer.second);
    bulks_[last - i].outer.first = std::min(bulks_[last - i].outer.first, bulks_[last - i + 1].outer.first);
  }
  if (model.is_nonnegative() && least().is_zero()) growth_ = model.hard_edge_growth(bits);
}

auto ContinuousPart::first_ending_after(const Rational& x) const -> std::vector<BulkBounds>::const_iterator {
  return std::partition_point(bulks_.begin(), bulks_.end(), [&](const auto& bulk) { return bulk.outer.second <= x; });
}

bool ContinuousPart::may_meet(const Rational& lower, const Rational& upper) const {
  const auto bulk = first_ending_after(lower);
  return lower < upper && bulk != bulks_.end() && bulk->outer.first < upper;
}

bool ContinuousPart::surely_meets(const Rational& lower, const Rational& upper) const {
  const auto bulk = first_ending_after(lower);
  return bulk != bulks_.end() && std::max(bulk->inner.first, lower) < std::min(bulk->inner.second, upper);
}

bool ContinuousPart::may_hold(const Rational& x) const {
  return std::ranges::any_of(bulks_,
                             [&](const BulkBounds& bulk) { return bulk.outer.first <= x && x <= bulk.outer.second; });
}

Rational ContinuousPart::point_near(const Rational& x) const {
  const auto bulk = first_ending_after(x);
  return bulk == bulks_.end() ? greatest() : std::max(x, bulk->outer.first);
}

Ball ContinuousPart::distribution(const Rational& x, int bits) const {
  const auto bulk = first_ending_after(x);
  Rational exact;
  if (bulk == bulks_.end() || x <= bulk->outer.first) {
    for (long i = 0; i < bulk - bulks_.begin(); ++i) exact += support_.bulks[i].mass;
    return {exact, bits};
  }
  for (const Atom& atom : support_.atoms) exact += atom.position <= x ? atom.mass : 0;
  return enclose_distribution(model_, x, bits).ball - Ball(exact, bits);
}

Ball ContinuousPart::mass(const Rational& lower, const Rational& upper, int bits) const {
  return may_meet(lower, upper) ? distribution(upper, bits) - distribution(lower, bits) : Ball();
}

// For t <= x, 1 <= 2 x / (t + x). Away from a singularity, the density is bounded.
std::optional<MassGrowth> ContinuousPart::mass_growth(const Rational& reach) const {
  if (growth_) return MassGrowth{2 * growth_->factor, growth_->exponent};
  if (model_.singularity_at(0)) return std::nullopt;
  const Ball density = magnitude_bound(enclose_transform(model_, Real::between(-reach, reach), 0, bits_).g.imag());
  return density.is_finite() ? std::optional(MassGrowth{density, 1}) : std::nullopt;
}

/// A lower bound.
Ball ContinuousPart::distance(const ComplexBall& z) const {
  if (!z.is_finite()) return {};
  const Rational lower = z.real().lower();
  const auto next = first_ending_after(lower);
  Rational across = next == bulks_.end() ? lower - greatest() : next->outer.first - z.real().upper();
  if (next != bulks_.begin()) across = std::min(across, lower - (next - 1)->outer.second);
  const Ball x = lower_end(Ball(std::max(across, Rational()), Ball::default_bits));
  const Ball y = z.imag().is_nonzero() ? lower_end(abs(z.imag()).at_bits(Ball::default_bits)) : Ball();
  return lower_end(sqrt(x * x + y * y));
}

// For t >= 0 and d = dist(z, bulks) <= |z|, 1 / |z - t| <= (d + 2 |z|) / (d (|z| + t)).
Ball ContinuousPart::pull(const ComplexBall& z) const {
  if (!growth_) return 1;
  const Ball bound = 3 * growth_->factor * pow(magnitude_bound(z), Ball(growth_->exponent, Ball::default_bits));
  return is_less(bound, 1) == Truth::yes ? magnitude_bound(bound) : 1;
}

ComplexBall ContinuousPart::transform(const ComplexBall& z) const {
  const Ball gap = distance(z);
  if (!gap.is_positive()) return ComplexBall::indeterminate();
  const Ball radius = z.real().radius() + z.imag().radius();
  if (!z.imag().is_positive() || is_less(radius, ldexp(gap, -bits_ / 2)) != Truth::yes) {
    return ComplexBall().widened(pull(z) / gap);
  }
  const ComplexBall centre = z.midpoint();
  // Towards a hard edge or an atom, a law's unknowns and the atom's pole cancel in proportion.
  const long nearness =
      arf_abs_bound_lt_2exp_si(arb_midref((Ball(greatest() - least(), MAG_BITS) / abs(centre)).get()));
  const int bits = z.bits() + static_cast<int>(std::max(nearness, 0L)) / FLINT_BITS * FLINT_BITS;
  ComplexBall g = transform_at(model_, centre, bits);
  for (const Atom& atom : support_.atoms) g -= Ball(atom.mass, bits) / (centre - Ball(atom.position, bits));
  return g.widened(abs(z - centre) * pull(z) / (gap * gap));  // by the same bound on |G'|
}

}  // namespace rmtcert::detail::expectation
