// A law's root, certificate and fields on a batch of points. `Equation` is QuarticKernel or CovarianceKernel.
#pragma once

#include "laws/filter/batch.hpp"
#include "laws/filter/search.hpp"
#include "numeric/fast/functions.hpp"
#include "numeric/fast/newton.hpp"

namespace rmtcert::detail::fast {

/// One of the numbers of these rows.
template <class V>
RMTCERT_INLINE FastBall<V> load_number(const LawBatch& batch, const Rows<V>& rows, FastValue LawNumbers::*member) {
  return gather<V>(
      [&](std::size_t i) -> const FastValue& { return batch.numbers[rows[i] * batch.numbers_stride].*member; });
}

template <class V, class Equation>
class LawKernel {
 public:
  LawKernel(const Equation& equation, const LawBatch& batch)
      : equation_(equation), batch_(batch), inverse_pi_(broadcast<V>(constants().inverse_pi)) {}

  void run() {
    for_rows<V>(batch_.size, equation_.points_at_once(), [&](const Rows<V>& rows) {
      if (rows.first == 0 || batch_.numbers_stride != 0) load_numbers(rows);
      const Fine x = rows.load(batch_.x);
      const Planar<V> z{x.high, height_.high};
      if (batch_.task == LawTask::solve) {
        const Planar<V> root = equation_.solve(z);
        for (std::size_t i = 0; i < rows.count; ++i) batch_.roots[rows[i]] = {lane(root.re, i), lane(root.im, i)};
        return;
      }
      const Planar<V> start{generate<V>([&](std::size_t i) { return batch_.roots[rows[i]].re; }),
                            generate<V>([&](std::size_t i) { return batch_.roots[rows[i]].im; })};
      if (batch_.task == LawTask::logdet) return prove_logdet(rows, x, start.re);
      const PolishedRoot<V> found = polish(equation_, z, start, quick_tolerance);
      if (any(found.is_converged && !is_on_axis_)) prove_above_axis(rows, {x, height_}, found);
      if (any(found.is_converged && is_on_axis_ && found.root.im == 0.0)) prove_in_gap(rows, x, found);
      if (any(found.is_converged && is_on_axis_ && found.root.im < 0.0)) prove_in_support(rows, x, found);
    });
  }

 private:
  using Fine = FastBall<V>;

  void load_numbers(const Rows<V>& rows) {
    equation_.load_numbers(batch_, rows);
    const Fine imag = load_number(batch_, rows, &LawNumbers::imag);
    is_on_axis_ = imag.high == 0.0 && imag.low == 0.0 && imag.radius == 0.0;
    is_below_axis_ = imag.high < 0.0;
    height_ = select(is_below_axis_, -imag, imag);
  }

  RMTCERT_INLINE static Fine exactly(V centre) { return Fine(centre); }
  RMTCERT_INLINE static Planar<Fine> exactly(const Planar<V>& centre) { return {Fine(centre.re), Fine(centre.im)}; }

  /// Interval Newton about a real or a complex centre, and the law's test of the branch. `at` is the equation at z.
  template <class At, class Centre>
  RMTCERT_INLINE static auto certify(const At& at, const Centre& centre, const Centre& inverse_slope) {
    auto proof = certify_root(centre, rough(at.value(exactly(centre))), inverse_slope,
                              [&](const auto& box) { return at.slope(box); });
    proof.holds = proof.holds && at.is_on_branch(rough(proof.root), proof.slope);
    return proof;
  }

  [[gnu::noinline, gnu::flatten]] void prove_above_axis(const Rows<V>& rows, const Planar<Fine>& z,
                                                        const PolishedRoot<V>& found) const {
    const auto at = equation_.at(z);
    const auto proof = certify(at, found.root, found.inverse_slope);
    const Planar<Fine> g = at.stieltjes(proof.root);
    store_transform(rows, proof.holds && is_positive(z.im), {g.re, select(is_below_axis_, -g.im, g.im)});
  }

  [[gnu::noinline, gnu::flatten]] void prove_in_support(const Rows<V>& rows, const Fine& x,
                                                        const PolishedRoot<V>& found) const {
    const auto at = equation_.at(x);
    const auto proof = certify(at, found.root, found.inverse_slope);
    const Mask<V> holds = proof.holds && is_on_axis_ && is_positive(x);
    store_transform(rows, holds, at.stieltjes(proof.root));
    if (batch_.task == LawTask::distribution) rows.store(batch_.fields, 2, holds, at.cdf(proof.root, inverse_pi_));
  }

  [[gnu::noinline, gnu::flatten]] void prove_in_gap(const Rows<V>& rows, const Fine& x,
                                                    const PolishedRoot<V>& found) const {
    const auto at = equation_.at(x);
    const auto proof = certify(at, found.root.re, found.inverse_slope.re);
    const Mask<V> holds = proof.holds && is_on_axis_ && (is_positive(x) || is_negative(x));
    const Fine zero(0.0);
    if (batch_.task == LawTask::density) {
      rows.store(batch_.fields, 1, holds, zero);
      return;
    }
    rows.store(batch_.fields + 1, 2, holds, zero);
    if (batch_.task == LawTask::stieltjes) {
      rows.store(batch_.fields, 2, holds, at.stieltjes(proof.root));
    } else {
      rows.store(batch_.fields, 2, holds && is_positive(x), at.gap(proof.root), true);
      rows.store(batch_.fields, 2, holds && is_negative(x), zero);
    }
  }

  [[gnu::noinline, gnu::flatten]] void prove_logdet(const Rows<V>& rows, const Fine& x, V start) const {
    const auto found = newton_iteration(equation_, x.high, start, quick_tolerance);
    if (!any(found.is_converged)) return;
    const auto at = equation_.at(x);
    const auto proof = certify(at, found.root, found.inverse_slope);
    rows.store(batch_.fields, 1, proof.holds && is_negative(x), at.logdet(proof.root));
  }

  RMTCERT_INLINE void store_transform(const Rows<V>& rows, Mask<V> holds, const Planar<Fine>& g) const {
    if (batch_.task == LawTask::stieltjes) {
      rows.store(batch_.fields, 2, holds, g.re);
      rows.store(batch_.fields + 1, 2, holds, g.im);
    } else {
      const std::size_t place = batch_.task == LawTask::density ? 0 : 1;
      rows.store(batch_.fields + place, place + 1, holds, -g.im * inverse_pi_);
    }
  }

  Equation equation_;
  const LawBatch& batch_;
  Fine inverse_pi_;
  Fine height_{};  ///< |imag|, since G(conj z) = conj G(z)
  Mask<V> is_on_axis_{};
  Mask<V> is_below_axis_{};
};

}  // namespace rmtcert::detail::fast
