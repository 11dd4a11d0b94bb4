#include "laws/matrix/floating.hpp"

#include <Eigen/LU>

namespace rmtcert::detail::matrix {

bool solve_in_place(const std::vector<Rough>& matrix, std::vector<Rough>& right, std::size_t sides) {
  using Dense = Eigen::Matrix<Rough, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  if (matrix.empty()) return true;
  check_interrupt();
  const auto size = static_cast<Eigen::Index>(right.size() / sides);
  Eigen::Map<Dense> solution(right.data(), size, static_cast<Eigen::Index>(sides));
  solution = Eigen::PartialPivLU<Dense>(Eigen::Map<const Dense>(matrix.data(), size, size)).solve(Dense(solution));
  return solution.allFinite();
}

bool solve_in_place(const std::vector<ComplexBall>& matrix, std::vector<ComplexBall>& right, std::size_t sides) {
  if (matrix.empty()) return true;
  const auto solution =
      ComplexBallMatrix::of(matrix, right.size() / sides).approximate_solve(ComplexBallMatrix::of(right, sides));
  if (solution) right = solution->entries();
  return solution.has_value();
}

}  // namespace rmtcert::detail::matrix
