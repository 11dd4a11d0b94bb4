#include "sampling/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <span>
#include <utility>

#include "numeric/parallel.hpp"
#include "numeric/supervision.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "sampling/matrix.hpp"
#include "sampling/rough.hpp"

namespace rmtcert::sampling {
namespace {

/// The size of the errors in a sorted spectrum: what an eigensolver of its precision leaves, or more if slightly
/// negative eigenvalues show it, as they do when single precision was saved as text.
double estimate_resolution(std::span<const double> sorted) {
  constexpr double largest_relative_noise = 1e-5;
  const auto is_binary32 = [](double x) {
    return std::abs(x) <= std::numeric_limits<float>::max() && x == static_cast<float>(x);
  };
  const double epsilon = std::ranges::all_of(sorted, is_binary32) ? std::numeric_limits<float>::epsilon()
                                                                  : std::numeric_limits<double>::epsilon();
  const double norm = std::max(-sorted.front(), sorted.back());
  const double level = rounding_level(sorted.size(), epsilon, norm);
  const auto noise = std::ranges::lower_bound(sorted, -largest_relative_noise * norm);
  return noise == sorted.end() ? level : std::max(level, -2 * *noise);
}

struct Deviation {
  double size = 0;
  double at = 0;

  void consider(double other_size, double other_at) {
    if (other_size > size) *this = {other_size, other_at};
  }
};

/// Raises `worst` to the largest |F_N - F| on either side of the eigenvalues from `first` on. Both functions
/// increase, so F at the ends of a run of eigenvalues bounds the deviation inside it, and only the runs that
/// could raise it are halved.
void search_deviations(const Law& law, std::span<const double> sorted, std::size_t first, Deviation& worst) {
  using Run = std::pair<std::size_t, std::size_t>;
  constexpr std::string_view task = "Kolmogorov distance";
  const auto share = [&](std::size_t count) { return static_cast<double>(count) / static_cast<double>(sorted.size()); };
  std::vector<double> cdf(sorted.size());
  std::vector<std::size_t> wanted{first};
  if (first + 1 < sorted.size()) wanted.push_back(sorted.size() - 1);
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
  const auto [zeros, positives] = std::equal_range(sorted.begin(), sorted.end(), 0.0);
  const auto first = static_cast<std::size_t>(positives - sorted.begin());
  Deviation worst;
  if (zeros != sorted.begin()) worst.consider(static_cast<double>(zeros - sorted.begin()) / count, *(zeros - 1));
  worst.consider(std::abs(static_cast<double>(first) / count - rough_cdf(law, comparison.resolution)), 0);
  if (first < sorted.size()) search_deviations(law, sorted, first, worst);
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
    const double probability = rough_cdf(law_, edge) + (is_left ? mass : -mass);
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
  const bool has_atom = comparison.atom.to_double() > 0;
  Margins margins(law, comparison);
  std::vector<Outlier> outliers;
  for (const double x : comparison.eigenvalues) {
    const auto above = static_cast<std::size_t>(std::ranges::upper_bound(edges, x) - edges.begin());
    if (above % 2 == 1 || (x == 0 && has_atom)) continue;
    double gap = has_atom ? std::abs(x) : std::numeric_limits<double>::infinity();
    bool is_near = false;
    for (std::size_t edge = above == 0 ? 0 : above - 1; edge <= above && edge < edges.size(); ++edge) {
      const double distance = std::abs(x - edges[edge]);
      gap = std::min(gap, distance);
      is_near = is_near || distance <= margins.at(edge) + comparison.resolution;
    }
    if (x < 0 || !is_near) outliers.push_back({x, gap});
  }
  return outliers;
}

}  // namespace

Comparison compare(const Law& law, std::vector<double> eigenvalues, const Accuracy& accuracy,
                   std::optional<double> resolution) {
  if (eigenvalues.empty()) throw InputError("the sample has no eigenvalues");
  std::ranges::sort(eigenvalues);
  Comparison comparison;
  comparison.resolution = resolution.value_or(estimate_resolution(eigenvalues));
  for (double& eigenvalue : eigenvalues) {
    if (std::abs(eigenvalue) > comparison.resolution) continue;
    eigenvalue = 0;
    ++comparison.zeros;
  }
  comparison.eigenvalues = std::move(eigenvalues);
  comparison.atom = law.cdf(0, accuracy);
  // One digit is too few to place an eigenvalue, so the support is never coarser than a double.
  comparison.support = law.edges(accuracy.digit_count() < Accuracy().digit_count() ? Accuracy() : accuracy);
  std::erase_if(comparison.support, [](const SupportInterval& bulk) { return bulk.right.enclosure().is_zero(); });
  for (const SupportInterval& bulk : comparison.support) require_moderate(bulk.right.to_double(), "an edge of the law");
  const Deviation worst = kolmogorov_distance(law, comparison);
  comparison.distance = worst.size;
  comparison.distance_at = worst.at;
  comparison.outliers = find_outliers(law, comparison);
  return comparison;
}

}  // namespace rmtcert::sampling
