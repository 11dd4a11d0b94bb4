#include "check/diagnosis.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

#include "check/judge.hpp"
#include "check/rows.hpp"
#include "numeric/quantity_definition.hpp"

namespace rmtcert::detail {
namespace {

/// What a sound solver in double, or our own estimate of a mistake, may be off by.
constexpr double solver_noise = 1e-13;

bool is_observable(const Judgement& judgement) {
  const bool is_settled = judgement.verdict == Verdict::ok || judgement.verdict == Verdict::wrong;
  return is_settled && std::isfinite(judgement.claimed) && std::isfinite(judgement.truth);
}

/// Appends the observations of one claimed field.
void observe(const Findings& findings, std::size_t column, std::vector<Observation>& observations) {
  const ClaimedField& claimed = findings.claims.fields[column];
  const std::size_t field = field_index(findings.quantity, claimed.name);
  const std::size_t first = observations.size();
  std::vector<double> sizes;
  for (std::size_t row = 0; row < findings.claims.rows(); ++row) {
    const Judgement& judgement = findings.judgements[row * findings.claims.fields.size() + column];
    if (!is_observable(judgement)) continue;
    observations.push_back({row, field, judgement.claimed, judgement.truth, 0, judgement.verdict == Verdict::wrong});
    if (judgement.truth != 0) sizes.push_back(std::abs(judgement.truth));
  }
  const auto middle = sizes.begin() + static_cast<std::ptrdiff_t>(sizes.size() / 2);
  std::nth_element(sizes.begin(), middle, sizes.end());
  const double typical = sizes.empty() ? 0 : *middle;

  const Printed printed = Printed::of(claimed.values, claimed.printed_digits, findings.tolerance.given);
  const bool is_rounded = printed.is_short(findings.tolerance.given) && printed.digits >= 3;
  for (Observation& seen : std::span(observations).subspan(first)) {
    seen.noise = solver_noise * (seen.truth == 0 ? typical : std::abs(seen.truth));
    if (is_rounded) seen.noise += std::pow(10.0, static_cast<double>(printed.last_place(claimed.values[seen.row])));
    if (!seen.is_wrong) seen.noise = std::max(seen.noise, seen.error());
  }
}

bool has_kind(std::span<const Diagnosis> diagnoses, std::string_view kind) {
  return std::any_of(diagnoses.begin(), diagnoses.end(), [kind](const Diagnosis& one) { return one.kind == kind; });
}

/// The judgements, with those of every other setting made unobservable. A mistake may show at one setting only, as a
/// fixed height does on the real axis.
std::vector<Judgement> at_commonest_setting(const Findings& findings) {
  const auto setting_of = [&](std::size_t row) {
    std::vector<Rational> point = findings.claims.point(row);
    point.resize(findings.quantity.definition().settings);
    return point;
  };
  std::map<std::vector<Rational>, std::size_t> counts;
  for (std::size_t row = 0; row < findings.claims.rows(); ++row) ++counts[setting_of(row)];
  const auto commonest =
      std::max_element(counts.begin(), counts.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
  std::vector<Judgement> kept(findings.judgements.size());
  const std::size_t fields = findings.claims.fields.size();
  // A handful of rows could fit by chance, and would not speak for the table.
  for (std::size_t i = 0; i < kept.size() && 2 * commonest->second > findings.claims.rows(); ++i) {
    if (setting_of(i / fields) == commonest->first) kept[i] = findings.judgements[i];
  }
  return kept;
}

std::vector<Diagnosis> diagnose_values(const Findings& findings) {
  const Claims& claims = findings.claims;
  if (auto short_digits = diagnose_short_digits(findings)) return {*std::move(short_digits)};

  std::vector<Observation> observations;
  observations.reserve(findings.judgements.size());
  std::vector<std::size_t> starts;
  for (std::size_t column = 0; column < claims.fields.size(); ++column) {
    starts.push_back(observations.size());
    observe(findings, column, observations);
  }
  starts.push_back(observations.size());

  // One factor for all fields is the simpler story, so it is told in place of one for each.
  std::vector<Diagnosis> by_field;
  std::size_t explained_fields = 0;
  for (std::size_t column = 0; column < claims.fields.size(); ++column) {
    const auto own = std::span(observations).subspan(starts[column], starts[column + 1] - starts[column]);
    const auto found = diagnose_factor(own, "the values of " + claims.fields[column].name);
    by_field.insert(by_field.end(), found.begin(), found.end());
    explained_fields += found.empty() ? 0 : 1;
  }
  std::vector<Diagnosis> factors;
  const bool explains_all = explained_fields == claims.fields.size();
  if (claims.fields.size() > 1 && (explains_all || explained_fields == 0)) {
    factors = diagnose_factor(observations, "the values");
  }
  if (factors.empty()) factors = std::move(by_field);

  // A negated density is also that of the conjugate root, which would say no more.
  if (explains_all && has_kind(factors, "sign")) return factors;
  std::vector<Diagnosis> diagnoses = diagnose_mistakes(findings, observations);
  std::move(factors.begin(), factors.end(), std::back_inserter(diagnoses));
  return diagnoses;
}

}  // namespace

double Observation::error() const { return std::abs(claimed - truth); }

bool Observation::is_telling() const { return is_wrong && error() > 30 * noise; }

bool Observation::fits(double prediction) const { return std::abs(claimed - prediction) <= 1e-3 * error() + noise; }

std::vector<Diagnosis> diagnose(const Quantity& quantity, const Claims& claims, const Tolerance& tolerance,
                                std::span<const Judgement> judgements) {
  if (auto missing = diagnose_missing_rows(quantity, claims, judgements)) return {*std::move(missing)};
  const Findings findings{quantity, claims, tolerance, judgements};
  if (auto other = diagnose_other_root(findings)) return {*std::move(other)};
  std::vector<Diagnosis> diagnoses = diagnose_values(findings);
  if (diagnoses.empty() && quantity.definition().settings > 0) {
    diagnoses = diagnose_values({quantity, claims, tolerance, at_commonest_setting(findings)});
  }
  // A height leaves tiny values outside the support too, and says more.
  if (auto noise = diagnose_noise(findings); noise && !has_kind(diagnoses, "smoothed")) diagnoses.push_back(*noise);
  return diagnoses;
}

}  // namespace rmtcert::detail
