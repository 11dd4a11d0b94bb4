#include "ridge/feature_curve.hpp"

#include "population/kappa_bounds.hpp"
#include "population/spectrum_data.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

struct FeatureSums : FeatureSumsOf<Ball> {
  Ball room;  ///< n1 - DF1
  /// kappa is proved not to be right of -Omega's spectrum.
  bool is_past_pole = false;
};

/// Where the formulas do not apply.
FeatureSums bare_sums(const Ball& df1, const Ball& df2, const Ball& room, const Ball& r, const Ball& nu) {
  return {{df1, df2, r, nu, Ball::indeterminate()}, room};
}

FeatureSums unknown_sums(bool is_past_pole = false) {
  const Ball unknown = Ball::indeterminate();
  return {{unknown, unknown, unknown, unknown, unknown}, unknown, is_past_pole};
}

/// For linear features of rational inputs the error is a rational function of nu, so even a slope of exactly 0 at the
/// origin is no obstacle. True only if the error is finite there, and proved to rise up to `end`.
bool rises_exactly(const ExactCurve& inputs, const Rational& width, const Rational& n, const Ball& end) {
  const RationalFunction nu = RationalFunction::variable();
  const RationalFunction v = Rational(1) - inputs.ratio(width) / inputs.slope(width);
  const RationalFunction df2 = inputs.df2() + width * inputs.slope(width) * v * v;
  RationalFunction slope = ((inputs.noise + inputs.signal + nu * v * inputs.t2) / (n - df2)).derivative();
  while (!slope.is_zero() && slope.at(0) == 0) slope = slope / nu;
  return slope.at(0) > 0 && slope.numerator()(hull(0, end)).is_nonzero();
}

class FeatureCurve final : public ErrorCurve {
 public:
  FeatureCurve(const RidgeModel& model, std::unique_ptr<ErrorCurve> inputs, const FeatureMap& map, int bits)
      : model_(model),
        inputs_(std::move(inputs)),
        width_(map.width),
        n1_(map.width, bits),
        a_(map.zeta.enclose(bits) / inputs_->trace()),
        delta_(map.delta.enclose(bits)),
        eta_(map.zeta.enclose(bits) + delta_),
        bits_(bits) {}

  [[nodiscard]] KappaRoot root(const Real& n, const Real& gamma) const override;

  [[nodiscard]] Enclosure signal(const Enclosure& kappa) const override {
    if (a_.is_zero()) return Enclosure::of(whole_signal());
    const FeatureSums at = sums(kappa.ball);
    if (at.nu.is_zero()) return inputs_->signal(Enclosure::exactly(0, bits_));
    return at.nu.is_finite() ? Enclosure::of(FeatureFormulas<Ball>::signal(at, inputs_->terms(width_, at.nu).rising))
                             : Enclosure();
  }

  [[nodiscard]] CurveTerms terms(const Rational& n, const Ball& kappa) const override;
  [[nodiscard]] Ball ratio(const Ball& n, const Ball& kappa) const override { return values(n, sums(kappa)).ratio; }
  [[nodiscard]] Ball last_pole() const override { return {}; }
  [[nodiscard]] Ball scale() const override {
    return magnitude_bound(delta_ + a_ * (n1_ * inputs_->scale() + inputs_->trace()));
  }
  [[nodiscard]] Ball trace() const override { return n1_ * eta_; }
  [[nodiscard]] std::string limit() const override { return inputs_->limit(); }

  /// At a hard edge the signal is about nu T_2 / 2, and D about 3 nu Z_3 / (2 n).
  [[nodiscard]] Enclosure threshold_bias(int bits) const override {
    if (!has_hard_edge()) return Enclosure::exactly(0, bits);
    const CurveTerms origin = inputs_->terms(width_, Ball::zero(bits_));
    return Enclosure::of(n1_ * origin.rising.t2 / (3 * origin.z3));
  }

