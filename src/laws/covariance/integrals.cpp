#include "laws/covariance/integrals.hpp"

#include "numeric/supervision.hpp"

namespace rmtcert::detail::covariance {
namespace {

constexpr Term log_term{0, Term::logarithm};

/// The powers of 1 + sum over j >= 1 of w^j Tr Omega^j / n. T is Rational or Ball.
template <class T, class Convert>
PowerTable<T> trace_table(const SampleEquation& sample, long length, Convert convert) {
  std::vector<T> sums(length, convert(Rational()));
  std::vector<T> one = sums;
  for (const EigenvalueGroup& group : sample.groups()) {
    check_interrupt();
    const T eigenvalue = convert(sample.spectrum().eigenvalue(group.entry));
    T term = convert(group.multiplicity / sample.n());
    for (T& sum : sums) {
      sum += term;
      term *= eigenvalue;
    }
  }
  sums[0] = one[0] = convert(Rational(1));
  return {std::move(one), std::move(sums)};
}

/// Whether the exact moment is sure to be no longer than about `budget_bits`.
bool is_short(const SampleEquation& sample, long order, long budget_bits) {
  if (!sample.spectrum().data().is_rational()) return false;
  const long room = budget_bits / order - sample.spectrum().data().summary().height_bits - sample.n().height_bits();
  Rational common = 1;
  for (const EigenvalueGroup& group : sample.groups()) {
    const Real eigenvalue = sample.spectrum().eigenvalue(group.entry);
    fmpz_lcm(fmpq_numref(common.get()), fmpq_numref(common.get()), fmpq_denref(eigenvalue.exact()->get()));
    if (common.height_bits() > room) return false;
  }
  return true;
}

/// The formula for the distribution function inside the support, at any kappa below the axis.
Ball cdf_formula(const SampleEquation& sample, const Ball& x, const ComplexBall& kappa) {
  const int bits = kappa.bits();
  const ComplexBall phases = sample.sums().enclose(kappa, {log_term})[0] +
                             log(kappa) * Ball(sample.n() - sample.rank(), bits) - x * Ball(sample.n(), bits) / kappa;
  return Ball(1 - sample.n() / sample.p(), bits) - phases.imag() / (Ball(sample.p(), bits) * Ball::pi(bits));
}

/// Bounds the change of that formula between the root and any other point of its box that is not above the axis.
/// The phases have the derivative n (gamma(kappa) + x) / kappa^2, which vanishes at the root, so this is quadratic.
Ball cdf_change(const SampleEquation& sample, const ComplexBall& box) {
  const int bits = box.bits();
  const Ball diameter = 2 * (box.real().radius() + box.imag().radius()) / abs(box);
  return diameter * diameter * abs(sample.map(bits)(box).slope()) * Ball(sample.n() / sample.p(), bits);
}

}  // namespace

Enclosure cdf_from_root(const SampleEquation& sample, const Ball& x, const Root& root) {
  const ComplexBall& kappa = root.kappa;
  if (root.kind == Root::Kind::below_axis && kappa.imag().is_negative()) {
    return Enclosure::of(cdf_formula(sample, x, kappa.midpoint()).widened(cdf_change(sample, kappa)));
  }
  // On the axis the formula only counts poles.
  const std::optional<Rational> on_axis = sample.cdf_at_real_root(kappa.real());
  if (on_axis && root.kind == Root::Kind::real) return Enclosure::exactly(*on_axis, kappa.bits());
  Enclosure rough = Enclosure::unknown("the point cannot be told from an edge or a cusp");
  if (on_axis && root.kind == Root::Kind::unresolved) {
    rough.ball = Ball(*on_axis, kappa.bits()).widened(cdf_change(sample, kappa));
  }
  return rough;
}

// With log gamma = log kappa + log ratio, each logarithm that is infinite at gamma = 0 has a factor that vanishes.
Enclosure enclose_logdet(const SampleEquation& sample, const Real& gamma, int bits) {
  const KappaRoot root = sample.equation().certify(sample.n(), gamma, bits);
  if (!root.kappa.ball.is_finite()) return root.kappa;
  const auto log_times = [&](const Ball& x, const Rational& factor) {
    return factor.is_zero() ? Ball(0) : log(x) * Ball(factor, bits);
  };
  const Ball total = sample.sums().enclose(root.kappa.ball, {log_term})[0] +
                     log_times(root.kappa.ball, sample.p() - sample.rank()) +
                     log_times(root.ratio.ball, sample.p() - sample.n()) - root.df1.ball;
  return Enclosure::of(total / Ball(sample.p(), bits));
}

Enclosure Moments::enclose(const SampleEquation& sample, long order, int bits) const {
  constexpr long exact_bits_per_bit = 16;  // up to here the exact series costs about as much as the balls
  const Rational factor = sample.n() / (sample.p() * (order + 1));
  const long length = table_length(order);
  if (is_short(sample, order, exact_bits_per_bit * bits)) {
    const auto& table = exact_.get(
        length, [&] { return trace_table<Rational>(sample, length, [](const Real& x) { return *x.exact(); }); });
    return Enclosure::exactly(factor * table.coefficient(order + 1, order), bits);
  }
  const auto& table = tables_.get({length, bits}, [&] {
    return trace_table<Ball>(sample, length, [bits](const Real& x) { return x.enclose(bits); });
  });
  return Enclosure::of(Ball(factor, bits) * table.coefficient(order + 1, order));
}

}  // namespace rmtcert::detail::covariance
