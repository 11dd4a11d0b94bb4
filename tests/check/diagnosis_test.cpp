// Each kind of diagnosis, on a table that has the mistake and on a near miss that must not get it.
#include <fmt/core.h>

#include <boost/test/unit_test.hpp>

#include "check/tables.hpp"
#include "rmtcert/population/spectrum.hpp"
#include "rmtcert/ridge/ridge.hpp"
#include "support/sampler.hpp"

namespace rmtcert::test {
namespace {

/// The kinds offered for a table that must have wrong values.
std::string kinds(const CheckResult& result) {
  BOOST_TEST_REQUIRE((result.verdict == Verdict::wrong));
  std::string text;
  for (const Diagnosis& diagnosis : result.diagnoses) text += (text.empty() ? "" : " ") + diagnosis.kind;
  return text;
}

const std::vector<double> points = grid(0.013, 2.9, 41);  // the support is [1/4, 9/4]

CheckResult check_density(const std::function<double(double)>& f, const std::vector<double>& at = points) {
  return check_function(marchenko_pastur("1/4"_q).density_quantity(), at, f);
}

double rho(double x) { return density(0.25, x); }

CheckResult check_transform(const Rational& chi, const std::function<std::complex<double>(std::complex<double>)>& g) {
  const auto re = tabulate("re", points, [&](double x) { return g({x, 0.125}).real(); });
  const auto im = tabulate("im", points, [&](double x) { return g({x, 0.125}).imag(); });
  return check(marchenko_pastur(chi).stieltjes_quantity(0.125_q), {{points}, {re, im}});
}

double printed(const char* format, double x) { return std::stod(fmt::format(fmt::runtime(format), x)); }

/// Algorithm 1 of the paper, as printed, with sigma_x = 1.
double algorithm_one(double phi, double psi, double variance_w, int steps, double x) {
  std::complex<double> b;
  std::complex<double> d;
  for (int step = 0; step < steps; ++step) {
    const std::complex<double> z(x, std::pow(10.0, 4 - 12.0 * step / (steps - 1)));
    d = -variance_w / psi / (variance_w * b / (1.0 - b * d) - z);
    b = -1.0 / (phi * d / (1.0 - b * d) - 1.0);
  }
  return d.imag() / std::numbers::pi;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(diagnoses)

BOOST_AUTO_TEST_CASE(sign) {
  BOOST_TEST(kinds(check_density([](double x) { return -rho(x); })) == "sign");
  BOOST_TEST(kinds(check_transform("1/4"_q, [](auto z) { return -transform(0.25, z); })) == "sign");
  BOOST_TEST(kinds(check_density([](double x) { return -rho(x) * (0.5 + x / 2); })) == "");
}

BOOST_AUTO_TEST_CASE(scale) {
  const CheckResult result = check_density([](double x) { return std::numbers::pi * rho(x); });
  BOOST_TEST_REQUIRE(kinds(result) == "scale");
  BOOST_TEST(result.diagnoses[0].value == std::numbers::pi);
  BOOST_TEST(kinds(check_density([](double x) { return 1.000001 * rho(x); })) == "scale");

  BOOST_TEST(kinds(check_density([](double x) { return rho(x) + 0.01; })) == "");
  BOOST_TEST(kinds(check_density([](double x) { return rho(x) * (x < 0.5 ? 1 : 2); })) == "");
  BOOST_TEST(kinds(check_density([](double x) { return rho(x) > 0 ? 2 * rho(x) : 0.5; })) == "");
  BOOST_TEST(kinds(check_density([](double x) { return 2 * rho(x); }, {1})) == "");
  BOOST_TEST(kinds(check_density([](double) { return 0.5; })) == "");
}

BOOST_AUTO_TEST_CASE(algorithm_one_is_a_scale_error) {
  for (const int steps : {60, 1000}) {
    for (const auto& [psi, variance] : {std::pair("1/2"_q, 1_q), {3, 2}, {1, 1}}) {
      const auto raw = [&, psi = psi.to_double(), variance = variance.to_double()](double x) {
        return algorithm_one(1.0 / 3, psi, variance, steps, x);
      };
      const auto result = check_function(Dyson({"1/3"_q, psi}, variance).density_quantity(), grid(0, 12, 101), raw);
      BOOST_TEST_REQUIRE(kinds(result) == (psi == variance ? "sign scale" : "scale"));
      BOOST_TEST(result.diagnoses.back().value == (-variance / psi).to_double());
    }
  }
}

BOOST_AUTO_TEST_CASE(wrong_root) {
  const auto other = [](std::complex<double> z) { return transform(0.25, z, z.real() < 1.25 ? -1 : 1); };
  BOOST_TEST(kinds(check_transform("1/4"_q, other)) == "wrong-root");
  BOOST_TEST(kinds(check_transform("1/4"_q, [&](auto z) { return other(z) + 0.05; })) == "");
}

BOOST_AUTO_TEST_CASE(smoothed) {
  for (const double height : {1e-8, 2.5e-4, 0.1}) {
    const CheckResult result = check_density([=](double x) { return density(0.25, x, height); });
    BOOST_TEST_REQUIRE(kinds(result) == "smoothed");
    BOOST_TEST(result.diagnoses[0].value == height);
  }
  BOOST_TEST(kinds(check_density([](double x) { return density(0.25, x, 1e-3 * x); })) == "");
  BOOST_TEST(kinds(check_density([](double x) { return density(0.25, x, 1e-3); }, {2.5})) == "");
  BOOST_TEST(kinds(check_density([](double x) { return density(0.25, x, x > 2.3 ? 1e-3 : 0); })) == "");
}

BOOST_AUTO_TEST_CASE(missing_atom) {
  BOOST_TEST(kinds(check_transform(4, [](auto z) { return transform(4, z) - 0.75 / z; })) == "missing-atom");
  BOOST_TEST(kinds(check_transform(4, [](auto z) { return transform(4, z) - 0.5 / z; })) == "");
  BOOST_TEST(kinds(check_transform("1/4"_q, [](auto z) { return transform(0.25, z) - 0.75 / z; })) == "");
}

BOOST_AUTO_TEST_CASE(ridge_convention) {
  const auto kappa = [](double n, double gamma) {  // for the identity in 100 dimensions
    const double half = (100 / n + gamma - 1) / 2;
    return half + std::sqrt(half * half + gamma);
  };
  const auto check_kappa = [](const std::function<double(double)>& f) {
    const auto n = grid(10, 400, 14);
    return check(Ridge(Spectrum({1}, {100})).kappa_quantity(), {{n, {0.125_q}}, {tabulate("kappa", n, f)}});
  };
  BOOST_TEST(kinds(check_kappa([&](double n) { return n * kappa(n, 0.125); })) == "ridge-convention");
  BOOST_TEST(kinds(check_kappa([&](double n) { return kappa(n, 0.125 / n); })) == "ridge-convention");
  BOOST_TEST(kinds(check_kappa([&](double n) { return std::sqrt(n) * kappa(n, 0.125); })) == "");
}

BOOST_AUTO_TEST_CASE(short_digits) {
  const Quantity quantity = marchenko_pastur("1/4"_q).density_quantity();
  for (const char* format : {"{:.6g}", "{:.4f}", "{:.8e}"}) BOOST_TEST_CONTEXT(format) {
      // The points are printed too, after the values were computed.
      std::vector<double> exact = grid(0.1, 2.3 + 1.0 / 7, 200);
      std::vector<double> shown;
      for (const double x : exact) shown.push_back(printed(format, x));
      const Claims claims{{shown}, {tabulate("density", exact, [&](double x) { return printed(format, rho(x)); })}};
      const CheckResult result = check(quantity, claims);
      BOOST_TEST_REQUIRE(kinds(result) == "short-digits");
      const Rational rtol = Rational::from_double(result.diagnoses[0].value);
      BOOST_TEST(check(quantity, claims, {{.rtol = rtol}}).passed);
      BOOST_TEST(!check(quantity, claims, {{.rtol = rtol / 10}}).passed);
    }
  BOOST_TEST(kinds(check_density([](double x) { return printed("{:.6g}", rho(x) * (1 + 1e-4 * std::sin(9 * x))); })) ==
             "");
  BOOST_TEST(kinds(check_density([](double x) { return rho(x) * (1 + 1e-7 * std::sin(9 * x)); })) == "");
  BOOST_TEST(kinds(check_density([](double x) { return printed("{:.6g}", -rho(x)); })) == "sign");
}

BOOST_AUTO_TEST_CASE(noise_fits_nothing) {
  Sampler draw;
  for (int trial = 0; trial < 20; ++trial) BOOST_TEST_CONTEXT("seed " << test_seed() << ", trial " << trial) {
      const double size = draw.decades(-8, 0);
      BOOST_TEST(kinds(check_density([&](double x) { return rho(x) * (1 + size * draw.uniform(-1, 1)); })) == "");
    }
}

BOOST_AUTO_TEST_CASE(a_ratio_upside_down_another_variance_and_the_upper_tail) {
  const Law law = marchenko_pastur(0.5_q);
  const auto only = [&](const Quantity& quantity, const std::function<double(double)>& f) {
    const CheckResult result = check_function(quantity, grid(0.5, 1.9, 8), f);
    BOOST_TEST_REQUIRE(result.diagnoses.size() == 1U);
    return result.diagnoses[0];
  };
  BOOST_TEST(only(law.density_quantity(), [](double x) { return density(2, x); }).kind == "inverted-ratio");
  const Diagnosis rescaled = only(law.density_quantity(), [](double x) { return density(0.5, x / 1.25) / 1.25; });
  BOOST_TEST((rescaled.kind == "rescaled" && rescaled.value == 1.25));
  // The law of ratio 1 has the cdf (a + sin a) / pi at x = 4 sin^2(a / 2).
  const auto upper_tail = [](double x) {
    const double angle = 2 * std::asin(std::sqrt(x) / 2);
    return 1 - (angle + std::sin(angle)) / std::numbers::pi;
  };
  BOOST_TEST(only(marchenko_pastur(1).cdf_quantity(), upper_tail).kind == "complement");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
