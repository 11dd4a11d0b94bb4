// Bounds on balls, each as a ball of radius zero. None is finite when its argument is not.
#pragma once

#include <vector>

#include "rmtcert/numeric/complex_ball.hpp"

namespace rmtcert::detail {

/// The ends of a ball, rounded outward to its precision.
[[nodiscard]] Ball lower_end(const Ball& x);
[[nodiscard]] Ball upper_end(const Ball& x);

/// The largest magnitude in the ball, rounded up to the 30 bits of a radius.
[[nodiscard]] Ball magnitude_bound(const Ball& x);
[[nodiscard]] Ball magnitude_bound(const ComplexBall& z);
/// An upper bound on the Euclidean norm.
[[nodiscard]] Ball norm_bound(const std::vector<Ball>& vector);

/// The value of an upper bound of Arb's.
[[nodiscard]] Ball ball_of(const mag_struct* bound);

}  // namespace rmtcert::detail
