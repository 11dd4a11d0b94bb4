#include "laws/covariance/sample.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail::covariance {
namespace {

const Spectrum& without_negatives(const Spectrum& population) {
  if (population.negative_count().is_zero()) return population;
  throw InputError(fmt::format("`eigenvalues`: {}, and samples can be drawn only if none is; {}",
                               describe_negatives(population), negatives_advice));
}

}  // namespace

const Rational& require_positive(const Rational& value, std::string_view name) {
  if (value.sign() <= 0) throw InputError(fmt::format("`{}` must be positive, not {}", name, value.to_string()));
  return value;
}

SampleEquation::SampleEquation(const Spectrum& population, Rational n)
    : equation_(without_negatives(population)), n_(std::move(n)) {
  require_positive(n_, "n");
  if (spectrum().data().power_law())
    static_cast<void>(spectrum().data().order());  // which refuses one too long to list
}

const LawFilter& SampleEquation::filter() const {
  return filter_.get(0, [&] { return LawFilter::of_covariance(spectrum(), n_); });
}

const Rational& SampleEquation::count_from(std::size_t group) const {
  return counts_.get(0, [&] {
    const std::vector<EigenvalueGroup>& all = groups();
    std::vector<Rational> counts(all.size() + 1);
    for (std::size_t k = all.size(); k-- > 0;) counts[k] = counts[k + 1] + all[k].multiplicity;
    return counts;
  })[group];
}

std::optional<Rational> SampleEquation::cdf_at_real_root(const Ball& kappa) const {
  if (kappa.is_positive()) return 1 - n_ / p();
  if (!kappa.is_negative()) return std::nullopt;
  const auto shifted = [&](const EigenvalueGroup& group) {
    return spectrum().enclose(group.entry, kappa.bits()) + kappa;
  };
  const std::vector<EigenvalueGroup>& all = groups();
  const auto above =
      std::partition_point(all.begin(), all.end(), [&](const auto& group) { return shifted(group).is_negative(); });
  if (above != all.end() && !shifted(*above).is_positive()) return std::nullopt;
  if (above != all.begin() && !shifted(*(above - 1)).is_negative()) return std::nullopt;
  return 1 - count_from(above - all.begin()) / p();
}

ComplexBall SampleEquation::stieltjes(const ComplexBall& z, const ComplexBall& kappa) const {
  const int bits = kappa.bits();
  const auto mass_at_zero = [&](const Rational& mass) {
    return mass.is_zero() ? ComplexBall(0) : Ball(mass, bits) / z;
  };
  const ComplexBall g = mass_at_zero(1 - n_ / p()) - Ball(n_ / p(), bits) / kappa;
  if (n_ <= rank()) return g;
  // With many samples those two terms cancel, and at z = 0 both are infinite. This form does neither.
  const RidgeValues<ComplexBall> values = map(bits)(kappa, {Term{0, 1}});
  const ComplexBall stable = mass_at_zero(atom()) - values.extra[0] / (values.ratio * Ball(p(), bits));
  return ComplexBall(intersection(g.real(), stable.real()), intersection(g.imag(), stable.imag()));
}

ComplexBall SampleEquation::kappa_for(const ComplexBall& z, const ComplexBall& g) const {
  const int bits = std::max(z.bits(), g.bits());
  return z * Ball(n_, bits) / (Ball(p() - n_, bits) - z * g * Ball(p(), bits));
}

}  // namespace rmtcert::detail::covariance
