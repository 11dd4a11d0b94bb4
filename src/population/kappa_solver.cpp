#include "rmtcert/population/kappa_solver.hpp"

#include "population/kappa_search.hpp"
#include "rmtcert/numeric/multiprecision.hpp"

namespace rmtcert {
namespace {

using detail::Tangent;

/// A sum that keeps its rounding errors (Knuth's two-sum), so that its error does not grow with its length.
template <class T>
class CompensatedSum {
 public:
  void add(const T& term) {
    const T next = sum_ + term;
    const T added = next - sum_;
    error_ += (sum_ - (next - added)) + (term - added);
    sum_ = next;
  }
  [[nodiscard]] T value() const { return sum_ + error_; }

 private:
  T sum_ = 0;
  T error_ = 0;
};

template <class T>
bool is_size(const T& x) {
  return x >= 0 && x <= std::numeric_limits<T>::max();
}

template <class T>
T multiplicity(const KappaParameters<T>& parameters, std::size_t entry) {
  return parameters.multiplicities.empty() ? T(1) : parameters.multiplicities[entry];
}

template <class T>
bool is_valid(const KappaParameters<T>& parameters) {
  const auto& [eigenvalues, multiplicities, n, gamma] = parameters;
  return is_size(n) && n > 0 && is_size(gamma) && std::all_of(eigenvalues.begin(), eigenvalues.end(), is_size<T>) &&
         (multiplicities.empty() || multiplicities.size() == eigenvalues.size()) &&
         std::all_of(multiplicities.begin(), multiplicities.end(), is_size<T>);
}

/// n h and n kappa h'. An eigenvalue above kappa counts as 1 less a small part, and one below as a small part.
/// The whole parts are summed apart, so that the rounding error of h is a few ulps of kappa h' or of h itself.
/// Only quotients of at most 1 are formed, so nothing overflows.
template <class T>
Tangent<T> tangent_at(const KappaParameters<T>& parameters, const T& kappa) {
  const T ridge_share = parameters.n * (parameters.gamma / kappa);
  CompensatedSum<T> whole;
  CompensatedSum<T> parts;
  CompensatedSum<T> slope;
  whole.add(parameters.n);
  parts.add(-ridge_share);
  slope.add(ridge_share);
  for (std::size_t entry = 0; entry < parameters.eigenvalues.size(); ++entry) {
    const T& eigenvalue = parameters.eigenvalues[entry];
    const T copies = multiplicity(parameters, entry);
    const bool is_above = eigenvalue > kappa;
    const T quotient = is_above ? kappa / eigenvalue : eigenvalue / kappa;
    const T part = copies * quotient / (1 + quotient);
    if (is_above) whole.add(-copies);
    parts.add(is_above ? part : -part);
    slope.add(part / (1 + quotient));
  }
  return {whole.value() + parts.value(), slope.value()};
}

template <class T>
struct Extent {
  T least = std::numeric_limits<T>::max();  ///< of the positive eigenvalues
  T greatest = 0;
  T surplus;  ///< rank - n
};

template <class T>
Extent<T> extent_of(const KappaParameters<T>& parameters) {
  Extent<T> extent{};
  CompensatedSum<T> surplus;
  surplus.add(-parameters.n);
  for (std::size_t entry = 0; entry < parameters.eigenvalues.size(); ++entry) {
    const T& eigenvalue = parameters.eigenvalues[entry];
    if (eigenvalue == 0) continue;
    surplus.add(multiplicity(parameters, entry));
    extent.least = std::min(extent.least, eigenvalue);
    extent.greatest = std::max(extent.greatest, eigenvalue);
  }
  extent.surplus = surplus.value();
  return extent;
}

}  // namespace

template <class T>
Solution<T> solve_kappa(const KappaParameters<T>& parameters) {
  using std::abs;
  using std::sqrt;
  using Limits = std::numeric_limits<T>;
  if (!is_valid(parameters)) return {Limits::quiet_NaN(), Stop::invalid_input};
  const Extent<T> extent = extent_of(parameters);
  if (!is_size<T>(abs(extent.surplus))) return {Limits::quiet_NaN(), Stop::out_of_range};
  if (extent.greatest == 0 || (parameters.gamma == 0 && extent.surplus <= 0))
    return {parameters.gamma, Stop::converged};

  // The root lies between its values for the least and the greatest eigenvalue repeated; factors of 2 cover rounding.
  const T excess = extent.surplus / parameters.n;
  T upper = 2 * (parameters.gamma + extent.greatest * (std::max(excess, T(0)) + 1));
  T lower = parameters.gamma;
  if (const T floor = extent.least * excess / 2; is_size(floor)) lower = std::max(lower, floor);
  if (!is_size(upper)) {
    upper = Limits::max();
    if (tangent_at(parameters, upper).value < 0) return {Limits::infinity(), Stop::out_of_range};
  }
  if (lower == 0) {
    lower = std::is_floating_point_v<T> ? Limits::denorm_min() : Limits::min();
    if (tangent_at(parameters, lower).value > 0) return {T(0), Stop::out_of_range};
  }
  const T tolerance = sqrt(ScalarTraits<T>::epsilon()) / 2;
  return detail::search_kappa(lower, upper, tolerance, [&](const T& kappa) { return tangent_at(parameters, kappa); });
}

template Solution<float> solve_kappa(const KappaParameters<float>&);
template Solution<double> solve_kappa(const KappaParameters<double>&);
template Solution<long double> solve_kappa(const KappaParameters<long double>&);
template Solution<Float50> solve_kappa(const KappaParameters<Float50>&);
template Solution<Mpfr> solve_kappa(const KappaParameters<Mpfr>&);

}  // namespace rmtcert
