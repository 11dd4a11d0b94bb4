#include "ridge/feature_model.hpp"

#include <fmt/core.h>

#include "population/spectrum_data.hpp"
#include "population/trace.hpp"
#include "ridge/error.hpp"
#include "ridge/filter.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

[[noreturn]] void refuse_resolvent() {
  throw InputError("the resolvent of random features depends on their weights, so it has no entries to give");
}

// The models of a sweep over the width share these two.

const Real& input_trace(const RidgeModel& inputs) {
  return inputs.kept_trace.get(0, [&] { return inputs.trace(); });
}

const std::string& input_modes(const RidgeModel& inputs) {
  return inputs.effective_modes.get(0, [&] { return roughly(estimate_modes(inputs.approximate_spectrum())); });
}

class FeatureModel final : public RidgeModel {
 public:
  FeatureModel(RidgeModelPointer inputs, FeatureMap map, std::string description)
      : RidgeModel(inputs->has_target() ? std::optional(inputs->target()) : std::nullopt),
        inputs_(std::move(inputs)),
        map_(std::move(map)),
        description_(std::move(description)) {
    if (const std::shared_ptr<const RidgeFilter> of_inputs = inputs_->filter()) {
      // A sum over the inputs waits until the filter is used.
      const Real trace = Real::computed([model = inputs_](int bits) { return input_trace(*model).enclose(bits); });
      filter_ = std::make_shared<RidgeFilter>(*of_inputs, map_, trace);
    }
  }

  [[nodiscard]] std::unique_ptr<ErrorCurve> curve(const Real&, const Real&, int bits) const override {
    return make_feature_curve(*inputs_, map_, bits);
  }
  [[nodiscard]] const ExactCurve* exact_curve() const override { return nullptr; }
  [[nodiscard]] std::shared_ptr<const RidgeFilter> filter() const override { return filter_; }
  [[nodiscard]] bool has_impossible_labels() const override { return inputs_->has_impossible_labels(); }

  [[nodiscard]] std::optional<IsotropicTarget> isotropic_target() const override {
    const std::optional<IsotropicTarget> inputs = inputs_->isotropic_target();
    if (inputs && inputs->power.is_zero()) return inputs;
    if (!map_.zeta.is_zero()) return std::nullopt;
    const auto whole = [this](int bits) { return curve(1, 1, bits)->signal(Enclosure::exactly(1, bits)).ball; };
    return IsotropicTarget{0, Real::computed(whole) + target().noise_or_zero()};
  }

  [[nodiscard]] bool is_zero() const override { return false; }
  [[nodiscard]] Rational dimension() const override { return map_.width; }
  [[nodiscard]] Layout layout() const override { refuse_resolvent(); }
  [[nodiscard]] std::size_t size() const override { refuse_resolvent(); }
  [[nodiscard]] ResolventEntries resolvent(const Real&, const Real&, int) const override { refuse_resolvent(); }
  [[nodiscard]] RationalFunction exact_inverse(std::size_t, std::size_t) const override { refuse_resolvent(); }

  /// The mean eigenvalue, as often as the rank.
  [[nodiscard]] Spectrum approximate_spectrum() const override {
    const Ball eta = (map_.zeta + map_.delta).enclose(Ball::default_bits);
    const Spectrum inputs = inputs_->approximate_spectrum();
    const bool is_full = !map_.delta.is_zero() || inputs.data().has_rank_above(map_.width);
    return Spectrum({eta.is_finite() ? eta.midpoint().lower() : 1}, {is_full ? ceil(map_.width) : inputs.rank()});
  }

  [[nodiscard]] std::vector<std::string> notes() const override {
    std::vector<std::string> notes = inputs_->notes();
    notes.push_back("The population and the labels are those of the inputs u. The fit is on " + description_ +
                    " Results are averaged over W, and kappa, df1 and df2 are the features'.");
    if (map_.delta.is_zero()) return notes;
    notes.push_back(fmt::format(
        "For a non-linear activation this rests on Gaussian equivalence, which needs |u|^2 to concentrate, and fails "
        "when a few modes dominate. The inputs have {} effective modes, (Tr Sigma)^2 / Tr Sigma^2, which should be "
        "many.",
        input_modes(*inputs_)));
    return notes;
  }

  [[nodiscard]] long input_bits() const override {
    return inputs_->input_bits() + map_.width.height_bits() + map_.zeta.height_bits() + map_.delta.height_bits();
  }

 private:
  RidgeModelPointer inputs_;
  FeatureMap map_;
  std::string description_;
  std::shared_ptr<const RidgeFilter> filter_;
};

void require_features(const RidgeModel& inputs, const Rational& width) {
  if (dynamic_cast<const FeatureModel*>(&inputs) != nullptr) throw InputError("the fit is on random features already");
  if (width.sign() <= 0) throw InputError("`width` must be positive, not " + width.to_string());
  if (inputs.is_zero()) throw InputError("random features need inputs that vary, but the population is zero");
}

}  // namespace

RidgeModelPointer make_feature_model(RidgeModelPointer inputs, const Rational& width, const Rational& eta,
                                     const Rational& zeta) {
  require_features(*inputs, width);
  if (eta.sign() <= 0) throw InputError("`eta` must be positive, not " + eta.to_string());
  if (zeta.sign() < 0 || zeta > eta) throw InputError("`zeta` must be from 0 to `eta`, not " + zeta.to_string());
  return std::make_shared<FeatureModel>(
      std::move(inputs), FeatureMap{width, zeta, eta - zeta},
      "random features sqrt(zeta / Tr Sigma) W u + sqrt(eta - zeta) z, for standard normal W and z.");
}

RidgeModelPointer make_feature_model(RidgeModelPointer inputs, const Rational& width, const Activation& activation,
                                     const Rational& sigma_w) {
  require_features(*inputs, width);
  if (sigma_w.sign() <= 0) throw InputError("`sigma_w` must be positive, not " + sigma_w.to_string());
  if (inputs->layout() == Layout::list && inputs->approximate_spectrum().data().has_endless_entries())
    throw InputError("`activation` needs a finite `p`, which sets the scale of W: without end, give `eta` and `zeta`");
  // The models of a sweep over the width share their integrals.
  const ActivationConstants& constants = inputs->activation_constants.get({activation.text(), sigma_w}, [&] {
    return activation.constants_at(sigma_w * sigma_w / inputs->dimension() * input_trace(*inputs));
  });
  return std::make_shared<FeatureModel>(
      inputs, FeatureMap{width, constants.zeta, constants.delta},
      "centred random features f(W u), where W has normal entries of variance sigma_w^2 / p.");
}

}  // namespace rmtcert::detail
