#include "ridge/filter_inputs.hpp"

#include "population/spectrum_data.hpp"

namespace rmtcert::detail {
namespace {

FastList label_list(const Target& target, std::size_t size) {
  if (target.decay) return FastList(fast_power_law(size, *target.decay));
  if (target.vector.exact() != nullptr) return FastList(*target.vector.exact());
  const std::vector<Ball> balls = target.vector.enclose(fast_value_bits);
  return {size, [&](std::size_t entry) { return FastValue::of(balls.at(entry)); }};
}

}  // namespace

fast::LabelNumbers FastInputs::labels_with(fast::Column vector) const {
  const Target& target = target_.value();
  const SpectrumSummary& counts = spectrum().data().summary();
  return {target.form,
          vector,
          FastValue::of(target.total),
          FastValue::of(target.noise_or_zero()),
          FastValue::exactly(0),
          target.form == LabelForm::linear || (target.form == LabelForm::power && counts.rank == counts.dimension)};
}

const fast::InputNumbers& FastInputs::list_at(Stage stage, bool with_labels) const {
  if (stage == Stage::nonzero && spectrum().rank() == spectrum().dimension()) stage = Stage::given;
  const auto make = [&] {
    auto made = std::make_unique<OwnedInputs>();
    if (stage == Stage::binned) {
      merge_into_bins(list_at(Stage::nonzero, with_labels), instructions(), *made);
    } else if (stage == Stage::nonzero) {
      drop_zeros(list_at(Stage::given, with_labels), *made);
    } else {
      if (with_labels) made->labels = label_list(target_.value(), spectrum().size());
      made->numbers = {list_.numbers(), with_labels ? labels_with(made->labels.column()) : fast::LabelNumbers()};
    }
    return made;
  };
  return lists_.get({stage, with_labels}, make)->numbers;
}

std::optional<FastValue> FastInputs::rank() const {
  return spectrum().data().has_endless_rank() ? std::nullopt : std::optional(FastValue::of(spectrum().rank()));
}

const fast::InputNumbers* FastInputs::listed(bool with_labels) const {
  return list_.takes(0) ? &list_at(Stage::given, with_labels) : nullptr;
}

const fast::InputNumbers* FastInputs::summed(const Demand& demand) const {
  constexpr std::size_t least_binned = 4096;  // a shorter list seldom has crowded bins
  constexpr std::size_t roots_per_binning = 4;
  const bool with_labels = demand.with_labels;
  const std::optional<Rational> decay = with_labels ? target_.value().decay : std::nullopt;
  // Neither a rule nor bins hold at a negative kappa.
  const bool is_positive =
      !demand.may_go_below_zero || spectrum().data().has_rank_above(Rational::from_double(demand.samples));
  const std::optional<int> panels = is_positive && (decay || !with_labels)
                                        ? PowerLawRule::panels_for(spectrum(), decay, demand.samples)
                                        : std::nullopt;
  if (panels) {
    const auto make = [&] {
      auto made = std::make_unique<Rule>(Rule{PowerLawRule(spectrum(), decay, *panels)});
      made->numbers = {made->nodes.numbers(), with_labels ? labels_with(made->nodes.powers()) : fast::LabelNumbers()};
      return made;
    };
    return &rules_.get({*panels, with_labels}, make)->numbers;
  }
  if (!list_.takes(is_positive ? 0 : demand.roots)) return nullptr;
  if (spectrum().size() < least_binned) return &list_at(Stage::nonzero, with_labels);
  return &list_at(is_positive && (roots_ += demand.roots) >= roots_per_binning ? Stage::binned : Stage::given,
                  with_labels);
}

}  // namespace rmtcert::detail
