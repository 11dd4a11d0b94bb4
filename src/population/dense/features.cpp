#include "population/dense/features.hpp"

#include <flint/fmpz.h>
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "numeric/double_parts.hpp"
#include "numeric/floating_point_guard.hpp"
#include "numeric/supervision.hpp"
#include "population/dense/label_sums.hpp"
#include "population/dense/sample_products.hpp"
#include "population/dense/source.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

/// The samples that are held as balls at one time.
constexpr std::size_t chunk_rows = 2048;
/// Moments are not made exact beyond this length.
constexpr long most_exact_bits = 1 << 15;

Columns all_columns(const Array& samples) {
  Columns columns{samples, std::vector<std::size_t>(samples.columns())};
  std::iota(columns.indices.begin(), columns.indices.end(), 0);
  return columns;
}

/// Some samples as balls. Each column becomes a row, and a row of ones follows.
BallMatrix chunk_of(const Columns& columns, std::size_t first, std::size_t count, int bits) {
  BallMatrix rows(columns.indices.size() + 1, count);
  for (std::size_t k = 0; k < count; ++k) {
    check_interrupt();
    for (std::size_t i = 0; i < columns.indices.size(); ++i)
      rows.set(i, k, columns.samples.enclose((first + k) * columns.samples.columns() + columns.indices[i], bits));
    rows.set(columns.indices.size(), k, 1);
  }
  return rows;
}

/// As sample_products, for any numbers.
BallMatrix enclose_products(const Columns& a, const Columns& b, int bits) {
  if (std::optional<BallMatrix> products = sample_products(a, b, bits)) return std::move(*products);
  const std::size_t count = a.samples.rows();
  BallMatrix products(a.indices.size() + 1, b.indices.size() + 1, bits);
  for (std::size_t first = 0; first < count; first += chunk_rows) {
    report_progress("summing over the samples", first, count);
    const std::size_t rows = std::min(chunk_rows, count - first);
    const BallMatrix left = chunk_of(a, first, rows, bits);
    products +=
        &a == &b ? inner_products(left, left, bits) : inner_products(left, chunk_of(b, first, rows, bits), bits);
  }
  report_progress("summing over the samples", count, count);
  return products;
}

BallMatrix enclose_moments(const Columns& a, const Columns& b, Centring centring, int bits) {
  const BallMatrix products = enclose_products(a, b, bits);
  const std::size_t count = a.samples.rows();
  BallMatrix moments(a.indices.size(), b.indices.size(), bits);
  for (std::size_t i = 0; i < moments.rows(); ++i) {
    check_interrupt();
    const Ball mean = centring == Centring::none ? Ball() : products.ball(i, moments.columns()) / Ball(count);
    for (std::size_t j = 0; j < moments.columns(); ++j) {
      arb_set(moments(i, j), products(i, j));
      arb_submul(moments(i, j), mean.get(), products(moments.rows(), j), bits);
      arb_div_ui(moments(i, j), moments(i, j), count, bits);
    }
  }
  return moments;
}

/// The same in the fast arithmetic, of the columns with each other.
FastMatrix fast_moments(const Columns& columns, Centring centring) {
  const Array& samples = columns.samples;
  const std::size_t size = columns.indices.size();
  const FastMatrix converted = samples.is_binary64() ? FastMatrix() : FastMatrix(samples);
  const Lines all = converted.each_column();
  Lines lines{.length = samples.rows()};
  for (const std::size_t j : columns.indices) {
    lines.each.push_back(samples.is_binary64() ? fast::Line{.high = &samples.doubles()[j], .step = samples.columns()}
                                               : all.each[j]);
  }
  constexpr double one = 1, zero = 0;
  const double* const zeros = samples.is_binary64() ? nullptr : &zero;
  lines.each.push_back({&one, zeros, zeros, 0});

  const FastMatrix products = FastMatrix::inner_products(lines, lines);
  const fast::FastBall<double> share = FastValue::of(1 / Rational(samples.rows())).ball();
  FastMatrix moments(size, size);
  for (std::size_t i = 0; i < size; ++i) {
    check_interrupt();
    const auto mean = centring == Centring::none ? fast::FastBall<double>(0) : products(size, i).ball() * share;
    for (std::size_t j = 0; j <= i; ++j) {
      const FastValue moment =
          FastValue::of(normalized((products(i, j).ball() - mean * products(size, j).ball()) * share));
      moments.set(i, j, moment);
      moments.set(j, i, moment);
    }
  }
  return moments;
}

