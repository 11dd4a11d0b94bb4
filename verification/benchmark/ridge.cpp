// The arrays of correctly rounded doubles of `ridge`, for rows_ridge.py. A work takes the model's lists, and then the
// points.
#include "catalog/sweep.hpp"
#include "numeric/decimal.hpp"
#include "rmtcert/rmtcert.hpp"
#include "work.hpp"

namespace rmtcert::benchmark {
namespace {

using RidgeLists = std::vector<Array>;

void add_ridge_work(const std::string& name, const std::function<Quantity(const RidgeLists&)>& make) {
  const Work work(name, [make](const Input& in) {
    const auto call = [&] { return make(in.lists).evaluate_binary64(in.lists.back().doubles()); };
    for (const double result : timed(call)) std::cout << detail::to_shortest(result) << '\n';
  });
}

void add_fit(const std::string& name, const std::function<Ridge(const RidgeLists&)>& make) {
  add_ridge_work(name + "-kappa", [=](const RidgeLists& lists) { return make(lists).kappa_quantity(); });
  add_ridge_work(name + "-error", [=](const RidgeLists& lists) { return make(lists).error_quantity(); });
  add_ridge_work(name + "-optimal", [=](const RidgeLists& lists) { return make(lists).optimal_quantity(); });
}

/// Eigenvalues; theta; the noise variance.
Ridge listed_ridge(const RidgeLists& lists) { return Ridge(Spectrum(lists[0]), LinearLabels{lists[1], lists[2][0]}); }

/// As Python asks for it. Each of `fixed` has a list, and each point begins with a value of the swept option.
void add_ridge_sweep(const std::vector<std::string>& fixed, const std::string& swept) {
  add_ridge_work("ridge-sweep-" + swept, [=](const RidgeLists& lists) {
    catalog::Arguments arguments;
    for (std::size_t k = 0; k < fixed.size(); ++k) arguments.set(fixed[k], lists[k]);
    if (swept == "width") arguments.set("activation", "relu");
    arguments.declare("gamma");
    catalog::Settings settings{{swept}};
    const Array& points = lists.back();
    for (std::size_t row = 0; row < points.rows(); ++row) settings.values.push_back(points[row * points.columns()]);
    return catalog::swept_quantity(catalog::find_entry("ridge", "error"), arguments, settings);
  });
}

const bool are_ridges_added = [] {
  add_ridge_work("ridge-kappa", [](const RidgeLists& lists) { return Ridge(Spectrum(lists[0])).kappa_quantity(); });
  add_ridge_work("ridge-resolvent",
                 [](const RidgeLists& lists) { return Ridge(Spectrum(lists[0])).resolvent_quantity(); });
  add_fit("list", listed_ridge);
  add_fit("negative", [](const RidgeLists& lists) { return listed_ridge(lists).with_negative_ridges(); });
  // Then the width.
  add_fit("relu", [](const RidgeLists& lists) {
    return listed_ridge(lists).with_random_features(lists[3][0], Activation("relu"));
  });
  // The exponents A and B, p or 0 for none, and the noise variance.
  add_fit("law", [](const RidgeLists& lists) {
    const Array& given = lists[0];
    return Ridge(given[2].is_zero() ? Spectrum::power_law(given[0]) : Spectrum::power_law(given[0], given[2].to_long()),
                 TargetPower::power_law(given[1], given[3]));
  });
  add_ridge_sweep({"eigenvalues", "theta", "noise-variance"}, "width");
  add_ridge_sweep({"eigenvalues", "theta"}, "noise-variance");
  add_ridge_sweep({"p", "target-power-law", "noise-variance"}, "power-law");
  return true;
}();

}  // namespace
}  // namespace rmtcert::benchmark
