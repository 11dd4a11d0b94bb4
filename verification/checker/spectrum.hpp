// G(z) for the Dyson system and the quartic. Each is a polynomial F(p, z) in one unknown p, with M = zG - 1 = psi p.
// The theorems are those of docs/proofs/checker.md.
#pragma once

#include <functional>
#include <optional>

#include "exact.hpp"

namespace checker {

struct Law {
  Q phi;
  Q psi;
  std::function<Polynomial(const C& z)> equation;  ///< of degree at most 2 in z
};

/// P = 1 + (eta - zeta) A + zeta A / (1 - zeta A), where A = (1 + (P - 1) phi) (1 + (P - 1) psi) / (z psi), and
/// G = psi P / z + (1 - psi) / z. Take p = P - 1 and multiply by z^2 (1 - zeta A). That adds no root: where
/// zeta A = 1 the product is -z^2.
inline Law quartic(const Q& phi, const Q& psi, const Q& eta, const Q& zeta) {
  const auto equation = [=](const C& z) {
    const Polynomial p = Polynomial::variable();
    const Polynomial z_a = (Q(1) + p * phi) * (Q(1) + p * psi) * Q(1 / psi);
    return (z * p - Q(eta - zeta) * z_a) * (z - zeta * z_a) - zeta * z_a * z;
  };
  return {phi, psi, equation};
}

/// d = g1 / (g4 b / (1 - bd) - z) and b = g3 / (g2 d / (1 - bd) - 1), with G = psi d / variance_w. With
/// p = bd / (1 - bd) they read z d = g4 p - g1 and b = g2 p - g3, and p's definition is bd (1 + p) = p.
inline Law dyson(const Q& phi, const Q& psi, const Q& variance_w, const Q& variance_x) {
  const Q g1 = -variance_w / psi, g2 = phi * variance_x, g3 = -variance_x, &g4 = variance_w;
  const auto equation = [=](const C& z) {
    const Polynomial p = Polynomial::variable();
    return (g2 * p - g3) * (g4 * p - g1) * (Q(1) + p) - z * p;
  };
  return {phi, psi, equation};
}

struct Disc {
  C centre;
  Q radius;
};

/// A rectangle that holds f on the disc.
inline std::pair<Interval, Interval> range(const Polynomial& f, const Disc& disc) {
  const Polynomial local = f.about(disc.centre);
  const Q spread = local.tail(1, disc.radius);
  return {around(local[0].re, spread), around(local[0].im, spread)};
}

/// Estimates of the roots, by the iteration of Durand and Kerner. Trusted for nothing.
inline std::vector<C> estimate_roots(const Polynomial& f, long bits) {
  using Float = Complex<mpf_class>;
  mpf_set_default_prec(bits);
  std::vector<Float> monic, roots;
  for (const C& coefficient : f.coefficients) {
    const C ratio = coefficient / f[f.degree()];
    monic.push_back({mpf_class(ratio.re), mpf_class(ratio.im)});
  }
  for (int k = 0; k < f.degree(); ++k) {
    const bool is_usable = !monic[k].is_zero() && !monic[k + 1].is_zero();
    const mpf_class size = is_usable ? mpf_class(monic[k].at_most() / monic[k + 1].at_most()) : mpf_class(1);
    roots.push_back({size * (0.4 - 0.37 * k), size * (k % 2 == 0 ? 0.9 : -0.7)});
  }
  bool is_moving = true;
  for (long step = 0; is_moving && step < bits + 200; ++step) {
    is_moving = false;
    for (Float& root : roots) {
      Float value, slope{1};
      for (int k = f.degree(); k >= 0; --k) value = value * root + monic[k];
      for (const Float& other : roots) slope = &other == &root ? slope : slope * (root - other);
      if (slope.is_zero()) continue;
      const Float correction = value / slope;
      root = root - correction;
      is_moving = is_moving || correction.at_most() > (root.at_most() >> (bits * 5 / 8));
    }
  }
  std::vector<C> exact;
  for (const Float& root : roots) {
    const mpf_class noise = root.at_most() >> bits;
    exact.push_back({abs(root.re) > noise ? Q(root.re) : Q(0), abs(root.im) > noise ? Q(root.im) : Q(0)});
  }
  return exact;
}

/// Proves:  the disc returned holds exactly one root of f, which is simple.
/// Theorem: Rouche's. On its circle the linear term of f about the centre outweighs all the others.
inline std::optional<Disc> isolate(const Polynomial& f, const C& centre) {
  const Polynomial local = f.about(centre);
  if (local[1].is_zero()) return std::nullopt;
  if (local[0].is_zero()) return Disc{centre, 0};
  const Q radius(mpf_class(2 * local[0].at_most() / local[1].at_least(), 32));
  if (local[1].at_least() * radius <= local[0].at_most() + local.tail(2, radius)) return std::nullopt;
  return Disc{centre, radius};
}

struct Transform {
  Interval re;
  Interval im;
};

/// G at z = x + i y, for y >= 0 and z other than 0. On the real axis it is the limit from above.
class Point {
 public:
  Point(const Law& law, const C& z)
      : law_(law), z_(z), f_(law.equation(z)), f_z_((law.equation(z + C{1}) - law.equation(z - C{1})) * Q(1, 2)) {}

