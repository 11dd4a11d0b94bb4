#include "laws/mistakes.hpp"

#include <cmath>
#include <numbers>

#include "laws/quantile.hpp"
#include "numeric/memo.hpp"

namespace rmtcert::detail {
namespace {

/// Enough for the digits of a double beside an edge.
constexpr int prediction_bits = 192;

using Coordinates = std::span<const Rational>;
/// A field of some law at a point, after every eigenvalue has been multiplied by `factor`. NaN if it is not known.
using Estimate = std::function<double(const LawModel& law, const Rational& point, std::size_t field, double factor)>;

double estimate_of(const Ball& ball) { return ball.is_finite() ? ball.approximate() : std::nan(""); }

std::complex<double> estimate_transform(const LawModel& law, const Rational& x, const Rational& imag) {
  const ComplexBall g = enclose_transform(law, x, imag, prediction_bits).g;
  return {estimate_of(g.real()), estimate_of(g.imag())};
}

/// A code that leaves the atom out may or may not scale the rest up to mass 1.
Mistake missing_atom(const ModelPointer& model,
                     const std::function<double(const Rational& point, std::size_t field, double atom)>& rest) {
  const auto predict = [=](Coordinates point, std::size_t field, double) {
    const double atom = model->atom().value_or(0).to_double();
    if (atom == 0) return std::vector<double>();
    const double value = rest(point[0], field, atom);
    return std::vector<double>{value, value / (1 - atom)};
  };
  return {"missing-atom", "the values leave out the atom at 0", predict};
}

Mistake inverted_ratio(const ModelPointer& model, const Estimate& estimate) {
  const auto laws = std::make_shared<Memo<std::vector<ModelPointer>>>();
  const auto predict = [=](Coordinates point, std::size_t field, double) {
    std::vector<double> values;
    for (const ModelPointer& law : laws->get(0, [&] { return model->with_inverted_ratios(); })) {
      values.push_back(estimate(*law, point[0], field, 1));
    }
    return values;
  };
  return {"inverted-ratio", "the values belong to the law with a ratio of dimensions upside down, as n/p for p/n",
          predict};
}

Mistake rescaled(const ModelPointer& model, const Estimate& estimate) {
  const auto predict = [=](Coordinates point, std::size_t field, double factor) {
    return std::vector{estimate(*model, point[0], field, factor)};
  };
  return {"rescaled", "the values belong to this law at another variance, counted in units of the model's", predict,
          "variance"};
}

}  // namespace

std::vector<Mistake> transform_mistakes(const ModelPointer& model, const Rational& imag, bool is_density) {
  const auto part = [is_density](std::complex<double> g, std::size_t field) {
    return is_density ? -g.imag() / std::numbers::pi : field == 0 ? g.real() : g.imag();
  };
  const Estimate estimate = [=](const LawModel& law, const Rational& x, std::size_t field, double factor) {
    const Rational unit = Rational::from_double(factor);
    return part(estimate_transform(law, x / unit, imag / unit), field) / factor;
  };
  const auto other_roots = [=](Coordinates point, std::size_t field, double) {
    std::vector<double> values;
    const ComplexBall z(Ball(point[0], prediction_bits), Ball(imag, prediction_bits));
    for (const std::complex<double> g : model->estimate_roots(z)) values.push_back(part(g, field));
    return values;
  };
  const auto smoothed = [=](Coordinates point, std::size_t field, double height) {
    return std::vector{part(estimate_transform(*model, point[0], Rational::from_double(height)), field)};
  };
  const auto without_atom = [=](const Rational& x, std::size_t field, double atom) {
    return estimate(*model, x, field, 1) - part(atom / std::complex(x.to_double(), imag.to_double()), field);
  };
  return {{"wrong-root", "the values belong to another root of the equation", other_roots},
          {"smoothed", "the values were taken at a height above the real axis (see `imag`)", smoothed, "height"},
          missing_atom(model, without_atom),
          inverted_ratio(model, estimate),
          rescaled(model, estimate)};
}

std::vector<Mistake> cdf_mistakes(const ModelPointer& model) {
  const Estimate estimate = [](const LawModel& law, const Rational& x, std::size_t, double factor) {
    return estimate_of(enclose_distribution(law, x / Rational::from_double(factor), prediction_bits).ball);
  };
  const auto without_atom = [=](const Rational& x, std::size_t, double atom) {
    return estimate(*model, x, 0, 1) - (x < 0 ? 0 : atom);
  };
  const auto upper_tail = [=](Coordinates point, std::size_t, double) {
    return std::vector{1 - estimate(*model, point[0], 0, 1)};
  };
  return {missing_atom(model, without_atom),
          {"complement", "the values are the upper tail, 1 - cdf", upper_tail},
          inverted_ratio(model, estimate),
          rescaled(model, estimate)};
}

/// Another variance multiplies every quantile by one factor, which is the diagnosis `scale`.
std::vector<Mistake> quantile_mistakes(const ModelPointer& model) {
  const Estimate estimate = [](const LawModel& law, const Rational& probability, std::size_t, double) {
    return estimate_of(enclose_quantile(law, probability, prediction_bits).ball);
  };
  const auto upper_tail = [=](Coordinates point, std::size_t, double) {
    return std::vector{estimate(*model, 1 - point[0], 0, 1)};
  };
  return {{"complement", "the values are the quantiles of the upper tail, at 1 - probability", upper_tail},
          inverted_ratio(model, estimate)};
}

std::vector<Mistake> moment_mistakes(const ModelPointer& model) {
  const Estimate estimate = [](const LawModel& law, const Rational& order, std::size_t, double factor) {
    if (order.is_zero()) return 1.0;
    return estimate_of(law.enclose_moment(order.to_long(), prediction_bits).ball) * std::pow(factor, order.to_double());
  };
  const auto without_atom = [=](const Rational& order, std::size_t, double atom) {
    return estimate(*model, order, 0, 1) - (order.is_zero() ? atom : 0);
  };
  return {missing_atom(model, without_atom), inverted_ratio(model, estimate), rescaled(model, estimate)};
}

}  // namespace rmtcert::detail
