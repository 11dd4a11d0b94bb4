#include "numeric/krawczyk.hpp"

#include <algorithm>

#include "numeric/rough_product.hpp"

namespace rmtcert::detail {
namespace {

template <class B>
int most_bits(const std::vector<B>& balls) {
  int bits = 2;
  for (const B& ball : balls) bits = std::max(bits, ball.bits());
  return bits;
}

template <class B>
bool are_finite(const std::vector<B>& balls) {
  return std::all_of(balls.begin(), balls.end(), [](const B& ball) { return ball.is_finite(); });
}

bool is_interior(const Ball& inner, const Ball& outer) { return arb_contains_interior(outer.get(), inner.get()) != 0; }

bool is_interior(const ComplexBall& inner, const ComplexBall& outer) {
  return acb_contains_interior(outer.get(), inner.get()) != 0;
}

template <class B>
std::vector<B> times_vector(const MatrixOf<B>& matrix, const std::vector<B>& vector) {
  return (matrix * MatrixOf<B>::of(vector)).entries();
}

template <class B>
MatrixOf<B> preconditioned(const MatrixOf<B>& inverse, const MatrixOf<B>& slopes) {
  if constexpr (std::same_as<B, ComplexBall>) {
    constexpr std::size_t fewest_rows = 24;  // below this, Arb is as quick
    if (slopes.rows() >= fewest_rows && std::max(inverse.bits(), slopes.bits()) <= Ball::default_bits) {
      if (std::optional<ComplexBallMatrix> product = rough_product(inverse, slopes)) return *std::move(product);
    }
  }
  return inverse * slopes;
}

}  // namespace

template <class B>
std::vector<B> newton_point(const std::vector<B>& centre, const std::vector<B>& value, const MatrixOf<B>& inverse) {
  std::vector<B> point = times_vector(inverse, value);
  for (std::size_t i = 0; i < point.size(); ++i) point[i] = (centre[i] - point[i]).midpoint();
  return point;
}

template <class B>
KrawczykImage<B> krawczyk_test(const std::vector<B>& box, const std::vector<B>& centre, const std::vector<B>& value,
                               const MatrixOf<B>& slopes, const MatrixOf<B>& inverse) {
  const std::size_t n = box.size();
  bool applies = are_finite(value) && slopes.is_finite() && inverse.is_finite();
  for (std::size_t i = 0; i < n; ++i) applies = applies && box[i].encloses(centre[i]);
  if (!applies) return {Zeros::unknown, std::vector<B>(n, B::indeterminate())};

  std::vector<B> offset(n);
  for (std::size_t i = 0; i < n; ++i) offset[i] = box[i] - centre[i];
  const std::vector<B> step = times_vector(inverse, value);
  std::vector<B> image =
      times_vector(MatrixOf<B>::identity(n, slopes.bits()) - preconditioned(inverse, slopes), offset);
  bool is_inside = true;
  bool is_apart = false;
  for (std::size_t i = 0; i < n; ++i) {
    image[i] = centre[i] + (image[i] - step[i]);
    is_inside = is_inside && image[i].is_finite() && is_interior(image[i], box[i]);
    is_apart = is_apart || (image[i].is_finite() && !image[i].overlaps(box[i]));
  }
  return {is_apart ? Zeros::none : is_inside ? Zeros::one : Zeros::unknown, std::move(image)};
}

template <class B>
std::optional<ZeroCertificate<B>> certify_zero(
    const std::vector<B>& centre, const std::vector<B>& value, const MatrixOf<B>& inverse,
    const std::type_identity_t<std::function<MatrixOf<B>(const std::vector<B>& box)>>& slopes_on,
    const std::vector<Ball>& sizes) {
  // Any box is sound, so these only tune. A round widens each side to a multiple of what the last image needed; an
  // unknown that is exactly 0 learns its radius from its neighbours in that way, a link of the chain in each round.
  constexpr int most_rounds = 6;
  constexpr int log2_inflation = 2;
  constexpr int log2_ulps = 4;  // room for the rounding of the image
  const int bits = most_bits(centre);
  std::vector<B> needed = times_vector(inverse, value);
  for (int round = 0; round < most_rounds && are_finite(needed); ++round) {
    Ball widest;
    std::vector<Ball> radii;
    for (std::size_t i = 0; i < centre.size(); ++i) {
      radii.push_back(ldexp(magnitude_bound(needed[i]), log2_inflation) +
                      ldexp(magnitude_bound(centre[i]), log2_ulps - bits));
      widest = max(widest, radii.back());
    }
    if (round == 1 && !sizes.empty()) {
      Ball share;
      for (std::size_t i = 0; i < radii.size(); ++i) share = max(share, radii[i] / sizes[i]);
      for (std::size_t i = 0; i < radii.size(); ++i) radii[i] = share * sizes[i];
    }
    const Ball least = ldexp(widest.is_zero() ? Ball(1) : widest, -bits);  // a side of no width has no interior
    std::vector<B> box;
    for (std::size_t i = 0; i < centre.size(); ++i) {
      box.push_back(centre[i].widened(radii[i].is_zero() ? least : radii[i]));
    }
    auto [zeros, image] = krawczyk_test(box, centre, value, slopes_on(box), inverse);
    if (zeros == Zeros::one) return ZeroCertificate<B>{std::move(box), std::move(image)};
    for (std::size_t i = 0; i < centre.size(); ++i) needed[i] = image[i] - centre[i];
  }
  return std::nullopt;
}

using RealBalls = std::vector<Ball>;
using ComplexBalls = std::vector<ComplexBall>;
template RealBalls newton_point(const RealBalls&, const RealBalls&, const BallMatrix&);
template KrawczykImage<Ball> krawczyk_test(const RealBalls&, const RealBalls&, const RealBalls&, const BallMatrix&,
                                           const BallMatrix&);
template std::optional<ZeroCertificate<Ball>> certify_zero(const RealBalls&, const RealBalls&, const BallMatrix&,
                                                           const std::function<BallMatrix(const RealBalls&)>&,
                                                           const std::vector<Ball>&);
template ComplexBalls newton_point(const ComplexBalls&, const ComplexBalls&, const ComplexBallMatrix&);
template KrawczykImage<ComplexBall> krawczyk_test(const ComplexBalls&, const ComplexBalls&, const ComplexBalls&,
                                                  const ComplexBallMatrix&, const ComplexBallMatrix&);
template std::optional<ZeroCertificate<ComplexBall>> certify_zero(
    const ComplexBalls&, const ComplexBalls&, const ComplexBallMatrix&,
    const std::function<ComplexBallMatrix(const ComplexBalls&)>&, const std::vector<Ball>&);

}  // namespace rmtcert::detail
