// Gaussian integrals over a wide box of arguments. Their enclosures are wide whatever is done, so they are taken in
// the cheapest way: as the sum, over cells of the line, of a cell's mass times the range of the integrand on it.
#pragma once

#include "systems/evaluation/machine.hpp"

namespace rmtcert::detail::systems {

/// The integrals from -reach to reach, a whole number. None if the cells would add much to the width that the
/// arguments cause.
[[nodiscard]] std::optional<std::vector<Interval>> integrate_by_cells(Machine<Interval>& machine, const Loop& loop,
                                                                      double reach);

}  // namespace rmtcert::detail::systems
