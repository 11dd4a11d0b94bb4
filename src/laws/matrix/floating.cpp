#include "laws/matrix/floating.hpp"

#include <Eigen/LU>

namespace rmtcert::detail::matrix {
namespace {

using Dense = Eigen::Matrix<Rough, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

Dense rounded_matrix(const ComplexBallMatrix& balls, double exponent = 0) {
  Dense values(balls.rows(), balls.columns());
  for (Eigen::Index k = 0; k < values.size(); ++k) {
    values(k) = to_rough(shifted(balls.ball(k / values.cols(), k % values.cols()), exponent));
  }
  return values;
}

/// Iterative refinement of one column: only the residuals have the precision of the balls. Empty unless it converges.
std::optional<ComplexBallMatrix> refined_solution(const ComplexBallMatrix& matrix,
                                                  const Eigen::PartialPivLU<Dense>& factors,
                                                  const ComplexBallMatrix& right) {
  constexpr double least_gain = 12;  // bits in each round
  constexpr double slack = 8;        // bits of the residual that are rounding
  const auto size_of = [](const ComplexBallMatrix& column) { return log_size(ComplexBall(column.norm_bound())); };
  const int bits = std::max(matrix.bits(), right.bits());
  ComplexBallMatrix solution(right.rows(), 1, bits);
  ComplexBallMatrix residual = right.midpoints();
  for (double previous = HUGE_VAL;;) {
    check_interrupt();
    const double exponent = std::round(size_of(residual));
    if (exponent == -HUGE_VAL) return solution;
    if (exponent == HUGE_VAL) return std::nullopt;
    const Dense change = factors.solve(rounded_matrix(residual, -exponent));
    std::vector<ComplexBall> balls;
    for (Eigen::Index k = 0; k < change.size(); ++k) balls.push_back(shifted(as_ball(change(k), bits), exponent));
    const ComplexBallMatrix step = ComplexBallMatrix::of(balls);
    solution = (solution + step).midpoints();
    const double size = size_of(step);
    const double noise = size_of(solution) + size - exponent + slack - bits;
    if (size < noise && solution.is_finite()) return solution;
    if (!(size < previous - least_gain)) return std::nullopt;
    previous = size;
    WorkLimit::spend(matrix.rows() * matrix.rows() / 2, bits);
    acb_mat_approx_mul(residual.get(), matrix.get(), solution.get(), bits);
    residual = (right - residual).midpoints();
  }
}

bool refine_in_place(const ComplexBallMatrix& matrix, std::vector<ComplexBall>& right, std::size_t sides) {
  const Eigen::PartialPivLU<Dense> factors(rounded_matrix(matrix));
  std::vector<ComplexBall> solutions(right.size());
  for (std::size_t side = 0; side < sides; ++side) {
    ComplexBallMatrix column(matrix.rows(), 1, matrix.bits());
    for (std::size_t i = 0; i < matrix.rows(); ++i) column.set(i, 0, right[i * sides + side]);
    const std::optional<ComplexBallMatrix> solution = refined_solution(matrix, factors, column);
    if (!solution) return false;
    for (std::size_t i = 0; i < matrix.rows(); ++i) solutions[i * sides + side] = solution->ball(i, 0);
  }
  right = std::move(solutions);
  return true;
}

}  // namespace

bool solve_in_place(const std::vector<Rough>& matrix, std::vector<Rough>& right, std::size_t sides) {
  if (matrix.empty()) return true;
  check_interrupt();
  const auto size = static_cast<Eigen::Index>(right.size() / sides);
  WorkLimit::spend(matrix.size() * (right.size() / sides / 3 + sides), 0);
  Eigen::Map<Dense> solution(right.data(), size, static_cast<Eigen::Index>(sides));
  solution = Eigen::PartialPivLU<Dense>(Eigen::Map<const Dense>(matrix.data(), size, size)).solve(Dense(solution));
  return solution.allFinite();
}

bool solve_in_place(const std::vector<ComplexBall>& matrix, std::vector<ComplexBall>& right, std::size_t sides) {
  constexpr std::size_t bits_per_row = 10;  // a round gains some 30 bits, for the work of eliminating 3 rows
  if (matrix.empty()) return true;
  const ComplexBallMatrix a = ComplexBallMatrix::of(matrix, right.size() / sides);
  WorkLimit::spend(matrix.size(), a.bits());
  const bool is_large = a.rows() >= many_unknowns && a.rows() * bits_per_row > sides * a.bits();
  if (is_large && refine_in_place(a, right, sides)) return true;
  WorkLimit::spend(matrix.size() * (a.rows() / 3 + sides) / 2, a.bits());
  const auto solution = a.approximate_solve(ComplexBallMatrix::of(right, sides));
  if (solution) right = solution->entries();
  return solution.has_value();
}

}  // namespace rmtcert::detail::matrix
