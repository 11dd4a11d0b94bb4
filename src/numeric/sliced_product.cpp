// Products of ball matrices by BLAS. A row below 2^e in size is cut into `count` slices of `width` bits,
//
//     x = 2^e (d_0 2^-w + d_1 2^-2w + ... + tail),     integers |d_s| < 2^w,     |tail| < 2^(-w count),
//
// so narrow that BLAS multiplies two slices without any rounding.
#include <gmp.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

#include "numeric/lapack.hpp"
#include "numeric/parallel.hpp"
#include "numeric/sliced_product.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail {
namespace {

// Below this size, or above this precision, Arb's own product is faster.
constexpr std::size_t least_sliced_size = 16;
constexpr int most_sliced_bits = 640;
/// The rows in one task. Few enough that the sums of all its levels stay in the cache.
constexpr std::size_t block_rows = 128;
/// Multiplications times bits^1.5, the cost of each, in one call of Arb's product: a few tenths of a second.
constexpr double arb_call_budget = 5e10;
/// Keeps sums of exponents far from overflow.
constexpr long most_exponent = 1L << 40;

struct Format {
  int width;
  int count;
};

struct RowScale {
  long exponent = 0;
  Ball size;    ///< 2^exponent, or 0 if every midpoint is
  Ball norm;    ///< centred on zero, with a bound on the Euclidean norm of the midpoints as its radius
  Ball radius;  ///< the same for the radii
};

/// The `width` bits of an integer from `position` up. Beyond both its ends, the bits are zeros.
ulong bits_at(std::span<const ulong> words, long position, int width) {
  const auto word = [&](long index) { return index >= 0 && index < std::ssize(words) ? words[index] : 0; };
  const long shift = position & (FLINT_BITS - 1);
  const long index = (position - shift) / FLINT_BITS;
  const ulong joined = shift == 0 ? word(index) : (word(index) >> shift) | (word(index + 1) << (FLINT_BITS - shift));
  return joined & ((ulong{1} << width) - 1);
}

/// Writes the sum of the levels' entries at `index`, level l times 2^(width (count - 1 - l)), by Horner's rule in two's
/// complement. `words` must have room for it and a sign bit.
void sum_levels(arf_struct* result, const std::vector<std::vector<std::int64_t>>& levels, std::size_t index, int width,
                std::span<ulong> words) {
  auto size = static_cast<mp_size_t>(words.size());
  std::fill(words.begin(), words.end(), 0);
  for (const std::vector<std::int64_t>& level : levels) {
    const ulong extension = level[index] < 0 ? ~ulong{0} : 0;
    ulong term = level[index];
    ulong shifted_out = 0;
    bool carry = false;
    for (ulong& word : words) {
      const ulong shifted = (word << width) | std::exchange(shifted_out, word >> (FLINT_BITS - width));
      word = shifted + term + static_cast<ulong>(carry);
      carry = carry ? word <= shifted : word < shifted;
      term = extension;
    }
  }
  const bool is_negative = static_cast<slong>(words.back()) < 0;
  if (is_negative) mpn_neg(words.data(), words.data(), size);
  while (size > 0 && words[size - 1] == 0) --size;
  size > 0 ? arf_set_mpn(result, words.data(), size, static_cast<int>(is_negative)) : arf_zero(result);
}

std::optional<RowScale> scale_of(const BallMatrix& matrix, std::size_t row) {
  RowScale scale{.exponent = -most_exponent};
  mag_struct* const norm = arb_radref(scale.norm.get());
  mag_struct* const radius = arb_radref(scale.radius.get());
  Ball scratch;
  mag_struct* const size = arb_radref(scratch.get());
  bool is_null = true;
  for (std::size_t column = 0; column < matrix.columns(); ++column) {
    arb_srcptr entry = matrix(row, column);
    if (arb_is_finite(entry) == 0) return std::nullopt;
    mag_addmul(radius, arb_radref(entry), arb_radref(entry));
    if (arf_is_zero(arb_midref(entry)) != 0) continue;
    scale.exponent = std::max<long>(scale.exponent, arf_abs_bound_lt_2exp_si(arb_midref(entry)));
    arf_get_mag(size, arb_midref(entry));
    mag_addmul(norm, size, size);
    is_null = false;
  }
  if (scale.exponent > most_exponent) return std::nullopt;
  scale.size = ldexp(Ball(is_null ? 0 : 1), scale.exponent);
  mag_sqrt(norm, norm);
  mag_sqrt(radius, radius);
  return scale;
}

class Slices {
 public:
  /// Nothing if an entry is not finite.
  static std::optional<Slices> of(const BallMatrix& matrix, Format format) {
    Slices slices(matrix.columns());
    for (std::size_t row = 0; row < matrix.rows(); ++row) {
      const std::optional<RowScale> scale = scale_of(matrix, row);
      if (!scale) return std::nullopt;
      slices.scales_.push_back(*scale);
    }
    slices.digits_.resize(format.count);
    for (std::size_t row = 0; row < matrix.rows(); ++row) slices.cut(matrix, row, format);
    return slices;
  }

