#include "verify/textbook_roots.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

extern "C" void dgeev_(const char* left, const char* right, const int* size, double* matrix, const int* stride,
                       double* real, double* imag, double* left_vectors, const int* left_stride, double* right_vectors,
                       const int* right_stride, double* work, const int* work_size, int* info, std::size_t left_length,
                       std::size_t right_length);

namespace rmtcert::verify {
namespace {

using Number = std::complex<double>;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

bool all_finite(std::span<const double> values) {
  return std::all_of(values.begin(), values.end(), [](double value) { return std::isfinite(value); });
}

/// Of x^2 + b x + c.
Roots quadratic_roots(double b, double c) {
  const double discriminant = b * b - 4 * c;
  if (discriminant < 0) return {{-b / 2, std::sqrt(-discriminant) / 2}, {-b / 2, -std::sqrt(-discriminant) / 2}};
  const double larger = -(b + std::copysign(std::sqrt(discriminant), b)) / 2;
  return {larger, larger == 0 ? 0 : c / larger};
}

/// Of x^3 + a x^2 + b x + c, with the largest real root first.
Roots cubic_roots(double a, double b, double c) {
  const double q = (a * a - 3 * b) / 9, r = (2 * a * a * a - 9 * a * b + 27 * c) / 54, shift = a / 3;
  if (r * r < q * q * q) {
    const double angle = std::acos(std::clamp(r / std::sqrt(q * q * q), -1.0, 1.0));
    Roots roots;
    for (const int turns : {1, -1, 0}) {
      roots.emplace_back(-2 * std::sqrt(q) * std::cos((angle + 2 * std::numbers::pi * turns) / 3) - shift);
    }
    return roots;
  }
  const double u = -std::copysign(std::cbrt(std::abs(r) + std::sqrt(r * r - q * q * q)), r), v = u == 0 ? 0 : q / u;
  const Number pair(-(u + v) / 2 - shift, std::numbers::sqrt3 / 2 * (u - v));
  return {u + v - shift, pair, std::conj(pair)};
}

/// Of x^4 + a x^3 + b x^2 + c x + d. With x = y - a/4 it is y^4 + p y^2 + q y + r, which is
/// (y^2 + s y + t)(y^2 - s y + u) when s^2 is a root of the resolvent cubic.
Roots quartic_roots(double a, double b, double c, double d) {
  const double p = b - 3 * a * a / 8, q = c - a * b / 2 + a * a * a / 8;
  const double r = d - a * c / 4 + a * a * b / 16 - 3 * a * a * a * a / 256;
  const double square = cubic_roots(2 * p, p * p - 4 * r, -q * q).front().real();
  Roots roots;
  if (square <= 0) {  // then q = 0, and it is a quadratic in y^2
    for (const Number y2 : quadratic_roots(p, r)) roots.insert(roots.end(), {std::sqrt(y2), -std::sqrt(y2)});
  } else {
    for (const double s : {std::sqrt(square), -std::sqrt(square)}) {
      for (const Number y : quadratic_roots(s, (p + square - q / s) / 2)) roots.push_back(y);
    }
  }
  for (Number& root : roots) root -= a / 4;
  return roots;
}

/// Positive for the right real root, and for no other: the margin in the inequalities of the branch theorem.
double branch_margin(const QuarticParameters<double>& parameters, double x, double m) {
  const auto& [phi, psi, eta, zeta] = parameters;
  const double chi = phi / psi, u = 1 + m, v = 1 + chi * m;
  if (x < 0) return std::min(u, v);
  const std::array<double, 5> c = quartic_coefficients(parameters, x);
  const double by_m = ((4 * c[4] * m + 3 * c[3]) * m + 2 * c[2]) * m + c[1];
  const double by_z = 2 * psi * x * m - (zeta * m + psi * eta) * u * v;
  const double slope = -by_z / by_m;
  return std::min(u - 2 * x * slope, v - 2 * x * chi * slope);
}

}  // namespace

Roots roots_by_formula(std::span<const double> coefficients) {
  const auto monic = [&](std::size_t power) { return coefficients[power] / coefficients.back(); };
  switch (coefficients.size() - 1) {
    case 4:
      return quartic_roots(monic(3), monic(2), monic(1), monic(0));
    case 3:
      return cubic_roots(monic(2), monic(1), monic(0));
    case 2:
      return quadratic_roots(monic(1), monic(0));
    default:
      return {-monic(0)};
  }
}

Roots roots_by_companion(std::span<const double> coefficients) {
  const std::size_t degree = coefficients.size() - 1;
  std::vector<double> matrix(degree * degree), real(degree), imag(degree), work(64 * degree);
  for (std::size_t column = 0; column < degree; ++column) {
    matrix[column * degree] = -coefficients[degree - 1 - column] / coefficients.back();
    if (column + 1 < degree) matrix[column * degree + column + 1] = 1;
  }
  if (!all_finite(matrix)) return {};
  const int size = static_cast<int>(degree), work_size = static_cast<int>(work.size());
  int info = 0;
  dgeev_("N", "N", &size, matrix.data(), &size, real.data(), imag.data(), nullptr, &size, nullptr, &size, work.data(),
         &work_size, &info, 1, 1);
  Roots roots;
  for (std::size_t i = 0; i < degree && info == 0; ++i) roots.emplace_back(real[i], imag[i]);
  return roots;
}

Number quartic_by_roots(const QuarticParameters<double>& parameters, double x,
                        Roots (&find_roots)(std::span<const double>)) {
  const std::array<double, 5> all = quartic_coefficients(parameters, x);
  std::span<const double> coefficients = all;
  while (!coefficients.empty() && coefficients.back() == 0) coefficients = coefficients.first(coefficients.size() - 1);
  if (coefficients.size() < 2 || !all_finite(coefficients)) return not_a_number;

  // For x > 0 a root below the axis outranks the real ones, and for x < 0 they outrank it.
  const auto rank = [&](Number m) {
    if (m.imag() != 0) return std::pair(x > 0 && m.imag() < 0 ? 1 : -1, -m.imag());
    const double margin = branch_margin(parameters, x, m.real());
    return std::pair(0, std::isnan(margin) ? -std::numeric_limits<double>::infinity() : margin);
  };
  const Roots roots = find_roots(coefficients);
  const auto best = std::max_element(roots.begin(), roots.end(), [&](Number a, Number b) { return rank(a) < rank(b); });
  return best == roots.end() ? not_a_number : (1.0 + *best) / x;
}

}  // namespace rmtcert::verify
