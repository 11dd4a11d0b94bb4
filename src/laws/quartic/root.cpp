#include "laws/quartic/root.hpp"

#include "laws/quartic/formulas.hpp"
#include "laws/quartic/guess.hpp"
#include "laws/quartic/parameters.hpp"
#include "numeric/ball_polynomial.hpp"
#include "numeric/newton.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail {
namespace {

using Equation = QuarticEquation<Ball>;

/// The branch theorem for a simple real root at a real z.
bool is_on_branch(const Equation& equation, const Ball& /*x*/, const Ball& inverse_x,
                  const RootCertificate<Ball>& proof) {
  return is_real_branch(equation, inverse_x, proof.root, proof.slope);
}

/// The branch theorem for a simple root that is not known to be real.
bool is_on_branch(const Equation& equation, const ComplexBall& z, const ComplexBall& /*inverse_z*/,
                  const RootCertificate<ComplexBall>& proof) {
  const ComplexBall& m = proof.root;
  if (z.is_real()) return z.real().is_positive() && m.imag().is_negative();
  return z.imag().is_positive() && is_branch_above_axis(equation, sqrt(z), m);
}

/// Newton's method and the certificate, in real or in complex balls.
template <class B>
class RootProver {
 public:
  RootProver(const Equation& equation, const B& z) : equation_(equation), z_(z), inverse_z_(1 / z) {}

  /// Takes one Newton step at each of a doubling series of precisions, up to half of that of z, and certifies.
  [[nodiscard]] RootOutcome certify_guess(B centre, B slope, const Guess& guess) const {
    // All of these only tune: too few bits cost another step in `certify`, or the proof at this precision.
    constexpr int lost_by_guess = 4;  // to the rounding of the solver's last step
    constexpr int lost_by_step = 2;   // a Newton step does a little less than double the bits
    constexpr int fewest_to_double = 4 * lost_by_step;
    constexpr int value_guard = 24;  // for cancellation among the terms of F
    constexpr int slope_guard = 12;  // and among those of its derivative
    constexpr int proof_guard = 30;  // the derivative's rounding stays below the 30 bits of Arb's radii
    const int goal = z_.bits() / 2;
    const int first = guess.bits - lost_by_guess;
    for (int good = first; good + guess.cancelled / 2 < goal;) {
      int next = goal;
      while (next > 2 * good && good > fewest_to_double) next = next / 2 + lost_by_step;
      const int bits = next + guess.cancelled + value_guard;
      const int step_bits = next - good + slope_guard;
      if (good > first) slope = slope_on(centre, step_bits + guess.cancelled);
      centre = centre.at_bits(bits).midpoint();
      const B value = rounded(bits).value_at(centre, inverse_z_.at_bits(bits));
      centre = (centre - value.at_bits(step_bits) / slope.at_bits(step_bits)).midpoint();
      good = next;
    }
    return certify(centre.at_bits(z_.bits()).midpoint(), std::move(slope),
                   guess.bits < z_.bits() ? goal + guess.cancelled + proof_guard : z_.bits());
  }

  [[nodiscard]] RootOutcome certify(const B& centre) const {
    return certify(centre, slope_on(centre, z_.bits()), z_.bits());
  }

 private:
  /// `slope_bits` is enough for the derivative: the width of the box outweighs further digits.
  [[nodiscard]] RootOutcome certify(B centre, B slope_estimate, int slope_bits) const {
    constexpr int max_steps = 8;          // each doubles the bits of the centre
    constexpr int not_worth_a_step = 12;  // bits
    for (int step = 1;; ++step) {
      const B value = equation_.value_at(centre, inverse_z_);
      auto proof = certify_root(centre, value.at_bits(slope_bits), slope_estimate,
                                [&](const B& box) { return slope_on(box, slope_bits); });
      if (!proof) return Unproved::not_isolated;
      // Near an edge the centre may have had fewer digits than were assumed.
      const bool is_polished =
          !value.is_nonzero() || proof->slope.accurate_bits() + not_worth_a_step >= value.accurate_bits();
      if (is_polished || step == max_steps) {
        if (!is_on_branch(equation_, z_, inverse_z_, *proof)) return Unproved::wrong_branch;
        return ComplexBall(std::move(proof->root));
      }
      centre = proof->root.midpoint();
      slope_estimate = proof->slope;
      slope_bits = z_.bits();
    }
  }

