// The curve is followed by a parameter t, with which kappa rises: kappa itself, or for random features nu.
#include "ridge/filter_optimum.hpp"

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "numeric/fast/newton.hpp"
#include "numeric/noted_zero.hpp"
#include "numeric/supervision.hpp"
#include "ridge/rough_real.hpp"
#include "ridge/stretch.hpp"

namespace rmtcert::detail {
namespace {

using FineReal = fast::FastBall<double>;

/// A FastValue as a B, which is FineReal or RoughReal.
template <class B>
B as_number(const FastValue& x) {
  if constexpr (std::is_same_v<B, FineReal>) {
    return x.ball();
  } else {
    return B(rough(x.ball()));
  }
}

/// What the error needs at one t, whatever n is.
template <class B>
struct CurveSums {
  B kappa;
  B rate;  ///< of kappa in t
  fast::InputSums<B> sums;

  [[nodiscard]] CurveTermsOf<B> terms(const B& per_sample) const {
    const auto& [z3, z4, labels] = sums.higher;
    return {B(1) - sums.df1 * per_sample, B(1) - sums.df2 * per_sample, z3, z4, labels, {}};
  }
};

/// With `is_origin`, kappa is known to be 0 there.
template <class B>
CurveSums<B> curve_sums(const FastCurve& curve, const FastValue& t, bool is_origin = false) {
  check_interrupt();
  fast::InputSums<FastValue> found;
  fast::run_ridge_kernel(curve.instructions, fast::SumsBatch{&curve.inputs, t, std::is_same_v<B, FineReal>, &found});
  const fast::InputSums<B> inputs = converted(found, as_number<B>);
  const B at = as_number<B>(t);
  if (curve.features == nullptr) return {at, B(1), inputs};
  const auto& [n1, a, delta] = curve.features->map;
  const FeatureFormulas<B> map{as_number<B>(n1), as_number<B>(a), as_number<B>(delta)};
  const B kappa = is_origin ? B(0) : map.kappa(at, inputs.df1);
  const FeatureSumsOf<B> sums = map.sums(kappa, at, inputs.df1, inputs.df2, map.n1 - inputs.df2);
  return {kappa, sums.rate, {sums.df1, sums.df2, map.higher(sums, inputs.higher)}};
}

/// The rough sums at each t so far. Stretches are cut at the same places for every n, so the searches share them.
class CurveSamples {
 public:
  explicit CurveSamples(const FastCurve& curve) : curve_(curve) {
    FastValue t = FastValue::exactly(0);
    if (curve.features != nullptr && !curve.features->spans_inputs) {
      const auto& [n1, a, delta] = curve.features->map;
      const FineReal ridge = FeatureFormulas<FineReal>{n1.ball(), a.ball(), delta.ball()}.inner_ridge(FineReal(0));
      const FastValue point[] = {n1, delta.is_zero() ? delta : FastValue::of(ridge)};
      t = {};
      fast::run_ridge_kernel(curve.instructions,
                             fast::RidgeBatch{&curve.inputs, nullptr, 0, false, false, false, 1, point, 1, &t});
    }
    origin_ = t.is_zero() ? 0 : magnitude(rough(t.ball()));
    if (std::isfinite(origin_)) known_.emplace(origin_, curve_sums<RoughReal>(curve, t, true));
  }

  /// Stands for the t at which kappa is 0, and is not below it. It is not finite if that was not found.
  [[nodiscard]] double origin() const { return origin_; }

  const CurveSums<RoughReal>& at(double t) {
    const auto found = known_.find(t);
    if (found != known_.end()) return found->second;
    return known_.emplace(t, curve_sums<RoughReal>(curve_, FastValue::exactly(t))).first->second;
  }

 private:
  const FastCurve& curve_;
  double origin_;
  std::map<double, CurveSums<RoughReal>> known_;
};

class FastSearch {
 public:
  FastSearch(const FastCurve& curve, CurveSamples& samples, const FastValue& n, bool allows_negative)
      : curve_(curve),
        samples_(samples),
        n_(n),
        per_sample_(FastValue::of(inverse(n.ball()))),
        goes_negative_(allows_negative),
        tests_(as_number<RoughReal>(curve.inputs.labels.noise), as_number<RoughReal>(per_sample_), allows_negative) {}

