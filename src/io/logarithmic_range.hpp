// The LIST `a:b:count:log`. Its inner entries are the terms of the geometric progression, rounded to 17 digits.
#pragma once

#include "io/list.hpp"

namespace rmtcert::io {

/// Throws InputError unless the ends are nonzero and of one sign.
[[nodiscard]] List logarithmic_range(const Rational& first, const Rational& last, std::size_t count);

}  // namespace rmtcert::io
