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

  void load_numbers(const LawBatch& batch, const Rows<V>& rows) {
    const auto load = [&](FastValue LawNumbers::*member) { return load_number(batch, rows, member); };
    fine_ = {load(&LawNumbers::chi), load(&LawNumbers::psi), load(&LawNumbers::delta), load(&LawNumbers::zeta)};
    rough_ = {rough(fine_.chi), rough(fine_.psi), rough(fine_.delta), rough(fine_.zeta)};
    plain_ = {fine_.chi.high, fine_.psi.high, fine_.delta.high, fine_.zeta.high};
    eta_ = load(&LawNumbers::eta);
  }

  [[nodiscard]] static std::size_t points_at_once() { return width<V>; }
  /// About the last edge.
  [[nodiscard]] V reach() const { return 4.0 * eta_.high * (1.0 + plain_.chi) * (1.0 + plain_.zeta / plain_.psi); }
  [[nodiscard]] Planar<V> far_root(const Planar<V>& z) const { return eta_.high / z; }
  [[nodiscard]] Planar<V> solve(const Planar<V>& z) const {
    return polish(*this, z, descend(*this, z), full_tolerance).root;
  }

  template <class T>
  [[nodiscard, gnu::flatten]] LawTangent<T> tangent(const T& m, const T& z) const {
    const T inverse_z = eta_.high / z;
    const T b = plain_.b_at(m, inverse_z);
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
    [[nodiscard]] Fine logdet(const Fine& m) const {
      const QuarticEquation<Fine>& equation = kernel.fine_;
      return log(kernel.eta_) + (Fine(1.0) - inverse(equation.chi)) * log(Fine(1.0) + equation.chi * m) +
             regular_logdet(equation, m, equation.b_at(m, inverse_z));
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

 private:
  QuarticEquation<Fine> fine_;
  QuarticEquation<Rough> rough_;
  QuarticEquation<V> plain_;
  Fine eta_;
};

template <class V>
void run_quartic_kernel(const LawBatch& batch) {
  LawKernel<V, QuarticKernel<V>>({}, batch).run();
}

}  // namespace rmtcert::detail::fast
