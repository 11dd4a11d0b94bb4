// A file of reference values, schema rmtcert/1, as it was written. Nothing in it is trusted.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/table.hpp"

namespace rmtcert::app {

/// A number of a result: a rational, an infinity, or `nan`. Its exponent is applied on demand, so that a short file
/// cannot take much memory.
struct RecordedNumber {
  std::optional<Rational> mantissa;
  long exponent = 0;
  std::optional<long> decimals;  ///< after the mantissa's point, if it is a decimal
  int infinity = 0;

  [[nodiscard]] std::optional<Rational> finite() const {
    return mantissa ? std::optional(*mantissa * pow(Rational(10), exponent)) : std::nullopt;
  }
};

struct RecordedValue {
  Status status = Status::undecided;
  RecordedNumber value;
  RecordedNumber lower;
  RecordedNumber upper;
};

struct RecordedRow {
  std::optional<Status> status;
  std::map<std::string, std::string> texts;  ///< coordinates, annotations and anything else
  std::map<std::string, RecordedValue> values;
};

struct Reference {
  std::string source;
  std::string model;
  std::string quantity;
  std::vector<io::Parameter> parameters;
  Accuracy accuracy;
  std::vector<RecordedRow> rows;
};

/// Reads nothing but `text`, and computes nothing. Throws InputError, which names `source`, for anything that is
/// not such a file.
[[nodiscard]] Reference parse_reference(std::string_view text, const std::string& source);

}  // namespace rmtcert::app
