#include "activation/envelope.hpp"

#include <algorithm>

#include "expression/evaluator.hpp"

namespace rmtcert::detail::activation {
namespace {

constexpr int envelope_bits = 128;
constexpr long largest_exponent = 4 * Expression::max_constant_bits;

struct NoBound {};

struct Envelope {
  Term lower;
  Term upper;
};

/// A rational of bounded length that is at least every point of the ball.
Rational round_up(const Ball& x) {
  if (x.is_zero()) return 0;
  const Ball size = abs(x.midpoint()) + x.radius();
  if (is_less(size, ldexp(Ball(1), largest_exponent)) != Truth::yes) throw NoBound();
  if (is_less(size, ldexp(Ball(1), -largest_exponent)) != Truth::yes) return x.at_bits(envelope_bits).upper();
  return x.is_negative() ? Rational() : ldexp(Rational(1), -largest_exponent);
}

Rational round_down(const Ball& x) { return -round_up(-x); }
Ball ball(const Rational& x) { return {x, envelope_bits}; }
int sign(const Term& term) { return term.coefficient.sign(); }

Term operator-(const Term& term) { return {-term.coefficient, term.gauge}; }
Envelope operator-(const Envelope& u) { return {-u.upper, -u.lower}; }

Term operator*(const Term& a, const Term& b) {
  const Gauge gauge = {a.gauge.curvature + b.gauge.curvature, a.gauge.rate + b.gauge.rate,
                       a.gauge.power + b.gauge.power};
  const Rational coefficient = a.coefficient * b.coefficient;
  if (coefficient.height_bits() > 4 * largest_exponent) throw NoBound();
  return {coefficient, gauge};
}

/// A power of a term that is not negative, with the coefficient rounded by `round`.
Term raise(const Term& term, const Rational& exponent, Rational (*round)(const Ball&)) {
  return {round(enclose_operation(Op::power, exponent, ball(term.coefficient))),
          {term.gauge.curvature * exponent, term.gauge.rate * exponent, term.gauge.power * exponent}};
}

class Analysis {
 public:
  Analysis(const Expression& expression, Rational start, int direction, int bits)
      : expression_(expression), start_(std::move(start)), direction_(direction), constants_(expression, bits) {}

  const Envelope& envelope(NodeId id) {
    if (const auto found = known_.find(id); found != known_.end()) return found->second;
    Envelope result = compute(id);
    if (expression_[id].is_nonnegative && sign(result.lower) < 0) result.lower = {};
    return known_[id] = result;
  }

  [[nodiscard]] Envelope absolute(const Envelope& u) const {
    if (sign(u.lower) >= 0) return u;
    if (sign(u.upper) <= 0) return -u;
    const Term largest = above_both(u.upper, -u.lower);
    return {{}, largest};
  }

 private:
  /// The largest value of small / large on x >= start. It is at the start if the logarithmic derivative, which
  /// `slope` bounds there and beyond, is not positive.
  [[nodiscard]] Ball largest_ratio(const Gauge& small, const Gauge& large) const {
    const Rational curvature = small.curvature - large.curvature;
    const Rational rate = small.rate - large.rate;
    const Rational power = small.power - large.power;
    const Rational slope = std::max(power, Rational()) / start_ + rate + 2 * curvature * start_;
    if (slope.sign() > 0) throw NoBound();
    return exp(ball(power) * log(ball(start_)) + ball((rate + curvature * start_) * start_));
  }

  /// A k with term <= k gauge, if there is one.
  [[nodiscard]] std::optional<Rational> multiple(const Term& term, const Gauge& gauge) const {
    if (sign(term) == 0 || term.gauge == gauge) return term.coefficient;
    if (term.gauge < gauge)
      return sign(term) < 0 ? 0 : round_up(ball(term.coefficient) * largest_ratio(term.gauge, gauge));
    if (sign(term) > 0) return std::nullopt;
    // Any smaller magnitude would do, so a huge one is capped.
    return round_up(ball(term.coefficient) / max(largest_ratio(gauge, term.gauge), ldexp(Ball(1), -64)));
  }

