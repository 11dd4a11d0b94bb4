#include "laws/hazards.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

using Estimates = std::vector<std::complex<double>>;
constexpr int estimate_bits = 192;

Estimates estimate_transform(const LawModel& model, const Rational& x, const Rational& imag) {
  const ComplexBall g = enclose_transform(model, x, imag, estimate_bits).g;
  return g.is_finite() ? Estimates{{g.real().approximate(), g.imag().approximate()}} : Estimates();
}

/// A code that leaves the atom out may or may not scale the rest up to mass 1.
Mistake missing_atom(const ModelPointer& model,
                     const std::function<double(const Rational& point, double atom)>& continuous_part) {
  const auto predict = [=](std::span<const Rational> point, std::size_t, double) {
    const double atom = model->atom().value_or(0).to_double();
    if (atom == 0) return std::vector<double>();
    const double value = continuous_part(point[0], atom);
    return std::vector<double>{value, value / (1 - atom)};
  };
  return {"missing-atom", "the values leave out the atom at 0", predict, ""};
}

}  // namespace

std::vector<HardPoint> hard_points(const LawModel& model) {
  std::vector<HardPoint> points;
  const auto add = [&](double x, std::string region) {
    if (std::isnormal(x) && x > 0) points.push_back({{x}, std::move(region)});
  };
  const std::vector<Bulk>& bulks = support_of(model).bulks;
  const std::size_t stride = bulks.size() / 8 + 1;  // a sample of the bulks, where there are very many
  for (std::size_t k = 0; k < bulks.size(); k += stride) {
    const double left = bulks[k].left.enclose(estimate_bits).approximate();
    const double right = bulks[k].right.enclose(estimate_bits).approximate();
    const double previous = k == 0 ? 0 : bulks[k - 1].right.enclose(estimate_bits).approximate();
    add((previous + left) / 2, fmt::format("the gap below bulk {}", k + 1));
    for (const double part : {0.25, 0.5, 0.75}) add(left + part * (right - left), fmt::format("bulk {}", k + 1));
    for (const double distance : {1e-3, 1e-6, 1e-9, 1e-12, 1e-15}) {
      if (left == 0) add(right * distance * distance, fmt::format("{:g} from the hard edge", distance * distance));
      add(left * (1 - distance), fmt::format("{:g} outside edge {}", distance, 2 * k + 1));
      add(left * (1 + distance), fmt::format("{:g} inside edge {}", distance, 2 * k + 1));
      add(right * (1 - distance), fmt::format("{:g} inside edge {}", distance, 2 * k + 2));
      add(right * (1 + distance), fmt::format("{:g} outside edge {}", distance, 2 * k + 2));
    }
  }
  if (!bulks.empty()) {
    const double last = bulks.back().right.enclose(estimate_bits).approximate();
    for (const double factor : {2.0, 1e8}) add(last * factor, "beyond the support");
  }
  return points;
}

std::vector<Landmark> edge_landmarks(const LawModel& model) {
  try {
    const std::vector<Bulk>& bulks = support_of(model).bulks;
    if (bulks.size() > 8) return {};
    std::vector<Landmark> edges;
    for (const Bulk& bulk : bulks) {
      for (const Real& edge : {bulk.left, bulk.right}) {
        edges.push_back({edge.enclose(estimate_bits).approximate(), {}, fmt::format("edge {}", edges.size() + 1)});
      }
    }
    return edges;
  } catch (const UndecidedError&) {
    return {};
  }
}

std::vector<Mistake> transform_mistakes(const ModelPointer& model, const Rational& imag, bool is_density) {
  const auto mistake = [is_density](const char* kind, const char* message, const char* parameter, auto transforms) {
    const auto predict = [=](std::span<const Rational> point, std::size_t field, double value) {
      std::vector<double> result;
      for (const std::complex<double>& g : transforms(point[0], value)) {
        result.push_back(is_density ? -g.imag() / std::numbers::pi : field == 0 ? g.real() : g.imag());
      }
      return result;
    };
    return Mistake{kind, message, predict, parameter};
  };
  const auto other_roots = [=](const Rational& x, double) {
    return model->estimate_roots(ComplexBall(Ball(x, estimate_bits), Ball(imag, estimate_bits)));
  };
  const auto smoothed = [=](const Rational& x, double height) {
    return estimate_transform(*model, x, Rational::from_double(height));
  };
  const auto without_atom = [=](const Rational& x, double) {
    const double atom = model->atom().value_or(0).to_double();
    const Estimates g = estimate_transform(*model, x, imag);
    if (atom == 0 || g.empty()) return Estimates();
    const std::complex<double> rest = g[0] - atom / std::complex<double>(x.to_double(), imag.to_double());
    return Estimates{rest, rest / (1 - atom)};
  };
  return {mistake("wrong-root", "the values belong to another root of the equation", "", other_roots),
          mistake("smoothed", "the values were taken at a height above the real axis (see --imag)", "height", smoothed),
          mistake("missing-atom", "the values leave out the atom at 0", "", without_atom)};
}

std::vector<Mistake> cdf_mistakes(const ModelPointer& model) {
  return {missing_atom(model, [=](const Rational& x, double atom) {
    return x < 0 ? 0 : enclose_distribution(*model, x, estimate_bits).ball.approximate() - atom;
  })};
}

std::vector<Mistake> moment_mistakes(const ModelPointer& model) {
  return {missing_atom(model, [=](const Rational& order, double atom) {
    return order.is_zero() ? 1 - atom : model->enclose_moment(order.to_long(), estimate_bits).ball.approximate();
  })};
}

}  // namespace rmtcert::detail
