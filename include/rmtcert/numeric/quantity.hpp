// A quantity of a model, as a function from an exact point to certified fields. Tables, checks and
// assertions work on this one shape, and so know no model.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "rmtcert/numeric/value.hpp"

namespace rmtcert {

namespace detail {
struct QuantityDefinition;
}

class Quantity {
 public:
  explicit Quantity(detail::QuantityDefinition definition);

  /// As on the command line: `density`, `kappa`.
  [[nodiscard]] const std::string& name() const;
  /// The names of a point's coordinates, such as {x} or {n, gamma}. A quantity that has none, such as
  /// `edges`, takes the number of its row, from 0, as its point.
  [[nodiscard]] const std::vector<std::string>& coordinates() const;
  [[nodiscard]] const std::vector<std::string>& fields() const;

  /// One Value for each field. Throws InputError for a point outside the domain.
  [[nodiscard]] std::vector<Value> evaluate(std::span<const Rational> point, const Accuracy& accuracy = {}) const;
  /// The correctly rounded fields at many points, on all threads. Coordinates come point by point, and
  /// fields likewise. Throws UndecidedError if any is undecided.
  [[nodiscard]] std::vector<double> evaluate_binary64(std::span<const double> points) const;

  [[nodiscard]] const detail::QuantityDefinition& definition() const { return *definition_; }

 private:
  std::shared_ptr<const detail::QuantityDefinition> definition_;
};

}  // namespace rmtcert
