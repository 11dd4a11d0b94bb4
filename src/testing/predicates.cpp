#include "rmtcert/testing/predicates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "check/judge.hpp"
#include "numeric/floating_point_guard.hpp"
#include "numeric/quantity_definition.hpp"

namespace rmtcert::testing {
namespace {

namespace inner = rmtcert::detail;

constexpr std::size_t most_failures_shown = 5;

std::string field_or_default(const Quantity& quantity, const std::string& field) {
  if (!field.empty()) return field;
  return quantity.fields().size() == 1 ? quantity.fields().front() : quantity.name();
}

std::string describe_point(const Quantity& quantity, std::span<const double> point) {
  std::string text;
  for (std::size_t i = 0; i < point.size(); ++i) {
    const std::string name = quantity.coordinates().empty() ? "row" : quantity.coordinates().at(i);
    text += fmt::format("{}{} = {}", i == 0 ? "" : ", ", name, point[i]);
  }
  return text;
}

std::string describe_values(const Judgement& judgement, Given given) {
  const double held = given == Given::binary32 ? 7.2 : 16;
  return fmt::format("got {}, true {}: {:.3g} ulps off, {:.1f} of {:.0f} digits lost", judgement.claimed,
                     judgement.truth, judgement.ulps, std::max(0.0, held - judgement.correct_digits), held);
}

std::string describe_verdict(Verdict verdict, const Tolerance& tolerance, const std::string& reason) {
  if (verdict == Verdict::ill_conditioned) {
    return fmt::format("ill-conditioned: moving the point {} ulps would explain it", tolerance.moved_ulps);
  }
  return std::string(to_string(verdict)) + (reason.empty() ? "" : ": " + reason);
}

inner::Claim claim_of(double value) {
  return std::isfinite(value) ? inner::Claim{Rational::from_double(value), {}} : inner::Claim{0, value};
}

/// Rounded to floats if those are given. Points that a float cannot approach are left out.
std::vector<HardPoint> hard_points_as(const Quantity& quantity, Given given) {
  std::vector<HardPoint> points = hard_points(quantity);
  if (given != Given::binary32) return points;
  std::erase_if(points, [](const HardPoint& hard) {
    return std::any_of(hard.point.begin(), hard.point.end(),
                       [](double x) { return x != 0 && !(std::abs(x) > 1e-37 && std::abs(x) < 1e38); });
  });
  for (HardPoint& hard : points) {
    for (double& x : hard.point) x = static_cast<float>(x);
  }
  return points;
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Outcome& outcome) {
  return out << (outcome.passed ? "passed" : outcome.message);
}

Tolerance ulps(long count, const Rational& atol) {
  if (count < 0) throw InputError("a number of ulps must not be negative");
  return {.rtol = 0, .atol = atol, .ulps = count};
}

Tolerance digits(long count, const Rational& atol) {
  if (count < 0 || count > Accuracy::max_digits) throw InputError("a number of digits must be from 0 to 100000");
  return {.rtol = pow(Rational(10), -count), .atol = atol};
}

Outcome is_close(Claimed claimed, const Value& truth, const Tolerance& tolerance) {
  const inner::FloatingPointGuard guard;
  Tolerance own = tolerance;
  own.given = claimed.given;
  const inner::Claim claim = claim_of(claimed.value);
  Truth within = claimed.value * inner::infinity_sign(truth) > 0 ? Truth::yes : Truth::no;
  if (!claim.non_finite) within = inner::is_within(claim.value, truth, own);
  if (within == Truth::yes) return {true, {}};
  std::string message =
      fmt::format("{}; allowed: {}", describe_values(inner::measure(claim, truth, own.given), own.given),
                  inner::describe_allowance(own));
  if (within == Truth::unknown) {
    message += "; undecided: " + (truth.is_certified() ? "compute the true value to more digits" : truth.reason());
  }
  return {false, std::move(message)};
}

Outcome is_close(Claimed claimed, const Quantity& quantity, const std::vector<double>& point,
                 const Tolerance& tolerance, const std::string& field) {
  const inner::FloatingPointGuard guard;
  Tolerance own = tolerance;
  own.given = claimed.given;
  const std::string name = field_or_default(quantity, field);
  const std::size_t index = inner::field_index(quantity, name);
  std::vector<Rational> exact(point.size());
  std::transform(point.begin(), point.end(), exact.begin(), Rational::from_double);
  const std::vector<Value> truth = quantity.evaluate(exact, Accuracy::binary64());
  const inner::RowJudgement row = inner::RowJudge(quantity, exact, truth, inner::Rule::of(own))
                                      .judge({&index, 1}, std::vector{claim_of(claimed.value)});
  const Judgement& judgement = row.judgements[0];
  if (judgement.verdict == Verdict::ok) return {true, {}};
  return {false, fmt::format("{} at {}: {}; allowed: {} ({})", name, describe_point(quantity, point),
                             describe_values(judgement, own.given), inner::describe_allowance(own),
                             describe_verdict(judgement.verdict, own, row.reason))};
}

std::vector<HardPoint> hard_points(const Quantity& quantity) {
  const inner::FloatingPointGuard guard;
  if (!quantity.definition().hard_points) throw InputError(quantity.name() + " has no hard points");
  std::vector<HardPoint> points;
  for (auto& hard : quantity.definition().hard_points())
    points.push_back({std::move(hard.point), std::move(hard.region)});
  return points;
}

Outcome detail::is_accurate(const std::function<double(std::span<const double>)>& function, std::size_t arguments,
                            Given given, const Quantity& quantity, Tolerance tolerance, const std::string& field) {
  if (arguments != quantity.coordinates().size()) {
    throw InputError(fmt::format("a point of {} has {} coordinates, and the function takes {}", quantity.name(),
                                 quantity.coordinates().size(), arguments));
  }
  tolerance.given = given;
  const std::vector<HardPoint> points = hard_points_as(quantity, given);
  std::vector<double> values;
  std::vector<std::vector<double>> columns(arguments);
  for (const HardPoint& hard : points) {
    values.push_back(function(hard.point));
    for (std::size_t i = 0; i < arguments; ++i) columns[i].push_back(hard.point[i]);
  }
  const Claims claims{{columns.begin(), columns.end()}, {ClaimedField::of(field_or_default(quantity, field), values)}};
  std::vector<std::string> reasons;
  const auto keep_reasons = [&](std::span<const CheckedRow> rows) {
    for (const CheckedRow& row : rows) reasons.push_back(row.reason);
  };
  const CheckResult result = check(quantity, claims, {.tolerance = tolerance, .on_rows = keep_reasons});
  if (result.passed) return {true, {}};

  std::vector<std::size_t> failures = result.worst_rows(points.size());
  std::erase_if(failures, [&](std::size_t row) { return tolerance.passes(result.worst(row).verdict); });
  std::string message = fmt::format("{} fails at {} of {} hard points; allowed: {}. The worst:", claims.fields[0].name,
                                    failures.size(), points.size(), inner::describe_allowance(tolerance));
  failures.resize(std::min(failures.size(), most_failures_shown));
  for (const std::size_t row : failures) {
    message += fmt::format("\n  {} ({}): {} ({})", describe_point(quantity, points[row].point), points[row].region,
                           describe_values(result.worst(row), given),
                           describe_verdict(result.worst(row).verdict, tolerance, reasons[row]));
  }
  for (const Diagnosis& diagnosis : result.diagnoses) message += "\n  " + diagnosis.kind + ": " + diagnosis.message;
  return {false, std::move(message)};
}

}  // namespace rmtcert::testing
