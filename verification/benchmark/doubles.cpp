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

const bool are_doubles_added = [] {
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
    return Linearization(network).entries_binary64(Linearization::Matrix::omega);
  };
  for (const double entry : timed(call)) std::cout << detail::to_shortest(entry) << '\n';
});

}  // namespace
}  // namespace rmtcert::benchmark
