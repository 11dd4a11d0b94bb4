#include "ridge/bounds.hpp"

#include <algorithm>

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

struct RidgeBox {
  Rational fewest, most;     ///< samples
  Rational lowest, highest;  ///< gamma
};

/// What the fields are made from. `slope` has both ends, `df2` too, and `signal` has a lower one if it has any.
struct RidgeBounds {
  Bounds kappa, df1, df2, slope, ratio, signal;
  std::optional<Rational> most_bias;  ///< where signal / slope is 0 / 0
};

bool is_known(const KappaRoot& root) {
  const auto parts = {&root.kappa, &root.df1, &root.df2, &root.slope, &root.ratio};
  return std::ranges::all_of(parts, [](const Enclosure* part) { return part->ball.is_finite(); });
}

std::optional<Rational> rank_up_to(const ErrorCurve& curve, const Rational& limit) {
  const KappaRoot ridgeless = curve.root(limit, 0);
  return ridgeless.kappa.ball.is_zero() ? ridgeless.df1.exact : std::nullopt;
}

/// 1 - df / n after df / n is multiplied by `factor`. It is clipped at 0.
Rational after_scaling(const Rational& complement, const Rational& factor) {
  return std::max<Rational>(1 - (1 - complement) * factor, 0);
}

Bounds within_factor(const Bounds& positive, const Rational& factor) {
  return {std::max<Rational>(*positive.lower, 0) / factor, *positive.upper * factor};
}

/// For gamma >= 0. kappa rises with gamma and falls with n; df1 and df2 fall with kappa, and the signal rises. Where
/// the model's numbers move by a factor, kappa moves by at most as much, and kappa / eigenvalue by its square.
std::optional<RidgeBounds> above_zero(const ErrorCurve& curve, const Target* target, const RidgeBox& box,
                                      const Rational& factor, int bits) {
  const KappaRoot low = curve.root(box.most, box.lowest), high = curve.root(box.fewest, box.highest);
  if (!is_known(low) || !is_known(high)) return std::nullopt;
  const auto complement = [&](Enclosure KappaRoot::*part, const Rational& change) {
    const Rational reach = change * box.most / box.fewest;
    return Bounds{after_scaling((low.*part).ball.lower(), reach), after_scaling((high.*part).ball.upper(), 1 / reach)};
  };
  const Rational of_df1 = pow(factor, 2), of_df2 = pow(factor, 4);
  RidgeBounds all{within_factor({low.kappa.ball.lower(), high.kappa.ball.upper()}, factor),
                  within_factor({high.df1.ball.lower(), low.df1.ball.upper()}, of_df1),
                  within_factor({high.df2.ball.lower(), low.df2.ball.upper()}, of_df2),
                  complement(&KappaRoot::slope, of_df2), complement(&KappaRoot::ratio, of_df1)};
  if (all.kappa.lower->sign() > 0) all.ratio.upper = std::min(*all.ratio.upper, box.highest / *all.kappa.lower);
  if (target == nullptr) return all;

  // The signal is a sum of positive terms, or the total less such a sum. No term moves by more than factor^7.
  const auto signal_at = [&](const KappaRoot& root) {
    const Ball signal = curve.signal(root.kappa).ball;
    return signal.widened(Ball(pow(factor, 7) - 1, bits) * (2 * target->total.enclose(bits) - signal));
  };
  const Bounds least = Bounds::of(signal_at(low));
  if (least.lower) all.signal = {least.lower, Bounds::of(signal_at(high)).upper};
  if (factor == 1 && all.slope.lower->is_zero() && curve.signal(Enclosure::exactly(0, bits)).ball.is_zero()) {
    // The signal is at most kappa^2 T_3(0), and n D is at least kappa Z_3(kappa).
    const Ball& kappa = high.kappa.ball;
    const Ball rate = curve.terms(box.most, Ball::zero(bits)).rising.t3 / curve.terms(box.most, kappa).z3;
    all.most_bias =
        Bounds::of(kappa.is_zero() ? curve.threshold_bias(bits).ball : Ball(box.most, bits) * kappa * rate).upper;
  }
  return all;
}

