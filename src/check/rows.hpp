// Which rows of a quantity without coordinates a table claims. It may leave out the rows of atoms, as the lists of
// edges that most codes print do.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "rmtcert/check/check.hpp"

namespace rmtcert::detail {

struct Alignment {
  std::vector<std::size_t> rows;  ///< the quantity's row for each claimed row
  bool is_complete = true;        ///< every row that is not among them is an atom's
  std::string note;               ///< about the atoms that are left out; empty if none is
};

/// Rows are taken in order. While the table is short, an atom is passed over if the claim is nearer the next row.
/// The claims must not have more rows than the quantity, unless those are alternatives: then each takes the nearest.
[[nodiscard]] Alignment align_rows(const Quantity& quantity, const Claims& claims);

/// `missing-atom`: the table leaves out the atoms, and scales the other masses up to a sum of 1.
[[nodiscard]] std::optional<Diagnosis> diagnose_missing_rows(const Quantity& quantity, const Claims& claims,
                                                             std::span<const Judgement> judgements);

}  // namespace rmtcert::detail
