// A spectrum as the fast kernels read it.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <vector>

#include "numeric/memo.hpp"
#include "population/filter_sums.hpp"
#include "rmtcert/population/spectrum.hpp"

namespace rmtcert::detail {

/// Owns a fast::Column. An array of doubles is shared, not copied.
class FastList {
 public:
  FastList() = default;
  explicit FastList(const Array& array);
  explicit FastList(const std::vector<FastValue>& entries)
      : FastList(entries.size(), [&](std::size_t entry) { return entries[entry]; }) {}
  FastList(std::size_t size, const std::function<FastValue(std::size_t)>& entry);

  [[nodiscard]] fast::Column column() const;

 private:
  Array doubles_;
  std::vector<double> high_, low_, radius_;
};

/// j^-exponent, for j from 1 to `size`.
[[nodiscard]] std::vector<FastValue> fast_power_law(std::size_t size, const Rational& exponent);

/// Calls `work(first, size)` on all threads, for parts of the points that are short enough to answer an interrupt.
void in_parts(std::size_t entries, std::size_t points, const std::function<void(std::size_t, std::size_t)>& work);

/// Nothing is converted until it is needed. Safe on several threads.
class FastSpectrum {
 public:
  explicit FastSpectrum(Spectrum spectrum) : spectrum_(std::move(spectrum)) {}

  [[nodiscard]] const Spectrum& spectrum() const { return spectrum_; }
  /// Whether a kernel is to take this many further points. It takes none if an eigenvalue is negative or none is
  /// positive. It pays for a long list at each point, where ball arithmetic pays once, so it takes only so many.
  [[nodiscard]] bool takes(std::size_t points) const;
  /// Only once it has taken some.
  [[nodiscard]] const fast::SpectrumNumbers& numbers() const;
  void in_parts(std::size_t points, const std::function<void(std::size_t, std::size_t)>& work) const {
    detail::in_parts(spectrum_.size(), points, work);
  }

 private:
  struct Lists {
    FastList eigenvalues;
    FastList multiplicities;
    fast::SpectrumNumbers numbers;
  };

  Spectrum spectrum_;
  Memo<std::unique_ptr<const Lists>> lists_;
  mutable std::atomic<std::size_t> offered_ = 0;  ///< points so far
};

}  // namespace rmtcert::detail
