// A piece of the box that is searched, and how to cut it. No choice made here affects what is proved, as long as the
// parts of a piece cover it.
#pragma once

#include "systems/solver/instance.hpp"

namespace rmtcert::detail::systems {

struct Piece {
  struct Side {
    Ball lower, upper;  ///< exact
    long halvings = 0;  ///< about how often it has been halved
    /// F seems to vary at the scale of its width, so it is cut near the middle even if it spans decades.
    bool is_even = false;

    /// Where to cut it if its ends differ by orders of magnitude.
    [[nodiscard]] std::optional<Ball> geometric_middle() const;
  };
  std::vector<Side> sides;
  int goal = 0;  ///< the bits that evaluations on it aim at

  [[nodiscard]] Box box() const;
  [[nodiscard]] std::vector<Interval> intervals() const;
  /// The halvings of the side that has had fewest.
  [[nodiscard]] long depth() const;

  /// Those whose ends differ by orders of magnitude, widest first. Slopes on such a piece are of little use.
  [[nodiscard]] std::vector<std::size_t> sides_over_decades() const;
  /// For each side, its share of what widens an equation, summed over the equations.
  [[nodiscard]] std::vector<double> weights(const BallMatrix& slopes) const;
  /// A side of next to no weight passes for halved as often as the others, so that they need not wait for it.
  void excuse_light_sides(const std::vector<double>& weights);
  /// The heaviest of those that are not far ahead.
  [[nodiscard]] std::size_t side_to_cut(const std::vector<double>& weights) const;
  /// Its width is lost in so many bits.
  [[nodiscard]] bool is_too_narrow(std::size_t side, int bits) const;
  /// Keeps the lower part, and returns the upper.
  [[nodiscard]] Piece cut(std::size_t side);
  /// Drops some of what lies outside `image`, which must overlap the piece. True if that was worth a cut.
  bool shrink_to(const Box& image);

  [[nodiscard]] bool touches(const Piece& other) const;
  void absorb(const Piece& other);
};

/// F hardly changes over the low decades of a side that spans some. Cut apart, each would repeat the search of the
/// other sides.
[[nodiscard]] bool seems_even(Evaluation& evaluation, const Piece& piece, std::size_t side);

}  // namespace rmtcert::detail::systems
