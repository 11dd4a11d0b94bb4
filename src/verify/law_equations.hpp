// The Dyson system and the quartic under test: G(x + i0). A subject's parameters are those of the solver, in order.
#pragma once

#include <complex>

#include "verify/plan.hpp"

namespace rmtcert::verify {

[[nodiscard]] const CatalogEquation& dyson_equation();
[[nodiscard]] const CatalogEquation& quartic_equation();

/// For a subject of the quartic.
[[nodiscard]] QuarticParameters<double> quartic_parameters(const Subject& subject);

/// An equation for G on the real axis, with no methods yet.
[[nodiscard]] Equation transform_equation(std::string name, std::string title, std::string summary);
[[nodiscard]] Answer transform_answer(std::complex<double> g, bool converged = true);
[[nodiscard]] inline double x_of(const Subject& subject, std::size_t index) {
  return subject.cases[index].point[0].to_double();
}

}  // namespace rmtcert::verify
