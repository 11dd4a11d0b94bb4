#pragma once

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {

/// Thrown by a method that is asked for more bits than it can ever give. On the first attempt of `refine` the request
/// itself is at fault, and is refused. On a later one, whatever is still open stays undecided, with this reason.
class BeyondReach : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace rmtcert::detail
