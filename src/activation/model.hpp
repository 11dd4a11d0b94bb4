// Everything that is proved of an activation once, when it is made.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "activation/growth.hpp"
#include "activation/structure.hpp"
#include "expression/estimator.hpp"

namespace rmtcert::detail {

struct ActivationModel {
  /// Throws InputError with the cause alone.
  explicit ActivationModel(std::string_view source);

  std::string text;
  activation::Expression expression;
  activation::NodeId root = 0;
  /// Enough precision to tell the expression's constants apart.
  int constant_bits = 0;
  /// For each node whose sign decides a kink, operands first: that node, then its first few derivatives.
  std::vector<std::vector<activation::NodeId>> conditions;
  /// The signs of those nodes that are proved for x >= far, and for x <= -far, where balls would be too wide.
  static constexpr long far = 64;
  std::array<activation::Branches, 2> far_branches;
  bool may_jump = false;                   ///< it has a sign function
  std::vector<activation::NodeId> phases;  ///< the arguments of its sines and cosines
  activation::Growth growth;
  activation::NodeId slope = -1;  ///< f', if it has a `slope_growth`
  /// The growth of f' away from its kinks, if that could be proved.
  std::optional<activation::Growth> slope_growth;
  activation::Structure structure;
  activation::Estimator estimator;

  /// Proved to be the same function, as `tanh` and `tanh(x)` are.
  [[nodiscard]] bool is_same(const ActivationModel& other) const;

  /// For messages: "the activation 'tanh'", shortened and printable.
  [[nodiscard]] static std::string describe(std::string_view text);
};

}  // namespace rmtcert::detail
