// Solves a random-features equation in units of its mean, so that nothing overflows on the way to an answer
// that the type can hold. Where z itself is out of range in those units, the root's offset from its anchor
// is a pure power of z (1, 1/2 or 1/3 near zero, -1 near infinity), and is continued as such.
#pragma once

#include <initializer_list>

#include "rmtcert/laws/detail/descent.hpp"

namespace rmtcert::detail {

template <class C>
[[nodiscard]] bool is_finite(const C& z) {
  using std::isfinite;
  return isfinite(z.real()) && isfinite(z.imag());
}

template <class T>
[[nodiscard]] bool are_positive(std::initializer_list<T> values) {
  using std::isfinite;
  return std::all_of(values.begin(), values.end(), [](const T& x) { return x > 0 && isfinite(x); });
}

/// mantissa * 2^exponent, for a product of positive numbers that might not fit in T.
template <class T>
struct Unit {
  T mantissa = 1;
  long exponent = 0;

  Unit(std::initializer_list<T> factors) {
    using std::ilogb, std::ldexp;
    for (const T& factor : factors) {
      const int own = static_cast<int>(ilogb(factor));
      mantissa *= ldexp(factor, -own);
      exponent += own;
    }
  }
};

template <class T>
class ScaledRoot {
  using C = Complex<T>;
  /// The powers 1, 1/2 and 1/3 are whole multiples of one over this, so such a shift of z's exponent is exact.
  static constexpr long period = 6;
  /// z = 0 stands for a z this many periods down: beyond the range of any type, yet no exponent overflows a long.
  static constexpr long periods_to_zero = 1L << 29;
  /// At 2^-(this many times the precision), even the cube root of z is lost in rounding, with room for the ratios.
  static constexpr long depth_of_zero = 16;

 public:
  /// `equation` is in terms of z / unit.
  template <class Equation>
  ScaledRoot(const Equation& equation, const C& z, const Unit<T>& unit)
      : zeros_(equation.zeros), unit_exponent_(unit.exponent), is_below_(z.imag() < 0) {
    using std::abs, std::ilogb;
    const long bits = ScalarTraits<T>::bits();
    // The range in which z is solved for as it is. Two precisions are kept spare, for the squares of rounding errors.
    const long limit = -static_cast<long>(std::numeric_limits<T>::min_exponent) - 2 * bits;
    if (z == C(0)) {  // the limit from the left
      excess_ = -period * periods_to_zero;
      z_ = times_power_of_two(C(-1), -std::min(limit, depth_of_zero * bits));
    } else {
      const long exponent = ilogb(std::max<T>(abs(z.real()), abs(z.imag()))) - unit.exponent;
      excess_ = (exponent - std::clamp(exponent, -limit, limit)) / period * period;
      z_ = times_power_of_two(C(z.real(), abs(z.imag())), -unit.exponent - excess_);
    }
    solution_ = Descent<T, Equation>(equation, z_ / unit.mantissa).run();
  }

  /// (t - r_j) * coefficient, divided by z if `over_z`.
  [[nodiscard]] C factor(std::size_t j, const Unit<T>& coefficient, bool over_z) const {
    using std::lround;
    const AnchoredRoot<T>& root = solution_.answer;
    const long power = excess_ == 0 ? 0 : excess_ / period * lround(T(period * C(root.rate / root.offset).real()));
    const long shift = coefficient.exponent - (over_z ? unit_exponent_ + excess_ : 0);
    const C scale = over_z ? C(C(coefficient.mantissa) / z_) : C(coefficient.mantissa);
    const T gap = zeros_[root.anchor] - zeros_[j];
    const C result =
        power == 0 ? times_power_of_two((root.offset + gap) * scale, shift)
                   : C(times_power_of_two(gap * scale, shift) + times_power_of_two(root.offset * scale, shift + power));
    return is_below_ ? C(conj(result)) : result;
  }

  template <class Answer>
  [[nodiscard]] Solution<Answer> report(Answer answer, bool is_representable) const {
    const bool overflows = solution_.stop == Stop::converged && !is_representable;
    return {std::move(answer), overflows ? Stop::out_of_range : solution_.stop, solution_.iterations};
  }

 private:
  static C times_power_of_two(const C& z, long exponent) {
    using std::ldexp;
    const auto clamped = static_cast<int>(std::clamp(exponent, -2'000'000'000L, 2'000'000'000L));
    return C(ldexp(z.real(), clamped), ldexp(z.imag(), clamped));
  }

  std::array<T, 4> zeros_;
  long unit_exponent_;
  bool is_below_;
  long excess_ = 0;  ///< the power of two by which z / unit is out of range
  C z_;
  Solution<AnchoredRoot<T>> solution_;
};

/// A bound on the support, for a law of mean 1.
template <class T>
[[nodiscard]] T support_bound(const T& chi, const T& zeta_over_psi) {
  using std::sqrt;
  const T root = (1 + sqrt(chi)) * (1 + sqrt(zeta_over_psi));
  return root * root;
}

}  // namespace rmtcert::detail
