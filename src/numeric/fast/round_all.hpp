// Rounds a list of fast balls, a vector at a time.
#pragma once

#include "numeric/fast/value.hpp"

namespace rmtcert::detail::fast {

/// Writes FastValue::rounded of each. Returns whether all are settled.
template <class V>
bool round_all(const FastValue* values, std::size_t count, double* results) {
  V total = 0.0;  // NaN once any result is
  for_rows<V>(count, width<V>, [&](const Rows<V>& rows) {
    const V nearest = rounded(rows.load(values));
    for (std::size_t i = 0; i < width<V>; ++i) results[rows[i]] = lane(nearest, i);
    total = total + abs(nearest);
  });
  return !any(!(total > -1.0));
}

extern template bool round_all<Avx2Lanes>(const FastValue*, std::size_t, double*);

}  // namespace rmtcert::detail::fast