/// Each column times its denominator is integers of at most `bits` bits.
struct Denominators {
  std::vector<Rational> of_column;
  long bits = 0;
};

/// Powers of 2, from the lowest bit that any entry of a column has.
Denominators binary_denominators(const Columns& columns) {
  std::vector<int> lowest(columns.indices.size());
  double largest = 1;
  for (std::size_t row = 0; row < columns.samples.rows(); ++row) {
    const double* entries = &columns.samples.doubles()[row * columns.samples.columns()];
    for (std::size_t i = 0; i < lowest.size(); ++i) {
      lowest[i] = std::min(lowest[i], DoubleParts(entries[columns.indices[i]]).lowest_bit());
      largest = std::max(largest, std::abs(entries[columns.indices[i]]));
    }
  }
  Denominators result;
  for (const int exponent : lowest) {
    result.of_column.push_back(ldexp(Rational(1), -exponent));
    result.bits = std::max<long>(result.bits, std::ilogb(largest) + 1 - exponent);
  }
  return result;
}

/// Nothing if they are too long.
std::optional<Denominators> denominators_of(const Columns& columns) {
  if (columns.samples.is_binary64()) return binary_denominators(columns);
  Denominators result{std::vector<Rational>(columns.indices.size(), 1)};
  long longest = 0;
  for (std::size_t row = 0; row < columns.samples.rows(); ++row) {
    check_interrupt();
    for (std::size_t i = 0; i < columns.indices.size(); ++i) {
      const Rational entry = columns.samples(row, columns.indices[i]);
      fmpz* const common = fmpq_numref(result.of_column[i].get());
      fmpz_lcm(common, common, fmpq_denref(entry.get()));
      longest = std::max(longest, entry.height_bits());
      result.bits = std::max(result.bits, longest + result.of_column[i].height_bits());
    }
    if (result.bits > most_exact_bits) return std::nullopt;
  }
  return result;
}

/// A moment times m^2 and its columns' denominators is an integer, which a narrow enough ball identifies.
std::optional<Array> exact_moments(const Columns& a, const Columns& b, Centring centring) {
  const std::optional<Denominators> left = denominators_of(a);
  const std::optional<Denominators> right = &a == &b ? left : denominators_of(b);
  if (!left || !right) return std::nullopt;
  const std::size_t count = a.samples.rows();
  const int bits = static_cast<int>(left->bits + right->bits + 3 * std::bit_width(count) + 16);
  constexpr double budget = 1e12;  // products of words: some tens of seconds
  const double words = bits / 64.0;
  if (static_cast<double>(count * a.indices.size() * b.indices.size()) * words * words > budget) return std::nullopt;

  const BallMatrix moments = enclose_moments(a, b, centring, bits);
  std::vector<Rational> entries;
  for (std::size_t i = 0; i < moments.rows(); ++i) {
    check_interrupt();
    for (std::size_t j = 0; j < moments.columns(); ++j) {
      const Rational scale = Rational(count) * count * left->of_column[i] * right->of_column[j];
      Rational integer;
      const Ball scaled = moments.ball(i, j, bits) * Ball(scale, bits);
      if (arb_get_unique_fmpz(fmpq_numref(integer.get()), scaled.get()) == 0) return std::nullopt;
      entries.push_back(integer / scale);
    }
  }
  return Array(std::move(entries), moments.columns());
}

