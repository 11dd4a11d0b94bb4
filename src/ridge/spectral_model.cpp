// A population given by its eigenvalues. Every term is one of the weighted sums S(a, k) of SpectralSums.
#include <algorithm>

#include "numeric/memo.hpp"
#include "numeric/supervision.hpp"
#include "population/ridge_map.hpp"
#include "population/trace.hpp"
#include "ridge/filter.hpp"
#include "ridge/model.hpp"

namespace rmtcert::detail {
namespace {

using Form = Target::Form;

/// A longer exact sum of the signal is given up.
constexpr long most_exact_bits = 1 << 16;

/// The weight of each entry: v_i in the power form, and v_i^2 in the others.
SpectralSums::Weight weight_of(const Target& target) {
  const auto enclosed = std::make_shared<Memo<std::vector<Ball>>>();
  return [vector = target.vector, form = target.form, enclosed](std::size_t entry, int bits) {
    const Ball value = vector.exact() != nullptr ? vector.exact()->enclose(entry, bits)
                                                 : enclosed->get(bits, [&] { return vector.enclose(bits); })[entry];
    return form == Form::power ? value : value * value;
  };
}

class SpectralModel final : public RidgeModel {
 public:
  SpectralModel(const Spectrum& spectrum, std::optional<Target> labels, Layout layout, std::vector<std::string> notes)
      : RidgeModel(std::move(labels)), equation_(spectrum), layout_(layout), notes_(std::move(notes)) {
    for (std::string& note : equation_.notes()) notes_.push_back(std::move(note));
    if (has_target())
      weighted_ =
          target().decay ? SpectralSums(spectrum, *target().decay) : SpectralSums(spectrum, weight_of(target()));
    filter_ = std::make_shared<RidgeFilter>(spectrum, has_target() ? std::optional(target()) : std::nullopt);
    input_bits_ = equation_.input_bits() + (has_target() ? target().input_bits() : 0);
  }

  [[nodiscard]] std::unique_ptr<ErrorCurve> curve(const Real&, const Real&, int bits) const override;

  [[nodiscard]] const ExactCurve* exact_curve() const override {
    const auto& curve = exact_.get(0, [&] { return exact_curve_of(spectrum(), has_target() ? &target() : nullptr); });
    return curve ? &*curve : nullptr;
  }

  [[nodiscard]] std::optional<IsotropicTarget> isotropic_target() const override {
    return isotropic_.get(0, [&] { return find_isotropy(); });
  }

  [[nodiscard]] bool is_zero() const override { return !spectrum().data().has_rank_above(0); }
  [[nodiscard]] bool is_given_by_modes() const override { return true; }
  [[nodiscard]] Rational dimension() const override { return spectrum().dimension(); }
  [[nodiscard]] Real trace() const override { return trace_of(spectrum()); }

  [[nodiscard]] Quantity kappa_quantity(RidgeCoordinate coordinate) const override {
    return detail::kappa_quantity(equation_, coordinate, filter_of(filter_, &RidgeFilter::kappa, coordinate));
  }
  [[nodiscard]] std::shared_ptr<const RidgeFilter> filter() const override { return filter_; }

  [[nodiscard]] Layout layout() const override { return layout_; }
  [[nodiscard]] std::size_t size() const override { return spectrum().size(); }
  [[nodiscard]] ResolventEntries resolvent(const Real& n, const Real& gamma, int bits) const override;
  [[nodiscard]] RationalFunction exact_inverse(std::size_t row, std::size_t column) const override {
    return {row == column ? 1 : 0, Polynomial::variable() + *spectrum().eigenvalue(row).exact()};
  }

  [[nodiscard]] Spectrum approximate_spectrum() const override { return spectrum(); }
  [[nodiscard]] std::vector<std::string> notes() const override { return notes_; }
  [[nodiscard]] long input_bits() const override { return input_bits_; }

 private:
  class Curve;

  [[nodiscard]] const Spectrum& spectrum() const { return equation_.spectrum(); }
  /// The signal at kappa = 0, if it is finite and can be summed exactly.
  [[nodiscard]] const std::optional<Rational>& signal_at_zero() const {
    return at_zero_.get(0, [&] { return sum_signal_at_zero(); });
  }
  [[nodiscard]] std::optional<Rational> sum_signal_at_zero() const;
  [[nodiscard]] std::optional<IsotropicTarget> find_isotropy() const;

