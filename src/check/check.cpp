#include "rmtcert/check/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "check/diagnosis.hpp"
#include "check/judge.hpp"
#include "check/rows.hpp"
#include "numeric/decimal.hpp"
#include "numeric/floating_point_guard.hpp"
#include "numeric/parallel.hpp"
#include "numeric/quantity_definition.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert {
namespace {

constexpr std::size_t batch_rows = 2048;

void require_well_formed(const Quantity& quantity, const Claims& claims) {
  const std::size_t rows = claims.rows();
  if (rows == 0) throw InputError("there are no rows to check");
  if (claims.coordinates.size() != quantity.coordinates().size()) {
    throw InputError(fmt::format("a point of {} has {} coordinates, and the claims have {}", quantity.name(),
                                 quantity.coordinates().size(), claims.coordinates.size()));
  }
  const auto require_rows = [rows](const std::string& name, std::size_t size) {
    if (size != rows) throw InputError(fmt::format("{} has {} values for {} rows", name, size, rows));
  };
  for (const ClaimedField& field : claims.fields) require_rows(field.name, field.values.size());
  if (!claims.row_numbers.empty()) require_rows("row_numbers", claims.row_numbers.size());
  for (std::size_t i = 0; i < claims.coordinates.size(); ++i) {
    if (claims.coordinates[i].size() != 1) require_rows(quantity.coordinates()[i], claims.coordinates[i].size());
  }
  if (claims.coordinates.empty() && rows > quantity.definition().rows &&
      (!quantity.definition().rows_are_alternatives || quantity.definition().rows == 0)) {
    throw InputError(fmt::format("{} has {} rows, not {}", quantity.name(), quantity.definition().rows, rows));
  }
}

class Checker {
 public:
  Checker(const Quantity& quantity, const Claims& claims, const CheckOptions& options)
      : quantity_(quantity),
        claims_(claims),
        rule_(detail::Rule::of(options.tolerance, options.parameters)),
        accuracy_(options.accuracy ? *options.accuracy : default_accuracy(claims, options.tolerance)),
        wants_residual_(options.on_rows && quantity.definition().residual) {
    for (const ClaimedField& field : claims.fields) indices_.push_back(detail::field_index(quantity, field.name));
  }

  std::vector<CheckedRow> check_batch(std::size_t first, std::size_t count) const {
    std::vector<CheckedRow> rows(count);
    std::vector<Rational> points;
    for (std::size_t i = 0; i < count; ++i) {
      rows[i].row = first + i;
      rows[i].point = claims_.point(first + i);
      points.insert(points.end(), rows[i].point.begin(), rows[i].point.end());
    }
    auto truths = evaluate(rows, points);
    detail::parallel_for(count, [&](std::size_t i) {
      rows[i].truth = std::move(truths[i]);
      judge_row(rows[i]);
    });
    return rows;
  }

 private:
  std::vector<std::vector<Value>> evaluate(std::span<const CheckedRow> rows, std::span<const Rational> points) const {
    try {
      return detail::evaluate_rows(quantity_, points, accuracy_);
    } catch (const InputError&) {
      for (const CheckedRow& row : rows) {
        try {
          (void)quantity_.evaluate(row.point, accuracy_);
        } catch (const InputError& error) {
          throw PointError(row.row, error.what());
        }
      }
      throw;
    }
  }

  void judge_row(CheckedRow& row) const {
    std::vector<detail::Claim> claims;
    for (const ClaimedField& field : claims_.fields) claims.push_back(detail::Claim::of(field, row.row));
    detail::RowJudgement judged = detail::RowJudge(quantity_, row.point, row.truth, rule_).judge(indices_, claims);
    row.judgements = std::move(judged.judgements);
    row.reason = std::move(judged.reason);
    row.is_sampled = judged.is_sampled;
    if (wants_residual_) row.residual = residual(row);
  }

  std::optional<Ball> residual(const CheckedRow& row) const {
    std::vector<Rational> root;
    for (std::size_t field = 0; field < quantity_.definition().root_fields; ++field) {
      const auto found = std::find(indices_.begin(), indices_.end(), field);
      if (found == indices_.end()) return std::nullopt;
      auto claim = detail::Claim::of(claims_.fields[found - indices_.begin()], row.row);
      if (claim.non_finite) return std::nullopt;
      root.push_back(std::move(claim.value));
    }
    // A good claim cancels as many bits as it has.
    return quantity_.definition().residual(row.point, root, 2 * accuracy_.first_bits());
  }

  const Quantity& quantity_;
  const Claims& claims_;
  detail::Rule rule_;
  Accuracy accuracy_;
  bool wants_residual_;
  std::vector<std::size_t> indices_;
};

}  // namespace

ClaimedField ClaimedField::of(std::string name, std::span<const double> values) {
  ClaimedField field{std::move(name)};
  std::vector<double> finite(values.begin(), values.end());
  for (std::size_t row = 0; row < finite.size(); ++row) {
    if (!std::isfinite(finite[row])) field.non_finite.emplace(row, std::exchange(finite[row], 0));
  }
  field.values = Array(std::move(finite));
  return field;
}

std::vector<Rational> Claims::point(std::size_t row) const {
  if (coordinates.empty()) return {Rational(row_numbers.empty() ? row : row_numbers[row])};
  std::vector<Rational> result;
  result.reserve(coordinates.size());
  for (const Array& column : coordinates) result.push_back(column[column.size() == 1 ? 0 : row]);
  return result;
}

Accuracy default_accuracy(const Claims& claims, const Tolerance& tolerance) {
  if (tolerance.given != Given::exact) return Accuracy::binary64();
  long digits = tolerance.rtol.is_zero() ? 17 : std::max(17L, -detail::decimal_exponent(tolerance.rtol));
  for (const ClaimedField& field : claims.fields) digits = std::max<long>(digits, field.printed_digits);
  return detail::digits_like(digits + 3, {});
}

CheckResult check(const Quantity& quantity, const Claims& claims, const CheckOptions& options) {
  const detail::FloatingPointGuard guard;
  require_well_formed(quantity, claims);
  if (claims.coordinates.empty() && claims.row_numbers.empty()) {
    return check(quantity, {{}, claims.fields, detail::align_rows(quantity, claims).rows}, options);
  }
  const Checker checker(quantity, claims, options);
  const std::size_t rows = claims.rows();

  CheckResult result{claims.fields.size()};
  result.judgements.reserve(rows * result.fields);
  for (std::size_t first = 0; first < rows; first += batch_rows) {
    detail::report_progress("checking", first, rows);
    const auto batch = checker.check_batch(first, std::min(batch_rows, rows - first));
    for (const CheckedRow& row : batch) {
      result.judgements.insert(result.judgements.end(), row.judgements.begin(), row.judgements.end());
    }
    if (options.on_rows) options.on_rows(batch);
  }
  detail::report_progress("checking", rows, rows);

  result.verdict = Verdict::ok;
  for (const Judgement& judgement : result.judgements) result.verdict = std::max(result.verdict, judgement.verdict);
  result.passed = options.tolerance.passes(result.verdict);
  if (result.verdict == Verdict::wrong) {
    result.diagnoses = detail::diagnose(quantity, claims, options.tolerance, result.judgements);
  }
  return result;
}

}  // namespace rmtcert
