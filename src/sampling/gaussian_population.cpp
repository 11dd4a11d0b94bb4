#include "sampling/gaussian_population.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <utility>

#include "rmtcert/numeric/errors.hpp"
#include "sampling/matrix.hpp"
#include "sampling/rough.hpp"

namespace rmtcert::sampling {
namespace {

using Vector = std::vector<double>;

double dot(const Vector& a, const Vector& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

Vector times(const Matrix& a, const Vector& v) {
  const Matrix product = multiply(a, as_rows(v, 1));
  return {entries_of(product).begin(), entries_of(product).end()};
}

Matrix to_matrix(const RealMatrix& a) { return as_rows(a.approximate(), a.columns()); }

/// One number for each entry of the spectrum, repeated for each of its copies.
Vector repeated(const Spectrum& spectrum, const Vector& entries) {
  Vector copies;
  for (std::size_t i = 0; i < spectrum.size(); ++i) {
    copies.insert(copies.end(), spectrum.multiplicity(i).to_long(), entries.at(i));
  }
  return copies;
}

/// Turns each form of labels into b and s^2.
class LabelReader {
 public:
  /// `to_modes` takes a list as the user gave it to one number for each eigenvalue.
  LabelReader(Vector eigenvalues, std::function<Vector(const Vector&)> to_modes, bool projects = false)
      : eigenvalues_(std::move(eigenvalues)), to_modes_(std::move(to_modes)), projects_(projects) {}

  GaussianPopulation operator()(const LinearLabels& labels) const {
    const Vector theta = to_modes_(to_doubles(labels.theta));
    return build([&](std::size_t i) { return std::sqrt(eigenvalues_[i]) * theta[i]; },
                 labels.noise_variance.to_double());
  }
  GaussianPopulation operator()(const TargetPower& labels) const {
    Vector power = labels.exponent ? Vector() : to_modes_(to_doubles(labels.power));
    for (std::size_t j = 1; labels.exponent && j <= eigenvalues_.size(); ++j)
      power.push_back(std::pow(j, -labels.exponent->to_double()));
    double residual = labels.noise_variance.to_double();
    for (std::size_t i = 0; i < power.size(); ++i) residual += eigenvalues_[i] > 0 ? 0 : power[i];
    return build([&](std::size_t i) { return std::sqrt(power[i]); }, residual);
  }
  GaussianPopulation operator()(const GeneralLabels& labels) const {
    return from_moments(to_doubles(labels.cross_covariance), labels.label_variance.to_double());
  }
  GaussianPopulation operator()(const TeacherLabels& labels) const {
    const Vector theta = to_doubles(labels.theta);
    return from_moments(times(to_matrix(labels.cross_covariance), theta),
                        labels.noise_variance.to_double() + dot(theta, times(to_matrix(labels.covariance), theta)));
  }
  GaussianPopulation operator()(const ObservedLabels&) const { throw InputError("`labels` needs `features`"); }
  GaussianPopulation operator()(std::monostate) const { throw InputError("a simulation needs labels"); }

  /// From E[x y] and E y^2.
  [[nodiscard]] GaussianPopulation from_moments(const Vector& cross_covariance, double label_variance) const {
    constexpr double rounding_allowance = 1e-6;
    const Vector cross = to_modes_(cross_covariance);
    const double rounding =
        rounding_allowance * std::sqrt(label_variance * std::accumulate(eigenvalues_.begin(), eigenvalues_.end(), 0.0));
    for (std::size_t i = 0; i < cross.size(); ++i) {
      if (projects_ || eigenvalues_[i] > 0 || !(std::abs(cross[i]) > rounding)) continue;
      throw InputError("no data have these covariances: `cross_covariance` is not zero beside a zero eigenvalue");
    }
    GaussianPopulation population = build([&](std::size_t i) { return cross[i] / std::sqrt(eigenvalues_[i]); }, 0);
    const double explained = dot(population.signal, population.signal);
    if (explained > label_variance * (1 + rounding_allowance)) {
      throw InputError(fmt::format(
          "no data have these covariances: the features would explain a variance of {:.6g}, and the labels have {:.6g}",
          explained, label_variance));
    }
    if (label_variance != 0) require_moderate(label_variance, "the labels' variance");
    population.residual_variance = std::max(0.0, label_variance - explained);
    return population;
  }

 private:
  [[nodiscard]] GaussianPopulation build(const std::function<double(std::size_t)>& signal, double residual) const {
    GaussianPopulation population{.residual_variance = residual};
    for (std::size_t i = 0; i < eigenvalues_.size(); ++i) {
      if (eigenvalues_[i] <= 0) continue;
      population.deviations.push_back(std::sqrt(eigenvalues_[i]));
      population.signal.push_back(signal(i));
    }
    // A negligible signal is harmless, so only the upper limit matters without a residual.
    const double variance = residual + dot(population.signal, population.signal);
    if (residual > 0 || !(variance < 1)) require_moderate(variance, "the labels' variance");
    return population;
  }

  Vector eigenvalues_;
  std::function<Vector(const Vector&)> to_modes_;
  bool projects_;  ///< E[x y] is dropped beside a zero eigenvalue
};

/// The eigenvalues that are above rounding and within the rank to be kept, with their eigenvectors.
EigenDecomposition leading_modes(const DenseCovariance& covariance) {
  const std::size_t p = covariance.size();
  const auto [values, vectors, has_converged] = eigen_decomposition(as_rows(covariance.approximate(), p));
  if (values.back() > 0) require_moderate(values.back(), "the population's largest eigenvalue");
  const double noise = rounding_level(p, std::numeric_limits<double>::epsilon(), values.back());
  std::vector<std::size_t> kept;
  EigenDecomposition modes;
  for (std::size_t i = p - std::min(p, covariance.kept_rank().value_or(p)); i < p; ++i) {
    if (values[i] <= noise) continue;
    kept.push_back(i);
    modes.values.push_back(values[i]);
  }
  modes.vectors = select_rows(vectors, kept);
  return modes;
}

Dataset centred_samples(const DenseCovariance& covariance, const ObservedLabels& labels) {
  const Array& features = *covariance.features();
  Dataset data{as_rows(to_doubles(features), features.columns()), to_doubles(labels.values)};
  if (covariance.centring() == Centring::subtract_mean) data.centre();
  for (const std::span<const double> entries :
       {std::span<const double>(data.labels), entries_of(std::as_const(data.features))}) {
    const double largest = std::abs(std::ranges::max(entries, {}, [](double x) { return std::abs(x); }));
    if (largest > 0) require_moderate(largest * largest, "the square of the largest feature or label");
  }
  return data;
}

}  // namespace

Dataset GaussianPopulation::draw(std::size_t n, Random& random) const {
  require_drawable(n, deviations.size(), "the training set (n by the population's rank)");
  Dataset data{random.normal_matrix(n, deviations.size()), {}};
  data.labels = times(data.features, signal);
  for (double& label : data.labels) label += std::sqrt(residual_variance) * random.normal();
  scale_columns(data.features, deviations);
  return data;
}

double GaussianPopulation::error(std::span<const double> weights) const {
  double sum = residual_variance;
  for (std::size_t i = 0; i < signal.size(); ++i) {
    const double miss = signal[i] - deviations[i] * weights[i];
    sum += miss * miss;
  }
  return sum;
}

GaussianPopulation gaussian_population(const Spectrum& spectrum, const Labels& labels) {
  const auto to_modes = [&](const Vector& entries) { return repeated(spectrum, entries); };
  return std::visit(LabelReader(listed_eigenvalues(spectrum), to_modes, spectrum.is_truncated()), labels);
}

GaussianPopulation gaussian_population(const DenseCovariance& covariance, const Labels& labels) {
  const EigenDecomposition modes = leading_modes(covariance);
  const LabelReader reader(modes.values, [&](const Vector& v) { return times(modes.vectors, v); });
  const auto* observed = std::get_if<ObservedLabels>(&labels);
  if (observed == nullptr) return std::visit(reader, labels);
  Dataset data = centred_samples(covariance, *observed);
  for (Eigen::Index i = 0; i < data.features.rows(); ++i) {
    for (double& entry : data.features.row(i)) entry *= data.labels[i];
  }
  return reader.from_moments(column_means(data.features),
                             dot(data.labels, data.labels) / static_cast<double>(data.size()));
}

Dataset observed_dataset(const DenseCovariance& covariance, const ObservedLabels& labels) {
  Dataset data = centred_samples(covariance, labels);
  if (covariance.kept_rank()) {
    data.features = multiply(data.features, leading_modes(covariance).vectors, Transpose::second);
  }
  return data;
}

std::vector<double> listed_eigenvalues(const Spectrum& spectrum) {
  if (spectrum.dimension() > max_eigenvalues) {
    throw InputError(fmt::format("the population has {} eigenvalues, and a simulation takes at most {}",
                                 spectrum.dimension().to_string(), max_eigenvalues));
  }
  Vector entries;
  for (std::size_t i = 0; i < spectrum.size(); ++i) entries.push_back(spectrum.enclose(i, 64).approximate());
  if (spectrum.rank() > spectrum.negative_count()) {
    require_moderate(std::ranges::max(entries), "the population's largest eigenvalue");
  }
  return repeated(spectrum, entries);
}

}  // namespace rmtcert::sampling
