// Malformed input throws. A proof that does not go through is an ordinary return value wherever the
// return type can say so.
#pragma once

#include <stdexcept>

namespace rmtcert {

/// The input is outside the model's domain, or malformed. The message names the cause.
class InputError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// A plain number was asked for, and it could not be proved. The message gives the reason.
class UndecidedError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace rmtcert
