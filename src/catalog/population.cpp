#include "catalog/population.hpp"

namespace rmtcert::catalog {
namespace {

Spectrum read_eigenvalues(Arguments& arguments) {
  if (arguments.one_of({"eigenvalues", "power-law"}) == "power-law") {
    const Rational exponent = arguments.number("power-law");
    return Spectrum::power_law(exponent, arguments.integer("p", 1, Spectrum::max_power_law_size));
  }
  const Array eigenvalues = arguments.list("eigenvalues");
  if (!arguments.has("multiplicities")) return Spectrum(eigenvalues);
  return {eigenvalues, arguments.list("multiplicities")};
}

}  // namespace

Options spectrum_options() {
  return {
      {"eigenvalues", "LIST", "The eigenvalues of the population covariance"},
      {"multiplicities", "LIST", "How many times each eigenvalue occurs (default: once)"},
      {"power-law", "NUMBER", "In place of --eigenvalues, the exponent A of the eigenvalues j^-A for j = 1, ..., p"},
      {"p", "INTEGER", "The number of eigenvalues in the power law"},
      {"clip", "", "Set negative eigenvalues to zero", Option::Kind::flag},
      {"rank", "INTEGER", "Keep this many of the largest eigenvalues, and set the rest to zero"}};
}

SpectrumInput read_spectrum(Arguments& arguments) {
  Spectrum spectrum = read_eigenvalues(arguments);
  if (arguments.has("rank")) spectrum = spectrum.truncated(arguments.number("rank"));
  if (arguments.flag("clip")) spectrum = spectrum.clipped();
  return {spectrum, spectrum.notes()};
}

}  // namespace rmtcert::catalog
