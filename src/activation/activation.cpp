#include "rmtcert/activation/activation.hpp"

#include <algorithm>

#include "activation/moments.hpp"
#include "activation/small_scale.hpp"
#include "activation/standardised.hpp"
#include "numeric/floating_point_guard.hpp"
#include "numeric/memo.hpp"
#include "numeric/quantity_definition.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert {
namespace {

using detail::ActivationModel;
using detail::Enclosure;
using detail::activation::Moments;
using detail::activation::within_range;

/// The moments of one activation at one scale, kept by precision.
class ScaledMoments {
 public:
  ScaledMoments(std::shared_ptr<const ActivationModel> model, Real variance)
      : model_(std::move(model)), variance_(std::move(variance)) {
    const Ball rough = variance_.enclose(model_->constant_bits);
    if (!rough.is_positive()) throw InputError("the variance of an activation's argument must be positive");
    detail::activation::require_square_integrable(*model_, rough);
    cancelling_bits_ = detail::activation::cancelling_bits(rough);
  }

  /// An integral that exhausts its budget while its precision is ample would do so at any, so a cheap trial stands for
  /// all attempts.
  const Moments& at(int bits) const {
    constexpr int trial_bits = 64;
    const Moments& trial = attempt(trial_bits);
    return bits <= trial_bits || !trial.is_converged ? trial : attempt(bits);
  }

  [[nodiscard]] Ball zeta(int bits) const {
    const Ball& slope = at(bits).slope;
    return slope * slope * variance_.enclose(bits);
  }

  [[nodiscard]] const Real& variance() const { return variance_; }
  [[nodiscard]] const detail::activation::Structure& structure() const { return model_->structure; }

 private:
  const Moments& attempt(int bits) const {
    return attempts_.get(bits, [&] {
      // Quadrature pays for each bit, so it gets only so many against cancellation before the caller asks for more.
      constexpr int guard_bits = 16;
      constexpr int max_cancelling_bits = 1024;
      const int spare_bits = std::max(detail::activation::max_quadrature_bits - bits, 0);
      const int goal = bits + std::min(guard_bits + std::min(cancelling_bits_, max_cancelling_bits), spare_bits);
      return detail::activation::enclose_moments(*model_, {0, variance_.enclose(goal + cancelling_bits_)}, goal);
    });
  }

  std::shared_ptr<const ActivationModel> model_;
  Real variance_;
  int cancelling_bits_ = 0;
  detail::Memo<Moments> attempts_;
};

ActivationConstants constants_of(const std::shared_ptr<const ScaledMoments>& moments) {
  const auto computed = [&](Ball Moments::*field) {
    return Real::computed([moments, field](int bits) { return within_range(moments->at(bits).*field); });
  };
  const Rational* variance = moments->variance().exact();
  const auto exact =
      variance != nullptr ? moments->structure().rational_moments(*variance) : moments->structure().moments_by_parity();
  ActivationConstants result;
  result.mean = exact.mean ? Real(*exact.mean) : computed(&Moments::mean);
  result.eta =
      exact.mean && exact.square ? Real(*exact.square - *exact.mean * *exact.mean) : computed(&Moments::variance);
  result.zeta = exact.first ? Real(*exact.first * *exact.first) * (1 / moments->variance())
                            : Real::computed([moments](int bits) { return within_range(moments->zeta(bits)); });
  if (moments->structure().is_affine) {
    result.eta = result.zeta;
  } else if (result.zeta.is_zero() || (result.eta.exact() != nullptr && result.zeta.exact() != nullptr)) {
    result.delta = result.eta - result.zeta;
  } else {
    result.delta = computed(&Moments::residual);
  }
  return result;
}

Enclosure enclose_field(const Real& field, const ScaledMoments& moments, int bits, bool may_be_small) {
  constexpr int max_retry_bits = 1024;
  if (field.exact() != nullptr) return Enclosure::exactly(*field.exact(), bits);
  Enclosure result = Enclosure::of(field.enclose(bits));
  // The digits of the mean and of zeta count against eta, but a value far below that is worth a try for its own.
  constexpr int tolerated_loss = 20;
  for (const int extra : {128, 512}) {
    const bool is_cheap = bits + extra <= max_retry_bits;
    if (may_be_small && is_cheap && result.ball.accurate_bits() < bits - tolerated_loss) {
      result.ball = intersection(result.ball, field.enclose(bits + extra));
    }
  }
  const Moments& attempt = moments.at((bits + 63) / 64 * 64);
  if (!attempt.is_converged) {
    result.reason =
        "the integral did not converge within its budget: the activation oscillates too fast at this scale, or its "
        "kinks could not all be located";
  } else if (attempt.variance.is_positive() && !within_range(attempt.variance).is_positive()) {
    result.reason = "eta is beyond the range of 2^(2^21) and its reciprocal";
  }
  result.is_last = !result.reason.empty();
  return result;
}

}  // namespace

Activation::Activation(std::string_view text) {
  const detail::FloatingPointGuard guard;
  try {
    model_ = std::make_shared<const ActivationModel>(text);
  } catch (const InputError& error) {
    throw InputError(ActivationModel::describe(text) + " is refused: " + error.what());
  }
}

Activation Activation::leaky_relu(const Rational& slope) { return Activation("leaky_relu(" + slope.to_string() + ")"); }

const std::string& Activation::text() const { return model_->text; }

double Activation::operator()(double x) const { return model_->estimator(x); }

ActivationConstants Activation::constants(const Rational& variance) const { return constants_at(variance); }

ActivationConstants Activation::constants_at(const Real& variance) const {
  return constants_of(std::make_shared<const ScaledMoments>(model_, variance));
}

Quantity Activation::quantity(const Rational& variance) const {
  const auto moments = std::make_shared<const ScaledMoments>(model_, variance);
  detail::Problem problem;
  problem.input_bits = variance.height_bits() + model_->constant_bits;
  problem.enclose = [moments, constants = constants_of(moments)](int bits) {
    std::vector fields = {enclose_field(constants.mean, *moments, bits, true),
                          enclose_field(constants.eta, *moments, bits, false),
                          enclose_field(constants.zeta, *moments, bits, true)};
    fields[0].scale = sqrt(fields[1].ball);
    fields[2].scale = fields[1].ball;
    return fields;
  };
  return Quantity({.name = "activation",
                   .fields = {"mean", "eta", "zeta"},
                   .notes = {"For N standard normal and s = sigma_w sigma_x: mean = E f(sN), eta = Var f(sN), "
                             "zeta = (E[N f(sN)])^2."},
                   .at = [problem](const detail::Point&) { return problem; }});
}

}  // namespace rmtcert