  [[nodiscard]] Equation rounded(int bits) const {
    return convert<Ball>(equation_, [bits](const Ball& x) { return x.at_bits(bits); });
  }
  [[nodiscard]] B slope_on(const B& box, int bits) const {
    if (bits >= z_.bits()) return equation_.slope_at(box, inverse_z_);
    return rounded(bits).slope_at(box.at_bits(bits), inverse_z_.at_bits(bits));
  }

  const Equation& equation_;
  const B& z_;
  B inverse_z_;
};

RootOutcome certify_guess(const Equation& equation, const ComplexBall& z, const std::optional<Guess>& guess) {
  if (!guess) return Unproved::no_guess;
  if (!z.is_real() || !guess->m.is_real()) return RootProver(equation, z).certify_guess(guess->m, guess->slope, *guess);
  return RootProver(equation, z.real()).certify_guess(guess->m.real(), guess->slope.real(), *guess);
}

/// The root among these that is proved to be the law's. On the axis an estimate may stand for a real root.
RootOutcome certify_any(const Equation& equation, const ComplexBall& z, const std::vector<ComplexBall>& roots) {
  Unproved cause = Unproved::wrong_branch;
  for (const ComplexBall& root : roots) {
    RootOutcome outcome = certify_quartic_root(equation, z, root);
    if (std::holds_alternative<ComplexBall>(outcome)) return outcome;
    if (std::get<Unproved>(outcome) == Unproved::not_isolated) cause = Unproved::not_isolated;
    if (z.is_real()) outcome = certify_quartic_root(equation, z, ComplexBall(root.real()));
    if (std::holds_alternative<ComplexBall>(outcome)) return outcome;
  }
  return cause;
}

}  // namespace

const char* describe(Unproved cause) {
  if (cause == Unproved::no_guess) return "no root was found";
  return cause == Unproved::not_isolated ? "the root could not be isolated" : "the root's branch could not be proved";
}

RootOutcome certify_quartic_root(const Equation& equation, const ComplexBall& z, const ComplexBall& centre) {
  if (!z.is_real() || !centre.is_real()) return RootProver(equation, z).certify(centre.midpoint());
  return RootProver(equation, z.real()).certify(centre.real().midpoint());
}

RootOutcome enclose_quartic_root(const Equation& equation, const ComplexBall& z) {
  // The descent needs a step for every few bits by which roots crowd together, so beyond this it is the last resort.
  constexpr int most_descent_bits = 256;
  RootOutcome outcome = certify_guess(equation, z, guess_in_double(equation, z));
  for (int bits = 64; std::holds_alternative<Unproved>(outcome) && bits < z.bits();) {
    check_interrupt();
    bits = std::min(4 * bits, z.bits());
    if (bits > most_descent_bits) {
      const std::vector<ComplexBall> roots = guess_all_roots(equation, z);
      if (!roots.empty()) return certify_any(equation, z, roots);
    }
    outcome = certify_guess(equation, z, guess_in_mpfr(equation, z, bits));
  }
  return outcome;
}

ComplexBall enclose_quartic_range(const Equation& equation, const ComplexBall& range, const ComplexBall& known) {
  if (!range.is_nonzero() || !known.is_finite()) return ComplexBall::indeterminate();
  const ComplexBall centre = known.midpoint();
  const BallPolynomial about_centre =
      convert<BallPolynomial>(equation).value_at(BallPolynomial::variable() + centre, BallPolynomial(1 / range));
  const Ball least = abs(known - centre) + ldexp(abs(centre), -centre.bits());
  const std::optional<Ball> radius = about_centre.root_free_circle(least);
  return radius ? centre.widened(*radius) : ComplexBall::indeterminate();
}

}  // namespace rmtcert::detail
