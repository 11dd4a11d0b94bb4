#include "ridge/dense_modes.hpp"

#include <algorithm>

#include "numeric/supervision.hpp"
#include "population/dense/rational_matrix.hpp"

namespace rmtcert::detail {
namespace {

using Form = Target::Form;

Ball square(const Ball& x) { return x.map(arb_sqr); }

/// The factor of v^T A^-2 v in the header's bound.
Ball sensitivity(const Frame& frame, const Ball& kappa, int order) {
  if (frame.eigenvalues.empty()) return {};
  const Ball least = frame.eigenvalues.back().midpoint() + kappa;
  const Ball gap = least - frame.distance;
  if (!gap.is_positive()) return Ball::indeterminate();
  Ball factor = order * frame.distance * square(least) / gap;
  for (int k = 0; k < order; ++k) factor /= gap;
  return factor;
}

}  // namespace

DenseModes::DenseModes(const DenseCovariance& covariance, const DenseEquation& equation, const Target& target)
    : covariance_(covariance), equation_(equation), target_(target) {
  const Frame& frame = equation.frame();
  const std::vector<Ball> given = target.vector.enclose(frame.decomposition->bits);
  std::vector<Ball> live;
  for (const std::size_t row : covariance.source().live()) live.push_back(given[row]);
  const Ball norm = norm_bound(live);
  NearVector coordinates = frame.decomposition->coordinates(std::move(live));
  const Ball error = coordinates.error + frame.rotation * norm;
  for (Ball& coordinate : coordinates.entries) coordinate = coordinate.widened(error);

  for (std::size_t k = 0; k < frame.kept.size(); ++k) {
    const Ball& coordinate = coordinates.entries[frame.kept[k]];
    weights_.push_back(square(coordinate));
    // For linear labels E[x y] = Omega theta has the coordinates (C + F) theta.
    cross_weights_.push_back(target.form == Form::linear
                                 ? square((frame.eigenvalues[k].midpoint() * coordinate).widened(frame.distance * norm))
                                 : weights_.back());
  }
  null_weight_ = find_null_weight(given, coordinates.entries);
}

Ball DenseModes::find_null_weight(const std::vector<Ball>& given, const std::vector<Ball>& coordinates) const {
  if (target_.form == Form::linear || target_.is_observed || covariance_.kept_rank()) return {};
  Ball dead;
  for (const std::size_t row : covariance_.source().dead()) dead += square(given[row]);
  Ball dropped;
  for (const std::size_t index : equation_.frame().dropped) dropped += square(coordinates[index]);
  const bool is_in_range = dropped.is_zero() || (!dropped.is_positive() && border_rank().value_or(2) < 2);
  return is_in_range ? dead : dead + dropped;
}

std::optional<std::size_t> DenseModes::border_rank() const {
  return border_rank_.get(0, [&]() -> std::optional<std::size_t> {
    // The kept eigenvalues must be exactly the nonzero ones of the matrix as given.
    const Frame& frame = equation_.frame();
    const DenseSource& source = covariance_.source();
    const auto is_nonzero = [](const Ball& eigenvalue) { return eigenvalue.is_nonzero(); };
    if (!std::all_of(frame.eigenvalues.begin(), frame.eigenvalues.end(), is_nonzero)) return {};
    if (!source.has_rank(frame.kept.size())) return {};
    if (target_.is_observed && source.sample_rank() == frame.kept.size()) return 0;

    const Array* vector = target_.vector.exact();
    const Array* omega = vector != nullptr && target_.total.exact() != nullptr ? source.exact() : nullptr;
    if (omega == nullptr) return {};
    const std::vector<std::size_t>& live = source.live();
    std::vector<Rational> bordered;
    for (std::size_t i = 0; i < live.size(); ++i) {
      check_interrupt();
      for (std::size_t j = 0; j < live.size(); ++j) bordered.push_back((*omega)(i, j));
      bordered.push_back((*vector)[live[i]]);
    }
    for (const std::size_t row : live) bordered.push_back((*vector)[row]);
    bordered.push_back(*target_.total.exact());
    const std::size_t most = frame.kept.size() + (target_.is_observed ? 1 : 2);
    const std::optional<std::size_t> rank = RationalMatrix(Array(std::move(bordered), live.size() + 1)).rank(most);
    return rank ? std::optional(*rank - frame.kept.size()) : std::nullopt;
  });
}

Enclosure DenseModes::signal(const Ball& kappa) const {
  if (!kappa.is_zero()) return Enclosure::of(terms(kappa, false).signal);
  if (target_.form == Form::linear) return Enclosure::exactly(0, kappa.bits());
  if (null_weight_.is_positive()) return Enclosure::infinite(-1);
  const Ball limit = terms(kappa, false).signal;
  return limit.contains(0) && border_rank() == 0 ? Enclosure::exactly(0, kappa.bits()) : Enclosure::of(limit);
}

LabelTerms DenseModes::terms(const Ball& kappa, bool with_derivatives) const {
  const Frame& frame = equation_.frame();
  const bool is_linear = target_.form == Form::linear;
  Ball leading;  // the sum of w lambda / (lambda + kappa)^2 if linear, else of w / (lambda + kappa)
  Ball second;
  Ball cross_second;
  LabelTerms terms;
  for (std::size_t k = 0; k < weights_.size(); ++k) {
    const Ball centre = frame.eigenvalues[k].midpoint();
    const Ball inverse = 1 / (centre + kappa);
    const Ball once = weights_[k] * inverse;
    const Ball twice = once * inverse;
    leading += is_linear ? twice * centre : once;
    second += twice;
    if (!with_derivatives) continue;
    const Ball cross = cross_weights_[k] * inverse * inverse;
    const Ball third = cross * inverse;
    cross_second += cross;
    terms.t3 += third;
    terms.t4 += third * inverse;
  }

  // Both forms are made of v^T (Omega + kappa)^-1 v and kappa v^T (Omega + kappa)^-2 v.
  const Ball error = second * (sensitivity(frame, kappa, 1) + abs(kappa) * sensitivity(frame, kappa, 2));
  terms.signal = is_linear ? square(kappa) * leading.widened(error)
                           : (target_.total.enclose(kappa.bits()) - leading - kappa * second).widened(error);
  if (with_derivatives) {
    terms.t2 = cross_second.widened(cross_second * sensitivity(frame, kappa, 2));
    terms.t3 = terms.t3.widened(cross_second * sensitivity(frame, kappa, 3));
    terms.t4 = terms.t4.widened(cross_second * sensitivity(frame, kappa, 4));
  }
  return with_null_weight(std::move(terms), null_weight_, kappa);
}

}  // namespace rmtcert::detail
