#include "population/dense/sample_products.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>

#include "numeric/floating_point_guard.hpp"
#include "numeric/lapack.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail {
namespace {

/// The most samples in one product. Sums of so many products of integers up to 2^slice_bits are exact in binary64.
constexpr Eigen::Index run_length = 512;
constexpr int slice_bits = 22;
/// The runs whose products are added in machine numbers, before they go into balls.
constexpr std::size_t runs_per_batch = 64;
/// With no more slices, a level gains at most 15 * 2^53 from each run of a batch, which 63 bits hold.
constexpr int most_slices = 15;
/// An entry of the remainders' part errs by under 2^-rest_bits of 2^(-c w) for each sample.
constexpr int rest_bits = 42;
/// Entries within these powers of 2 are scaled and cut without underflow.
constexpr double safe_range = 0x1p200;

/// A run of samples, cut into slices of integers. Slices past the last bit of every entry are left out.
class SlicedRun {
 public:
  /// Nothing if an entry is out of range.
  static std::optional<SlicedRun> of(const Columns& columns) {
    if (!columns.samples.is_binary64()) return std::nullopt;
    const DoubleView all = as_rows(columns.samples.doubles(), columns.samples.columns());
    std::vector<double> largest(all.cols());
    std::vector<double> least(all.cols(), 1);
    for (Eigen::Index row = 0; row < all.rows(); ++row) {
      const double* entries = all.row(row).data();
      for (std::size_t j = 0; j < largest.size(); ++j) {
        const double size = std::abs(entries[j]);
        largest[j] = std::max(largest[j], size);
        least[j] = std::min(least[j], size == 0 ? 1 : size);
      }
    }
    SlicedRun run(columns);
    for (const std::size_t j : columns.indices) {
      if (largest[j] > safe_range || least[j] < 1 / safe_range) return std::nullopt;
      run.exponents.push_back(largest[j] == 0 ? 0 : std::ilogb(largest[j]) + 1);
      run.factors_.push_back(std::ldexp(1, slice_bits - run.exponents.back()));
    }
    run.exponents.push_back(0);
    return run;
  }

  void cut(std::size_t first, Eigen::Index rows, int count) {
    const Eigen::Index width = std::ssize(exponents);
    whole.resize(rows, width);
    rest.resize(rows, width);
    slices_.resize(rows, count * width);
    for (Eigen::Index row = 0; row < rows; ++row) {
      const double* entries = &columns_.samples.doubles()[(first + row) * columns_.samples.columns()];
      double* scaled = &whole(row, 0);
      for (std::size_t j = 0; j < factors_.size(); ++j) scaled[j] = entries[columns_.indices[j]] * factors_[j];
      scaled[width - 1] = unit;
    }
    has_rest = true;
    for (used = 0; used < count && has_rest; ++used) {
      // Adding and subtracting this rounds to the nearest integer. The difference from that is exact.
      constexpr double shift = 0x1.8p52;
      for (Eigen::Index row = 0; row < rows; ++row) {
        const auto from = (used == 0 ? whole : rest).row(row).array();
        auto slice = slices_.row(row).segment(used * width, width).array();
        slice = (from + shift) - shift;
        rest.row(row).array() = (from - slice) * unit;
      }
      has_rest = std::ranges::any_of(entries_of(rest), [](double x) { return x != 0; });
    }
    if (has_rest) whole -= rest * std::ldexp(0.5, -slice_bits * count);
  }

  /// Slices `begin` to `end - 1`, side by side.
  [[nodiscard]] DoubleView slices(int begin, int end) const {
    return slices_.middleCols(begin * whole.cols(), (end - begin) * whole.cols());
  }

  static constexpr double unit = 1 << slice_bits;

  std::vector<int> exponents;  ///< each column is at most 2^exponent, and is divided by that
  int used = 0;
  bool has_rest = false;
  DoubleMatrix rest;   ///< R 2^((c + 1) w)
  DoubleMatrix whole;  ///< (X - R/2) 2^w, rounded

 private:
  explicit SlicedRun(const Columns& columns) : columns_(columns) {}

  const Columns& columns_;
  std::vector<double> factors_;
  DoubleMatrix slices_;
};

/// The products of a batch of runs. For X^T X, only its symmetric part is the product.
struct ProductBatch {
  std::map<int, std::vector<std::int64_t>> levels;  ///< by the sum of the two slices' numbers
  DoubleMatrix rest;
  std::size_t inexact_samples = 0;