  void run(std::span<FastValue> fields) {
    const std::optional<std::vector<Piece>> left = isolate();
    if (left && ridgeless_)
      std::ranges::copy(std::array{noted_zero, ridgeless_->kappa, ridgeless_->error}, fields.begin());
    if (!left || left->empty()) return;
    const Piece* const piece = &left->front();
    const FineReal root = certify(approach(*piece));
    if (!is_positive(root - FineReal(piece->left->t)) || !is_negative(root - FineReal(piece->right->t))) return;
    const CurvePointOf<FineReal> point = point_of(curve_sums<FineReal>(curve_, FastValue::of(root)));
    if (!is_positive(point.terms.slope) || !is_positive(point.numerator)) return;
    fields[0] = FastValue::of(point.gamma);
    fields[1] = FastValue::of(point.kappa);
    fields[2] = FastValue::of(point.numerator / point.terms.slope);
  }

 private:
  // Tuning: none of these can cost a proof its truth.
  static constexpr double step_factor = 16;  ///< of t, in each stretch towards infinity or 0
  static constexpr std::size_t most_samples = 400;
  static constexpr int most_outward_steps = 12;

  struct Sample {
    double t;
    CurvePointOf<RoughReal> point;
  };
  struct Piece {
    const Sample* left;
    const Sample* right;
  };
  struct EndFit {
    FastValue kappa;
    FastValue error;
  };
  struct Tangent {
    double t;
    double slope;  ///< about dS/dt
  };

  const Sample* sample(double t) {
    const CurveSums<RoughReal>& at = samples_.at(t);
    return &taken_.emplace_back(Sample{t, tests_.point(at.kappa, at.terms(as_number<RoughReal>(per_sample_)))});
  }

  template <class B>
  [[nodiscard]] CurvePointOf<B> point_of(const CurveSums<B>& at) const {
    const B per_sample = as_number<B>(per_sample_);
    return {at.kappa, at.terms(per_sample), as_number<B>(curve_.inputs.labels.noise), per_sample};
  }

  [[nodiscard]] EndFit fit_without_ridge() const {
    const std::array point{n_, FastValue::exactly(0)};
    std::array<FastValue, 2> fields;
    fast::run_ridge_kernel(curve_.instructions, fast::RidgeBatch{&curve_.inputs, curve_.features, 0, true, false, false,
                                                                 1, point.data(), fields.size(), fields.data()});
    return {fields[0], fields[1]};
  }

  /// dS/dt.
  [[nodiscard]] RoughReal::Rough slope_of(const CurveSums<RoughReal>& at, const CurvePointOf<RoughReal>& point) const {
    const CurveTermsOf<RoughReal>& terms = point.terms;
    const RoughReal curvature = curvature_of(at.kappa, terms.rising.t3, terms.rising.t4, terms.slope, point.numerator,
                                             terms.z4, as_number<RoughReal>(per_sample_));
    return (at.rate * curvature).ball();
  }

  /// The pieces from the origin up to a point beyond which the error is proved larger; none if there is no such point.
  std::vector<Piece> cover() {
    constexpr double offset = 1.0123;  // keeps the cuts off round numbers, where the optimum of a small example lies
    std::vector<Piece> pieces;
    const Sample* left = sample(samples_.origin());
    if (left->point.terms.slope.is_positive() && !left->point.numerator.is_positive()) return {};
    // Nor can a piece be settled that begins at an admissible point without terms.
    if (!left->point.gradient.is_finite() && !(curve_.inputs.spectrum.rank.high * per_sample_.high > 1)) return {};
    double t = offset * std::max(curve_.inputs.spectrum.greatest, 2 * left->t);
    for (int step = 0; step < most_outward_steps; ++step, t *= step_factor) {
      pieces.push_back({left, sample(t)});
      left = pieces.back().right;
      if (tests_.is_beaten(tests_.tail_error(left->point))) return pieces;
    }
    return {};
  }

  /// Nothing where the search is to give up.
  [[nodiscard]] std::optional<Finding> examine(const Piece& piece) {
    const CurvePointOf<RoughReal>& left = piece.left->point;
    const CurvePointOf<RoughReal>& right = piece.right->point;
    if (tests_.is_too_far_left(right)) return Finding::excluded;
    if (!right.gradient.is_finite()) return std::nullopt;
    const Ranges<RoughReal> range = tests_.ranges(left, right);
    const bool may_hold_end = goes_negative_ ? piece.left->t == samples_.origin() : !left.gamma.is_positive();
    if (!may_hold_end) return tests_.examine(left, right, range);
    if (!range.numerator.is_positive()) return Finding::unknown;
    if (!range.gradient.is_positive()) return range.gradient.is_negative() ? Finding::excluded : Finding::unknown;
    if (goes_negative_ || !right.gamma.is_positive()) return std::nullopt;
    ridgeless_ = fit_without_ridge();
    tests_.improve(as_number<RoughReal>(ridgeless_->error));
    return Finding::excluded;
  }

