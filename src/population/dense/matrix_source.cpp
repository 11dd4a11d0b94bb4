// A covariance given entry by entry. Omega is the symmetric part of what was given.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "numeric/floating_point_guard.hpp"
#include "numeric/supervision.hpp"
#include "population/dense/source.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

constexpr const char* covariance_option = "`covariance`";

/// Calls visit(i, j) for j <= i, in tiles, so that an entry and its mirror image are both in the cache.
template <class Visit>
void for_lower_triangle(std::size_t size, Visit visit) {
  constexpr std::size_t tile = 16;
  for (std::size_t top = 0; top < size; top += tile) {
    check_interrupt();
    for (std::size_t left = 0; left <= top; left += tile) {
      for (std::size_t i = top; i < std::min(top + tile, size); ++i) {
        for (std::size_t j = left; j < std::min(left + tile, i + 1); ++j) visit(i, j);
      }
    }
  }
}

double largest_of(std::span<const double> entries) {
  double largest = 0;
  for (const double entry : entries) largest = std::max(largest, std::abs(entry));
  return largest;
}

/// The midpoints in units of the largest, as doubles: estimates.
template <class Entry>
std::vector<double> normalised(std::size_t count, Entry entry) {
  Ball largest;
  for (std::size_t k = 0; k < count; ++k) {
    const Ball size = abs(entry(k).midpoint());
    if (is_less(largest, size) == Truth::yes) largest = size;
  }
  std::vector<double> entries(count);
  for (std::size_t k = 0; k < count && !largest.is_zero(); ++k) entries[k] = (entry(k) / largest).approximate();
  return entries;
}

/// Rounding may be that of single precision, or of a few printed digits.
double measure_asymmetry(std::span<const double> entries, std::size_t size, const char* option) {
  constexpr double of_variances = 1e-4;  // four or five printed digits
  constexpr double of_largest = 1e-6;    // a few roundings in single precision
  const double largest = largest_of(entries);
  double worst = 0;
  for_lower_triangle(size, [&](std::size_t i, std::size_t j) {
    if (entries[i * size + j] == entries[j * size + i]) return;
    const auto scaled = [&](std::size_t row, std::size_t column) { return entries[row * size + column] / largest; };
    const double difference = std::abs(scaled(i, j) - scaled(j, i));
    if (difference > of_variances * std::sqrt(std::abs(scaled(i, i) * scaled(j, j))) + of_largest) {
      throw InputError(
          fmt::format("{0} is not symmetric: entries ({1}, {2}) and ({2}, {1}) differ by {3:.2g} times the "
                      "largest entry, which is too much for rounding error",
                      option, j + 1, i + 1, difference));
    }
    worst = std::max(worst, difference);
  });
  return worst;
}

struct Pattern {
  std::vector<bool> is_live;
  bool is_symmetric = true;
  bool is_diagonal = true;
};

template <class IsZero, class IsEqual>
Pattern find_pattern(std::size_t size, IsZero is_zero, IsEqual is_equal) {
  std::vector<char> is_live(size);
  Pattern pattern;
  for_lower_triangle(size, [&](std::size_t i, std::size_t j) {
    if (is_zero(i * size + j) && is_zero(j * size + i)) return;
    is_live[i] = is_live[j] = 1;
    pattern.is_diagonal = pattern.is_diagonal && i == j;
    pattern.is_symmetric = pattern.is_symmetric && is_equal(i * size + j, j * size + i);
  });
  pattern.is_live.assign(is_live.begin(), is_live.end());
  return pattern;
}

Pattern pattern_of(const Array& matrix) {
  const auto of = [&](const auto& entries) {
    return find_pattern(
        matrix.rows(), [&](std::size_t k) { return entries[k] == 0; },
        [&](std::size_t k, std::size_t l) { return entries[k] == entries[l]; });
  };
  return matrix.is_binary64() ? of(matrix.doubles()) : of(matrix);
}

