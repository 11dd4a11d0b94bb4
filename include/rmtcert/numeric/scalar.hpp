// What the solver templates need of a scalar type T, and what they return. A solver is trusted for nothing.
// Include "rmtcert/numeric/multiprecision.hpp" to use Boost's types.
#pragma once

#include <complex>
#include <limits>
#include <string_view>

#include "rmtcert/numeric/config.hpp"

namespace rmtcert {

template <class T>
struct ScalarTraits {
  using Complex = std::complex<T>;
  [[nodiscard]] static int bits() { return std::numeric_limits<T>::digits; }
  [[nodiscard]] static T epsilon() { return std::numeric_limits<T>::epsilon(); }
};

template <class T>
using Complex = typename ScalarTraits<T>::Complex;

enum class Stop {
  converged,        ///< to the rounding level of the type
  iteration_limit,  ///< the answer is the last iterate
  out_of_range,     ///< the answer is infinite, or the type cannot hold it
  invalid_input,    ///< a parameter is outside the model's domain, or is not finite
};

[[nodiscard]] std::string_view to_string(Stop stop);

template <class Answer>
struct Solution {
  Answer answer{};
  Stop stop = Stop::invalid_input;
  int iterations = 0;
};

}  // namespace rmtcert
