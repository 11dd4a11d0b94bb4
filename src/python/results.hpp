// Results on their way to Python, which gets a proved number or an exception, and nothing in between.
#pragma once

#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "rmtcert/numeric/array.hpp"
#include "rmtcert/numeric/quantity.hpp"

namespace rmtcert::python {

/// A numerator and a denominator in hexadecimal, which Python converts in linear time and at any length.
using Ratio = std::pair<std::string, std::string>;
[[nodiscard]] Ratio to_ratio(const Rational& x);
[[nodiscard]] Rational to_rational(const Ratio& ratio);

/// The text of a value, a double for it, its bounds unless it is infinite, and its note.
using Bounds = std::tuple<std::string, double, std::optional<std::pair<Ratio, Ratio>>, std::string>;
/// Doubles at Accuracy::binary64, and bounds at any other.
using Results = std::variant<std::vector<double>, std::vector<Bounds>>;

/// Throws UndecidedError, which names `subject`, if any value is undecided.
[[nodiscard]] Results to_results(const std::vector<Value>& values, const Accuracy& accuracy,
                                 const std::string& subject);

/// For a quantity that lists its rows: how many it has at each setting.
[[nodiscard]] std::vector<std::size_t> row_counts(const Quantity& quantity, const std::vector<Array>& settings);

/// These fields of a quantity, point by point. Each coordinate has an entry for each point, or one for all. A
/// quantity that lists its rows gives all of them at each setting. Throws UndecidedError, which names the point.
[[nodiscard]] Results evaluate(const Quantity& quantity, const std::vector<Array>& coordinates,
                               const std::vector<std::string>& fields, const Accuracy& accuracy);

}  // namespace rmtcert::python