  KappaEquation equation_;
  Layout layout_;
  std::vector<std::string> notes_;
  std::optional<SpectralSums> weighted_;
  std::shared_ptr<const RidgeFilter> filter_;
  long input_bits_ = 0;
  Memo<std::optional<Rational>> at_zero_;
  Memo<std::optional<ExactCurve>> exact_;
  Memo<std::optional<IsotropicTarget>> isotropic_;
};

class SpectralModel::Curve final : public ErrorCurve {
 public:
  Curve(const SpectralModel& model, int bits) : model_(model), bits_(bits) {}

  [[nodiscard]] KappaRoot root(const Real& n, const Real& gamma) const override {
    return model_.equation_.certify(n, gamma, bits_);
  }

  [[nodiscard]] Enclosure signal(const Enclosure& kappa) const override {
    if (kappa.ball.is_zero()) {
      if (const auto& exact = model_.signal_at_zero()) return Enclosure::exactly(*exact, bits_);
      const bool is_unbounded =
          model_.target().form == Form::general && model_.weighted_->null_weight(bits_).is_positive();
      if (is_unbounded) return Enclosure::infinite(-1);
    }
    return Enclosure::of(label_terms(kappa.ball.at_bits(bits_), false).signal);
  }

  [[nodiscard]] CurveTerms terms(const Rational& n, const Ball& kappa) const override {
    const std::vector<Ball> sums =
        model_.equation_.sums().enclose(kappa.at_bits(bits_), {{1, 1}, {2, 2}, {2, 3}, {2, 4}});
    const Ball samples(n, bits_);
    CurveTerms terms{.ratio = 1 - sums[0] / samples, .slope = 1 - sums[1] / samples, .z3 = sums[2], .z4 = sums[3]};
    if (!model_.has_target()) return terms;
    const LabelTerms whole = label_terms(kappa.at_bits(bits_), true);
    terms.falling = falling_terms(kappa);
    terms.rising = {whole.signal - terms.falling.signal, whole.t3 - terms.falling.t3, whole.t4 - terms.falling.t4,
                    whole.t2};
    return terms;
  }

  [[nodiscard]] Ball ratio(const Ball& n, const Ball& kappa) const override {
    return 1 - model_.equation_.sums().enclose(kappa, {df1_term}).front() / n;
  }
  [[nodiscard]] Ball trace() const override {
    return model_.equation_.sums().enclose(scale().at_bits(bits_), {{1, 0}}).front();
  }

  [[nodiscard]] Ball last_pole() const override { return -model_.spectrum().data().summary().least.enclose(bits_); }

  [[nodiscard]] Ball scale() const override { return model_.spectrum().data().summary().greatest.enclose(bits_); }

 private:
  [[nodiscard]] LabelTerms label_terms(const Ball& kappa, bool with_derivatives) const {
    const Form form = model_.target().form;
    const int power = form == Form::linear  ? 2
                      : form == Form::power ? 1
                                            : 0;  // c_i^2 is the weight times lambda_i^power
    std::vector<Term> wanted{{std::max(power - 1, 0), 2}};
    if (with_derivatives) wanted.insert(wanted.end(), {{power, 3}, {power, 4}, {power, 2}});
    if (form == Form::general) wanted.push_back({0, 1});
    const std::vector<Ball> sums = model_.weighted_->enclose(kappa, wanted);

    LabelTerms terms;
    if (with_derivatives) terms = {.t3 = sums[1], .t4 = sums[2], .t2 = sums[3]};
    const Ball null_weight = form == Form::linear ? Ball() : model_.weighted_->null_weight(bits_);
    const bool is_general = form == Form::general;
    terms.signal =
        list_signal(form, model_.target().total.enclose(bits_), kappa, is_general ? sums.back() : sums[0], sums[0]);
    if (!is_general) {
      terms.signal += null_weight;
      return terms;
    }
    return with_null_weight(std::move(terms), null_weight, kappa);
  }

