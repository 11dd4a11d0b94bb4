#include "study.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "images.hpp"
#include "network.hpp"
#include "numeric/parallel.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "rmtcert/ridge/ridge.hpp"
#include "sampling/rough.hpp"

namespace rmtcert::case_study {
namespace {

using sampling::column_means;
using sampling::Dataset;
using sampling::Matrix;

/// One kind of features on the three parts that the network never saw.
struct Parts {
  Dataset covariance;
  Dataset regression;
  Dataset test;

  /// The formula is for centred data. The means come from the covariance part alone.
  void centre() {
    const std::vector<double> means = column_means(covariance.features);
    const double label_mean = sampling::mean_of(covariance.labels).value;
    for (Dataset* part : {&covariance, &regression, &test}) {
      sampling::subtract_from_rows(part->features, means);
      for (double& label : part->labels) label -= label_mean;
    }
  }
};

/// A ridge to fit at. An infinite optimum becomes one so large that the weights vanish.
Rational usable_ridge(const Value& gamma) {
  if (gamma.status() == Status::infinite) return pow(Rational(10), 100);
  if (!gamma.enclosure().is_finite()) throw UndecidedError("the optimal ridge is undecided: " + gamma.reason());
  return Rational::parse(fmt::format("{:.6g}", gamma.enclosure().approximate()));
}

/// The formula at each fixed ridge, then at the optimal one.
std::vector<Point> predict(const Ridge& ridge, std::size_t n, const Settings& settings) {
  std::vector<Point> points;
  for (const Rational& gamma : settings.gammas) points.push_back({.n = n, .gamma = gamma});
  const Value optimum = ridge.optimal(n, study_accuracy()).gamma;
  points.push_back({.n = n, .gamma = usable_ridge(optimum), .optimal_gamma = optimum});
  for (Point& point : points) point.formula = ridge.error(n, point.gamma, study_accuracy()).error;
  return points;
}

/// For each gamma, a row of weights from each trial. Every kind of features gets the same training images.
std::vector<Matrix> fit_real_images(const Dataset& pool, std::size_t n, const std::vector<double>& gammas,
                                    const Settings& settings) {
  std::vector<Matrix> weights(gammas.size(), Matrix(settings.trials, pool.features.cols()));
  detail::parallel_for(settings.trials, [&](std::size_t trial) {
    const std::vector<std::size_t> order = sampling::Random(settings.seed, n, trial).permutation(pool.size());
    const Matrix fits = sampling::fit_ridge(pool.select(std::span(order).first(n)), gammas);
    for (std::size_t k = 0; k < gammas.size(); ++k)
      std::ranges::copy(sampling::row_of(fits, k), &weights[k](static_cast<Eigen::Index>(trial), 0));
  });
  return weights;
}

/// The standard error, from the choice of images, of the mean of a table of errors with a row for each image.
double image_uncertainty(const Matrix& errors) {
  std::vector<double> by_image;
  for (Eigen::Index i = 0; i < errors.rows(); ++i)
    by_image.push_back(sampling::mean_of(sampling::row_of(errors, i)).value);
  return sampling::mean_of(by_image).standard_error;
}

void measure(std::vector<Point>& points, const Parts& parts, const sampling::Trial& control, const Settings& settings) {
  const std::size_t n = points.front().n;
  std::vector<double> gammas;
  for (const Point& point : points) gammas.push_back(point.gamma.to_double());
  const std::vector<Matrix> weights = fit_real_images(parts.regression, n, gammas, settings);
  const auto controls = sampling::run_trials(control, n, gammas, settings.trials, settings.seed);
  for (std::size_t k = 0; k < points.size(); ++k) {
    const Matrix errors = sampling::squared_errors(parts.test, weights[k]);
    points[k].real = sampling::mean_of(column_means(errors));
    points[k].gaussian = controls[k].test;
    points[k].uncertainty = std::hypot(points[k].real.standard_error, image_uncertainty(errors),
                                       image_uncertainty(sampling::squared_errors(parts.covariance, weights[k])));
  }
}

report::Series formula_curve(const Ridge& ridge, const Rational& gamma, const std::vector<std::size_t>& sizes) {
  std::vector<double> abscissae =
      sampling::grid(static_cast<double>(sizes.front()), static_cast<double>(sizes.back()), 80, true);
  abscissae.insert(abscissae.end(), sizes.begin(), sizes.end());
  return sampling::certified_curve("", 0, abscissae,
                                   [&](const Rational& n) { return ridge.error(n, gamma, study_accuracy()).error; });
}

FeatureMap examine(FeatureMap map, Parts parts, const Settings& settings) {
  parts.centre();
  const Matrix& features = parts.covariance.features;
  map.dimension = features.cols();
  map.constant_features = (features.array() == 0).colwise().all().count();
  const auto covariance = DenseCovariance::of_features(
      Array(std::vector(features.data(), features.data() + features.size()), features.cols()), Centring::none);
  const Labels labels = ObservedLabels{Array(parts.covariance.labels)};
  const Ridge ridge(covariance, labels);
  const sampling::Trial control = sampling::gaussian_trial(sampling::gaussian_population(covariance, labels));

  map.points.resize(settings.gammas.size() + 1);
  for (const std::size_t n : settings.sizes) {
    std::vector<Point> points = predict(ridge, n, settings);
    measure(points, parts, control, settings);
    for (std::size_t k = 0; k < points.size(); ++k) map.points[k].push_back(std::move(points[k]));
  }
  for (const Rational& gamma : settings.gammas) map.curves.push_back(formula_curve(ridge, gamma, settings.sizes));
  return map;
}

/// Fills in the default sizes, puts the lists in order, and checks them against the data.
void complete(Settings& settings, const Dataset& pool) {
  std::set<std::size_t> sizes(settings.sizes.begin(), settings.sizes.end());
  if (sizes.empty()) {
    sizes = {settings.width, static_cast<std::size_t>(pool.features.cols())};
    for (std::size_t n = 32; n <= 4096; n *= 2) sizes.insert(n);
    std::erase_if(sizes, [&](std::size_t n) { return n > std::max<std::size_t>(pool.size() / 3, 16); });
    if (sizes.empty()) sizes = {16};
  }
  if (*sizes.begin() < 1 || *sizes.rbegin() > pool.size()) {
    throw InputError(fmt::format("--n must be from 1 to {}, the size of the regression part", pool.size()));
  }
  settings.sizes.assign(sizes.begin(), sizes.end());
  const std::set<std::size_t> steps(settings.steps.begin(), settings.steps.end());
  settings.steps.assign(steps.begin(), steps.end());
  if (std::ranges::any_of(settings.gammas, [](const Rational& gamma) { return gamma < 0 || gamma > 1'000'000; })) {
    throw InputError("--gamma must be from 0 to 1e6");
  }
}

}  // namespace

double Point::gap() const { return real.value / sampling::plotted(formula) - 1; }

bool Point::is_miss() const { return std::abs(real.value - sampling::plotted(formula)) > 3 * uncertainty; }

Accuracy study_accuracy() { return Accuracy::digits(6); }

Study run_study(Settings settings, const std::function<void(const std::string&)>& announce) {
  const Split split = split_four_ways(read_images(settings.data), settings.seed);
  complete(settings, split.regression);
  sampling::require_drawable(split.covariance.size(), settings.width, "the features (images by --width)");
  Study study{settings, split.network.size(), split.covariance.size(), split.regression.size(), split.test.size()};

  announce("pixels");
  study.maps.push_back(examine({.name = "pixels"}, {split.covariance, split.regression, split.test}, settings));
  Network network(split.network.features.cols(), settings.width, settings.seed);
  for (const std::size_t steps : settings.steps) {
    FeatureMap map{.name = steps == 0 ? "untrained network" : fmt::format("network at step {}", steps), .steps = steps};
    announce(map.name);
    network.train_until(steps, split.network);
    Parts parts{network.features(split.covariance), network.features(split.regression), network.features(split.test)};
    map.output_error = network.output_error(parts.test);
    study.maps.push_back(examine(std::move(map), std::move(parts), settings));
  }
  return study;
}

}  // namespace rmtcert::case_study
