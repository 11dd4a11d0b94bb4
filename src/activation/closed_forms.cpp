#include "activation/closed_forms.hpp"

#include "numeric/supervision.hpp"

#include RMTCERT_ARB(acb_hypgeom.h)
#include RMTCERT_ARB(arb_hypgeom.h)

namespace rmtcert::detail::activation {
namespace {

/// Arb's real function is the faster.
ComplexBall complementary_error(const ComplexBall& z) {
  return z.is_real() ? ComplexBall(z.real().map(arb_hypgeom_erfc)) : z.map(acb_hypgeom_erfc);
}

/// I_k, the integral over a piece of x^k exp(c x) p(x), where p is the Gaussian density of mean m and variance v.
/// Completing the square moves the centre to n = m + c v and gives I_0 by erfc. Integrating by parts gives
///
///     I_(k+1) = n I_k + k v I_(k-1) - v [x^k exp(c x) p(x)] between the ends.
class PowerIntegrals {
 public:
  PowerIntegrals(const Piece& piece, const ComplexBall& c, const Ball& mean, const Ball& variance)
      : variance_(variance), centre_(c * variance + mean) {
    const Ball width = sqrt(ldexp(variance, 1));
    const auto end_at = [&](const Rational& point) {
      const Ball x(point, variance.bits());
      const Ball t = (x - mean) / width;
      return End{x, (c * x - t * t).map(acb_exp) / (width * sqrt(Ball::pi(variance.bits())))};
    };
    lower_ = end_at(piece.lower);
    if (piece.upper) upper_ = end_at(*piece.upper);

    // Two values of erfc near 2 would cancel, so the side that gives small ones is taken.
    const Ball side = piece.upper && (centre_.real() - upper_.x).is_positive() ? -1 : 1;
    const auto beyond = [&](const End& end) { return complementary_error((end.x - centre_) * side / width) * side; };
    const ComplexBall mass = piece.upper ? beyond(lower_) - beyond(upper_) : beyond(lower_);
    values_.push_back(mass * (c * (centre_ + mean) / 2).map(acb_exp) / 2);
  }

  const ComplexBall& operator[](long degree) {
    for (long k = static_cast<long>(values_.size()) - 1; k < degree; ++k) {
      const ComplexBall previous = k == 0 ? ComplexBall() : values_[k - 1] * Ball(k);
      values_.push_back(centre_ * values_[k] + (previous + lower_.term - upper_.term) * variance_);
      lower_.term = lower_.term * lower_.x;
      upper_.term = upper_.term * upper_.x;
    }
    return values_[degree];
  }

 private:
  struct End {
    Ball x;
    ComplexBall term;  ///< x^k exp(c x) p(x), for the last k reached
  };

  Ball variance_;
  ComplexBall centre_;
  End lower_;
  End upper_;
  std::vector<ComplexBall> values_;
};

/// Integrals of elementary sums over one piece.
class PieceIntegrals {
 public:
  PieceIntegrals(const Algebra& algebra, const Piece& piece, Ball mean, Ball variance)
      : algebra_(algebra), piece_(piece), mean_(std::move(mean)), variance_(std::move(variance)) {}

  /// Of x^shift times the sum.
  Ball operator()(const Sum& sum, long shift) {
    const int bits = variance_.bits();
    Ball total = Ball::zero(bits);
    for (const auto& [monomial, coefficient] : sum.terms) {
      check_interrupt();
      const ComplexBall c(Ball(monomial.rate, bits), Ball(monomial.frequency, bits));
      PowerIntegrals& powers =
          by_exponent_.try_emplace({monomial.rate, monomial.frequency}, piece_, c, mean_, variance_).first->second;
      total += (powers[monomial.degree + shift] * algebra_.enclose_constant(monomial, bits)).real() *
               Ball(coefficient, bits);
    }
    return total;
  }

 private:
  const Algebra& algebra_;
  const Piece& piece_;
  Ball mean_;
  Ball variance_;
  std::map<std::pair<Rational, Rational>, PowerIntegrals> by_exponent_;
};

/// Calls visit(integrals, form, direction) for f(direction x) on each piece.
template <class Visit>
void for_each_side(const Structure& structure, const Ball& mean, const Ball& variance, Visit visit) {
  for (const Piece& piece : structure.pieces) {
    for (const int direction : {1, -1}) {
      PieceIntegrals integral(structure.algebra, piece, mean * direction, variance);
      visit(integral, piece.sides[direction > 0 ? 0 : 1], direction);
    }
  }
}

RawMoments elementary_moments(const Structure& structure, const Ball& mean, const Ball& variance) {
  RawMoments total;
  for_each_side(structure, mean, variance, [&](PieceIntegrals& integral, const Form& form, int direction) {
    total.mean += integral(form.value, 0);
    total.first += integral(form.value, 1) * direction;
    total.square += integral(*form.square, 0);
  });
  total.first -= mean * total.mean;
  return total;
}

RawMoments erf_moments(const Ball& v) {
  const Ball pi = Ball::pi(v.bits());
  return {0, 2 * v / sqrt(pi * (1 + 2 * v)), 2 * (2 * v / sqrt(1 + 4 * v)).map(arb_atan) / pi};
}

RawMoments gelu_moments(const Ball& v) {
  const Ball pi = Ball::pi(v.bits());
  const Ball root = sqrt(1 + 2 * v);
  return {v / sqrt(2 * pi * (1 + v)), v / 2,
          v / 4 + v * (v / root).map(arb_atan) / (2 * pi) + v * v / (pi * (1 + v) * root)};
}

bool is_named(const ActivationModel& model, const std::string& name) {
  return model.text == name || model.text == name + "(x)";
}

}  // namespace

std::optional<RawMoments> closed_form(const ActivationModel& model, const Ball& mean, const Ball& variance) {
  if (model.structure.is_elementary) return elementary_moments(model.structure, mean, variance);
  if (mean.is_zero() && is_named(model, "erf")) return erf_moments(variance);
  if (mean.is_zero() && is_named(model, "gelu")) return gelu_moments(variance);
  return std::nullopt;
}

Ball elementary_mean(const Structure& structure, const Ball& mean, const Ball& variance) {
  Ball total;
  for_each_side(structure, mean, variance,
                [&](PieceIntegrals& integral, const Form& form, int) { total += integral(form.value, 0); });
  return total;
}

}  // namespace rmtcert::detail::activation
