#include "verify/model.hpp"

#include <cmath>

namespace rmtcert::verify {

Answer Answer::of_doubles(std::span<const double> fields, bool converged) {
  Answer answer{.converged = converged};
  for (const double field : fields) {
    if (!std::isfinite(field)) return {.converged = false};
    answer.fields.push_back(Rational::from_double(field));
  }
  return answer;
}

}  // namespace rmtcert::verify
