#include "laws/covariance/edge_search.hpp"

namespace rmtcert::detail::covariance {
namespace {

/// The march along one flank. Positions are s = direction times kappa, so that it always goes up.
class March {
 public:
  March(const SampleEquation& sample, const Flank& flank, int bits)
      : sample_(sample), direction_(flank.direction), bits_(bits), n_(sample.n(), bits), own_(pole_of(flank.group)) {
    const std::size_t next = direction_ > 0 ? flank.group - 1 : flank.group + 1;
    if (next < sample.groups().size()) next_ = pole_of(next);  // an index below 0 wraps, and fails too
  }

  [[nodiscard]] EdgeProof run() const { return run_from(own_.position + own_.reach); }

  [[nodiscard]] EdgeProof run_from(const Ball& start) const {
    EdgeProof proof;
    Ball position = lower_end(start);
    for (int step = 0; step < 4 * bits_; ++step) {
      if (next_ && is_less(next_->position - next_->reach, position) == Truth::yes) return {Truth::no};
      const Ball distance = distance_to_poles(position);
      if (!distance.is_positive()) break;
      const Ball kappa = (direction_ * position).at_bits(bits_);
      const std::vector<Ball> sums = sample_.sums().enclose(kappa, {df1_term, df2_term, Term{2, 3}});
      const Ball& df2 = sums[1];
      const Ball fall = direction_ * sums[2];  // half the rate at which df2 falls
      if (!df2.is_finite() || !fall.is_finite()) break;
      if (prove_root(proof, position, distance, sums[0], df2, fall) || is_less(n_, df2) != Truth::yes) break;
      const Ball steepest = upper_end(fall);
      if (!steepest.is_positive()) return {Truth::no};
      const Ball next = lower_end(position + df2 * (sqrt(df2 / n_) - 1) / steepest);
      if (is_less(position, next) != Truth::yes) break;
      position = step < patient_steps ? next : leap_from(next);
    }
    return proof;
  }

 private:
  static constexpr int patient_steps = 8;

  struct Pole {
    Ball position;
    Ball reach;  ///< within this distance its own term exceeds n
  };

  [[nodiscard]] Pole pole_of(std::size_t group) const {
    const Ball eigenvalue = sample_.eigenvalue(group, bits_);
    return {-direction_ * eigenvalue, eigenvalue * sqrt(Ball(sample_.groups()[group].multiplicity, bits_) / n_)};
  }

  [[nodiscard]] Ball distance_to_poles(const Ball& position) const {
    const Ball behind = position - own_.position;
    return lower_end(next_ ? min(behind, next_->position - position) : behind);
  }

  /// Between eigenvalues that are many decades apart, a Newton step only multiplies the distance from the pole by a
  /// constant. df2 is convex, so a farther point where it is still above n and falling has passed no root either.
  [[nodiscard]] Ball leap_from(Ball position) const {
    for (long doublings = 1;; doublings *= 2) {
      const Ball trial = lower_end(own_.position + ldexp(position - own_.position, doublings));
      if (is_less(position, trial) != Truth::yes || !distance_to_poles(trial).is_positive()) return position;
      const std::vector<Ball> sums = sample_.sums().enclose(direction_ * trial, {df2_term, Term{2, 3}});
      if (is_less(n_, sums[0]) != Truth::yes || !(direction_ * sums[1]).is_positive()) return position;
      position = trial;
    }
  }

  /// Interval Newton. The terms of S(2, 3) add up in magnitude to at most df2 / distance, and within a radius of
  /// distance / 8 each changes by at most 4 radius / distance of itself, which bounds the slope with no further sum.
  /// Returns true once x is as narrow as the precision allows.
  bool prove_root(EdgeProof& proof, const Ball& position, const Ball& distance, const Ball& df1, const Ball& df2,
                  const Ball& fall) const {
    const Ball radius = upper_end(abs((df2 - n_) / fall) + ldexp(distance + abs(position), 4 - bits_));
    if (is_less(8 * radius, distance) != Truth::yes) return false;
    const Ball fall_nearby = fall.widened(4 * radius * df2 / (distance * distance));
    const Ball shift = (df2 - n_) / (2 * fall_nearby);
    // The test is on the ball as rounded, so that it too holds no other root.
    const Ball root = position + shift;
    if (!fall_nearby.is_positive() || is_less(abs(root - position), radius) != Truth::yes) return false;
    // Taylor's theorem, with gamma' = 1 - df2 / n and gamma'' = 2 S(2, 3) / n.
    const Ball gamma = position * (1 - df1 / n_);
    const Ball change = shift * (n_ - df2 + fall_nearby * shift) / n_;
    proof = {Truth::yes, direction_ * root, -direction_ * (gamma + change), lower_end(root)};
    return is_less(change.radius(), 16 * (gamma.radius() + ldexp(abs(gamma), -bits_))) == Truth::yes;
  }

  const SampleEquation& sample_;
  int direction_;
  int bits_;
  Ball n_;
  Pole own_;
  std::optional<Pole> next_;
};

}  // namespace

EdgeProof certify_edge(const SampleEquation& sample, const Flank& flank, int bits) {
  return March(sample, flank, bits).run();
}

EdgeProof refine_edge(const SampleEquation& sample, const Flank& flank, const EdgeProof& proof, int bits) {
  EdgeProof best = proof;
  for (const int step_bits : precision_ladder(bits)) {
    if (step_bits <= best.start.bits()) continue;
    EdgeProof next = March(sample, flank, step_bits).run_from(best.start.at_bits(step_bits));
    if (next.exists == Truth::yes) best = std::move(next);
  }
  return best;
}

// Between the two poles each greater eigenvalue adds more than 1 to df2, and a / s^2 + b / (width - s)^2 is at
// least 8 sqrt(a b) / width^2.
bool is_plainly_without_gap(const SampleEquation& sample, std::size_t group, int bits) {
  if (sample.count_from(group + 1) >= sample.n()) return true;
  const Ball lower = sample.eigenvalue(group, bits);
  const Ball upper = sample.eigenvalue(group + 1, bits);
  const Ball copies(sample.groups()[group].multiplicity * sample.groups()[group + 1].multiplicity, bits);
  const Ball room(sample.n() - sample.count_from(group + 2), bits);
  return is_less(room * (upper - lower) * (upper - lower), 8 * sqrt(copies) * lower * upper) == Truth::yes;
}

}  // namespace rmtcert::detail::covariance