/// A column is dead if it is constant, or without centring if it is zero.
std::vector<bool> live_columns(const Array& samples, Centring centring) {
  const std::size_t width = samples.columns();
  std::vector<bool> is_live(width);
  std::size_t live_count = 0;
  const auto scan = [&](const auto& entries) {
    for (std::size_t first = 0; first < samples.size() && live_count < width; first += width) {
      for (std::size_t j = 0; j < width; ++j) {
        if (is_live[j]) continue;
        is_live[j] = centring == Centring::none ? entries[first + j] != 0 : entries[first + j] != entries[j];
        live_count += is_live[j] ? 1 : 0;
      }
    }
  };
  samples.is_binary64() ? scan(samples.doubles()) : scan(samples);
  return is_live;
}

class FeatureSource final : public DenseSource {
 public:
  FeatureSource(Facts facts, const Array& samples, Centring centring)
      : DenseSource(std::move(facts)), columns_{samples, live()}, centring_(centring) {}

  [[nodiscard]] const char* option() const override { return "`features`"; }
  [[nodiscard]] const Array* features() const override { return &columns_.samples; }
  [[nodiscard]] Centring centring() const override { return centring_; }

  [[nodiscard]] ScaledMatrix rounded() const override {
    return fast_entries() ? ScaledMatrix::of(*fast_entries()) : DenseSource::rounded();
  }

  /// Centring cancels where a mean is far above its spread, which more bits repair.
  [[nodiscard]] BallMatrix enclose(int bits) const override {
    constexpr long usual_loss = 16;  // from the largest entries down to the variances
    for (long extra = usual_loss;; extra *= 4) {
      BallMatrix moments = enclose_moments(columns_, columns_, centring_, static_cast<int>(bits + extra));
      if (has_bits(moments, bits - 4) || extra > 4 * (usual_loss + input_bits())) return moments;
    }
  }

 private:
  /// The first two stages share one sum over the samples.
  [[nodiscard]] std::shared_ptr<const FastMatrix> fast_entries() const override {
    return fast_.get(0, [&] { return if_suited([&] { return fast_moments(columns_, centring_); }); });
  }

  [[nodiscard]] std::optional<Array> compute_exact() const override {
    return exact_moments(columns_, columns_, centring_);
  }

  Columns columns_;
  Centring centring_;
  Memo<std::shared_ptr<const FastMatrix>> fast_;
};

}  // namespace

std::shared_ptr<const DenseSource> make_feature_source(const Array& features, Centring centring) {
  const FloatingPointGuard guard;
  if (features.empty()) throw InputError("`features` holds no samples");
  const bool is_centred = centring == Centring::subtract_mean;
  DenseSource::Facts facts{.is_live = live_columns(features, centring),
                           .input_bits = 2 * height_bits(features),
                           .sample_rank = features.rows() - (is_centred ? 1 : 0)};
  facts.notes.push_back(fmt::format(
      "Omega = X^T X / {} for the {} features X. {}", features.rows(), features.columns(),
      is_centred ? "Features and labels were centred, exactly; `no_center` prevents that." : "Nothing was centred."));
  return std::make_shared<FeatureSource>(std::move(facts), features, centring);
}

RealMatrix label_moments(const Array& features, const Array& labels, Centring centring) {
  const FloatingPointGuard guard;
  if (features.is_binary64() && labels.is_binary64()) {
    const Rational count = features.rows();
    const Rational mean = centring == Centring::none ? Rational() : label_sums(labels, labels).front().plain / count;
    std::vector<Rational> moments;
    for (const auto& [plain, weighted] : label_sums(features, labels))
      moments.push_back((weighted - mean * plain) / count);
    return Array(std::move(moments));
  }
  const Columns a = all_columns(features);
  const Columns b = all_columns(labels);
  if (std::optional<Array> exact = exact_moments(a, b, centring)) return std::move(*exact);
  return RealMatrix::computed(features.columns(), 1,
                              [=](int bits) { return enclose_moments(a, b, centring, bits).entries(); });
}

}  // namespace rmtcert::detail
