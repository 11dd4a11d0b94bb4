// Compares the product's values with numbers that a case works out for itself.
#pragma once

#include "campaign/models.hpp"

namespace rmtcert::campaign {

/// Enough that nothing worked out here is as wide as the product's enclosures.
[[nodiscard]] inline Ball fine(const Rational& x) { return {x, 512}; }

class Identities {
 public:
  explicit Identities(Tally& tally) : tally_(tally) {}

  /// Enclosures of the fields, row by row. A refusal throws, and so fails the case.
  [[nodiscard]] std::vector<Ball> of(const Case& at, int digits = usual_digits) const {
    std::vector<Ball> balls;
    for (const Value& value : evaluate(at, Accuracy::digits(digits), tally_)) balls.push_back(value.enclosure());
    if (balls.empty()) throw std::runtime_error("refused: " + at.command(Accuracy::digits(digits)));
    return balls;
  }
  void require(bool holds, const std::string& property, const Case& at) const {
    tally_.require(holds, property, at.command(Accuracy::digits(usual_digits)));
  }
  /// The two meet, once `expected` has the relative error `slack`.
  void agree(const Ball& found, const Ball& expected, const std::string& property, const Case& at,
             const Rational& slack = 0) const {
    require(found.overlaps(expected.widened(expected * fine(slack))), property, at);
  }

 private:
  static constexpr int usual_digits = 25;

  Tally& tally_;
};

/// Another quantity of the model, with these options set too.
[[nodiscard]] inline Case asking(Case at, const std::string& quantity,
                                 const std::map<std::string, Rational>& numbers = {}) {
  at.quantity = quantity;
  for (const auto& [name, number] : numbers) at.options[name] = {number};
  return at;
}

/// The sum of term(eigenvalue, index) over the population, with its multiplicities.
template <class Term>
[[nodiscard]] auto trace(const Case& at, Term term) {
  const List& eigenvalues = at.options.at("eigenvalues");
  decltype(term(Rational(), 0)) sum;
  for (std::size_t i = 0; i < eigenvalues.size(); ++i)
    sum += term(eigenvalues[i], i) * at.options.at("multiplicities")[i].to_long();
  return sum;
}

/// df_k at kappa.
[[nodiscard]] inline Rational degrees(const Case& at, const Rational& kappa, int k) {
  return trace(at, [&](const Rational& x, std::size_t) { return pow(x / (x + kappa), k); });
}

}  // namespace rmtcert::campaign
