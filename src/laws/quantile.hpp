#pragma once

#include "laws/law_model.hpp"

namespace rmtcert::detail {

/// Proves:  the least x >= 0 with cdf(x) >= probability lies in the enclosure, for a probability in [0, 1].
/// Theorem: the masses of the atom and the bulks are exact, so they are compared exactly. Inside a bulk,
///          cdf(a) < probability < cdf(b) puts the quantile between a and b.
[[nodiscard]] Enclosure enclose_quantile(const LawModel& model, const Rational& probability, int bits);

}  // namespace rmtcert::detail
