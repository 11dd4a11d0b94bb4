#include "laws/matrix/solver.hpp"

#include <random>

#include "laws/matrix/descent.hpp"
#include "laws/matrix/sweeps.hpp"

namespace rmtcert::detail::matrix {
namespace {

constexpr int double_bits = 53;
/// The error at which a landing in double stops.
constexpr double double_goal = -46;
/// The first precision of a descent in balls.
constexpr int first_ball_bits = 128;
/// log2 of the largest entry of an inverse in double that may stand for one in balls.
constexpr double worst_rough_condition = 25;

template <class C>
std::vector<ComplexBall> as_balls(const std::vector<C>& values, int bits) {
  std::vector<ComplexBall> balls;
  balls.reserve(values.size() + 1);
  for (const C& value : values) balls.push_back(as_ball(value, bits));
  return balls;
}

/// The inverse gets `inverse_bits`, which is also the precision of its product with the Jacobian.
template <class C, class J>
std::optional<Candidate> candidate_of(const Landing<C>& landing, const std::vector<J>& jacobian, int bits,
                                      int inverse_bits) {
  const std::size_t count = landing.scales.size();
  std::vector<J> inverse(count * count);
  for (std::size_t i = 0; i < count; ++i) inverse[i * count + i] = J(1);
  if (!solve_in_place(jacobian, inverse, count)) return std::nullopt;
  const auto is_large = [](const J& entry) { return log_size(entry) > worst_rough_condition; };
  if (!std::same_as<C, J> && std::ranges::any_of(inverse, is_large)) return std::nullopt;
  Candidate candidate{as_balls(landing.variables, bits), ComplexBallMatrix(count, count, inverse_bits)};
  candidate.unknowns.resize(count);
  for (std::size_t k = 0; k < inverse.size(); ++k) {
    const double exponent = landing.scales[k / count] - landing.scales[k % count];
    candidate.inverse.set(k / count, k % count, shifted(as_ball(inverse[k], inverse_bits), exponent));
  }
  for (const double scale : landing.scales) candidate.sizes.push_back(ldexp(Ball(1), std::lround(scale)));
  return candidate;
}

std::optional<Candidate> candidate_of(const Landing<Rough>& landing, int bits, int /*landing_bits*/) {
  return candidate_of(landing, landing.jacobian, bits, Ball::default_bits);
}

std::optional<Candidate> candidate_of(const Landing<ComplexBall>& landing, int bits, int landing_bits) {
  if (landing.scales.size() >= many_unknowns) {
    std::vector<Rough> jacobian(landing.jacobian.size());
    std::ranges::transform(landing.jacobian, jacobian.begin(), to_rough);
    if (auto candidate = candidate_of(landing, jacobian, bits, Ball::default_bits)) return candidate;
  }
  return candidate_of(landing, landing.jacobian, bits, std::max(landing_bits, Ball::default_bits));
}

class Search {
 public:
  Search(const DysonEquation& equation, const ComplexBall& z)
      : equation_(equation), z_(z), bits_(z.bits()), goal_(centre_goal(bits_)) {
    // A wide ball, such as an interval of x, gains nothing from a better centre.
    is_wide_ = z.accurate_bits() < std::min(bits_ / 2, double_bits - 20);
    if (is_wide_) goal_ = double_goal;
    if (bits_ <= first_ball_bits) goal_ = std::max(goal_, double_goal);
  }

  std::optional<TrueSolution> run() {
    std::optional<Waypoint<ComplexBall>> start;
    const std::vector<Equation<Rough>>& rounded = equation_.rounded();
    const Rough z = to_rough(z_);
    if (equation_.layout().unknown_count >= 2 * many_unknowns && !rounded.empty() && std::isfinite(std::norm(z))) {
      const auto [variables, scales] = sweep_down(rounded[0], z, top_level(rounded[0]));
      const auto landing = Newton(rounded.back(), double_bits).land(variables, scales, double_goal);
      if (landing && is_settled_by(*landing, double_bits)) return std::move(solution_);
      // In a large block rounding leaves a greater error than the steps show.
      if (landing && landing->error <= goal_ && is_settled_by_finer(*landing, double_bits)) return std::move(solution_);
    }
    for (std::size_t k = 0; k < rounded.size() && std::isfinite(std::norm(z)); ++k) {
      Descent<Rough> descent(rounded[k], z, double_bits, std::nullopt);
      const bool is_coarse = k + 1 < rounded.size();
      while (auto landing = descent.next(double_goal)) {
        if (is_coarse)
          landing = Newton(rounded.back(), double_bits).land(landing->variables, landing->scales, double_goal);
        if (landing && is_settled_by(*landing, double_bits)) return std::move(solution_);
        if (is_coarse) break;
      }
      if (!is_coarse) start = carried(descent.last_safe_point(), first_ball_bits);
    }
    for (int bits = std::min(first_ball_bits, bits_);; bits = std::min(2 * bits, bits_)) {
      Descent<ComplexBall> descent(equation_.enclosed(bits), as_ball(z_, bits), bits, carried(start, bits));
      while (auto landing = descent.next(centre_goal(bits))) {
        if (is_settled_by(*landing, bits)) return std::move(solution_);
      }
      if (bits == bits_) return std::nullopt;
      start = descent.last_safe_point();
    }
  }

