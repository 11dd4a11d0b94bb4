// A spike l above the population, as in laws/covariance/spike.cpp: the sums of the kappa equation at kappa = -l.
#pragma once

#include "laws/filter/law_kernel.hpp"

namespace rmtcert::detail::fast {

template <class V>
class SpikeKernel {
 public:
  SpikeKernel(const SpectrumNumbers& spectrum, const FastValue& greatest, const LawBatch& batch)
      : spectrum_(spectrum), sums_(spectrum), greatest_(broadcast<V>(greatest)), batch_(batch) {}

  /// Proves:  the threshold is the one root of df2(-l) = n above the greatest eigenvalue, and the last edge is there.
  /// Theorem: interval Newton. Above that eigenvalue df2(-l) falls strictly.
  void find_threshold() const {
    for_rows<V>(batch_.size, sums_.points_at_once(), [&](const Rows<V>& rows) {
      const Fine n = load_number(batch_, rows, &LawNumbers::n);
      const auto [centre, fall] = estimate_threshold(n.high);
      const auto proof = certify_root(centre, rough(n - degrees(Fine(centre)).second), 1.0 / fall,
                                      [&](const RoughBall<V>& box) { return falls(box).second; });
      const Mask<V> holds = proof.holds && is_positive(proof.root - greatest_);
      rows.store(batch_.fields, 2, holds, proof.root);
      rows.store(batch_.fields + 1, 2, holds, proof.root * (n - degrees(proof.root).first) / n);
    });
  }

  /// The sign of 1 - df2 / n says on which side of the threshold a spike is.
  [[gnu::flatten]] void locate() const {
    Fine n{}, inverse_n{};
    for_rows<V>(batch_.size, sums_.points_at_once(), [&](const Rows<V>& rows) {
      if (rows.first == 0 || batch_.numbers_stride != 0) {
        n = load_number(batch_, rows, &LawNumbers::n);
        inverse_n = inverse(n);
      }
      const Fine spike = rows.load(batch_.x);
      const auto [df1, df2] = degrees(spike);
      const Fine ratio = n - df1, slope = n - df2;  // both times n
      const Mask<V> is_spike = is_positive(rough(spike) - rough(greatest_));
      const Mask<V> is_above = is_positive(slope);
      rows.store(batch_.fields + 1, 3, is_spike && is_above, spike * ratio * inverse_n);
      rows.store(batch_.fields + 2, 3, is_spike && (is_above || is_negative(slope)),
                 select(is_above, slope / ratio, Fine(0.0)));
    });
  }

 private:
  using Fine = FastBall<V>;

  /// df1 and df2 at -l.
  [[nodiscard]] Both<Fine, Fine> degrees(const Fine& l) const {
    return sums_.template sum<Fine>([&](auto read) __attribute__((always_inline)) {
      const Fine eigenvalue = read(spectrum_.eigenvalues);
      const Fine share = eigenvalue / (eigenvalue - l);
      return Both<Fine, Fine>{share, share * share};
    });
  }

  /// df2 at -l, and the rate at which it falls as l rises.
  template <class R>
  [[nodiscard]] Both<R, R> falls(const R& l) const {
    return sums_.template sum<R>([&](auto read) __attribute__((always_inline)) {
      const R eigenvalue = read(spectrum_.eigenvalues);
      const R nearness = R(1.0) / (l - eigenvalue);
      const R square = eigenvalue * nearness * (eigenvalue * nearness);
      return Both<R, R>{square, square * (nearness + nearness)};
    });
  }

  /// Newton's method on df2^(-1/2), from where the greatest eigenvalue's term alone is n. It is trusted for nothing.
  [[nodiscard]] Both<V, V> estimate_threshold(V n) const {
    constexpr int max_steps = 40;
    Both<V, V> found{greatest_.high * (1.0 + 1.0 / sqrt(n))};
    for (int count = 0; count < max_steps; ++count) {
      const auto [df2, fall] = falls(found.first);
      const V step = 2.0 * df2 * (sqrt(df2 / n) - 1.0) / fall;
      found = {found.first + step, fall};
      if (!any(abs(step) > full_tolerance * (found.first - greatest_.high))) break;
    }
    return found;
  }

  const SpectrumNumbers& spectrum_;
  SpectrumSums<V> sums_;
  Fine greatest_;
  const LawBatch& batch_;
};

}  // namespace rmtcert::detail::fast
