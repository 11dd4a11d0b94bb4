// Forward derivatives: a value and its gradient, over any scalar with the four operations. Run a function that is a
// template over its scalar on `Dual<T>::variable`s, and it returns its own derivatives. Over balls they hold the
// derivatives at every point of the arguments.
#pragma once

#include <algorithm>
#include <concepts>
#include <utility>
#include <vector>

namespace rmtcert::detail {

template <class T>
struct Dual {
  T value{};
  /// Derivatives past its end are zero, so a constant has none.
  std::vector<T> gradient;

  Dual() = default;
  Dual(T constant) : value(std::move(constant)) {}
  template <std::integral I>
  Dual(I integer) : value(integer) {}

  [[nodiscard]] static Dual variable(T at, std::size_t index) {
    Dual result(std::move(at));
    result.gradient.resize(index + 1, T(0));
    result.gradient[index] = T(1);
    return result;
  }

  [[nodiscard]] T derivative(std::size_t index) const { return index < gradient.size() ? gradient[index] : T(0); }

  /// f of this number, given f and f' at its value: the chain rule.
  [[nodiscard]] Dual chain(T image, const T& slope) const {
    Dual result(std::move(image));
    result.add_gradient(slope, *this);
    return result;
  }

  friend Dual operator+(Dual a, const Dual& b) {
    a.value += b.value;
    a.gradient.resize(std::max(a.gradient.size(), b.gradient.size()), T(0));
    for (std::size_t i = 0; i < b.gradient.size(); ++i) a.gradient[i] += b.gradient[i];
    return a;
  }
  friend Dual operator-(const Dual& a) { return a.chain(-a.value, T(-1)); }
  friend Dual operator-(const Dual& a, const Dual& b) { return a + -b; }
  friend Dual operator*(const Dual& a, const Dual& b) {
    Dual result = a.chain(a.value * b.value, b.value);
    result.add_gradient(a.value, b);
    return result;
  }
  friend Dual operator/(const Dual& a, const Dual& b) {
    Dual result = a.chain(a.value / b.value, T(1) / b.value);
    result.add_gradient(-result.value / b.value, b);
    return result;
  }

 private:
  void add_gradient(const T& factor, const Dual& other) {
    gradient.resize(std::max(gradient.size(), other.gradient.size()), T(0));
    for (std::size_t i = 0; i < other.gradient.size(); ++i) gradient[i] += factor * other.gradient[i];
  }
};

}  // namespace rmtcert::detail
