// The Dyson system's law is the quartic's at eta = zeta = variance_w * variance_x. This adds the system's own
// unknowns, d = variance_w G / psi and b = variance_x (1 + chi M), and the residuals of its equations.
#pragma once

#include "laws/quartic/model.hpp"

namespace rmtcert::detail {

class DysonModel : public QuarticModel {
 public:
  DysonModel(const Shape& shape, const Rational& variance_w, const Rational& variance_x);

  /// The larger of the residuals of the two equations.
  [[nodiscard]] ComplexBall residual(const ComplexBall& z, const ComplexBall& g) const override;
  [[nodiscard]] std::vector<std::string> evidence_names() const override;
  [[nodiscard]] std::vector<Ball> evidence(const ComplexBall& z, const ComplexBall& g) const override;
  [[nodiscard]] std::vector<std::string> unknown_names() const override { return {"b", "d"}; }
  [[nodiscard]] std::vector<ComplexBall> unknowns(const ComplexBall& z, const ComplexBall& g) const override;

 private:
  struct System;
  [[nodiscard]] bool stays_linear() const override { return true; }
  [[nodiscard]] System system_at(const ComplexBall& z, const ComplexBall& g) const;

  Shape shape_;
  Rational variance_w_;
  Rational variance_x_;
};

}  // namespace rmtcert::detail
