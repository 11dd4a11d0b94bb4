#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace rmtcert {

[[nodiscard]] std::string_view version();

/// The name and version of the compiler, and of each library that results depend on.
[[nodiscard]] std::vector<std::pair<std::string, std::string>> library_versions();

}  // namespace rmtcert