/// The symmetric part of these rows and columns.
template <class Entry>
BallMatrix symmetric_part(const std::vector<std::size_t>& live, std::size_t size, Entry entry) {
  BallMatrix matrix(live.size(), live.size());
  for_lower_triangle(live.size(), [&](std::size_t i, std::size_t j) {
    const Ball mean = ldexp(entry(live[i] * size + live[j]) + entry(live[j] * size + live[i]), -1);
    arb_set(matrix(i, j), mean.get());
    arb_set(matrix(j, i), mean.get());
  });
  return matrix;
}

class ExactSource final : public DenseSource {
 public:
  ExactSource(Facts facts, Array given, bool is_diagonal)
      : DenseSource(std::move(facts)), given_(std::move(given)), is_diagonal_(is_diagonal) {}

  [[nodiscard]] const char* option() const override { return covariance_option; }
  [[nodiscard]] std::optional<RealMatrix> given() const override { return given_; }

  [[nodiscard]] std::optional<Array> diagonal() const override {
    if (!is_diagonal_) return std::nullopt;
    std::vector<Rational> entries;
    for (std::size_t i = 0; i < size(); ++i) entries.push_back(given_(i, i));
    return Array(std::move(entries));
  }

  [[nodiscard]] BallMatrix enclose(int bits) const override {
    return symmetric_part(live(), size(), [&](std::size_t k) { return given_.enclose(k, bits); });
  }

  /// Doubles need no balls: scaling is exact but for underflow, and the mean rounds once, by at most 2^-53 of itself.
  [[nodiscard]] ScaledMatrix rounded() const override {
    const FloatingPointGuard guard;
    const std::span<const double> given = given_.doubles();
    const double largest = largest_of(given);
    constexpr double safe = 0x1p900;
    if (!(largest > 1 / safe && largest < safe)) return DenseSource::rounded();
    const std::size_t count = live().size();
    ScaledMatrix matrix{count, std::vector<double>(count * count), std::ilogb(largest) + 1};
    const double half_scale = std::ldexp(0.5, -static_cast<int>(matrix.exponent));
    double rounded_squares = 0;
    for_lower_triangle(count, [&](std::size_t i, std::size_t j) {
      const double below = given[live()[i] * size() + live()[j]];
      const double above = given[live()[j] * size() + live()[i]];
      const double mean = (below + above) * half_scale;
      matrix.entries[i * count + j] = matrix.entries[j * count + i] = mean;
      if (below != above) rounded_squares += 2 * mean * mean;
    });
    // The spare factor of 2 covers the rounding of this sum, and the last term every underflow.
    matrix.error = ldexp(sqrt(Ball::from_double(rounded_squares, Ball::default_bits)), -52) + ldexp(Ball(1), -400);
    return matrix;
  }

 private:
  [[nodiscard]] std::shared_ptr<const FastMatrix> fast_entries() const override {
    return if_suited([&] {
      const auto entry = [&](std::size_t row, std::size_t column) {
        const std::size_t index = live()[row] * size() + live()[column];
        return given_.is_binary64() ? FastValue::exactly(given_.doubles()[index]) : FastValue::of(given_[index]);
      };
      FastMatrix matrix(live().size(), live().size());
      for_lower_triangle(live().size(), [&](std::size_t i, std::size_t j) {
        const FastValue mean = FastValue::of((entry(i, j).ball() + entry(j, i).ball()) * fast::FastBall<double>(0.5));
        matrix.set(i, j, mean);
        matrix.set(j, i, mean);
      });
      return matrix;
    });
  }

  [[nodiscard]] std::optional<Array> compute_exact() const override {
    std::vector<Rational> entries;
    for (const std::size_t i : live()) {
      check_interrupt();
      for (const std::size_t j : live()) entries.push_back(ldexp(given_(i, j) + given_(j, i), -1));
    }
    return Array(std::move(entries), live().size());
  }

  Array given_;
  bool is_diagonal_;
};

