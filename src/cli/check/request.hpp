// What a check is asked to do: someone's table and the options, as a Quantity, Claims and a Tolerance.
#pragma once

#include <string>
#include <vector>

#include "catalog/catalog.hpp"
#include "io/read.hpp"
#include "rmtcert/check/check.hpp"

namespace rmtcert::cli {

struct CheckRequest {
  Quantity quantity;
  Claims claims;
  Tolerance tolerance;
  Accuracy accuracy;
  std::string source;
  std::vector<std::size_t> lines;  ///< of each row in the source
  std::vector<std::string> notes;  ///< how the table was understood
  /// For a quantity with a fixed number of rows, how many the table has; those beyond it are not in `claims`.
  std::size_t table_rows = 0;
  /// It has no row too many, and lacks none but those of atoms.
  bool has_every_row = true;
};

/// Reads --columns, --given, --rtol, --atol, --strict and the model's options, and then requires all to be read.
[[nodiscard]] CheckRequest read_request(const catalog::Entry& entry, catalog::Arguments& arguments,
                                        const io::DataTable& table);

}  // namespace rmtcert::cli
