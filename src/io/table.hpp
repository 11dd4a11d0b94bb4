// A table of results, as every output format sees it.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "rmtcert/numeric/array.hpp"
#include "rmtcert/numeric/value.hpp"

namespace rmtcert::io {

/// A sampled or measured figure, marked as such in every format.
struct Estimate {
  double value = 0;
};

/// Absent; an exact input; a result; a bare enclosure, such as a residual; an estimate; a count; text.
using Cell = std::variant<std::monostate, Rational, Value, Ball, Estimate, long, std::string>;
/// One cell for each column. A row's status is the worst of its Values'.
using Row = std::vector<Cell>;

/// An option as it was understood: enough to give it again. A flag is the text `true`.
using Parameter = std::pair<std::string, std::variant<std::string, Array>>;

/// What is known before the first row.
struct Heading {
  std::string model;
  std::string quantity;
  std::vector<Parameter> parameters;
  Accuracy accuracy;
  std::vector<std::string> notes;
  std::vector<std::string> columns;
  /// For a file that must explain itself: what the quantity, its convention and each parameter mean.
  std::vector<std::pair<std::string, std::string>> meanings;
};

/// What is known after the last row, under one key of the JSON output.
struct Section {
  std::string name;
  std::vector<std::string> columns;
  std::vector<Row> rows;
  bool is_list = true;  ///< false for a single row, which JSON writes as one object
};

}  // namespace rmtcert::io
