#include "check/moves.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "check/comparison.hpp"
#include "check/descent.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail {
namespace {

/// A smooth field takes two or three steps of a line search, and a square root about twenty.
constexpr int line_steps = 48;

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
    const double ulps = std::ldexp(shift[parameters_ + i], -rule_.extra_bits);
    point[i] = point[i].is_zero() ? side_of_zero_ * model->step(i) : moved_by(point[i], ulps, rule_.tolerance.given);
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
bool Moves::is_explained_towards(const Shift& end, std::span<const FieldClaim> claims, std::vector<Shift>& reached) {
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
    reached.push_back(scaled(end, latest));
  }
  return false;
}

int Moves::rise(std::size_t input, std::size_t field, Effort effort) {
  const auto value_after = [&](double ulps) {
    std::span<const Value> values = values_after(along(input, ulps));
    if (values.empty() || !values[field].is_certified()) values = values_after(Shift(inputs()));
    return values.empty() ? Ball::indeterminate() : values[field].enclosure();
  };
  // Outside the support a field is flat, and the inputs may reach the edge only together. Longer moves show the way.
  for (const long factor : {1, 16, 1024}) {
    const auto ulps = static_cast<double>(factor * rule_.tolerance.moved_ulps);
    const Ball change = value_after(ulps) - value_after(-ulps);
    if (change.is_nonzero()) return change.is_positive() ? 1 : -1;
    if (effort == Effort::look) break;
  }
  return 0;
}

std::vector<Moves::Shift> Moves::in_domain(Shift corner) {
  const auto without_blocked = [&](std::size_t first) {
    for (std::size_t input = first; input < inputs(); ++input) {
      if (values_after(along(input, corner[input])).empty()) corner[input] = 0;
    }
    return corner;
  };
  if (around(without_blocked(parameters_)) != nullptr) return {corner};
  // Two parameters may bound each other, as zeta and eta do. Each in turn gives way, by as few ulps as will do.
  std::vector<Shift> found;
  for (std::size_t input = 0; input < parameters_; ++input) {
    Shift inside = corner, outside = corner;
    inside[input] = static_cast<double>(rule_.tolerance.moved_ulps);
    if (around(inside) == nullptr) inside[input] = -inside[input];
    if (around(inside) == nullptr) continue;
    while (std::abs(inside[input] - outside[input]) > 1) {
      Shift middle = corner;
      middle[input] = std::floor((inside[input] + outside[input]) / 2);
      (around(middle) != nullptr ? inside : outside) = middle;
    }
    found.push_back(std::move(inside));
  }
  found.push_back(without_blocked(0));
  return found;
}

std::vector<Moves::Shift> Moves::corners(std::span<const FieldClaim> claims, Effort effort) {
  std::vector<Shift> found;
  for (const FieldClaim& claim : claims) {
    Shift uphill(inputs());
    for (std::size_t input = 0; input < inputs(); ++input)
      uphill[input] = static_cast<double>(rise(input, claim.field, effort) * rule_.tolerance.moved_ulps);
    for (const double direction : {1, -1}) {
      for (Shift& corner : in_domain(scaled(uphill, direction))) {
        if (std::ranges::count(found, corner) == 0) found.push_back(std::move(corner));
      }
    }
  }
  return found;
}

bool Moves::finds_move(std::span<const FieldClaim> claims, Effort effort, std::vector<Shift>& ends) {
  // The point comes first, since it needs no new model.
  const auto reach = static_cast<double>(rule_.tolerance.moved_ulps);
  for (std::size_t input = inputs(); input-- > 0;) ends.insert(ends.end(), {along(input, -reach), along(input, reach)});
  for (const auto& [input, ulps] : rule_.coincidences) {
    const double own_ulps = std::ldexp(ulps, rule_.extra_bits);
    if (std::abs(own_ulps) <= reach) ends.push_back(along(input, own_ulps));
  }
  std::vector<Shift> reached{Shift(inputs())};
  const auto explains = [&](const Shift& end) { return is_explained_towards(end, claims, reached); };
  if (std::ranges::any_of(ends, explains)) return true;
  const std::vector<Shift> far = inputs() > 1 ? corners(claims, effort) : std::vector<Shift>();
  if (std::ranges::any_of(far, explains)) return true;
  ends.insert(ends.end(), far.begin(), far.end());
  reached.insert(reached.end(), ends.begin(), ends.end());
  return effort == Effort::decide && is_explained_by_descent(*this, reached, claims, rule_.tolerance);
}

Truth Moves::explain(std::span<const FieldClaim> claims, Effort effort, std::string& unproved) {
  if (inputs() == 0) return Truth::no;
  if (effort == Effort::decide && parameters_ > 0) {
    const Truth explained = decide_for_parameters(claims, unproved);
    side_of_zero_ = 0;
    return explained;
  }
  Neighbourhood& given = *around(Shift(inputs()));
  if (effort == Effort::decide && is_excluded_at_once(given, claims, rule_.tolerance)) return Truth::no;
  std::vector<Shift> ends;
  if (finds_move(claims, effort, ends)) return Truth::yes;
  if (effort == Effort::look) return Truth::unknown;
  Coverage coverage;
  const Truth explained = is_explained_by_moving(given, claims, rule_.tolerance, coverage);
  if (explained == Truth::no) unproved = coverage.moves_tried;
  return explained;
}

}  // namespace rmtcert::detail
