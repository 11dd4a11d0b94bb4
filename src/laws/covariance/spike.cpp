// Spikes and shrinkage. With x(l) = -gamma(-l), a population eigenvalue l above the rest gives a sample eigenvalue at
// x(l), whose eigenvector has the squared cosine l x'(l) / x(l) with the true one, wherever x'(l) > 0.
#include "laws/covariance/edge_search.hpp"
#include "laws/covariance/root.hpp"
#include "laws/definitions.hpp"
#include "numeric/decimal.hpp"
#include "numeric/quantity_definition.hpp"
#include "rmtcert/laws/covariance.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert {
namespace detail::covariance {
namespace {

/// The threshold, the location and the overlap.
class SpikeProblems {
 public:
  explicit SpikeProblems(std::shared_ptr<const SampleEquation> sample) : sample_(std::move(sample)) {
    if (sample_->rank().is_zero()) throw InputError("a spike needs a population that is not zero");
  }

  void require_above_population(const Real& spike) const {
    const Real& greatest = sample_->spectrum().data().summary().greatest;
    const Ball excess = (greatest - spike).enclose(2 * Ball::default_bits);
    if (spike.exact() == nullptr || (!excess.is_zero() && !excess.is_positive())) return;
    throw InputError("`spike` " + abbreviated(spike.exact()->to_string()) +
                     " is inside the population: it must be above the largest eigenvalue, " +
                     to_significant(greatest.enclose(Ball::default_bits).midpoint().lower(), 6));
  }

  [[nodiscard]] std::vector<Enclosure> enclose(const Real& spike, int bits) const {
    // An edge's kappa has about two thirds of the bits of its x.
    const EdgeProof& edge = edges_.get(bits, [&] {
      return certify_edge(*sample_, {sample_->groups().size() - 1, -1}, bits + bits / 2);
    });
    const Enclosure threshold = Enclosure::of(-edge.kappa);
    const std::vector<Enclosure> below = {threshold, Enclosure::of(edge.x), Enclosure::exactly(0, bits)};
    const Ball l = spike.enclose(bits);
    // An interval may reach into the population, where there are no values to hold.
    if (spike.is_interval() && is_less(l, threshold.ball) == Truth::yes) return below;
    if (!(l - sample_->spectrum().data().summary().greatest.enclose(bits)).is_positive()) {
      return std::vector(3, Enclosure::unknown("the spike could not be told from the largest eigenvalue"));
    }
    if (is_less(l, threshold.ball) == Truth::yes) return below;
    const auto exact = spike.exact() != nullptr
                           ? exact_ridge_values(sample_->spectrum(), sample_->n(), -*spike.exact(), exact_bits * bits)
                           : std::nullopt;
    if (exact) {
      const Rational slope = 1 - exact->df2 / sample_->n();
      if (slope.sign() < 0) return below;
      return {threshold, Enclosure::exactly(-exact->gamma, bits),
              Enclosure::exactly(slope / (1 - exact->df1 / sample_->n()), bits)};
    }
    const RidgeValues<Ball> values = sample_->map(bits)(-l);
    const Ball location = l * values.ratio;
    const Ball overlap = values.slope() / values.ratio;
    if (is_less(threshold.ball, l) == Truth::yes) return {threshold, Enclosure::of(location), Enclosure::of(overlap)};
    return {threshold, Enclosure::of(hull(location, edge.x)), Enclosure::of(hull(overlap, 0))};
  }

 private:
  /// For each working bit, the length of exact sums that cost about as much as the balls.
  static constexpr long exact_bits = 64;

  std::shared_ptr<const SampleEquation> sample_;
  Memo<EdgeProof> edges_;
};

/// |kappa|^2 / x for x > 0. At an atom it is the population's mean over the sample's null space, n kappa(0) / (p - n).
Enclosure enclose_shrinkage(const SampleEquation& sample, const LawModel& model, const Real& x, int bits) {
  if (x.is_zero()) {
    if (sample.rank() <= sample.n()) return Enclosure::exactly(0, bits);
    const Enclosure kappa = sample.equation().certify(sample.n(), 0, bits).kappa;
    return {.ball = kappa.ball * Ball(sample.n() / (sample.p() - sample.n()), bits), .reason = kappa.reason};
  }
  const Ball point = x.enclose(bits);
  if (!point.is_positive()) return Enclosure::unknown("x could not be told from 0");
  if (x.is_interval()) {  // the way through G cancels near 0, which more bits cannot repair
    const Ball size = abs(certify_right_root(sample, x, 0, bits).kappa);
    return Enclosure::of(size * size / point);
  }
  Transform transform = enclose_transform(model, x, 0, bits);
  const Ball size = abs(sample.kappa_for(ComplexBall(point), transform.g));
  return {.ball = size * size / point, .reason = std::move(transform.reason)};
}

}  // namespace
}  // namespace detail::covariance

using detail::Point;
using detail::Problem;

Quantity Covariance::spike_quantity() const {
  const auto problems = std::make_shared<const detail::covariance::SpikeProblems>(sample_);
  const auto at = [problems, input_bits = model()->input_bits()](const Point& point) {
    problems->require_above_population(point[0]);
    const auto enclose = [problems, spike = point[0]](int bits) { return problems->enclose(spike, bits); };
    return Problem{enclose, {}, input_bits + point[0].height_bits()};
  };
  std::vector<std::string> notes = model()->notes();
  notes.emplace_back(
      "The population gains one eigenvalue, the spike. location is the limit of the sample's top eigenvalue, and "
      "overlap that of the squared cosine between the two eigenvectors.");
  return Quantity({.name = "spike",
                   .coordinates = {"spike"},
                   .fields = {"threshold", "location", "overlap"},
                   .notes = std::move(notes),
                   .at = at,
                   .filter = detail::law_filter(model(), &detail::LawFilter::spike)});
}

Quantity Covariance::shrinkage_quantity() const {
  const auto at = [sample = sample_, model = model()](const Point& point) {
    const Rational* x = point[0].exact();
    if (x != nullptr && (x->sign() < 0 || (x->is_zero() && sample->atom().is_zero()))) {
      throw InputError("`x` must be a sample eigenvalue, which is positive unless the law has an atom at 0, not " +
                       detail::abbreviated(x->to_string()));
    }
    const auto enclose = [sample, model, eigenvalue = point[0]](int bits) {
      return std::vector{detail::covariance::enclose_shrinkage(*sample, *model, eigenvalue, bits)};
    };
    return Problem{enclose, {}, model->input_bits() + point[0].height_bits()};
  };
  std::vector<std::string> notes = model()->notes();
  notes.emplace_back(
      "shrinkage is the population's variance along the sample's eigenvector, which is the best replacement for the "
      "sample eigenvalue x in the Frobenius norm.");
  return Quantity({.name = "shrinkage",
                   .coordinates = {"x"},
                   .fields = {"shrinkage"},
                   .notes = std::move(notes),
                   .at = at,
                   .filter = detail::law_filter(model(), &detail::LawFilter::shrinkage),
                   .landmarks = density_quantity().definition().landmarks});
}

Spike Covariance::spike(const Real& eigenvalue, const Accuracy& accuracy) const {
  std::vector<Value> fields = detail::evaluate_point(spike_quantity().definition(), {eigenvalue}, accuracy);
  return {std::move(fields[0]), std::move(fields[1]), std::move(fields[2])};
}

Value Covariance::shrinkage(const Real& x, const Accuracy& accuracy) const {
  return std::move(detail::evaluate_point(shrinkage_quantity().definition(), {x}, accuracy).front());
}

}  // namespace rmtcert
