// A table printed with few digits has two errors that are no fault of its solver: each value was rounded, and so
// was its point.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "check/diagnosis.hpp"
#include "check/judge.hpp"
#include "numeric/decimal.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail {
namespace {

Rational power_of_ten(long exponent) { return pow(Rational(10), exponent); }

/// One column of claims, with the digits that it and the coordinates print.
class ShortColumn {
 public:
  ShortColumn(const Findings& findings, const ClaimedField& claimed)
      : findings_(findings),
        claimed_(claimed),
        field_(field_index(findings.quantity, claimed.name)),
        printed_(Printed::of(claimed.values, claimed.printed_digits, findings.tolerance.given)) {
    if (!is_short()) return;
    for (const Array& column : findings.claims.coordinates) {
      // A grid such as 0.5, 1, 1.5 prints fewer digits than the values because it is exact.
      const Printed own = Printed::of(column, 0, findings.tolerance.given);
      const bool is_rounded = column.size() > 1 && own.is_short(findings.tolerance.given) &&
                              (own.digits >= printed_.digits || own.place <= printed_.place) && own.digits >= 3;
      coordinates_.push_back(is_rounded ? std::optional(own) : std::nullopt);
    }
  }

  [[nodiscard]] bool is_short() const { return printed_.is_short(findings_.tolerance.given); }
  [[nodiscard]] long digits() const { return printed_.digits; }

  [[nodiscard]] bool explains(std::size_t row, const Judgement& judgement) const {
    const Rational claim = claimed_.values[row];
    // With one or two digits nearly anything is within a unit, so those must be correctly rounded.
    const Rational unit = power_of_ten(printed_.last_place(claim)) * (digits() < 3 ? Rational(1, 2) : Rational(1));
    if (std::isnormal(judgement.error) && judgement.error <= unit.to_double()) return true;
    check_interrupt();
    const Ball range = range_near(row).widened(Ball(unit, Ball::default_bits));
    return range.contains(claim);
  }

 private:
  /// The true values at the row's point and at those that print as it does.
  [[nodiscard]] Ball range_near(std::size_t row) const {
    const auto point = findings_.claims.point(row);
    Ball range = value_at(point);
    for (std::size_t i = 0; i < coordinates_.size(); ++i) {
      if (!coordinates_[i] || point[i].is_zero()) continue;
      Ball moved_range = range;
      const Ball centre = value_at(point);
      for (const int direction : {-1, 1}) {
        auto moved = point;
        moved[i] += Rational(direction, 2) * power_of_ten(coordinates_[i]->last_place(point[i]));
        const Ball value = value_at(moved);
        if (value.is_finite()) moved_range = hull(moved_range, range + (value - centre));
      }
      range = moved_range;
    }
    return range;
  }

  [[nodiscard]] Ball value_at(std::span<const Rational> point) const {
    try {
      return findings_.quantity.evaluate(point, digits_like(digits() + 3, {}))[field_].enclosure();
    } catch (const InputError&) {
      return Ball::indeterminate();
    }
  }

  const Findings& findings_;
  const ClaimedField& claimed_;
  std::size_t field_;
  Printed printed_;
  std::vector<std::optional<Printed>> coordinates_;
};

/// The least powers of ten that let the wrong values pass. Those with under one digit need an absolute tolerance.
struct PassingTolerance {
  std::optional<long> rtol_exponent;
  double largest_error = 0;

  void admit(const Judgement& judgement) {
    if (judgement.correct_digits < 1.001) {
      largest_error = std::max(largest_error, judgement.error);
      return;
    }
    const auto exponent = -static_cast<long>(std::floor(judgement.correct_digits - 1e-6));
    rtol_exponent = std::max(rtol_exponent.value_or(exponent), exponent);
  }
};

}  // namespace

std::optional<Diagnosis> diagnose_short_digits(const Findings& findings) {
  const auto is_wrong = [](const Judgement& one) { return one.verdict == Verdict::wrong; };
  if (std::none_of(findings.judgements.begin(), findings.judgements.end(), is_wrong)) return {};
  const std::size_t fields = findings.claims.fields.size();
  PassingTolerance passing;
  long digits = 0;
  for (std::size_t i = 0; i < fields; ++i) {
    const ShortColumn column(findings, findings.claims.fields[i]);
    for (std::size_t row = 0; row < findings.claims.rows(); ++row) {
      const Judgement& judgement = findings.judgements[row * fields + i];
      if (judgement.verdict == Verdict::wrong) {
        if (!column.is_short() || !std::isfinite(judgement.error) || !column.explains(row, judgement)) return {};
        digits = std::max(digits, column.digits());
        passing.admit(judgement);
      } else if (judgement.verdict == Verdict::ill_conditioned && findings.tolerance.strict) {
        passing.admit(judgement);
      }
    }
  }
  const Rational rtol = passing.rtol_exponent ? power_of_ten(*passing.rtol_exponent) : findings.tolerance.rtol;
  std::string options =
      "`rtol` " + (passing.rtol_exponent ? fmt::format("1e{}", *passing.rtol_exponent) : rtol.to_string());
  if (passing.largest_error > 0) {
    options += fmt::format(" `atol` 1e{}", static_cast<long>(std::ceil(std::log10(passing.largest_error) + 1e-6)));
  }
  return Diagnosis{"short-digits",
                   fmt::format("the values are right to the {} digits that the table holds: it passes with {} (or save "
                               "it with more digits)",
                               digits, options),
                   "rtol", rtol.to_double()};
}

}  // namespace rmtcert::detail
