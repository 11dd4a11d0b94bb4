#include "laws/covariance/root.hpp"

#include <array>

#include "laws/covariance/root_search.hpp"
#include "numeric/newton.hpp"

namespace rmtcert::detail::covariance {
namespace {

/// RidgeMap and SpectralSums, for n and each eigenvalue times any point of a ball.
class NearbyMap {
 public:
  NearbyMap(const SampleEquation& sample, const Ball& factor)
      : sample_(sample), factor_(factor), n_(Ball(sample.n(), factor.bits()) * factor) {}

  [[nodiscard]] const Ball& n() const { return n_; }

  template <class B>
  [[nodiscard]] std::vector<B> enclose(const B& kappa, const std::vector<Term>& terms) const {
    std::vector<B> sums(terms.size(), B(0));
    for (std::size_t group = 0; group < sample_.groups().size(); ++group) {
      const Ball eigenvalue = sample_.eigenvalue(group, n_.bits()) * factor_;
      const B inverse = 1 / (eigenvalue + kappa), share = 1 / (1 + kappa / eigenvalue);
      for (std::size_t k = 0; k < terms.size(); ++k) {
        B term(Ball(sample_.groups()[group].multiplicity, n_.bits()));
        for (int power = 0; power < terms[k].order; ++power) term *= power < terms[k].lambda_power ? share : inverse;
        sums[k] += term;
      }
    }
    return sums;
  }

  template <class B>
  [[nodiscard]] RidgeValues<B> operator()(const B& kappa, const std::vector<Term>& extra = {}) const {
    const std::vector<B> sums = enclose(kappa, {Term{0, 1}, Term{1, 2}, df1_term});
    // Each form of 1 - df1 / n is the narrower where its sum is the smaller.
    const B from_rank = 1 - Ball(sample_.rank(), n_.bits()) / n_ + kappa * sums[0] / n_;
    const bool is_small = is_less(abs(sums[2]), abs(kappa * sums[0])) == Truth::yes;
    return {is_small ? 1 - sums[2] / n_ : from_rank, kappa * sums[1] / n_,
            extra.empty() ? std::vector<B>() : enclose(kappa, extra)};
  }

