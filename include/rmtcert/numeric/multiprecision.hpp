// Boost.Multiprecision's types as scalars for the solver templates. Slow to compile: include it sparingly.
#pragma once

#include <boost/multiprecision/cpp_bin_float.hpp>
#include <boost/multiprecision/cpp_complex.hpp>
#include <boost/multiprecision/mpc.hpp>
#include <boost/multiprecision/mpfr.hpp>

#include "rmtcert/numeric/scalar.hpp"

namespace rmtcert {

// Both are without expression templates, on which `auto` dangles. The solvers never divide a real by a complex number:
// MPC 1.4.0 can give that quotient parts of unequal precision, and Boost aborts on copying it.
using Float50 = boost::multiprecision::cpp_bin_float_50;
using Mpfr = boost::multiprecision::number<boost::multiprecision::mpfr_float_backend<0>, boost::multiprecision::et_off>;

template <class Backend, boost::multiprecision::expression_template_option Option>
struct ScalarTraits<boost::multiprecision::number<Backend, Option>> {
  using Scalar = boost::multiprecision::number<Backend, Option>;
  using Complex = typename boost::multiprecision::complex_result_from_scalar<Scalar>::type;
  /// For MPFR, the calling thread's current precision.
  [[nodiscard]] static int bits() { return 1 - static_cast<int>(ilogb(epsilon())); }
  [[nodiscard]] static Scalar epsilon() { return std::numeric_limits<Scalar>::epsilon(); }
};

/// Sets this thread's precision for Mpfr and its complex type to at least `bits`, until the scope ends.
/// A worker thread keeps the precision of its last task, so every task needs its own.
class MpfrPrecision {
 public:
  explicit MpfrPrecision(int bits) {
    const auto digits = static_cast<unsigned>(bits * 0.30103) + 1;
    Mpfr::thread_default_precision(digits);
    Complex<Mpfr>::thread_default_precision(digits);
  }
  MpfrPrecision(const MpfrPrecision&) = delete;
  MpfrPrecision& operator=(const MpfrPrecision&) = delete;
  ~MpfrPrecision() {
    Mpfr::thread_default_precision(real_digits_);
    Complex<Mpfr>::thread_default_precision(complex_digits_);
  }

 private:
  unsigned real_digits_ = Mpfr::thread_default_precision();
  unsigned complex_digits_ = Complex<Mpfr>::thread_default_precision();
};

}  // namespace rmtcert
