// A piece of the box that is searched, and how to cut it. No choice made here affects what is proved, as long as the
// parts of a piece cover it.
#pragma once

#include "systems/solver/instance.hpp"

namespace rmtcert::detail::systems {

struct Piece {
  struct Side {
    Ball lower, upper;  ///< exact
    long halvings = 0;  ///< about how often it has been halved
  };
  std::vector<Side> sides;
  int goal = 0;  ///< the bits that evaluations on it aim at

  [[nodiscard]] Box box() const;
  [[nodiscard]] std::vector<Interval> intervals() const;
  /// The halvings of the side that has had fewest.
  [[nodiscard]] long depth() const;

  /// A side whose ends differ by orders of magnitude. Slopes on such a piece are of no use.
  [[nodiscard]] std::optional<std::size_t> side_over_decades() const;
  /// The side that widens the equations most, by the slopes if there are any.
  [[nodiscard]] std::size_t side_to_cut(const BallMatrix* slopes) const;
  /// Its width is lost in so many bits.
  [[nodiscard]] bool is_too_narrow(std::size_t side, int bits) const;
  /// Keeps the lower part, and returns the upper.
  [[nodiscard]] Piece cut(std::size_t side);
  /// Drops some of what lies outside `image`, which must overlap the piece. True if that was worth a cut.
  bool shrink_to(const Box& image);

  [[nodiscard]] bool touches(const Piece& other) const;
  void absorb(const Piece& other);
};

}  // namespace rmtcert::detail::systems
