#include "verify/reference.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/quantity_definition.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::verify {
namespace {

/// Enough for a density that is far smaller than |G|, and for the error of the last bit to have digits of its own.
constexpr int spare_digits = 24;
constexpr int working_bits = 448;

/// A type narrower than double sees the nearest input that it can hold, and moves start from there.
Rational moved_by(double value, double ulps, int bits) {
  Rational input = Rational::from_double(value);
  if (input.is_zero()) return input;
  const Rational spacing = ulp(input, bits);
  if (bits < Method::double_bits) input = floor(input / spacing + Rational(1, 2)) * spacing;
  return input + input.sign() * Rational::from_double(ulps) * spacing;
}

Array moved_by(const Parameter& parameter, double ulps, int bits) {
  if (ulps == 0 && bits >= Method::double_bits) return {parameter.values, parameter.columns};
  std::vector<Rational> entries;
  for (const double value : parameter.values) entries.push_back(moved_by(value, ulps, bits));
  return {std::move(entries), parameter.columns};
}

Move scaled(Move move, double factor) {
  for (double& ulps : move) ulps *= factor;
  return move;
}

bool all_certified(const std::vector<Value>& values) {
  return std::all_of(values.begin(), values.end(), [](const Value& value) { return value.is_certified(); });
}

}  // namespace

Rational ulp(const Rational& x, int bits) {
  if (x.is_zero()) return 0;
  constexpr long least_double_exponent = -1074;
  long exponent = static_cast<long>(fmpz_bits(&x.get()->num)) - static_cast<long>(fmpz_bits(&x.get()->den));
  if (abs(x) < ldexp(Rational(1), exponent)) --exponent;
  exponent -= bits - 1;
  return ldexp(Rational(1), bits == Method::double_bits ? std::max(exponent, least_double_exponent) : exponent);
}

const Quantity& Reference::quantity(Move move, int bits) const {
  move.resize(model_.parameters.size());
  const bool is_still = std::all_of(move.begin(), move.end(), [](double ulps) { return ulps == 0; });
  return quantities_.get({move, is_still ? std::min(bits, Method::double_bits) : bits}, [&] {
    std::vector<Array> parameters;
    for (std::size_t i = 0; i < move.size(); ++i) parameters.push_back(moved_by(model_.parameters[i], move[i], bits));
    return model_.equation->reference(parameters);
  });
}

std::vector<Value> Reference::evaluate(std::span<const double> point, const Move& move, int bits) const {
  std::vector<Rational> exact;
  for (std::size_t i = 0; i < point.size(); ++i) {
    exact.push_back(moved_by(point[i], move[model_.parameters.size() + i], bits));
  }
  const Quantity& moved = quantity(move, bits);
  const std::vector<Value> all = moved.evaluate(exact, Accuracy::digits(bits * 3 / 10 + spare_digits));
  std::vector<Value> judged;
  for (const std::string& field : model_.equation->fields) {
    const auto place = std::find(moved.fields().begin(), moved.fields().end(), field);
    judged.push_back(all.at(static_cast<std::size_t>(place - moved.fields().begin())));
  }
  return judged;
}

std::optional<Ball> Reference::residual(std::span<const double> point, const Answer& answer) const {
  const detail::QuantityDefinition& definition = quantity({}, Method::double_bits).definition();
  const std::vector<std::string>& fields = model_.equation->fields;
  const bool is_root = definition.residual && definition.root_fields == fields.size() &&
                       std::equal(fields.begin(), fields.end(), definition.fields.begin());
  if (!is_root || answer.fields.empty()) return std::nullopt;
  std::vector<Rational> exact;
  for (const double coordinate : point) exact.push_back(Rational::from_double(coordinate));
  return definition.residual(exact, answer.fields, working_bits);
}

TrueValue::TrueValue(const Reference& reference, const Case& at) : reference_(reference), point_(at.point) {
  for (const Method& method : reference.model().equation->methods) bits_ = std::max(bits_, method.bits);
  values_ = reference.evaluate(point_, Move(input_count()), bits_);
  if (!is_certified()) return;
  for (const Value& value : values_) scales_.push_back(value.scale());
  if (values_.back().enclosure().is_nonzero()) scales_.back() = abs(values_.back().enclosure());
}

bool TrueValue::is_certified() const { return all_certified(values_); }

std::size_t TrueValue::input_count() const { return reference_.model().parameters.size() + point_.size(); }

Move TrueValue::move_of(std::size_t input, double ulps) const {
  Move move(input_count());
  move[input] = ulps;
  return move;
}

std::vector<Value> TrueValue::moved(const Move& move, int bits) const {
  try {
    std::vector<Value> values = reference_.evaluate(point_, move, bits);
    if (all_certified(values)) return values;
  } catch (const InputError&) {
    // The box reaches outside the domain, as it does at zeta = eta. The rest of it still counts.
  }
  return {};
}

