#include "sampling/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <span>
#include <utility>

#include "laws/law_model.hpp"
#include "numeric/parallel.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "sampling/matrix.hpp"
#include "sampling/rough.hpp"

namespace rmtcert::sampling {
namespace {

struct Deviation {
  double size = 0;
  double at = 0;

  void consider(double other_size, double other_at) {
    if (other_size > size) *this = {other_size, other_at};
  }
};

/// Raises `worst` to the largest |F_N - F| on either side of the eigenvalues from `first` up to `end`. Both functions
/// increase, so F at the ends of a run of eigenvalues bounds the deviation inside it, and only the runs that
/// could raise it are halved.
void search_deviations(const Law& law, std::span<const double> sorted, std::size_t first, std::size_t end,
                       Deviation& worst) {
  if (first == end) return;
  using Run = std::pair<std::size_t, std::size_t>;
  constexpr std::string_view task = "Kolmogorov distance";
  const auto share = [&](std::size_t count) { return static_cast<double>(count) / static_cast<double>(sorted.size()); };
  std::vector<double> cdf(sorted.size());
  std::vector<std::size_t> wanted{first};
  if (first + 1 < end) wanted.push_back(end - 1);
  std::vector<Run> runs{{first, wanted.back()}};
  while (!wanted.empty()) {
    detail::parallel_for(wanted.size(), [&](std::size_t k) {
      detail::check_interrupt();
      cdf[wanted[k]] = rough_cdf(law, sorted[wanted[k]]);
    });
    for (const std::size_t i : wanted) worst.consider(std::max(share(i + 1) - cdf[i], cdf[i] - share(i)), sorted[i]);
    wanted.clear();
    std::size_t open = 0;
    for (const auto& [left, right] : std::exchange(runs, {})) {
      const double bound = std::max(share(right) - cdf[left], cdf[right] - share(left + 1));
      if (right - left < 2 || bound <= worst.size) continue;
      wanted.push_back(left + (right - left) / 2);
      runs.insert(runs.end(), {{left, wanted.back()}, {wanted.back(), right}});
      open += right - left;
    }
    detail::report_progress(task, sorted.size() - open, sorted.size());
  }
}

Deviation kolmogorov_distance(const Law& law, const Comparison& comparison) {
  const std::vector<double>& sorted = comparison.eigenvalues;
  const auto count = static_cast<double>(sorted.size());
  Deviation worst;
  std::size_t first = 0;
  for (const double point : comparison.points) {
    const auto [from, to] = std::equal_range(sorted.begin(), sorted.end(), point);
    search_deviations(law, sorted, first, from - sorted.begin(), worst);
    first = to - sorted.begin();
    const double before = std::nextafter(point - comparison.resolution, -std::numeric_limits<double>::infinity());
    worst.consider(std::abs(static_cast<double>(from - sorted.begin()) / count - rough_cdf(law, before)), point);
    worst.consider(std::abs(static_cast<double>(first) / count - rough_cdf(law, point + comparison.resolution)), point);
  }
  search_deviations(law, sorted, first, sorted.size(), worst);
  return worst;
}

/// How far N eigenvalues stray past each edge: the length, inside it, that holds three of them. That is
/// 5.8 units of the Tracy-Widom law, which an extreme eigenvalue exceeds a few times in a million.
class Margins {
 public:
  Margins(const Law& law, const Comparison& comparison) : law_(law), comparison_(comparison) {}

  /// Edges are numbered from 0, two to an interval.
  double at(std::size_t edge) {
    if (!known_.contains(edge)) known_[edge] = compute(comparison_.support[edge / 2], edge % 2 == 0);
    return known_[edge];
  }

 private:
  [[nodiscard]] double compute(const SupportInterval& bulk, bool is_left) const {
    const double mass = 3 / static_cast<double>(comparison_.eigenvalues.size());
    const double left = bulk.left.to_double();
    const double right = bulk.right.to_double();
    if (mass >= 0.99 * bulk.mass.to_double()) return right - left;
    const double edge = is_left ? left : right;
    const double probability = std::clamp(rough_cdf(law_, edge) + (is_left ? mass : -mass), 0.0, 1.0);
    return std::abs(law_.quantile(Rational::from_double(probability), rough_accuracy()).to_double() - edge);
  }

