// The options that describe a ridge problem, for every command that takes one.
#pragma once

#include <optional>

#include "catalog/catalog.hpp"
#include "rmtcert/network/linearization.hpp"
#include "rmtcert/population/spectrum.hpp"
#include "rmtcert/ridge/ridge.hpp"

namespace rmtcert::catalog {

/// A population and its labels, as read. Exactly one of `spectrum` and `dense` is set.
struct RidgeInput {
  std::optional<Spectrum> spectrum;
  std::optional<DenseCovariance> dense;
  Labels labels;
  std::vector<std::string> notes;        ///< what the population rests on, beyond the notes of Ridge's quantities
  std::optional<Linearization> network;  ///< whose features `dense` is, if any
};

/// --width, with --activation and --sigma-w, or else --eta and --zeta.
struct RandomFeatures {
  Rational width;
  std::optional<Activation> activation;
  Rational sigma_w;
  Rational eta;
  Rational zeta;
};

struct RidgeProblem {
  RidgeInput input;
  Ridge of_inputs;  ///< shared by the settings of a sweep that differ only in the rest
  std::optional<RandomFeatures> features;
  bool allows_negative = false;

  [[nodiscard]] Ridge model() const;
};

/// Every way to give a population, with --clip and --rank.
[[nodiscard]] Options ridge_population_options();
[[nodiscard]] Options ridge_label_options();
/// Random features, and --allow-negative.
[[nodiscard]] Options ridge_fit_options();
/// The coordinates --n, --gamma and --lambda.
[[nodiscard]] Options ridge_coordinate_options();

/// Reads the options of the first three lists. The labels are read if they are needed or given.
[[nodiscard]] RidgeProblem read_ridge(Arguments& arguments, bool needs_labels);
/// Reads the population alone.
[[nodiscard]] RidgeInput read_ridge_population(Arguments& arguments);
/// Which of --gamma and --lambda was given. Throws InputError unless exactly one was.
[[nodiscard]] Penalty read_penalty(const Arguments& arguments);

/// `ridge simulate`
[[nodiscard]] ListingEntry simulate_ridge_entry();

}  // namespace rmtcert::catalog
