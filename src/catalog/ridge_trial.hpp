// What `ridge simulate` draws for a problem as it was read.
#pragma once

#include "catalog/ridge.hpp"
#include "sampling/ridge_trials.hpp"

namespace rmtcert::catalog {

struct PlannedTrial {
  sampling::Trial trial;
  std::string note;  ///< what each trial does
  /// The n near which a fit without a ridge has no finite mean error, if its samples are fresh.
  std::optional<std::size_t> threshold;
};

/// `is_gaussian` asks for Gaussian inputs in place of given samples or a network's features. Throws InputError if
/// `largest` samples at so many `ridges` cannot be simulated.
[[nodiscard]] PlannedTrial plan_trial(const RidgeProblem& problem, bool is_gaussian, std::size_t largest,
                                      std::size_t ridges);

}  // namespace rmtcert::catalog
