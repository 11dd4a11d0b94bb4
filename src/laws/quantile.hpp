#pragma once

#include "laws/law_model.hpp"

namespace rmtcert::detail {

/// Proves:  the least x with cdf(x) >= probability lies in the enclosure, for a probability in (0, 1]. At 0 it is
///          0 for a non-negative law, and otherwise the left end of the support.
/// Theorem: the masses of the atoms and the bulks are exact, so they are compared exactly. Inside a bulk,
///          cdf(a) < probability < cdf(b) puts the quantile between a and b.
[[nodiscard]] Enclosure enclose_quantile(const LawModel& model, const Rational& probability, int bits);

}  // namespace rmtcert::detail
