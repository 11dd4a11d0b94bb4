#include "ridge/search.hpp"

#include <algorithm>
#include <utility>

#include "numeric/supervision.hpp"
#include "population/ridge_map.hpp"
#include "ridge/error.hpp"
#include "ridge/span.hpp"

namespace rmtcert::detail {
namespace {

// Tuning: none of these can cost a proof its truth.
/// The samples that a search may take, beyond one for each bit. A hundred or two is usual.
constexpr long base_budget = 4000;
/// The octaves in each stretch towards infinity, and in each step towards kappa = 0.
constexpr long outward_octaves = 4;
constexpr long inward_octaves = 16;
/// The furthest that a search looks below the ridgeless kappa.
constexpr long most_octaves = 1L << 20;

struct CurvePoint {
  Ball kappa;
  CurveTerms terms;
  Ball gamma;
  Ball numerator;
  Ball gradient;  ///< S
};
using PointPointer = std::shared_ptr<const CurvePoint>;

struct Stretch {
  PointPointer left;
  PointPointer right;
};

/// What holds on the whole of a piece.
struct Ranges {
  Span numerator;
  Span slope;
  Span gradient;
  Span curvature;  ///< S'
};

template <class Number>
Number gradient_of(const Number& kappa, const Number& t3, const Number& slope, const Number& numerator,
                   const Number& z3, const Ball& per_sample) {
  return kappa * t3 * slope - numerator * z3 * per_sample;
}

Ball width_of(const Stretch& piece) { return piece.right->kappa - piece.left->kappa; }

class Search {
 public:
  Search(const ErrorCurve& curve, const Rational& noise, const Rational& n, int bits)
      : curve_(curve), n_(n), per_sample_(1 / n, bits), noise_(noise, bits), bits_(bits), budget_(base_budget + bits) {}

  std::optional<SearchResult> run(std::optional<Ridgeless> ridgeless) {
    goes_negative_ = ridgeless && ridgeless->is_interior;
    const PointPointer start = leftmost(ridgeless);
    // At kappa = 0 the derivatives may be missing.
    if (!start || !(start->kappa.is_zero() ? start->numerator : start->gradient).is_finite()) return std::nullopt;
    if (ridgeless) improve(ridgeless->error);
    if (goes_negative_) ridgeless.reset();
    const PointPointer last = cover_from(start);
    while (!open_.empty()) {
      for (const Stretch& piece : std::exchange(open_, {})) examine(piece);
    }
    std::erase_if(settled_, [&](const Stretch& piece) { return is_beaten(least_error(piece, ranges(piece))); });
    std::sort(settled_.begin(), settled_.end(), [](const Stretch& a, const Stretch& b) {
      return arf_cmp(arb_midref(a.left->kappa.get()), arb_midref(b.left->kappa.get())) < 0;
    });

    SearchResult result{.best = best_};
    if (ridgeless) {
      const Ball gradient = sample(ridgeless->kappa)->gradient;
      result.may_be_ridgeless = !is_beaten(ridgeless->error) && !gradient.is_negative();
      result.falls_through_zero = ridgeless->kappa.is_positive() && gradient.is_positive();
    }
    for (const Stretch& piece : settled_) result.candidates.push_back(candidate(piece));
    if (!is_beaten(tail_error(*last))) {
      result.candidates.push_back({Ball::indeterminate(), Ball::indeterminate(), tail_error(*last)});
    } else if (!settled_.empty()) {
      const PointPointer right = sample(upper_end(max(settled_.back().right->kappa, ridgeless ? ridgeless->kappa : 0)));
      const Ranges whole = ranges({result.may_be_ridgeless ? start : settled_.front().left, right});
      result.is_unique = whole.slope.is_positive() && whole.curvature.is_positive();
    }
    return result;
  }

 private:
  PointPointer sample(const Ball& kappa) {
    check_interrupt();
    --budget_;
    auto point =
        std::make_shared<CurvePoint>(CurvePoint{.kappa = kappa.at_bits(bits_), .terms = curve_.terms(n_, kappa)});
    const CurveTerms& terms = point->terms;
    point->gamma = kappa * terms.ratio;
    point->numerator = noise_ + terms.rising.signal + terms.falling.signal;
    point->gradient =
        gradient_of(kappa, terms.rising.t3 + terms.falling.t3, terms.slope, point->numerator, terms.z3, per_sample_);
    if (terms.slope.is_positive() && (goes_negative_ || point->gamma.is_positive())) {
      if (point->numerator.is_negative()) refuse_negative_error(point->numerator, Ball(n_, bits_), point->gamma);
      improve(point->numerator / terms.slope);
    }
    return point;
  }

