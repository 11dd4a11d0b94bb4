// A system solved as most codes solve it, in double, for the study of solvers. Nothing here is proved.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "rmtcert/systems/system.hpp"

namespace rmtcert::detail::systems {

struct DoubleRun {
  std::vector<double> unknowns;  ///< the last iterate
  bool converged = false;
};

/// The unknowns are this many of the leading System::fields.
[[nodiscard]] std::size_t count_unknowns(const System& system);

/// x <- (x + G(x)) / 2 until x stops moving, for at most 100,000 steps or about two seconds. None unless each
/// equation has another unknown alone on one side.
[[nodiscard]] std::optional<DoubleRun> iterate_in_double(const System& system, std::span<const double> start);
/// With derivatives from the formulas, and with a step halved until it helps.
[[nodiscard]] DoubleRun newton_in_double(const System& system, std::span<const double> start);

}  // namespace rmtcert::detail::systems
