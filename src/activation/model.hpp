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
  bool oscillates = false;  ///< it has a sine or a cosine
  activation::Growth growth;
  /// The growth of f', if f is continuous and that could be proved.
  std::optional<activation::Growth> slope_growth;
  activation::Structure structure;
  activation::Estimator estimator;

  /// For messages: "the activation 'tanh'", shortened and printable.
  [[nodiscard]] static std::string describe(std::string_view text);
};

}  // namespace rmtcert::detail
