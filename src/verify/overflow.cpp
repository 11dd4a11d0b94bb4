#include "verify/overflow.hpp"

#include <cmath>
#include <numbers>

#include "verify/law_equations.hpp"
#include "verify/textbook_iterations.hpp"

namespace rmtcert::verify {
namespace {

/// Empty where G is not certified.
std::optional<IterationProbe> probe(const Quantity& law, const QuarticParameters<double>& parameters, double x) {
  if (!std::isnormal(x)) return std::nullopt;
  const std::vector<Value> truth = law.evaluate(std::vector{Rational::from_double(x)}, Accuracy::digits(24));
  if (!truth[0].is_certified() || !truth[1].is_certified()) return std::nullopt;
  const std::complex<double> g(truth[0].to_double(), truth[1].to_double());
  IterationProbe result{.x = x,
                        .true_density = std::abs(g.imag()) / std::numbers::pi,
                        .multiplier = quartic_multiplier(parameters, x, 1.0 + (x * g - 1.0) / parameters.psi),
                        .density = -quartic_by_iteration(parameters, x).value.imag() / std::numbers::pi};
  for (const std::complex<double> p : quartic_orbit(parameters, x)) result.sizes.push_back(std::abs(p));
  if (!std::isfinite(result.sizes.back())) result.overflow_step = static_cast<int>(result.sizes.size());
  return result;
}

}  // namespace

std::vector<const IterationProbe*> OverflowStudy::overflowed() const {
  std::vector<const IterationProbe*> found;
  for (const IterationProbe& at : grid) {
    if (at.overflow_step) found.push_back(&at);
  }
  return found;
}

OverflowStudy study_overflow(const Subject& subject, const std::vector<Interval>& bulks, std::vector<double> examples) {
  constexpr int grid_size = 300;
  const Quantity& law = subject.quantity;
  const QuarticParameters<double> parameters = quartic_parameters(subject);
  OverflowStudy study{.subject = &subject, .bulks = bulks};
  const double left = study.bulks.front().left, right = study.bulks.back().right;
  if (examples.empty()) {
    for (const double share : {0.01, 0.1, 0.3, 0.6, 0.9}) examples.push_back(std::lerp(left, right, share));
  }
  for (const double x : examples) {
    if (auto found = probe(law, parameters, x)) study.examples.push_back(std::move(*found));
  }
  for (int i = 1; i <= grid_size; ++i) {
    if (auto found = probe(law, parameters, right * (1.2 * (i - 0.5) / grid_size))) {
      found->sizes.clear();
      study.grid.push_back(std::move(*found));
    }
  }
  return study;
}

}  // namespace rmtcert::verify
