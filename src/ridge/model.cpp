#include "ridge/model.hpp"

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {

const Target& RidgeModel::target() const {
  if (!target_) throw InputError("the generalisation error needs labels");
  return *target_;
}

LabelTerms with_null_weight(LabelTerms terms, const Ball& weight, const Ball& kappa) {
  if (weight.is_zero()) return terms;
  const Ball third = weight / (kappa * kappa * kappa);
  return {terms.signal - 2 * weight / kappa, terms.t3 + third, terms.t4 + third / kappa};
}

Enclosure enclosure_of(const Real& x, int bits) {
  return x.exact() != nullptr ? Enclosure::exactly(*x.exact(), bits) : Enclosure::of(x.enclose(bits));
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

  // Where D > 0 right of the poles, gamma(kappa) is strictly increasing, so a solution in the ball is the root.
  if (is_less(curve->last_pole(), kappa.ball) != Truth::yes) return false;
  if (!curve->terms(n, kappa.ball).slope.is_positive()) return false;
  return have_common_zero(exact->gamma(n) - gamma, function(*exact) - candidate, kappa.ball);
}

}  // namespace rmtcert::detail
