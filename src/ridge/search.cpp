#include "ridge/search.hpp"

#include <algorithm>
#include <utility>

#include "numeric/supervision.hpp"
#include "population/ridge_map.hpp"
#include "ridge/error.hpp"
#include "ridge/stretch.hpp"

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

using CurvePoint = CurvePointOf<Ball>;
using PointPointer = std::shared_ptr<const CurvePoint>;

struct Stretch {
  PointPointer left;
  PointPointer right;
};

Ball width_of(const Stretch& piece) { return piece.right->kappa - piece.left->kappa; }

class Search {
 public:
  Search(const ErrorCurve& curve, const Rational& noise, const Rational& n, bool goes_negative, int bits)
      : curve_(curve),
        n_(n),
        bits_(bits),
        budget_(base_budget + bits),
        goes_negative_(goes_negative),
        tests_(Ball(noise, bits), Ball(1 / n, bits), goes_negative) {}

  std::optional<SearchResult> run(std::optional<Ridgeless> ridgeless) {
    const PointPointer start = leftmost(ridgeless);
    // At kappa = 0 the derivatives may be missing.
    if (!start || !(start->kappa.is_zero() ? start->numerator : start->gradient).is_finite()) return std::nullopt;
    if (ridgeless) tests_.improve(ridgeless->error);
    if (goes_negative_) ridgeless.reset();
    const PointPointer last = cover_from(start);
    while (!open_.empty()) {
      for (const Stretch& piece : std::exchange(open_, {})) examine(piece);
    }
    std::erase_if(settled_, [&](const Stretch& piece) { return tests_.is_beaten(ranges(piece).least_error); });
    std::sort(settled_.begin(), settled_.end(), [](const Stretch& a, const Stretch& b) {
      return arf_cmp(arb_midref(a.left->kappa.get()), arb_midref(b.left->kappa.get())) < 0;
    });

    SearchResult result{.best = tests_.best()};
    if (ridgeless) {
      const Ball gradient = sample(ridgeless->kappa)->gradient;
      result.may_be_ridgeless = !tests_.is_beaten(ridgeless->error) && !gradient.is_negative();
      result.falls_through_zero = ridgeless->kappa.is_positive() && gradient.is_positive();
    }
    for (const Stretch& piece : settled_) result.candidates.push_back(candidate(piece));
    if (!tests_.is_beaten(tests_.tail_error(*last))) {
      result.candidates.push_back({Ball::indeterminate(), Ball::indeterminate(), tests_.tail_error(*last)});
    } else if (!settled_.empty()) {
      const PointPointer right = sample(upper_end(max(settled_.back().right->kappa, ridgeless ? ridgeless->kappa : 0)));
      const Ranges<Ball> whole = ranges({result.may_be_ridgeless ? start : settled_.front().left, right});
      result.is_unique = whole.slope.is_positive() && whole.curvature.is_positive();
    }
    return result;
  }

 private:
  PointPointer sample(const Ball& kappa) {
    check_interrupt();
    --budget_;
    auto point = std::make_shared<CurvePoint>(tests_.point(kappa.at_bits(bits_), curve_.terms(n_, kappa)));
    if (tests_.is_admissible(*point) && point->numerator.is_negative())
      refuse_negative_error(point->numerator, Ball(n_, bits_), point->gamma);
    return point;
  }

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
    const Ball kappa = upper_end(pole + pole * sqrt(Ball(1 / n_, bits_)) / 2);
    if (is_less(pole, kappa) != Truth::yes) return nullptr;
    PointPointer point = sample(kappa);
    return point->terms.slope.is_negative() ? point : nullptr;
  }

  /// Opens pieces up to a point beyond which the error is proved larger, or gives up. Returns that point.
  PointPointer cover_from(PointPointer left) {
    Ball kappa = upper_end(max(curve_.scale(), 2 * left->kappa));
    for (int step = 0;
         step * outward_octaves < Ball::default_bits + bits_ && !tests_.is_beaten(tests_.tail_error(*left)); ++step) {
      PointPointer right = sample(kappa);
      open_.push_back({left, right});
      left = std::move(right);
      kappa = ldexp(kappa, outward_octaves);
    }
    return left;
  }

  [[nodiscard]] Ranges<Ball> ranges(const Stretch& piece) const { return tests_.ranges(*piece.left, *piece.right); }

  void examine(const Stretch& piece) {
    if (tests_.is_too_far_left(*piece.right)) return;
    if (piece.left->kappa.is_zero() && curve_.rises_up_to(n_, piece.right->kappa, piece.right->numerator)) return;
    const Ranges<Ball> range = ranges(piece);
    const Finding finding = tests_.examine(*piece.left, *piece.right, range);
    if (finding == Finding::excluded) return;
    if (budget_ <= 0) {
      settled_.push_back(piece);
    } else if (finding == Finding::convex) {
      contract(piece, range.curvature);
    } else {
      split(piece);
    }
  }

  /// One step of interval Newton on S, whose derivative is in the positive span `curvature`.
  void contract(const Stretch& piece, const Span<Ball>& curvature) {
    const PointPointer middle = sample(ldexp(piece.left->kappa + piece.right->kappa, -1).midpoint());
    const Span<Ball> image = middle->kappa - middle->gradient / curvature;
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
            ranges(piece).least_error};
  }

  const ErrorCurve& curve_;
  Rational n_;
  int bits_;
  long budget_;  ///< the samples that may still be taken
  bool goes_negative_;
  StretchTests<Ball> tests_;
  std::vector<Stretch> open_;
  std::vector<Stretch> settled_;
};

}  // namespace

std::optional<SearchResult> search_optimum(const ErrorCurve& curve, const Rational& noise, const Rational& n,
                                           const std::optional<Ridgeless>& ridgeless, int bits) {
  return Search(curve, noise, n, ridgeless && ridgeless->is_interior, bits).run(ridgeless);
}

}  // namespace rmtcert::detail
