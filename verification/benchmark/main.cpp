// Times one library call for benchmark.py, on one thread, with the model's construction included.
// Usage: rmtcert_benchmark WORK DIGITS LIST...   It prints the seconds, then the results, one to a line.
#include <chrono>
#include <iostream>
#include <map>

#include "arb_peers.hpp"
#include "io/read.hpp"
#include "numeric/decimal.hpp"
#include "numeric/parallel.hpp"
#include "rmtcert/rmtcert.hpp"

namespace {

using namespace rmtcert;

struct Input {
  int digits = 0;
  std::vector<Array> lists;
};

/// Runs `work`, prints its time, and returns its results.
template <class Work>
auto timed(Work work) {
  const auto start = std::chrono::steady_clock::now();
  auto results = work();
  std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << '\n';
  return results;
}

Quartic quartic_of(const Array& p) { return {{p[0], p[1]}, p[2], p[3]}; }

/// Parameters (phi, psi, eta, zeta); points.
void quartic_double(const Input& in) {
  const auto work = [&] { return quartic_of(in.lists[0]).density_quantity().evaluate_binary64(in.lists[1].doubles()); };
  for (const double density : timed(work)) std::cout << detail::to_shortest(density) << '\n';
}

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
  const auto work = [&] {
    return benchmark::density_by_find_roots({p[0], p[1], p[2], p[3]}, in.lists[1].doubles(), in.digits);
  };
  for (const Ball& ball : timed(work)) std::cout << detail::to_significant(ball.lower(), in.digits + 5) << '\n';
}

/// Eigenvalues; (n, gamma).
void kappa(const Input& in) {
  const auto work = [&] {
    return Ridge(Spectrum(in.lists[0])).kappa(in.lists[1][0], in.lists[1][1], Accuracy::binary64());
  };
  std::cout << timed(work).kappa << '\n';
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
  std::cout << detail::to_significant(timed([&] { return benchmark::plain_df1(in.lists[0].doubles(), kappa); }).lower(),
                                      35)
            << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, void (*)(const Input&)> works{{"quartic-double", quartic_double},
                                                            {"quartic-digits", quartic_digits},
                                                            {"quartic-arb", quartic_arb},
                                                            {"kappa", kappa},
                                                            {"curve", curve},
                                                            {"arb-pass", arb_pass}};
  if (argc < 4 || !works.contains(argv[1])) {
    std::cerr << "usage: rmtcert_benchmark WORK DIGITS LIST...  (verification/benchmark/run calls this)\n";
    return 2;
  }
  Input input{std::stoi(argv[2])};
  for (int i = 3; i < argc; ++i) input.lists.push_back(io::read_matrix(argv[i]));
  const auto one_thread = detail::limit_threads(1);
  works.at(argv[1])(input);
}
