#include "laws/filter/filter.hpp"

#include <algorithm>
#include <map>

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

void negate(FastValue& x) { x = FastValue::of(-x.ball()); }

}  // namespace

void LawFilter::run(LawTask task, Points x, const Rational& imag, Fields fields) const {
  constexpr std::size_t least_interpolated = 32;
  if (x.empty() || !takes_(x.size())) return;
  const FastValue height = FastValue::of(abs(imag));
  const std::size_t stride = fields.size() / x.size();
  const auto call = [&](LawTask what, Points points, RootEstimates& roots, FastValue* results) {
    check_interrupt();
    kernel_({what, points.size(), points.data(), height, roots.data(), results, results == nullptr ? 0 : stride});
  };
  const auto solve = [&](Points points) {
    RootEstimates roots(points.size());
    call(LawTask::solve, points, roots, nullptr);
    return roots;
  };

  const bool is_sampled = x.size() >= least_interpolated && task != LawTask::logdet;
  RootEstimates roots = is_sampled                ? interpolate_roots(x, solve)
                        : task == LawTask::logdet ? RootEstimates(x.size())
                                                  : solve(x);
  call(task, x, roots, fields.data());
  if (!is_sampled) return;

  std::vector<std::size_t> failed;
  std::vector<FastValue> points;
  for (std::size_t row = 0; row < x.size(); ++row) {
    if (std::ranges::all_of(fields.subspan(row * stride, stride), is_narrow)) continue;
    failed.push_back(row);
    points.push_back(x[row]);
  }
  roots = solve(points);
  std::vector<FastValue> again(points.size() * stride);
  call(task, points, roots, again.data());
  for (std::size_t i = 0; i < failed.size(); ++i) std::copy_n(&again[i * stride], stride, &fields[failed[i] * stride]);
}

void LawFilter::density(Points x, Fields fields, const Rational& imag) const {
  run(LawTask::density, x, imag, fields);
  if (imag.sign() < 0) std::ranges::for_each(fields, negate);
}

void LawFilter::stieltjes(Points x, Fields fields, const Rational& imag) const {
  run(LawTask::stieltjes, x, imag, fields);
  for (std::size_t row = 0; imag.sign() < 0 && row < x.size(); ++row) negate(fields[2 * row + 1]);
}

std::vector<FastValue> LawFilter::distribution(Points x) const {
  constexpr double largest_gap = 0x1p52;
  std::vector<FastValue> fields(2 * x.size());
  run(LawTask::distribution, x, 0, fields);
  std::map<long, FastValue> gaps;
  for (std::size_t row = 0; row < x.size(); ++row) {
    FastValue& cdf = fields[2 * row];
    if (!cdf.is_rational) continue;
    // The ball holds an integer, and only the one nearest its middle.
    const double middle = cdf.high + cdf.low;
    if (!(cdf.radius < 0.25 && std::abs(middle) < largest_gap && middle == std::round(middle))) {
      cdf = {};
      continue;
    }
    const auto [gap, is_new] = gaps.try_emplace(std::lround(middle));
    if (is_new) gap->second = FastValue::of(cdf_in_gap_(gap->first));
    cdf = gap->second;
    cdf.is_rational = true;
  }
  return fields;
}

void LawFilter::cdf(Points x, Fields fields) const {
  const std::vector<FastValue> both = distribution(x);
  for (std::size_t row = 0; row < x.size(); ++row) fields[row] = both[2 * row];
}

void LawFilter::logdet(Points gamma, Fields fields) const { run(LawTask::logdet, gamma, 0, fields); }

}  // namespace rmtcert::detail