  void improve(const Ball& error) {
    if (error.is_finite() && is_less(best_, upper_end(error)) != Truth::yes) best_ = upper_end(error);
  }

  [[nodiscard]] bool is_beaten(const Ball& least) const { return is_less(best_, least) == Truth::yes; }

  /// A point that is right of the poles, and left of every admissible kappa; null if none is proved.
  PointPointer leftmost(const std::optional<Ridgeless>& ridgeless) {
    const Ball pole = curve_.last_pole();
    if (goes_negative_ && !pole.is_positive()) {
      // df2 tends to the rank, which is above n.
      for (long octaves = 1; octaves <= most_octaves; octaves *= 2) {
        const Ball kappa = ldexp(lower_end(ridgeless->kappa), -octaves);
        if (is_less(pole, kappa) != Truth::yes) break;
        if (PointPointer point = sample(kappa); point->terms.slope.is_negative()) return point;
      }
      return nullptr;
    }
    if (ridgeless && !goes_negative_) {
      const Ball kappa = lower_end(ridgeless->kappa);
      return (kappa.is_zero() && pole.is_zero()) || is_less(pole, kappa) == Truth::yes ? sample(kappa) : nullptr;
    }
    // Here the least eigenvalue alone makes df2 four times n.
    const Ball kappa = upper_end(pole + pole * sqrt(per_sample_) / 2);
    if (is_less(pole, kappa) != Truth::yes) return nullptr;
    PointPointer point = sample(kappa);
    return point->terms.slope.is_negative() ? point : nullptr;
  }

  /// A bound on the error right of a point, where D <= 1.
  [[nodiscard]] Ball tail_error(const CurvePoint& point) const {
    const Ball least = noise_ + point.terms.rising.signal;
    return least.is_positive() ? least : Ball::indeterminate();
  }

  /// Opens pieces up to a point beyond which the error is proved larger, or gives up. Returns that point.
  PointPointer cover_from(PointPointer left) {
    Ball kappa = upper_end(max(curve_.scale(), 2 * left->kappa));
    for (int step = 0; step * outward_octaves < Ball::default_bits + bits_ && !is_beaten(tail_error(*left)); ++step) {
      PointPointer right = sample(kappa);
      open_.push_back({left, right});
      left = std::move(right);
      kappa = ldexp(kappa, outward_octaves);
    }
    return left;
  }

  [[nodiscard]] Ranges ranges(const Stretch& piece) const {
    const CurveTerms& a = piece.left->terms;
    const CurveTerms& b = piece.right->terms;
    const auto label_span = [&](Ball LabelTerms::*term) {
      return Span(a.rising.*term, b.rising.*term) + Span(a.falling.*term, b.falling.*term);
    };
    const Span kappa(piece.left->kappa, piece.right->kappa);
    const Span slope(a.slope, b.slope);
    const Span numerator = label_span(&LabelTerms::signal) + noise_;
    const Span t3 = label_span(&LabelTerms::t3);
    const Span curvature =
        (t3 - Ball(3) * kappa * label_span(&LabelTerms::t4)) * slope + numerator * Span(a.z4, b.z4) * (3 * per_sample_);
    Span gradient = gradient_of(kappa, t3, slope, numerator, Span(a.z3, b.z3), per_sample_);
    const Span by_mean_value = curvature * Span(0, width_of(piece)) + piece.left->gradient;
    gradient.low = max(gradient.low, by_mean_value.low);
    gradient.high = min(gradient.high, by_mean_value.high);
    return {numerator, slope, gradient, curvature};
  }

  /// A lower bound on the error at the admissible points of a piece.
  [[nodiscard]] static Ball least_error(const Stretch& piece, const Ranges& range) {
    if (!range.slope.is_positive()) {
      return range.numerator.is_positive() ? lower_end(range.numerator.low) / upper_end(abs(range.slope.high))
                                           : Ball::indeterminate();
    }
    const Span change = range.gradient / (range.slope * range.slope) * Span(0, 2 * width_of(piece));
    const Ball plain = (range.numerator / range.slope).low;
    return change.low.is_finite() ? max(plain, piece.left->numerator / piece.left->terms.slope + change.low) : plain;
  }

