// The study of `rmtcert verify`, on your own solvers: their digits over the whole domain, against proved values.
//
//     const Report report = verify(my_density, law.density_quantity());
//     report.save("report.html");
//     RMTCERT_CHECK(report);
#pragma once

#include <complex>
#include <concepts>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "rmtcert/check/check.hpp"
#include "rmtcert/testing/predicates.hpp"

namespace rmtcert::testing {

/// A function under test. It takes nothing, `(x)`, `(n, gamma)` or, for a Stieltjes transform, a
/// `std::complex<double>`. It returns a double, a float, a complex number, or a `std::vector<double>` of fields. It may
/// throw.
class Solver {
 public:
  template <class Function>
  Solver(std::string title, Function function) : name(std::move(title)) {
    if constexpr (std::invocable<Function&, double, double>) {
      wrap(2, [function](std::span<const double> at, double) mutable { return function(at[0], at[1]); });
    } else if constexpr (std::invocable<Function&>) {
      wrap(0, [function](std::span<const double>, double) mutable { return function(); });
    } else if constexpr (std::convertible_to<std::invoke_result_t<Function&, double>, double>) {
      wrap(1, [function](std::span<const double> at, double) mutable { return function(at[0]); });
    } else if constexpr (std::invocable<Function&, std::complex<double>>) {
      wrap(1,
           [function](std::span<const double> at, double imag) mutable { return function(std::complex(at[0], imag)); });
      takes_complex = true;
    } else {
      wrap(1, [function](std::span<const double> at, double) mutable { return function(at[0]); });
    }
  }

  std::string name;
  std::function<std::vector<double>(std::span<const double> point, double imag)> call;
  std::size_t arguments = 0;
  bool takes_complex = false;  ///< otherwise it is tried on the real axis only
  bool returns_float = false;

 private:
  template <class Call>
  void wrap(std::size_t count, Call inner) {
    using Returned = std::invoke_result_t<Call&, std::span<const double>, double>;
    arguments = count;
    returns_float = std::same_as<Returned, float>;
    call = [inner](std::span<const double> point, double imag) mutable -> std::vector<double> {
      const auto result = inner(point, imag);
      if constexpr (std::convertible_to<Returned, double>) {
        return {static_cast<double>(result)};
      } else if constexpr (std::convertible_to<Returned, std::complex<double>>) {
        return {result.real(), result.imag()};
      } else {
        return {result.begin(), result.end()};
      }
    };
  }
};

struct VerifyOptions {
  /// By default ten digits, unless moving the inputs by 100 ulps explains the error.
  Tolerance tolerance = {.moved_ulps = 100, .move = Move::all};
  /// What the solvers return. By default the field that has the quantity's name, or else all of them.
  std::vector<std::string> fields = {};
  /// A Quantity does not know its model's numbers. Without them only the point moves.
  ModelParameters parameters = {};
};

/// One solver at one probe.
struct ProbeResult {
  std::string solver;
  std::vector<double> point;  ///< for a Stieltjes transform off the axis, (imag, x)
  std::string region;
  Verdict verdict = Verdict::undecided;
  double correct_digits = 0;
  double conditioning_limit = 0;  ///< the digits that are left when one input moves by one ulp
  std::string error;              ///< what the solver threw
};

/// Its message has the findings and the worst cases.
struct Report : Outcome {
  std::vector<ProbeResult> rows;
  std::string html;  ///< one page, which needs no other file
  std::string svg;   ///< its main figure

  /// Writes the figure if the name ends in .svg, and the page if in .html. Throws InputError otherwise, or on failure.
  void save(const std::filesystem::path& path) const;
};

/// Calls each solver at every probe, on this thread. If all return float, they are given floats. Throws InputError if a
/// solver does not have the quantity's shape.
[[nodiscard]] Report verify(const std::vector<Solver>& solvers, const Quantity& quantity,
                            const VerifyOptions& options = {});

template <class Function>
requires(!std::convertible_to<Function, std::vector<Solver>>) [[nodiscard]] Report
    verify(Function function, const Quantity& quantity, const VerifyOptions& options = {}) {
  return verify(std::vector{Solver("solver", std::move(function))}, quantity, options);
}

}  // namespace rmtcert::testing
