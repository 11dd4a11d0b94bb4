// Random systems that are built around known rational solutions, for the tests and for the campaign.
//
// Unknown k has a coordinate t_k = x_k / unit_k - (a rational function of the earlier unknowns), and a function g_k of
// t_k that vanishes exactly at a few planted offsets. The equations are an invertible mixture of the g_k, so their
// solutions are all the combinations of offsets. The parameter s shifts the first coordinate.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "rmtcert/systems/system.hpp"
#include "support/sampler.hpp"

namespace rmtcert::test {

struct PlantedRoot {
  std::vector<Rational> unknowns;
  bool is_multiple = false;
};

struct Planted {
  std::string text;
  std::vector<std::string> traits;  ///< what it was drawn to have
  bool is_local = false;
  bool has_integrals = false;
  /// Each value of s, with the solutions there: those in the box, or all if the unknowns have guesses.
  std::vector<std::pair<Rational, std::vector<PlantedRoot>>> settings;
};

class Planter {
 public:
  explicit Planter(Sampler& draw) : draw_(draw) {}

  Planted plant() && {
    result_.is_local = has_trait(6, "a guess");
    const int values = has_trait(8, "a sweep") ? 3 : 1;
    for (int k = 0; k < values; ++k) result_.settings.push_back({Rational(k, 16), {}});
    if (has_trait(16, "a complex unknown")) {
      plant_complex();
    } else {
      plant_real();
    }
    return std::move(result_);
  }

 private:
  /// Each x / unit lies in [-reach, reach].
  static constexpr int reach = 4;

  struct Coupling {
    const char* text;  ///< of {0}
    Rational (*value)(const Rational&);
  };

  struct Coordinate {
    Rational unit = 1;
    std::set<Rational> offsets;
    std::optional<Rational> doubled;
    /// Its function is not defined below this, which is never an offset.
    std::optional<Rational> edge;
    const Coupling* coupling = nullptr;
    std::size_t parent = 0;
  };

  static std::string bracketed(const Rational& x) { return "(" + x.to_string() + ")"; }
  bool one_in(int n) { return draw_.integer(1, n) == 1; }
  bool has_trait(int one_of, const char* trait) {
    const bool has = one_in(one_of);
    if (has) result_.traits.emplace_back(trait);
    return has;
  }
  template <class T>
  const T& pick(const std::vector<T>& choices) {
    return choices[static_cast<std::size_t>(draw_.integer(0, static_cast<int>(choices.size()) - 1))];
  }
  /// Never one of the offsets, nor nearer to one than 1e-5.
  Rational obstacle() { return Rational(2 * draw_.integer(-30, 29) + 1, 16); }

  /// Inside or just outside: on the boundary, on the search's first cut, at simple points.
  Rational offset() {
    const std::vector<Rational> awkward = {-reach, reach, 0, Rational(-5, 32), 1, reach + pow(Rational(10), -12)};
    return !result_.is_local && one_in(4) ? pick(awkward) : Rational(draw_.integer(-4400, 4400), 1001);
  }

  Coordinate coordinate(std::size_t index, std::size_t count) {
    static const std::vector<Coupling> couplings = {
        {"{0}/3", [](const Rational& x) { return x / 3; }},
        {"({0}^2/8 - 1)", [](const Rational& x) { return x * x / 8 - 1; }},
        {"abs({0} - 1)/2", [](const Rational& x) { return abs(x - 1) / 2; }},
        {"2/(1 + {0}^2)", [](const Rational& x) { return 2 / (1 + x * x); }},
        {"mean(a*{0})/4", [](const Rational& x) { return x * 7 / 24; }}};
    Coordinate result;
    if (has_trait(5, "an odd scale"))
      result.unit = pow(Rational(10), draw_.integer(-40, 40)) / 17;  // so that no root is a rounding tie
    const int most = count == 1 ? 4 : count == 2 || index == 0 ? 2 : 1;
    for (int left = !result_.is_local && one_in(12) ? 0 : draw_.integer(1, most); left > 0; --left)
      result.offsets.insert(offset());
    const bool may_be_hard = index == 0 && count <= 2 && !result.offsets.empty() && !result_.is_local;
    if (may_be_hard && !result_.has_integrals && has_trait(5, "a close pair")) {
      result.offsets.insert(*result.offsets.begin() + pow(Rational(10), -draw_.integer(6, count == 1 ? 30 : 10)));
    } else if (may_be_hard && !result_.has_integrals && has_trait(count == 1 ? 20 : 200, "a double root")) {
      result.doubled = *result.offsets.begin();
    }
    if (has_trait(6, "the end of a domain")) {
      result.edge = result_.is_local ? Rational(floor(*result.offsets.begin()) - 1) : obstacle();
      std::erase_if(result.offsets, [&](const Rational& t) { return t < *result.edge; });
    }
    if (index > 0) {
      result.coupling = &pick(couplings);
      result.parent = static_cast<std::size_t>(draw_.integer(0, static_cast<int>(index) - 1));
    }
    return result;
  }

