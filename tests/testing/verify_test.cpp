// Five faulty solvers for the Marchenko-Pastur law of ratio 1/4, which the study must locate, and a sound one.
#include "rmtcert/testing/verify.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <set>
#include <stdexcept>

#include "rmtcert/laws/random_features.hpp"

namespace rmtcert::testing {
namespace {

using Plane = std::complex<double>;

/// The root of z G^2 / 4 - (z - 3/4) G + 1 that is about 1/z far out, in the form that does not cancel.
Plane sound(Plane z) { return 2.0 / (z - 0.75 + std::sqrt(z - 0.25) * std::sqrt(z - 2.25)); }

Plane wrong_branch_off_axis(Plane z) {
  return z.imag() == 0 ? sound(z) : 2.0 / (z - 0.75 + std::sqrt((z - 0.25) * (z - 2.25)));
}

Plane at_a_fixed_height(Plane z) { return sound(z + Plane(0, z.imag() == 0 ? 1e-6 : 0)); }

/// Newton's method from nearby, which stops at the first residual below 1e-6.
Plane loosely(Plane z) {
  Plane g = sound(z) * (1 + 1e-2);
  const auto residual = [&] { return z * g * g / 4.0 - (z - 0.75) * g + 1.0; };
  for (int step = 0; step < 100 && std::abs(residual()) > 1e-6; ++step) g -= residual() / (z * g / 2.0 - z + 0.75);
  return g;
}

/// The distance to the upper edge, as a difference of two large numbers.
Plane cancelling_at_an_edge(Plane z) {
  return 2.0 / (z - 0.75 + std::sqrt(z - 0.25) * std::sqrt((z + 1e4) - (1e4 + 2.25)));
}

Plane throwing(Plane z) { return z.real() < 0 ? throw std::domain_error("x is <negative>") : sound(z); }

const Report& planted() {
  static const Report report = verify({{"sound", sound},
                                       {"branch", wrong_branch_off_axis},
                                       {"height", at_a_fixed_height},
                                       {"loose", loosely},
                                       {"cancelling", cancelling_at_an_edge},
                                       {"throwing", throwing}},
                                      Quartic({1, 4}, 1, 0).stieltjes_quantity());
  return report;
}

std::set<std::string> failing_regions(const std::string& solver) {
  std::set<std::string> regions;
  for (const ProbeResult& row : planted().rows) {
    if (row.solver == solver && row.verdict > Verdict::ill_conditioned) regions.insert(row.region);
  }
  return regions;
}

bool has_part(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

}  // namespace

BOOST_AUTO_TEST_SUITE(study_of_solvers)

BOOST_AUTO_TEST_CASE(each_fault_is_located) {
  using Regions = std::set<std::string>;
  BOOST_TEST(!planted().passed);
  BOOST_TEST(failing_regions("sound").empty());
  BOOST_TEST(failing_regions("branch") == Regions{"off the real axis"});
  BOOST_TEST((failing_regions("height").contains("bulk") && !failing_regions("height").contains("off the real axis")));
  BOOST_TEST(failing_regions("loose").contains("bulk"));
  BOOST_TEST((failing_regions("cancelling").contains("inside a soft edge") &&
              !failing_regions("cancelling").contains("bulk")));
  BOOST_TEST(failing_regions("throwing") == (Regions{"negative x", "off the real axis"}));
}

BOOST_AUTO_TEST_CASE(the_report_names_causes_and_calls) {
  for (const char* part :
       {"branch (wrong-root)", "height (smoothed)", "x is <negative>", "branch(complex(", "100 ulps"}) {
    BOOST_TEST(has_part(planted().message, part), part);
  }
  BOOST_TEST((has_part(planted().html, "x is &lt;negative&gt;") && has_part(planted().html, "inside edge 2")));
  BOOST_TEST((planted().svg.starts_with("<svg xmlns") && has_part(planted().svg, "conditioning limit")));
  BOOST_CHECK_THROW(planted().save("report.pdf"), InputError);
}

BOOST_AUTO_TEST_CASE(a_sound_solver_passes_and_follows_the_limit) {
  const auto density = [](double x) { return std::abs(sound(x).imag()) / M_PI; };
  const Report report = verify(density, Quartic({1, 4}, 1, 0).density_quantity());
  BOOST_TEST(report.passed, report.message);
  // At a distance d inside the edge 9/4 the density goes like sqrt(d), so an ulp of x changes it by ulp / 2d.
  for (const ProbeResult& row : report.rows) {
    const double distance = 2.25 - row.point[0];
    if (distance < 1e-12 || distance > 1e-3) continue;
    BOOST_TEST(std::abs(row.conditioning_limit + std::log10(std::ldexp(1.0, -52) / distance)) < 0.01);
  }
  BOOST_CHECK_THROW((void)verify([](double, double) { return 0.0; }, Quartic({1, 4}, 1, 0).cdf_quantity()), InputError);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::testing
