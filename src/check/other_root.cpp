#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "check/diagnosis.hpp"
#include "check/judge.hpp"
#include "numeric/quantity_definition.hpp"

namespace rmtcert::detail {
namespace {

/// Each costs a solve in double.
constexpr std::size_t most_rows_polished = 64;
/// A claim is of another root if it is this much nearer to that than to the true one.
constexpr double nearer_by = 100;

Quantity part_of(const Findings& findings, std::size_t row) {
  const QuantityDefinition& whole = findings.quantity.definition();
  const std::vector<Rational> point = findings.claims.point(row);
  return whole.settings == 0 ? findings.quantity : whole.part(std::span(point).first(whole.settings));
}

/// For a row that claims every unknown and is wrong in one.
std::optional<bool> is_other_root(const Findings& findings, std::size_t row) {
  const QuantityDefinition& whole = findings.quantity.definition();

  std::vector<double> claimed(whole.root_fields, std::nan("")), truth(whole.root_fields);
  bool is_wrong = false;
  for (std::size_t column = 0; column < findings.claims.fields.size(); ++column) {
    const std::size_t field = field_index(findings.quantity, findings.claims.fields[column].name);
    if (field >= whole.root_fields) continue;
    const Judgement& judgement = findings.judgements[row * findings.claims.fields.size() + column];
    claimed[field] = judgement.claimed;
    truth[field] = judgement.truth;
    is_wrong = is_wrong || judgement.verdict == Verdict::wrong;
  }
  if (!is_wrong || !std::ranges::all_of(claimed, [](double x) { return std::isfinite(x); })) return std::nullopt;

  const std::vector<double> other = part_of(findings, row).definition().other_root_near(claimed);
  double to_other = 0, to_truth = 0;
  for (std::size_t k = 0; k < other.size(); ++k) {
    to_other = std::max(to_other, std::abs(claimed[k] - other[k]));
    to_truth = std::max(to_truth, std::abs(claimed[k] - truth[k]));
  }
  return nearer_by * to_other < to_truth;
}

}  // namespace

std::optional<Diagnosis> diagnose_other_root(const Findings& findings) {
  if (!part_of(findings, 0).definition().other_root_near) return std::nullopt;
  std::size_t tested = 0, fitting = 0;
  for (std::size_t row = 0; row < findings.claims.rows() && tested < most_rows_polished; ++row) {
    const std::optional<bool> fits = is_other_root(findings, row);
    tested += fits ? 1 : 0;
    fitting += fits.value_or(false) ? 1 : 0;
  }
  if (fitting == 0) return std::nullopt;
  return Diagnosis{"wrong-root",
                   fmt::format("the values solve the equations, but are another solution than those that the "
                               "intervals, guesses and requirements pick out; this fits {} of the {} wrong rows tested",
                               fitting, tested)};
}

}  // namespace rmtcert::detail
