// A law's quantities in the fast arithmetic. Each function writes the fields that it proves, and leaves the others.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "laws/filter/batch.hpp"
#include "rmtcert/numeric/rational.hpp"

namespace rmtcert {
class Spectrum;
struct Shape;
}  // namespace rmtcert

namespace rmtcert::detail {

class QuarticData;
class FilterFamily;

/// The parameters of a law on which its exact values rest. Each law reads its own.
struct ExactNumbers {
  Rational chi, psi, n, p;
  bool is_rational = false;  ///< the moments are
};

/// A law and a height, which a sweep changes. Each change needs values that the law's constructor accepts.
struct LawSetting {
  fast::LawNumbers numbers;
  ExactNumbers exact;

  void set_shape(const Shape& shape);
  void set_constants(const Rational& eta, const Rational& zeta);
  void set_samples(const Rational& n);
};

/// For a law on [0, inf), or for one such law at each point. Callers hold a FloatingPointGuard.
class LawFilter {
 public:
  using Points = std::span<const FastValue>;
  using Fields = std::span<FastValue>;
  using Function = void (LawFilter::*)(Points, Fields) const;

  [[nodiscard]] static LawFilter of_quartic(const QuarticData& data,
                                            fast::Instructions instructions = fast::Instructions::best);
  [[nodiscard]] static LawFilter of_covariance(const Spectrum& population, const Rational& n,
                                               fast::Instructions instructions = fast::Instructions::best);

  /// The same law at x + i imag. Only `density` and `stieltjes` may be asked of it.
  [[nodiscard]] LawFilter at_height(const Rational& imag) const;
  /// That of the first point.
  [[nodiscard]] LawSetting setting() const { return {numbers_.front(), exact_.front()}; }
  /// The filter whose k-th point has the k-th of these, which are changed copies of `setting`.
  [[nodiscard]] LawFilter swept(std::vector<LawSetting> settings) const;
  /// The equation's unknown at x + i height, for height > 0. It is trusted for nothing, and may be NaN.
  [[nodiscard]] fast::Planar<double> estimate_root(double x, double height) const;

  void density(Points x, Fields fields) const;
  void stieltjes(Points x, Fields fields) const;
  void logpdf(Points x, Fields fields) const;
  void cdf(Points x, Fields fields) const;
  void sf(Points x, Fields fields) const;
  void quantile(Points probabilities, Fields fields) const;
  void isf(Points probabilities, Fields fields) const;
  void logdet(Points gamma, Fields fields) const;
  void moments(Points orders, Fields fields) const;
  /// The points are numbers of rows, of which there is one.
  void variance(Points rows, Fields fields) const;
  // These two are for a covariance.
  void spike(Points spikes, Fields fields) const;
  void shrinkage(Points x, Fields fields) const;

 private:
  LawFilter(std::shared_ptr<const FilterFamily> family, std::vector<fast::LawNumbers> numbers,
            std::vector<ExactNumbers> exact)
      : family_(std::move(family)), numbers_(std::move(numbers)), exact_(std::move(exact)) {}

  /// The place in `numbers_` and `exact_` of a point's law.
  [[nodiscard]] std::size_t law_of(std::size_t row) const { return numbers_.size() == 1 ? 0 : row; }
  /// The filter for a list of some of the points.
  [[nodiscard]] LawFilter for_rows(std::span<const std::size_t> rows) const;
  /// The cdf and the density at each point.
  [[nodiscard]] std::vector<FastValue> distribution(Points x) const;
  /// Finds the roots, and calls the kernel.
  void run(fast::LawTask task, Points x, Fields fields) const;
  void call_kernel(fast::LawTask task, Points x, std::span<fast::Planar<double>> roots, Fields fields) const;
  void moments_of(std::size_t law, Points orders, Fields fields) const;

  std::shared_ptr<const FilterFamily> family_;
  // Either one for all the points, or one for each.
  std::vector<fast::LawNumbers> numbers_;
  std::vector<ExactNumbers> exact_;
};

}  // namespace rmtcert::detail
