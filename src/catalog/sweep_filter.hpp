// A filter for all the settings of a sweep at once, which spares making a Quantity for each.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "numeric/quantity_definition.hpp"

namespace rmtcert::catalog {

struct SweepFilter {
  /// True only for a setting whose quantity would be made without error, with the first one's fields and notes.
  std::function<bool(std::span<const double> setting)> accepts;
  /// For accepted settings, one after another, and a point of the remaining coordinates for each.
  std::function<void(std::span<const double> settings, std::span<const detail::FastValue> points,
                     std::span<detail::FastValue> fields)>
      run;
  /// Its settings share work, so it takes even those that have many points.
  bool takes_many_points = false;
};

class Arguments;

/// What an entry leaves in Arguments::carried to offer one. It is given the first setting's arguments and the swept
/// options, and declines if it cannot follow them all.
using SweepFilterOffer = std::function<std::optional<SweepFilter>(Arguments&, const std::vector<std::string>& options)>;

}  // namespace rmtcert::catalog
