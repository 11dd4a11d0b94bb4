// The tests of the branch and bound (docs/proofs/ridge.md), on a stretch of kappa >= 0 that is right of the poles.
// E = N / D has the derivative 2 S / D^2, where
//
//     S = kappa T_3 D - N Z_3 / n        S' = (T_3 - 3 kappa T_4) D + 3 N Z_4 / n.
//
// Every factor is monotone, so its values at the ends of a stretch bound it there. B is Ball or RoughReal.
#pragma once

#include "numeric/ball_bounds.hpp"
#include "ridge/formulas.hpp"
#include "ridge/span.hpp"

namespace rmtcert::detail {

template <class Number, class B>
[[nodiscard]] Number gradient_of(const Number& kappa, const Number& t3, const Number& slope, const Number& numerator,
                                 const Number& z3, const B& per_sample) {
  return kappa * t3 * slope - numerator * z3 * per_sample;
}

template <class Number, class B>
[[nodiscard]] Number curvature_of(const Number& kappa, const Number& t3, const Number& t4, const Number& slope,
                                  const Number& numerator, const Number& z4, const B& per_sample) {
  return (t3 - B(3) * kappa * t4) * slope + numerator * z4 * (B(3) * per_sample);
}

template <class B>
struct CurvePointOf {
  CurvePointOf(const B& at, const CurveTermsOf<B>& given, const B& noise, const B& per_sample)
      : kappa(at),
        terms(given),
        gamma(at * terms.ratio),
        numerator(noise + terms.rising.signal + terms.falling.signal),
        gradient(gradient_of(at, terms.rising.t3 + terms.falling.t3, terms.slope, numerator, terms.z3, per_sample)) {}

  B kappa;
  CurveTermsOf<B> terms;
  B gamma;
  B numerator;
  B gradient;  ///< S
};

/// What holds on the whole of a stretch.
template <class B>
struct Ranges {
  Span<B> numerator;
  Span<B> slope;
  Span<B> gradient;
  Span<B> curvature;  ///< S'
  B least_error;      ///< the error at the admissible points is at least this ball's least point
};

enum class Finding {
  excluded,  ///< no global minimiser with gamma > 0 is here
  convex,    ///< one that is here is the only zero of S here
  unknown
};

/// The tests at one n, with the least error so far.
template <class B>
class StretchTests {
 public:
  using Point = CurvePointOf<B>;

  /// With `goes_negative`, a point is admissible whatever the sign of gamma.
  StretchTests(B noise, B per_sample, bool goes_negative)
      : noise_(std::move(noise)), per_sample_(std::move(per_sample)), goes_negative_(goes_negative) {}

  [[nodiscard]] const B& best() const { return best_; }
  [[nodiscard]] bool is_beaten(const B& least) const { return is_less(best_, least) == Truth::yes; }
  /// `error` must hold the error at an admissible point.
  void improve(const B& error) {
    if (error.is_finite() && is_less(best_, upper_end(error)) != Truth::yes) best_ = upper_end(error);
  }

  [[nodiscard]] bool is_admissible(const Point& point) const {
    return point.terms.slope.is_positive() && (goes_negative_ || point.gamma.is_positive());
  }
  /// Neither this point nor any left of it is admissible.
  [[nodiscard]] bool is_too_far_left(const Point& point) const {
    return point.terms.slope.is_negative() || (!goes_negative_ && point.gamma.is_negative());
  }

  /// Also lowers the least error so far.
  [[nodiscard]] Point point(const B& kappa, const CurveTermsOf<B>& terms) {
    Point made(kappa, terms, noise_, per_sample_);
    if (is_admissible(made)) improve(made.numerator / terms.slope);
    return made;
  }

  /// A bound on the error right of a point, where D <= 1.
  [[nodiscard]] B tail_error(const Point& point) const {
    const B least = noise_ + point.terms.rising.signal;
    return least.is_positive() ? least : B::indeterminate();
  }

  [[nodiscard]] Ranges<B> ranges(const Point& left, const Point& right) const {
    using Labels = LabelTermsOf<B>;
    const CurveTermsOf<B>& a = left.terms;
    const CurveTermsOf<B>& b = right.terms;
    const auto label_span = [&](B Labels::*term) {
      return Range(a.rising.*term, b.rising.*term) + Range(a.falling.*term, b.falling.*term);
    };
    const B width = right.kappa - left.kappa;
    const Range kappa(left.kappa, right.kappa);
    const Range slope(a.slope, b.slope);
    const Range numerator = label_span(&Labels::signal) + noise_;
    const Range t3 = label_span(&Labels::t3);
    const Range curvature =
        curvature_of(kappa, t3, label_span(&Labels::t4), slope, numerator, Range(a.z4, b.z4), per_sample_);
    Range gradient = gradient_of(kappa, t3, slope, numerator, Range(a.z3, b.z3), per_sample_);
    const Range by_mean_value = curvature * Range(0, width) + left.gradient;
    gradient.low = max(gradient.low, by_mean_value.low);
    gradient.high = min(gradient.high, by_mean_value.high);
    return {numerator, slope, gradient, curvature, least_error(left, width, numerator, slope, gradient)};
  }

  [[nodiscard]] Finding examine(const Point& left, const Point& right, const Ranges<B>& range) const {
    if (is_beaten(range.least_error)) return Finding::excluded;
    // Unless the error can fall without bound as D vanishes, a minimiser with gamma > 0 has S = 0 and S' >= 0.
    const bool is_regular = range.slope.is_positive() || range.numerator.is_positive();
    if (!is_regular) return Finding::unknown;
    if (range.gradient.is_positive() || range.gradient.is_negative() || range.curvature.is_negative()) {
      return Finding::excluded;
    }
    if (!range.curvature.is_positive()) return Finding::unknown;
    return left.gradient.is_positive() || right.gradient.is_negative() ? Finding::excluded : Finding::convex;
  }

 private:
  using Range = Span<B>;

  [[nodiscard]] static B least_error(const Point& left, const B& width, const Range& numerator, const Range& slope,
                                     const Range& gradient) {
    if (!slope.is_positive()) {
      return numerator.is_positive() ? lower_end(numerator.low) / upper_end(abs(slope.high)) : B::indeterminate();
    }
    const Range change = gradient / (slope * slope) * Range(0, 2 * width);
    const B plain = (numerator / slope).low;
    return change.low.is_finite() ? max(plain, left.numerator / left.terms.slope + change.low) : plain;
  }

  B noise_;
  B per_sample_;
  bool goes_negative_;
  B best_ = B::indeterminate();
};

}  // namespace rmtcert::detail
