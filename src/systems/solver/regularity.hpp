// How far a matrix J of slopes is from holding a singular one, seen through an estimate R of its inverse.
#pragma once

#include "numeric/ball_matrix.hpp"

namespace rmtcert::detail::systems {

/// 1 - D, where D bounds |1 - R J| entry by entry.
[[nodiscard]] BallMatrix contraction_gap(const BallMatrix& slopes, const BallMatrix& inverse);
/// Every matrix in `slopes` is proved invertible.
[[nodiscard]] bool is_regular(const BallMatrix& slopes, const BallMatrix& inverse);

}  // namespace rmtcert::detail::systems
