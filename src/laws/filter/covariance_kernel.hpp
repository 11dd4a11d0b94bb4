// The sample covariance law for LawKernel, in the unknown kappa: gamma(kappa) + z = 0. The tests of the branch and the
// integrals are those of laws/covariance, with the sums taken over the zero eigenvalues too, so that p stands for the
// rank.
#pragma once

#include "laws/filter/law_kernel.hpp"
#include "population/filter_kappa.hpp"

namespace rmtcert::detail::fast {

template <class V>
class CovarianceKernel {
 public:
  using Fine = FastBall<V>;
  using Rough = RoughBall<V>;

  explicit CovarianceKernel(const CovarianceNumbers& numbers)
      : spectrum_(numbers.spectrum),
        sums_(numbers.spectrum),
        n_(broadcast<V>(numbers.n)),
        p_(broadcast<V>(spectrum_.dimension)),
        share_(n_ / p_),
        rest_((p_ - n_) / p_) {}

  [[nodiscard]] std::size_t points_at_once() const { return sums_.points_at_once(); }
  /// Beyond this, kappa is about -z.
  [[nodiscard]] V reach() const { return 2.0 * spectrum_.greatest * (1.0 + spectrum_.rank.high / n_.high); }
  [[nodiscard]] static Planar<V> far_root(const Planar<V>& z) { return -z; }

  [[nodiscard]] RMTCERT_INLINE LawTangent<V> tangent(const Planar<V>& kappa, const Planar<V>& z) const {
    const auto [df1, df2] = sums_.estimate(kappa) * (1.0 / n_.high);
    return {kappa * (V(1.0) - df1) + z, V(1.0) - df2, {1.0, 0.0}};
  }

  /// The equation at a real or a complex z.
  template <class Z>
  struct At {
    const CovarianceKernel& kernel;
    Z z;

    template <class B>
    [[nodiscard]] B value(const B& kappa) const {
      return kernel.sums_.gamma(kappa, kernel.n_) + z;
    }
    template <class B>
    [[nodiscard]] B slope(const B& box) const {
      return kernel.sums_.slope(box, rough(kernel.n_));
    }

    [[nodiscard]] static Mask<V> is_on_branch(const Rough& /*kappa*/, const Rough& slope) { return is_positive(slope); }
    [[nodiscard]] static Mask<V> is_on_branch(const Planar<Rough>& kappa, const Planar<Rough>& /*slope*/) {
      return is_negative(kappa.im);
    }

    template <class B>
    [[nodiscard]] B stieltjes(const B& kappa) const {
      return kernel.rest_ / z - kernel.share_ / kappa;
    }
    [[nodiscard]] Fine cdf(const Planar<Fine>& kappa, const Fine& inverse_pi) const {
      const Fine phases =
          kernel.sums_.template sum<Fine>([&](auto read) { return arg(read(kernel.spectrum_.eigenvalues) + kappa); });
      return kernel.rest_ -
             (phases / kernel.p_ - kernel.rest_ * arg(kappa) - (kernel.share_ * z / kappa).im) * inverse_pi;
    }
    /// -1 where kappa > 0, and otherwise the number of eigenvalues above -kappa.
    [[nodiscard]] Fine gap(const Fine& kappa) const {
      const Fine above = kernel.sums_.template sum<Fine>([&](auto read) {
        const Fine shifted = read(kernel.spectrum_.eigenvalues) + kappa;
        return only_if(is_positive(shifted) || is_negative(shifted), Fine(blend(is_positive(shifted), V(1.0), V(0.0))));
      });
      return select(is_positive(kappa), Fine(-1.0), only_if(is_negative(kappa), above));
    }
  };
  template <class Z>
  [[nodiscard]] At<Z> at(const Z& z) const {
    return {*this, z};
  }

  void logdet(const LawBatch& batch) const {
    for_rows<V>(batch.size, points_at_once(), [&](const Rows<V>& rows) {
      const Fine gamma = rows.load(batch.x);
      const Fine kappa = enclose_kappa(spectrum_, n_, gamma, is_positive(gamma));
      const Fine ratio = gamma / kappa;  // 1 - df1 / n
      rows.store(batch.fields, 1, is_positive(kappa),
                 log(kappa) + log_sum(inverse(kappa)) / p_ + rest_ * log(ratio) - share_ * (Fine(1.0) - ratio));
    });
  }

 private:
  /// The sum of log(1 + lambda / kappa). Without multiplicities, a long list is cut into pieces of one length, and
  /// one logarithm serves the product of an entry from each.
  [[nodiscard]] Fine log_sum(const Fine& inverse_kappa) const {
    constexpr std::size_t pieces = 8;  // their product overflows only where lambda / kappa is above 10^38
    const auto factor = [&](const Fine& eigenvalue) { return Fine(1.0) + eigenvalue * inverse_kappa; };
    const std::size_t length = spectrum_.multiplicities.high == nullptr ? spectrum_.size / pieces : 0;
    const Column rest = spectrum_.eigenvalues.from(pieces * length);
    const Fine products = sums_.first(length).template sum<Fine>([&](auto read) {
      Fine product(1.0);
      for (std::size_t k = 0; k < pieces; ++k) product = product * factor(read(spectrum_.eigenvalues.from(k * length)));
      return log(product);
    });
    return products + sums_.first(spectrum_.size - pieces * length).template sum<Fine>([&](auto read) {
      return log(factor(read(rest)));
    });
  }

  const SpectrumNumbers& spectrum_;
  SpectrumSums<V> sums_;
  Fine n_;
  Fine p_;
  Fine share_;  ///< n / p
  Fine rest_;   ///< 1 - n / p
};

template <class V>
void run_law_kernel(const CovarianceNumbers& numbers, const LawBatch& batch) {
  LawKernel<V, CovarianceKernel<V>>(CovarianceKernel<V>(numbers), batch).run();
}

}  // namespace rmtcert::detail::fast
