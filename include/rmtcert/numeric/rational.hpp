// Exact rational numbers, over FLINT's fmpq. Every input to a certificate starts as one.
#pragma once

#include <compare>
#include <concepts>
#include <iosfwd>
#include <string>
#include <string_view>
#include <type_traits>

#include "rmtcert/numeric/config.hpp"

namespace rmtcert {

class Rational {
 public:
  /// The largest decimal exponent, and the longest text, that `parse` accepts.
  static constexpr long max_exponent = 10'000;
  static constexpr std::size_t max_length = 200'000;

  Rational() noexcept { fmpq_init(&value_); }
  template <std::integral I>
  Rational(I integer) : Rational() {
    if constexpr (std::is_signed_v<I>) {
      fmpz_set_si(&value_.num, integer);
    } else {
      fmpz_set_ui(&value_.num, integer);
    }
  }
  Rational(long numerator, long denominator);
  /// `Rational(0.1)` would not be 1/10. Say which is meant, with `parse` or `from_double`.
  template <std::floating_point F>
  Rational(F) = delete;

  /// Reads `-12`, `0.1`, `1e-900`, `1/3` or `0x1.8p-3`, exactly. Throws InputError for anything else.
  [[nodiscard]] static Rational parse(std::string_view text);
  /// The exact value of a finite double. Throws InputError for NaN and the infinities.
  [[nodiscard]] static Rational from_double(double value);

  Rational(const Rational& other) : Rational() { fmpq_set(&value_, &other.value_); }
  Rational(Rational&& other) noexcept : Rational() { fmpq_swap(&value_, &other.value_); }
  Rational& operator=(Rational other) noexcept {
    fmpq_swap(&value_, &other.value_);
    return *this;
  }
  ~Rational() { fmpq_clear(&value_); }

  [[nodiscard]] int sign() const { return fmpq_sgn(&value_); }
  [[nodiscard]] bool is_zero() const { return fmpq_is_zero(&value_) != 0; }
  [[nodiscard]] bool is_integer() const { return fmpz_is_one(&value_.den) != 0; }
  /// The bits in the longer of numerator and denominator.
  [[nodiscard]] long height_bits() const;

  /// The nearest binary64, ties to even, whatever the rounding mode. Infinite past the largest double.
  [[nodiscard]] double to_double() const;
  /// Throws InputError unless this is an integer that fits.
  [[nodiscard]] long to_long() const;
  /// Exact text that `parse` reads back: a decimal where one exists, else `a/b`.
  [[nodiscard]] std::string to_string() const;

  Rational& operator+=(const Rational& other);
  Rational& operator-=(const Rational& other);
  Rational& operator*=(const Rational& other);
  /// Throws std::domain_error on division by zero.
  Rational& operator/=(const Rational& other);

  friend Rational operator+(Rational a, const Rational& b) { return std::move(a += b); }
  friend Rational operator-(Rational a, const Rational& b) { return std::move(a -= b); }
  friend Rational operator*(Rational a, const Rational& b) { return std::move(a *= b); }
  friend Rational operator/(Rational a, const Rational& b) { return std::move(a /= b); }
  friend Rational operator-(Rational a) {
    fmpq_neg(a.get(), a.get());
    return a;
  }
  friend bool operator==(const Rational& a, const Rational& b) { return fmpq_equal(a.get(), b.get()) != 0; }
  friend std::strong_ordering operator<=>(const Rational& a, const Rational& b) {
    return fmpq_cmp(a.get(), b.get()) <=> 0;
  }

  [[nodiscard]] fmpq* get() { return &value_; }
  [[nodiscard]] const fmpq* get() const { return &value_; }

 private:
  fmpq value_;
};

[[nodiscard]] Rational abs(Rational x);
[[nodiscard]] Rational floor(const Rational& x);
[[nodiscard]] Rational ceil(const Rational& x);
[[nodiscard]] Rational pow(const Rational& base, long exponent);
/// x times 2^exponent.
[[nodiscard]] Rational ldexp(Rational x, long exponent);
std::ostream& operator<<(std::ostream& out, const Rational& x);

inline namespace literals {
/// `0.1_q` is exactly 1/10.
inline Rational operator""_q(const char* text) { return Rational::parse(text); }
/// `"1/3"_q` is exactly 1/3.
inline Rational operator""_q(const char* text, std::size_t size) { return Rational::parse({text, size}); }
}  // namespace literals

}  // namespace rmtcert