Ball TrueValue::relative_error(std::span<const Rational> fields) const {
  Ball largest;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Ball error = abs(Ball(fields[i], working_bits) - values_[i].enclosure());
    if (!error.is_zero()) largest = max(largest, error / scales_[i]);
  }
  return largest;
}

double TrueValue::sensitivity() const {
  double largest = 0;
  for (std::size_t input = 0; input < input_count(); ++input) {
    for (const int ulps : {1, -1}) {
      std::vector<Rational> fields;
      for (const Value& value : moved(move_of(input, ulps), Method::double_bits)) {
        fields.push_back(value.enclosure().lower());
      }
      largest = std::max(largest, relative_error(fields).approximate());
      if (!fields.empty()) break;
    }
  }
  return largest;
}

TrueValue::Range TrueValue::range_at_centre() const {
  Range range;
  for (const Value& value : values_) range.emplace_back(value.enclosure().upper(), value.enclosure().lower());
  return range;
}

std::vector<Value> TrueValue::widen(Range& range, const Move& move, int bits) const {
  const std::vector<Value> values = moved(move, bits);
  for (std::size_t i = 0; i < values.size(); ++i) {
    range[i].first = std::min(range[i].first, values[i].enclosure().upper());
    range[i].second = std::max(range[i].second, values[i].enclosure().lower());
  }
  return values.empty() ? values_ : values;
}

/// Moves each input alone, then all together: alike, and towards the two corners at which each field should be extreme.
TrueValue::Box TrueValue::sample_box(int bits) const {
  Box box{range_at_centre(), std::vector<Move>(values_.size(), Move(input_count()))};
  if (bits < Method::double_bits) widen(box.range, Move(input_count()), bits);
  for (std::size_t input = 0; input < input_count(); ++input) {
    const std::vector<Value> below = widen(box.range, move_of(input, -rule_ulps), bits);
    const std::vector<Value> above = widen(box.range, move_of(input, rule_ulps), bits);
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const Ball rise = above[i].enclosure() - below[i].enclosure();
      if (rise.is_nonzero()) box.uphill[i][input] = rise.is_positive() ? rule_ulps : -rule_ulps;
    }
  }
  // Beside a pole, such as phi = psi, the values close by are not between those at the ends.
  for (const double ulps : {-3, -1, 1, 3}) {
    for (std::size_t input = 0; input < input_count(); ++input) widen(box.range, move_of(input, ulps), bits);
  }
  for (const double ulps : {-rule_ulps, rule_ulps}) widen(box.range, Move(input_count(), ulps), bits);
  for (const Move& corner : box.uphill) {
    for (const double side : {1, -1}) widen(box.range, scaled(corner, side), bits);
  }
  return box;
}

/// A field can be extreme inside the box, as Re G is on an edge and the density at a cusp. This is a ternary search
/// from -end to end.
void TrueValue::search_line(Range& range, const Move& end, std::size_t field, bool is_upward, int bits) const {
  constexpr int steps = 20;
  const auto value_at = [&](double share) { return widen(range, scaled(end, share), bits)[field].enclosure(); };
  double from = -1, to = 1;
  for (int step = 0; step < steps; ++step) {
    const double left = std::lerp(from, to, 0.45), right = std::lerp(from, to, 0.55);
    if ((value_at(right) - value_at(left)).is_positive() == is_upward) {
      from = left;
    } else {
      to = right;
    }
  }
}

Rational TrueValue::slack(std::size_t field, int bits) const { return rule_ulps * ulp(scales_[field].lower(), bits); }

bool TrueValue::is_near(std::span<const Rational> fields, const Range& range, int bits) const {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (std::max(range[i].first - fields[i], fields[i] - range[i].second) > slack(i, bits)) return false;
  }
  return true;
}

bool TrueValue::keeps_rule(std::span<const Rational> fields, int bits) {
  if (fields.empty()) {
    // Overflow is the right answer where the true value is past the largest double.
    return std::any_of(values_.begin(), values_.end(),
                       [](const Value& value) { return std::isinf(value.to_double()); });
  }
  if (is_near(fields, range_at_centre(), bits)) return true;
  if (!boxes_.contains(bits)) boxes_[bits] = sample_box(bits);
  auto& [range, uphill] = boxes_[bits];
  for (std::size_t i = 0; i < fields.size(); ++i) {
    // A search is worth its cost only for an answer that is near the range.
    const Rational excess = std::max(range[i].first - fields[i], fields[i] - range[i].second);
    if (excess <= slack(i, bits)) continue;
    if (excess > range[i].second - range[i].first) return false;
    for (const Move& end : {move_of(input_count() - 1, rule_ulps), uphill.back()}) {
      if (!is_near(fields, range, bits)) search_line(range, end, i, fields[i] > range[i].second, bits);
    }
  }
  return is_near(fields, range, bits);
}

}  // namespace rmtcert::verify
