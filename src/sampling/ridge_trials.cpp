#include "sampling/ridge_trials.hpp"

#include <fmt/core.h>

#include <cmath>
#include <mutex>
#include <numeric>

#include "numeric/parallel.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::sampling {

Mean mean_of(std::span<const double> numbers) {
  const auto count = static_cast<double>(numbers.size());
  const double mean = std::accumulate(numbers.begin(), numbers.end(), 0.0) / count;
  double spread = 0;
  for (const double number : numbers) spread = std::hypot(spread, number - mean);
  return {mean, spread / std::sqrt(count * (count - 1))};
}

Trial gaussian_trial(GaussianPopulation population) {
  return [population = std::move(population)](std::size_t n, std::span<const double> gammas, Random& random) {
    const Dataset training = population.draw(n, random);
    const Matrix weights = fit_ridge(training, gammas);
    FitErrors errors{.train = column_means(squared_errors(training, weights))};
    for (std::size_t k = 0; k < gammas.size(); ++k) errors.test.push_back(population.error(row_of(weights, k)));
    return errors;
  };
}

FitErrors holdout_errors(const Dataset& data, std::size_t n, std::span<const double> gammas, Random& random) {
  const std::vector<std::size_t> order = random.permutation(data.size());
  const std::span chosen = std::span(order).first(n);
  const Matrix errors = squared_errors(data, fit_ridge(data.select(chosen), gammas));
  return {.test = column_means(select_rows(errors, std::span(order).subspan(n))),
          .train = column_means(select_rows(errors, chosen))};
}

Trial holdout_trial(Dataset data) { return std::bind_front(holdout_errors, std::move(data)); }

std::vector<SimulatedError> run_trials(const Trial& trial, std::size_t n, std::span<const double> gammas,
                                       std::size_t trials, std::uint64_t seed) {
  const std::string task = fmt::format("ridge fits at n = {}", n);
  std::vector test(gammas.size(), std::vector<double>(trials));
  std::vector train = test;
  std::mutex mutex;
  std::size_t done = 0;
  detail::parallel_for(trials, [&](std::size_t t) {
    detail::check_interrupt();
    Random random(seed, n, t);
    const FitErrors errors = trial(n, gammas, random);
    for (std::size_t k = 0; k < gammas.size(); ++k) {
      test[k][t] = errors.test[k];
      train[k][t] = errors.train[k];
    }
    const std::lock_guard lock(mutex);
    detail::report_progress(task, ++done, trials);
  });
  std::vector<SimulatedError> results;
  for (std::size_t k = 0; k < gammas.size(); ++k) results.push_back({mean_of(test[k]), mean_of(train[k])});
  return results;
}

}  // namespace rmtcert::sampling
