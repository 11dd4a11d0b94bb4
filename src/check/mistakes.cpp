// Tests the mistakes that a quantity lists against a sample of the table, fitting a parameter where one has it.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "check/diagnosis.hpp"
#include "numeric/decimal.hpp"
#include "numeric/quantity_definition.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail {
namespace {

/// A prediction costs as much as a solve, so at most this many wrong values, and as many right ones, are tested.
constexpr std::size_t sample_size = 256;
/// The share of the wrong values that must fit.
constexpr double quorum = 0.9;
/// A parameter is fitted to each of this many values in turn, and sought over these decades about their points.
constexpr std::size_t anchor_count = 4;
constexpr int decades_below = 24;
constexpr int decades_above = 3;
/// A variance is sought within three decades of the model's, and in finer steps, since it moves the whole support.
constexpr int variance_decades = 3;
constexpr int variance_steps_a_decade = 12;
/// A parameter is bisected to this relative width.
constexpr double fit_width = 1e-8;

template <class Predicate>
std::vector<Observation> spread_sample(std::span<const Observation> observations, Predicate is_wanted) {
  const auto total = static_cast<std::size_t>(std::count_if(observations.begin(), observations.end(), is_wanted));
  const std::size_t stride = (total / sample_size + 1) | 1;  // odd, so that it meets both fields of a pair
  std::vector<Observation> sample;
  std::size_t index = 0;
  for (const Observation& seen : observations) {
    if (is_wanted(seen) && index++ % stride == 0) sample.push_back(seen);
  }
  return sample;
}

class Trial {
 public:
  Trial(const Mistake& mistake, const Claims& claims, std::span<const Observation> wrong,
        std::span<const Observation> right)
      : mistake_(mistake), claims_(claims), wrong_(wrong), right_(right) {}

  [[nodiscard]] std::optional<Diagnosis> run() const {
    if (mistake_.parameter.empty()) {
      const auto fitting = count_fitting(0);
      if (!fitting) return {};
      return Diagnosis{mistake_.kind, mistake_.message + evidence(*fitting)};
    }
    // One value fits some parameter, whatever is wrong with it.
    if (std::all_of(wrong_.begin(), wrong_.end(), [this](const Observation& seen) { return is_like_first(seen); })) {
      return {};
    }
    for (const Observation& anchor : anchors()) {
      for (const double parameter : parameters_fitting(anchor)) {
        if (count_fitting(parameter) && spares_right_values(parameter)) return with_parameter(parameter);
      }
    }
    return {};
  }

 private:
  [[nodiscard]] bool is_like_first(const Observation& seen) const {
    return seen.field == wrong_.front().field && claims_.point(seen.row) == claims_.point(wrong_.front().row);
  }

  [[nodiscard]] std::vector<double> predict(const Observation& seen, double parameter) const {
    check_interrupt();
    try {
      return mistake_.predict(claims_.point(seen.row), seen.field, parameter);
    } catch (const InputError&) {  // a code with this mistake has no answer there
    } catch (const UndecidedError&) {
    }
    return {};
  }

  [[nodiscard]] bool fits(const Observation& seen, double parameter) const {
    const auto predictions = predict(seen, parameter);
    return std::any_of(predictions.begin(), predictions.end(), [&](double value) { return seen.fits(value); });
  }

  /// Empty as soon as the quorum is out of reach.
  [[nodiscard]] std::optional<std::size_t> count_fitting(double parameter) const {
    const auto spare = static_cast<std::size_t>((1 - quorum) * static_cast<double>(wrong_.size()) + 1e-9);
    std::size_t missed = 0;
    for (const Observation& seen : wrong_) {
      if (!fits(seen, parameter) && ++missed > spare) return std::nullopt;
    }
    return wrong_.size() - missed;
  }

  /// A fitted parameter applies to the whole table, so it must leave the right values right.
  [[nodiscard]] bool spares_right_values(double parameter) const {
    return std::all_of(right_.begin(), right_.end(), [&](const Observation& seen) {
      const auto predictions = predict(seen, parameter);
      return predictions.empty() || std::abs(predictions.front() - seen.claimed) <= 10 * seen.noise;
    });
  }

