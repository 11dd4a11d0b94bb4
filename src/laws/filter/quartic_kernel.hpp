// The quartic for LawKernel, in the unknown M. The equation and its formulas are those that ball arithmetic runs.
#pragma once

#include "laws/filter/law_kernel.hpp"
#include "laws/quartic/formulas.hpp"

namespace rmtcert::detail::fast {

template <class V>
class QuarticKernel {
 public:
  using Fine = FastBall<V>;
  using Rough = RoughBall<V>;

  explicit QuarticKernel(const QuarticNumbers& n)
      : fine_{broadcast<V>(n.chi), broadcast<V>(n.psi), broadcast<V>(n.delta), broadcast<V>(n.zeta)},
        rough_{rough(fine_.chi), rough(fine_.psi), rough(fine_.delta), rough(fine_.zeta)},
        plain_{n.chi.high, n.psi.high, n.delta.high, n.zeta.high},
        eta_(broadcast<V>(n.eta)) {}

  [[nodiscard]] static std::size_t points_at_once() { return width<V>; }
  /// About the last edge.
  [[nodiscard]] V reach() const { return 4.0 * eta_.high * (1.0 + plain_.chi) * (1.0 + plain_.zeta / plain_.psi); }
  [[nodiscard]] Planar<V> far_root(const Planar<V>& z) const { return eta_.high / z; }

  [[nodiscard, gnu::flatten]] LawTangent<V> tangent(const Planar<V>& m, const Planar<V>& z) const {
    const Planar<V> inverse_z = eta_.high / z;
    const Planar<V> b = plain_.b_at(m, inverse_z);
    return {plain_.value_at(m, inverse_z), plain_.slope_at(m, inverse_z),
            b * plain_.partial_b(m + plain_.psi, b) * (V(-1.0) / z)};
  }

  /// The equation at a real or a complex z.
  template <class Z>
  struct At {
    const QuarticKernel& kernel;
    Z z;
    Z reciprocal = Fine(1.0) / z;
    Z inverse_z = kernel.eta_ * reciprocal;  ///< in units of eta

    template <class B>
    [[nodiscard, gnu::flatten]] B value(const B& m) const {
      return kernel.fine_.value_at(m, inverse_z);
    }
    template <class B>
    [[nodiscard, gnu::flatten]] B slope(const B& box) const {
      return kernel.rough_.slope_at(box, rough(inverse_z));
    }

    [[nodiscard]] Mask<V> is_on_branch(const Rough& m, const Rough& slope) const {
      return is_real_branch(kernel.rough_, rough(inverse_z), m, slope);
    }
    [[nodiscard]] Mask<V> is_on_branch(const Planar<Rough>& m, const Planar<Rough>& /*slope*/) const {
      if constexpr (std::is_same_v<Z, Fine>) {
        return is_negative(m.im);
      } else {
        // The root of x + iy lies along |z| + x + iy, and along y + i (|z| - x); one of the two does not cancel.
        const Fine size = sqrt(norm(z));
        const Z w = select(z.re.high > 0.0, Z{size + z.re, z.im}, Z{z.im, size - z.re});
        return is_branch_above_axis(kernel.rough_, rough(w), m);
      }
    }

    template <class B>
    [[nodiscard]] B stieltjes(const B& m) const {
      return (Fine(1.0) + m) * reciprocal;
    }
    [[nodiscard]] Fine cdf(const Planar<Fine>& m, const Fine& inverse_pi) const {
      return Fine(1.0) - phase_in_support(kernel.fine_, m, kernel.fine_.b_at(m, inverse_z)) * inverse_pi;
    }
    /// Bits 0, 1 and 2 say that 1 + M, 1 + chi M and dF/dM are negative.
    [[nodiscard]] Fine gap(const Fine& m) const {
      const auto bit = [](const Fine& factor, double weight) {
        return blend(is_negative(factor), V(weight), blend(is_positive(factor), V(0.0), V(not_a_number)));
      };
      const QuarticEquation<Fine>& equation = kernel.fine_;
      return Fine(bit(Fine(1.0) + m, 1) + bit(Fine(1.0) + equation.chi * m, 2) +
                  bit(equation.partial_m(equation.b_at(m, inverse_z)), 4));
    }
  };
  template <class Z>
  [[nodiscard]] At<Z> at(const Z& z) const {
    return {*this, z};
  }

  void logdet(const LawBatch& batch) const {
    const Fine log_eta = log(eta_);
    const Fine weight = Fine(1.0) - inverse(fine_.chi);
    for_rows<V>(batch.size, width<V>, [&](const Rows<V>& rows) {
      const At<Fine> here = at(-rows.load(batch.x));
      const Planar<V> z{here.z.high, 0.0};
      const PolishedRoot<V> found = polish(*this, z, descend(*this, z), full_tolerance);
      const auto proof = LawKernel<V, QuarticKernel>::certify(here, found.root.re, found.inverse_slope.re);
      const Fine& m = proof.root;
      const Fine regular = regular_logdet(fine_, m, fine_.b_at(m, here.inverse_z));
      rows.store(batch.fields, 1, proof.holds && is_negative(here.z),
                 log_eta + weight * log(Fine(1.0) + fine_.chi * m) + regular);
    });
  }

 private:
  QuarticEquation<Fine> fine_;
  QuarticEquation<Rough> rough_;
  QuarticEquation<V> plain_;
  Fine eta_;
};

template <class V>
void run_law_kernel(const QuarticNumbers& numbers, const LawBatch& batch) {
  LawKernel<V, QuarticKernel<V>>(QuarticKernel<V>(numbers), batch).run();
}

}  // namespace rmtcert::detail::fast
