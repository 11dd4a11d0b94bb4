#include "network/hermite.hpp"

#include <cmath>
#include <limits>
#include <numbers>

#include "numeric/ball_bounds.hpp"
#include "numeric/slow_task.hpp"

#include RMTCERT_ARB(arb_hypgeom.h)

namespace rmtcert::detail::network {
namespace {

using activation::Standardised;
using activation::Stretch;

constexpr int bound_bits = 64;
/// Each node gains four bits. These pay for an integrand that is 2^80 times larger on the ellipse than on the line.
constexpr long spare_node_pairs = 10;
/// For the rounding errors of a sum over thousands of nodes.
constexpr int guard_bits = 24;
/// In steps of the recurrence, weighted by their precision.
constexpr double max_work = 2e8;
constexpr double work_of_bound = 1000;

class HermiteSums {
 public:
  HermiteSums(Standardised& f, long degree)
      : f_(f),
        degree_(degree),
        bits_(bits_at(std::min(f.reach().to_double(), std::sqrt(degree)))),
        node_count_(2 * (f.goal() / 8 + spare_node_pairs)),
        tolerance_(ldexp(f.size(), -f.goal() - 4)),
        sums_(degree + 1, Ball::zero(f.bits())),
        error_(f.tail_norm(f.reach())) {}

  HermiteCoefficients run() {
    SlowTask task("expanding an activation", Standardised::whole_percent);
    for (const Stretch& gap : gaps_between(f_.partition().stretches, f_.reach())) error_ += direct_bound(gap);
    for (std::vector<Stretch> pending = f_.partition().stretches; !pending.empty();) {
      const Stretch stretch = std::move(pending.back());
      task.reach(f_.percent_before(-stretch.upper));
      pending.pop_back();
      if (add(stretch)) continue;
      const Rational middle = (stretch.lower + stretch.upper) / 2;
      pending.push_back({stretch.lower, middle, stretch.branches});
      pending.push_back({middle, stretch.upper, stretch.branches});
    }
    Ball factorial(1, f_.bits());
    for (long k = 0; k <= degree_; factorial *= ++k) sums_[k] = (sums_[k] / sqrt(factorial)).widened(error_);
    return {std::move(sums_), work_ < max_work && f_.partition().is_complete};
  }

 private:
  /// The radii of the recurrence grow like exp(|t| sqrt(k)), and the density shrinks them again.
  [[nodiscard]] int bits_at(double t) const {
    return f_.goal() + guard_bits + static_cast<int>(1.5 * std::max(0.0, std::abs(t) * std::sqrt(degree_) - t * t / 2));
  }

  /// A bound on |h_k| times the density, for every k at once, where Re t is in x and |Im t| <= y.
  [[nodiscard]] Ball weight_bound(const Ball& x, const Ball& y) const {
    const Ball near = max(abs(x.midpoint()) - x.radius(), 0).at_bits(bound_bits);
    return exp(y * y / 2 + sqrt(Ball(degree_)) * y - near * near / 4);
  }

  [[nodiscard]] Ball direct_bound(const Stretch& stretch) {
    const Ball t = activation::enclose_interval(stretch.lower, stretch.upper, f_.bits());
    return Ball()
        .widened(f_(t, stretch.branches) * weight_bound(t, 0) * Ball(stretch.upper - stretch.lower, bound_bits))
        .radius();
  }

  /// False if the stretch must be halved first.
  bool add(const Stretch& stretch) {
    work_ += work_of_bound;
    const Ball direct = direct_bound(stretch);
    if (is_less(direct, tolerance_) == Truth::yes || work_ >= max_work) {
      error_ += direct;
      return true;
    }
    const Ball centre((stretch.lower + stretch.upper) / 2, bits_);
    const Ball half((stretch.upper - stretch.lower) / 2, bits_);
    const Ball x = centre.at_bits(f_.bits()).widened(half * 17 / 8);  // the box around the ellipse
    const Ball y = (half * 15 / 8).at_bits(bound_bits);
    const Ball largest = abs(f_(ComplexBall(x, Ball().widened(y)), stretch.branches)) * weight_bound(x, y);
    const Ball error = ldexp(largest * half, 4 - 4 * node_count_);
    if (is_less(error, tolerance_) != Truth::yes) return false;
    error_ += Ball().widened(error).radius();
    for (const auto& [node, weight] : rule()) {
      add_node(centre + half * node, half * weight, stretch);
      add_node(centre - half * node, half * weight, stretch);
    }
    return true;
  }

  /// He_(k+1) = t He_k - k He_(k-1)
  void add_node(const Ball& t, const Ball& weight, const Stretch& stretch) {
    check_interrupt();
    const Ball rounded = t.at_bits(f_.bits());
    const Ball factor = f_(rounded, stretch.branches) * activation::normal_density(rounded) * weight.at_bits(f_.bits());
    if (factor.is_zero()) return;
    const int bits = bits_at(t.approximate());
    work_ += static_cast<double>(degree_) * (1 + std::pow(bits / 512.0, 1.6));
    Ball previous;
    Ball current = 1;
    for (long k = 0; k <= degree_; ++k) {
      arb_addmul(sums_[k].get(), current.get(), factor.get(), f_.bits());
      arb_mul_si(previous.get(), previous.get(), -k, bits);
      arb_addmul(previous.get(), t.get(), current.get(), bits);
      arb_swap(previous.get(), current.get());
    }
  }

  /// The positive nodes, with their weights.
  const std::vector<std::pair<Ball, Ball>>& rule() {
    for (long i = static_cast<long>(rule_.size()); i < node_count_ / 2; ++i) {
      auto& [node, weight] = rule_.emplace_back(Ball::zero(bits_), Ball::zero(bits_));
      arb_hypgeom_legendre_p_ui_root(node.get(), weight.get(), node_count_, i, bits_);
    }
    return rule_;
  }

  Standardised& f_;
  long degree_;
  int bits_;
  long node_count_;
  Ball tolerance_;
  std::vector<Ball> sums_;
  Ball error_;  ///< of each normalised coefficient
  std::vector<std::pair<Ball, Ball>> rule_;
  double work_ = 0;
};

}  // namespace

HermiteCoefficients hermite_coefficients(Standardised& f, long degree) { return HermiteSums(f, degree).run(); }

double mehler_terms(const Ball& rho, int bits) {
  const double rate = -log(magnitude_bound(rho)).approximate();
  return rate > 0 ? std::ceil(bits * std::numbers::ln2 / rate) : std::numeric_limits<double>::infinity();
}

}  // namespace rmtcert::detail::network
