#include "rmtcert/ridge/ridge.hpp"

#include "numeric/floating_point_guard.hpp"
#include "ridge/bounds.hpp"
#include "ridge/error.hpp"
#include "ridge/feature_model.hpp"
#include "ridge/optimum.hpp"
#include "ridge/resolvent.hpp"

namespace rmtcert {
namespace {

std::vector<Value> evaluate(const Quantity& quantity, const detail::Point& point, const Accuracy& accuracy) {
  return detail::evaluate_point(quantity.definition(), point, accuracy);
}

}  // namespace

Ridge::Ridge(const Spectrum& population, const Labels& labels) {
  const detail::FloatingPointGuard guard;
  model_ = detail::make_spectral_model(population, detail::reduce_labels(labels, population));
}

Ridge::Ridge(const DenseCovariance& population, const Labels& labels) {
  const detail::FloatingPointGuard guard;
  model_ = detail::make_dense_model(population, detail::reduce_labels(labels, population));
}

Ridge Ridge::with_random_features(const Rational& width, const Activation& activation, const Rational& sigma_w) const {
  const detail::FloatingPointGuard guard;
  Ridge result = *this;
  result.model_ = detail::make_feature_model(model_, width, activation, sigma_w);
  return result;
}

Ridge Ridge::with_random_features(const Rational& width, const Rational& eta, const Rational& zeta) const {
  Ridge result = *this;
  result.model_ = detail::make_feature_model(model_, width, eta, zeta);
  return result;
}

Ridge Ridge::with_negative_ridges() const {
  Ridge result = *this;
  result.allows_negative_ = true;
  return result;
}

EffectiveRidge Ridge::kappa(const Real& n, const Real& gamma, const Accuracy& accuracy) const {
  const std::vector<Value> fields = evaluate(kappa_quantity(), {n, gamma}, accuracy);
  return {fields[0], fields[1], fields[2]};
}

RidgeError Ridge::error(const Real& n, const Real& gamma, const Accuracy& accuracy) const {
  const std::vector<Value> fields = evaluate(error_quantity(), {n, gamma}, accuracy);
  if (!model_->target().noise) return {fields[0], fields[1], fields[2]};
  return {fields[0], fields[1], fields[2], fields[3], fields[4]};
}

OptimalRidge Ridge::optimal(const Rational& n, const Accuracy& accuracy) const {
  const std::vector<Value> fields = evaluate(optimal_quantity(), {n}, accuracy);
  return {fields[0], fields[1], fields[2]};
}

std::vector<Value> Ridge::resolvent(const Rational& n, const Rational& gamma, const Accuracy& accuracy) const {
  const Quantity quantity = resolvent_quantity();
  const std::size_t columns = model_->layout() == detail::Layout::matrix ? model_->size() : 1;
  std::vector<Value> entries;
  for (std::size_t index = 0; index < model_->size() * columns; ++index) {
    detail::Point point{n, gamma, index / columns + 1, index % columns + 1};
    point.resize(quantity.coordinates().size());
    entries.push_back(evaluate(quantity, point, accuracy).front());
  }
  return entries;
}

Quantity Ridge::kappa_quantity(Penalty penalty) const {
  const detail::FloatingPointGuard guard;
  const detail::RidgeCoordinate coordinate{penalty == Penalty::lambda, allows_negative_};
  return detail::with_ridge_bounds(model_->kappa_quantity(coordinate), model_, coordinate);
}

Quantity Ridge::error_quantity(Penalty penalty) const {
  const detail::FloatingPointGuard guard;
  const detail::RidgeCoordinate coordinate{penalty == Penalty::lambda, allows_negative_};
  return detail::with_ridge_bounds(detail::error_quantity(model_, coordinate), model_, coordinate);
}

Quantity Ridge::optimal_quantity() const {
  const detail::FloatingPointGuard guard;
  return detail::optimal_quantity(model_, allows_negative_);
}

Quantity Ridge::resolvent_quantity(Penalty penalty) const {
  const detail::FloatingPointGuard guard;
  return detail::resolvent_quantity(model_, {penalty == Penalty::lambda, allows_negative_});
}

}  // namespace rmtcert
