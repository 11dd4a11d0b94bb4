#include "rmtcert/laws/covariance.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "catalog/law.hpp"
#include "catalog/law_sweep.hpp"
#include "catalog/population.hpp"
#include "catalog/ridge.hpp"
#include "laws/covariance/sample.hpp"
#include "population/derived_spectrum.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "sampling/ensembles.hpp"
#include "sampling/gaussian_population.hpp"

namespace rmtcert::catalog {
namespace {

using detail::covariance::require_positive;

/// The larger of n and p in a simulation whose population has no size.
constexpr long default_simulated_size = 1000;

bool has_any(const Arguments& arguments, std::initializer_list<const char*> names) {
  return std::ranges::any_of(names, [&](const char* name) { return arguments.has(name); });
}

/// The population states shares, and no number of eigenvalues.
bool is_sizeless(const Arguments& arguments) {
  return arguments.has("weights") ||
         !has_any(arguments, {"eigenvalues", "power-law", "covariance", "features", "network"});
}

Spectrum read_unscaled_population(Arguments& arguments) {
  if (arguments.has("weights")) {
    const Array eigenvalues = arguments.list("eigenvalues");
    const Spectrum spectrum = detail::weighted(eigenvalues, arguments.list("weights"));
    return arguments.flag("clip") ? spectrum.clipped() : spectrum;
  }
  if (is_sizeless(arguments)) return Spectrum({1});
  const RidgeInput input = read_ridge_population(arguments);
  if (input.network) arguments.add_notes(input.notes);
  return input.spectrum ? *input.spectrum : detail::spectrum_of(*input.dense);
}

Spectrum read_sampled_population(Arguments& arguments) {
  const Spectrum population = arguments.shared("unscaled population", read_unscaled_population);
  if (!arguments.has("variance")) return population;
  return detail::scaled(population, require_positive(arguments.number("variance"), "variance"));
}

Covariance read_covariance(Arguments& arguments) {
  return arguments.shared("covariance law", [](Arguments& given) {
    if (is_sizeless(given) && !given.has("ratio")) {
      throw InputError(given.has("weights")
                           ? "--weights gives no number of eigenvalues, so it needs --ratio in place of --n"
                           : "give --ratio, or --n and a population: --eigenvalues, --power-law, --covariance, "
                             "--features or --network");
    }
    const Spectrum population = read_sampled_population(given);
    if (given.one_of({"n", "ratio"}) == "n") return Covariance(population, given.number("n"));
    return Covariance(population, population.dimension() / require_positive(given.number("ratio"), "ratio"));
  });
}

std::function<Quantity(Arguments&)> own_quantity(Quantity (Covariance::*quantity)() const,
                                                 detail::LawFilter::Function filter) {
  return [=](Arguments& arguments) {
    const Covariance law = read_covariance(arguments);
    offer_sweep_filter(arguments, law, filter);
    return (law.*quantity)();
  };
}

Rational nearest_whole(const Rational& x) { return floor(x + Rational(1, 2)); }

/// `size` eigenvalues, each value as often as its share allows.
std::vector<double> resized(const Spectrum& population, long size) {
  std::vector<double> eigenvalues;
  Rational passed;
  for (std::size_t entry = 0; entry < population.size(); ++entry) {
    passed += population.multiplicity(entry);
    eigenvalues.resize(nearest_whole(passed * size / population.dimension()).to_long(),
                       population.enclose(entry, Ball::default_bits).approximate());
  }
  return sampling::listed_eigenvalues(Spectrum(std::move(eigenvalues)));
}

Ensemble read_sample_covariance(Arguments& arguments) {
  const Spectrum spectrum = read_sampled_population(arguments);
  const bool has_ratio = arguments.has("ratio");
  std::vector<double> population;
  if (has_ratio && (is_sizeless(arguments) || arguments.has("size"))) {
    const Rational usual = ceil(default_simulated_size * std::min<Rational>(arguments.number("ratio"), 1));
    population = resized(spectrum, arguments.integer("size", 1, sampling::max_eigenvalues, usual.to_long()));
  } else {
    population = sampling::listed_eigenvalues(spectrum);
  }
  const Rational n = has_ratio ? std::max<Rational>(nearest_whole(population.size() / arguments.number("ratio")), 1)
                               : arguments.number("n");
  if (!n.is_integer() || n > sampling::max_entries) {
    throw InputError(fmt::format("{} a whole number of samples, at most {}, to be simulated",
                                 has_ratio ? "--ratio must give" : "--n must be", sampling::max_entries));
  }
  return {[=](std::uint64_t seed) { return sampling::sample_covariance(population, n.to_long(), seed); },
          {fmt::format("The sample is X^T X / n for n = {} normal rows of length p = {}.", n.to_long(),
                       population.size())}};
}

}  // namespace

Model covariance_model() {
  const Options own{
      {"n", Type::number, "The number of samples"},
      {"ratio", Type::number, "p / n, in place of --n; with no population, this is the Marchenko-Pastur law"},
      {"weights", Type::list, "Beside --ratio, in place of --multiplicities: each eigenvalue's share, to any scale"},
      {"variance", Type::number, "A factor on the population, which is the identity if none is given (default 1)"}};
  const LawFamily family{
      .name = "covariance",
      .summary = "The spectrum of a sample covariance, for any population",
      .example_options = "--eigenvalues 1,3,10 --multiplicities 20,40,40 --n 1000",
      .options = ridge_population_options() + own,
      .make = read_covariance,
      .ensemble = read_sample_covariance,
      .ensemble_options = {{"size", Type::integer, "Beside --ratio: p (default: the population's, or about 1000)"}}};
  Model model = law_model(family);
  model.entries.push_back(
      {family.usage("spike", "The threshold, location and overlap of one eigenvalue above the population",
                    "--spike 11,20", {{"spike", Type::coordinate, "The added eigenvalue of the population"}}),
       own_quantity(&Covariance::spike_quantity, &detail::LawFilter::spike)});
  model.entries.push_back({family.usage("shrinkage", "The best replacement for a sample eigenvalue", "--x 1,3,10",
                                        {{"x", Type::coordinate, "Sample eigenvalues"}}),
                           own_quantity(&Covariance::shrinkage_quantity, &detail::LawFilter::shrinkage)});
  return model;
}

}  // namespace rmtcert::catalog