  /// The value whose error stands out most from its noise, in each of a few stretches of the table.
  [[nodiscard]] std::vector<Observation> anchors() const {
    std::vector<Observation> chosen;
    const std::size_t length = (wrong_.size() + anchor_count - 1) / anchor_count;
    for (std::size_t first = 0; first < wrong_.size(); first += length) {
      const auto stretch = wrong_.subspan(first, std::min(length, wrong_.size() - first));
      chosen.push_back(*std::max_element(stretch.begin(), stretch.end(), [](const auto& a, const auto& b) {
        return a.error() * b.noise < b.error() * a.noise;
      }));
    }
    return chosen;
  }

  /// The values of the parameter that are tried first, in ascending order.
  [[nodiscard]] std::vector<double> scan(const Observation& anchor) const {
    std::vector<double> values;
    if (mistake_.parameter == "variance") {
      constexpr int steps = variance_decades * variance_steps_a_decade;
      for (int step = -steps; step <= steps; ++step)
        values.push_back(std::pow(10.0, 1.0 * step / variance_steps_a_decade));
      return values;
    }
    const double size = std::abs(claims_.point(anchor.row).back().to_double());
    for (int step = -2 * decades_below; step <= 2 * decades_above; ++step) {
      values.push_back((std::isnormal(size) ? size : 1) * std::pow(10.0, step / 2.0));
    }
    std::erase_if(values, [](double value) { return !std::isnormal(value); });
    return values;
  }

  /// The parameters at which the prediction crosses the claim: a scan, then bisection.
  [[nodiscard]] std::vector<double> parameters_fitting(const Observation& anchor) const {
    const auto excess = [&](double parameter) {
      const auto predictions = predict(anchor, parameter);
      return predictions.empty() ? std::nan("") : predictions.front() - anchor.claimed;
    };
    const auto differ_in_sign = [](double a, double b) { return (a < 0 && b >= 0) || (a >= 0 && b < 0); };
    std::vector<double> found;
    double previous = std::nan("");
    double before = 0;
    for (double upper : scan(anchor)) {
      double lower = std::exchange(before, upper);
      const double at_lower = std::exchange(previous, excess(upper));
      if (!differ_in_sign(at_lower, previous)) continue;
      while (upper > lower * (1 + fit_width)) {
        const double middle = std::sqrt(lower) * std::sqrt(upper);
        (differ_in_sign(at_lower, excess(middle)) ? upper : lower) = middle;
      }
      found.push_back(upper);
    }
    return found;
  }

  /// Reports the parameter with as few digits as fit equally well.
  [[nodiscard]] Diagnosis with_parameter(double parameter) const {
    const std::size_t fitting = count_fitting(parameter).value_or(0);
    for (int digits = 1; digits <= 6; ++digits) {
      const double rounded = Rational::parse(to_significant(Rational::from_double(parameter), digits)).to_double();
      if (count_fitting(rounded).value_or(0) < fitting) continue;
      parameter = rounded;
      break;
    }
    return {mistake_.kind,
            fmt::format("{}; the {} is {:.6g}{}", mistake_.message, mistake_.parameter, parameter, evidence(fitting)),
            mistake_.parameter, parameter};
  }

  [[nodiscard]] std::string evidence(std::size_t fitting) const {
    return fmt::format("; this fits {} of the {} wrong values tested", fitting, wrong_.size());
  }

  const Mistake& mistake_;
  const Claims& claims_;
  std::span<const Observation> wrong_;
  std::span<const Observation> right_;
};

}  // namespace

std::vector<Diagnosis> diagnose_mistakes(const Findings& findings, std::span<const Observation> observations) {
  const auto wrong = spread_sample(observations, [](const Observation& seen) { return seen.is_telling(); });
  const auto right = spread_sample(observations, [](const Observation& seen) { return !seen.is_wrong; });
  std::vector<Diagnosis> diagnoses;
  if (wrong.empty()) return diagnoses;
  for (const Mistake& mistake : findings.quantity.definition().mistakes) {
    if (auto diagnosis = Trial(mistake, findings.claims, wrong, right).run())
      diagnoses.push_back(*std::move(diagnosis));
  }
  return diagnoses;
}

}  // namespace rmtcert::detail