  /// With each unknown in its unit.
  static std::vector<PlantedRoot> combinations(const std::vector<Coordinate>& coordinates, const Rational& shift) {
    std::vector<PlantedRoot> roots(1);
    for (const Coordinate& next : coordinates) {
      std::vector<PlantedRoot> longer;
      for (const PlantedRoot& root : roots) {
        for (const Rational& t : next.offsets) {
          PlantedRoot& added = longer.emplace_back(root);
          added.unknowns.push_back(t + (next.coupling ? next.coupling->value(root.unknowns[next.parent]) : shift));
          added.is_multiple = root.is_multiple || t == next.doubled;
        }
      }
      roots = std::move(longer);
    }
    return roots;
  }

  /// Vanishes exactly where t = r, and simply. With `is_exact`, rational arithmetic can show that it does.
  std::string factor(const std::string& t, const Rational& r, const Coordinate& home, bool is_exact) {
    // In each, {0} is t, {1} is r, {2} is the end of the domain and {3} is a pole.
    static const std::vector<const char*> exact = {"({0} - {1})",
                                                   "({0} - {1})",
                                                   "tanh({0} - {1})",
                                                   "atan({0} - {1})",
                                                   "sinh(({0} - {1})/2)",
                                                   "erf({0} - {1})",
                                                   "asinh({0} - {1})",
                                                   "expm1({0} - {1})",
                                                   "softsign({0} - {1})",
                                                   "max({0} - {1}, 7*({0} - {1}))",
                                                   "({0}^3 + {0} - {1}^3 - {1})",
                                                   "(1/({0} - {3}) - 1/({1} - {3}))",
                                                   "sum(b*tanh(a*({0} - {1})))",
                                                   "sum(b/(a + 30 + {0}) - b/(a + 30 + {1}))"};
    static const std::vector<const char*> rising = {"exp({0})",        "sigmoid({0})",    "softplus({0})",
                                                    "normcdf({0}/2)",  "hazard({0}/2)",   "lognormcdf({0}/2)",
                                                    "elu({0})",        "2^({0})",         "({0} + sin({0})/2)",
                                                    "leaky_relu({0})", "(30 + {0})^(pi)", "mean(log(a + exp({0})))"};
    static const std::vector<const char*> rising_beyond_edge = {"sqrt({0} - {1})", "log({0} - {1})", "({0} - {1})^1.5"};
    const std::string root = bracketed(r);
    if (is_exact || one_in(2)) return fmt::format(fmt::runtime(pick(exact)), t, root, "", bracketed(obstacle()));
    const auto form = fmt::runtime(pick(home.edge ? rising_beyond_edge : rising));
    const std::string edge = bracketed(home.edge.value_or(0));
    return "(" + fmt::format(form, t, edge) + " - " + fmt::format(form, root, edge) + ")";
  }

  /// An expectation that rises with t, less its closed form at r.
  std::string integral_factor(const std::string& t, const Rational& r) {
    static const std::vector<const char*> forms = {"(E(exp(z/2 + {0})) - exp(1/8 + {1}))",
                                                   "(E(relu({0}/2 + z)) - {1}/2*normcdf({1}/2) - normpdf({1}/2))",
                                                   "(E(normcdf({0}/2 + z)) - normcdf({1}/sqrt(8)))",
                                                   "(E(({0} + z)^3) - {1}^3 - 3*{1})",
                                                   "(E(abs(z)*{0} + cos(z)) - sqrt(2/pi)*{1} - exp(-1/2))",
                                                   "(E(({0} + z)*step(z - 1)) - {1}*normcdf(-1) - normpdf(1))",
                                                   "(sum(b*E(exp(a*z/2 + {0}/4))) - sum(b*exp(a^2/8 + {1}/4)))"};
    return fmt::format(fmt::runtime(pick(forms)), t, bracketed(r));
  }

  std::string function_of(const std::string& t, const Coordinate& coordinate, bool is_exact, bool has_integral) {
    static const std::vector<const char*> weights = {"1",
                                                     "1",
                                                     "(2 + sin({0}))",
                                                     "(1 + abs({0} - 1/7))",
                                                     "cosh({0}/3)",
                                                     "(1 + sqrt(relu({0} - {1})))",
                                                     "(2 + sign({0} - {1}))",
                                                     "1/({0} - {1})"};
    std::string text = fmt::format(fmt::runtime(pick(weights)), t, bracketed(obstacle()));
    if (coordinate.edge) text += fmt::format("*(1 + sqrt({} - {}))", t, bracketed(*coordinate.edge));
    for (const Rational& r : coordinate.offsets) {
      text += "*" + (std::exchange(has_integral, false) ? integral_factor(t, r) : factor(t, r, coordinate, is_exact));
      if (r == coordinate.doubled) text += "^2";
    }
    return coordinate.offsets.empty() ? text + "*(1 + " + t + "^2)" : text;
  }