  /// The error is 0 without a ridge, and N rises strictly from there.
  [[nodiscard]] bool is_exact_without_ridge() {
    if (!curve_.inputs.labels.noise.is_zero() || !(curve_.inputs.spectrum.rank.high < n_.high)) return false;
    const EndFit fit = fit_without_ridge();
    if (!fit.error.is_zero() ||
        !sample(samples_.origin() + curve_.inputs.spectrum.greatest)->point.terms.rising.t3.is_positive())
      return false;
    ridgeless_ = fit;
    return true;
  }

  /// The pieces that hold every global minimiser with gamma > 0: none if the error rises from gamma = 0, and otherwise
  /// one, in which S has at most one zero.
  std::optional<std::vector<Piece>> isolate() {
    if (is_exact_without_ridge()) return std::vector<Piece>();
    std::vector<Piece> open = cover();
    while (!open.empty() && taken_.size() < most_samples) {
      std::vector<Piece> convex, unknown;
      for (const Piece& piece : open) {
        const std::optional<Finding> finding = examine(piece);
        if (!finding) return std::nullopt;
        if (*finding != Finding::excluded) (*finding == Finding::convex ? convex : unknown).push_back(piece);
      }
      if (unknown.empty() && convex.size() == (ridgeless_ ? 0 : 1)) return convex;
      if (ridgeless_ && tests_.is_beaten(as_number<RoughReal>(ridgeless_->error))) return std::nullopt;
      // Several local minima are told apart by their errors, on shorter pieces.
      if (unknown.empty()) std::swap(unknown, convex);
      open = std::move(convex);
      for (const auto [left, right] : unknown) {
        const double t = left->t == 0 ? right->t / step_factor : std::sqrt(left->t) * std::sqrt(right->t);
        if (!(left->t < t && t < right->t)) return std::nullopt;
        const Sample* const middle = sample(t);
        open.insert(open.end(), {{left, middle}, {middle, right}});
      }
    }
    return std::nullopt;
  }

  /// Newton's method for the zero of S, from that of the chord. It is trusted for nothing.
  [[nodiscard]] Tangent approach(const Piece& piece) const {
    constexpr int max_steps = 20;
    constexpr double tolerance = 0x1p-24;  // the last step squares it
    const double below = piece.left->point.gradient.ball().mid;
    const double above = piece.right->point.gradient.ball().mid;
    Tangent tangent{piece.left->t + (piece.right->t - piece.left->t) * (below / (below - above))};
    for (int count = 0; count < max_steps; ++count) {
      const CurveSums<RoughReal> at = curve_sums<RoughReal>(curve_, FastValue::exactly(tangent.t));
      const CurvePointOf<RoughReal> point = point_of(at);
      tangent.slope = slope_of(at, point).mid;
      const double step = point.gradient.ball().mid / tangent.slope;
      tangent.t = std::min(std::max(tangent.t - step, piece.left->t), piece.right->t);
      if (!(std::abs(step) > tolerance * tangent.t)) break;
    }
    return tangent;
  }

  /// A ball that holds a zero of S, or claims nothing.
  [[nodiscard]] FineReal certify(const Tangent& centre) const {
    const FineReal value = point_of(curve_sums<FineReal>(curve_, FastValue::exactly(centre.t))).gradient;
    const auto proof = fast::certify_root(centre.t, rough(value), 1 / centre.slope, [&](const RoughReal::Rough& box) {
      const CurveSums<RoughReal> at = curve_sums<RoughReal>(curve_, FastValue::of(FineReal(box)));
      return slope_of(at, point_of(at));
    });
    return only_if(proof.holds, proof.root);
  }

  const FastCurve& curve_;
  CurveSamples& samples_;
  FastValue n_;
  FastValue per_sample_;
  bool goes_negative_;
  StretchTests<RoughReal> tests_;
  std::deque<Sample> taken_;
  std::optional<EndFit> ridgeless_;  ///< set once the error is proved to rise from there
};

}  // namespace

void enclose_optima(const FastCurve& curve, bool allows_negative, std::span<const FastValue> samples,
                    std::span<FastValue> fields) {
  const std::size_t each = fields.size() / samples.size();
  CurveSamples shared(curve);
  if (!std::isfinite(shared.origin())) return;
  for (std::size_t row = 0; row < samples.size(); ++row) {
    if (!is_positive(samples[row].ball())) continue;
    FastSearch(curve, shared, samples[row], allows_negative).run(fields.subspan(each * row, each));
  }
}

}  // namespace rmtcert::detail
