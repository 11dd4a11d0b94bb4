// Ridge fits repeated on fresh training sets, and the mean and standard error of their errors.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "sampling/gaussian_population.hpp"

namespace rmtcert::sampling {

struct Mean {
  double value = 0;
  double standard_error = 0;
};

/// Of at least two independent numbers.
[[nodiscard]] Mean mean_of(std::span<const double> numbers);

/// The mean squared errors of one training set's fits, one for each gamma.
struct FitErrors {
  std::vector<double> test;
  std::vector<double> train;
};

/// Draws n training samples and fits them at each gamma. It is called from several threads at once.
using Trial = std::function<FitErrors(std::size_t n, std::span<const double> gammas, Random& random)>;

/// The test error is the exact expectation over the population.
[[nodiscard]] Trial gaussian_trial(GaussianPopulation population);
/// Trains on n of the samples, drawn without replacement, and tests on the rest. n must leave some.
[[nodiscard]] FitErrors holdout_errors(const Dataset& data, std::size_t n, std::span<const double> gammas,
                                       Random& random);
[[nodiscard]] Trial holdout_trial(Dataset data);

struct SimulatedError {
  Mean test;
  Mean train;
};

/// One result for each gamma, all from the same training sets. These depend on the seed, n and the trial's number
/// alone.
[[nodiscard]] std::vector<SimulatedError> run_trials(const Trial& trial, std::size_t n, std::span<const double> gammas,
                                                     std::size_t trials, std::uint64_t seed);

}  // namespace rmtcert::sampling
