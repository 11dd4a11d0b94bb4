// Shares every kind of model between threads, for the thread sanitizer to watch.
//
// The sanitizer cannot see the synchronisation inside a prebuilt oneTBB, and would report all of it. So this program
// supplies parallel_for itself, over std::thread, and the linker takes it in place of the library's.
#include <atomic>
#include <cmath>
#include <iostream>
#include <thread>

#include "numeric/parallel.hpp"
#include "numeric/quantity_definition.hpp"
#include "rmtcert/rmtcert.hpp"

void rmtcert::detail::parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < count; index = next++) body(index);
  };
  if (count <= 1) return work();
  const std::jthread first(work), second(work), third(work);
}

namespace {

using namespace rmtcert;

/// Evaluates a fresh quantity at each point, on several threads at once. Returns how many values are undecided.
int share(const Quantity& quantity, const std::vector<Rational>& points) {
  int undecided = 0;
  for (const Accuracy& accuracy : {Accuracy::binary64(), Accuracy::digits(25)}) {
    for (const auto& row : detail::evaluate_rows(quantity, points, accuracy)) {
      for (const Value& value : row) undecided += value.status() == Status::undecided ? 1 : 0;
    }
  }
  return undecided;
}

/// Solves one system at several values at once. An exponent among them makes each compile again, into a shared store.
int share(const System& system, const std::string& parameter, const std::vector<Rational>& values) {
  std::atomic<int> undecided = 0;
  detail::parallel_for(values.size(), [&](std::size_t index) {
    for (const auto& row : system.with({{parameter, {values[index]}}}).solve().rows) {
      for (const Value& value : row) undecided += value.status() == Status::undecided ? 1 : 0;
    }
  });
  return undecided;
}

Array sines(std::size_t rows, std::size_t columns) {
  std::vector<double> entries(rows * columns);
  for (std::size_t i = 0; i < entries.size(); ++i) entries[i] = std::sin(static_cast<double>(i * i + 1)) / 2;
  return {std::move(entries), columns};
}

}  // namespace

int main() {
  const std::vector<Rational> points{0.125_q, 0.25_q, 0.375_q, 0.5_q, 0.625_q, 0.75_q};
  const std::vector<Rational> ridges{3, 0.125_q, 5, 0.25_q, 9, 0.5_q, 40, 1};
  int undecided = 0;

  const std::vector<std::function<Law()>> laws{
      [] {
        return Quartic({1, 5}, Activation("tanh").constants());
      },
      [] {
        return Dyson({1, 1});
      },
      [] { return Covariance(Spectrum::power_law(0.5_q, 300), 200); },
      [] { return MatrixLaw("X = gaussian(2, 3); X*diagonal([1, 2, 3])*X'"); }};
  for (const auto& make : laws) {
    undecided += share(make().density_quantity(), points) + share(make().cdf_quantity(), points) +
                 share(make().quantile_quantity(), points) + share(make().logdet_quantity(), points);
  }

  undecided += share(MatrixLaw("A = symmetric(2); A + diagonal([-2, 2])").edges_quantity(), {0, 1, 0, 1});

  const System sums("list w = [1, 2, 3]; unknown k in [0.01, 9]; k = 1 + mean(w/(w + k))^a", {{"a", {1}}});
  const System integral("gaussian z; unknown q near 0.5; q = E(tanh(sqrt(q)*z + h)^2)", {{"h", {1}}});
  undecided += share(sums, "a", {2, 2, 3, 0.5_q}) + share(integral, "h", {1, 0.5_q, 0.75_q}) +
               share(sums.solve().quantity(), {0, 0, 0});

  const Linearization network({.student = {{sines(6, 4), Activation("relu")}, {sines(5, 6), Activation("tanh")}}});
  const std::vector<Ridge> models{Ridge(Spectrum::power_law(1.5_q, 500), LinearLabels{sines(500, 1), 1}),
                                  Ridge(DenseCovariance::of_features(sines(30, 8)), ObservedLabels{sines(30, 1)}),
                                  Ridge(DenseCovariance(network.omega()), LinearLabels{sines(5, 1), 1})};
  for (const Ridge& ridge : models) {
    undecided += share(ridge.error_quantity(), ridges) + share(ridge.optimal_quantity(), {3, 7, 20});
  }
  undecided += share(models.front().with_random_features(20, Activation("tanh")).error_quantity(), ridges);
  std::cout << undecided << " values undecided\n";
  return undecided == 0 ? 0 : 1;
}
