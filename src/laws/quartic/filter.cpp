#include "laws/quartic/filter.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "numeric/ball_polynomial.hpp"
#include "rmtcert/laws/quartic_solver.hpp"

namespace rmtcert::detail {
namespace {

constexpr int setup_bits = 256;
constexpr int table_cells = 256;
constexpr double infinity = std::numeric_limits<double>::infinity();

double double_above(const Ball& x) { return std::nextafter(x.upper().to_double(), infinity); }

/// Meets FilterPolynomial's contract, or has an infinite bound.
FilterPolynomial::Coefficient split(const Ball& c) {
  if (is_less(abs(c), ldexp(Ball(1), 99)) != Truth::yes) return {0, 0, infinity};
  const double high = c.approximate();
  const Ball rest = c - Ball::from_double(high, setup_bits);
  const double low = rest.approximate();
  const double error = double_above(ldexp(abs(rest - Ball::from_double(low, setup_bits)), 106));
  return {high, low, std::max({std::abs(high), 0x1p53 * std::abs(low), error, 0x1p-200})};
}

}  // namespace

std::optional<QuarticFilter> QuarticFilter::make(const QuarticData& data, const Support& support) {
  QuarticFilter filter;
  const Ball eta = data.eta().enclose(setup_bits);
  filter.eta_ = eta.approximate();
  if (!(filter.eta_ > 0x1p-900 && filter.eta_ < 0x1p900)) return std::nullopt;
  filter.scale_ = std::ldexp(1.0, -std::ilogb(filter.eta_));
  filter.equation_ = convert<double>(data.enclose(setup_bits), [](const Ball& x) { return x.approximate(); });

  // F is quadratic in 1 / z = unit / s, so three values of that give the coefficients of s^2 F.
  const auto at = [&](const Ball& inverse_z) {
    return convert<BallPolynomial>(data.enclose(setup_bits))
        .value_at(BallPolynomial::variable(), BallPolynomial(inverse_z));
  };
  const Ball unit = eta * Ball::from_double(filter.scale_, setup_bits);
  const BallPolynomial zero = at(0), plus = at(unit), minus = at(-unit), half(Ball(Rational(1, 2), setup_bits));
  const std::array by_power_of_s{half * (plus + minus) - zero, half * (plus - minus), zero};
  for (int k = 0; k < 5; ++k) {
    for (int j = 0; j < 3; ++j) {
      filter.polynomial_.c[k][j] = split(by_power_of_s[j].coefficient(k).real());
      if (!(filter.polynomial_.c[k][j].bound <= 0x1p100)) return std::nullopt;
    }
  }
  const auto inverse_pi = split(1 / Ball::pi(setup_bits));
  filter.polynomial_.inverse_pi = {inverse_pi.high, inverse_pi.low};

  for (const Bulk& bulk : support.bulks) {
    if (!bulk.left.enclose(setup_bits).is_finite() || !bulk.right.enclose(setup_bits).is_finite()) return std::nullopt;
    filter.tables_.push_back(filter.tabulate(bulk));
  }
  return filter;
}

std::complex<double> QuarticFilter::solve(double x) const {
  const double z = x / eta_;
  if (!(z > 0x1p-64 && z < 0x1p64)) return 0;
  const QuarticFactors<double> factors{equation_};
  const AnchoredRoot<double> root = Descent<double, QuarticFactors<double>>(factors, z).run().answer;
  return factors.zeros[root.anchor] + root.offset;
}

QuarticFilter::Table QuarticFilter::tabulate(const Bulk& bulk) const {
  Table table{-double_above(-bulk.left.enclose(setup_bits)), double_above(bulk.right.enclose(setup_bits)), {}};
  for (int node = 0; node <= table_cells; ++node) {
    const double t = std::clamp(static_cast<double>(node) / table_cells, 1e-7, 1 - 1e-7);
    const std::complex<double> m = solve(table.left + (table.right - table.left) * t * t / (t * t + (1 - t) * (1 - t)));
    table.roots.push_back(node % table_cells == 0 ? m.real() : m);
  }
  return table;
}

std::complex<double> QuarticFilter::Table::interpolate(double x) const {
  const double from_left = std::sqrt(x - left);
  const double position = table_cells * from_left / (from_left + std::sqrt(right - x));
  const int cell = position < table_cells ? static_cast<int>(position) : table_cells - 1;
  return roots[cell] + (position - cell) * (roots[cell + 1] - roots[cell]);
}

void QuarticFilter::run(std::span<const double> x, std::span<double> density, Kernel kernel) const {
  FilterBatch batch;
  std::array<std::size_t, FilterBatch::capacity> index{};
  const auto add = [&](std::size_t i, std::complex<double> start) {
    index[batch.size] = i;
    batch.s[batch.size] = x[i] * scale_;  // exact, wherever the kernel accepts it
    batch.real[batch.size] = start.real();
    batch.imag[batch.size++] = start.imag();
  };
  // Runs the batch. What fails from the table's start is queued again, from the solver's.
  const auto flush = [&](bool retry) {
    kernel(polynomial_, batch);
    const std::size_t size = std::exchange(batch.size, 0);
    for (std::size_t lane = 0; lane < size; ++lane) {
      const double result = batch.density[lane] * scale_;
      if (result > 0x1p-1021 && result < infinity) {
        density[index[lane]] = result;
      } else if (retry) {
        add(index[lane], solve(x[index[lane]]));
      }
    }
  };

  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto holds_x = [&](const Table& table) { return table.left <= x[i] && x[i] <= table.right; };
    const auto table = std::find_if(tables_.begin(), tables_.end(), holds_x);
    if (table == tables_.end()) {
      density[i] = 0;
    } else {
      add(i, table->interpolate(x[i]));
    }
    if (batch.size == FilterBatch::capacity || i + 1 == x.size()) {
      flush(true);
      flush(false);
    }
  }
}

}  // namespace rmtcert::detail
