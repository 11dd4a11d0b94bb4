// The filter of each law.
#include <algorithm>

#include "laws/filter/family.hpp"
#include "laws/quartic/edges.hpp"
#include "laws/quartic/formulas.hpp"
#include "population/filter_spectrum.hpp"
#include "population/spectrum_data.hpp"

namespace rmtcert::detail {
namespace {

/// Twice the last edge of the Marchenko-Pastur law of this ratio.
double spread_of(double ratio) { return 2 * (1 + std::sqrt(ratio)) * (1 + std::sqrt(ratio)); }

class QuarticFamily final : public FilterFamily {
 public:
  explicit QuarticFamily(fast::Instructions instructions) : instructions_(instructions) {}

  bool takes(std::size_t /*points*/) const override { return true; }
  void run_kernel(const fast::LawBatch& batch) const override {
    fast::with_lanes(instructions_, [&]<class V>() { fast::run_quartic_kernel<V>(batch); });
  }
  Rational cdf_in_gap(const ExactNumbers& law, long gap) const override {
    return cdf_from_signs(law.chi, law.psi, {(gap & 1) != 0, (gap & 2) != 0, (gap & 4) != 0});
  }
  /// B = step t. Q(B) / B is least before the pole of M, and before the least for a linear M.
  MomentSeries series(const fast::LawNumbers& law, std::size_t length) const override {
    const double step = std::min(law.psi.high / std::abs(law.zeta.high), 1 / std::sqrt(law.chi.high));
    const QuarticEquation<FastSeries> equation{law.chi, law.psi, law.delta, law.zeta};
    auto [m, q] = moment_series(equation, FastSeries(std::vector{FastValue::exactly(0), FastValue::exactly(step)}),
                                static_cast<long>(length));
    return {std::move(m), std::move(q), FastValue::of(law.eta.ball() / fast::FastBall<double>(step))};
  }
  std::optional<Rational> atom(const fast::LawNumbers& numbers, const ExactNumbers& law) const override {
    if (!numbers.delta.is_zero() && !is_positive(numbers.delta.ball())) return std::nullopt;
    return 1 - rank_bounds(law.chi, law.psi, numbers.delta.is_zero()).front();
  }
  double reach(const fast::LawNumbers& law) const override {
    return law.eta.high * spread_of(law.chi.high) * spread_of(law.zeta.high / law.psi.high);
  }

 private:
  fast::Instructions instructions_;
};

class CovarianceFamily final : public FilterFamily {
 public:
  CovarianceFamily(const Spectrum& population, fast::Instructions instructions)
      : population_(population),
        list_(population),
        greatest_(FastValue::of(population.data().summary().greatest)),
        instructions_(instructions) {}

  bool takes(std::size_t points) const override { return list_.takes(points); }
  void run_kernel(const fast::LawBatch& batch) const override {
    const fast::SpectrumNumbers& spectrum = list_.numbers();
    list_.in_parts(batch.size, [&](std::size_t first, std::size_t size) {
      fast::with_lanes(instructions_, [&]<class V>() {
        fast::run_covariance_kernel<V>(spectrum, greatest_, batch.part(first, size));
      });
    });
  }
  Rational cdf_in_gap(const ExactNumbers& law, long gap) const override {
    return 1 - (gap < 0 ? law.n : Rational(gap)) / law.p;
  }
  /// -1 / kappa = step t. Then -df1 is the sum over j >= 1 of Tr (step t Omega)^j, and M = -df1 / p, Q = 1 - df1 / n.
  MomentSeries series(const fast::LawNumbers& law, std::size_t length) const override {
    const fast::SpectrumNumbers& spectrum = list_.numbers();
    const double step = 1 / greatest_.high;
    FastSeries traces = power_sums(spectrum.size, step, length, [&](std::size_t entry) {
      const bool has_copies = spectrum.multiplicities.high != nullptr;
      return std::pair(has_copies ? spectrum.multiplicities[entry] : FastValue::exactly(1),
                       spectrum.eigenvalues[entry]);
    });
    traces.terms[0] = FastValue::exactly(0);
    const auto reciprocal = [](const FastValue& x) { return FastValue::of(inverse(x.ball())); };
    return {reciprocal(spectrum.dimension) * traces, reciprocal(law.n) * traces + 1,
            reciprocal(FastValue::exactly(step))};
  }
  std::optional<Rational> atom(const fast::LawNumbers& /*numbers*/, const ExactNumbers& law) const override {
    return 1 - std::min(population_.rank(), law.n) / law.p;
  }
  double reach(const fast::LawNumbers& law) const override {
    return greatest_.high * spread_of(population_.rank().to_double() / law.n.high);
  }

 private:
  Spectrum population_;
  FastSpectrum list_;
  FastValue greatest_;
  fast::Instructions instructions_;
};

}  // namespace

void LawSetting::set_shape(const Shape& shape) {
  exact.chi = shape.phi / shape.psi;
  exact.psi = shape.psi;
  numbers.chi = FastValue::of(exact.chi);
  numbers.psi = FastValue::of(exact.psi);
}

void LawSetting::set_constants(const Rational& eta, const Rational& zeta) {
  const Rational share = zeta / eta;
  numbers.eta = FastValue::of(eta);
  numbers.zeta = FastValue::of(share);
  numbers.delta = FastValue::of(1 - share);
  exact.is_rational = true;
}

void LawSetting::set_samples(const Rational& n) {
  exact.n = n;
  numbers.n = FastValue::of(n);
}

LawFilter LawFilter::of_quartic(const QuarticData& data, fast::Instructions instructions) {
  const QuarticEquation<FastValue> equation =
      convert<FastValue>(data.coefficients(), [](const Real& x) { return FastValue::of(x); });
  return {std::make_shared<const QuarticFamily>(instructions),
          {{.chi = equation.chi,
            .psi = equation.psi,
            .delta = equation.delta,
            .zeta = equation.zeta,
            .eta = FastValue::of(data.eta())}},
          {{.chi = data.chi(), .psi = data.psi(), .is_rational = data.exact() && data.eta().exact() != nullptr}}};
}

LawFilter LawFilter::of_covariance(const Spectrum& population, const Rational& n, fast::Instructions instructions) {
  return {std::make_shared<const CovarianceFamily>(population, instructions),
          {{.n = FastValue::of(n)}},
          {{.n = n, .p = population.dimension(), .is_rational = population.data().is_rational()}}};
}

}  // namespace rmtcert::detail