 private:
  /// Krawczyk's test squares the error of its centre, which so needs half of the bits, less those that are only guards.
  /// With many unknowns its inverse is in double, and the centre needs them all.
  [[nodiscard]] double centre_goal(int bits) const {
    const double half = double_goal + (first_ball_bits - bits) / 2.0;
    return equation_.layout().unknown_count < many_unknowns ? half : std::min(half, -double_goal - bits);
  }

  template <class C>
  static std::optional<Waypoint<ComplexBall>> carried(const std::optional<Waypoint<C>>& point, int bits) {
    if (!point) return std::nullopt;
    return Waypoint<ComplexBall>{as_balls(point->variables, bits),
                                 as_balls(point->rates, bits),
                                 as_balls(point->last_rates, bits),
                                 as_ball(point->last_height, bits),
                                 point->scales,
                                 point->level,
                                 std::max(point->stride, 1.0),
                                 point->condition,
                                 point->steps};
  }

  /// True if the search is over: with a solution, or because going further down would only find this root again.
  template <class C>
  bool is_settled_by(const Landing<C>& landing, int bits) {
    if (landing.error > goal_ && bits < bits_) return is_settled_by_finer(landing, bits);
    const auto candidate = candidate_of(landing, bits_, bits);
    if (!candidate) return false;
    auto outcome = certify_solution(equation_.enclosed(bits_), z_, *candidate);
    if (auto* solution = std::get_if<TrueSolution>(&outcome)) solution_ = std::move(*solution);
    if (solution_ || std::get<Refusal>(outcome) == Refusal::negative) return solution_.has_value();
    // A root that is found again and again at full precision is the true one, and the ball z or the rounding hides it.
    constexpr int most_refusals = 3;
    return (is_wide_ && std::get<Refusal>(outcome) == Refusal::not_isolated) ||
           ((is_wide_ || bits == bits_) && ++refusals_ == most_refusals);
  }

  template <class C>
  bool is_settled_by_finer(const Landing<C>& landing, int bits) {
    const int more = std::min(std::max(2 * bits, first_ball_bits), bits_);
    std::vector<ComplexBall> variables = as_balls(landing.variables, more);
    variables.back() = as_ball(z_, more);
    const auto finer = Newton(equation_.enclosed(more), more, landing.steps)
                           .land(std::move(variables), landing.scales, centre_goal(more));
    return finer && is_settled_by(*finer, more);
  }

  const DysonEquation& equation_;
  const ComplexBall& z_;
  int bits_;
  double goal_;
  bool is_wide_ = false;
  int refusals_ = 0;
  std::optional<TrueSolution> solution_;
};

}  // namespace

std::optional<TrueSolution> enclose_solution(const DysonEquation& equation, const ComplexBall& z) {
  if (!z.is_finite()) return std::nullopt;
  if (WorkLimit::is_set()) return Search(equation, z).run();
  const WorkLimit limit = WorkLimit::for_point(z.bits());
  return Search(equation, z).run();
}

int sufficient_bits(const DysonEquation& equation, long point_bits) {
  // A point is seldom nearer to an edge than its length allows, and the proof needs about four times those bits.
  constexpr long spare_bits = 384;
  return static_cast<int>(
      std::min<long>(spare_bits + 6 * (point_bits + equation.depth_bits()), Accuracy::largest_max_bits));
}

std::vector<Candidate> guess_roots(const DysonEquation& equation, const ComplexBall& z, int starts) {
  constexpr int free_steps = 40;  // of Newton's method with no test of its progress
  constexpr double distinct = 1e-6;
  if (equation.rounded().empty()) return {};
  const Equation<Rough>& rough = equation.rounded().back();
  const std::size_t count = equation.layout().unknown_count;
  std::mt19937_64 engine;  // the same starts every time
  const auto draw = [&] { return std::sinh(std::ldexp(static_cast<double>(engine() >> 11), -51) - 2); };
  std::vector<std::vector<Rough>> found;
  std::vector<Candidate> roots;
  for (int start = 0; start < starts; ++start) {
    std::vector<Rough> u(count + 1, to_rough(z));
    for (std::size_t j = 0; j < count; ++j) u[j] = {draw(), draw()};
    const Newton newton(rough, double_bits);
    for (int step = 0; step < free_steps; ++step) newton.step_blindly(u);
    auto landing = newton.land(std::move(u), std::vector<double>(count), double_goal);
    const auto is_same = [&](const std::vector<Rough>& other) {
      return std::equal(other.begin(), other.end(), landing->variables.begin(),
                        [](Rough a, Rough b) { return std::abs(a - b) < distinct * (1 + std::abs(a)); });
    };
    if (!landing || std::any_of(found.begin(), found.end(), is_same)) continue;
    found.push_back(landing->variables);
    if (auto candidate = candidate_of(*landing, z.bits(), double_bits)) roots.push_back(*std::move(candidate));
  }
  return roots;
}

}  // namespace rmtcert::detail::matrix
