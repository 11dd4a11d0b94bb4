#include "check/rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "check/judge.hpp"
#include "numeric/quantity_definition.hpp"

namespace rmtcert::detail {
namespace {

/// The field of a law's support that holds the mass of each row.
constexpr const char* mass_field = "mass";
/// A scaled mass may have been printed with few digits.
constexpr double mass_closeness = 1e-3;

double estimate_at_row(const Quantity& quantity, std::size_t row, const std::string& field) {
  return quantity.evaluate(std::vector{Rational(row)}).at(field_index(quantity, field)).enclosure().approximate();
}

double distance_to_row(const Quantity& quantity, std::size_t true_row, const Claims& claims, std::size_t row) {
  // Masses tell rows apart less well than ends do, so they count only where nothing else is claimed.
  double distance = 0;
  for (const ClaimedField& field : claims.fields) {
    if (field.name == mass_field && claims.fields.size() > 1) continue;
    distance += std::abs(field.values[row].to_double() - estimate_at_row(quantity, true_row, field.name));
  }
  return distance;
}

/// Each field counts against its largest size among the rows. One without bounds could have any value, so it is near.
Alignment nearest_rows(const Quantity& quantity, const Claims& claims) {
  const std::size_t count = quantity.definition().rows;
  if (count <= 1) return {std::vector<std::size_t>(count * claims.rows(), 0), count == 1};
  long digits = Accuracy().digit_count();
  for (const ClaimedField& field : claims.fields) digits = std::max<long>(digits, field.printed_digits);
  std::vector<std::vector<Value>> truths;
  for (std::size_t row = 0; row < count; ++row)
    truths.push_back(quantity.evaluate(std::vector{Rational(row)}, digits_like(digits, {})));
  Alignment alignment = {
      .note = fmt::format("there are {} solutions, and each claim is judged against the nearest", count)};
  for (std::size_t claim = 0; claim < claims.rows(); ++claim) {
    std::vector<Ball> distances(count);
    for (const ClaimedField& field : claims.fields) {
      const std::size_t index = field_index(quantity, field.name);
      Ball size;
      for (const auto& truth : truths) {
        if (truth[index].enclosure().is_finite()) size = max(size, abs(truth[index].enclosure().midpoint()));
      }
      if (size.is_zero()) size = 1;
      for (std::size_t row = 0; row < count; ++row) {
        const Ball& truth = truths[row][index].enclosure();
        if (!truth.is_finite()) continue;
        distances[row] +=
            max(abs(Ball(field.values[claim], truth.bits()) - truth.midpoint()) - truth.radius(), 0) / size;
      }
    }
    const auto is_nearer = [](const Ball& a, const Ball& b) {
      return is_less(a.midpoint(), b.midpoint()) == Truth::yes;
    };
    alignment.rows.push_back(std::min_element(distances.begin(), distances.end(), is_nearer) - distances.begin());
  }
  return alignment;
}

}  // namespace

Alignment align_rows(const Quantity& quantity, const Claims& claims) {
  const QuantityDefinition& definition = quantity.definition();
  if (definition.rows_are_alternatives) return nearest_rows(quantity, claims);
  Alignment alignment;
  std::size_t skipped = 0;
  for (std::size_t row = 0; row < definition.rows; ++row) {
    const std::size_t next = alignment.rows.size();
    const bool may_skip = claims.rows() + skipped < definition.rows &&
                          std::binary_search(definition.atom_rows.begin(), definition.atom_rows.end(), row);
    if (may_skip && (next == claims.rows() ||
                     distance_to_row(quantity, row + 1, claims, next) < distance_to_row(quantity, row, claims, next))) {
      ++skipped;
    } else if (next < claims.rows()) {
      alignment.rows.push_back(row);
    } else {
      alignment.is_complete = false;
    }
  }
  if (skipped == 1) alignment.note = "the law also has an atom, for which the table has no row";
  if (skipped > 1) alignment.note = fmt::format("the law also has {} atoms, for which the table has no rows", skipped);
  return alignment;
}

std::optional<Diagnosis> diagnose_missing_rows(const Quantity& quantity, const Claims& claims,
                                               std::span<const Judgement> judgements) {
  const auto is_mass = [](const ClaimedField& field) { return field.name == mass_field; };
  const auto masses = std::find_if(claims.fields.begin(), claims.fields.end(), is_mass);
  if (masses == claims.fields.end()) return {};
  double kept = 1;
  for (const std::size_t atom : quantity.definition().atom_rows) {
    const bool is_claimed =
        std::find(claims.row_numbers.begin(), claims.row_numbers.end(), atom) != claims.row_numbers.end();
    if (!is_claimed) kept -= estimate_at_row(quantity, atom, mass_field);
  }
  if (kept == 1) return {};
  for (std::size_t row = 0; row < claims.rows(); ++row) {
    const Judgement& mass = judgements[row * claims.fields.size() + (masses - claims.fields.begin())];
    if (!(std::abs(mass.claimed * kept - mass.truth) <= mass_closeness * (1 - kept) * mass.truth)) return {};
  }
  return Diagnosis{"missing-atom", fmt::format("the table leaves out a mass of {:.6g} in atoms, and scales the other "
                                               "masses up to a sum of 1",
                                               1 - kept)};
}

}  // namespace rmtcert::detail
