// A pencil with its equation at every precision. Safe on several threads.
#pragma once

#include "laws/matrix/floating.hpp"
#include "numeric/memo.hpp"

namespace rmtcert::detail::matrix {

class DysonEquation {
 public:
  DysonEquation(Algebra algebra, Pencil pencil);

  [[nodiscard]] const Algebra& algebra() const { return algebra_; }
  [[nodiscard]] const Pencil& pencil() const { return pencil_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  /// The length of its numbers.
  [[nodiscard]] long height_bits() const { return height_bits_; }
  /// As many bits as two features of its law are likely to share. Each factor of a product can add a number's length.
  [[nodiscard]] long depth_bits() const { return height_bits_ * (1 + std::ssize(pencil_.sizes) / 4); }

  [[nodiscard]] const Equation<ComplexBall>& enclosed(int bits) const;
  /// Equations in double for the solver to try in turn, the last of which is the true one. Before it comes one with
  /// fewer classes, if there are very many. There is none if a number is too large or too small for a double.
  [[nodiscard]] const std::vector<Equation<Rough>>& rounded() const;

 private:
  Algebra algebra_;
  Pencil pencil_;
  Layout layout_;
  long height_bits_;
  Memo<Equation<ComplexBall>> enclosed_;
  Memo<std::vector<Equation<Rough>>> rounded_;
};

}  // namespace rmtcert::detail::matrix
