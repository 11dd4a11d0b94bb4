#include "numeric/fast_matrix.hpp"

#include <algorithm>
#include <memory>

#include "numeric/double_parts.hpp"
#include "numeric/fast_matrix_kernel.hpp"
#include "numeric/parallel.hpp"
#include "numeric/slow_task.hpp"

namespace rmtcert::detail {
namespace {

using fast::chunk_terms;
using fast::panel_lines;

/// The terms that are packed at one time, and the panels in one task: a panel stays in the first cache, and a task's in
/// the second.
constexpr std::size_t packed_terms = 128;
constexpr std::size_t task_panels = 8;
/// What a chunk's roundings lose, as a share of the product of its two norms.
constexpr double chunk_error = 800 * fast::unit_roundoff * fast::unit_roundoff;
/// Covers the roundings of a sum of up to 2^40 terms that are not negative.
constexpr double long_sum_margin = 1 + 0x1p-10;

std::size_t count_groups(std::size_t count, std::size_t each) { return (count + each - 1) / each; }

template <class Batch>
void run_batch(const Batch& batch, std::size_t most_lanes) {
#ifdef __x86_64__
  if constexpr (std::is_same_v<Batch, fast::TileBatch>) {
    if (most_lanes >= panel_lines && __builtin_cpu_supports("avx512f")) return fast::run_tile_with_avx512(batch);
  }
#endif
  fast::with_lanes(most_lanes > 1 ? fast::Instructions::best : fast::Instructions::portable,
                   [&]<class V>() { fast::run_matrix_kernel<V>(batch); });
}

/// Some terms of every line as the kernel reads them, and the norms of all the terms so far.
class PackedLines {
 public:
  explicit PackedLines(const Lines& lines)
      : panels(count_groups(lines.each.size(), panel_lines)),
        has_low(lines.each.front().low != nullptr),
        lines_(lines.each),
        room_(count_groups(std::min(lines.length, packed_terms), chunk_terms)),
        chunks_(new fast::Chunk[panels * room_]),
        squares_(panels * panel_lines),
        squared_radii_(squares_) {
    lines_.resize(panels * panel_lines, lines.each.back());
  }

  void pack(std::size_t first, std::size_t count, std::size_t most_lanes) {
    parallel_for(count_groups(panels, task_panels), [&](std::size_t task) {
      for (std::size_t panel = task * task_panels; panel < std::min(panels, (task + 1) * task_panels); ++panel) {
        const std::size_t line = panel * panel_lines;
        run_batch(fast::PackBatch{&lines_[line], has_low, first, count, &chunks_[panel * room_], &squares_[line],
                                  &squared_radii_[line]},
                  most_lanes);
      }
    });
  }
  [[nodiscard]] const fast::Chunk* chunks(std::size_t panel) const { return &chunks_[panel * room_]; }

  /// Upper bounds on each line's norms, of its midpoints and of its radii.
  [[nodiscard]] std::vector<fast::RoughBall<double>> norms() const {
    const auto root = [](double squares) { return std::sqrt(squares + fast::square_floor) * long_sum_margin; };
    std::vector<fast::RoughBall<double>> result;
    for (std::size_t line = 0; line < lines_.size(); ++line)
      result.emplace_back(root(squares_[line]), has_low ? root(squared_radii_[line]) : 0);
    return result;
  }

  const std::size_t panels;
  const bool has_low;