  [[nodiscard]] const RowScale& scale(std::size_t row) const { return scales_[row]; }
  /// These rows of a slice; empty if the slice is all zeros.
  [[nodiscard]] std::span<const double> rows(int slice, std::size_t first, std::size_t count) const {
    const std::span<const double> all = digits_[slice];
    return all.empty() ? all : all.subspan(first * length_, count * length_);
  }

 private:
  explicit Slices(std::size_t length) : length_(length) {}

  void cut(const BallMatrix& matrix, std::size_t row, Format format) {
    check_interrupt();
    for (std::size_t column = 0; column < length_; ++column) {
      const arf_struct* middle = arb_midref(matrix(row, column));
      const long exponent = arf_abs_bound_lt_2exp_si(middle);
      if (arf_is_zero(middle) != 0 || exponent <= scales_[row].exponent - long{format.width} * format.count) continue;
      // The mantissa is an integer whose highest bit stands for 2^(exponent - 1).
      const ulong* words = nullptr;
      slong size = 0;
      ARF_GET_MPN_READONLY(words, size, middle);
      const long top = size * FLINT_BITS + (scales_[row].exponent - exponent);
      const double sign = arf_sgn(middle);
      for (int slice = 0; slice < format.count; ++slice) {
        const ulong digit = bits_at(std::span(words, size), top - format.width * (slice + 1L), format.width);
        if (digit == 0) continue;
        if (digits_[slice].empty()) digits_[slice].resize(scales_.size() * length_);
        digits_[slice][row * length_ + column] = sign * static_cast<double>(static_cast<slong>(digit));
      }
    }
  }

