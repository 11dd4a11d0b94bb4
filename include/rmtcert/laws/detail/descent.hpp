// Follows the root of a random-features equation down from infinity, by Newton's method.
//
// The unknown t (M, or a multiple of it) enters through four factors t - r_j, which vanish where M is 0, -1,
// -1/chi and -psi. Near z = 0 the root comes arbitrarily close to one of these, so it is held as an offset
// from the nearest, and every factor keeps its relative accuracy.
//
// A step is accepted only where the signs of the branch theorem hold (docs/proofs/random-features.md). So steps can
// be long: one that lands on another root is seen, and shortened.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "rmtcert/numeric/scalar.hpp"

namespace rmtcert::detail {

template <class T>
using Factors = std::array<Complex<T>, 4>;

/// An equation f(t, z) = 0 at one point.
template <class T>
struct Linearization {
  Complex<T> value;
  Complex<T> slope;  ///< df/dt
  Complex<T> drift;  ///< z df/dz
  T size;            ///< the sum of the magnitudes of the terms of f, which bounds its rounding error
};

template <class T>
struct AnchoredRoot {
  std::size_t anchor = 0;
  Complex<T> offset;  ///< t - r_anchor
  Complex<T> rate;    ///< z dt/dz

  [[nodiscard]] Factors<T> factors(const std::array<T, 4>& zeros) const {
    Factors<T> result;
    for (std::size_t j = 0; j < result.size(); ++j) result[j] = offset + T(zeros[anchor] - zeros[j]);
    return result;
  }
};

template <class C>
[[nodiscard]] auto magnitude(const C& z) {
  using std::abs;
  return decltype(z.real())(abs(z.real()) + abs(z.imag()));
}

/// An Equation has `zeros` (the r_j), `mean` (the limit of z t), `reach` (a bound on the support) and
/// `linearize(factors, z)`.
template <class T, class Equation>
class Descent {
  using C = Complex<T>;
  using Root = AnchoredRoot<T>;

 public:
  /// Needs z != 0 and Im z >= 0.
  Descent(const Equation& equation, const C& z)
      : equation_(equation), target_(z), direction_(z.imag() == 0 && z.real() < 0 ? C(-1) : C(0, 1)) {}

  [[nodiscard]] Solution<Root> run() {
    using std::sqrt;
    const T size = magnitude(target_);
    T height = 2 * std::max(equation_.reach, size);
    const C start = C(equation_.mean) / point(height);
    Root root = correct({0, start, -start}, point(height), false).value_or(Root{0, start, -start});

    T ratio = T(1) / 16;
    bool is_new_height = true;
    while (iterations_ < max_iterations()) {
      if (is_new_height && (height * ratio < size || height <= size)) {
        if (const auto landed = land(predict(root, point(height), target_)))
          return {real_if_in_doubt(centred(*landed)), Stop::converged, iterations_};
      }
      // Lower than this, the height is below the rounding of z. It is reached only on an edge.
      if (height <= epsilon_ * size) return {real_if_in_doubt(centred(root)), Stop::converged, iterations_};

      const T next = std::max<T>(height * ratio, height > size ? size / 4 : epsilon_ * size);
      const auto moved = correct(predict(root, point(height), point(next)), point(next), false);
      is_new_height = moved && is_on_branch(*moved, point(next));
      ratio = next / height;
      if (is_new_height) {
        root = *moved;
        height = next;
        ratio = std::max<T>(ratio * ratio, sqrt(std::numeric_limits<T>::min()));
      } else {
        ratio = sqrt(ratio);
      }
    }
    return {root, Stop::iteration_limit, iterations_};
  }

 private:
  [[nodiscard]] static int max_iterations() { return 2000 + 20 * ScalarTraits<T>::bits(); }
  [[nodiscard]] C point(const T& height) const { return target_ + height * direction_; }

  [[nodiscard]] Factors<T> factors(const Root& root) const { return root.factors(equation_.zeros); }

  void move_to_nearest_anchor(Root& root) const {
    const Factors<T> all = factors(root);
    for (std::size_t j = 0; j < all.size(); ++j) {
      if (magnitude(all[j]) < magnitude(root.offset)) root = {j, all[j], root.rate};
    }
  }

