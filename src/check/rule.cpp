#include "check/rule.hpp"

#include <fmt/core.h>

#include <memory>
#include <set>

#include "check/comparison.hpp"
#include "numeric/memo.hpp"

namespace rmtcert::detail {
namespace {

std::optional<Quantity> make_moved(const ModelParameters& parameters, std::span<const double> ulps, Given given) {
  std::vector<Array> values = parameters.values;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (ulps[i] == 0) continue;
    std::vector<Rational> entries;
    for (std::size_t k = 0; k < values[i].size(); ++k) entries.push_back(moved_by(values[i][k], ulps[i], given));
    values[i] = Array(std::move(entries), values[i].columns());
  }
  try {
    return parameters.make(values);
  } catch (const InputError&) {  // as at zeta = eta, or for a count; the other moves still stand
    return std::nullopt;
  }
}

std::vector<std::pair<std::size_t, double>> coincidences_of(std::span<const Array> values, const Tolerance& tolerance) {
  std::vector<std::pair<std::size_t, double>> found;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i].size() != 1) continue;
    const Rational x = values[i][0];
    std::set<Rational> targets{floor(x), ceil(x)};
    for (const Array& other : values) targets.insert(other.size() == 1 ? other[0] : x);
    for (const Rational& target : targets) {
      const Rational ulps = x.sign() * (target - x) / ulp(x, tolerance.given);
      if (!ulps.is_zero() && abs(ulps) <= tolerance.moved_ulps) found.emplace_back(i, ulps.to_double());
    }
  }
  return found;
}

}  // namespace

Rule Rule::of(const Tolerance& tolerance, const ModelParameters& parameters) {
  if (tolerance.rtol.sign() < 0 || tolerance.atol.sign() < 0 || tolerance.ulps.sign() < 0) {
    throw InputError("a tolerance must not be negative");
  }
  if (tolerance.moved_ulps < 0 || tolerance.moved_ulps > most_moved_ulps) {
    throw InputError(fmt::format("`ulps` must be from 0 to {}", most_moved_ulps));
  }
  if (tolerance.move == Move::point || !parameters.make) return {tolerance};
  const auto kept = std::make_shared<Memo<std::optional<Quantity>, std::vector<double>>>();
  const auto moved_model = [=, given = tolerance.given](std::span<const double> ulps, bool keep) {
    const auto make = [&] { return make_moved(parameters, ulps, given); };
    return keep ? kept->get({ulps.begin(), ulps.end()}, make) : make();
  };
  Rule rule{tolerance,
            0,
            parameters.values.size(),
            moved_model,
            parameters.factors,
            coincidences_of(parameters.values, tolerance)};
  for (const Array& entries : parameters.values) {
    for (std::size_t k = 0; rule.factors > 0 && k < entries.size(); ++k) {
      if (!moves_in_proportion(entries[k], tolerance.given)) rule.factors = 0;
    }
  }
  return rule;
}

bool moves_in_proportion(const Rational& x, Given given) {
  return x.is_zero() || ulp(x, given) <= ulp(1, given) * abs(x);
}

Rational moved_by(const Rational& x, double ulps, Given given) {
  return x + x.sign() * Rational::from_double(ulps) * ulp(x, given);
}

std::string describe_allowance(const Tolerance& tolerance) {
  const std::string text = tolerance.ulps.is_zero() ? "a relative error of " + tolerance.rtol.to_string()
                                                    : tolerance.ulps.to_string() + " ulps";
  return tolerance.atol.is_zero() ? text : text + ", or an error of " + tolerance.atol.to_string();
}

std::string describe_rule(const Tolerance& tolerance) {
  const std::string unmoved = "a value passes if it is within " + describe_allowance(tolerance) + " of the truth";
  if (tolerance.given == Given::exact || tolerance.moved_ulps == 0 || tolerance.strict) return unmoved;
  return fmt::format("{}, or would be if the point {}moved by up to {} ulp{}", unmoved,
                     tolerance.move == Move::all ? "and the parameters " : "", tolerance.moved_ulps,
                     tolerance.moved_ulps == 1 ? "" : "s");
}

}  // namespace rmtcert::detail