  /// Theorem: the hard edge (docs/proofs/ridge.md).
  [[nodiscard]] bool rises_up_to(const Rational& n, const Ball& kappa, const Ball& numerator) const override {
    if (!has_hard_edge()) return false;
    const Ball nu = sums(kappa).nu;
    if (!nu.is_positive()) return false;
    if (const ExactCurve* exact = model_.exact_curve()) return rises_exactly(*exact, width_, n, nu);
    const CurveTerms end = inputs_->terms(width_, nu);
    const Ball z = hull(end.z3, inputs_->terms(width_, Ball::zero(bits_)).z3);
    const Ball r = z / (2 * z);
    const Ball gain = r * r * end.rising.t2 * Ball(n - width_, bits_);
    return is_less(numerator * z * (r * r + 2 * (1 - r) * (1 - r)), gain) == Truth::yes;
  }

 private:
  /// The features are linear, and as many as the inputs' rank, so that Omega's spectrum reaches 0.
  [[nodiscard]] bool has_hard_edge() const { return delta_.is_zero() && inputs_->root(width_, 0).slope.ball.is_zero(); }

  /// The rank of Omega, where it is proved.
  [[nodiscard]] std::optional<Rational> rank() const {
    if (delta_.is_positive()) return width_;
    return delta_.is_zero() ? inputs_->root(width_, 0).df1.exact : std::nullopt;
  }

  /// The signal at kappa = inf, which exceeds that at nu by at most (the largest eigenvalue + 2 nu) T_2.
  [[nodiscard]] Ball whole_signal() const {
    const Ball nu = ldexp(magnitude_bound(inputs_->trace()), bits_).at_bits(bits_);
    const LabelTerms far = inputs_->terms(width_, nu).rising;
    return far.signal.widened(3 * nu * far.t2);
  }

  [[nodiscard]] FeatureFormulas<Ball> formulas() const { return {n1_, a_, delta_}; }
  [[nodiscard]] FeatureSums sums(const Ball& kappa) const;

  [[nodiscard]] RidgeValues<Ball> values(const Ball& n, const FeatureSums& at) const {
    if (at.is_past_pole) return {-1, 0};  // a negative slope says that no root is here or further left
    return {intersection(1 - at.df1 / n, (n - n1_ + at.room) / n), at.room * (1 - at.r) / n};
  }

  const RidgeModel& model_;  ///< of the inputs
  std::unique_ptr<ErrorCurve> inputs_;
  Rational width_;
  Ball n1_;
  Ball a_;
  Ball delta_;
  Ball eta_;
  int bits_;
};

FeatureSums FeatureCurve::sums(const Ball& kappa) const {
  if (a_.is_zero()) {  // Omega = delta I, which is the limit nu = inf
    const Ball shifted = kappa.at_bits(bits_) + delta_;
    const Ball share = delta_ / shifted;
    if (shifted.is_negative()) return unknown_sums(true);
    return bare_sums(n1_ * share, n1_ * share * share, n1_ * kappa / shifted, kappa / shifted, Ball::indeterminate());
  }
  const Ball ridge = formulas().inner_ridge(kappa.at_bits(bits_));
  if (!ridge.is_zero() && !ridge.is_nonzero()) return unknown_sums();
  KappaRoot inner;
  try {
    inner = inputs_->root(width_, ridge.is_zero() ? Real(0) : Real::computed([ridge](int) { return ridge; }));
  } catch (const InputError&) {
    if (!ridge.is_negative()) throw;
    return unknown_sums(true);
  }
  const Ball& nu = inner.kappa.ball;
  if (nu.is_zero()) return bare_sums(inner.df1.ball, inner.df2.ball, n1_ - inner.df1.ball, Ball::indeterminate(), nu);
  // nu is negative left of -delta where the features outnumber the inputs, and delta is then an eigenvalue.
  if (nu.is_negative() && !delta_.is_zero()) return unknown_sums(delta_.is_positive());
  return {formulas().sums(kappa, nu, inner.df1.ball, inner.df2.ball, n1_ * inner.slope.ball), kappa / (a_ * nu)};
}

