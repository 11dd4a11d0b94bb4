#include "verify/textbook_iterations.hpp"

#include <cmath>

namespace rmtcert::verify {
namespace {

using Number = std::complex<double>;

bool has_settled(Number before, Number after) { return std::abs(after - before) < 1e-8 * std::abs(after); }

Number a_of(const QuarticParameters<double>& parameters, Number z, Number p) {
  const Number t = 1.0 / (z * parameters.psi);
  return t * (1.0 + (p - 1.0) * parameters.phi) * (1.0 + (p - 1.0) * parameters.psi);
}

}  // namespace

double schedule_height(int step) { return std::pow(10.0, 4 - 12.0 * step / (schedule_steps - 1)); }

LastIterate algorithm_1(const DysonParameters<double>& parameters, double x) {
  const auto& [phi, psi, variance_w, variance_x] = parameters;
  const double gamma1 = -variance_w / psi, gamma2 = phi * variance_x, gamma3 = -variance_x, gamma4 = variance_w;
  Number b = 0, d = 0, previous = 0;
  for (int step = 0; step < schedule_steps; ++step) {
    previous = d;
    d = gamma1 / (gamma4 * (b / (1.0 - b * d)) - Number(x, schedule_height(step)));
    b = gamma3 / (gamma2 * (d / (1.0 - b * d)) - 1.0);
  }
  return {d, has_settled(previous, d)};
}

Number quartic_map(const QuarticParameters<double>& parameters, Number z, Number p) {
  const Number a = a_of(parameters, z, p);
  return 1.0 + (parameters.eta - parameters.zeta) * a + parameters.zeta * a / (1.0 - parameters.zeta * a);
}

double quartic_multiplier(const QuarticParameters<double>& parameters, Number z, Number p) {
  const auto& [phi, psi, eta, zeta] = parameters;
  const Number pole = 1.0 - zeta * a_of(parameters, z, p);
  const Number slope_of_a = (phi + psi + 2 * phi * psi * (p - 1.0)) / (z * psi);
  return std::abs((eta - zeta + zeta / (pole * pole)) * slope_of_a);
}

std::vector<Number> quartic_orbit(const QuarticParameters<double>& parameters, double x) {
  std::vector<Number> orbit;
  Number p = 1;
  for (int step = 0; step < schedule_steps && std::isfinite(p.real()) && std::isfinite(p.imag()); ++step) {
    p = quartic_map(parameters, {x, schedule_height(step)}, p);
    orbit.push_back(p);
  }
  return orbit;
}

LastIterate quartic_by_iteration(const QuarticParameters<double>& parameters, double x) {
  const std::vector<Number> orbit = quartic_orbit(parameters, x);
  const Number z(x, schedule_height(schedule_steps - 1)), p = orbit.back();
  return {parameters.psi * p / z + (1 - parameters.psi) / z,
          orbit.size() > 1 && has_settled(orbit[orbit.size() - 2], p)};
}

}  // namespace rmtcert::verify