  void add(const SlicedRun& a, const SlicedRun& b) {
    const bool is_gram = &a == &b;
    for (int s = 0; s < a.used; ++s) {
      const DoubleView slice = a.slices(s, s + 1);
      if (is_gram) add_levels(gram(slice, Transpose::first), b.whole.cols(), 2 * s, 1);
      const int first = is_gram ? s + 1 : 0;
      add_levels(multiply(slice, b.slices(first, b.used), Transpose::first), b.whole.cols(), s + first,
                 is_gram ? 2 : 1);
    }
    if (!a.has_rest && !b.has_rest) return;
    if (inexact_samples == 0) rest.setZero(a.whole.cols(), b.whole.cols());
    inexact_samples += a.whole.rows();
    if (b.has_rest) rest += multiply(a.whole, b.rest, Transpose::first) * (is_gram ? 2 : 1);
    if (a.has_rest && !is_gram) rest += multiply(a.rest, b.whole, Transpose::first);
  }

  /// `products` holds those of successive levels side by side, each of this width.
  void add_levels(const DoubleMatrix& products, Eigen::Index width, int level, std::int64_t copies) {
    for (Eigen::Index left = 0; left < products.cols(); left += width, ++level) {
      std::int64_t* sum = levels.try_emplace(level, products.rows() * width).first->second.data();
      for (Eigen::Index i = 0; i < products.rows(); ++i) {
        for (const double term : std::span(&products(i, left), width))
          *sum++ += copies * static_cast<std::int64_t>(term);
      }
    }
  }

  /// Adds it to sums in units of the columns' scales.
  void add_to(BallMatrix& sums, int count) const {
    const Ball error = ldexp(Ball(inexact_samples), -rest_bits - slice_bits * count);
    Ball term;
    for (std::size_t k = 0; k < sums.rows() * sums.columns(); ++k) {
      check_interrupt();
      arb_ptr sum = sums(0, 0) + k;
      const auto add_term = [&](int level) {
        arb_mul_2exp_si(term.get(), term.get(), -slice_bits * (level + 2L));
        arb_add(sum, sum, term.get(), sums.bits());
      };
      for (const auto& [level, values] : levels) {
        arb_set_si(term.get(), values[k]);
        add_term(level);
      }
      if (inexact_samples == 0) continue;
      arb_set_d(term.get(), rest.data()[k]);
      add_term(count);
      arb_add_error(sum, error.get());
    }
  }
};

}  // namespace

std::optional<BallMatrix> sample_products(const Columns& a, const Columns& b, int bits) {
  const FloatingPointGuard guard;
  const int count = std::max(1, (bits - rest_bits + slice_bits - 1) / slice_bits);
  std::optional<SlicedRun> left = count <= most_slices ? SlicedRun::of(a) : std::nullopt;
  std::optional<SlicedRun> other = left && &a != &b ? SlicedRun::of(b) : std::nullopt;
  std::optional<SlicedRun>& right = &a == &b ? left : other;
  if (!right) return std::nullopt;

  const std::size_t samples = a.samples.rows();
  BallMatrix sums(left->exponents.size(), right->exponents.size(), bits + slice_bits);
  // A narrow product is bound by memory, so its runs are short enough to stay in the cache.
  constexpr Eigen::Index short_run = 16;
  const Eigen::Index length = std::min(run_length, short_run * std::ssize(right->exponents));
  for (std::size_t first = 0; first < samples;) {
    ProductBatch batch;
    for (std::size_t run = 0; run < runs_per_batch && first < samples; ++run, first += length) {
      report_progress("summing over the samples", first, samples);
      const auto rows = std::min(length, static_cast<Eigen::Index>(samples - first));
      left->cut(first, rows, count);
      if (other) other->cut(first, rows, count);
      batch.add(*left, *right);
    }
    batch.add_to(sums, count);
  }
  report_progress("summing over the samples", samples, samples);

  if (&a == &b) sums += sums.transposed();
  for (std::size_t i = 0; i < sums.rows(); ++i) {
    for (std::size_t j = 0; j < sums.columns(); ++j)
      arb_mul_2exp_si(sums(i, j), sums(i, j), left->exponents[i] + right->exponents[j] - (&a == &b ? 1 : 0));
  }
  return sums;
}

}  // namespace rmtcert::detail
