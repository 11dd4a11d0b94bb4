// Arrays of correctly rounded doubles, for rows_doubles.py. The work MODEL-QUANTITY takes the model's lists, and
// then the points.
#include "numeric/decimal.hpp"
#include "numeric/quantity_definition.hpp"
#include "rmtcert/rmtcert.hpp"
#include "work.hpp"

namespace rmtcert::benchmark {
namespace {

using Lists = std::vector<Array>;

/// A quantity without coordinates gives all its rows.
void add_doubles(const std::string& name, const std::function<Quantity(const Lists&)>& make) {
  const Work work(name, [make](const Input& in) {
    const auto call = [&] {
      const Quantity quantity = make(in.lists);
      if (!quantity.coordinates().empty()) return quantity.evaluate_binary64(in.lists.back().doubles());
      std::vector<double> rows;
      while (rows.size() < quantity.definition().rows) rows.push_back(static_cast<double>(rows.size()));
      return quantity.evaluate_binary64(rows);
    };
    for (const double result : timed(call)) std::cout << detail::to_shortest(result) << '\n';
  });
}

/// The list before the points holds the height.
void add_law(const std::string& name, Law (*make)(const Lists&)) {
  add_doubles(name + "-density", [=](const Lists& lists) { return make(lists).density_quantity(); });
  add_doubles(name + "-stieltjes",
              [=](const Lists& lists) { return make(lists).stieltjes_quantity(lists.end()[-2][0]); });
  add_doubles(name + "-cdf", [=](const Lists& lists) { return make(lists).cdf_quantity(); });
  add_doubles(name + "-quantile", [=](const Lists& lists) { return make(lists).quantile_quantity(); });
  add_doubles(name + "-logdet", [=](const Lists& lists) { return make(lists).logdet_quantity(); });
  add_doubles(name + "-moments", [=](const Lists& lists) { return make(lists).moments_quantity(); });
  add_doubles(name + "-edges", [=](const Lists& lists) { return make(lists).edges_quantity(Accuracy::binary64()); });
}

/// Eigenvalues; theta; the noise variance.
Ridge labelled_ridge(const Lists& lists) { return Ridge(Spectrum(lists[0]), LinearLabels{lists[1], lists[2][0]}); }

const bool are_doubles_added = [] {
  // (phi, psi, eta, zeta), of which dyson takes eta as a variance.
  add_law("quartic", [](const Lists& p) -> Law { return Quartic({p[0][0], p[0][1]}, p[0][2], p[0][3]); });
  add_law("dyson", [](const Lists& p) -> Law { return Dyson({p[0][0], p[0][1]}, p[0][2]); });
  // Eigenvalues; multiplicities; n.
  add_law("covariance", [](const Lists& p) -> Law {
    return Covariance(p[1].size() == p[0].size() ? Spectrum(p[0], p[1]) : Spectrum(p[0]), p[2][0]);
  });
  add_doubles("ridge-kappa", [](const Lists& lists) { return Ridge(Spectrum(lists[0])).kappa_quantity(); });
  add_doubles("ridge-resolvent", [](const Lists& lists) { return Ridge(Spectrum(lists[0])).resolvent_quantity(); });
  add_doubles("ridge-error", [](const Lists& lists) { return labelled_ridge(lists).error_quantity(); });
  add_doubles("ridge-optimal", [](const Lists& lists) { return labelled_ridge(lists).optimal_quantity(); });
  // Samples; labels.
  add_doubles("ridge-features", [](const Lists& lists) {
    return Ridge(DenseCovariance::of_features(lists[0]), ObservedLabels{lists[1]}).error_quantity();
  });
  return true;
}();

/// The weights of each ReLU layer.
const Work linearize_relu("linearize", [](const Input& in) {
  const auto call = [&] {
    Network network;
    for (const Array& weights : in.lists) network.student.push_back({weights, Activation("relu")});
    return Linearization(network).entries(Linearization::Matrix::omega, Accuracy::binary64());
  };
  for (const Value& entry : timed(call)) std::cout << entry << '\n';
});

}  // namespace
}  // namespace rmtcert::benchmark
