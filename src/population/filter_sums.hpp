// Sums over the entries of a spectrum in the fast arithmetic, and the kappa equation in terms of them.
#pragma once

#include <type_traits>

#include "numeric/fast/planar.hpp"
#include "numeric/fast/value.hpp"

namespace rmtcert::detail::fast {

/// A list of numbers: exact doubles if `low` is null, and absent if `high` is.
struct Column {
  const double* high = nullptr;
  const double* low = nullptr;
  const double* radius = nullptr;

  [[nodiscard]] RMTCERT_INLINE Column from(std::size_t entry) const {
    return low == nullptr ? Column{high + entry} : Column{high + entry, low + entry, radius + entry};
  }
  [[nodiscard]] FastValue operator[](std::size_t entry) const {
    return low == nullptr ? FastValue::exactly(high[entry]) : FastValue{high[entry], low[entry], radius[entry]};
  }
};

/// A spectrum with a positive eigenvalue. That of a matrix may have negative ones, and then its rank claims nothing.
struct SpectrumNumbers {
  std::size_t size = 0;
  Column eigenvalues;
  Column multiplicities;
  FastValue dimension;
  FastValue rank;
  double least = 0;  ///< about the least positive eigenvalue
  double greatest = 0;
  double mass = 0;  ///< about the trace, or more
  /// The real kappa above this are right of every pole, and the sums hold there.
  FastValue pole;
};

/// Sums that are taken in one pass.
template <class First, class Second>
struct Both {
  First first;
  Second second;

  RMTCERT_INLINE friend Both operator+(const Both& a, const Both& b) {
    return {a.first + b.first, a.second + b.second};
  }
  template <class R>
  RMTCERT_INLINE friend Both operator*(const Both& a, const R& b) {
    return {a.first * b, a.second * b};
  }
  template <class F>
  RMTCERT_INLINE friend Both componentwise(F f, const Both& a, const Both& b) {
    return {componentwise(f, a.first, b.first), componentwise(f, a.second, b.second)};
  }
};

/// For a short list the lanes hold different points. For a long one they share one point, and divide the entries.
/// Needs: in that case, the same arguments in every lane. Loading `points_at_once` rows gives each lane the same point,
///        and only a sum mixes lanes, so that they stay the same to the bit.
template <class V>
class SpectrumSums {
 public:
  explicit SpectrumSums(const SpectrumNumbers& numbers) : numbers_(numbers), size_(numbers.size) {}

  [[nodiscard]] std::size_t points_at_once() const { return numbers_.size < least_divided ? width<V> : 1; }

  /// The sums over the first `count` entries alone.
  [[nodiscard]] SpectrumSums first(std::size_t count) const {
    SpectrumSums part = *this;
    part.size_ = count;
    return part;
  }

  /// The sum of multiplicity times `term(read)`, where `read(column)` gives a column's entry as an R.
  template <class R, class Term>
  [[nodiscard]] RMTCERT_INLINE auto sum(Term term) const {
    const std::size_t stride = width<V> / points_at_once();
    const auto term_at = [&](std::size_t entry) __attribute__((always_inline)) {
      const auto read = [&](const Column& column) __attribute__((always_inline)) {
        return as<R>(
            column, [&](const double* list) __attribute__((always_inline)) { return load(list, entry, stride); });
      };
      auto value = term(read);
      if (numbers_.multiplicities.high != nullptr) value = value * read(numbers_.multiplicities);
      if (entry + stride <= size_) return value;
      const V index = generate<V>([&](std::size_t i) { return static_cast<double>(entry + i); });
      return select(index < static_cast<double>(size_), value, decltype(value){});
    };
    decltype(term_at(0)) total{};
    for (std::size_t first = 0; first < size_; first += block) {
      decltype(total) part{};
      const std::size_t end = first + block < size_ ? first + block : size_;
      for (std::size_t entry = first; entry < end; entry += stride) part = part + term_at(entry);
      total = first == 0 ? part : total + part;
    }
    return stride > 1 ? sum_of_lanes<V>(total) : total;
  }

  /// For a real or a complex ball.
  template <class B>
  [[nodiscard]] B df1(const B& kappa) const {
    return sum<RealOf<B>>([&](auto read)
                              __attribute__((always_inline)) { return share(read(numbers_.eigenvalues), kappa); });
  }

  /// gamma(kappa) = kappa (1 - df1 / n).
  template <class B>
  [[nodiscard]] B gamma(const B& kappa, const RealOf<B>& n) const {
    return kappa * (RealOf<B>(1.0) - inverse(n) * df1(kappa));
  }

  /// Its derivative, 1 - df2 / n.
  template <class B>
  [[nodiscard]] B slope(const B& kappa, const RealOf<B>& n) const {
    using R = RealOf<B>;
    return R(1.0) - inverse(n) * sum<R>([&](auto read) __attribute__((always_inline)) {
                      const B t = share(read(numbers_.eigenvalues), kappa);
                      return t * t;
                    });
  }

  /// Estimates of df1 and df2.
  template <class T>
  [[nodiscard]] Both<T, T> estimate(const T& kappa) const {
    return sum<V>([&](auto read) __attribute__((always_inline)) {
      const T t = share(read(numbers_.eigenvalues), kappa);
      return Both<T, T>{t, t * t};
    });
  }

 private:
  /// From this length on, the sum over the lanes and the repeated work on a point cost less than a fifth of a pass.
  static constexpr std::size_t least_divided = 256;
  /// The radius of a sum grows with the square of its length, so long ones are taken in blocks. A multiple of 4.
  static constexpr std::size_t block = 1024;

  template <class R, class T>
  RMTCERT_INLINE static T share(const R& eigenvalue, const T& kappa) {
    return eigenvalue / (eigenvalue + kappa);
  }

  [[nodiscard]] RMTCERT_INLINE V load(const double* list, std::size_t entry, std::size_t stride) const {
    if constexpr (width < V >> 1) {
      if (stride > 1 && entry + stride <= size_) return V::load(list + entry);
      if (stride > 1) return generate<V>([&](std::size_t i) { return list[entry + i < size_ ? entry + i : entry]; });
    }
    return list[entry];
  }

  template <class R, class Load>
  RMTCERT_INLINE static R as(const Column& column, Load load) {
    if constexpr (!std::is_same_v<R, V>) {
      if (column.low != nullptr) {
        const FastBall<V> ball(load(column.high), load(column.low), load(column.radius));
        if constexpr (std::is_same_v<R, FastBall<V>>) {
          return ball;
        } else {
          return rough(ball);
        }
      }
    }
    return R(load(column.high));
  }

  const SpectrumNumbers& numbers_;
  std::size_t size_;
};

}  // namespace rmtcert::detail::fast
