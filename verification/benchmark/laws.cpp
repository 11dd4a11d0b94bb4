// The laws' arrays of correctly rounded doubles, for rows_laws.py. The work MODEL-QUANTITY takes the model's lists, a
// height, and the points. The work MODEL-QUANTITY-OPTION sweeps that option.
#include "catalog/sweep.hpp"
#include "numeric/decimal.hpp"
#include "numeric/quantity_definition.hpp"
#include "rmtcert/rmtcert.hpp"
#include "work.hpp"

namespace rmtcert::benchmark {
namespace {

using LawLists = std::vector<Array>;

void add_law_work(const std::string& name, const std::function<std::vector<double>(const LawLists&)>& call) {
  const Work work(name, [call](const Input& in) {
    for (const double result : timed([&] { return call(in.lists); })) std::cout << detail::to_shortest(result) << '\n';
  });
}

/// A quantity without coordinates gives all its rows.
template <class Make, class Of>
void add_quantity(const std::string& name, Make make, Of of) {
  add_law_work(name, [=](const LawLists& lists) {
    const Quantity quantity = of(make(lists), lists.end()[-2][0]);
    if (!quantity.coordinates().empty()) return quantity.evaluate_binary64(lists.back().doubles());
    std::vector<double> rows;
    while (rows.size() < quantity.definition().rows) rows.push_back(static_cast<double>(rows.size()));
    return quantity.evaluate_binary64(rows);
  });
}

void add_law(const std::string& name, Law (*make)(const LawLists&)) {
  const auto add = [&](const char* quantity, Quantity (*of)(const Law&, const Rational&)) {
    add_quantity(name + "-" + quantity, make, of);
  };
  add("density", [](const Law& law, const Rational&) { return law.density_quantity(); });
  add("stieltjes", [](const Law& law, const Rational& height) { return law.stieltjes_quantity(height); });
  add("logpdf", [](const Law& law, const Rational&) { return law.logpdf_quantity(); });
  add("cdf", [](const Law& law, const Rational&) { return law.cdf_quantity(); });
  add("sf", [](const Law& law, const Rational&) { return law.sf_quantity(); });
  add("quantile", [](const Law& law, const Rational&) { return law.quantile_quantity(); });
  add("isf", [](const Law& law, const Rational&) { return law.isf_quantity(); });
  add("logdet", [](const Law& law, const Rational&) { return law.logdet_quantity(); });
  add("moments", [](const Law& law, const Rational&) { return law.moments_quantity(); });
  add("variance", [](const Law& law, const Rational&) { return law.variance_quantity(); });
  add("edges", [](const Law& law, const Rational&) { return law.edges_quantity(Accuracy::binary64()); });
  add("expect", [](const Law& law, const Rational&) { return law.expect_quantity("exp(-x)"); });
  add_law_work(name + "-singles", [make](const LawLists& lists) {
    const Quantity density = make(lists).density_quantity();
    std::vector<double> results;
    for (const double& x : lists.back().doubles()) results.push_back(density.evaluate_binary64({&x, 1})[0]);
    return results;
  });
}

/// As Python asks for it. Each of `fixed` has a list; then come the values of the swept option, and a point for each.
void add_sweep(const std::string& model, const std::string& name, const std::vector<std::string>& fixed,
               const std::string& swept) {
  add_law_work(model + "-" + name + "-" + swept, [=](const LawLists& lists) {
    catalog::Arguments arguments;
    for (std::size_t k = 0; k < fixed.size(); ++k) arguments.set(fixed[k], lists[k]);
    const Array& values = lists[fixed.size()];
    catalog::Settings settings{{swept}};
    for (std::size_t row = 0; row < values.size(); ++row) settings.values.push_back(values[row]);
    const Quantity quantity = catalog::swept_quantity(catalog::find_entry(model, name), arguments, settings);
    const bool lists_rows = catalog::lists_rows(quantity);
    std::vector<double> points;
    for (std::size_t row = 0; row < values.size(); ++row) {
      const std::size_t count = lists_rows ? catalog::part_at(quantity, settings[row]).definition().rows : 1;
      for (std::size_t k = 0; k < count; ++k) {
        points.push_back(values.doubles()[row]);
        points.push_back(lists_rows ? static_cast<double>(k) : lists.back().doubles()[row]);
      }
    }
    return quantity.evaluate_binary64(points);
  });
}

/// Eigenvalues; multiplicities, or anything of another length; n.
Covariance covariance_of(const LawLists& p) {
  return {p[1].size() == p[0].size() ? Spectrum(p[0], p[1]) : Spectrum(p[0]), p[2][0]};
}

const bool are_laws_added = [] {
  // (phi, psi, eta, zeta), of which dyson takes eta as a variance.
  add_law("quartic", [](const LawLists& p) -> Law { return Quartic({p[0][0], p[0][1]}, p[0][2], p[0][3]); });
  add_law("dyson", [](const LawLists& p) -> Law { return Dyson({p[0][0], p[0][1]}, p[0][2]); });
  add_law("covariance", [](const LawLists& p) -> Law { return covariance_of(p); });
  add_quantity("covariance-spike", covariance_of, [](const Covariance& law, auto) { return law.spike_quantity(); });
  add_quantity("covariance-shrinkage", covariance_of,
               [](const Covariance& law, auto) { return law.shrinkage_quantity(); });
  for (const char* name : {"density", "cdf", "quantile", "edges"}) {
    add_sweep("quartic", name, {"phi", "eta", "zeta"}, "psi");
    add_sweep("covariance", name, {"eigenvalues", "multiplicities"}, "ratio");
  }
  add_sweep("quartic", "stieltjes", {"phi", "psi", "eta", "zeta"}, "imag");
  add_sweep("covariance", "stieltjes", {"eigenvalues", "multiplicities", "n"}, "imag");
  return true;
}();

}  // namespace
}  // namespace rmtcert::benchmark
