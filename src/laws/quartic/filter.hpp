// Correctly rounded densities of the quartic's law in hardware arithmetic (docs/filter.md). A point outside the
// proved support has density 0. One inside starts from a table of roots, and goes through the kernel.
#pragma once

#include <complex>
#include <optional>
#include <span>
#include <vector>

#include "laws/law_model.hpp"
#include "laws/quartic/filter_kernel.hpp"
#include "laws/quartic/parameters.hpp"

namespace rmtcert::detail {

class QuarticFilter {
 public:
  using Kernel = void (*)(const FilterPolynomial&, FilterBatch&);

  /// Nothing if the parameters are outside the ranges of the error analysis.
  [[nodiscard]] static std::optional<QuarticFilter> make(const QuarticData& data, const Support& support);

  /// Writes each density that it proves, and leaves the rest. Needs the default floating-point environment.
  void run(std::span<const double> x, std::span<double> density,
           Kernel kernel = has_vector_kernel() ? run_vector_kernel : run_portable_kernel) const;

 private:
  /// A bulk within [left, right], with M at points that crowd towards its ends as M's square roots do.
  struct Table {
    double left;
    double right;
    std::vector<std::complex<double>> roots;

    [[nodiscard]] std::complex<double> interpolate(double x) const;
  };

  [[nodiscard]] std::complex<double> solve(double x) const;
  [[nodiscard]] Table tabulate(const Bulk& bulk) const;

  FilterPolynomial polynomial_{};
  QuarticEquation<double> equation_{};
  double eta_ = 1;
  double scale_ = 1;  ///< the power of two that takes x to s
  std::vector<Table> tables_;
};

}  // namespace rmtcert::detail