  void examine(const Stretch& piece) {
    if (piece.right->terms.slope.is_negative() || (!goes_negative_ && piece.right->gamma.is_negative())) return;
    if (piece.left->kappa.is_zero() && curve_.rises_up_to(n_, piece.right->kappa, piece.right->numerator)) return;
    const Ranges range = ranges(piece);
    if (is_beaten(least_error(piece, range))) return;
    // Unless the error can fall without bound as D vanishes, a minimiser with gamma > 0 has S = 0 and S' >= 0.
    const bool is_regular = range.slope.is_positive() || range.numerator.is_positive();
    if (is_regular && (range.gradient.is_positive() || range.gradient.is_negative() || range.curvature.is_negative())) {
      return;
    }
    const bool is_convex = is_regular && range.curvature.is_positive();
    if (is_convex && (piece.left->gradient.is_positive() || piece.right->gradient.is_negative())) return;

    if (budget_ <= 0) {
      settled_.push_back(piece);
    } else if (is_convex) {
      contract(piece, range.curvature);
    } else {
      split(piece);
    }
  }

  /// One step of interval Newton on S, whose derivative is in the positive span `curvature`.
  void contract(const Stretch& piece, const Span& curvature) {
    const PointPointer middle = sample(ldexp(piece.left->kappa + piece.right->kappa, -1).midpoint());
    const Span image = Span(middle->kappa) - Span(middle->gradient) / curvature;
    const Ball low = lower_end(image.low);
    const Ball high = upper_end(image.high);
    if (is_less(high, piece.left->kappa) == Truth::yes || is_less(piece.right->kappa, low) == Truth::yes) return;
    const Stretch next{is_less(piece.left->kappa, low) == Truth::yes ? sample(low) : piece.left,
                       is_less(high, piece.right->kappa) == Truth::yes ? sample(high) : piece.right};
    const bool has_shrunk = is_less(4 * width_of(next), 3 * width_of(piece)) == Truth::yes;
    (has_shrunk ? open_ : settled_).push_back(next);
  }

  void split(const Stretch& piece) {
    const Ball& a = piece.left->kappa;
    const Ball& b = piece.right->kappa;
    const Ball kappa = (a.is_zero() ? ldexp(b, -inward_octaves) : sqrt(a * b)).midpoint();
    if (is_less(a, kappa) != Truth::yes || is_less(kappa, b) != Truth::yes) return settled_.push_back(piece);
    const PointPointer middle = sample(kappa);
    const bool is_noise =
        !piece.left->gradient.is_nonzero() && !middle->gradient.is_nonzero() && !piece.right->gradient.is_nonzero();
    if (is_noise) return settled_.push_back(piece);
    open_.push_back({piece.left, middle});
    open_.push_back({middle, piece.right});
  }

  /// gamma rises with kappa at the admissible points. It is kappa times a ratio that rises too.
  [[nodiscard]] Candidate candidate(const Stretch& piece) const {
    const Ball floor = goes_negative_ ? min(Ball(), piece.right->kappa * piece.left->terms.ratio) : Ball();
    const Ball least_gamma = piece.left->terms.slope.is_positive() ? piece.left->gamma : floor;
    return {hull(piece.left->kappa, piece.right->kappa), hull(least_gamma, piece.right->gamma),
            least_error(piece, ranges(piece))};
  }

  const ErrorCurve& curve_;
  Rational n_;
  Ball per_sample_;
  Ball noise_;
  int bits_;
  long budget_;  ///< the samples that may still be taken
  bool goes_negative_ = false;
  Ball best_ = Ball::indeterminate();
  std::vector<Stretch> open_;
  std::vector<Stretch> settled_;
};

}  // namespace

std::optional<SearchResult> search_optimum(const ErrorCurve& curve, const Rational& noise, const Rational& n,
                                           const std::optional<Ridgeless>& ridgeless, int bits) {
  return Search(curve, noise, n, bits).run(ridgeless);
}

}  // namespace rmtcert::detail
