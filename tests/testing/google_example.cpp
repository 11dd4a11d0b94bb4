#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>

#include <rmtcert/laws/random_features.hpp>
#include <rmtcert/testing/google_test.hpp>

#include "my_solver.hpp"

using namespace rmtcert::testing;

TEST(MyDensity, IsAccurate) {
  const rmtcert::Quartic law({.phi = 1, .psi = 1}, /*eta=*/1, /*zeta=*/0);
  RMTCERT_ASSERT(is_close(my_density(0.5), law.density_quantity(), {0.5}, ulps(4)));
  RMTCERT_EXPECT(is_close(my_density(3), law.density(3), digits(14)));
  RMTCERT_EXPECT(is_accurate(my_density, law.density_quantity(), digits(12)));
}

TEST(MyDensity, FailsAgainstAnotherLaw) {
  const rmtcert::Dyson law({.phi = 1, .psi = 1});
  EXPECT_NONFATAL_FAILURE(RMTCERT_EXPECT(is_close(my_density(3), law.density(3), digits(14))), "digits lost");
}