  /// A little off the first solution, by far less than the distance to any other, or to a pole.
  Rational guess(std::size_t k) {
    return result_.settings[0].second[0].unknowns[k] + Rational(draw_.integer(-9, 9), 10'000'000);
  }

  void plant_real() {
    const std::size_t count = pick<std::size_t>({1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 4});
    result_.traits.push_back(fmt::format("{} real unknowns", count));
    result_.has_integrals = count <= 2 && one_in(count == 1 ? 30 : 300);
    std::vector<Coordinate> coordinates;
    for (std::size_t k = 0; k < count; ++k) coordinates.push_back(coordinate(k, count));
    bool is_exact = false;  // some value is 0, or on the boundary
    for (auto& [shift, roots] : result_.settings) {
      roots = combinations(coordinates, shift);
      std::erase_if(roots, [&](const PlantedRoot& root) {
        return !result_.is_local && std::ranges::any_of(root.unknowns, [](const auto& x) { return abs(x) > reach; });
      });
      for (const PlantedRoot& root : roots) {
        for (const Rational& x : root.unknowns) is_exact = is_exact || x.is_zero() || abs(x) == reach;
      }
    }
    result_.has_integrals = result_.has_integrals && !is_exact;
    if (result_.has_integrals) result_.traits.emplace_back("an expectation");
    if (is_exact) result_.traits.emplace_back("a root at 0 or on the boundary");

    std::string& text = result_.text = "gaussian z; list a = [1, 2, 1/2], b = [3, 1, 2]";
    for (std::size_t k = 0; k < count; ++k) {
      const Coordinate& own = coordinates[k];
      const std::string unit = bracketed(own.unit);
      text += result_.is_local ? fmt::format("; unknown x{} near {}*{}", k, bracketed(guess(k)), unit)
                               : fmt::format("; unknown x{0} in [-{1}*{2}, {1}*{2}]", k, reach, unit);
      const std::string shift =
          own.coupling ? fmt::format(fmt::runtime(own.coupling->text), fmt::format("u{}", own.parent)) : "s";
      text += fmt::format("; let u{0} = x{0}/{1}, t{0} = u{0} - {2}, g{0} = {3}", k, unit, shift,
                          function_of(fmt::format("t{}", k), own, is_exact, result_.has_integrals && k == 0));
    }
    state_equations(count);
    for (auto& setting : result_.settings) {
      for (PlantedRoot& root : setting.second) {
        for (std::size_t k = 0; k < count; ++k) root.unknowns[k] *= coordinates[k].unit;
      }
    }
  }

  /// Each is its own function, and perhaps a bounded multiple of an earlier one. Some are tiny.
  void state_equations(std::size_t count) {
    for (std::size_t k = 0; k < count; ++k) {
      const std::string other = k > 0 && one_in(2) ? fmt::format("cos(u{})*tanh(g{})", k, k - 1) : "0";
      result_.text += fmt::format("; {0}*g{1} = {0}*{2}", one_in(8) ? "1e-30" : "1", k, other);
    }
  }

  /// A rational function of w - s, whose poles lie in the box.
  void plant_complex() {
    std::set<std::pair<Rational, Rational>> zeros;
    for (int left = draw_.integer(1, 3); left > 0; --left) {
      const Rational real_part = offset();
      zeros.emplace(real_part, offset());
    }
    std::string product = "1";
    for (const auto& [re, im] : zeros) {
      product += fmt::format("*(w - s - {} - {}*i)", bracketed(re), bracketed(im));
      if (one_in(2)) product += fmt::format("/(w - s - {0} - {0}*i/3)", bracketed(obstacle()));
      for (auto& [shift, roots] : result_.settings) {
        if (result_.is_local || (abs(re + shift) <= reach && abs(im) <= reach)) roots.push_back({{re + shift, im}});
      }
    }
    const std::string where =
        result_.is_local ? fmt::format("near {0} + {1}*i", bracketed(guess(0)), bracketed(zeros.begin()->second))
                         : fmt::format("in [-{0} - {0}i, {0} + {0}i]", reach);
    result_.text = fmt::format("complex unknown w {}; {} = 0", where, product);
  }

  Sampler& draw_;
  Planted result_;
};

}  // namespace rmtcert::test
