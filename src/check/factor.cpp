// Claims that are a constant multiple of the truth. The solver behind them has errors of its own, largest near
// edges, and may leave a floor where the truth is zero, so the factor is a median and a minority may miss it.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "check/diagnosis.hpp"

namespace rmtcert::detail {
namespace {

/// The share of values that must fit, and how closely: relative to the factor, and to its distance from 1.
constexpr double factor_quorum = 0.75;
constexpr double closeness = 0.02;
/// Two values can agree loosely by chance, so they must agree to this.
constexpr double closeness_of_two = 1e-5;

double median(std::vector<double> values) {
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

struct Factor {
  double value;
  std::string text;
};

/// The simplest fraction, possibly times or over pi, that is as good as the estimate.
Factor simplest_near(double estimate, double spread) {
  const double slack = std::clamp(3 * spread, 1e-6 * std::abs(estimate), 1e-4 * std::abs(estimate));
  const double allowed = std::min(slack, 1e-3 * std::abs(estimate - 1));
  const std::array<std::pair<double, const char*>, 3> units{
      {{1, ""}, {std::numbers::pi, " times pi"}, {std::numbers::inv_pi, " over pi"}}};
  for (const auto& [unit, name] : units) {
    for (int denominator = 1; denominator <= (unit == 1 ? 24 : 4); ++denominator) {
      const double numerator = std::round(estimate / unit * denominator);
      const double value = numerator * unit / denominator;
      if (std::abs(value - estimate) > allowed || std::abs(numerator) > (unit == 1 ? 1000 : 8)) continue;
      if (denominator == 1 && unit == 1) return {value, fmt::format("{}", value)};
      const std::string fraction = fmt::format(fmt::runtime(denominator == 1 ? "{}" : "{}/{}"), numerator, denominator);
      return {value, fmt::format("{:.6g} ({}{})", value, fraction, name)};
    }
  }
  const int digits = 6 + std::max(0, static_cast<int>(-std::log10(std::abs(estimate - 1))));
  return {estimate, fmt::format("{:.{}g}", estimate, std::min(digits, 17))};
}

/// Where the truth is zero, a scaled table is zero or has a low floor.
bool has_low_floor(std::span<const Observation> observations, double factor) {
  double height = 0;
  for (const Observation& seen : observations) height = std::max(height, std::abs(factor * seen.truth));
  std::size_t zeros = 0;
  std::size_t high = 0;
  for (const Observation& seen : observations) {
    if (seen.truth != 0) continue;
    ++zeros;
    high += std::abs(seen.claimed) > closeness * height ? 1 : 0;
  }
  return high <= 1 || static_cast<double>(high) <= (1 - factor_quorum) * static_cast<double>(zeros);
}

std::optional<Diagnosis> diagnose_scale(std::span<const Observation> observations, const std::string& subject) {
  std::vector<double> ratios;
  std::vector<double> truths;
  for (const Observation& seen : observations) {
    if (!seen.is_telling() || seen.truth == 0) continue;
    ratios.push_back(seen.claimed / seen.truth);
    truths.push_back(seen.truth);
  }
  // Repeats of one value fit any mistake.
  if (std::adjacent_find(truths.begin(), truths.end(), std::not_equal_to()) == truths.end()) return {};
  const double estimate = median(ratios);
  if (!std::isnormal(estimate) || estimate == 1) return {};

  const double allowed =
      (ratios.size() == 2 ? closeness_of_two : closeness) * std::min(std::abs(estimate), std::abs(estimate - 1));
  std::size_t tested = 0;
  std::size_t fitting = 0;
  for (const Observation& seen : observations) {
    if (seen.truth == 0) continue;
    const bool would_show = std::abs((estimate - 1) * seen.truth) > 10 * seen.noise;
    if (!would_show && !seen.is_telling()) continue;
    if (!seen.is_wrong) return {};
    ++tested;
    fitting += std::abs(seen.claimed - estimate * seen.truth) <= allowed * std::abs(seen.truth) + seen.noise ? 1 : 0;
  }
  if (fitting < 2 || static_cast<double>(fitting) < factor_quorum * static_cast<double>(tested)) return {};
  if (!has_low_floor(observations, estimate)) return {};

  for (double& ratio : ratios) ratio = std::abs(ratio - estimate);
  const Factor factor = simplest_near(estimate, median(ratios));
  return Diagnosis{"scale",
                   fmt::format("{} are the true ones times a factor of {}; this fits {} of the {} that are not zero",
                               subject, factor.text, fitting, tested),
                   "factor", factor.value};
}

Diagnosis sign_diagnosis(const std::string& subject, std::size_t fitting, std::size_t telling) {
  return {"sign",
          fmt::format("{} have the opposite sign; this fits {} of the {} that are clearly wrong", subject, fitting,
                      telling),
          "factor", -1};
}

}  // namespace

std::vector<Diagnosis> diagnose_factor(std::span<const Observation> observations, const std::string& subject) {
  std::size_t telling = 0;
  std::size_t negated = 0;
  for (const Observation& seen : observations) {
    if (!seen.is_telling()) continue;
    ++telling;
    negated += seen.truth != 0 && seen.fits(-seen.truth) ? 1 : 0;
  }
  if (telling == 0) return {};
  if (negated == telling) return {sign_diagnosis(subject, negated, telling)};
  const auto scale = diagnose_scale(observations, subject);
  if (!scale) return {};
  if (scale->value != -1) return {*scale};
  return {{"sign", subject + " have the opposite sign, and smaller errors besides", "factor", -1}, *scale};
}

}  // namespace rmtcert::detail