class ComputedSource final : public DenseSource {
 public:
  ComputedSource(Facts facts, RealMatrix given, const std::vector<Ball>& first)
      : DenseSource(std::move(facts)), given_(std::move(given)), rounded_(ScaledMatrix::of(live_part(first))) {}

  [[nodiscard]] const char* option() const override { return "the covariance"; }
  [[nodiscard]] std::optional<RealMatrix> given() const override { return given_; }
  [[nodiscard]] BallMatrix enclose(int bits) const override { return live_part(given_.enclose(bits)); }
  [[nodiscard]] ScaledMatrix rounded() const override { return rounded_; }

 private:
  [[nodiscard]] std::optional<Array> compute_exact() const override { return std::nullopt; }
  [[nodiscard]] BallMatrix live_part(const std::vector<Ball>& entries) const {
    return symmetric_part(live(), size(), [&](std::size_t k) -> const Ball& { return entries[k]; });
  }

  RealMatrix given_;
  ScaledMatrix rounded_;
};

std::shared_ptr<const DenseSource> make_exact_source(const Array& matrix) {
  Pattern pattern = pattern_of(matrix);
  DenseSource::Facts facts{.is_live = std::move(pattern.is_live), .input_bits = height_bits(matrix)};
  if (!pattern.is_symmetric) {
    const double asymmetry = require_nearly_symmetric(matrix, covariance_option);
    facts.notes.push_back(fmt::format(
        "The covariance was symmetrised as (Omega + Omega^T) / 2: its asymmetry was {} of its largest entry.",
        asymmetry > 0 ? fmt::format("{:.1e}", asymmetry) : "under 1e-15"));
  }
  return std::make_shared<ExactSource>(std::move(facts), matrix, pattern.is_diagonal);
}

std::shared_ptr<const DenseSource> make_computed_source(const RealMatrix& matrix) {
  constexpr int most_bits = 2048;
  const auto is_finite = [](const Ball& entry) { return entry.is_finite(); };
  std::vector<Ball> entries = matrix.enclose(Ball::default_bits);
  for (int bits = 2 * Ball::default_bits; bits <= most_bits && !std::all_of(entries.begin(), entries.end(), is_finite);
       bits *= 2) {
    entries = matrix.enclose(bits);
  }
  Pattern pattern = find_pattern(
      matrix.rows(), [&](std::size_t k) { return entries[k].is_zero(); },
      [&](std::size_t k, std::size_t l) { return !(entries[k] - entries[l]).is_nonzero(); });
  DenseSource::Facts facts{.is_live = std::move(pattern.is_live)};
  if (!pattern.is_symmetric) {
    measure_asymmetry(normalised(entries.size(), [&](std::size_t k) { return entries[k]; }), matrix.rows(),
                      "the covariance");
    facts.notes.emplace_back("The covariance was symmetrised as (Omega + Omega^T) / 2.");
  }
  return std::make_shared<ComputedSource>(std::move(facts), matrix, entries);
}

}  // namespace

void require_square(const RealMatrix& matrix, const char* option) {
  if (matrix.rows() == matrix.columns()) return;
  throw InputError(fmt::format("{} must be a square matrix, but is {} x {}", option, matrix.rows(), matrix.columns()));
}

double require_nearly_symmetric(const Array& matrix, const char* option) {
  if (matrix.is_binary64()) return measure_asymmetry(matrix.doubles(), matrix.rows(), option);
  const auto entry = [&](std::size_t k) { return matrix.enclose(k, Ball::default_bits); };
  return measure_asymmetry(normalised(matrix.size(), entry), matrix.rows(), option);
}

std::shared_ptr<const DenseSource> make_matrix_source(const RealMatrix& matrix) {
  const FloatingPointGuard guard;
  require_square(matrix, covariance_option);
  return matrix.exact() != nullptr ? make_exact_source(*matrix.exact()) : make_computed_source(matrix);
}

}  // namespace rmtcert::detail
