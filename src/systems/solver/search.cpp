#include "systems/solver/search.hpp"

#include <deque>

#include "numeric/krawczyk.hpp"
#include "numeric/supervision.hpp"
#include "systems/solver/propagation.hpp"
#include "systems/solver/regularity.hpp"

namespace rmtcert::detail::systems {
namespace {

/// Propagation is not worth a change of the piece unless it leaves less than this share of some side.
constexpr double useful_share = 0.9;
/// The work of the matrix products and inverses on one piece, for each cube of the number of unknowns.
constexpr long work_per_matrix_term = 150;
/// The work of comparing a piece with one known solution.
constexpr long work_per_comparison = 50;
/// Past this depth isolated solutions leave few pieces. If a fiftieth of all that are allowed then wait, more will.
constexpr long crowded_depth = 24;
constexpr long crowded_share = 50;
/// From this depth on, a piece on which an expectation seems to diverge is given up.
constexpr long hopeless_depth = 5;
/// Beyond this many, leftovers are merged though they do not touch.
constexpr std::size_t most_leftovers = 200;

constexpr const char* singular = "the Jacobian may be singular here, as at a multiple solution";
constexpr const char* not_smooth =
    "the equations are not proved to be defined and to have slopes throughout this piece";
constexpr const char* unbounded = "an expectation could not be proved finite on this piece";
constexpr const char* exhausted = "the search reached its limit before it settled this piece (see --max-boxes)";

class Search {
 public:
  Search(Evaluation& evaluation, const Limits& limits)
      : evaluation_(evaluation), equations_(evaluation.equations), limits_(limits) {}

  Findings run(Piece whole) {
    // A wide piece can use only a few bits, and sums and integrals are much cheaper for them.
    whole.goal = evaluation_.instance.is_costly() ? List::coarse_goal : Evaluation::interval_goal;
    pending_.push_back(std::move(whole));
    const long last_work = evaluation_.effort.work + limits_.work;
    // Wide pieces come first, so that a hard spot cannot use up what the rest of the box needs.
    long examined = 0;
    within_work([&] {
      for (; !pending_.empty() && examined < limits_.boxes && evaluation_.effort.work <= last_work;
           pending_.pop_front()) {
        if (trim(pending_.front())) examine(pending_.front());
        ++examined;
        report_progress("searching boxes", static_cast<std::size_t>(examined),
                        static_cast<std::size_t>(examined) + pending_.size() - 1);
      }
    });
    for (Piece& piece : pending_) {
      check_interrupt();
      // If the pieces went mostly on a region without slopes, more would not help.
      leave(std::move(piece), 2 * undefined_centres_ > examined ? not_smooth : exhausted);
    }
    report_progress("searching boxes", 1, 1);
    return std::move(found_);
  }

 private:
  // Every solution is a zero of the cleared equations too, so they serve to exclude, and to show that it is alone.
  std::vector<Ball> values_on(const Box& box, int goal) {
    return evaluation_.enclose(equations_.cleared ? *equations_.cleared : equations_.residuals, box, goal);
  }
  BallMatrix slopes_on(const Box& box, int goal) {
    return evaluation_.slopes(equations_.cleared_slopes ? *equations_.cleared_slopes : equations_.slopes, box, goal);
  }

  /// Drops parts of the piece that hold no solution. False if that is all of it.
  bool trim(Piece& piece) {
    const std::vector<Interval> box = piece.intervals();
    const std::optional<std::vector<Interval>> kept =
        propagate(evaluation_, box, piece.goal > Evaluation::interval_goal ? List::coarse_goal : piece.goal);
    if (!kept) return false;
    const auto is_much_the_same = [](const Interval& part, const Interval& side) {
      return part.upper - part.lower >= useful_share * (side.upper - side.lower);
    };
    if (std::equal(kept->begin(), kept->end(), box.begin(), is_much_the_same)) return true;
    Box image;
    for (const Interval& side : *kept) image.push_back(side.range(Evaluation::bits_for(piece.goal)));
    piece.shrink_to(image);
    return true;
  }

