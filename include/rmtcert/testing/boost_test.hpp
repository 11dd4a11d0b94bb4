// Assertions for Boost.Test on the predicates of predicates.hpp. Include Boost.Test as you always do; either of
// its forms will do.
//
//     RMTCERT_CHECK(is_close(my_density(0.5), law.density_quantity(), {0.5}, ulps(4)));
#pragma once

#include "rmtcert/testing/predicates.hpp"

#define RMTCERT_DETAIL_BOOST(assertion, ...)                                         \
  do {                                                                               \
    const ::rmtcert::testing::Outcome rmtcert_outcome = (__VA_ARGS__);               \
    assertion(rmtcert_outcome.passed, #__VA_ARGS__ "\n" << rmtcert_outcome.message); \
  } while (false)

/// Records a failure and goes on.
#define RMTCERT_CHECK(...) RMTCERT_DETAIL_BOOST(BOOST_CHECK_MESSAGE, __VA_ARGS__)
/// Ends the test case on a failure.
#define RMTCERT_REQUIRE(...) RMTCERT_DETAIL_BOOST(BOOST_REQUIRE_MESSAGE, __VA_ARGS__)
