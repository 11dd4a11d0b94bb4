#include "laws/quartic/parameters.hpp"

#include <algorithm>

#include "numeric/floating_point_guard.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

/// The sign, where it is proved at a modest precision.
std::optional<int> sign_of(const Real& x) {
  if (x.exact() != nullptr) return x.exact()->sign();
  for (int bits = 128; bits <= 1024; bits *= 2) {
    const Ball ball = x.enclose(bits);
    if (ball.is_nonzero()) return ball.is_positive() ? 1 : -1;
  }
  return std::nullopt;
}

void require_valid(const Shape& shape, const ActivationConstants& constants) {
  const FloatingPointGuard guard;
  if (shape.phi <= 0) throw InputError("`phi` must be positive");
  if (shape.psi <= 0) throw InputError("`psi` must be positive");
  if (sign_of(constants.eta).value_or(1) <= 0) throw InputError("`eta` must be positive");
  const auto is_negative = [](const Real& x) { return x.enclose(128).is_negative(); };
  if (is_negative(constants.zeta)) throw InputError("`zeta` must not be negative");
  if (is_negative(constants.delta)) throw InputError("`zeta` must not exceed `eta`");
  if ((constants.eta - constants.zeta - constants.delta).enclose(128).is_nonzero()) {
    throw InputError("delta must equal eta - zeta");
  }
}

/// part / (part + rest).
Real share(const Real& part, const Real& rest, const Real& whole) {
  if (part.is_zero()) return 0;
  return rest.is_zero() ? Real(1) : part / whole;
}

}  // namespace

std::vector<Rational> rank_bounds(const Rational& chi, const Rational& psi, bool is_linear) {
  std::vector<Rational> result{1, 1 / chi};
  if (is_linear) result.push_back(psi);
  std::sort(result.begin(), result.end());
  return result;
}

QuarticData::QuarticData(const Shape& shape, const ActivationConstants& constants) : eta_(constants.eta) {
  require_valid(shape, constants);
  equation_ = {shape.phi / shape.psi, shape.psi, share(constants.delta, constants.zeta, eta_),
               share(constants.zeta, constants.delta, eta_)};
}

Truth QuarticData::is_linear() const {
  const std::optional<int> sign = sign_of(equation_.delta);
  if (!sign) return Truth::unknown;
  return *sign == 0 ? Truth::yes : Truth::no;
}

long QuarticData::height_bits() const {
  return eta_.height_bits() + chi().height_bits() + psi().height_bits() + equation_.delta.height_bits();
}

std::optional<QuarticEquation<Rational>> QuarticData::exact() const {
  if (equation_.delta.exact() == nullptr || equation_.zeta.exact() == nullptr) return std::nullopt;
  return convert<Rational>(equation_, [](const Real& x) { return *x.exact(); });
}

const QuarticEquation<Ball>& QuarticData::enclose(int bits) const {
  return enclosures_.get(bits,
                         [&] { return convert<Ball>(equation_, [bits](const Real& x) { return x.enclose(bits); }); });
}

}  // namespace rmtcert::detail
