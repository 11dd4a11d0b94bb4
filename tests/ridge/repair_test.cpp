// What clipping, truncation and a teacher equal to the student must leave exact.
#include "ridge/oracle.hpp"

namespace rmtcert::test {

BOOST_AUTO_TEST_SUITE(repairs)

BOOST_AUTO_TEST_CASE(a_repaired_matrix_keeps_its_exact_zeros) {
  // With one mode the optimum is gamma = N(0) / (n theta^2), and here N(0) = theta^2 = 1/2.
  const DenseCovariance indefinite(Array({0.49999_q, 0.50001_q, 0.50001_q, 0.49999_q}, 2));
  BOOST_TEST(agrees(Ridge(indefinite.clipped(), GeneralLabels{{0.5_q, 0.5_q}, 1}).optimal(10).gamma, 0.1_q));
  // Both modes have theta^2 = 1/2, and there is no noise.
  const DenseCovariance definite(Array({2_q, 1, 1, 2}, 2));
  BOOST_TEST(is_exactly(Ridge(definite.truncated(2), LinearLabels{{1, 0}}).optimal(0.5_q).gamma, 0));

  // The two kept modes explain all the variance, 4/4 + 1/1, and the rest of E[x y] is projected away.
  const DenseCovariance omega(with_eigenvalues({4, 1, "1/2"_q, 0, -1e-6_q}));
  const Ridge cut(omega.truncated(2), GeneralLabels{product(reflection(5), {2, 1, 3, 4, 5}), 2});
  BOOST_TEST((is_exactly(cut.error(7, 0).error, 0) && is_exactly(cut.optimal(7).gamma, 0)));
  const Ridge blind(omega.truncated(2), LinearLabels{product(reflection(5), {0, 0, 1, 1, 1}), 1});
  BOOST_TEST((blind.optimal(7).gamma.status() == Status::infinite && is_exactly(*blind.error(7, 1).bias, 0)));
  const Ridge clipped(omega.clipped(), GeneralLabels{product(reflection(5), {2, 1, 1, 0, 0}), 4});
  BOOST_TEST(is_exactly(clipped.error(7, 0).error, 0));
}

BOOST_AUTO_TEST_CASE(a_truncation_between_conjugate_eigenvalues_is_enclosed) {
  // The eigenvalues are 2 + sqrt(2) and 2 - sqrt(2). For one eigenvalue and n = 1/2, kappa is that eigenvalue.
  const Ridge ridge(DenseCovariance(Array({3_q, 1, 1, 1}, 2)).truncated(1));
  BOOST_TEST(agrees(ridge.kappa(0.5_q, 0, Accuracy::digits(40)).kappa, 2 + sqrt(Ball(2, 300))));
}

BOOST_AUTO_TEST_CASE(a_truncated_spectrum_projects_general_labels) {
  // One mode explains 2^2 / 4 of the variance 3, and n / (n - 1) = 2.
  const Spectrum spectrum = Spectrum({4, 1}).truncated(1);
  BOOST_TEST(is_exactly(Ridge(spectrum, GeneralLabels{{2, 1}, 3}).error(2, 0).error, 4));
  BOOST_TEST(is_exactly(Ridge(spectrum.clipped(), TeacherLabels{Array{3}, Array{2, 1}, {1}}).error(2, 0).error, 4));
}

BOOST_AUTO_TEST_CASE(a_teacher_equal_to_the_student_has_no_bias) {
  const RealMatrix omega = RealMatrix::computed(2, 2, [](int bits) {
    const Ball root = sqrt(Ball(2, bits));
    return std::vector<Ball>{2, root, root, 2};
  });
  const RidgeError result = Ridge(DenseCovariance(omega), TeacherLabels{omega, omega, {1, 1}, 0.1_q}).error(3, 0);
  BOOST_TEST((is_exactly(result.error, 0.3_q) && is_exactly(*result.bias, 0)));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
