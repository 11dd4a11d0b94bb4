#include "laws/matrix/compression.hpp"

#include <algorithm>

#include "expression/evaluator.hpp"
#include "numeric/memo.hpp"

namespace rmtcert::detail::matrix {
namespace {

using Terms = std::vector<ClassTerm<ComplexBall>>;

/// log2 of rho, the bits that each point gains. A larger ellipse needs fewer points, but shorter runs.
constexpr int bits_per_point = 3;
/// Below this many classes the plain sum is as quick.
constexpr std::size_t fewest_classes = 200;

class ClassTree {
 public:
  ClassTree(const Algebra& algebra, const Block& block, int bits, Terms terms)
      : algebra_(algebra), block_(block), diagonal_(*block.diagonals.begin()), bits_(bits), terms_(std::move(terms)) {}

  void add(const Summand<ComplexBall>& summand, std::vector<ComplexBall>& total, std::size_t first, std::size_t last,
           int points) const {
    if (last - first <= static_cast<std::size_t>(points)) {
      return add_terms<ComplexBall>(std::span(terms_).subspan(first, last - first), summand, total);
    }
    const Run& run = runs_.get({first, last}, [&] { return run_of(first, last); });
    std::vector<ComplexBall> range(total.size());
    const auto is_finite = [](const ComplexBall& x) { return x.is_finite(); };
    const bool has_means = std::all_of(run.means.begin(), run.means.end(), is_finite);
    if (has_means) summand(run.means, range);
    if (!has_means || !std::all_of(range.begin(), range.end(), is_finite)) {
      add(summand, total, first, run.cut, points);
      add(summand, total, run.cut, last, points);
      return;
    }
    add_terms<ComplexBall>(rules_.get({first, last, points}, [&] { return rule_of(run, first, last, points); }),
                           summand, total);
    const Ball factor = ldexp(4 * run.weight, bits_per_point * (1 - points)) / ((1 << bits_per_point) - 1);
    for (std::size_t k = 0; k < total.size(); ++k) {
      total[k] = total[k].widened(factor * (range[k].real().radius() + range[k].imag().radius()));
    }
  }

 private:
  /// The classes from one to another, whose values fill centre +- radius.
  struct Run {
    Rational centre;
    Rational radius;
    Ball weight;
    std::size_t cut;                 ///< the first class above the centre
    std::vector<ComplexBall> means;  ///< on a box about the ellipse; not finite unless they are analytic there
  };

  [[nodiscard]] const Rational& value(std::size_t k) const { return *block_.classes[k].variables[diagonal_].exact(); }

  [[nodiscard]] Run run_of(std::size_t first, std::size_t last) const {
    Run run{(value(first) + value(last - 1)) / 2, (value(last - 1) - value(first)) / 2, 0, first};
    for (std::size_t k = first; k < last; ++k) {
      run.weight += terms_[k].weight.real();
      if (value(k) <= run.centre) run.cut = k + 1;
    }
    std::vector<ComplexBall> variables;
    for (const Real& known : block_.classes[0].variables) variables.emplace_back(known.enclose(bits_));
    const Rational rho = 1 << bits_per_point;
    variables[diagonal_] = ComplexBall(Ball(run.centre, bits_)).widened(Ball(run.radius * (rho + 1 / rho) / 2, bits_));
    expression::Evaluator<ComplexBall> evaluate(algebra_.nodes, bits_);
    for (const Fixed& mean : block_.means) {
      run.means.push_back(evaluate(mean.re, variables) + ComplexBall(0, 1) * evaluate(mean.im, variables));
    }
    return run;
  }

  /// The Chebyshev points, with the weights that sum an interpolant over the classes.
  [[nodiscard]] Terms rule_of(const Run& run, std::size_t first, std::size_t last, int points) const {
    const int bits = bits_ + 2 * points;  // in balls the recurrence loses more than a bit at each step
    const int degree = points - 1;
    std::vector<Ball> moments(points);  // of the Chebyshev polynomials
    for (std::size_t k = first; k < last; ++k) {
      check_interrupt();
      const Ball t((value(k) - run.centre) / run.radius, bits);
      const Ball twice = ldexp(t, 1);
      Ball current(block_.classes[k].size / block_.size, bits);
      Ball previous = current * t;
      for (Ball& moment : moments) {
        moment += current;
        previous = std::exchange(current, twice * current - previous);
      }
    }
    std::vector<Ball> cosines;
    for (int k = 0; k < 2 * degree; ++k) cosines.push_back(Ball(Rational(k, degree), bits).map(arb_cos_pi));
    const auto halved_at_ends = [degree](int k, const Ball& x) { return ldexp(x, k % degree == 0 ? -1 : 0); };
    Terms rule;
    Class where = block_.classes[0];
    for (int j = 0; j < points; ++j) {
      Ball weight;
      for (int k = 0; k < points; ++k) weight += halved_at_ends(k, moments[k] * cosines[j * k % (2 * degree)]);
      const Ball point = Ball(run.centre, bits) + Ball(run.radius, bits) * cosines[j];
      where.variables[diagonal_] = Real::computed([point](int) { return point; });
      rule.push_back({ComplexBall(halved_at_ends(j, 2 * weight / degree)).at_bits(bits_),
                      algebra_.enclose(block_.means, where, bits_)});
    }
    return rule;
  }

  const Algebra& algebra_;
  const Block& block_;
  int diagonal_;
  int bits_;
  Terms terms_;
  Memo<Run, std::pair<std::size_t, std::size_t>> runs_;
  Memo<Terms, std::tuple<std::size_t, std::size_t, int>> rules_;
};

}  // namespace

void compress(const Algebra& algebra, const Block& block, int bits, BlockNumbers<ComplexBall>& numbers) {
  const std::size_t count = block.classes.size();
  if (block.diagonals.size() != 1 || count < fewest_classes) return;
  // Rational values ascend, and come before any others.
  if (block.classes.back().variables[*block.diagonals.begin()].exact() == nullptr) return;
  const auto tree = std::make_shared<const ClassTree>(algebra, block, bits, numbers.terms);
  numbers.quick_average = [tree, count](const Summand<ComplexBall>& summand, std::vector<ComplexBall>& total,
                                        int goal) {
    constexpr int guard_bits = 52;  // of the working precision, which a certificate does not deliver in any case
    tree->add(summand, total, 0, count, std::max(goal - guard_bits, goal / 2) / bits_per_point + 2);
  };
}

}  // namespace rmtcert::detail::matrix
