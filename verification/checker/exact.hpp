// The checker's arithmetic: GMP's exact rationals, and intervals, complex numbers and polynomials of them.
// Nothing here rounds, and nothing comes from the library.
#pragma once

#include <gmpxx.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

namespace checker {

using Q = mpq_class;

/// The input is not what the checker can read.
using Malformed = std::invalid_argument;

inline Q power(long base, long exponent) {
  constexpr long largest = 1'000'000;
  if (exponent < -largest || exponent > largest) throw Malformed("an exponent is too large");
  mpz_class size;
  mpz_ui_pow_ui(size.get_mpz_t(), base, std::abs(exponent));
  return exponent < 0 ? Q(1, size) : Q(size);
}

/// A number as it was written: `-12`, `1/3`, `0.25e-7` or `0x1.8p-3`.
struct Written {
  Q value;
  Q unit;  ///< of its last digit

  explicit Written(std::string text) {
    if (const auto slash = text.find('/'); slash != std::string::npos) {
      const Q denominator = Written(text.substr(slash + 1)).value;
      if (denominator == 0) throw Malformed("a fraction divides by zero");
      value = Written(text.substr(0, slash)).value / denominator;
      return;
    }
    const auto prefix = text.find("0x");
    const int base = prefix == std::string::npos ? 10 : 16;
    if (base == 16) text.erase(prefix, 2);
    const auto mark = text.find_first_of(base == 16 ? "pP" : "eE");
    unit = mark == std::string::npos ? Q(1) : power(base == 16 ? 2 : 10, std::stol(text.substr(mark + 1)));
    text = text.substr(0, mark);
    if (const auto point = text.find('.'); point != std::string::npos) {
      text.erase(point, 1);
      unit /= power(base, static_cast<long>(text.size() - point));
    }
    value = mpz_class(text, base) * unit;
  }
};

struct Interval {
  Q lower;
  Q upper;
};

inline Interval around(const Q& centre, const Q& radius) { return {centre - radius, centre + radius}; }

/// Holds sqrt(x), to about this many bits, for x >= 0: sqrt(a/b) = sqrt(a b s^2) / (b s).
inline Interval square_root(const Q& x, long bits) {
  const Q scale = power(2, bits) * x.get_den();
  const mpz_class square = Q(x * scale * scale).get_num();
  const mpz_class root = sqrt(square);
  return {root / scale, (root * root == square ? root : mpz_class(root + 1)) / scale};
}

/// Machin's formula. Each series alternates, and each of its fewer than `bits` terms is cut by less than 1.
inline Interval pi(long bits) {
  const mpz_class one = mpz_class(1) << (bits + 32);
  const auto arctan_of_inverse = [&](long k) {
    mpz_class sum = 0;
    long odd = 1;
    for (mpz_class term = one / k; term != 0; term /= -k * k, odd += 2) sum += term / odd;
    return sum;
  };
  return around(Q(16 * arctan_of_inverse(5) - 4 * arctan_of_inverse(239)) / one, Q(20 * (bits + 32)) / one);
}

/// The fraction with the least denominator in [lower, upper]: the guess at a root that is exactly rational.
inline Q simplest(Q lower, Q upper) {
  if (upper < 0) return -simplest(-upper, -lower);
  if (lower <= 0) return 0;
  mpz_class a = 1, b = 0, c = 0, d = 1;  // the answer is (a t + b) / (c t + d), for the simplest t in the interval
  for (;;) {
    const mpz_class whole = lower.get_num() / lower.get_den();
    if (whole == lower || whole + 1 <= upper) {
      const Q t = whole == lower ? lower : Q(whole + 1);
      return (a * t + b) / (c * t + d);
    }
    lower = 1 / (lower - whole);
    upper = 1 / (upper - whole);
    swap(lower, upper);
    b += a * whole;
    d += c * whole;
    swap(a, b);
    swap(c, d);
  }
}

/// T is Q in every proof. The search for roots, which is trusted for nothing, uses GMP's floats.
template <class T>
struct Complex {
  T re = 0;
  T im = 0;

  [[nodiscard]] bool is_zero() const { return re == 0 && im == 0; }
  /// Bounds on the modulus.
  [[nodiscard]] T at_most() const { return abs(re) + abs(im); }
  [[nodiscard]] T at_least() const { return std::max<T>(abs(re), abs(im)); }

  friend Complex operator+(const Complex& a, const Complex& b) { return {a.re + b.re, a.im + b.im}; }
  friend Complex operator-(const Complex& a, const Complex& b) { return {a.re - b.re, a.im - b.im}; }
  friend Complex operator*(const Complex& a, const Complex& b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  friend Complex operator/(const Complex& a, const Complex& b) {
    const T norm = b.re * b.re + b.im * b.im;
    return a * Complex{b.re / norm, -b.im / norm};
  }
};
using C = Complex<Q>;

struct Polynomial {
  std::vector<C> coefficients;  ///< from the constant up, with no zero at the top

  Polynomial(std::vector<C> all) : coefficients(std::move(all)) {
    while (!coefficients.empty() && coefficients.back().is_zero()) coefficients.pop_back();
  }
  Polynomial(const C& constant) : Polynomial(std::vector{constant}) {}
  Polynomial(const Q& constant) : Polynomial(C{constant}) {}
  [[nodiscard]] static Polynomial variable() { return {std::vector{C{}, C{1}}}; }

  [[nodiscard]] int degree() const { return static_cast<int>(coefficients.size()) - 1; }
  [[nodiscard]] C operator[](int k) const { return k <= degree() ? coefficients[k] : C{}; }

  friend Polynomial operator+(const Polynomial& a, const Polynomial& b) {
    std::vector<C> sum;
    for (int k = 0; k <= std::max(a.degree(), b.degree()); ++k) sum.push_back(a[k] + b[k]);
    return sum;
  }
  friend Polynomial operator*(const Polynomial& a, const Polynomial& b) {
    std::vector<C> product(a.coefficients.size() + b.coefficients.size());
    for (int i = 0; i <= a.degree(); ++i) {
      for (int j = 0; j <= b.degree(); ++j) product[i + j] = product[i + j] + a[i] * b[j];
    }
    return product;
  }
  friend Polynomial operator-(const Polynomial& a, const Polynomial& b) { return a + Q(-1) * b; }

  [[nodiscard]] Polynomial derivative() const {
    std::vector<C> slope;
    for (int k = 1; k <= degree(); ++k) slope.push_back(C{k} * coefficients[k]);
    return slope;
  }

  /// The polynomial h -> f(centre + h), by repeated synthetic division.
  [[nodiscard]] Polynomial about(const C& centre) const {
    std::vector<C> shifted = coefficients;
    for (int i = 0; i < degree(); ++i) {
      for (int k = degree() - 1; k >= i; --k) shifted[k] = shifted[k] + centre * shifted[k + 1];
    }
    return shifted;
  }

  /// A bound on the terms of degree `first` and above, for |h| <= radius.
  [[nodiscard]] Q tail(int first, const Q& radius) const {
    Q sum = 0;
    for (int k = degree(); k >= 0; --k) sum = sum * radius + (k >= first ? coefficients[k].at_most() : Q(0));
    return sum;
  }
};

/// Euclid's algorithm.
inline Polynomial gcd(Polynomial a, Polynomial b) {
  for (; b.degree() >= 0; std::swap(a, b)) {
    while (a.degree() >= b.degree()) {
      std::vector<C> term(a.degree() - b.degree() + 1);
      term.back() = a[a.degree()] / b[b.degree()];
      a = a - Polynomial(term) * b;
    }
  }
  return a;
}

}  // namespace checker
