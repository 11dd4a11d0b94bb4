// Where the quantities of a law are not continuous. Verdicts rest on these lists: see QuantityDefinition::breaks.
// Each throws UndecidedError if it is not proved.
#pragma once

#include "laws/law_model.hpp"

namespace rmtcert::detail {

/// The atoms and hard edges, where G has no value. Everywhere else G(x + i0), and so the density, is continuous.
[[nodiscard]] std::vector<Real> singular_points(const LawModel& model);
/// The atoms.
[[nodiscard]] std::vector<Real> cdf_jumps(const LawModel& model);
/// The probability below each gap in the support.
[[nodiscard]] std::vector<Real> quantile_jumps(const LawModel& model);

}  // namespace rmtcert::detail
