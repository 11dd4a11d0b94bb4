// Draws the points of a quantity, by the names of its coordinates.
#pragma once

#include "campaign/models.hpp"

namespace rmtcert::campaign {

class Points {
 public:
  /// Any quantity of `dyson`, `quartic`, `covariance` or `ridge` but `expect`, on a model that is drawn too.
  Points(bool is_ridge, const std::string& quantity, Draw& draw);

  /// Makes one of a law's numbers the first coordinate.
  void sweep();

  /// The model and the quantity, without a point.
  [[nodiscard]] const Case& model() const { return model_; }
  [[nodiscard]] const Quantity& quantity() const { return *quantity_; }
  [[nodiscard]] Case at(std::span<const Rational> point) const;

  /// One coordinate in `rarity` is at or beside an edge, a cusp, a jump, a pole or zero, at a relative distance of at
  /// most 10^farthest. A few points are outside the domain.
  [[nodiscard]] std::vector<double> draw(int rarity, double farthest);

 private:
  struct Axis {
    std::vector<double> landmarks;
    std::vector<std::pair<double, double>> intervals;  ///< of the ordinary values; if empty, those about `scale`
    double scale = 1;
    int most = 0;  ///< if it is positive, the values are the integers from `least` to this
    int least = 0;
  };

  [[nodiscard]] Axis law_axis(const std::string& name) const;
  [[nodiscard]] Axis ridge_axis(const std::string& name) const;

  Draw& draw_;
  Case model_;
  std::map<std::string, double> hints_;  ///< the cusp's x, or the n at which the least ridge is known
  std::optional<Quantity> quantity_;
  std::vector<Axis> axes_;
};

}  // namespace rmtcert::campaign
