#include "population/dense/label_sums.hpp"

#include <flint/fmpz.h>

#include "numeric/double_parts.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::detail {
namespace {

__extension__ using WideInteger = __int128;

/// So many products of two integers under 2^53 fit in one.
constexpr std::size_t most_wide_terms = std::size_t{1} << 21;
/// The columns in one pass, so that their sums stay in the cache.
constexpr std::size_t columns_at_once = 256;

/// For each of some columns, a sum for each power of 2 that occurs.
class SumsByPower {
 public:
  explicit SumsByPower(std::size_t columns) : columns_(columns), sums_(2 * reach) {}

  void add(std::size_t column, WideInteger integer, int exponent) {
    std::vector<WideInteger>& sums = sums_[exponent + reach];
    if (sums.empty()) sums.resize(columns_);
    sums[column] += integer;
  }

  [[nodiscard]] std::vector<Rational> totals() const {
    std::vector<Rational> totals(columns_);
    Rational part;
    for (int exponent = -reach; exponent < reach; ++exponent) {
      for (std::size_t column = 0; const WideInteger sum : sums_[exponent + reach]) {
        fmpz_set_signed_uiui(fmpq_numref(part.get()), static_cast<ulong>(sum >> FLINT_BITS), static_cast<ulong>(sum));
        if (sum != 0) totals[column] += ldexp(part, exponent);
        ++column;
      }
    }
    return totals;
  }

 private:
  /// No product of two doubles has an exponent beyond this.
  static constexpr int reach = 2 * 1074;

  std::size_t columns_;
  std::vector<std::vector<WideInteger>> sums_;
};

}  // namespace

std::vector<LabelSums> label_sums(const Array& samples, const Array& labels) {
  const std::size_t rows = samples.rows(), columns = samples.columns();
  const std::span<const double> entries = samples.doubles(), weights = labels.doubles();
  std::vector<LabelSums> result(columns);
  for (std::size_t left = 0; left < columns; left += columns_at_once) {
    const std::size_t width = std::min(columns_at_once, columns - left);
    for (std::size_t top = 0; top < rows; top += most_wide_terms) {
      SumsByPower plain(width), weighted(width);
      for (std::size_t row = top; row < std::min(rows, top + most_wide_terms); ++row) {
        check_interrupt();
        const DoubleParts y(weights[row]);
        for (std::size_t j = 0; j < width; ++j) {
          const DoubleParts x(entries[row * columns + left + j]);
          plain.add(j, x.integer, x.exponent);
          weighted.add(j, WideInteger{x.integer} * y.integer, x.exponent + y.exponent);
        }
      }
      const std::vector<Rational> sums = plain.totals(), products = weighted.totals();
      for (std::size_t j = 0; j < width; ++j) {
        result[left + j].plain += sums[j];
        result[left + j].weighted += products[j];
      }
    }
  }
  return result;
}

}  // namespace rmtcert::detail
