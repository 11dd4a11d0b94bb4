// Krawczyk's test for n equations F(x) = 0 in n unknowns. B is Ball, or ComplexBall where F is holomorphic.
// Entry (i, j) of `slopes` belongs to equation i and unknown j, and `inverse` is an estimate of its inverse.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "numeric/ball_matrix.hpp"

namespace rmtcert::detail {

/// The point centre - inverse * value: one step of Newton's method, which proves nothing.
template <class B>
[[nodiscard]] std::vector<B> newton_point(const std::vector<B>& centre, const std::vector<B>& value,
                                          const MatrixOf<B>& inverse);

enum class Zeros { unknown, none, one };

template <class B>
struct KrawczykImage {
  Zeros zeros = Zeros::unknown;  ///< how many the box is proved to hold
  std::vector<B> image;          ///< holds every zero in the box, whatever the verdict; it may not be finite
};

/// Proves:  for every choice of F's parameters in their balls, the box X holds exactly one zero, or none. With one,
///          every matrix in `slopes` is invertible.
/// Theorem: let y be in X, let J hold every slope of F on X, and let R be any matrix. Every zero in X lies in
///          K = y - R F(y) + (1 - R J)(X - y). If K is interior to X, then X holds exactly one.
/// Needs:   `value` to hold F(centre), and `slopes` not to be finite unless F is Lipschitz on all of X. A centre
///          outside the box, or a poor `inverse`, costs the proof and nothing more. The product R J is formed at
///          the precision of those two matrices, which away from a multiple zero need few digits.
template <class B>
[[nodiscard]] KrawczykImage<B> krawczyk_test(const std::vector<B>& box, const std::vector<B>& centre,
                                             const std::vector<B>& value, const MatrixOf<B>& slopes,
                                             const MatrixOf<B>& inverse);

/// `box` holds exactly one zero, which lies in `zero`. The Jacobian is invertible on the box.
template <class B>
struct ZeroCertificate {
  std::vector<B> box;
  std::vector<B> zero;
};

/// Looks for a small box about a good `centre` on which krawczyk_test proves one zero, with a radius for each unknown.
/// `slopes_on(box)` gives the slopes of that test. If many unknowns are exactly 0 it helps to give `sizes`, the natural
/// size of each: a box in proportion to those is then tried too.
template <class B>
[[nodiscard]] std::optional<ZeroCertificate<B>> certify_zero(
    const std::vector<B>& centre, const std::vector<B>& value, const MatrixOf<B>& inverse,
    const std::type_identity_t<std::function<MatrixOf<B>(const std::vector<B>& box)>>& slopes_on,
    const std::vector<Ball>& sizes = {});

}  // namespace rmtcert::detail
