#pragma once

namespace rmtcert {

/// The answer to a question about balls. It has no conversion to bool, and `Truth{}` claims nothing.
enum class Truth { unknown, no, yes };

}  // namespace rmtcert
