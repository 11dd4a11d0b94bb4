#include "rmtcert/laws/covariance.hpp"

#include <fmt/core.h>

#include "catalog/law.hpp"
#include "catalog/population.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "sampling/ensembles.hpp"
#include "sampling/gaussian_population.hpp"

namespace rmtcert::catalog {
namespace {

Law read_covariance(Arguments& arguments) {
  const Spectrum population = read_spectrum(arguments).spectrum;
  return Covariance(population, arguments.number("n"));
}

Ensemble read_sample_covariance(Arguments& arguments) {
  const std::vector<double> population = sampling::listed_eigenvalues(read_spectrum(arguments).spectrum);
  const Rational n = arguments.number("n");
  if (!n.is_integer() || n > sampling::max_entries) {
    throw InputError(
        fmt::format("--n must be a whole number of samples, at most {}, to be simulated", sampling::max_entries));
  }
  return {[=](std::uint64_t seed) { return sampling::sample_covariance(population, n.to_long(), seed); },
          {fmt::format("The sample is X^T X / n for n = {} normal rows of length p = {}.", n.to_long(),
                       population.size())}};
}

}  // namespace

Model covariance_model() {
  return law_model({.name = "covariance",
                    .summary = "The spectrum of a sample covariance, for any population",
                    .example_options = "--eigenvalues 1,3,10 --multiplicities 20,40,40 --n 1000",
                    .options = spectrum_options() + Options{{"n", Type::number, "The number of samples"}},
                    .make = read_covariance,
                    .ensemble = read_sample_covariance});
}

}  // namespace rmtcert::catalog
