// What a written result promises of the true value t, at D digits and scale s:
//
//     any status    lower <= t <= upper
//     certified     upper - lower <= 10^(1-D) s;  `value` is within that, and one unit of its last digit, of t,
//                   or for binary64 reads back as t correctly rounded
//     infinite      t is the infinity that all three strings name
#pragma once

#include <string>

#include "app/recheck/reference.hpp"

namespace rmtcert::app {

struct Finding {
  Truth holds = Truth::yes;
  std::string detail;  ///< the clause that is broken, or that could not be settled

  /// Keeps the worse of the two.
  void add(Truth clause_holds, std::string_view clause);
};

/// `written` is the accuracy that the file states. `truth` may have any accuracy.
[[nodiscard]] Finding test_contract(const RecordedValue& recorded, const Accuracy& written, const Value& truth);

}  // namespace rmtcert::app
