// A population given as a matrix. One decomposition for each stage of precision serves every point.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "ridge/dense_inputs.hpp"
#include "ridge/exact_repair.hpp"
#include "ridge/filter.hpp"
#include "ridge/resolvent.hpp"

namespace rmtcert::detail {
namespace {

using FrameKey = std::pair<int, Zeros>;

/// The frame that ball arithmetic would try first for a double.
constexpr FrameKey fast_frame{1, Zeros::leave};

class DenseModel final : public RidgeModel {
 public:
  /// `is_repaired` says that clipping and truncation change nothing.
  DenseModel(DenseCovariance covariance, std::optional<Target> labels, std::vector<std::string> notes, bool is_repaired)
      : RidgeModel(std::move(labels)),
        covariance_(std::move(covariance)),
        notes_(std::move(notes)),
        is_repaired_(is_repaired),
        input_bits_(source().input_bits() + (has_target() ? target().input_bits() : 0)),
        inputs_([this] { return fast_equation(); }, [this]() -> const DenseModes& { return modes(fast_frame); }) {}
  DenseModel(const DenseModel&) = delete;

  [[nodiscard]] std::unique_ptr<ErrorCurve> curve(const Real& n, const Real& gamma, int bits) const override;

  [[nodiscard]] const ExactCurve* exact_curve() const override {
    if (!is_repaired_) return nullptr;
    const auto& curve = exact_.get(0, [&] { return exact_curve_of(covariance_, has_target() ? &target() : nullptr); });
    return curve ? &*curve : nullptr;
  }

  [[nodiscard]] std::optional<IsotropicTarget> isotropic_target() const override {
    if (!is_uncorrelated_.get(0, [&] { return is_uncorrelated(); })) return std::nullopt;
    return IsotropicTarget{0, target().total + target().noise_or_zero()};
  }

  [[nodiscard]] bool is_zero() const override { return source().live().empty() || covariance_.kept_rank() == 0; }
  [[nodiscard]] Rational dimension() const override { return source().size(); }

  [[nodiscard]] std::shared_ptr<const RidgeFilter> filter() const override {
    return std::make_shared<RidgeFilter>(std::shared_ptr<const KernelInputs>(shared_from_this(), &inputs_));
  }

  [[nodiscard]] Layout layout() const override { return Layout::matrix; }
  [[nodiscard]] std::size_t size() const override { return source().size(); }
  [[nodiscard]] ResolventEntries resolvent(const Real& n, const Real& gamma, int bits) const override {
    return enclose_resolvent(source(), equation(choose_frame(n, gamma, bits)), n, gamma, bits);
  }
  [[nodiscard]] RationalFunction exact_inverse(std::size_t row, std::size_t column) const override {
    return exact_inverse_of(covariance_, row, column);
  }

  [[nodiscard]] Spectrum approximate_spectrum() const override { return first_equation().upper().spectrum(); }

  [[nodiscard]] std::vector<std::string> notes() const override {
    std::vector<std::string> notes = notes_;
    for (std::string& note : first_equation().notes()) notes.push_back(std::move(note));
    return notes;
  }

  [[nodiscard]] long input_bits() const override { return input_bits_; }

 private:
  class Curve;

  [[nodiscard]] const DenseSource& source() const { return covariance_.source(); }
  [[nodiscard]] const DenseEquation& equation(FrameKey key) const {
    return equations_.get(
        key, [&] { return DenseEquation(make_frame(covariance_, key.first, key.second), source().option()); });
  }
  [[nodiscard]] const DenseEquation& first_equation() const { return equation({0, Zeros::leave}); }
  [[nodiscard]] const DenseEquation* fast_equation() const {
    if (source().last_stage() < fast_frame.first) return nullptr;
    return equation(fast_frame).frame().failure.empty() ? &equation(fast_frame) : nullptr;
  }
  [[nodiscard]] bool is_definite() const { return first_equation().positive_count() == source().live().size(); }
  [[nodiscard]] const DenseModes& modes(FrameKey key) const {
    return *modes_.get(key, [&] { return std::make_unique<DenseModes>(covariance_, equation(key), target()); });
  }

  /// Exact zeros matter only where kappa can come near the eigenvalues' uncertainty.
  [[nodiscard]] FrameKey choose_frame(const Real& n, const Real& gamma, int bits) const {
    constexpr long clear_bits = 20;  // a ridge so far above that uncertainty is clear of it
    const FrameKey whole{std::min(DenseSource::stage_for(bits), source().last_stage()), Zeros::leave};
    const DenseEquation& plain = equation(whole);
    const bool needs_zeros = !covariance_.kept_rank() && plain.positive_count() < plain.frame().kept.size() &&
                             is_less(n.enclose(bits), plain.positive_count()) != Truth::yes &&
                             is_less(ldexp(plain.frame().distance, clear_bits), gamma.enclose(bits)) != Truth::yes;
    return needs_zeros ? FrameKey{whole.first, Zeros::drop} : whole;
  }

  /// E[x y] is proved to be zero.
  [[nodiscard]] bool is_uncorrelated() const;

