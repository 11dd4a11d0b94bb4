// Results to many digits, and their peers in Arb, for rows_digits.py.
#include "arb_peers.hpp"
#include "numeric/decimal.hpp"
#include "rmtcert/rmtcert.hpp"
#include "work.hpp"

namespace rmtcert::benchmark {
namespace {

Quartic quartic_of(const Array& p) { return {{p[0], p[1]}, p[2], p[3]}; }

/// Parameters (phi, psi, eta, zeta); points.
void quartic_digits(const Input& in) {
  const auto work = [&] {
    const Quartic law = quartic_of(in.lists[0]);
    std::vector<Value> values;
    values.reserve(in.lists[1].size());
    for (std::size_t i = 0; i < in.lists[1].size(); ++i)
      values.push_back(law.density(in.lists[1][i], Accuracy::digits(in.digits)));
    return values;
  };
  for (const Value& value : timed(work)) std::cout << value << '\n';
}

void quartic_arb(const Input& in) {
  const std::span<const double> p = in.lists[0].doubles();
  const auto work = [&] { return density_by_find_roots({p[0], p[1], p[2], p[3]}, in.lists[1].doubles(), in.digits); };
  for (const Ball& ball : timed(work)) std::cout << detail::to_significant(ball.lower(), in.digits + 5) << '\n';
}

/// Eigenvalues, or a matrix; theta; (noise variance, gamma); each n. Prints kappa and the error at each.
void curve(const Input& in) {
  const auto work = [&] {
    const LinearLabels labels{in.lists[1], in.lists[2][0]};
    const Array& population = in.lists[0];
    const Ridge ridge =
        population.columns() > 1 ? Ridge(DenseCovariance(population), labels) : Ridge(Spectrum(population), labels);
    std::vector<RidgeError> rows;
    for (std::size_t i = 0; i < in.lists[3].size(); ++i)
      rows.push_back(ridge.error(in.lists[3][i], in.lists[2][1], Accuracy::digits(in.digits)));
    return rows;
  };
  for (const RidgeError& row : timed(work)) std::cout << row.kappa << '\n' << row.error << '\n';
}

/// Eigenvalues; kappa as two doubles and a third.
void arb_pass(const Input& in) {
  const Ball kappa = Ball(in.lists[1][0] + in.lists[1][1] + in.lists[1][2], 128).midpoint();
  std::cout << detail::to_significant(timed([&] { return plain_df1(in.lists[0].doubles(), kappa); }).lower(), 35)
            << '\n';
}

const Work digit_works[] = {
    {"quartic-digits", quartic_digits}, {"quartic-arb", quartic_arb}, {"curve", curve}, {"arb-pass", arb_pass}};

}  // namespace
}  // namespace rmtcert::benchmark
