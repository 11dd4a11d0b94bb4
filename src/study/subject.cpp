#include "study/subject.hpp"

#include <algorithm>
#include <cmath>

namespace rmtcert::study {

std::vector<double> Case::doubles() const {
  std::vector<double> nearest;
  for (const Rational& coordinate : point) nearest.push_back(coordinate.to_double());
  return nearest;
}

Answer Answer::of_doubles(std::span<const double> fields, bool converged) {
  if (!std::all_of(fields.begin(), fields.end(), [](double field) { return std::isfinite(field); })) {
    return {.non_finite = {fields.begin(), fields.end()}, .converged = converged};
  }
  Answer answer{.converged = converged};
  for (const double field : fields) answer.fields.push_back(Rational::from_double(field));
  return answer;
}

}  // namespace rmtcert::study