  /// Settles the piece, or moves from it. Nothing is evaluated after that, so OutOfWork cannot lose it.
  void examine(Piece& piece) {
    const Box box = piece.box();
    for (const std::size_t side : piece.sides_over_decades()) {
      piece.sides[side].is_even = seems_even(evaluation_, piece, side);
      if (!piece.sides[side].is_even) return divide(std::move(piece), side);
    }
    const Box centre = midpoint(box, Evaluation::bits_for(piece.goal));
    const BallMatrix slopes = slopes_on(box, piece.goal);
    const auto n = static_cast<long>(box.size());
    evaluation_.effort.spend(work_per_matrix_term * n * n * n + work_per_comparison * std::ssize(found_.roots));
    if (!slopes.is_finite()) return examine_without_slopes(piece, box, centre, slopes);
    const std::vector<Ball> value = values_on(centre, piece.goal);

    bool is_noisy = false;
    bool is_flat = true;
    for (std::size_t i = 0; i < box.size(); ++i) {
      Ball change;
      for (std::size_t j = 0; j < box.size(); ++j) change += magnitude_bound(slopes.ball(i, j)) * box[j].radius();
      if (value[i].widened(change).is_nonzero()) return;  // by the mean value theorem
      is_noisy = is_noisy || is_less(change, ldexp(value[i].radius(), 2)) == Truth::yes;
      is_flat = is_flat && change.is_zero() && value[i].is_zero();
    }
    if (is_flat) return leave(std::move(piece), "the equations vanish on all or part of this piece");

    const std::vector<double> weights = piece.weights(slopes);
    piece.excuse_light_sides(weights);
    bool has_shrunk = false;
    if (const std::optional<BallMatrix> inverse = slopes.approximate_inverse()) {
      const KrawczykImage<Ball> test = krawczyk_test(box, centre, value, slopes, *inverse);
      if (test.zeros == Zeros::none) return;
      if (is_regular(slopes, *inverse) && has_known_root(piece, box, test, *inverse)) return;
      has_shrunk = piece.shrink_to(test.image);
    }
    if (is_noisy) return sharpen(std::move(piece), singular);
    if (has_shrunk && piece.depth() < limits_.depth) return pending_.push_back(std::move(piece));
    halve(std::move(piece), weights, singular);
  }

  /// Those equations that do have slopes still serve.
  void examine_without_slopes(Piece& piece, const Box& box, const Box& centre, const BallMatrix& slopes) {
    if (std::ranges::any_of(slopes.diagonal(), &Ball::is_finite)) {
      const std::optional<Box> kept = narrow_by_rows(box, centre, values_on(centre, piece.goal), slopes);
      if (!kept) return;
      if (piece.shrink_to(*kept) && piece.depth() < limits_.depth) return pending_.push_back(std::move(piece));
    }
    const bool has_central_slopes = slopes_on(centre, piece.goal).is_finite();
    if (!has_central_slopes) ++undefined_centres_;
    if (piece.goal > Evaluation::interval_goal) {
      if (std::ranges::any_of(values_on(box, piece.goal), &Ball::is_nonzero)) return;
    } else if (!has_central_slopes && slopes_on(centre, Evaluation::interval_goal + 1).is_finite()) {
      piece.goal = Evaluation::interval_goal + 1;  // binary64 has overflowed
    }
    if (equations_.gaussian_depth > 0 && piece.depth() >= hopeless_depth && seems_to_diverge(piece, centre)) {
      return leave(std::move(piece), unbounded);
    }
    halve(std::move(piece), std::vector<double>(box.size()), not_smooth);  // the sides take turns
  }

  /// An expectation fails at the centre and at two corners, so cutting is unlikely to help.
  bool seems_to_diverge(const Piece& piece, const Box& centre) {
    std::array<Box, 3> points = {centre};
    for (const Piece::Side& side : piece.sides) {
      points[1].push_back(side.lower);
      points[2].push_back(side.upper);
    }
    return std::all_of(points.begin(), points.end(), [&](const Box& point) {
      evaluation_.effort.failed_integral.reset();
      return !slopes_on(point, piece.goal).is_finite() && evaluation_.effort.failed_integral;
    });
  }

