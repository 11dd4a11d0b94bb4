#include "ridge/model.hpp"

#include "ridge/filter.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

Problem curve_kappa_problem(const RidgeModelPointer& model, const Real& n, const Real& gamma) {
  Problem problem{.input_bits = model->input_bits() + n.height_bits() + gamma.height_bits()};
  problem.enclose = [=](int bits) {
    const std::unique_ptr<ErrorCurve> curve = model->curve(n, gamma, bits);
    const KappaRoot root = curve->root(n, gamma);
    return limited({root.kappa, root.df1, root.df2}, *curve);
  };
  if (n.exact() == nullptr || gamma.exact() == nullptr) return problem;
  problem.equals = [=](std::size_t field, const Rational& candidate, int bits) {
    const auto function = [&](const ExactCurve& exact) {
      return KappaField(field) == KappaField::kappa ? RationalFunction::variable()
             : KappaField(field) == KappaField::df1 ? exact.df1
                                                    : exact.df2();
    };
    return equals_at_root(*model, *n.exact(), *gamma.exact(), function, candidate, bits);
  };
  return problem;
}

}  // namespace

const Target& RidgeModel::target() const {
  if (!target_) throw InputError("the generalisation error needs labels");
  return *target_;
}

bool RidgeModel::has_impossible_labels() const {
  if (target().form != Target::Form::general || target().is_observed) return false;
  return has_impossible_labels_.get(0, [&] {
    // The signal rises with kappa, but a matrix's enclosure of it widens as kappa falls, so several are tried.
    const std::unique_ptr<ErrorCurve> probe = curve(1, 1, Ball::default_bits);
    for (const long depth : {10, 20, 30, 40, 50, 10'000}) {
      const Ball kappa = (2 * probe->last_pole() + ldexp(probe->scale(), -depth)).midpoint();
      const Enclosure signal = probe->signal(Enclosure::of(kappa));
      if (signal.infinity < 0 || signal.ball.is_negative()) return true;
    }
    return false;
  });
}

Real RidgeModel::trace() const {
  return Real::computed([this](int bits) { return curve(1, 1, bits)->trace(); });
}

Quantity RidgeModel::kappa_quantity(RidgeCoordinate coordinate) const {
  const RidgeModelPointer model = shared_from_this();
  const auto problem = [model](const Real& n, const Real& gamma) { return curve_kappa_problem(model, n, gamma); };
  const auto ratio = [model](const Real& n, const Real& gamma, const Ball& kappa) {
    return model->curve(n, gamma, kappa.bits())->ratio(n.enclose(kappa.bits()), kappa);
  };
  QuantityDefinition definition = define_kappa({problem, ratio, approximate_spectrum(), notes()}, coordinate);
  definition.filter = filter_of(filter(), &RidgeFilter::kappa, coordinate);
  return Quantity(std::move(definition));
}

LabelTerms with_null_weight(LabelTerms terms, const Ball& weight, const Ball& kappa) {
  if (weight.is_zero()) return terms;
  const Ball third = weight / (kappa * kappa * kappa);
  return {terms.signal - 2 * weight / kappa, terms.t3 + third, terms.t4 + third / kappa, terms.t2 + third * kappa};
}

std::vector<Enclosure> limited(std::vector<Enclosure> enclosures, const ErrorCurve& curve) {
  const std::string limit = curve.limit();
  if (limit.empty()) return enclosures;
  for (Enclosure& enclosure : enclosures) {
    enclosure.reason = enclosure.reason.empty() ? limit : enclosure.reason + "; " + limit;
    enclosure.is_last = true;
  }
  return enclosures;
}

bool equals_at_root(const RidgeModel& model, const Rational& n, const Rational& gamma,
                    const std::function<RationalFunction(const ExactCurve&)>& function, const Rational& candidate,
                    int bits) {
  const ExactCurve* exact = model.exact_curve();
  if (exact == nullptr) return false;
  const std::unique_ptr<ErrorCurve> curve = model.curve(n, gamma, bits);
  const Enclosure kappa = curve->root(n, gamma).kappa;
  if (kappa.exact) return function(*exact).at(*kappa.exact) == candidate;

  // A finite D shows that the ball holds no pole. Where D > 0, gamma(kappa) rises, so a solution in it is the root.
  if (!kappa.ball.is_negative() && is_less(curve->last_pole(), kappa.ball) != Truth::yes) return false;
  if (!curve->terms(n, kappa.ball).slope.is_positive()) return false;
  return have_common_zero(exact->gamma(n) - gamma, function(*exact) - candidate, kappa.ball);
}

}  // namespace rmtcert::detail