  DenseCovariance covariance_;
  std::vector<std::string> notes_;
  bool is_repaired_;
  long input_bits_;
  DenseInputs inputs_;
  Memo<DenseEquation, FrameKey> equations_;
  Memo<std::unique_ptr<DenseModes>, FrameKey> modes_;
  Memo<std::optional<ExactCurve>> exact_;
  Memo<bool> is_uncorrelated_;
};

class DenseModel::Curve final : public ErrorCurve {
 public:
  Curve(const DenseModel& model, FrameKey key, int bits)
      : model_(model), key_(key), equation_(model.equation(key)), bits_(bits) {}

  [[nodiscard]] KappaRoot root(const Real& n, const Real& gamma) const override {
    return equation_.certify(n, gamma, bits_);
  }
  [[nodiscard]] Enclosure signal(const Enclosure& kappa) const override {
    if (const std::string& failure = equation_.frame().failure; !failure.empty()) return Enclosure::unknown(failure);
    return model_.modes(key_).signal(kappa.ball.at_bits(bits_));
  }

  [[nodiscard]] CurveTerms terms(const Rational& n, const Ball& kappa) const override {
    if (const Ball unknown = Ball::indeterminate(); !equation_.frame().failure.empty())
      return {unknown, unknown, unknown, unknown, {unknown, unknown, unknown, unknown}};
    const Traces traces = equation_.traces(Ball(n, bits_), kappa.at_bits(bits_), true);
    CurveTerms terms{.ratio = traces.ratio, .slope = traces.slope, .z3 = traces.z3, .z4 = traces.z4};
    if (model_.has_target()) terms.rising = model_.modes(key_).terms(kappa.at_bits(bits_), true);
    return terms;
  }

  [[nodiscard]] Ball ratio(const Ball& n, const Ball& kappa) const override {
    return equation_.frame().failure.empty() ? equation_.traces(n, kappa).ratio : Ball::indeterminate();
  }
  [[nodiscard]] Ball trace() const override {
    const Frame& frame = equation_.frame();
    if (!frame.failure.empty()) return Ball::indeterminate();
    return std::accumulate(frame.eigenvalues.begin(), frame.eigenvalues.end(), Ball::zero(bits_));
  }
  [[nodiscard]] Ball last_pole() const override { return equation_.last_pole(); }
  [[nodiscard]] Ball scale() const override {
    const std::vector<Ball>& eigenvalues = equation_.frame().eigenvalues;
    return eigenvalues.empty() ? Ball(1) : magnitude_bound(eigenvalues.front());
  }

  [[nodiscard]] std::string limit() const override {
    if (DenseSource::stage_for(bits_) <= key_.first) return {};
    return fmt::format("a matrix of {} rows is too large to refine further: ask for fewer `digits`, or a larger ridge",
                       model_.source().live().size());
  }

 private:
  const DenseModel& model_;
  FrameKey key_;
  const DenseEquation& equation_;
  int bits_;
};

std::unique_ptr<ErrorCurve> DenseModel::curve(const Real& n, const Real& gamma, int bits) const {
  return std::make_unique<Curve>(*this, choose_frame(n, gamma, bits), bits);
}

bool DenseModel::is_uncorrelated() const {
  const Array* vector = target().vector.exact();
  const bool is_linear = target().form == Target::Form::linear;
  if (is_zero() && (is_linear || covariance_.kept_rank())) return true;
  if (vector == nullptr) return false;
  const std::vector<std::size_t>& live = source().live();
  const auto is_null = [&](std::size_t row) { return (*vector)[row].is_zero(); };
  if (std::all_of(live.begin(), live.end(), is_null)) {
    return is_linear || std::all_of(source().dead().begin(), source().dead().end(), is_null);
  }
  // Omega theta = 0 needs a singular matrix, and then holds for its clipped and truncated forms too.
  constexpr std::size_t most_rows = 256;
  const Array* omega = is_linear && !is_definite() && live.size() <= most_rows ? source().exact() : nullptr;
  for (std::size_t i = 0; omega != nullptr && i < live.size(); ++i) {
    Rational sum;
    for (std::size_t j = 0; j < live.size(); ++j) sum += (*omega)(i, j) * (*vector)[live[j]];
    if (!sum.is_zero()) return false;
  }
  return omega != nullptr;
}

}  // namespace

RidgeModelPointer make_dense_model(const DenseCovariance& covariance, std::optional<Target> target) {
  // A diagonal matrix is its own spectrum, for which more can be settled exactly.
  if (const std::optional<Array> diagonal = covariance.source().diagonal()) {
    const Spectrum spectrum = covariance.is_clipped() ? Spectrum(*diagonal).clipped() : Spectrum(*diagonal);
    // Without a zero eigenvalue or general labels, a rank that drops nothing has nothing to project.
    const bool may_project = covariance.kept_rank() && target && target->form == Target::Form::general &&
                             spectrum.rank() < spectrum.dimension();
    if (spectrum.negative_count().is_zero() && spectrum.rank() <= covariance.kept_rank().value_or(spectrum.size()) &&
        !may_project)
      return make_spectral_model(spectrum, std::move(target), Layout::matrix, covariance.notes());
  }
  const bool is_as_given = !covariance.kept_rank() && !covariance.is_clipped();
  if (std::optional<ExactRepair> repair = is_as_given ? std::nullopt : repair_exactly(covariance, target))
    return std::make_shared<DenseModel>(repair->covariance, std::move(repair->target), covariance.notes(), true);
  return std::make_shared<DenseModel>(covariance, std::move(target), covariance.notes(), is_as_given);
}

}  // namespace rmtcert::detail
