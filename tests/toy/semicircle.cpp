// A whole new model in one file: Wigner's semicircle on [-r, r]. Nothing else in the tree knows of it.
#include "catalog/law.hpp"
#include "laws/law_model.hpp"
#include "numeric/lapack.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "sampling/random.hpp"

namespace rmtcert {
namespace {

class SemicircleModel : public detail::LawModel {
 public:
  explicit SemicircleModel(const Rational& radius) : radius_(radius), support_{{}, {{-radius, radius, 1}}} {}

  detail::Transform enclose_stieltjes(const Real& x, const Rational& imag, int bits) const override {
    const auto shifted = [&](const Rational& by) { return ComplexBall((x + by).enclose(bits), Ball(imag, bits)); };
    return {ComplexBall(Ball(2)) / (shifted(0) + sqrt(shifted(-radius_)) * sqrt(shifted(radius_)))};
  }

  std::vector<Real> singular_points() const override { return {}; }
  const detail::Support& support(int /*max_bits*/) const override { return support_; }

  detail::Enclosure enclose_cdf(const Real& x, int bits) const override {
    if (x.exact() != nullptr && (x.is_zero() || abs(*x.exact()) >= radius_)) {
      return detail::Enclosure::exactly(Rational(1 + x.exact()->sign(), 2), bits);
    }
    const Ball t = x.enclose(bits) / Ball(radius_, bits), height = sqrt(1 - t * t);
    return detail::Enclosure::of((t * height + log(ComplexBall(height, t)).imag()) / Ball::pi(bits) +
                                 Ball(0.5_q, bits));
  }

  detail::Enclosure enclose_moment(long order, int bits) const override {
    Rational catalan = 1 - order % 2;
    for (long k = 0; k < order / 2; ++k) catalan *= Rational(4 * k + 2, k + 2);
    return detail::Enclosure::exactly(catalan * pow(radius_ / 2, order), bits);
  }

  detail::Enclosure enclose_logdet(const Real& gamma, int bits) const override {
    const Ball g = enclose_stieltjes(gamma, 0, bits).g.real();
    if (is_less(gamma.enclose(bits), Ball(radius_, bits)) == Truth::yes) throw InputError("`gamma` is below `radius`");
    return detail::Enclosure::of(g * g * Ball(radius_ * radius_ / 8, bits) - log(g));
  }

 private:
  Rational radius_;
  detail::Support support_;
};

struct Semicircle : Law {
  explicit Semicircle(const Rational& radius) : Law(std::make_shared<SemicircleModel>(radius)) {
    if (radius.sign() <= 0) throw InputError("`radius` must be positive");
  }
};

catalog::Ensemble wigner_matrix(catalog::Arguments& arguments) {
  constexpr int size = 200;
  const double deviation = arguments.number("radius").to_double() / std::sqrt(8.0 * size);
  return {[=](std::uint64_t seed) {
    const detail::DoubleMatrix half = sampling::Random(seed).normal_matrix(size, size, deviation);
    return detail::solve_eigenproblem(half + half.transpose(), detail::Eigenvectors::not_wanted).values;
  }};
}

[[maybe_unused]] const bool is_added = catalog::add_model(catalog::law_model({
    .name = "semicircle",
    .summary = "Wigner's semicircle",
    .example_options = "--radius 2",
    .options = {{"radius", catalog::Type::number, "The edge of the support"}},
    .make = [](catalog::Arguments& arguments) -> Law { return Semicircle(arguments.number("radius")); },
    .ensemble = wigner_matrix,
}));

}  // namespace
}  // namespace rmtcert