  std::size_t length_;
  std::vector<RowScale> scales_;
  std::vector<std::vector<double>> digits_;
};

/// Some rows of a product, and its leading columns.
struct Block {
  std::size_t first_row;
  std::size_t rows;
  std::size_t columns;
};

/// Level l is the exact sum of the products of slices s and t with s + t = l. Each is at most 2^53.
std::vector<std::vector<std::int64_t>> multiply_levels(const Slices& a, const Slices& b, Block block, Format format,
                                                       std::size_t length) {
  std::vector levels(format.count, std::vector<std::int64_t>(block.rows * block.columns));
  for (int level = 0; level < format.count; ++level) {
    check_interrupt();
    for (int slice = 0; slice <= level; ++slice) {
      const std::span<const double> left = a.rows(slice, block.first_row, block.rows);
      const std::span<const double> right = b.rows(level - slice, 0, block.columns);
      if (left.empty() || right.empty()) continue;
      const DoubleMatrix product = multiply(as_rows(left, length), as_rows(right, length), Transpose::second);
      std::int64_t* sum = levels[level].data();
      for (const double term : entries_of(product)) *sum++ += static_cast<std::int64_t>(term);
    }
  }
  return levels;
}

void multiply_block(const Slices& a, const Slices& b, Block block, Format format, std::size_t length,
                    BallMatrix& result) {
  const auto levels = multiply_levels(a, b, block, format, length);
  // The two tails and the levels left out cost each term less than (count + 2) 2^(-w count) of the rows' sizes.
  const Ball lost = ldexp(Ball(format.count + 2), -static_cast<long>(format.width) * format.count);
  std::vector<ulong> words(format.width * (format.count - 1) / FLINT_BITS + 2);
  for (std::size_t i = 0; i < block.rows; ++i) {
    check_interrupt();
    const RowScale& left = a.scale(block.first_row + i);
    const Ball per_size = Ball().widened(Ball(length) * lost * left.size);
    const Ball per_radius = left.norm + left.radius;
    for (std::size_t j = 0; j < block.columns; ++j) {
      const RowScale& right = b.scale(j);
      arb_ptr entry = result(block.first_row + i, j);
      sum_levels(arb_midref(entry), levels, i * block.columns + j, format.width, words);
      arb_mul_2exp_si(entry, entry, left.exponent + right.exponent - format.width * (format.count + 1L));
      if (!right.size.is_zero()) mag_mul_2exp_si(arb_radref(entry), arb_radref(per_size.get()), right.exponent);
      mag_addmul(arb_radref(entry), arb_radref(per_radius.get()), arb_radref(right.radius.get()));
      mag_addmul(arb_radref(entry), arb_radref(left.radius.get()), arb_radref(right.norm.get()));
    }
  }
}

/// Arb's own product for a block, in pieces so small that an interrupt is seen soon.
void multiply_block(const BallMatrix& a, const BallMatrix& b, Block block, int bits, BallMatrix& result) {
  const auto rows_of = [](const BallMatrix& matrix, std::size_t first, std::size_t count) {
    BallMatrix part(count, matrix.columns());
    _arb_vec_set(part(0, 0), matrix(first, 0), static_cast<slong>(count * matrix.columns()));
    return part;
  };
  const BallMatrix left = rows_of(a, block.first_row, block.rows);
  for (std::size_t first = 0; first < block.columns; first += block.rows) {
    check_interrupt();
    const std::size_t count = std::min(block.rows, block.columns - first);
    BallMatrix part(block.rows, count);
    arb_mat_mul(part.get(), left.get(), rows_of(b, first, count).transposed().get(), bits);
    for (std::size_t i = 0; i < block.rows; ++i)
      _arb_vec_swap(result(block.first_row + i, first), part(i, 0), static_cast<slong>(count));
  }
}

}  // namespace

int exact_width(std::size_t length) {
  return (std::numeric_limits<double>::digits - static_cast<int>(std::bit_width(length - 1))) / 2;
}

BallMatrix inner_products(const BallMatrix& a, const BallMatrix& b, int bits, Symmetry symmetry) {
  const bool is_symmetric = symmetry == Symmetry::known || &a == &b;
  const std::size_t length = a.columns();
  BallMatrix result(a.rows(), b.rows(), bits);
  if (length == 0) return result;
  const int width = exact_width(length);
  const Format format{width, (bits + width - 1) / width};
  const bool is_large = std::min({a.rows(), b.rows(), length}) >= least_sliced_size && bits <= most_sliced_bits;
  const std::optional<Slices> left = is_large ? Slices::of(a, format) : std::nullopt;
  const std::optional<Slices> other = left && &a != &b ? Slices::of(b, format) : std::nullopt;
  const std::optional<Slices>& right = &a == &b ? left : other;

  const double affordable = std::sqrt(arb_call_budget / static_cast<double>(length) / std::pow(bits, 1.5));
  const auto height = right ? block_rows : static_cast<std::size_t>(std::clamp<double>(affordable, 1, block_rows));
  const std::size_t blocks = (a.rows() + height - 1) / height;
  std::atomic<std::size_t> done = 0;
  parallel_for(blocks, [&](std::size_t index) {
    const std::size_t first = index * height;
    const std::size_t rows = std::min(height, a.rows() - first);
    const Block block{first, rows, is_symmetric ? first + rows : b.rows()};
    right ? multiply_block(*left, *right, block, format, length, result) : multiply_block(a, b, block, bits, result);
    if (blocks > 1) report_progress("a matrix product", ++done, blocks);
  });
  for (std::size_t i = 0; is_symmetric && i < a.rows(); ++i) {
    for (std::size_t j = 0; j < i; ++j) arb_set(result(j, i), result(i, j));
  }
  return result;
}

}  // namespace rmtcert::detail
