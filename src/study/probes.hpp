// The cases at which any quantity is studied.
#pragma once

#include "study/subject.hpp"

namespace rmtcert::study {

struct ProbeSet {
  /// Some probes are off the real axis, so every point begins with its height, `imag`.
  bool has_heights = false;
  std::vector<Case> cases;
};

/// The quantity's probes, or else its hard points, or its rows. Each is rounded to `given` and lies in the domain.
/// Throws InputError if it has none, and UndecidedError if they rest on a support that is not proved.
[[nodiscard]] ProbeSet probes_of(const Quantity& quantity, Given given = Given::binary64);

/// A function of z as one of (imag, x), in which the height is a setting.
[[nodiscard]] Quantity on_plane(const Quantity& quantity);

}  // namespace rmtcert::study
