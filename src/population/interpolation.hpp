#pragma once

#include <vector>

#include "rmtcert/numeric/ball.hpp"

namespace rmtcert::detail {

/// The weights at these nodes that give x^m its moment, for every m below their number.
[[nodiscard]] std::vector<Ball> interpolatory_weights(const std::vector<Ball>& nodes, const std::vector<Ball>& moments);

}  // namespace rmtcert::detail