/// For gamma < 0, on one side of the rank. kappa is positive below the rank, and negative above. It is largest at the
/// highest ridge and the n that is farthest from the rank, and if there is no root there, there is none in the box.
std::optional<RidgeBounds> below_zero(const ErrorCurve& curve, const Target* target, const RidgeBox& box, int bits) {
  const std::optional<Rational> rank = rank_up_to(curve, 2 * box.most);
  if (!rank || (box.fewest < *rank && *rank < box.most)) return std::nullopt;
  const bool is_below = box.fewest < *rank;
  const Rational& farthest = is_below ? box.fewest : box.most;
  KappaRoot high;
  try {
    high = curve.root(farthest, box.highest);
  } catch (const InputError&) {
    return RidgeBounds{Bounds::nothing()};
  }
  if (!is_known(high)) return std::nullopt;
  // Above the rank, 0 <= n D <= n - rank + 2 kappa Z_3, with Z_3 at any kappa > 0. Below it, kappa = gamma / ratio.
  const Ball z3 = curve.terms(box.most, ldexp(curve.scale(), -bits / 4).midpoint()).z3;
  const std::optional<Rational> least =
      is_below ? box.highest / (1 - *rank / box.fewest) : Bounds::of(Ball(*rank - box.most, bits) / (2 * z3)).lower;
  RidgeBounds all{{least, high.kappa.ball.upper()},
                  {high.df1.ball.lower(), std::max(box.most, *rank)},
                  {high.df2.ball.lower(), box.most},
                  {0, after_scaling(high.slope.ball.upper(), farthest / box.most)}};
  if (target != nullptr) all.signal.lower = Bounds::of(curve.signal(Enclosure::exactly(0, bits)).ball).lower;
  return all;
}

/// numerator / D, and its limit where D vanishes.
Bounds divided(const Bounds& numerator, const Bounds& slope) {
  Bounds result;
  if (numerator.lower && numerator.lower->sign() >= 0)
    result.lower = slope.upper->is_zero() ? 0 : *numerator.lower / *slope.upper;
  if (numerator.upper && slope.lower->sign() > 0) result.upper = std::max<Rational>(*numerator.upper, 0) / *slope.lower;
  return result;
}

/// In the order of ErrorField.
std::vector<Bounds> error_bounds(const RidgeBounds& all, const Target& target, const RidgeBox& box,
                                 const Rational& factor) {
  const Bounds noise = within_factor({target.noise_or_zero(), target.noise_or_zero()}, factor);
  const bool is_noisy = !noise.upper->is_zero();
  // A point with a negative error is outside the domain.
  Bounds numerator{all.signal.lower ? std::max<Rational>(*all.signal.lower + *noise.lower, 0) : 0};
  if (all.signal.upper) numerator.upper = std::max<Rational>(*all.signal.upper + *noise.upper, 0);
  Bounds error = divided(numerator, all.slope), bias = divided(all.signal, all.slope);
  if (!bias.upper) bias.upper = all.most_bias;
  if (!error.upper && !is_noisy) error.upper = bias.upper;

  Bounds training{0};
  if (const auto& [least, most, scale] = all.ratio; least) {
    training.lower = train_error_of(*least, *error.lower);
    if (numerator.upper) training.upper = *most * *numerator.upper;  // since ratio <= D
    if (error.upper && training.upper) training.upper = std::min(*training.upper, train_error_of(*most, *error.upper));
  }
  if (!target.noise) return {all.kappa, error, training};
  const Bounds spread{noise_share(*noise.lower, std::max<Rational>(*all.df2.lower, 0), box.most),
                      noise_share(*noise.upper, *all.df2.upper, box.fewest)};
  return {all.kappa, error, training, bias, is_noisy ? divided(spread, all.slope) : Bounds{0, 0}};
}

}  // namespace

Quantity with_ridge_bounds(const Quantity& quantity, const RidgeModelPointer& model, RidgeCoordinate coordinate) {
  QuantityDefinition definition = quantity.definition();
  const Target* const target = definition.name == "error" ? &model->target() : nullptr;
  definition.bounds = [=, fields = definition.fields.size()](auto lower, auto upper, const Rational& factor,
                                                             int bits) -> std::vector<Bounds> {
    RidgeBox box{lower[0], upper[0], lower[1], upper[1]};
    const bool is_negative = box.lowest.sign() < 0;
    if (box.fewest.sign() <= 0 || is_negative != (box.highest.sign() < 0)) return {};
    if (factor != 1 && (is_negative || !model->is_given_by_modes())) return {};
    if (coordinate.is_lambda) {
      box.lowest = box.lowest / (is_negative ? box.fewest : box.most);
      box.highest = box.highest / (is_negative ? box.most : box.fewest);
    }
    const std::unique_ptr<ErrorCurve> curve = model->curve(box.most, box.lowest, bits);
    if (!curve->last_pole().is_zero()) return {};
    const auto all =
        is_negative ? below_zero(*curve, target, box, bits) : above_zero(*curve, target, box, factor, bits);
    if (!all) return {};
    if (!all->slope.upper) return std::vector(fields, Bounds::nothing());
    return target != nullptr ? error_bounds(*all, *target, box, factor) : std::vector{all->kappa, all->df1, all->df2};
  };
  definition.threshold = [model](const Rational& limit) -> std::optional<Rational> {
    const std::unique_ptr<ErrorCurve> curve = model->curve(limit, 0, 2 * Ball::default_bits);
    return curve->last_pole().is_zero() ? rank_up_to(*curve, limit) : std::nullopt;
  };
  return Quantity(std::move(definition));
}

}  // namespace rmtcert::detail
