#include "check/moves.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "check/comparison.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail {
namespace {

/// A smooth field takes two or three steps of a line search, and a square root about twenty.
constexpr int line_steps = 48;
/// The boxes that one row may cost: about a second. A row on the border of the tolerance needs some hundreds.
constexpr int box_budget = 1000;

bool is_still(std::span<const double> shift) {
  return std::all_of(shift.begin(), shift.end(), [](double ulps) { return ulps == 0; });
}

Moves::Shift scaled(Moves::Shift shift, double factor) {
  for (double& ulps : shift) ulps *= factor;
  return shift;
}

}  // namespace

Moves::Moves(const Quantity& quantity, std::span<const Rational> point, const Rule& rule, const Accuracy& accuracy)
    : quantity_(quantity), point_(point), rule_(rule), accuracy_(accuracy), parameters_(rule.parameters) {
  const QuantityDefinition& definition = quantity.definition();
  const std::size_t settings = definition.settings;
  if (rule.tolerance.move == Move::all) parameters_ += settings;
  coordinates_ = (settings == 0 ? quantity : definition.part(point.first(settings))).coordinates().size();
}

Moves::Shift Moves::along(std::size_t input, double ulps) const {
  Shift shift(inputs());
  shift[input] = ulps;
  return shift;
}

Neighbourhood* Moves::around(const Shift& shift) {
  const Shift own(shift.begin(), shift.begin() + static_cast<std::ptrdiff_t>(parameters_));
  const auto [place, is_new] = neighbourhoods_.try_emplace(own);
  if (!is_new) return place->second ? &*place->second : nullptr;

  const Tolerance& tolerance = rule_.tolerance;
  const Shift ulps = scaled(own, std::ldexp(1.0, -rule_.extra_bits));
  const auto of_model = std::span(ulps).first(rule_.parameters);
  const bool recurs = std::all_of(own.begin(), own.end(), [](double one) { return one == std::round(one); });
  std::optional<Quantity> moved = is_still(of_model) ? quantity_ : rule_.moved_model(of_model, recurs);
  const std::size_t settings = quantity_.definition().settings;
  if (moved && settings > 0) {
    ExactPoint setting(point_.begin(), point_.begin() + static_cast<std::ptrdiff_t>(settings));
    for (std::size_t i = 0; rule_.parameters + i < parameters_; ++i) {
      setting[i] = moved_by(setting[i], ulps[rule_.parameters + i], tolerance.given);
    }
    try {
      moved = moved->definition().part(setting);
    } catch (const InputError&) {
      moved.reset();
    }
  }
  if (!moved) return nullptr;
  const Reach reach{tolerance.given, tolerance.moved_ulps, rule_.extra_bits};
  return &place->second.emplace(*std::move(moved), point_.subspan(settings), reach, accuracy_);
}

std::span<const Value> Moves::values_after(const Shift& shift) {
  check_interrupt();
  Neighbourhood* const model = around(shift);
  if (model == nullptr) return {};
  ExactPoint point = model->centre();
  for (std::size_t i = 0; i < coordinates_; ++i) {
    point[i] = moved_by(point[i], std::ldexp(shift[parameters_ + i], -rule_.extra_bits), rule_.tolerance.given);
  }
  return model->values_at(point);
}

double Moves::excess(const Shift& shift, const FieldClaim& claim) {
  const std::span<const Value> values = values_after(shift);
  if (values.empty() || !values[claim.field].is_certified()) return std::numeric_limits<double>::quiet_NaN();
  const Ball& truth = values[claim.field].enclosure();
  const Ball difference = truth - Ball(claim.value, 2 * truth.bits());
  return claim.value.is_zero() ? difference.approximate()
                               : (difference / abs(Ball(claim.value, truth.bits()))).approximate();
}