 private:
  std::vector<fast::Line> lines_;
  std::size_t room_;
  std::unique_ptr<fast::Chunk[]> chunks_;  // NOLINT(modernize-avoid-c-arrays): a vector would clear them
  std::vector<double> squares_;
  std::vector<double> squared_radii_;
};

FastValue term_of(const fast::Line& line, std::size_t index) {
  const std::size_t at = index * line.step;
  return line.low == nullptr ? FastValue::exactly(line.high[at])
                             : FastValue{line.high[at], line.low[at], line.radius[at]};
}

/// For each line, a power of 2 of which all its terms are multiples; or 0, if that would be too fine to be of use.
std::vector<double> grids_of(const Lines& lines) {
  constexpr int reach = 400;  // a product of two grids is normal
  std::vector<double> grids;
  for (const fast::Line& line : lines.each) {
    int lowest = reach;
    for (std::size_t k = 0; k < lines.length && lowest >= -reach; ++k) {
      const FastValue term = term_of(line, k);
      lowest = term.radius == 0
                   ? std::min({lowest, DoubleParts(term.high).lowest_bit(), DoubleParts(term.low).lowest_bit()})
                   : -reach - 1;
    }
    grids.push_back(lowest >= -reach ? std::ldexp(1, lowest) : 0);
  }
  return grids;
}

bool has_only_zero_terms(const fast::Line& a, const fast::Line& b, std::size_t length) {
  for (std::size_t k = 0; k < length; ++k) {
    if (!term_of(a, k).is_zero() && !term_of(b, k).is_zero()) return false;
  }
  return true;
}

double shift_flag(const FastValue& x) {
  constexpr int reach = 100;
  int exponent = 0;
  const bool is_power = std::abs(std::frexp(x.high, &exponent)) == 0.5;
  return is_power && std::abs(exponent) <= reach && x.low == 0 && x.radius == 0 ? 1 : 0;
}

}  // namespace

FastMatrix::FastMatrix(std::size_t rows, std::size_t columns) {
  allocate(rows, columns);
  add_low_parts();
}

FastMatrix::FastMatrix(std::span<const double> entries, std::size_t columns) {
  allocate(entries.size() / columns, columns);
  for (std::size_t i = 0; i < rows_; ++i) std::copy_n(&entries[i * columns], columns, &high_[i * stride_]);
}

FastMatrix::FastMatrix(const Array& array) {
  *this =
      array.is_binary64() ? FastMatrix(array.doubles(), array.columns()) : FastMatrix(array.rows(), array.columns());
  for (std::size_t i = 0; !array.is_binary64() && i < rows_; ++i) {
    check_interrupt();
    for (std::size_t j = 0; j < columns_; ++j) set(i, j, FastValue::of(array(i, j)));
  }
}

FastMatrix::FastMatrix(const BallMatrix& balls, long exponent) : FastMatrix(balls.rows(), balls.columns()) {
  parallel_for(rows_, [&](std::size_t i) {
    for (std::size_t j = 0; j < columns_; ++j) set(i, j, FastValue::of(ldexp(balls.ball(i, j), exponent)));
  });
}

BallMatrix FastMatrix::to_balls() const {
  BallMatrix balls(rows_, columns_, fast_value_bits);
  parallel_for(rows_, [&](std::size_t i) {
    for (std::size_t j = 0; j < columns_; ++j) arb_swap(balls(i, j), (*this)(i, j).to_ball().get());
  });
  return balls;
}

void FastMatrix::allocate(std::size_t rows, std::size_t columns) {
  rows_ = rows;
  columns_ = columns;
  stride_ = count_groups(columns, panel_lines) * panel_lines;
  high_.resize(count_groups(rows, panel_lines) * panel_lines * stride_);
}

void FastMatrix::add_low_parts() {
  low_.resize(high_.size());
  radius_.resize(high_.size());
}

Lines FastMatrix::lines(std::size_t count, std::size_t apart, std::size_t length, std::size_t step) const {
  Lines result{.length = length};
  for (std::size_t at = 0; result.each.size() < count; at += apart) {
    const auto start = [at](const std::vector<double>& plane) { return plane.empty() ? nullptr : &plane[at]; };
    result.each.push_back({start(high_), start(low_), start(radius_), step});
  }
  return result;
}

void FastMatrix::mirror() {
  constexpr std::size_t band = 8;  // the doubles in a line of the cache
  for (std::vector<double>* plane : {&high_, &low_, &radius_}) {
    double* const entries = plane->data();
    for (std::size_t top = 0; top < rows_; top += band) {
      const std::size_t end = std::min(top + band, rows_);
      for (std::size_t j = 0; j < end; ++j) {
        for (std::size_t i = std::max(top, j + 1); i < end; ++i) entries[j * stride_ + i] = entries[i * stride_ + j];
      }
    }
  }
}

void FastMatrix::scale(const std::vector<FastValue>& rows, const std::vector<FastValue>& columns, Symmetry symmetry,
                       std::size_t most_lanes) {
  FastMatrix factors(1, columns_);
  std::vector<double> are_shifts(stride_);
  for (std::size_t j = 0; j < columns_; ++j) {
    factors.set(0, j, columns[j]);
    are_shifts[j] = shift_flag(columns[j]);
  }
  for (std::size_t i = 0; i < rows_; ++i) {
    run_batch(fast::ScaleBatch{planes(i, 0), symmetry == Symmetry::known ? i + 1 : columns_, rows[i],
                               shift_flag(rows[i]), factors.planes(0, 0), are_shifts.data()},
              most_lanes);
  }
  if (symmetry == Symmetry::known) mirror();
}

FastMatrix FastMatrix::inner_products(const Lines& a, const Lines& b, Symmetry symmetry, std::size_t most_lanes) {
  const bool is_symmetric = symmetry == Symmetry::known || &a == &b;
  FastMatrix result(a.each.size(), b.each.size());
  if (a.each.empty() || b.each.empty()) return result;
  PackedLines left(a);
  std::optional<PackedLines> other;
  const PackedLines& right = &a == &b ? left : other.emplace(b);

  SlowTask progress("a matrix product", a.length);
  for (std::size_t first = 0; first < a.length; first += packed_terms) {
    progress.reach(first);
    const std::size_t count = std::min(packed_terms, a.length - first);
    left.pack(first, count, most_lanes);
    if (other) other->pack(first, count, most_lanes);
    parallel_for(count_groups(left.panels, task_panels), [&](std::size_t task) {
      const std::size_t top = task * task_panels, end = std::min(left.panels, top + task_panels);
      for (std::size_t j = 0; j < (is_symmetric ? end : right.panels); ++j) {
        for (std::size_t i = is_symmetric ? std::max(top, j) : top; i < end; ++i) {
          run_batch(fast::TileBatch{left.chunks(i), right.chunks(j), left.has_low, right.has_low,
                                    count_groups(count, chunk_terms), result.planes(i * panel_lines, j * panel_lines),
                                    result.stride_},
                    most_lanes);
        }
      }
    });
  }

  const std::vector<fast::RoughBall<double>> rows = left.norms(), columns = right.norms();
  for (std::size_t i = 0; i < result.rows_; ++i) {
    double* const radii = result.planes(i, 0).radius;
    const double per_size = chunk_error * rows[i].mid + rows[i].radius, per_radius = rows[i].mid + rows[i].radius;
    for (std::size_t j = 0; j < (is_symmetric ? i + 1 : result.columns_); ++j) {
      const double error = fast::unit_roundoff * radii[j] + per_size * columns[j].mid + per_radius * columns[j].radius;
      radii[j] = error * long_sum_margin + fast::bound(0.0);
    }
  }
  if (is_symmetric) result.mirror();
  return result;
}

void FastMatrix::find_exact_products(const Lines& a, const Lines& b) {
  const std::vector<double> columns = grids_of(b);
  const bool has_grid = std::ranges::any_of(columns, [](double grid) { return grid > 0; });
  const std::vector<double> rows = !has_grid ? std::vector<double>(rows_) : &a == &b ? columns : grids_of(a);
  for (std::size_t i = 0; i < rows_; ++i) {
    check_interrupt();
    const fast::Planes row = planes(i, 0);
    for (std::size_t j = 0; j < columns_; ++j) {
      if (const double grid = rows[i] * columns[j]; 4 * row.radius[j] < grid) {
        const auto nearest = [grid](double x) { return std::nearbyint(x / grid) * grid; };
        const double high = nearest(row.high[j]);
        set(i, j, {high, nearest(row.high[j] - high + row.low[j]), 0});
      } else if (row.high[j] == 0 && std::isfinite(row.radius[j]) &&
                 has_only_zero_terms(a.each[i], b.each[j], a.length)) {
        set(i, j, FastValue::exactly(0));
      }
    }
  }
}

bool FastMatrix::is_quick() {
  bool is_wide = false;
  fast::with_lanes(fast::Instructions::best, [&]<class V>() { is_wide = !std::is_same_v<V, double>; });
#ifdef FP_FAST_FMA
  is_wide = true;
#endif
  return is_wide;
}

}  // namespace rmtcert::detail
