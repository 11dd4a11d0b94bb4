// Tables of claims for the Marchenko-Pastur law of ratio chi, from its closed form.
#pragma once

#include <cmath>
#include <complex>
#include <functional>
#include <numbers>
#include <vector>

#include "rmtcert/check/check.hpp"
#include "rmtcert/laws/random_features.hpp"

namespace rmtcert::test {

inline Law marchenko_pastur(const Rational& chi) { return Quartic({chi, 1}, 1, 0); }

/// G at z, or with branch = -1 the other root of its quadratic.
inline std::complex<double> transform(double chi, std::complex<double> z, int branch = 1) {
  const double root = std::sqrt(chi);
  const auto discriminant = std::sqrt(z - (1 - root) * (1 - root)) * std::sqrt(z - (1 + root) * (1 + root));
  return (z + chi - 1.0 - static_cast<double>(branch) * discriminant) / (2 * chi * z);
}

inline double density(double chi, double x, double height = 0) {
  return -transform(chi, {x, height}).imag() / std::numbers::pi;
}

inline std::vector<double> grid(double first, double last, int count) {
  std::vector<double> points;
  for (int i = 0; i < count; ++i) points.push_back(first + (last - first) * i / (count - 1));
  return points;
}

inline ClaimedField tabulate(const char* field, const std::vector<double>& points,
                             const std::function<double(double)>& f) {
  std::vector<double> values;
  for (const double x : points) values.push_back(f(x));
  return ClaimedField::of(field, values);
}

inline CheckResult check_function(const Quantity& quantity, const std::vector<double>& points,
                                  const std::function<double(double)>& f, const Tolerance& tolerance = {}) {
  return check(quantity, {{points}, {tabulate(quantity.fields()[0].c_str(), points, f)}}, {tolerance});
}

}  // namespace rmtcert::test
