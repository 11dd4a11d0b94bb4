#include "ridge/dense_inputs.hpp"

#include <numeric>

namespace rmtcert::detail {
namespace {

FastList list_of_balls(const std::vector<Ball>& balls) {
  return {balls.size(), [&](std::size_t entry) { return FastValue::of(balls[entry]); }};
}

/// At least every magnitude in the ball; NaN if there is no such double.
double double_above(const Ball& x) { return magnitude(rough(FastValue::of(x).ball())); }

}  // namespace

std::optional<FastValue> DenseInputs::rank() const {
  const DenseEquation* const equation = equation_();
  if (equation == nullptr) return FastValue();
  const auto count = static_cast<double>(equation->positive_count());
  // Where an eigenvalue may be zero, the count is only an estimate.
  return equation->positive_count() == equation->frame().eigenvalues.size() ? FastValue::exactly(count)
                                                                            : FastValue{count};
}

bool DenseInputs::is_semidefinite() const { return equation_() != nullptr && equation_()->last_pole().is_zero(); }

const fast::InputNumbers* DenseInputs::summed(const Demand& demand) const {
  const auto& made = lists_.get(demand.with_labels, [&] { return make(demand.with_labels); });
  return made ? &made->numbers : nullptr;
}

std::unique_ptr<const OwnedInputs> DenseInputs::make(bool with_labels) const {
  const DenseEquation* const equation = equation_();
  if (equation == nullptr || equation->positive_count() == 0) return nullptr;
  const std::vector<Ball>& eigenvalues = equation->frame().eigenvalues;
  auto made = std::make_unique<OwnedInputs>();
  made->eigenvalues = list_of_balls(eigenvalues);
  made->numbers.spectrum = {.size = eigenvalues.size(),
                            .eigenvalues = made->eigenvalues.column(),
                            .rank = rank().value(),
                            .least = eigenvalues[equation->positive_count() - 1].approximate(),
                            .greatest = eigenvalues.front().approximate(),
                            .mass = std::accumulate(eigenvalues.begin(), eigenvalues.end(), Ball()).approximate(),
                            .pole = FastValue::of(-lower_end(eigenvalues.back()))};
  if (!with_labels) return made;

  const DenseModes& modes = modes_();
  if (!modes.null_weight().is_zero()) return nullptr;
  const Target& target = modes.target();
  made->labels = list_of_balls(modes.weights());
  made->numbers.labels = {
      .form = target.form,
      .vector = made->labels.column(),
      .total = FastValue::of(target.total),
      .noise = FastValue::of(target.noise_or_zero()),
      .null_power = FastValue::exactly(0),
      .vanishes_at_zero = target.form == LabelForm::linear,
      .is_squared = true,
      .perturbation = double_above(equation->frame().distance),
      .whole_weight = double_above(std::accumulate(modes.weights().begin(), modes.weights().end(), Ball()))};
  return made;
}

}  // namespace rmtcert::detail
