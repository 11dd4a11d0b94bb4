#include "laws/dyson_model.hpp"

#include <Eigen/Core>

#include "rmtcert/numeric/errors.hpp"

/// Eigen treats a complex ball as an opaque scalar.
template <>
struct Eigen::NumTraits<rmtcert::ComplexBall> : Eigen::GenericNumTraits<rmtcert::ComplexBall> {};

namespace rmtcert::detail {
namespace {

ActivationConstants identity_constants(const Rational& variance_w, const Rational& variance_x) {
  if (variance_w <= 0) throw InputError("`variance_w` must be positive");
  if (variance_x <= 0) throw InputError("`variance_x` must be positive");
  const Rational variance = variance_w * variance_x;
  return {0, variance, variance, 0};
}

}  // namespace

struct DysonModel::System {
  Ball gamma1, gamma2, gamma3, gamma4;
  ComplexBall b, d;
};

DysonModel::DysonModel(const Shape& shape, const Rational& variance_w, const Rational& variance_x)
    : QuarticModel(shape, identity_constants(variance_w, variance_x)),
      shape_(shape),
      variance_w_(variance_w),
      variance_x_(variance_x) {}

DysonModel::System DysonModel::system_at(const ComplexBall& z, const ComplexBall& g) const {
  const auto ball = [&](const Rational& x) { return Ball(x, z.bits()); };
  return {ball(-variance_w_ / shape_.psi),
          ball(shape_.phi * variance_x_),
          ball(-variance_x_),
          ball(variance_w_),
          ball(variance_x_) * (1 + ball(shape_.phi / shape_.psi) * (z * g - 1)),
          ball(variance_w_ / shape_.psi) * g};
}

ComplexBall DysonModel::residual(const ComplexBall& z, const ComplexBall& g) const {
  const auto [gamma1, gamma2, gamma3, gamma4, b, d] = system_at(z, g);
  const ComplexBall first = gamma1 / (gamma4 * b / (1 - b * d) - z) - d;
  const ComplexBall second = gamma3 / (gamma2 * d / (1 - b * d) - 1) - b;
  return ComplexBall(max(abs(first), abs(second)));
}

std::vector<ComplexBall> DysonModel::unknowns(const ComplexBall& z, const ComplexBall& g) const {
  const System system = system_at(z, g);
  return {system.b, system.d};
}

std::vector<std::string> DysonModel::evidence_names() const { return {"block_residual"}; }

/// The block equation -inverse(M) = -Lambda z + E + S(M), as the largest entry of I + (its right side) M.
std::vector<Ball> DysonModel::evidence(const ComplexBall& z, const ComplexBall& g) const {
  using Matrix = Eigen::Matrix<ComplexBall, 4, 4>;
  const auto [gamma1, gamma2, gamma3, gamma4, b, d] = system_at(z, g);
  const ComplexBall coupling = 1 / (1 - b * d);
  Matrix m;
  m.diagonal() << g, d * coupling, -b / gamma3, b * coupling;
  m(1, 3) = m(3, 1) = coupling;

  Matrix right;
  right.diagonal() << gamma4 * m(3, 3) - z, -gamma3 * m(2, 2), gamma2 * m(1, 1) - 1, -gamma1 * m(0, 0);
  right(1, 3) = right(3, 1) = -1;

  const Matrix defect = Matrix::Identity() + right.lazyProduct(m);
  Ball largest;
  for (const ComplexBall& entry : defect.reshaped()) largest = max(largest, abs(entry));
  return {as_magnitude(largest)};
}

}  // namespace rmtcert::detail
