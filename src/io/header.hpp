// Weighs a line as the header of the rows below it, where its own fields do not settle that: it has no name for an
// index, or its names are numbers.
#pragma once

#include "io/census.hpp"
#include "io/grid.hpp"

namespace rmtcert::io {

struct HeaderEvidence {
  const Census& header;
  Fields fields;
  std::span<const Census> rows;  ///< at least one
  char delimiter = ',';
  Purpose purpose = Purpose::matrix;

  /// R, and pandas between blanks, write no field at all above the index, and mark it by quotes or by an indent.
  [[nodiscard]] bool is_marked_as_short() const;
  /// Without such a mark the line could be a title, so the first column must look the more like an index.
  [[nodiscard]] bool seems_short() const;
  /// `,0,1,2` or `,400,410` above rows that have an index, or `"400","410"` above bare numbers.
  [[nodiscard]] bool has_numbers_for_names() const;
  /// The fields, with an empty one above the index if the header is short.
  [[nodiscard]] Fields names() const;
};

/// The fields from `first` on are 0, 1, 2, ...
[[nodiscard]] bool counts_from_zero(const Fields& fields, std::size_t first);

}  // namespace rmtcert::io
