#include "app/recheck/contract.hpp"

#include <algorithm>
#include <cmath>

#include "check/comparison.hpp"

namespace rmtcert::app {
namespace {

Truth truth_of(bool fact) { return fact ? Truth::yes : Truth::no; }

/// Rational bounds on a finite true value.
struct Bounds {
  Rational lower;
  Rational upper;
};

std::optional<Bounds> bounds_of(const Value& truth) {
  if (truth.exact()) return Bounds{*truth.exact(), *truth.exact()};
  if (!truth.enclosure().is_finite()) return std::nullopt;
  return Bounds{truth.enclosure().lower(), truth.enclosure().upper()};
}

/// The truth is on this side of the bound, or on it: above for side = 1, below for -1. `nan` bounds nothing.
Truth lies_beyond(const Value& truth, const RecordedNumber& bound, int side) {
  const auto limit = bound.finite();
  if (!limit && bound.infinity != side) return Truth::yes;
  if (const int infinity = detail::infinity_sign(truth)) return truth_of(infinity == side);
  const auto known = bounds_of(truth);
  if (!known) return Truth::unknown;
  if (!limit) return Truth::no;
  const bool all = side > 0 ? known->lower >= *limit : known->upper <= *limit;
  const bool none = side > 0 ? known->upper < *limit : known->lower > *limit;
  return all ? Truth::yes : none ? Truth::no : Truth::unknown;
}

Truth rounds_to(const Value& truth, const RecordedNumber& value) {
  const double written = value.mantissa ? value.finite()->to_double() : value.infinity * HUGE_VAL;
  if (truth.is_certified() && truth.accuracy().is_binary64()) return truth_of(truth.to_double() == written);
  const auto known = bounds_of(truth);
  if (!known) return Truth::unknown;
  const double lower = known->lower.to_double();
  const double upper = known->upper.to_double();
  return lower == upper || !(lower <= written && written <= upper) ? truth_of(lower == written) : Truth::unknown;
}

void test_certified(const RecordedValue& recorded, const Accuracy& written, const Value& truth, Finding& finding) {
  if (truth.status() == Status::infinite) return finding.add(Truth::no, "the true value is infinite");
  const auto lower = recorded.lower.finite();
  const auto upper = recorded.upper.finite();
  if (!lower || !upper || (!recorded.value.mantissa && !written.is_binary64())) {
    return finding.add(Truth::no, "it is certified but not finite");
  }
  // Bounds on a subnormal double cannot be closer than its neighbours, hence the ulps.
  const Tolerance digits{pow(Rational(10), 1 - written.digit_count()), 0, written.is_binary64() ? 2 : 0};
  finding.add(detail::is_within(*upper - *lower, Ball(), truth.scale(), digits), "the bounds are too far apart");
  if (written.is_binary64()) {
    return finding.add(rounds_to(truth, recorded.value), "the value is not the correctly rounded binary64");
  }
  const Rational value = *recorded.value.finite();
  finding.add(detail::is_within(value, truth, digits), "the value has too few correct digits");
  if (!recorded.value.decimals) return;
  const Rational unit = pow(Rational(10), recorded.value.exponent - *recorded.value.decimals);
  finding.add(detail::is_within(value, truth, {0, unit}), "the value's last digit is off by more than 1");
}

}  // namespace

void Finding::add(Truth clause_holds, std::string_view clause) {
  if (clause_holds == Truth::yes || holds == Truth::no || holds == clause_holds) return;
  holds = clause_holds;
  detail = clause;
}

Finding test_contract(const RecordedValue& recorded, const Accuracy& written, const Value& truth) {
  Finding finding;
  if (recorded.status == Status::infinite) {
    const int sign = recorded.value.infinity;
    const bool agree = sign != 0 && recorded.lower.infinity == sign && recorded.upper.infinity == sign;
    finding.add(truth_of(agree), "it is marked infinite, but does not name one infinity");
    finding.add(lies_beyond(truth, recorded.value, sign), "the true value is not that infinity");
    return finding;
  }
  finding.add(lies_beyond(truth, recorded.lower, 1), "the true value is below the lower bound");
  finding.add(lies_beyond(truth, recorded.upper, -1), "the true value is above the upper bound");
  if (recorded.status == Status::certified) test_certified(recorded, written, truth, finding);
  return finding;
}

}  // namespace rmtcert::app