  /// Over a long way the offset is close to a power of z; over a short one, to its tangent.
  [[nodiscard]] static Root predict(Root root, const C& from, const C& to) {
    using std::exp, std::log;
    const C change = (to - from) / from;
    const bool is_real = to.imag() == 0 && to.real() < 0;
    const C power = root.rate / root.offset;  // large where the root is crossing its anchor
    const bool is_power_law = magnitude(change) > 0.75 && magnitude(power) < 2;
    root.offset = is_power_law ? C(root.offset * exp(power * log(to / from))) : C(root.offset + root.rate * change);
    if (is_real) root.offset = C(root.offset.real());
    return root;
  }

  /// One Newton step. Returns its length, or nothing once it is lost in rounding.
  std::optional<T> step(Root& root, const C& z) {
    ++iterations_;
    move_to_nearest_anchor(root);
    const Linearization<T> f = equation_.linearize(factors(root), z);
    const C inverse_slope = C(1) / f.slope;
    const C correction = f.value * inverse_slope;
    const T length = magnitude(correction);
    const bool is_noise = magnitude(f.value) <= 4 * epsilon_ * f.size && f.size <= std::numeric_limits<T>::max();
    // At a multiple root, noise divided by the slope could be anything.
    if (is_noise && !(length * length <= epsilon_ * magnitude(root.offset) * magnitude(root.offset)))
      return std::nullopt;
    root.offset -= correction;
    root.rate = -f.drift * inverse_slope;
    return is_noise || length <= 2 * epsilon_ * magnitude(root.offset) ? std::nullopt : std::optional(length);
  }

  /// Newton's method for as long as it contracts: to rounding level, or else only until it has taken hold.
  std::optional<Root> correct(Root root, const C& z, bool fully) {
    using std::abs;
    // These only tune. Newton's method is given up when a step shrinks by less than a tenth. It has taken hold when a
    // step is far shorter than the last, which shows quadratic convergence, and small against the offset itself.
    constexpr double least_contraction = 0.9;
    constexpr int below_last_step = 32;
    constexpr int below_offset = 256;
    constexpr int sign_margin = 4;
    T previous = std::numeric_limits<T>::max();
    while (iterations_ < max_iterations()) {
      const std::optional<T> length = step(root, z);
      if (!length) return root;
      if (!(*length < previous * T(least_contraction))) break;
      const bool is_first = previous == std::numeric_limits<T>::max();
      const bool has_taken_hold =
          !is_first && *length * below_last_step < previous && *length * below_offset < magnitude(root.offset);
      // The branch test reads the sign of the imaginary part, so the next step must be too short to change it.
      const T next_length = *length / previous * *length;
      const bool has_sign = z.imag() == 0 || next_length * sign_margin < abs(root.offset.imag());
      if (!fully && has_taken_hold && has_sign) return root;
      previous = *length;
    }
    return std::nullopt;
  }

  /// The root at the target itself, if Newton's method reaches the right one from `guess`.
  std::optional<Root> land(const Root& guess) {
    using std::abs;
    std::optional<Root> root = correct(guess, target_, true);
    if (!root) return root;
    // A tiny imaginary part converges after the rest. If it keeps collapsing, the root is real.
    for (int extra = 0; extra < 64 && root->offset.imag() != 0; ++extra) {
      const T before = root->offset.imag();
      step(*root, target_);
      const T after = root->offset.imag();
      if (target_.imag() == 0 && abs(after) * 4 < abs(before)) root->offset = C(root->offset.real());
      if (abs(after - before) * abs(after - before) <= epsilon_ * after * after) break;
      if (extra > 0 && abs(after) * 2 > abs(before)) break;
    }
    if (is_real_but_for_noise(*root)) root = real_root(root->anchor, root->offset.real());
    if (target_.imag() == 0 && root->offset.imag() > 0) root = Root{root->anchor, conj(root->offset), conj(root->rate)};
    return is_on_branch(*root, target_) ? root : std::nullopt;
  }

  /// A real point with its own rate, whose sign tells the two sides of a double root apart.
  [[nodiscard]] Root real_root(std::size_t anchor, const T& offset) const {
    Root root{anchor, C(offset), C()};
    const Linearization<T> f = equation_.linearize(factors(root), target_);
    root.rate = -f.drift / f.slope;
    return root;
  }

