#include "laws/matrix/numbers.hpp"

#include "laws/matrix/compression.hpp"

namespace rmtcert::detail::matrix {
namespace {

/// The solver multiplies several numbers together, so each stays within this many binary orders of 1.
constexpr double double_range = 200;
/// With this many classes the solver's descent is quick, and ends near enough for Newton's method on them all.
constexpr std::size_t coarse_classes = 64;

std::vector<Rough> rounded_all(const std::vector<ComplexBall>& balls, bool& fits) {
  std::vector<Rough> values;
  for (const ComplexBall& ball : balls) {
    fits = fits && (ball.is_finite() && (!ball.is_nonzero() || std::abs(log_size(ball)) < double_range));
    values.push_back(to_rough(ball));
  }
  return values;
}

/// Replaces runs of neighbouring classes by their means.
std::vector<ClassTerm<Rough>> coarsened(const std::vector<ClassTerm<Rough>>& terms) {
  std::vector<ClassTerm<Rough>> runs;
  for (std::size_t k = 0; k < terms.size(); ++k) {
    if (runs.size() <= k * coarse_classes / terms.size()) runs.push_back({0, terms[k].means});
    ClassTerm<Rough>& run = runs.back();
    run.weight += terms[k].weight;
    for (std::size_t j = 0; j < run.means.size(); ++j) {
      run.means[j] += (terms[k].means[j] - run.means[j]) * (terms[k].weight.real() / run.weight.real());
    }
  }
  return runs;
}

}  // namespace

DysonEquation::DysonEquation(Algebra algebra, Pencil pencil)
    : algebra_(std::move(algebra)),
      pencil_(std::move(pencil)),
      layout_(algebra_, pencil_),
      height_bits_(algebra_.height_bits()) {}

const Equation<ComplexBall>& DysonEquation::enclosed(int bits) const {
  return enclosed_.get(bits, [&] {
    Equation<ComplexBall> equation{&layout_};
    for (const Block& block : layout_.blocks) {
      BlockNumbers<ComplexBall>& numbers = equation.numbers.emplace_back();
      numbers.coefficients = algebra_.enclose(block.coefficients, block.classes[0], bits);
      for (const Class& each : block.classes) {
        check_interrupt();
        numbers.terms.push_back(
            {ComplexBall(Ball(each.size / block.size, bits)), algebra_.enclose(block.means, each, bits)});
      }
      compress(algebra_, block, bits, numbers);
      numbers.table = bits > most_lane_bits ? enclosed(most_lane_bits).numbers[equation.numbers.size() - 1].table
                                            : class_table(block, numbers);
    }
    return equation;
  });
}

const std::vector<Equation<Rough>>& DysonEquation::rounded() const {
  return rounded_.get(0, [&] {
    constexpr int source_bits = 128;  // the precision of a first attempt, so that its numbers are shared
    Equation<Rough> exact{&layout_};
    bool fits = true;
    for (const BlockNumbers<ComplexBall>& balls : enclosed(source_bits).numbers) {
      BlockNumbers<Rough>& numbers =
          exact.numbers.emplace_back(BlockNumbers<Rough>{rounded_all(balls.coefficients, fits)});
      numbers.table = balls.table;
      for (const auto& [weight, means] : balls.terms)
        numbers.terms.push_back({to_rough(weight), rounded_all(means, fits)});
    }
    if (!fits) return std::vector<Equation<Rough>>();
    Equation<Rough> coarse = exact;
    bool is_coarser = false;
    for (BlockNumbers<Rough>& numbers : coarse.numbers) {
      if (numbers.terms.size() <= 4 * coarse_classes) continue;
      numbers.terms = coarsened(numbers.terms);
      numbers.table = nullptr;
      is_coarser = true;
    }
    return is_coarser ? std::vector{std::move(coarse), std::move(exact)} : std::vector{std::move(exact)};
  });
}

}  // namespace rmtcert::detail::matrix
