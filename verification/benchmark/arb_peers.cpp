#include "arb_peers.hpp"

#include <algorithm>
#include <array>

#include "rmtcert/numeric/complex_ball.hpp"

#include RMTCERT_ARB(acb_poly.h)

namespace rmtcert::benchmark {

std::vector<Ball> density_by_find_roots(const QuarticParameters<double>& law, std::span<const double> x, int digits) {
  const int bits = digits * 10 / 3 + 20;
  const auto ball = [bits](double value) { return Ball::from_double(value, bits); };
  const Ball psi = ball(law.psi), chi = ball(law.phi) / psi, zeta = ball(law.zeta), mean = psi * ball(law.eta);
  const Ball both = (ball(law.eta) - zeta) * zeta, sum = 1 + chi;
  // psi z^2 M - z Q (zeta M + psi eta) + delta zeta Q^2, with Q = 1 + (1 + chi) M + chi M^2.
  const std::array constant{both, 2 * both * sum, both * (sum * sum + 2 * chi), 2 * both * sum * chi, both * chi * chi};
  const std::array linear{mean, zeta + mean * sum, zeta * sum + mean * chi, zeta * chi, Ball()};

  acb_poly_t quartic;
  acb_poly_init(quartic);
  acb_ptr roots = _acb_vec_init(4);
  std::vector<Ball> densities;
  for (const double point : x) {
    const Ball z = ball(point);
    for (int k = 0; k < 5; ++k) {
      acb_poly_set_coeff_acb(quartic, k,
                             ComplexBall(constant[k] - z * (k == 1 ? linear[k] - psi * z : linear[k])).get());
    }
    // Past a few words it pays to find the roots cheaply, and refine them at doubling precisions.
    int halvings = 0;
    while (bits >> halvings > 256) ++halvings;
    for (int level = halvings; level >= 0; --level) {
      acb_poly_find_roots(roots, quartic, level == halvings ? nullptr : roots, 0, bits >> level);
    }
    // Its default number of steps is sometimes too few.
    const auto is_rough = [&](const acb_struct& root) { return acb_rel_accuracy_bits(&root) < bits - 30; };
    for (int retry = 0; retry < 3 && std::any_of(roots, roots + 4, is_rough); ++retry) {
      acb_poly_find_roots(roots, quartic, roots, 0, bits);
    }
    Ball lowest = Ball::zero(bits);
    for (int k = 0; k < 4; ++k) {
      arb_srcptr imag = acb_imagref(roots + k);
      if (arb_lt(imag, lowest.get()) != 0) arb_set(lowest.get(), imag);
    }
    densities.push_back(-lowest / (Ball::pi(bits) * z));
  }
  _acb_vec_clear(roots, 4);
  acb_poly_clear(quartic);
  return densities;
}

Ball plain_df1(std::span<const double> eigenvalues, const Ball& kappa) {
  Ball sum = Ball::zero(kappa.bits()), eigenvalue, term;
  for (const double value : eigenvalues) {
    arb_set_d(eigenvalue.get(), value);
    arb_add(term.get(), eigenvalue.get(), kappa.get(), kappa.bits());
    arb_div(term.get(), eigenvalue.get(), term.get(), kappa.bits());
    arb_add(sum.get(), sum.get(), term.get(), kappa.bits());
  }
  return sum;
}

}  // namespace rmtcert::benchmark
