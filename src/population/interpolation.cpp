#include "population/interpolation.hpp"

namespace rmtcert::detail {

std::vector<Ball> interpolatory_weights(const std::vector<Ball>& nodes, const std::vector<Ball>& moments) {
  std::vector<Ball> product{1};  // of x - node, from the highest power down
  for (const Ball& node : nodes) {
    product.emplace_back();
    for (std::size_t m = product.size() - 1; m > 0; --m) product[m] -= node * product[m - 1];
  }
  std::vector<Ball> weights;
  for (const Ball& node : nodes) {
    Ball coefficient, integral, at_node;  // of the product without this node's factor
    for (std::size_t m = 0; m < nodes.size(); ++m) {
      coefficient = coefficient * node + product[m];
      at_node = at_node * node + coefficient;
      integral += coefficient * moments[nodes.size() - 1 - m];
    }
    weights.push_back(integral / at_node);
  }
  return weights;
}

}  // namespace rmtcert::detail
