// The ridge quantities in rational arithmetic, by matrix inversion. It starts from kappa and finds gamma, so it
// shares neither a root finder nor a decomposition with the code under test.
#pragma once

#include <boost/test/unit_test.hpp>
#include <string>
#include <vector>

#include "rmtcert/numeric/errors.hpp"
#include "rmtcert/ridge/ridge.hpp"
#include "support/agreement.hpp"
#include "support/sampler.hpp"

#include <flint/fmpq_mat.h>

namespace rmtcert::test {

template <class Entry>
Array tabulate(std::size_t rows, std::size_t columns, Entry entry) {
  std::vector<Rational> entries;
  for (std::size_t k = 0; k < rows * columns; ++k) entries.emplace_back(entry(k / columns, k % columns));
  return {std::move(entries), columns};
}

inline Array product(const Array& a, const Array& b) {
  return tabulate(a.rows(), b.columns(), [&](auto i, auto j) {
    Rational sum;
    for (std::size_t k = 0; k < a.columns(); ++k) sum += a(i, k) * b(k, j);
    return sum;
  });
}

inline Array transposed(const Array& a) {
  return tabulate(a.columns(), a.rows(), [&](auto i, auto j) { return a(j, i); });
}

inline Rational dot(const Array& a, const Array& b) { return product(transposed(a), b)[0]; }

inline Array random_integers(Sampler& draw, std::size_t rows, std::size_t columns) {
  return tabulate(rows, columns, [&](auto, auto) { return draw.integer(-9, 9); });
}

/// The reflection in the plane normal to (1, 2, ..., size): a dense, rational, orthogonal matrix.
inline Array reflection(std::size_t size) {
  const Rational norm = size * (size + 1) * (2 * size + 1) / 6;
  return tabulate(size, size, [&](auto i, auto j) { return Rational(i == j ? 1 : 0) - 2 * (i + 1) * (j + 1) / norm; });
}

/// A dense matrix with these eigenvalues, whose eigenvectors are the columns of `reflection`.
inline Array with_eigenvalues(const Array& eigenvalues) {
  const Array q = reflection(eigenvalues.size());
  return product(tabulate(q.rows(), q.rows(), [&](auto i, auto j) { return q(i, j) * eigenvalues[j]; }), q);
}

inline Array shifted_inverse(const Array& omega, const Rational& kappa) {
  const auto size = static_cast<slong>(omega.rows());
  fmpq_mat_t matrix;
  fmpq_mat_init(matrix, size, size);
  for (slong i = 0; i < size; ++i) {
    for (slong j = 0; j < size; ++j) fmpq_set(fmpq_mat_entry(matrix, i, j), (omega(i, j) + (i == j ? kappa : 0)).get());
  }
  BOOST_TEST_REQUIRE(fmpq_mat_inv(matrix, matrix) != 0);
  Array inverse = tabulate(size, size, [&](auto i, auto j) {
    Rational entry;
    fmpq_set(entry.get(), fmpq_mat_entry(matrix, i, j));
    return entry;
  });
  fmpq_mat_clear(matrix);
  return inverse;
}

struct Expected {
  Rational kappa;
  Rational gamma;
  Rational df2;
  Rational error;
};

/// For general labels with E[x y] = cross and E y^2 = variance.
inline Expected expected_at(const Array& omega, const Array& cross, const Rational& variance, const Rational& n,
                            const Rational& kappa) {
  const Array inverse = shifted_inverse(omega, kappa);
  Rational df1;
  Rational df2;
  for (std::size_t i = 0; i < omega.rows(); ++i) {
    for (std::size_t j = 0; j < omega.rows(); ++j) {
      const Rational entry = Rational(i == j ? 1 : 0) - kappa * inverse(i, j);
      df1 += i == j ? entry : 0;
      df2 += entry * entry;
    }
  }
  const Array fit = product(inverse, cross);
  return {kappa, kappa * (1 - df1 / n), df2, (variance - dot(cross, fit) - kappa * dot(fit, fit)) / (1 - df2 / n)};
}

inline Expected expected_at(const Array& omega, const LinearLabels& labels, const Rational& n, const Rational& kappa) {
  const Array cross = product(omega, labels.theta);
  return expected_at(omega, cross, labels.noise_variance + dot(cross, labels.theta), n, kappa);
}

inline void check_error(const Ridge& ridge, const Rational& n, const Expected& expected, long digits) {
  const RidgeError result = ridge.error(n, expected.gamma, Accuracy::digits(digits));
  BOOST_TEST(agrees(result.kappa, expected.kappa));
  BOOST_TEST(agrees(result.error, expected.error));
  BOOST_TEST(agrees(result.train_error, pow(expected.gamma / expected.kappa, 2) * expected.error));
}

/// `action` throws an InputError whose message has these words.
template <class Action>
boost::test_tools::predicate_result is_refused(Action action, const std::string& words) {
  std::string message = "nothing was thrown";
  try {
    static_cast<void>(action());
  } catch (const InputError& error) {
    message = error.what();
  }
  boost::test_tools::predicate_result result(message.find(words) != std::string::npos);
  result.message() << message;
  return result;
}

inline bool is_exactly(const Value& value, const Rational& truth) {
  return value.is_certified() && value.exact() == truth;
}

}  // namespace rmtcert::test
