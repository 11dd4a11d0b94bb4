#include "laws/filter/filter.hpp"

#include <algorithm>
#include <map>

#include "laws/filter/family.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail {
namespace {

using fast::LawTask;
using RootEstimates = std::vector<fast::Planar<double>>;

/// Starts for many points, between the roots at a sample of them.
template <class Solve>
RootEstimates interpolate_roots(std::span<const FastValue> x, Solve solve) {
  // More nodes give better starts, and each costs as much as about five points.
  const auto spacing = static_cast<std::size_t>(std::sqrt(x.size()));
  std::vector<FastValue> nodes{x.back()};
  for (std::size_t i = 0; i < x.size(); i += spacing) nodes.push_back(x[i]);
  std::erase_if(nodes, [](const FastValue& node) { return std::isnan(node.high); });
  nodes.resize(std::max<std::size_t>(nodes.size(), 2));
  std::ranges::sort(nodes, {}, &FastValue::high);
  const RootEstimates known = solve(nodes);

  RootEstimates roots(x.size());
  std::size_t cell = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double point = x[i].high;
    if (point < nodes[cell].high || point > nodes[cell + 1].high) {
      cell =
          std::ranges::lower_bound(nodes.begin() + 1, nodes.end() - 1, point, {}, &FastValue::high) - nodes.begin() - 1;
    }
    const double share = (point - nodes[cell].high) / (nodes[cell + 1].high - nodes[cell].high);
    roots[i] = known[cell] + (known[cell + 1] - known[cell]) * (share > 0 ? std::min(share, 1.0) : 0.0);
  }
  return roots;
}

/// Narrow enough that a better start would seldom change whether it can be rounded.
bool is_narrow(const FastValue& x) { return x.is_rational || x.radius <= 0x1p-68 * std::abs(x.high); }

}  // namespace

LawFilter LawFilter::at_height(const Rational& imag) const {
  LawFilter moved = *this;
  for (fast::LawNumbers& numbers : moved.numbers_) numbers.imag = FastValue::of(imag);
  return moved;
}

LawFilter LawFilter::swept(std::vector<LawSetting> settings) const {
  LawFilter all(family_, {}, {});
  all.numbers_.reserve(settings.size());
  all.exact_.reserve(settings.size());
  for (LawSetting& setting : settings) {
    all.numbers_.push_back(setting.numbers);
    all.exact_.push_back(std::move(setting.exact));
  }
  return all;
}

LawFilter LawFilter::for_rows(std::span<const std::size_t> rows) const {
  if (numbers_.size() == 1) return *this;
  std::vector<LawSetting> settings;
  settings.reserve(rows.size());
  for (const std::size_t row : rows) settings.push_back({numbers_[row], exact_[row]});
  return swept(std::move(settings));
}

void LawFilter::call_kernel(LawTask task, Points x, std::span<fast::Planar<double>> roots, Fields fields) const {
  if (x.empty()) return;
  check_interrupt();
  family_->run_kernel(
      {task, x.size(), x.data(), numbers_.data(), law_of(1), roots.data(), fields.data(), fields.size() / x.size()});
}

void LawFilter::run(LawTask task, Points x, Fields fields) const {
  constexpr std::size_t least_interpolated = 32;
  if (x.empty() || !family_->takes(x.size())) return;
  const auto solve = [&](Points points) {
    RootEstimates roots(points.size());
    call_kernel(LawTask::solve, points, roots, {});
    return roots;
  };
  const bool is_sampled = x.size() >= least_interpolated && numbers_.size() == 1;
  RootEstimates roots = is_sampled ? interpolate_roots(x, solve) : solve(x);
  call_kernel(task, x, roots, fields);
  if (!is_sampled) return;

  const std::size_t stride = fields.size() / x.size();
  std::vector<std::size_t> failed;
  std::vector<FastValue> points;
  for (std::size_t row = 0; row < x.size(); ++row) {
    if (std::ranges::all_of(fields.subspan(row * stride, stride), is_narrow)) continue;
    failed.push_back(row);
    points.push_back(x[row]);
  }
  roots = solve(points);
  std::vector<FastValue> again(points.size() * stride);
  call_kernel(task, points, roots, again);
  for (std::size_t i = 0; i < failed.size(); ++i) std::copy_n(&again[i * stride], stride, &fields[failed[i] * stride]);
}

fast::Planar<double> LawFilter::estimate_root(double x, double height) const {
  fast::Planar<double> root{fast::not_a_number, fast::not_a_number};
  fast::LawNumbers numbers = numbers_.front();
  numbers.imag = FastValue::exactly(height);
  const FastValue point = FastValue::exactly(x);
  if (family_->takes(1)) family_->run_kernel({LawTask::solve, 1, &point, &numbers, 0, &root, nullptr, 0});
  return root;
}

void LawFilter::density(Points x, Fields fields) const { run(LawTask::density, x, fields); }

void LawFilter::stieltjes(Points x, Fields fields) const { run(LawTask::stieltjes, x, fields); }

std::vector<FastValue> LawFilter::distribution(Points x) const {
  constexpr double largest_gap = 0x1p52;
  std::vector<FastValue> fields(2 * x.size());
  run(LawTask::distribution, x, fields);
  std::map<std::pair<std::size_t, long>, FastValue> gaps;  // by law
  for (std::size_t row = 0; row < x.size(); ++row) {
    FastValue& cdf = fields[2 * row];
    if (!cdf.is_rational) continue;
    // The ball holds an integer, and only the one nearest its middle.
    const double middle = cdf.high + cdf.low;
    if (!(cdf.radius < 0.25 && std::abs(middle) < largest_gap && middle == std::round(middle))) {
      cdf = {};
      continue;
    }
    const auto [gap, is_new] = gaps.try_emplace({law_of(row), std::lround(middle)});
    if (is_new) gap->second = FastValue::of(family_->cdf_in_gap(exact_[law_of(row)], gap->first.second));
    cdf = gap->second;
    cdf.is_rational = true;
  }
  return fields;
}

void LawFilter::cdf(Points x, Fields fields) const {
  const std::vector<FastValue> both = distribution(x);
  for (std::size_t row = 0; row < x.size(); ++row) fields[row] = both[2 * row];
}

void LawFilter::logdet(Points gamma, Fields fields) const {
  std::vector<FastValue> x(gamma.size());
  std::ranges::transform(gamma, x.begin(), [](const FastValue& shift) { return FastValue::of(-shift.ball()); });
  run(LawTask::logdet, x, fields);
}

void LawFilter::spike(Points spikes, Fields fields) const {
  if (spikes.empty() || !family_->takes(spikes.size())) return;
  RootEstimates unused(spikes.size());
  std::vector<FastValue> limits(2 * numbers_.size());
  call_kernel(LawTask::threshold, spikes.first(numbers_.size()), unused, limits);
  call_kernel(LawTask::spike, spikes, unused, fields);
  for (std::size_t row = 0; row < spikes.size(); ++row) {
    const std::size_t law = law_of(row);
    FastValue &location = fields[3 * row + 1], &overlap = fields[3 * row + 2];
    if (std::isnan(overlap.radius)) continue;
    fields[3 * row] = limits[2 * law];
    if (overlap.is_zero()) {
      location = limits[2 * law + 1];
    } else {
      location.is_rational = overlap.is_rational = exact_[law].is_rational;
    }
  }
}

}  // namespace rmtcert::detail
