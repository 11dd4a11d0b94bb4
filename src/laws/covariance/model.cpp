#include <atomic>
#include <map>
#include <mutex>

#include "laws/bounds.hpp"
#include "laws/covariance/integrals.hpp"
#include "laws/covariance/support.hpp"
#include "laws/covariance/ties.hpp"
#include "population/derived_spectrum.hpp"
#include "rmtcert/laws/covariance.hpp"

#include RMTCERT_ARB(acb_poly.h)

namespace rmtcert {
namespace detail::covariance {
namespace {

/// All the roots, roughly, for a population of few distinct eigenvalues.
std::vector<ComplexBall> estimate_all_roots(const SampleEquation& sample, const ComplexBall& z) {
  constexpr std::size_t most_groups = 24;
  constexpr int bits = 128;
  const std::optional<Fraction> df1 =
      sample.groups().size() <= most_groups ? exact_fraction(sample.spectrum(), df1_term) : std::nullopt;
  if (!df1 || !z.is_finite()) return {};
  const Polynomial without_z = ridge_polynomial(*df1, sample.n(), 0);
  const long degree = without_z.degree();
  acb_ptr coefficients = _acb_vec_init(degree + 1);
  acb_ptr found = _acb_vec_init(degree);
  for (long power = 0; power <= degree; ++power) {
    const ComplexBall coefficient =
        z * Ball(sample.n() * df1->denominator.coefficient(power), bits) + Ball(without_z.coefficient(power), bits);
    acb_get_mid(coefficients + power, coefficient.get());
  }
  _acb_poly_find_roots(found, coefficients, nullptr, degree + 1, 0, bits);
  std::vector<ComplexBall> roots(degree, ComplexBall::zero(bits));
  for (long index = 0; index < degree; ++index) acb_get_mid(roots[index].get(), found + index);
  _acb_vec_clear(found, degree);
  _acb_vec_clear(coefficients, degree + 1);
  return roots;
}

class CovarianceModel final : public GramModel, public MovableLaw {
 public:
  explicit CovarianceModel(std::shared_ptr<const SampleEquation> sample) : sample_(std::move(sample)) {}

  std::optional<Rational> atom() const override { return sample_->atom(); }
  std::optional<bool> has_hard_edge() const override { return sample_->rank() == sample_->n(); }

  const Support& support(int max_bits) const override {
    const std::lock_guard lock(support_mutex_);
    if (!has_support_) {
      support_ = certify_support(sample_, max_bits);
      has_support_ = true;
    }
    return support_.support;
  }

  std::optional<PlacedBulk> bulk_holding(const Rational& probability, int max_bits) const override {
    constexpr std::size_t few_groups = 64;  // their whole support costs no more than a few quantiles
    if (sample_->groups().size() <= few_groups) return std::nullopt;
    const std::lock_guard lock(bulks_mutex_);
    auto found = bulks_.lower_bound(probability);
    if (found == bulks_.end() || found->second.below >= probability) {
      const PlacedBulk placed = certify_bulk(sample_, probability, max_bits);
      found = bulks_.emplace(placed.below + placed.bulk.mass, placed).first;
    }
    return found->second;
  }

  Transform enclose_stieltjes(const Real& x, const Rational& imag, int bits) const override {
    const Root root = right_root(x, imag, bits);
    if (root.kind == Root::Kind::unknown) return {ComplexBall::indeterminate(), "no root could be isolated"};
    const ComplexBall g = sample_->stieltjes(ComplexBall(x.enclose(bits), Ball(imag, bits)), root.kappa);
    if (root.kind == Root::Kind::real) return {ComplexBall(g.real()), {}};
    return {g, root.kind == Root::Kind::unresolved ? "the point cannot be told from an edge or a cusp" : ""};
  }

  std::optional<ComplexBall> enclose_nearby(const ComplexBall& z, const Ball& factor) const override {
    constexpr std::size_t most_groups = 1000;  // each costs its own term, in every row
    if (sample_->rank().is_zero() || sample_->groups().size() > most_groups) return std::nullopt;
    return enclose_nearby_stieltjes(*sample_, z, factor);
  }

  bool stieltjes_equals(const Rational& x, const Rational& imag, Part part, const Rational& candidate,
                        int bits) const override {
    return covariance::stieltjes_equals(*sample_, x, imag, part, candidate, bits);
  }

  Enclosure enclose_cdf(const Real& x, int bits) const override {
    return cdf_from_root(*sample_, x.enclose(bits), right_root(x, 0, bits));
  }

  Enclosure enclose_moment(long order, int bits) const override { return moments_.enclose(*sample_, order, bits); }
  Enclosure enclose_logdet(const Real& gamma, int bits) const override {
    return covariance::enclose_logdet(*sample_, gamma, bits);
  }