/// The Illinois method, for each field that passes its claim between the centre and the end.
bool Moves::is_explained_towards(const Shift& end, std::span<const FieldClaim> claims) {
  const auto is_met = [&](double share, std::span<const FieldClaim> some) {
    return are_within(some, values_after(scaled(end, share)), rule_.tolerance) == Truth::yes;
  };
  if (is_met(1, claims)) return true;
  for (const FieldClaim& claim : claims) {
    if (is_met(0, {&claim, 1})) continue;
    double kept = 0;
    double latest = 1;
    double at_kept = excess(scaled(end, kept), claim);
    double at_latest = excess(end, claim);
    for (int step = 0; step < line_steps && std::signbit(at_kept) != std::signbit(at_latest); ++step) {
      const double share = std::lerp(kept, latest, at_kept / (at_kept - at_latest));
      if (!std::isfinite(share) || share == latest) break;
      if (is_met(share, claims)) return true;
      const double found = excess(scaled(end, share), claim);
      if (std::signbit(found) == std::signbit(at_latest)) {
        at_kept /= 2;
      } else {
        kept = latest;
        at_kept = at_latest;
      }
      latest = share;
      at_latest = found;
      if (is_met(share, {&claim, 1}) && step >= 2) break;  // the other fields are not met here
    }
  }
  return false;
}

std::vector<Moves::Shift> Moves::corners(std::span<const FieldClaim> claims) {
  const auto reach = static_cast<double>(rule_.tolerance.moved_ulps);
  std::vector<Shift> found;
  for (const FieldClaim& claim : claims) {
    Shift uphill(inputs());
    for (std::size_t input = 0; input < inputs(); ++input) {
      const double centre = excess(Shift(inputs()), claim);
      const double above = excess(along(input, reach), claim);
      const double below = excess(along(input, -reach), claim);
      const double rise = (std::isnan(above) ? centre : above) - (std::isnan(below) ? centre : below);
      uphill[input] = rise > 0 ? reach : rise < 0 ? -reach : 0;
    }
    for (Shift corner : {uphill, scaled(uphill, -1)}) {
      for (std::size_t input = 0; input < inputs(); ++input) {
        if (values_after(along(input, corner[input])).empty()) corner[input] = 0;
      }
      if (std::find(found.begin(), found.end(), corner) == found.end()) found.push_back(std::move(corner));
    }
  }
  return found;
}

Truth Moves::decide_for_parameters(std::span<const Shift> ends, std::span<const FieldClaim> claims) {
  const auto misses_alike = [&](const FieldClaim& claim) {
    const std::span<const Value> centre = values_after(Shift(inputs()));
    const int side = centre.empty() ? 0 : side_of(centre[claim.field], claim.value);
    return side != 0 && std::all_of(ends.begin(), ends.end(), [&](const Shift& end) {
             const std::span<const Value> values = values_after(end);
             return values.empty() || (side_of(values[claim.field], claim.value) == side &&
                                       are_within({&claim, 1}, values, rule_.tolerance) == Truth::no);
           });
  };
  int budget = box_budget;
  std::set<const Neighbourhood*> searched{nullptr};
  for (const Shift& end : ends) {
    Neighbourhood* const model = around(end);
    if (!searched.insert(model).second) continue;
    const Truth explained = is_explained_by_moving(*model, claims, rule_.tolerance, budget);
    if (explained != Truth::no) return explained;
  }
  return std::any_of(claims.begin(), claims.end(), misses_alike) ? Truth::no : Truth::unknown;
}

Truth Moves::explain(std::span<const FieldClaim> claims, Effort effort) {
  if (inputs() == 0) return Truth::no;
  Neighbourhood& given = *around(Shift(inputs()));
  const bool is_of_point = parameters_ == 0 && effort == Effort::decide;
  if (is_of_point && is_excluded_at_once(given, claims, rule_.tolerance)) return Truth::no;

  // The point comes first, since it needs no new model.
  const auto reach = static_cast<double>(rule_.tolerance.moved_ulps);
  std::vector<Shift> ends;
  for (std::size_t input = inputs(); input-- > 0;) ends.insert(ends.end(), {along(input, -reach), along(input, reach)});
  const auto explains = [&](const Shift& end) { return is_explained_towards(end, claims); };
  if (std::any_of(ends.begin(), ends.end(), explains)) return Truth::yes;
  const std::vector<Shift> far = inputs() > 1 ? corners(claims) : std::vector<Shift>();
  if (std::any_of(far.begin(), far.end(), explains)) return Truth::yes;

  if (effort == Effort::look) return Truth::unknown;
  if (int budget = box_budget; is_of_point) return is_explained_by_moving(given, claims, rule_.tolerance, budget);
  ends.insert(ends.end(), far.begin(), far.end());
  return decide_for_parameters(ends, claims);
}

}  // namespace rmtcert::detail
