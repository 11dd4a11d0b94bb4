#include "systems/solver/root.hpp"

#include <fmt/core.h>

#include <utility>

#include "numeric/ball_bounds.hpp"
#include "numeric/krawczyk.hpp"
#include "systems/solver/newton.hpp"
#include "systems/solver/regularity.hpp"

namespace rmtcert::detail::systems {
namespace {

/// The bits of a goal that are left for the conditioning of the equations.
constexpr int conditioning_bits = 12;
/// A rational is tried if the enclosure has this many bits more than chance would need to hold one so simple.
constexpr long coincidence_bits = 16;
/// Times 2^-2goal, this is far below any unit that an equation is likely to be written in.
constexpr long log2_least_error = -500;
/// Damped iteration hands over to Newton's method once its steps are below 2^-this.
constexpr int iteration_bits = 14;
/// A step of Krawczyk's method that gains fewer bits is slow, unless it comes within twice as many of its rounding.
constexpr int slow_bits = 4;

/// With slopes to half the bits, Krawczyk's step still doubles the digits in hand.
int slope_goal(int goal) { return goal / 2; }

/// Binary64 intervals can overflow where balls do not.
BallMatrix finite_slopes(Evaluation& evaluation, const Box& box, int goal) {
  BallMatrix slopes = evaluation.slopes(box, goal);
  if (slopes.is_finite() || goal > Evaluation::interval_goal) return slopes;
  return evaluation.slopes(box, Evaluation::interval_goal + 1);
}

struct Contraction {
  bool has_gained = false;  ///< it halved some side
  bool is_slow = false;     ///< the slopes on the box differ widely, as they do about a kink
};

/// One step of Krawczyk's method on a box that holds the solution.
Contraction contract(Box& zero, const Box& box, const Box& centre, const std::vector<Ball>& value,
                     const BallMatrix& slopes) {
  const std::optional<BallMatrix> inverse = slopes.is_finite() ? slopes.approximate_inverse() : std::nullopt;
  if (!inverse) return {};
  const Box image = krawczyk_test(box, centre, value, slopes, *inverse).image;
  const BallMatrix step = *inverse * BallMatrix::of(value);
  Contraction result;
  for (std::size_t j = 0; j < zero.size(); ++j) {
    const auto exceeds = [&](const Ball& x, long log2_factor) {
      return is_less(ldexp(x.radius(), log2_factor), image[j].radius()) == Truth::yes;
    };
    result.has_gained = result.has_gained || (image[j].is_finite() && !zero[j].is_exact() && !exceeds(zero[j], -1));
    result.is_slow =
        result.is_slow || (exceeds(zero[j], -slow_bits) && exceeds(centre[j] - step.ball(j, 0), 2L * slow_bits));
    zero[j] = intersection(zero[j], image[j]);
  }
  return result;
}

/// On a kink the slopes differ widely on any box, however small. So R is the inverse of their middle, and the radii r
/// solve r = 4 |R F| + |1 - R J| r, which leaves Krawczyk's test just the room that it needs.
std::optional<ZeroCertificate<Ball>> certify_on_kink(const Box& centre, const std::vector<Ball>& value,
                                                     const BallMatrix& slopes,
                                                     const std::function<BallMatrix(const Box&)>& slopes_on) {
  const std::size_t n = centre.size();
  const std::optional<BallMatrix> inverse = slopes.approximate_inverse();
  if (!inverse) return std::nullopt;
  std::vector<Ball> errors = (*inverse * BallMatrix::of(value)).entries();
  for (std::size_t j = 0; j < n; ++j)
    errors[j] = 4 * magnitude_bound(errors[j] + Ball().widened(ldexp(centre[j], 2 - centre[j].bits())));
  const auto radii = contraction_gap(slopes, *inverse).approximate_solve(BallMatrix::of(errors));
  if (!radii) return std::nullopt;
  Box box;
  for (std::size_t j = 0; j < n; ++j) box.push_back(centre[j].widened(radii->ball(j, 0)));
  auto [zeros, image] = krawczyk_test(box, centre, value, slopes_on(box), *inverse);
  if (zeros != Zeros::one) return std::nullopt;
  return ZeroCertificate<Ball>{std::move(box), std::move(image)};
}

std::optional<Root> certify_at(Evaluation& evaluation, const Box& centre, const std::vector<Ball>& jacobian, int goal,
                               int goal_of_slopes) {
  if (jacobian.empty() || !is_finite(jacobian)) return std::nullopt;
  BallMatrix slopes = BallMatrix::of(jacobian, centre.size());
  const std::optional<BallMatrix> inverse = slopes.approximate_inverse();
  if (!inverse) return std::nullopt;
  std::vector<Ball> value = evaluation.enclose(evaluation.equations.residuals, centre, goal);
  // The box is sized by the errors of F. Where it has none, the box would be in units of 1, not those of the unknowns.
  for (Ball& x : value) x = x.is_zero() ? x.widened(ldexp(Ball(1), log2_least_error - 2L * goal)) : x;
  const auto slopes_on = [&](const Box& box) { return slopes = finite_slopes(evaluation, box, goal_of_slopes); };
  std::optional<ZeroCertificate<Ball>> proof = certify_zero(centre, value, *inverse, slopes_on);
  if (!proof && slopes.is_finite()) proof = certify_on_kink(centre, value, BallMatrix(slopes), slopes_on);
  if (!proof) return std::nullopt;
  // The slopes of the proof give a better inverse than a rough quadrature did.
  if (evaluation.instance.is_costly()) contract(proof->zero, proof->box, centre, value, slopes);
  return Root{std::move(proof->box), std::move(proof->zero), std::vector<Exact>(centre.size())};
}

std::optional<Rational> simple_rational_in(const Ball& x) {
  if (x.contains(0)) return Rational();
  if (abs(Interval::of(x)).lower == 0 || !Interval::of(x).is_bounded()) return std::nullopt;
  Rational simplest;
  fmpq_simplest_between(simplest.get(), x.lower().get(), x.upper().get());
  const auto length =
      static_cast<long>(fmpz_bits(fmpq_numref(simplest.get())) + fmpz_bits(fmpq_denref(simplest.get())));
  return length + coincidence_bits < x.accurate_bits() ? std::optional(simplest) : std::nullopt;
}

/// Let G be the equations that vanish whenever the chosen unknowns x_S take the values r. At the solution,
/// 0 = G = A (x_S - r) for a matrix A of slopes. So x_S = r if every such matrix is invertible.
void prove_values(Evaluation& evaluation, Root& root, const std::vector<Exact>& values, int goal) {
  std::vector<std::size_t> chosen;
  bool is_new = false;
  for (std::size_t j = 0; j < values.size(); ++j) {
    if (values[j].number && !root.box[j].contains(*values[j].number)) return;
    if (values[j].number) chosen.push_back(j);
    is_new = is_new || (values[j].number && !root.exact[j].number);
  }
  if (!is_new) return;
  std::vector<std::size_t> vanishing;
  const std::vector<Exact> residuals = evaluation.run(evaluation.equations.residuals, values);
  for (std::size_t i = 0; i < residuals.size(); ++i) {
    if (residuals[i].is_zero()) vanishing.push_back(i);
  }
  if (vanishing.size() != chosen.size()) return;
  if (chosen.size() < values.size()) {
    const BallMatrix slopes = finite_slopes(evaluation, root.box, slope_goal(goal));
    std::vector<Ball> block;
    for (const std::size_t i : vanishing) {
      for (const std::size_t j : chosen) block.push_back(slopes.ball(i, j));
    }
    if (!slopes.is_finite() || !BallMatrix::of(block, chosen.size()).inverse()) return;
  }
  for (const std::size_t j : chosen) {
    root.exact[j] = values[j];
    root.zero[j] = intersection(root.zero[j], Ball(*values[j].number, Evaluation::bits_for(goal)));
  }
}

/// Newton's method converges fast even on a kink. What it finds is the same solution if it lies in the root's box.
bool certify_again(Evaluation& evaluation, Root& root, int goal) {
  const std::optional<Root> found = certify_from(evaluation, root.zero, goal, Start::fine);
  if (!found || !encloses(root.box, found->zero)) return false;
  for (std::size_t j = 0; j < root.zero.size(); ++j) root.zero[j] = intersection(root.zero[j], found->zero[j]);
  return true;
}

/// Whether a margin is positive, or zero where that is allowed.
Truth is_met(const Ball& margin, const Exact& exact, bool allows_equality) {
  if (!margin.is_finite()) return Truth::unknown;
  if (margin.is_nonzero()) return margin.is_positive() ? Truth::yes : Truth::no;
  if (!exact.number && !margin.is_zero()) return Truth::unknown;
  const int sign = exact.number ? exact.number->sign() : 0;
  return sign > 0 || (sign == 0 && allows_equality) ? Truth::yes : Truth::no;
}

Admission judge(Evaluation& evaluation, const Root& root, int goal, bool is_exact) {
  const Equations& equations = evaluation.equations;
  const auto exactly = [&](const Tape& tape) {
    return is_exact ? evaluation.run(tape, root.exact) : std::vector<Exact>(tape.results.size());
  };
  Admission result;
  const auto note = [&](Truth truth, const char* refusal, const char* doubt, const auto& subject) {
    if (truth == Truth::yes || result.is_wanted == Truth::no) return;
    result = {truth, fmt::format(fmt::runtime(truth == Truth::no ? refusal : doubt), subject)};
  };
  const std::vector<Ball> ends = evaluation.enclose(equations.start, {}, goal);
  const std::vector<Exact> exact_ends = exactly(equations.start);
  for (std::size_t k = 0; k < ends.size(); ++k) {
    if (!equations.unknowns[k / 2].has_interval) continue;
    const int side = k % 2 == 0 ? 1 : -1;
    note(is_met((root.zero[k / 2] - ends[k]) * side, root.exact[k / 2] * Exact{side} + exact_ends[k] * Exact{-side},
                true),
         "lies outside the interval of {}", "could not be told from an end of the interval of {}",
         equations.fields[k / 2].name);
  }
  if (result.is_wanted == Truth::no) return result;
  const std::vector<Ball> margins = evaluation.enclose(equations.margins, root.zero, goal);
  const std::vector<Exact> exact_margins = exactly(equations.margins);
  for (std::size_t k = 0; k < margins.size(); ++k) {
    note(is_met(margins[k], exact_margins[k], equations.requirements[k].allows_equality),
         "fails the requirement on line {}", "could not be proved to meet or to fail the requirement on line {}",
         equations.requirements[k].place.line);
  }
  return result;
}

}  // namespace

std::optional<Root> certify_from(Evaluation& evaluation, const Box& start, int goal, Start kind) {
  const int bits = Evaluation::bits_for(goal);
  Box point = midpoint(start, bits);
  if (kind != Start::fine) {
    Proposal<double> rough = solve_by_newton(evaluation, as_doubles(start), double_goal);
    if (kind == Start::guess && !rough.is_converged) {
      if (const auto iterated = solve_by_iteration(evaluation, as_doubles(start), iteration_bits)) {
        Proposal<double> polished = solve_by_newton(evaluation, iterated->point, double_goal);
        if (polished.is_converged) rough = std::move(polished);
      }
    }
    if (!rough.jacobian.empty()) point = as_balls(rough.point, bits);
    std::optional<Root> root = rough.is_converged ? certify_at(evaluation, point, as_balls(rough.jacobian), goal,
                                                               std::min(slope_goal(goal), double_goal))
                                                  : std::nullopt;
    if (root) return root;
  }
  const Proposal<Ball> fine = solve_by_newton(evaluation, std::move(point), goal);
  return fine.is_converged ? certify_at(evaluation, fine.point, fine.jacobian, goal, goal) : std::nullopt;
}

void narrow(Evaluation& evaluation, Root& root, int goal) {
  const auto holds_zero = [](const Ball& x) { return !x.is_zero() && !x.is_nonzero(); };
  if (std::any_of(root.zero.begin(), root.zero.end(), holds_zero)) find_exact_unknowns(evaluation, root, goal);
  // An unknown that may be 0 can gain for ever, so it is given only a few steps at each goal.
  constexpr int steps_near_zero = 2;
  bool has_restarted = false;
  for (int step = 0;; ++step) {
    const auto is_done = [&](const Ball& x) {
      return holds_zero(x) ? step >= steps_near_zero : x.accurate_bits() >= goal - conditioning_bits;
    };
    if (std::all_of(root.zero.begin(), root.zero.end(), is_done)) return;
    const Box box = root.zero;
    const Box centre = midpoint(box, Evaluation::bits_for(goal));
    const std::vector<Ball> value = evaluation.enclose(evaluation.equations.residuals, centre, goal);
    const auto step_with = [&](int goal_of_slopes) {
      return contract(root.zero, box, centre, value, finite_slopes(evaluation, box, goal_of_slopes));
    };
    Contraction made = step_with(slope_goal(goal));
    // Near a multiple solution the slopes are small, and need more bits.
    if (!made.has_gained && !evaluation.instance.is_costly()) made = step_with(goal);
    if (made.is_slow && !std::exchange(has_restarted, true) && certify_again(evaluation, root, goal)) continue;
    if (!made.has_gained) return;
    // Once F at the centre is lost in its own error, another step would give the same.
    if (std::none_of(value.begin(), value.end(), [](const Ball& x) { return x.is_nonzero(); })) return;
  }
}

void find_exact_unknowns(Evaluation& evaluation, Root& root, int goal) {
  std::vector<Exact> candidates = root.exact;
  std::vector<Exact> zeros = root.exact;
  for (std::size_t j = 0; j < candidates.size(); ++j) {
    if (!candidates[j].number) candidates[j].number = simple_rational_in(root.zero[j]);
    if (candidates[j].is_zero()) zeros[j] = candidates[j];
  }
  prove_values(evaluation, root, candidates, goal);
  prove_values(evaluation, root, zeros, goal);
  for (std::size_t j = 0; j < candidates.size(); ++j) {
    std::vector<Exact> one_more = root.exact;
    one_more[j] = candidates[j];
    prove_values(evaluation, root, one_more, goal);
  }
}

Admission admit(Evaluation& evaluation, Root& root, int goal, int last_goal) {
  Admission result = judge(evaluation, root, Evaluation::interval_goal, false);
  for (; result.is_wanted == Truth::unknown && goal < 2 * last_goal; goal *= 2) {
    narrow(evaluation, root, goal);
    find_exact_unknowns(evaluation, root, goal);
    result = judge(evaluation, root, goal, true);
  }
  return result;
}

}  // namespace rmtcert::detail::systems