KappaRoot FeatureCurve::root(const Real& n, const Real& gamma) const {
  if (!inputs_->last_pole().is_zero()) {
    return unknown_root(std::string("the inputs' covariance may have negative eigenvalues; ") + negatives_advice);
  }
  if (!inputs_->trace().is_finite()) return unknown_root(inputs_->root(1, 1).kappa.reason);
  const Ball samples = n.enclose(bits_);
  const Ball ridge = gamma.enclose(bits_);
  const bool is_negative = is_negative_ridge(gamma, bits_);
  const std::optional<Rational> features = gamma.is_zero() || is_negative ? rank() : std::nullopt;
  if (!samples.is_positive() || !ridge.is_finite() || !eta_.is_finite() || (is_negative && !features)) return {};
  const bool is_oversampled = features && *features <= (n.exact() != nullptr ? *n.exact() : samples.lower());
  if (is_oversampled && !is_negative) return exact_root(0, *features, *features, n, bits_);

  const RidgeFunction map = [&](const Ball& kappa) { return values(samples, sums(kappa)); };
  const Ball least = is_negative ? Ball::zero(bits_) : ridge;
  Ball kappa = is_oversampled ? Ball::zero(bits_) : enclose_root_below(map, least, least + trace() / samples, bits_);
  if (is_negative) {
    if (!kappa.is_zero() && !kappa.is_positive()) return {};
    // The least eigenvalue that is not zero is at most their mean.
    const Ball pole = is_oversampled ? -trace() / Ball(*features, bits_) : Ball();
    kappa = certify_negative_ridge(map, samples, ridge, pole, kappa).kappa;
  }
  if (!kappa.is_nonzero()) return {};
  const FeatureSums at = sums(kappa);
  return root_from_sums(kappa, at.df1, at.df2, values(samples, at).spread, n, gamma, bits_);
}

CurveTerms FeatureCurve::terms(const Rational& n, const Ball& kappa) const {
  const FeatureSums at = sums(kappa);
  const Ball samples(n, bits_);
  const Ball unknown = Ball::indeterminate();
  CurveTerms terms{values(samples, at).ratio, 1 - at.df2 / samples, unknown, unknown, {unknown, unknown, unknown}};
  if (a_.is_zero()) {
    terms.z3 = at.df2 / (delta_ + kappa);
    terms.z4 = terms.z3 / (delta_ + kappa);
    terms.rising = {.signal = model_.has_target() ? whole_signal() : Ball()};
  }
  if (!at.nu.is_finite()) return terms;
  const CurveTerms inner = inputs_->terms(width_, at.nu);
  const LabelTerms& labels = inner.rising;
  if (at.nu.is_zero()) {
    terms.rising.signal = labels.signal;
    return terms;
  }
  const HigherTerms<Ball> higher = formulas().higher(at, {inner.z3, inner.z4, labels});
  return {terms.ratio, terms.slope, higher.z3, higher.z4, higher.labels};
}

}  // namespace

std::unique_ptr<ErrorCurve> make_feature_curve(const RidgeModel& inputs, const FeatureMap& map, int bits) {
  std::unique_ptr<ErrorCurve> curve = inputs.curve(map.width, map.delta, bits);
  // With more samples than rows and no ridge, a matrix's exact zeros are proved and dropped.
  if (!curve->last_pole().is_zero()) curve = inputs.curve(inputs.dimension() + 1, 0, bits);
  if (curve->last_pole().is_positive()) {
    throw InputError(std::string("random features need inputs without negative eigenvalues; ") + negatives_advice);
  }
  return std::make_unique<FeatureCurve>(inputs, std::move(curve), map, bits);
}

}  // namespace rmtcert::detail
