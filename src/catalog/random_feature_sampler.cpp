// From the options of `dyson` and `quartic` to the finite matrix that `simulate` draws.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "catalog/activation.hpp"
#include "catalog/random_features.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "sampling/ensembles.hpp"
#include "sampling/matrix.hpp"
#include "sampling/rough.hpp"

namespace rmtcert::catalog {
namespace {

using sampling::Dimensions;

constexpr long max_dimension = sampling::max_entries;

/// The n1 for which n0 n1 m is about 1000^3, moved to the nearest that keeps the ratios exact if one is close.
Rational default_size(const Shape& shape) {
  const double usual = 1000 * std::cbrt((shape.phi / shape.psi / shape.psi).to_double());
  const long rounded = std::lround(std::clamp(usual, 1.0, static_cast<double>(max_dimension)));
  for (long step = 0; step <= std::min(rounded / 4, 1000L); ++step) {
    for (const Rational n1 : {rounded - step, rounded + step}) {
      if ((n1 * shape.psi).is_integer() && (n1 * shape.psi / shape.phi).is_integer()) return n1;
    }
  }
  return rounded;
}

std::size_t whole_dimension(const Rational& dimension, std::string_view name) {
  const Rational nearest = floor(dimension + Rational(1, 2));
  if (nearest >= 1 && nearest <= max_dimension) return nearest.to_long();
  throw InputError(
      fmt::format("{} would be {:.3g}, and a simulation needs it from 1 to {}; give another --size or shape", name,
                  dimension.to_double(), max_dimension));
}

/// Whole --n0 --n1 --m are the sizes, unless --size is given. Otherwise they, or --phi --psi, give only the ratios.
Dimensions read_dimensions(Arguments& arguments, std::vector<std::string>& notes) {
  const Shape shape = read_shape(arguments);
  const auto is_whole = [&](const char* name) { return arguments.has(name) && arguments.number(name).is_integer(); };
  std::optional<Rational> n1;
  if (is_whole("n0") && is_whole("n1") && is_whole("m")) n1 = arguments.number("n1");
  if (arguments.has("size")) n1 = arguments.integer("size", 1, sampling::max_eigenvalues);
  if (!n1) n1 = default_size(shape);

  const Rational n0 = *n1 * shape.psi;
  const Rational m = n0 / shape.phi;
  const Dimensions sizes{whole_dimension(n0, "n0"), whole_dimension(*n1, "n1"), whole_dimension(m, "m")};
  notes.push_back(fmt::format("The sizes drawn are n0 = {}, n1 = {}, m = {}{}.", sizes.n0, sizes.n1, sizes.m,
                              n0.is_integer() && m.is_integer() ? "" : ", rounded from the law's ratios"));
  if (std::min({sizes.n0, sizes.n1, sizes.m}) < 20) {
    notes.emplace_back("The law is a limit in which all three sizes are large; --size scales them together.");
  }
  return sizes;
}

Ensemble read_gaussian_equivalent(const Dimensions& sizes, Arguments& arguments) {
  const Rational eta = arguments.number("eta");
  const Rational zeta = arguments.number("zeta");
  sampling::require_moderate(eta.to_double(), "--eta");
  return {[=](std::uint64_t seed) {
            return sampling::sample_gaussian_equivalent(sizes, zeta.to_double(), (eta - zeta).to_double(), seed);
          },
          {"With no activation given, the sample is Y Y^T / m for the Gaussian-equivalent model "
           "Y = sqrt(zeta) W X / sqrt(n0) + sqrt(eta - zeta) Z, with standard normal W, X and Z."}};
}

Ensemble read_random_features(const Dimensions& sizes, Arguments& arguments) {
  const auto [variance_w, variance_x] = read_variances(arguments);
  const double variance = (variance_w * variance_x).to_double();
  sampling::require_moderate(variance, "the product of the variances of W and X");
  std::function<double(double)> f;
  std::vector<std::string> notes{"The sample is Y Y^T / m for Y = W X / sqrt(n0), with normal W and X."};
  if (arguments.has("activation")) {
    const Activation activation = read_activation(arguments);
    f = activation;
    notes = {"The sample is Y Y^T / m for Y = f(W X / sqrt(n0)), with normal W and X."};
    const Ball mean = read_constants(arguments).mean.enclose(64);
    if (mean.is_nonzero()) {
      notes.push_back(fmt::format("f has a non-zero mean, which adds an outlier as n1 grows, near n1 mean^2 = {:.4g}.",
                                  (mean * mean * Ball(sizes.n1)).approximate()));
    }
  }
  return {[=](std::uint64_t seed) { return sampling::sample_random_features(sizes, variance, f, seed); }, notes};
}

}  // namespace

Ensemble read_feature_ensemble(Arguments& arguments) {
  std::vector<std::string> notes;
  const Dimensions sizes = read_dimensions(arguments, notes);
  Ensemble ensemble =
      arguments.has("eta") ? read_gaussian_equivalent(sizes, arguments) : read_random_features(sizes, arguments);
  ensemble.notes.insert(ensemble.notes.begin() + 1, notes.begin(), notes.end());
  return ensemble;
}

}  // namespace rmtcert::catalog
