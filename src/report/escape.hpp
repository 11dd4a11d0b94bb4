#pragma once

#include <string>
#include <string_view>

namespace rmtcert::report {

/// Text that stays text in HTML and SVG, in an element or a quoted attribute. It is made printable too
/// (numeric/printable.hpp).
[[nodiscard]] std::string escape(std::string_view text);

}  // namespace rmtcert::report