  const Law& law_;
  const Comparison& comparison_;
  std::map<std::size_t, double> known_;
};

std::vector<Outlier> find_outliers(const Law& law, const Comparison& comparison) {
  std::vector<double> edges;
  for (const SupportInterval& bulk : comparison.support) {
    edges.insert(edges.end(), {bulk.left.to_double(), bulk.right.to_double()});
  }
  std::vector<double> atoms = comparison.points;
  if (comparison.atom.to_double() == 0) std::erase(atoms, 0.0);
  Margins margins(law, comparison);
  std::vector<Outlier> outliers;
  for (const double x : comparison.eigenvalues) {
    const auto above = static_cast<std::size_t>(std::ranges::upper_bound(edges, x) - edges.begin());
    double gap = std::numeric_limits<double>::infinity();
    for (const double atom : atoms) gap = std::min(gap, std::abs(x - atom));
    if (above % 2 == 1 || gap == 0) continue;
    bool is_near = false;
    for (std::size_t edge = above == 0 ? 0 : above - 1; edge <= above && edge < edges.size(); ++edge) {
      const double distance = std::abs(x - edges[edge]);
      gap = std::min(gap, distance);
      is_near = is_near || distance <= margins.at(edge) + comparison.resolution;
    }
    if (!is_near || (x < 0 && law.model()->is_nonnegative())) outliers.push_back({x, gap});
  }
  return outliers;
}

}  // namespace

double estimate_resolution(std::span<const double> sorted, bool is_nonnegative) {
  constexpr double largest_relative_noise = 1e-5;
  const auto is_binary32 = [](double x) {
    return std::abs(x) <= std::numeric_limits<float>::max() && x == static_cast<float>(x);
  };
  const double epsilon = std::ranges::all_of(sorted, is_binary32) ? std::numeric_limits<float>::epsilon()
                                                                  : std::numeric_limits<double>::epsilon();
  const double norm = std::max(-sorted.front(), sorted.back());
  const double level = rounding_level(sorted.size(), epsilon, norm);
  const auto noise = std::ranges::lower_bound(sorted, -largest_relative_noise * norm);
  return !is_nonnegative || noise == sorted.end() ? level : std::max(level, -2 * *noise);
}

Comparison compare(const Law& law, std::vector<double> eigenvalues, const Accuracy& accuracy,
                   std::optional<double> resolution) {
  if (eigenvalues.empty()) throw InputError("the sample has no eigenvalues");
  std::ranges::sort(eigenvalues);
  Comparison comparison;
  comparison.resolution = resolution.value_or(estimate_resolution(eigenvalues, law.model()->is_nonnegative()));
  comparison.points = {0};
  comparison.atom = Value(detail::Enclosure::exactly(0, Ball::default_bits), accuracy, accuracy.first_bits());
  // One digit is too few to place an eigenvalue, so the support is never coarser than a double.
  for (SupportInterval& row : law.edges(accuracy.digit_count() < Accuracy().digit_count() ? Accuracy() : accuracy)) {
    const std::optional<Rational>& position = row.left.exact();
    if (!position || position != row.right.exact()) {
      require_moderate(std::max(-row.left.to_double(), row.right.to_double()), "an edge of the law");
      comparison.support.push_back(std::move(row));
    } else if (position->is_zero()) {
      comparison.atom = std::move(row.mass);
    } else {
      comparison.points.push_back(position->to_double());
    }
  }
  std::ranges::sort(comparison.points);
  for (double& eigenvalue : eigenvalues) {
    for (const double point : comparison.points) {
      if (std::abs(eigenvalue - point) <= comparison.resolution) eigenvalue = point;
    }
  }
  std::ranges::sort(eigenvalues);
  comparison.zeros = std::ranges::count(eigenvalues, 0.0);
  comparison.eigenvalues = std::move(eigenvalues);
  const Deviation worst = kolmogorov_distance(law, comparison);
  comparison.distance = worst.size;
  comparison.distance_at = worst.at;
  comparison.outliers = find_outliers(law, comparison);
  return comparison;
}

}  // namespace rmtcert::sampling
