// A program written against release 1. It must compile as it is, and print data/client_cpp.txt.
#include <cmath>
#include <iostream>
#include <numbers>
#include <rmtcert/rmtcert.hpp>
#include <rmtcert/testing/predicates.hpp>

using namespace rmtcert;

namespace {

template <class... Items>
void show(const Items&... items) {
  ((std::cout << items << ' '), ...);
  std::cout << '\n';
}

const Accuracy accuracy = Accuracy::digits(25);

void show_law(const Law& law) {
  show(law.density(1, accuracy), law.cdf(1, accuracy), law.quantile(0.75_q, accuracy), law.moment(3, accuracy));
  const auto [re, im] = law.stieltjes(1, 0.5_q, accuracy);
  show(re, im, law.logdet(1, accuracy), law.density(law.edge(2) - 1e-30_q));
  for (const auto& [left, right, mass] : law.edges(accuracy)) show(left, right, mass);
  for (const double y : law.density_quantity().evaluate_binary64(std::vector{0.5, 1.25})) show(y);
  for (const Quantity& quantity : {law.stieltjes_quantity(1), law.cdf_quantity(), law.quantile_quantity(),
                                   law.moments_quantity(), law.logdet_quantity()}) {
    show(quantity.name(), quantity.coordinates().at(0), quantity.fields().at(0),
         quantity.evaluate(std::vector<Rational>{1}).at(0));
  }
}

void show_ridge(const Ridge& ridge) {
  const auto [kappa, df1, df2] = ridge.kappa(3, 0.1_q, accuracy);
  const auto [same_kappa, error, train_error, bias, variance] = ridge.error(3, 0.1_q, accuracy);
  show(kappa, df1, df2, same_kappa, error, train_error, bias.has_value(), variance.has_value());
  const auto [gamma, best_kappa, best_error] = ridge.optimal(3, accuracy);
  show(gamma, best_kappa, best_error, ridge.resolvent(3, 0.1_q).at(0));
  show(ridge.error_quantity(Penalty::lambda).evaluate(std::vector<Rational>{3, 1}).at(1));
}

void show_checks() {
  const Quantity density = Quartic({.phi = 1, .psi = 1}, 1, 0).density_quantity();
  const std::vector<double> claimed{std::sqrt(3.0) / 2, 0.5, std::sqrt(1 / 3.0) / 2};
  const CheckResult result = check(density, {{Array{1, 2, 3}}, {ClaimedField::of("density", claimed)}});
  show(result.passed, to_string(result.verdict), result.count(Verdict::wrong), result.diagnoses.at(0).kind);
  const auto mine = [](double x) { return x > 0 && x < 4 ? std::sqrt((4 - x) / x) / (2 * std::numbers::pi) : 0.0; };
  show(testing::is_close(mine(1), density, {1}, testing::ulps(4)).passed, testing::hard_points(density).size(),
       testing::is_accurate(mine, density, testing::digits(10)).passed,
       testing::is_accurate([](double) { return 1.0; }, density, testing::digits(10)).passed);
}

}  // namespace

int main() {
  std::cout.precision(17);
  show_law(Quartic({.phi = 0.5_q, .psi = 2}, Activation("tanh").constants()));
  show_law(Dyson(Shape::of_dimensions(1, 3, 2), 2, 0.5_q));
  show_law(Covariance(Spectrum(Array{1, 10}, Array{60, 40}), 1000));

  const Array matrix(std::vector<Rational>{2, 1, 1, 3}, 2);
  show_ridge(Ridge(Spectrum::power_law(2, 3), TargetPower{Array{1, 0.5_q, 0.25_q}, 0.25_q}));
  show_ridge(Ridge(Spectrum(Array{4, 1}).clipped(), GeneralLabels{Array{1, 0.5_q}, 2}));
  show_ridge(Ridge(DenseCovariance(matrix), LinearLabels{Array{1, -1}, 0.25_q}));
  const Linearization network({.student = {{matrix, Activation("erf")}}, .teacher = {{matrix, Activation("relu")}}});
  show(network.entries(Linearization::Matrix::phi).at(1), network.coefficients().at(0).slope);
  show_ridge(Ridge(DenseCovariance(network.omega()), TeacherLabels{network.psi(), network.phi(), Array{1, 1}, 1}));

  const Value capped = Dyson({1, 1}).density(1, Accuracy::digits(60).with_max_bits(64));
  show(to_string(capped.status()), capped.enclosure().is_finite(), Dyson({1, 1}).moment(2).exact()->to_string());
  try {
    (void)Quartic({1, 1}, 1, 2);
  } catch (const InputError&) {
    show("refused");
  }
  const auto [g, stop, iterations] = solve_quartic<double>({.phi = 1, .psi = 1, .eta = 1, .zeta = 0}, {2, 0});
  show(std::lround(g.real() * 1e9), std::lround(g.imag() * 1e9), to_string(stop));
  show_checks();
}