  [[nodiscard]] Term above_sum(const Term& a, const Term& b) const {
    if (sign(a) == 0 || sign(b) == 0) return sign(a) == 0 ? b : a;
    const Gauge& gauge = std::max(a.gauge, b.gauge);
    return {*multiple(a, gauge) + *multiple(b, gauge), gauge};
  }

  [[nodiscard]] Term above_both(const Term& a, const Term& b) const {
    if (sign(a) != sign(b) || sign(a) == 0) return sign(a) > sign(b) ? a : b;
    const Gauge& gauge = sign(a) > 0 ? std::max(a.gauge, b.gauge) : std::min(a.gauge, b.gauge);
    return {std::max(*multiple(a, gauge), *multiple(b, gauge)), gauge};
  }

  [[nodiscard]] Envelope hull(const Envelope& a, const Envelope& b) const {
    return {-above_both(-a.lower, -b.lower), above_both(a.upper, b.upper)};
  }

  [[nodiscard]] Envelope product(const Envelope& a, const Envelope& b) const {
    const auto corner = [](const Term& u, const Term& v) { return Envelope{u * v, u * v}; };
    return hull(hull(corner(a.lower, b.lower), corner(a.lower, b.upper)),
                hull(corner(a.upper, b.lower), corner(a.upper, b.upper)));
  }

  [[nodiscard]] Envelope power(const Envelope& u, const Rational& exponent) const {
    const Envelope size = absolute(u);
    const bool is_inverse = exponent.sign() < 0;
    if ((!exponent.is_integer() && sign(u.lower) < 0) || (is_inverse && sign(size.lower) == 0)) throw NoBound();
    const Envelope result = {raise(is_inverse ? size.upper : size.lower, exponent, round_down),
                             raise(is_inverse ? size.lower : size.upper, exponent, round_up)};
    if (sign(u.lower) >= 0 || (exponent / 2).is_integer()) return result;
    return sign(u.upper) <= 0 ? -result : Envelope{-result.upper, result.upper};
  }

  /// With side = 1, a term above exp(u) for u <= term. With side = -1, a term below exp(u) for -u <= term.
  [[nodiscard]] std::optional<Term> exponential(const Term& term, int side) const {
    const Gauge constant;
    const Gauge linear = {.power = 1};
    if (sign(term) == 0 || term.gauge <= constant) {
      return Term{side * round_up(side * exp(ball(side * *multiple(term, constant))))};
    }
    if (term.gauge <= linear) {
      const Rational rate = side * *multiple(term, linear);
      return Term{1, {.rate = rate}};
    }
    const std::optional<Rational> curvature = multiple(term, {.power = 2});
    return curvature ? std::optional(Term{1, {.curvature = side * *curvature}}) : std::nullopt;
  }

  /// A term above side log(term), from 0 <= log x <= sqrt x.
  [[nodiscard]] Term logarithm(const Term& term, int side) const {
    if (sign(term) <= 0) throw NoBound();
    Term result = {round_up(side * log(ball(term.coefficient)))};
    result = above_sum(result, {std::max(side * term.gauge.power, Rational()), {.power = Rational(1, 2)}});
    result = above_sum(result, {side * term.gauge.rate, {.power = 1}});
    return above_sum(result, {side * term.gauge.curvature, {.power = 2}});
  }

  [[nodiscard]] Envelope sum(const Envelope& a, const Envelope& b) const {
    return {-above_sum(-a.lower, -b.lower), above_sum(a.upper, b.upper)};
  }

  /// A term below exp(u), which is 0 if u falls too fast.
  [[nodiscard]] Term below_exponential(const Term& lower) const { return exponential(-lower, -1).value_or(Term()); }

  [[nodiscard]] Envelope exponential(const Envelope& u) const {
    if (const std::optional<Term> upper = exponential(u.upper, 1)) return {below_exponential(u.lower), *upper};
    throw NoBound();
  }

  /// An increasing function. Where u has no constant bound, that side of `fallback` bounds the function.
  [[nodiscard]] Envelope increasing(Op op, const Envelope& u, Envelope fallback) const {
    if (const auto bottom = multiple(-u.lower, {}))
      fallback.lower = {round_down(enclose_operation(op, 0, ball(-*bottom)))};
    if (const auto top = multiple(u.upper, {})) fallback.upper = {round_up(enclose_operation(op, 0, ball(*top)))};
    return fallback;
  }