  const LawFilter* filter() const override { return &sample_->filter(); }

  // At rank = n, gamma = kappa^2 S(0, 1) / n, where S(0, 1) is largest at kappa = 0; and u = gamma n / (p kappa).
  std::optional<MassGrowth> hard_edge_growth(int bits) const override {
    if (sample_->rank() != sample_->n()) return std::nullopt;
    const Ball inverses = sample_->sums().enclose(Ball::zero(bits), {Term{0, 1}})[0];
    return MassGrowth{sqrt(inverses * Ball(sample_->n(), bits)) / Ball(sample_->p(), bits), Rational(1, 2)};
  }

  long input_bits() const override { return sample_->equation().input_bits() + sample_->n().height_bits(); }

  std::vector<std::string> notes() const override { return sample_->spectrum().notes(); }

  ComplexBall residual(const ComplexBall& z, const ComplexBall& g) const override {
    // At z = 0 every value of G stands for kappa = 0, so it is compared with the formula for G instead.
    if (acb_is_zero(z.get()) != 0) return g - sample_->stieltjes(z, z);
    const ComplexBall kappa = sample_->kappa_for(z, g);
    return kappa * sample_->map(kappa.bits())(kappa).ratio + z;
  }

  std::vector<std::string> evidence_names() const override { return {"kappa_re", "kappa_im"}; }
  std::vector<Ball> evidence(const ComplexBall& z, const ComplexBall& g) const override {
    const ComplexBall kappa = sample_->kappa_for(z, g);
    return {kappa.real(), kappa.imag()};
  }

  std::vector<std::complex<double>> estimate_roots(const ComplexBall& z) const override {
    std::vector<std::complex<double>> values;
    for (const ComplexBall& kappa : estimate_all_roots(*sample_, z)) {
      const ComplexBall g =
          (Ball(sample_->p() - sample_->n(), kappa.bits()) / z - Ball(sample_->n(), kappa.bits()) / kappa) /
          Ball(sample_->p(), kappa.bits());
      if (g.is_finite()) values.emplace_back(g.real().approximate(), g.imag().approximate());
    }
    return values;
  }

  std::vector<std::shared_ptr<const LawModel>> with_inverted_ratios() const override {
    return {std::make_shared<CovarianceModel>(
        std::make_shared<const SampleEquation>(sample_->spectrum(), sample_->p() * sample_->p() / sample_->n()))};
  }

 private:
  /// An irrational edge can only have come from the support, so it is recognised without computing that.
  Root right_root(const Real& x, const Rational& imag, int bits) const {
    if (imag.is_zero() && x.exact() == nullptr && has_support_) {
      for (const Edge& edge : support_.edges) {
        if (!edge.x.is_same(x)) continue;
        // An edge's kappa has about two thirds of the bits of its x.
        const Ball kappa = refine_edge(*sample_, edge.flank, edge.proof, bits + bits / 2).kappa;
        return {Root::Kind::real, ComplexBall(kappa.at_bits(bits))};
      }
    }
    return certify_right_root(*sample_, x, imag, bits);
  }

  std::shared_ptr<const SampleEquation> sample_;
  Moments moments_;
  mutable std::mutex bulks_mutex_;
  mutable std::map<Rational, PlacedBulk> bulks_;  ///< by the distribution function at their right ends
  mutable std::mutex support_mutex_;
  mutable SupportProof support_;
  mutable std::atomic<bool> has_support_ = false;
};

}  // namespace
}  // namespace detail::covariance

template <std::same_as<const detail::covariance::SampleEquation> Equation>
Covariance::Covariance(const std::shared_ptr<Equation>& sample)
    : Law(std::make_shared<const detail::covariance::CovarianceModel>(sample)), sample_(sample) {}

Covariance::Covariance(const Spectrum& population, const Rational& n)
    : Covariance(std::make_shared<const detail::covariance::SampleEquation>(population, n)) {}

Covariance::Covariance(const DenseCovariance& population, const Rational& n)
    : Covariance(detail::spectrum_of(population), n) {}

Covariance Covariance::marchenko_pastur(const Rational& ratio, const Rational& variance) {
  return with_weights({detail::covariance::require_positive(variance, "variance")}, {1}, ratio);
}

Covariance Covariance::with_weights(const Array& eigenvalues, const Array& weights, const Rational& ratio) {
  const Spectrum population = detail::weighted(eigenvalues, weights);
  return {population, population.dimension() / detail::covariance::require_positive(ratio, "ratio")};
}

}  // namespace rmtcert
