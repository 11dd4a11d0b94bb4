#include "verify/own_solvers.hpp"

#include <algorithm>
#include <cmath>

#include "rmtcert/laws/dyson_solver.hpp"
#include "rmtcert/laws/quartic_solver.hpp"
#include "rmtcert/numeric/multiprecision.hpp"
#include "rmtcert/population/kappa_solver.hpp"

namespace rmtcert::verify {
namespace {

constexpr int mpfr_bits = 200;

/// The exact value of a finite number, taken off sixteen bits at a time.
template <class T>
Rational to_rational(const T& x) {
  using std::frexp, std::ldexp;
  constexpr int chunk_bits = 16;
  int exponent = 0;
  Rational mantissa;
  for (T rest = frexp(x, &exponent); rest != 0; exponent -= chunk_bits) {
    rest = ldexp(rest, chunk_bits);
    const auto chunk = static_cast<long>(rest);
    rest -= static_cast<T>(chunk);
    mantissa = rmtcert::ldexp(std::move(mantissa), chunk_bits) + chunk;
  }
  return rmtcert::ldexp(std::move(mantissa), exponent);
}

template <class T>
Answer answer_of(std::initializer_list<T> fields, Stop stop) {
  using std::isfinite;
  Answer answer{.converged = stop == Stop::converged};
  for (const T& field : fields) {
    if (!isfinite(field) || stop == Stop::invalid_input) return {.converged = false};
    answer.fields.push_back(to_rational(field));
  }
  return answer;
}

/// Only float is narrower than the inputs. It takes the nearest to each, unless that is out of its range.
template <class T>
bool holds_inputs(const Subject& subject, std::span<const double> point) {
  const auto holds = [](std::span<const double> values) {
    return !std::is_same_v<T, float> || std::all_of(values.begin(), values.end(), [](double value) {
      return value == 0 || (std::abs(value) >= std::numeric_limits<float>::min() &&
                            std::abs(value) <= std::numeric_limits<float>::max());
    });
  };
  return holds(point) && std::all_of(subject.parameters.begin(), subject.parameters.end(),
                                     [&](const Parameter& parameter) { return holds(parameter.values); });
}

template <class Parameters, class T>
Parameters four_numbers(const Subject& subject) {
  return {T(subject.number(0)), T(subject.number(1)), T(subject.number(2)), T(subject.number(3))};
}

struct DysonSolver {
  template <class T>
  static Answer run(const Subject& subject, std::span<const double> point) {
    const auto solution = solve_dyson<T>(four_numbers<DysonParameters<T>, T>(subject), Complex<T>(T(point[0])));
    return answer_of<T>({solution.answer.stieltjes.real(), solution.answer.stieltjes.imag()}, solution.stop);
  }
};

struct QuarticSolver {
  template <class T>
  static Answer run(const Subject& subject, std::span<const double> point) {
    const auto solution = solve_quartic<T>(four_numbers<QuarticParameters<T>, T>(subject), Complex<T>(T(point[0])));
    return answer_of<T>({solution.answer.real(), solution.answer.imag()}, solution.stop);
  }
};

struct KappaSolver {
  template <class T>
  static Answer run(const Subject& subject, std::span<const double> point) {
    const std::vector<T> eigenvalues(subject.parameters[0].values.begin(), subject.parameters[0].values.end());
    const auto solution = solve_kappa<T>({eigenvalues, {}, T(point[0]), T(point[1])});
    return answer_of<T>({solution.answer}, solution.stop);
  }
};

template <class Solver, class T>
Method method_in(const std::string& type) {
  const MpfrPrecision precision(mpfr_bits);
  const int bits = ScalarTraits<T>::bits();
  const auto run = [](const Subject& subject, std::size_t index) -> std::optional<Answer> {
    const std::vector<double> point = subject.cases[index].doubles();
    if (!holds_inputs<T>(subject, point)) return std::nullopt;
    const MpfrPrecision in_this_thread(mpfr_bits);
    return Solver::template run<T>(subject, point);
  };
  return {"rmtcert in " + type,
          "The library's own solver, as it runs before any proof, with " + std::to_string(bits) + " bits.", run,
          Method::Origin::ours, bits};
}

template <class Solver>
std::vector<Method> in_every_type() {
  return {method_in<Solver, double>("double"), method_in<Solver, float>("float"),
          method_in<Solver, long double>("long double"), method_in<Solver, Float50>("cpp_bin_float_50"),
          method_in<Solver, Mpfr>("mpfr_float")};
}

}  // namespace

std::vector<Method> own_dyson_solvers() { return in_every_type<DysonSolver>(); }
std::vector<Method> own_quartic_solvers() { return in_every_type<QuarticSolver>(); }
std::vector<Method> own_kappa_solvers() { return in_every_type<KappaSolver>(); }

}  // namespace rmtcert::verify
