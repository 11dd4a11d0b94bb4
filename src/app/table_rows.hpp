// The rows of a quantity's table: coordinates, annotations, fields, and with --residual the evidence.
#pragma once

#include <span>

#include "io/table.hpp"
#include "rmtcert/numeric/quantity.hpp"

namespace rmtcert::app {

struct RowMaker {
  Quantity quantity;
  Accuracy accuracy;
  bool with_evidence = false;
  /// Also narrow each enclosure until it rounds to a single double, for output that shows one.
  bool with_rounding = false;

  [[nodiscard]] std::vector<std::string> columns() const;
  [[nodiscard]] std::vector<io::Row> rows(std::span<const Rational> points) const;
};

/// Of the unknowns among the evidence. They are not rounded to binary64, but have the digits that tell two apart.
[[nodiscard]] Accuracy evidence_accuracy(const Accuracy& accuracy);

[[nodiscard]] bool is_undecided(const io::Row& row);

}  // namespace rmtcert::app
