// The quantity and the points that a file of reference values describes. Both throw InputError if it does not.
#pragma once

#include "app/recheck/reference.hpp"
#include "rmtcert/numeric/quantity.hpp"

namespace rmtcert::app {

[[nodiscard]] Rational recorded_number(const RecordedRow& row, const std::string& name);

/// Parameters are recorded exactly as they were used, so they are not rounded again, even for a --double file.
[[nodiscard]] Quantity recorded_quantity(const Reference& reference, const Accuracy& accuracy);

}  // namespace rmtcert::app