  /// Empty if this precision is too little.
  [[nodiscard]] std::optional<Transform> enclose(long bits) const {
    if (const auto root = multiple_root()) return transform({*root, 0});
    for (const C& estimate : estimate_roots(f_, bits)) {
      for (const C& centre : {z_.im == 0 ? C{estimate.re} : estimate, estimate}) {
        const auto disc = isolate(f_, centre);
        if (disc && is_physical(*disc, bits)) return transform(sharpened(*disc));
      }
    }
    return std::nullopt;
  }

  /// A real multiple root at which F_z is not zero. At nearby real points it splits into roots of which one has
  /// Im M < 0 and so is the right one; by continuity it is the right one itself.
  [[nodiscard]] std::optional<C> multiple_root() const {
    if (!is_on_positive_axis()) return std::nullopt;
    const Polynomial common = gcd(f_, f_.derivative());
    const int k = common.degree();
    if (k < 1) return std::nullopt;
    const C mean = common[k - 1] / (C{-k} * common[k]);
    return common.about(mean)[0].is_zero() && !f_z_.about(mean)[0].is_zero() ? std::optional(mean) : std::nullopt;
  }

 private:
  [[nodiscard]] bool is_on_positive_axis() const { return z_.im == 0 && z_.re > 0; }
  /// The only root of a real polynomial in a disc about a real centre is real.
  [[nodiscard]] bool is_real(const Disc& disc) const { return z_.im == 0 && disc.centre.im == 0; }

  /// The branch theorem, for 1 + M = 1 + psi p and 1 + chi M = 1 + phi p.
  [[nodiscard]] bool is_physical(const Disc& disc, long bits) const {
    const Polynomial p = Polynomial::variable();
    if (is_on_positive_axis() && !is_real(disc)) return range(p, disc).second.upper < 0;
    for (const Q& ratio : {law_.psi, law_.phi}) {
      const Polynomial factor = Q(1) + ratio * p;
      if (is_on_positive_axis()) {
        // 2 x ratio p' < factor, where p' = -F_z / F_p, multiplied by the positive F_p^2.
        const Polynomial f_p = f_.derivative();
        if (range((factor * f_p + Q(2 * z_.re * ratio) * f_z_) * f_p, disc).first.lower <= 0) return false;
        continue;
      }
      // Im(factor / sqrt z) < 0. sqrt z is a positive multiple of (|z| + x) + i y, and of y + i (|z| - x). The
      // test is linear in |z|, so it is made at both ends of an interval that holds |z|.
      const Interval modulus = square_root(z_.re * z_.re + z_.im * z_.im, bits);
      for (const Q& size : {modulus.lower, modulus.upper}) {
        const C conjugate = z_.re > 0 ? C{size + z_.re, -z_.im} : C{z_.im, z_.re - size};
        if (range(factor * conjugate, disc).second.upper >= 0) return false;
      }
    }
    return true;
  }

  /// The root itself, if it is the simplest number near the centre.
  [[nodiscard]] Disc sharpened(const Disc& disc) const {
    const auto near = [&](const Q& x) { return simplest(x - disc.radius * 7 / 10, x + disc.radius * 7 / 10); };
    const C guess{near(disc.centre.re), near(disc.centre.im)};  // inside the disc, since 0.7 sqrt(2) < 1
    return f_.about(guess)[0].is_zero() ? Disc{guess, 0} : disc;
  }

  [[nodiscard]] Transform transform(const Disc& disc) const {
    const auto [re, im] = range((Q(1) + law_.psi * Polynomial::variable()) * (C{1} / z_), disc);
    return {re, is_real(disc) ? Interval{0, 0} : im};
  }

  const Law& law_;
  C z_;
  Polynomial f_;
  Polynomial f_z_;  ///< dF/dz: a central difference is exact at degree 2
};

}  // namespace checker
