// What a check is asked to do: someone's table and the options, as a Quantity, Claims and a Tolerance.
#pragma once

#include <string>
#include <vector>

#include "catalog/catalog.hpp"
#include "io/read.hpp"
#include "rmtcert/check/check.hpp"

namespace rmtcert::app {

struct CheckRequest {
  Quantity quantity;
  Claims claims;
  Tolerance tolerance;
  Accuracy accuracy;
  std::string source;
  std::vector<std::size_t> lines;        ///< of each row in the source
  std::vector<std::string> notes;        ///< how the table was understood
  std::vector<std::string> input_notes;  ///< what was skipped in it, or settled by rule
  /// For a quantity that lists its rows: the table has none too many, and lacks none but those of atoms. Rows beyond
  /// the true ones are not in `claims`.
  Truth has_right_rows = Truth::yes;
  std::string row_count;     ///< if it may not have: the two counts, in words
  ModelParameters movable;   ///< under Move::all
  std::string model;         ///< in words: `quartic density; phi = 1, psi = 2`
  bool has_regions = false;  ///< it has the column `region`, as a table of probes does

  [[nodiscard]] std::vector<std::string> claimed_fields() const;
};

/// Throws InputError for a text that names no format.
[[nodiscard]] Given parse_given(const std::string& text);

/// Reads --columns, --given, --rtol, --atol, --ulps, --move, --strict and the model's options, and then requires all to
/// be read.
[[nodiscard]] CheckRequest read_request(const catalog::Entry& entry, catalog::Arguments& arguments,
                                        const io::DataTable& table);

}  // namespace rmtcert::app