  [[nodiscard]] LabelTerms falling_terms(const Ball& kappa) const {
    LabelTerms terms;
    const Spectrum& spectrum = model_.spectrum();
    if (model_.target().form != Form::power || spectrum.negative_count().is_zero()) return terms;
    for (const std::size_t entry : spectrum.data().order()) {
      if (spectrum.data().sign(entry) > 0) break;
      const Ball eigenvalue = spectrum.enclose(entry, bits_);
      const Ball inverse = 1 / (eigenvalue + kappa);
      const Target& labels = model_.target();
      const Ball weight = labels.decay ? power_law_entry(entry, *labels.decay, bits_)
                                       : Ball(spectrum.multiplicity(entry) * (*labels.vector.exact())[entry], bits_);
      const Ball second = weight * eigenvalue * inverse * inverse;
      terms.signal -= second * (eigenvalue + 2 * kappa);
      terms.t3 += second * inverse;
      terms.t4 += second * inverse * inverse;
    }
    return terms;
  }

  const SpectralModel& model_;
  int bits_;
};

std::unique_ptr<ErrorCurve> SpectralModel::curve(const Real&, const Real&, int bits) const {
  return std::make_unique<Curve>(*this, bits);
}

ResolventEntries SpectralModel::resolvent(const Real& n, const Real& gamma, int bits) const {
  return [=, this, root = equation_.certify(n, gamma, bits)](std::size_t row, std::size_t column) {
    if (row != column) return Enclosure::exactly(0, bits);
    if (!root.kappa.ball.is_finite()) return root.kappa;
    if (spectrum().data().sign(row) == 0) return Enclosure::of(1 / gamma, bits);
    return Enclosure::of(1 / (root.ratio.ball * (spectrum().enclose(row, bits) + root.kappa.ball)));
  };
}

std::optional<Rational> SpectralModel::sum_signal_at_zero() const {
  const Target& labels = target();
  const SpectrumSummary& counts = spectrum().data().summary();
  if (labels.form == Form::linear || (labels.form == Form::power && counts.rank == counts.dimension)) return Rational();
  if (labels.vector.exact() == nullptr || labels.total.exact() == nullptr) return std::nullopt;
  Rational sum = *labels.total.exact();
  for (std::size_t entry = 0; entry < spectrum().size(); ++entry) {
    check_interrupt();
    const bool is_null = spectrum().data().sign(entry) == 0;
    if (labels.form == Form::power && !is_null) continue;
    const Rational value = (*labels.vector.exact())[entry];
    if (value.is_zero()) continue;
    if (labels.form == Form::power) {
      sum += spectrum().multiplicity(entry) * value;
    } else {
      const Real eigenvalue = spectrum().eigenvalue(entry);
      if (is_null || eigenvalue.exact() == nullptr) return std::nullopt;
      sum -= spectrum().multiplicity(entry) * value * value / *eigenvalue.exact();
    }
    if (sum.height_bits() > most_exact_bits + 4 * input_bits_) return std::nullopt;
  }
  return sum;
}

std::optional<IsotropicTarget> SpectralModel::find_isotropy() const {
  const Target& labels = target();
  if (const auto& law = spectrum().data().power_law(); law && labels.decay == law->exponent && signal_at_zero())
    return IsotropicTarget{1, *signal_at_zero() + labels.noise_or_zero()};
  if (labels.vector.exact() == nullptr) return std::nullopt;
  std::optional<Rational> common;
  for (std::size_t entry = 0; entry < spectrum().size(); ++entry) {
    check_interrupt();
    if (spectrum().data().sign(entry) == 0) continue;
    Rational power = (*labels.vector.exact())[entry];
    if (labels.form != Form::linear && !power.is_zero()) {
      const Real eigenvalue = spectrum().eigenvalue(entry);
      if (eigenvalue.exact() == nullptr) return std::nullopt;
      power /= *eigenvalue.exact();
    }
    if (labels.form != Form::power) power *= power;
    if (common && *common != power) return std::nullopt;
    common = std::move(power);
  }
  const Rational power = common.value_or(Rational());
  if (power.sign() < 0 || !signal_at_zero()) return std::nullopt;
  return IsotropicTarget{power, *signal_at_zero() + labels.noise_or_zero()};
}

}  // namespace

RidgeModelPointer make_spectral_model(const Spectrum& spectrum, std::optional<Target> target, Layout layout,
                                      std::vector<std::string> notes) {
  return std::make_shared<SpectralModel>(spectrum, std::move(target), layout, std::move(notes));
}

}  // namespace rmtcert::detail
