#include "rmtcert/numeric/scalar.hpp"

namespace rmtcert {

std::string_view to_string(Stop stop) {
  switch (stop) {
    case Stop::converged:
      return "converged";
    case Stop::iteration_limit:
      return "iteration limit";
    case Stop::out_of_range:
      return "out of range";
    case Stop::invalid_input:
      break;
  }
  return "invalid input";
}

}  // namespace rmtcert