  /// F is one-to-one on `box`. True if a certified solution is proved to be the only one that the box can hold.
  bool has_known_root(const Piece& piece, const Box& box, const KrawczykImage<Ball>& test, const BallMatrix& inverse) {
    const int goal = piece.goal;
    const Box guess = midpoint(test.image, 0);
    Box around;
    for (const Ball& side : box) around.push_back(side.widened(side.radius()));

    const auto known_in = [&](const Box& region) {
      return std::find_if(found_.roots.begin(), found_.roots.end(),
                          [&](const Root& root) { return overlap(region, root.zero); });
    };
    // From a guess just outside, Newton's method would most likely find the neighbour that is known.
    const bool is_promising = overlap(box, guess) || (overlap(around, guess) && known_in(around) == found_.roots.end());
    const bool is_due = test.zeros == Zeros::one || piece.depth() >= next_look_depth_;
    if (is_promising && is_due && known_in(box) == found_.roots.end() && !look_from(guess, goal))
      next_look_depth_ = std::min(piece.depth() + piece.depth() / 2, limits_.depth - 1);
    const auto root = known_in(box);
    if (root == found_.roots.end()) return false;
    if (encloses(box, root->zero)) return true;
    narrow(evaluation_, *root, std::max(goal, limits_.goal));
    Box both;
    for (std::size_t j = 0; j < box.size(); ++j) both.push_back(hull(box[j], root->zero[j]));
    return is_regular(slopes_on(both, goal), inverse);
  }

  /// A solution is kept only if it is proved to differ from all that are known. False if Newton's method found none.
  bool look_from(const Box& guess, int goal) {
    std::optional<Root> root = certify_from(evaluation_, guess, std::max(goal, limits_.goal),
                                            goal <= Evaluation::interval_goal ? Start::rough : Start::fine);
    const auto may_be_it = [&](const Root& known) { return overlap(known.zero, root->zero); };
    if (!root) return false;
    if (std::none_of(found_.roots.begin(), found_.roots.end(), may_be_it)) found_.roots.push_back(std::move(*root));
    return true;
  }

  void sharpen(Piece piece, const char* reason) {
    if (piece.goal >= limits_.last_goal) return leave(std::move(piece), reason);
    piece.goal = std::min(2 * piece.goal, limits_.last_goal);
    pending_.push_back(std::move(piece));
  }

  void halve(Piece piece, const std::vector<double>& weights, const char* reason) {
    const std::size_t side = piece.side_to_cut(weights);
    const bool is_crowded =
        piece.depth() > crowded_depth && static_cast<long>(pending_.size()) > limits_.boxes / crowded_share;
    if (piece.depth() >= limits_.depth || is_crowded) return leave(std::move(piece), reason);
    if (piece.is_too_narrow(side, std::max(piece.goal, Evaluation::interval_goal)))
      return sharpen(std::move(piece), reason);
    divide(std::move(piece), side);
  }

  void divide(Piece piece, std::size_t side) {
    Piece upper = piece.cut(side);
    pending_.push_back(std::move(piece));
    pending_.push_back(std::move(upper));
  }

  void leave(Piece piece, std::string reason) {
    std::vector<Leftover>& leftovers = found_.leftovers;
    for (std::size_t k = leftovers.size(); k-- > 0;) {
      if (leftovers.size() < most_leftovers && !leftovers[k].piece.touches(piece)) continue;
      piece.absorb(leftovers[k].piece);
      if (leftovers[k].reason != singular) reason = leftovers[k].reason;
      leftovers.erase(leftovers.begin() + static_cast<long>(k));
      k = leftovers.size();
    }
    leftovers.push_back({std::move(piece), std::move(reason)});
  }

  Evaluation& evaluation_;
  const Equations& equations_;
  const Limits& limits_;
  std::deque<Piece> pending_;
  Findings found_;
  /// Beside a multiple solution Newton's method fails slowly at every depth. So after a failure it waits for this one.
  long next_look_depth_ = 0;
  long undefined_centres_ = 0;
};

}  // namespace

Findings search(Evaluation& evaluation, Piece whole, const Limits& limits) {
  return Search(evaluation, limits).run(std::move(whole));
}

}  // namespace rmtcert::detail::systems
