#include <boost/test/unit_test.hpp>
#include <rmtcert/laws/random_features.hpp>
#include <rmtcert/testing/boost_test.hpp>

#include "my_solver.hpp"

using namespace rmtcert::testing;

BOOST_AUTO_TEST_CASE(my_density_is_accurate) {
  const rmtcert::Quartic law({.phi = 1, .psi = 1}, /*eta=*/1, /*zeta=*/0);
  RMTCERT_REQUIRE(is_close(my_density(0.5), law.density_quantity(), {0.5}, ulps(4)));
  RMTCERT_CHECK(is_close(my_density(3), law.density(3), digits(14)));
  RMTCERT_CHECK(is_accurate(my_density, law.density_quantity(), digits(12)));
}
