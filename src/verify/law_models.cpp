#include "verify/law_models.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::verify {
namespace {

constexpr int nearest_power = 15;

/// Places the cases of one law. Distances are relative: to the edge, or at a hard edge to the first bulk's width.
class CasePlan {
 public:
  CasePlan(std::vector<Interval> bulks, bool is_sparse) : bulks_(std::move(bulks)), is_sparse_(is_sparse) {
    double previous = 0;
    for (std::size_t i = 0; i < bulks_.size(); ++i) {
      const auto [left, right] = bulks_[i];
      if (left == 0) {
        approach_hard_edge(right);
      } else {
        spread({previous, left}, Region::gap, is_sparse_ ? 2 : 5);
        approach_soft_edge(2 * i + 1, left);
      }
      spread(bulks_[i], Region::bulk, is_sparse_ ? 3 : 11);
      approach_soft_edge(2 * i + 2, right);
      previous = right;
    }
  }

  [[nodiscard]] std::vector<Case> cases() && { return std::move(cases_); }

 private:
  [[nodiscard]] std::vector<double> distances() const {
    std::vector<double> distances;
    for (int power = 1; power <= nearest_power; power += is_sparse_ ? 7 : 1) {
      distances.push_back(pow(Rational(10), -power).to_double());
    }
    return distances;
  }

  [[nodiscard]] bool is_in_support(double x) const {
    return std::any_of(bulks_.begin(), bulks_.end(), [x](Interval bulk) { return bulk.left < x && x < bulk.right; });
  }

  void add(double x, Region region, std::string track = {}, double distance = 0) {
    if (std::isnormal(x)) cases_.push_back({{x}, region, std::move(track), distance});
  }

  void spread(Interval interval, Region region, int count) {
    for (int i = 1; i <= count; ++i) add(std::lerp(interval.left, interval.right, i / (count + 1.0)), region);
  }

  /// Odd edges are left ends. A step that would cross a narrow bulk or gap is left out.
  void approach_soft_edge(std::size_t number, double edge) {
    const double inward = number % 2 == 1 ? 1 : -1;
    for (const bool is_inside : {true, false}) {
      for (const double distance : distances()) {
        const double x = edge + (is_inside ? inward : -inward) * distance * edge;
        if (is_in_support(x) != is_inside) continue;
        add(x, is_inside ? Region::inside_edge : Region::outside_edge,
            fmt::format("{} edge {}", is_inside ? "inside" : "outside", number), distance);
      }
    }
  }

  void approach_hard_edge(double width) {
    for (const double distance : distances())
      add(distance * width, Region::hard_edge, "inside edge 1 (hard)", distance);
    for (const double distance : distances())
      add(-distance * width, Region::hard_edge, "outside edge 1 (hard)", distance);
  }

  std::vector<Interval> bulks_;
  bool is_sparse_;
  std::vector<Case> cases_;
};

Model with_cases(Model model, std::optional<Region> region) {
  const std::vector<Interval> bulks = bulks_of(law_of(model));
  if (!std::isnormal(bulks.back().right)) throw InputError("the support of this law is beyond the range of double");
  model.cases = CasePlan(bulks, region.has_value()).cases();
  for (Case& at : model.cases) at.region = region.value_or(at.region);
  return model;
}

}  // namespace

std::vector<Interval> bulks_of(const Law& law) {
  std::vector<Interval> bulks;
  for (const SupportInterval& interval : law.edges(Accuracy::digits(30))) {
    if (!interval.right.enclosure().is_zero()) bulks.push_back({interval.left.to_double(), interval.right.to_double()});
  }
  return bulks;
}

Model dyson_model(std::string name, std::string description, const DysonParameters<double>& parameters,
                  std::optional<Region> region) {
  const auto& [phi, psi, variance_w, variance_x] = parameters;
  return with_cases({std::move(name),
                     std::move(description),
                     &dyson_equation(),
                     {{"phi", {phi}}, {"psi", {psi}}, {"variance-w", {variance_w}}, {"variance-x", {variance_x}}}},
                    region);
}

Model quartic_model(std::string name, std::string description, const QuarticParameters<double>& parameters,
                    std::optional<Region> region) {
  const auto& [phi, psi, eta, zeta] = parameters;
  return with_cases({std::move(name),
                     std::move(description),
                     &quartic_equation(),
                     {{"phi", {phi}}, {"psi", {psi}}, {"eta", {eta}}, {"zeta", {zeta}}}},
                    region);
}

std::vector<Model> standard_law_models() {
  constexpr Region extreme = Region::extreme_scale, nearly_linear = Region::nearly_linear;
  return {
      dyson_model("linear", "Dyson, n₀:n₁:m = 1:2:3", {1.0 / 3, 0.5, 1, 1}),
      dyson_model("fuss-catalan", "Dyson, n₀ = n₁ = m", {1, 1, 1, 1}),
      dyson_model("small-weights", "Dyson, variances 1e-6", {2, 4, 1e-6, 1e-6}, extreme),
      dyson_model("large-weights", "Dyson, variances 1e100", {2, 4, 1e100, 1e100}, extreme),
      dyson_model("many-samples", "Dyson, φ = 1e-8", {1e-8, 0.5, 1, 1}, extreme),
      quartic_model("square", "quartic, φ = ψ = η = 1, ζ = 1/2", {1, 1, 1, 0.5}),
      quartic_model("one-bulk", "quartic, one bulk", {1, 2, 1, 0.75}),
      quartic_model("two-bulks", "quartic, two bulks", {0.1, 0.25, 1, 0.9}),
      quartic_model("marchenko-pastur", "quartic, ζ = 0", {1, 0.5, 1, 0}),
      quartic_model("delta-1e-4", "quartic, η − ζ = 1e-4", {0.25, 0.5, 1, 0.9999}, nearly_linear),
      quartic_model("delta-1e-8", "quartic, η − ζ = 1e-8", {1, 2, 1, 0.99999999}, nearly_linear),
      quartic_model("delta-1e-12", "quartic, η − ζ = 1e-12", {0.25, 0.5, 1, 0.999999999999}, nearly_linear),
      quartic_model("delta-0", "quartic, η = ζ", {1, 2, 1, 1}, nearly_linear),
      quartic_model("tiny", "quartic, η = 1e-200", {1, 2, 1e-200, 5e-201}, extreme),
      quartic_model("huge", "quartic, η = 1e200", {1, 2, 1e200, 5e199}, extreme),
      quartic_model("narrow", "quartic, ψ = 1e8", {1, 1e8, 1, 0.5}, extreme),
      quartic_model("wide", "quartic, ψ = 1e-8", {1, 1e-8, 1, 0.5}, extreme),
  };
}

}  // namespace rmtcert::verify
