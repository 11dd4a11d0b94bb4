#include "rmtcert/laws/covariance.hpp"

#include "catalog/population.hpp"

namespace rmtcert::catalog {

std::vector<LawFamily> covariance_families() {
  const auto make = [](Arguments& arguments) -> Law {
    const Spectrum population = read_spectrum(arguments).spectrum;
    return Covariance(population, arguments.number("n"));
  };
  return {{"covariance", "--eigenvalues 1,3,10 --multiplicities 20,40,40 --n 1000",
           spectrum_options() + Options{{"n", "NUMBER", "The number of samples"}}, make}};
}

}  // namespace rmtcert::catalog
