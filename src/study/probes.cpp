#include "study/probes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "numeric/quantity_definition.hpp"

namespace rmtcert::study {
namespace {

std::vector<detail::Probe> declared_probes(const detail::QuantityDefinition& definition) {
  if (definition.probes) return definition.probes();
  std::vector<detail::Probe> probes;
  if (definition.hard_points) {
    for (const auto& [point, region] : definition.hard_points()) probes.push_back({point, region});
  } else if (definition.coordinates.empty()) {
    for (std::size_t row = 0; row < definition.rows; ++row) probes.push_back({{static_cast<double>(row)}, "rows"});
  } else {
    throw InputError(definition.name + " has no probes: give the points");
  }
  return probes;
}

/// Empty if the format cannot approach the number.
std::optional<Rational> rounded_to(double x, Given given) {
  if (given != Given::binary32 || x == 0) return Rational::from_double(x);
  using Limits = std::numeric_limits<float>;
  if (std::abs(x) < Limits::min() || std::abs(x) > Limits::max()) return std::nullopt;
  return Rational::from_double(static_cast<float>(x));
}

bool is_defined_at(const Quantity& quantity, std::span<const Rational> point) {
  try {
    (void)quantity.definition().at({point.begin(), point.end()});
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

ProbeSet probes_of(const Quantity& quantity, Given given) {
  std::vector<detail::Probe> probes = declared_probes(quantity.definition());
  ProbeSet set{std::any_of(probes.begin(), probes.end(), [](const detail::Probe& one) { return one.height != 0; })};
  const Quantity probed = set.has_heights ? on_plane(quantity) : quantity;
  std::set<std::vector<Rational>> seen;
  for (detail::Probe& probe : probes) {
    if (set.has_heights) probe.point.insert(probe.point.begin(), probe.height);
    Case at{{}, std::move(probe.region), std::move(probe.track), probe.distance};
    for (const double coordinate : probe.point) {
      if (auto rounded = rounded_to(coordinate, given)) at.point.push_back(*std::move(rounded));
    }
    if (at.point.size() == probe.point.size() && is_defined_at(probed, at.point) && seen.insert(at.point).second) {
      set.cases.push_back(std::move(at));
    }
  }
  return set;
}

Quantity on_plane(const Quantity& quantity) {
  const detail::QuantityDefinition& on_line = quantity.definition();
  const auto at_height = on_line.at_height;
  detail::QuantityDefinition plane{.name = on_line.name, .coordinates = {"imag", "x"}, .fields = on_line.fields};
  plane.settings = 1;
  plane.part = [at_height](std::span<const Rational> height) { return at_height(height[0]); };
  plane.at = [at_height](const detail::Point& point) {
    return at_height(*point[0].exact()).definition().at({point[1]});
  };
  for (std::size_t i = 0; i < on_line.mistakes.size(); ++i) {
    plane.mistakes.push_back(on_line.mistakes[i]);
    plane.mistakes.back().predict = [at_height, i](std::span<const Rational> point, std::size_t field, double value) {
      return at_height(point[0]).definition().mistakes[i].predict(point.subspan(1), field, value);
    };
  }
  return Quantity(std::move(plane));
}

}  // namespace rmtcert::study
