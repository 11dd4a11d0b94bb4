// The sample covariance law for LawKernel, in the unknown kappa: gamma(kappa) + z = 0. The tests of the branch and the
// integrals are those of laws/covariance, with the sums taken over the zero eigenvalues too, so that p stands for the
// rank.
#pragma once

#include "laws/filter/law_kernel.hpp"
#include "laws/filter/spike_kernel.hpp"
#include "population/filter_kappa.hpp"

namespace rmtcert::detail::fast {

template <class V>
class CovarianceKernel {
 public:
  using Fine = FastBall<V>;
  using Rough = RoughBall<V>;

  explicit CovarianceKernel(const SpectrumNumbers& spectrum)
      : spectrum_(spectrum), sums_(spectrum), p_(broadcast<V>(spectrum.dimension)), inverse_p_(inverse(p_)) {}

  void load_numbers(const LawBatch& batch, const Rows<V>& rows) {
    n_ = load_number(batch, rows, &LawNumbers::n);
    share_ = n_ * inverse_p_;
    rest_ = (p_ - n_) * inverse_p_;
  }

  [[nodiscard]] std::size_t points_at_once() const { return sums_.points_at_once(); }
  /// Beyond this, kappa is about -z.
  [[nodiscard]] V reach() const { return 2.0 * spectrum_.greatest * (1.0 + spectrum_.rank.high / n_.high); }
  [[nodiscard]] static Planar<V> far_root(const Planar<V>& z) { return -z; }
  [[nodiscard]] Planar<V> solve(const Planar<V>& z) const {
    const Mask<V> is_ridge = z.re < 0.0 && z.im == 0.0;  // real passes, and fewer of them
    if (any(!is_ridge)) return polish(*this, z, descend(*this, z), full_tolerance).root;
    const auto share_at = [&](V kappa) {
      const V share = n_.high * (-z.re / kappa);
      return Both<V, V>{share, share};
    };
    return {search_positive_root<V>(spectrum_, n_.high, -z.re, -2.0 * z.re, is_ridge, share_at).first, 0.0};
  }

  template <class T>
  [[nodiscard]] RMTCERT_INLINE LawTangent<T> tangent(const T& kappa, const T& z) const {
    const auto [df1, df2] = sums_.estimate(kappa) * (1.0 / n_.high);
    return {kappa * (V(1.0) - df1) + z, V(1.0) - df2, T{} + V(1.0)};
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
             (phases * kernel.inverse_p_ - kernel.rest_ * arg(kappa) - (kernel.share_ * z / kappa).im) * inverse_pi;
    }
    [[nodiscard]] Fine logdet(const Fine& kappa) const {
      const Fine inverse_kappa = inverse(kappa);
      const Fine ratio = -z * inverse_kappa;  // 1 - df1 / n
      return kernel.log_sum(kappa, inverse_kappa) * kernel.inverse_p_ + kernel.rest_ * log(ratio) -
             kernel.share_ * (Fine(1.0) - ratio);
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

 private:
  /// The sum of log(lambda + kappa). Without multiplicities, a long list is cut into pieces of one length, and one
  /// logarithm serves the product of 1 + lambda / kappa over an entry from each.
  [[nodiscard]] Fine log_sum(const Fine& kappa, const Fine& inverse_kappa) const {
    constexpr std::size_t pieces = 8;  // their product overflows only where lambda / kappa is above 10^38
    const std::size_t length = spectrum_.multiplicities.high == nullptr ? spectrum_.size / pieces : 0;
    const Column rest = spectrum_.eigenvalues.from(pieces * length);
    const Fine singles = sums_.first(spectrum_.size - pieces * length).template sum<Fine>([&](auto read) {
      return log(read(rest) + kappa);
    });
    if (length == 0) return singles;
    const Fine products = sums_.first(length).template sum<Fine>([&](auto read) {
      Fine product(1.0);
      for (std::size_t k = 0; k < pieces; ++k) {
        product = product * (Fine(1.0) + read(spectrum_.eigenvalues.from(k * length)) * inverse_kappa);
      }
      return log(product);
    });
    return singles + products + Fine(static_cast<double>(pieces * length)) * log(kappa);
  }

  const SpectrumNumbers& spectrum_;
  SpectrumSums<V> sums_;
  Fine p_;
  Fine inverse_p_;
  Fine n_{};
  Fine share_{};  ///< n / p
  Fine rest_{};   ///< 1 - n / p
};

template <class V>
void run_covariance_kernel(const SpectrumNumbers& spectrum, const FastValue& greatest, const LawBatch& batch) {
  if (batch.task == LawTask::threshold) return SpikeKernel<V>(spectrum, greatest, batch).find_threshold();
  if (batch.task == LawTask::spike) return SpikeKernel<V>(spectrum, greatest, batch).locate();
  LawKernel<V, CovarianceKernel<V>>(CovarianceKernel<V>(spectrum), batch).run();
}

}  // namespace rmtcert::detail::fast
