// The numbers of a command's model, as parameters that a rule may move.
#pragma once

#include "catalog/sweep.hpp"
#include "rmtcert/check/check.hpp"

namespace rmtcert::catalog {

/// The numbers that were given, and the lists of up to 1,000 entries. A longer list or a matrix stays as it is, since
/// each move would cost a new decomposition. `unread` are the arguments as given, and `read` the same after
/// swept_quantity has read them at `setting`.
[[nodiscard]] ModelParameters movable_parameters(const Entry& entry, Arguments unread, Arguments read,
                                                 const Settings& setting);

}  // namespace rmtcert::catalog