 private:
  const SampleEquation& sample_;
  Ball factor_;
  Ball n_;
};

template <class B>
std::optional<RootCertificate<B>> isolate(const auto& map, const B& z, const B& centre) {
  const RidgeValues<B> values = map(centre);
  return certify_root(centre, centre * values.ratio + z, values.slope(),
                      [&](const B& box) { return map(box).slope(); });
}

/// A simple real root with df2 < n moves into the lower half-plane as z rises from the axis.
Root certify_real(const auto& map, const Ball& x, const Ball& centre) {
  const auto proof = isolate(map, x, centre);
  if (!proof || !proof->slope.is_positive()) return {};
  return {Root::Kind::real, ComplexBall(proof->root)};
}

/// Im z = -Im kappa (1 - sum of lambda^2 / |lambda + kappa|^2 / n). So for Im z > 0, df2(Re kappa) < n also proves
/// Im kappa < 0, however small that is.
Root certify_below_axis(const auto& map, const ComplexBall& z, const ComplexBall& centre) {
  const auto proof = isolate(map, z, centre);
  if (!proof) return {};
  const bool is_below =
      proof->root.imag().is_negative() || (z.imag().is_positive() && map(proof->root.real()).slope().is_positive());
  return is_below ? Root{Root::Kind::below_axis, proof->root} : Root{};
}

/// At a real x there is at most one multiple root, so for rational inputs it is rational; and it is the right one.
Root certify_multiple(const SampleEquation& sample, const Rational& x, int bits) {
  const std::optional<Fraction> df1 = exact_fraction(sample.spectrum(), df1_term, 4096L * bits);
  if (!df1) return {};
  const Polynomial equation = ridge_polynomial(*df1, sample.n(), -x);
  const Polynomial repeated = gcd(equation, equation.derivative());
  const long degree = repeated.degree();
  if (degree < 1) return {};
  const Rational kappa = -repeated.coefficient(degree - 1) / (degree * repeated.coefficient(degree));
  return {Root::Kind::real, ComplexBall(Ball(kappa, bits))};
}

/// A disc about a real centre that has no pole, and holds two or three roots at Re z, holds the right one. No root
/// crosses its boundary while z rises to its height, so it holds the right one there too.
Root certify_unresolved(const auto& map, const auto& sums, const ComplexBall& z, const Ball& centre) {
  const int bits = z.bits();
  const RidgeValues<Ball> values = map(centre, {Term{2, 3}, Term{2, 4}});
  // The magnitudes of the Taylor coefficients of gamma + z, the first for every height up to that of z.
  const std::array<Ball, 4> sizes{abs(centre * values.ratio + z.real()) + z.imag(), abs(values.slope()),
                                  abs(values.extra[0]) / map.n(), abs(values.extra[1]) / map.n()};
  for (const int count : {2, 3}) {
    if (!sizes[count].is_positive()) continue;
    Ball radius = ldexp(abs(centre), -bits);
    for (int k = 0; k < count; ++k) {
      radius = max(radius, pow(upper_end(sizes[k] / sizes[count]), Ball(Rational(1, count - k), bits)));
    }
    if (!radius.is_finite()) continue;
    radius = upper_end(3 * radius);
    const ComplexBall box = ComplexBall(centre).widened(radius);
    Ball others = abs(sums.enclose(box, {Term{2, 5}})[0]) / map.n();
    for (int k = 3; k >= 0; --k) others = others * radius + (k == count ? Ball(0) : sizes[k]);
    if (is_less(others, sizes[count] * pow(radius, count)) == Truth::yes) return {Root::Kind::unresolved, box};
  }
  return {};
}

}  // namespace

Root certify_simple_root(const SampleEquation& sample, const ComplexBall& z, const ComplexBall& centre) {
  const RidgeMap map = sample.map(z.bits());
  return z.is_real() && centre.is_real() ? certify_real(map, z.real(), centre.real())
                                         : certify_below_axis(map, z, centre);
}

Root certify_right_root(const SampleEquation& sample, const Real& x, const Rational& imag, int bits) {
  const ComplexBall z = ComplexBall(x.enclose(bits), Ball(imag, bits)).at_bits(bits);
  if (!z.is_finite()) return {};
  if (x.is_zero() && imag.is_zero() && sample.rank() < sample.n()) return {Root::Kind::real, ComplexBall::zero(bits)};
  const RootGuess guess = solve_root(sample, z);
  if (!guess.kappa.is_finite()) return {};

  const bool seems_real = imag.is_zero() && guess.is_heading_for_axis;
  Root root = certify_simple_root(sample, z, seems_real ? ComplexBall(guess.kappa.real()) : guess.kappa);
  if (root.kind == Root::Kind::unknown && imag.is_zero() && x.exact() != nullptr) {
    root = certify_multiple(sample, *x.exact(), bits);
  }
  if (root.kind != Root::Kind::unknown) return root;
  return certify_unresolved(sample.map(bits), sample.sums(), z, guess.kappa.real());
}

ComplexBall enclose_nearby_stieltjes(const SampleEquation& sample, const ComplexBall& z, const Ball& factor) {
  const RootGuess guess = solve_root(sample, z);
  if (!guess.kappa.is_finite()) return ComplexBall::indeterminate();
  const NearbyMap map(sample, factor);
  Root root = z.is_real() && guess.is_heading_for_axis ? certify_real(map, z.real(), guess.kappa.real())
                                                       : certify_below_axis(map, z, guess.kappa);
  if (root.kind == Root::Kind::unknown) root = certify_unresolved(map, map, z, guess.kappa.real());
  if (root.kind == Root::Kind::unknown) return ComplexBall::indeterminate();
  // p z G is the sum of kappa / (lambda + kappa) over all the eigenvalues, zeros included.
  const ComplexBall sum = root.kappa * map.enclose(root.kappa, {Term{0, 1}})[0];
  const ComplexBall g = (Ball(sample.p() - sample.rank(), z.bits()) + sum) / (z * Ball(sample.p(), z.bits()));
  return root.kind == Root::Kind::real ? ComplexBall(g.real()) : g;
}

}  // namespace rmtcert::detail::covariance