  /// For u <= 0, the sigmoid is between exp(u) / 2 and exp(u).
  [[nodiscard]] Envelope sigmoid(const Envelope& u) const {
    Envelope result = increasing(Op::sigmoid, u, {{}, {1}});
    if (!multiple(-u.lower, {})) result.lower = Term{Rational(1, 2)} * below_exponential(u.lower);
    if (sign(u.upper) < 0 && u.upper.gauge >= Gauge{.power = 1}) result.upper = *exponential(u.upper, 1);
    return result;
  }

  /// A term below -u^2 and below 0.
  [[nodiscard]] Term below_minus_square(const Term& upper) const { return sign(upper) > 0 ? -(upper * upper) : Term(); }

  Envelope compute(NodeId id) {
    const Node& node = expression_[id];
    if (node.op == Op::constant) return {{node.number}, {node.number}};
    if (node.op == Op::variable) return {{direction_, {.power = 1}}, {direction_, {.power = 1}}};
    if (node.is_constant) {
      const Ball value = constants_(id, Ball());
      const Rational lower = round_down(value);
      const Rational upper = round_up(value);
      return {{lower}, {upper}};
    }
    const Envelope& u = envelope(node.first);
    const Envelope half = {{Rational(1, 2)}, {Rational(1, 2)}};
    switch (node.op) {
      case Op::add:
        return sum(u, envelope(node.second));
      case Op::multiply:
        return product(u, envelope(node.second));
      case Op::power:
        return power(u, node.number);
      case Op::exp:
        return exponential(u);
      case Op::log:
        return {-logarithm(u.lower, -1), logarithm(u.upper, 1)};
      case Op::tanh:
      case Op::erf:
      case Op::sign:
        return increasing(node.op, u, {{-1}, {1}});
      case Op::atan:
        return increasing(node.op, u, {{-2}, {2}});
      case Op::asinh:  // between 0 and u
        return increasing(node.op, u, u);
      case Op::sigmoid:
        return sigmoid(u);
      case Op::softplus:  // above u and above the sigmoid
        return {sign(u.lower) > 0 ? u.lower : sigmoid(u).lower, above_sum(above_both(u.upper, {}), {1})};
      case Op::cosh:
        return product(half, sum(exponential(u), exponential(-u)));
      case Op::sinh:
        return product(half, sum(exponential(u), -exponential(-u)));
      case Op::erfc:  // at least exp(-2 u^2) / 2
        return {half.lower * below_exponential(Term{2} * below_minus_square(u.upper)), {2}};
      case Op::lognormcdf:  // by that bound, at least -u^2 - log 4
        return {-above_sum(-below_minus_square(-u.lower), {2}), {}};
      case Op::hazard:  // between u and max(u, 0) + 1
        return {u.lower, above_sum(above_both(u.upper, {}), {1})};
      case Op::select:
        if (sign(u.lower) > 0) return envelope(node.second);
        return sign(u.upper) < 0 ? envelope(node.third) : hull(envelope(node.second), envelope(node.third));
      case Op::sin:
      case Op::cos:
        return {{-1}, {1}};
      default:
        throw NoBound();
    }
  }

  const Expression& expression_;
  Rational start_;
  int direction_;
  Evaluator<Ball> constants_;
  std::map<NodeId, Envelope> known_;
};

}  // namespace

std::optional<Term> bound_beyond(const Expression& expression, NodeId root, const Rational& start, int direction,
                                 int bits) {
  try {
    Analysis analysis(expression, start, direction, bits);
    return analysis.absolute(analysis.envelope(root)).upper;
  } catch (const NoBound&) {
    return std::nullopt;
  }
}

std::optional<Sign> sign_beyond(const Expression& expression, NodeId id, const Rational& start, int direction,
                                int bits) {
  try {
    const Envelope range = Analysis(expression, start, direction, bits).envelope(id);
    if (sign(range.lower) > 0) return Sign::positive;
    return sign(range.upper) < 0 ? std::optional(Sign::negative) : std::nullopt;
  } catch (const NoBound&) {
    return std::nullopt;
  }
}

}  // namespace rmtcert::detail::activation
