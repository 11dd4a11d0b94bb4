// The sums S(a, k) at one kappa, added up from single eigenvalues and from the series of clusters.
#pragma once

#include <algorithm>
#include <cmath>

#include "population/cluster.hpp"

namespace rmtcert::detail::summing {

/// An upper bound on the magnitude of a ball, in Arb's type for radii.
class Magnitude {
 public:
  Magnitude() { mag_init(&value_); }
  explicit Magnitude(const Ball& x) : Magnitude() { arb_get_mag(&value_, x.get()); }
  explicit Magnitude(const ComplexBall& z) : Magnitude() { acb_get_mag(&value_, z.get()); }
  Magnitude(const Magnitude&) = delete;
  Magnitude& operator=(const Magnitude&) = delete;
  ~Magnitude() { mag_clear(&value_); }
  [[nodiscard]] mag_ptr get() { return &value_; }
  [[nodiscard]] mag_srcptr get() const { return &value_; }

 private:
  mag_struct value_;
};

// The few operations in which real and complex sums differ. Complex powers lie in a BallVector by pairs.
inline void set_powers(BallVector& powers, const Ball& q, long count, int bits) {
  _arb_vec_set_powers(powers[0], q.get(), count, bits);
}
inline void set_powers(BallVector& powers, const ComplexBall& q, long count, int bits) {
  _acb_vec_set_powers(reinterpret_cast<acb_ptr>(powers[0]), q.get(), count, bits);
}
inline void set_dot(Ball& sum, const BallVector& series, const BallVector& powers, long first, long count,
                    mag_srcptr error) {
  arb_dot(sum.get(), nullptr, 0, series[first], 1, powers[first], 1, count - first, sum.bits());
  arb_add_error_mag(sum.get(), error);
}
inline void set_dot(ComplexBall& sum, const BallVector& series, const BallVector& powers, long first, long count,
                    mag_srcptr error) {
  arb_dot(acb_realref(sum.get()), nullptr, 0, series[first], 1, powers[2 * first], 2, count - first, sum.bits());
  arb_dot(acb_imagref(sum.get()), nullptr, 0, series[first], 1, powers[2 * first + 1], 2, count - first, sum.bits());
  acb_add_error_mag(sum.get(), error);
}
inline void add_product(Ball& sum, const Ball& a, arb_srcptr b) { arb_addmul(sum.get(), a.get(), b, sum.bits()); }
inline void add_product(ComplexBall& sum, const ComplexBall& a, arb_srcptr b) {
  acb_addmul_arb(sum.get(), a.get(), b, sum.bits());
}
inline Ball inverse(const Ball& x) { return x.map(arb_inv); }
inline ComplexBall inverse(const ComplexBall& z) { return z.map(acb_inv); }

/// Bounds the series from q^count on. As |M_j| <= mass, and binomial(count + i + k - 1, k - 1) is at most
/// binomial(count + k - 1, k - 1) binomial(i + k - 1, k - 1), the tail is at most
/// mass binomial(count + k - 1, k - 1) |q|^count / (1 - |q|)^k. For the logarithm, k = 1 serves.
inline void bound_remainder(Magnitude& bound, const Series& series, int order, long count, const Magnitude& q) {
  if (order == 0) return;
  const auto k = static_cast<ulong>(std::max(order, 1));
  Magnitude factor;
  mag_pow_ui(bound.get(), q.get(), count);
  mag_bin_uiui(factor.get(), count + k - 1, k - 1);
  mag_mul(bound.get(), bound.get(), factor.get());
  mag_geom_series(factor.get(), q.get(), 0);
  mag_pow_ui(factor.get(), factor.get(), k);
  mag_mul(bound.get(), bound.get(), factor.get());
  mag_mul(bound.get(), bound.get(), Magnitude(series.mass).get());
}

/// Adds up several terms at one kappa. B is Ball or ComplexBall.
template <class B>
class Accumulator {
 public:
  Accumulator(const B& kappa, const std::vector<Term>& terms)
      : kappa_(kappa), terms_(terms), bits_(kappa.bits()), sums_(terms.size(), B::zero(bits_ + guard_bits)) {
    for (const Term& term : terms) {
      top_order_ = std::max(top_order_, term.order);
      top_power_ = std::max(top_power_, term.lambda_power);
    }
    inverse_powers_.assign(top_order_ + 1, B(1));
    weights_.resize(top_power_ + 1);
  }

  [[nodiscard]] bool allows_series() const { return top_power_ <= Cluster::max_lambda_power; }

  void add_member(const WeightedEigenvalue& member) {
    const B shifted = kappa_ + member.eigenvalue;
    if (top_order_ > 0) set_inverse_powers(inverse(shifted));
    weights_[0] = member.weight;
    for (int a = 1; a <= top_power_; ++a) weights_[a] = weights_[a - 1] * member.eigenvalue;
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      const arb_srcptr weight = weights_[terms_[i].lambda_power].get();
      if (terms_[i].order == Term::logarithm) {
        add_product(sums_[i], log(shifted), weight);
      } else {
        add_product(sums_[i], inverse_powers_[terms_[i].order], weight);
      }
    }
  }

  void add_tree(const Cluster& root) {
    BallVector powers(2 * root.series_length());
    add_cluster(root, powers);
  }

  [[nodiscard]] std::vector<B> result() && {
    for (B& sum : sums_) sum = sum.at_bits(bits_);
    return std::move(sums_);
  }

 private:
  static constexpr int guard_bits = 24;

  void set_inverse_powers(const B& u) {
    for (int k = 1; k <= top_order_; ++k) inverse_powers_[k] = k == 1 ? u : inverse_powers_[k - 1] * u;
  }

  void add_cluster(const Cluster& cluster, BallVector& powers) {
    if (cluster.is_small()) {
      for (const WeightedEigenvalue& member : cluster.members()) add_member(member);
    } else if (!add_series(cluster, powers)) {
      for (const auto& half : cluster.halves()) add_cluster(*half, powers);
    }
  }

  /// Adds nothing, and returns false, if the cluster is too close to -kappa.
  bool add_series(const Cluster& cluster, BallVector& powers) {
    const B shifted = kappa_ + cluster.centre();
    const B u = inverse(shifted);
    const B q = -(u * cluster.radius());
    const Magnitude size(q);
    if (!q.is_finite() || mag_cmp_2exp_si(size.get(), -Cluster::decay_bits) > 0) return false;
    const double decay = -std::log2(mag_get_d(size.get()));
    const long count = std::min(cluster.series_length(), 2 + static_cast<long>((bits_ + 4 * top_order_) / decay));
    set_powers(powers, q, count, bits_);
    set_inverse_powers(u);
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      const int order = terms_[i].order;
      const Series& series = cluster.series(terms_[i]);
      Magnitude remainder;
      bound_remainder(remainder, series, order, count, size);
      B sum = B::zero(bits_);
      set_dot(sum, series.coefficients, powers, order == Term::logarithm ? 1 : 0, count, remainder.get());
      if (order == Term::logarithm) add_product(sum, log(shifted), series.coefficients[0]);
      sums_[i] += order > 0 ? sum * inverse_powers_[order] : sum;
    }
    return true;
  }

  const B& kappa_;
  const std::vector<Term>& terms_;
  int bits_;
  int top_order_ = 0;
  int top_power_ = 0;
  std::vector<B> sums_;
  std::vector<B> inverse_powers_;
  std::vector<Ball> weights_;
};

}  // namespace rmtcert::detail::summing
