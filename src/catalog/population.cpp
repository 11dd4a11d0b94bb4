#include "catalog/population.hpp"

namespace rmtcert::catalog {
namespace {

Spectrum read_eigenvalues(Arguments& arguments) {
  if (arguments.one_of({"eigenvalues", "power-law"}) == "power-law") {
    const Rational exponent = arguments.number("power-law");
    const auto* p = std::get_if<std::string>(&arguments.take("p"));
    if (p == nullptr || *p != "inf") return Spectrum::power_law(exponent, arguments.integer("p", 1, INT64_MAX));
    arguments.record("p", *p);
    return Spectrum::power_law(exponent);
  }
  const Array eigenvalues = arguments.list("eigenvalues");
  if (!arguments.has("multiplicities")) return Spectrum(eigenvalues);
  return {eigenvalues, arguments.list("multiplicities")};
}

}  // namespace

Options spectrum_options() {
  return {{"eigenvalues", Type::list, "The eigenvalues of the population covariance"},
          {"multiplicities", Type::list, "How many times each eigenvalue occurs (default: once)"},
          {"power-law", Type::number,
           "In place of --eigenvalues, the exponent A of the eigenvalues j^-A for j = 1, ..., p"},
          {"p", Type::integer, "The number of eigenvalues in the power law; for ridge regression it may be inf"},
          {"clip", Type::flag, "Set negative eigenvalues to zero"},
          {"rank", Type::integer, "Keep this many of the largest eigenvalues, and set the rest to zero"}};
}

SpectrumInput read_spectrum(Arguments& arguments) {
  return arguments.shared("spectrum", [](Arguments& given) {
    Spectrum spectrum = given.shared("eigenvalues", read_eigenvalues);
    if (given.has("rank")) spectrum = spectrum.truncated(given.number("rank"));
    if (given.flag("clip")) spectrum = spectrum.clipped();
    return SpectrumInput{spectrum, spectrum.notes()};
  });
}

}  // namespace rmtcert::catalog
