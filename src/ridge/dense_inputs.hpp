// A dense covariance as the ridge kernel reads it: balls that hold its eigenvalues, and the labels' weights in a Frame.
#pragma once

#include <functional>

#include "ridge/dense_modes.hpp"
#include "ridge/filter_inputs.hpp"

namespace rmtcert::detail {

/// Nothing is computed until it is needed. Safe on several threads.
class DenseInputs final : public KernelInputs {
 public:
  /// The equation is null if no frame is narrow enough. What they return must outlive this.
  DenseInputs(std::function<const DenseEquation*()> equation, std::function<const DenseModes&()> modes)
      : KernelInputs(fast::Instructions::best), equation_(std::move(equation)), modes_(std::move(modes)) {}

  [[nodiscard]] const fast::InputNumbers* listed(bool /*with_labels*/) const override { return nullptr; }
  [[nodiscard]] const fast::InputNumbers* summed(const Demand& demand) const override;
  [[nodiscard]] std::optional<FastValue> rank() const override;
  [[nodiscard]] bool is_semidefinite() const override;

 private:
  [[nodiscard]] std::unique_ptr<const OwnedInputs> make(bool with_labels) const;

  std::function<const DenseEquation*()> equation_;
  std::function<const DenseModes&()> modes_;
  Memo<std::unique_ptr<const OwnedInputs>, bool> lists_;
};

}  // namespace rmtcert::detail
