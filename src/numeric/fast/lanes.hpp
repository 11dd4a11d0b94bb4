// The fast arithmetic is written once, for a type V of one or more doubles that are worked on side by side, with no
// branches. V is `double`, or Avx2Lanes in a file whose name ends in _avx2.cpp. A comparison gives a Mask<V>, which is
// false wherever a side is NaN.
#pragma once

#include <cmath>
#include <cstddef>
#include <limits>

#define RMTCERT_INLINE [[gnu::always_inline]] inline

namespace rmtcert::detail::fast {

struct Avx2Lanes;

using std::abs;
using std::fma;
using std::sqrt;

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

template <class V>
using Mask = decltype(V() < V());
template <class V>
inline constexpr std::size_t width = sizeof(V) / sizeof(double);

/// Applies `f` to each pair of corresponding components. Every compound type has an overload.
template <class F>
RMTCERT_INLINE double componentwise(F f, double a, double b) {
  return f(a, b);
}
RMTCERT_INLINE double blend(bool condition, double a, double b) { return condition ? a : b; }
RMTCERT_INLINE bool any(bool condition) { return condition; }
RMTCERT_INLINE double lane(double x, std::size_t /*index*/) { return x; }

/// a where the condition holds, and b elsewhere.
template <class M, class T>
RMTCERT_INLINE T select(M condition, const T& a, const T& b) {
  return componentwise([&](auto x, auto y) { return blend(condition, x, y); }, a, b);
}

/// The vector of f(0), f(1), ...
template <class V, class F>
RMTCERT_INLINE V generate(F f) {
  if constexpr (width<V> == 1) {
    return f(0);
  } else {
    return V(f(0), f(1), f(2), f(3));
  }
}

/// The sum over the lanes. Each lane gets a copy of the same bits.
template <class V, class T>
RMTCERT_INLINE T sum_of_lanes(T x) {
  if constexpr (width < V >> 1) {
    x = x + componentwise([](V a, V) { return a.with_halves_swapped(); }, x, x);
    x = x + componentwise([](V a, V) { return a.with_neighbours_swapped(); }, x, x);
    x = componentwise([](V a, V) { return V(lane(a, 0)); }, x, x);
  }
  return x;
}

enum class Instructions { best, portable };

/// Calls `work.operator()<V>()` with the widest V that this processor has.
template <class Work>
void with_lanes([[maybe_unused]] Instructions instructions, Work work) {
#ifdef __x86_64__
  if (instructions == Instructions::best && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
    work.template operator()<Avx2Lanes>();
    return;
  }
#endif
  work.template operator()<double>();
}

}  // namespace rmtcert::detail::fast