  /// Beside a cusp, Newton's method can stop at a wrong real root with some imaginary part left, which would pass the
  /// branch test. The slope tells them apart: it is nearly real there, and nearly imaginary beside a conjugate.
  [[nodiscard]] bool is_real_but_for_noise(const Root& root) const {
    using std::abs;
    if (target_.imag() != 0 || root.offset.imag() == 0) return false;
    const Linearization<T> f = equation_.linearize(factors(root), target_);
    return 2 * abs(f.slope.imag()) < abs(f.slope.real()) &&
           abs(root.offset.imag() * f.slope.real()) <= 8 * epsilon_ * f.size;
  }

  /// Where the root is all but double, Newton's method stops with a real part as vague as the imaginary one. But
  /// Im f = 0 alone fixes the real part, and is well conditioned there. Re f is then linear in (Im t)^2.
  [[nodiscard]] Root centred(Root root) const {
    using std::abs, std::sqrt;
    const bool is_nearly_real =
        target_.imag() == 0 && root.offset.imag() != 0 && abs(root.offset.imag()) * 16 < abs(root.offset.real());
    Root moved = root;
    for (int step = 0; is_nearly_real && step < 8; ++step) {
      const Linearization<T> f = equation_.linearize(factors(moved), target_);
      const T shift = f.value.imag() / f.slope.imag();
      const T height = moved.offset.imag();
      const bool is_noise = magnitude(f.value) <= 8 * epsilon_ * f.size;
      if (is_noise) root = moved;
      if (is_noise && abs(shift) <= 4 * epsilon_ * abs(moved.offset.real())) break;
      const T square_ratio = is_noise ? T(1) : T(1 + 2 * f.value.real() / (f.slope.imag() * height));
      moved.offset = C(moved.offset.real() - shift, height * sqrt(std::clamp<T>(square_ratio, T(1) / 16, 4)));
    }
    return root;
  }

  /// Near a double root f = a ((t - middle)^2 - square). Where `square` is positive, or rounding hides its sign, the
  /// real root is taken: it is the value at a point just outside the edge, while a root off the axis may be the value
  /// nowhere. The move is made only if it leaves f at rounding level.
  [[nodiscard]] Root real_if_in_doubt(const Root& root) const {
    using std::abs, std::sqrt;
    const T height = root.offset.imag();
    if (target_.imag() != 0 || height == 0 || abs(height) * 64 > abs(root.offset.real())) return root;
    const Linearization<T> f = equation_.linearize(factors(root), target_);
    const T a = f.slope.imag() / (2 * height);
    const T shift = f.slope.real() / (2 * a);
    const T square = shift * shift - height * height - f.value.real() / a;
    const T doubt = 2 * epsilon_ * f.size / abs(a);
    if (!(square > -doubt)) return root;
    const T half_gap = sqrt(std::max<T>(square, doubt / 2));
    for (const int side : {1, -1}) {
      const Root moved = real_root(root.anchor, T(root.offset.real() - shift + side * half_gap));
      const C value = equation_.linearize(factors(moved), target_).value;
      if (magnitude(value) <= 16 * epsilon_ * f.size && is_on_branch(moved, target_)) return moved;
    }
    return root;
  }

  /// The true u and v have -Im u >= |u| sin(arg w), by Cauchy and Schwarz. Half of that margin is asked for here, so
  /// that rounding cannot pass a root that is all but on the boundary.
  [[nodiscard]] bool is_on_branch(const Root& root, const C& z) const {
    using std::sqrt;
    const Factors<T> all = factors(root);
    C w = z.imag() == 0 ? C(0, 1) : C(sqrt(z));
    w /= magnitude(w);
    const auto passes = [&](const C& factor) {
      const T with_margin = factor.real() - magnitude(factor) / 2;
      if (z.imag() > 0 || z.real() < 0) return factor.imag() * w.real() < with_margin * w.imag();
      return factor.imag() == 0 ? 2 * root.rate.real() < with_margin : factor.imag() < 0;
    };
    return passes(all[1]) && passes(all[2]);
  }

  const Equation& equation_;
  C target_;
  C direction_;
  T epsilon_ = ScalarTraits<T>::epsilon();
  int iterations_ = 0;
};

}  // namespace rmtcert::detail
