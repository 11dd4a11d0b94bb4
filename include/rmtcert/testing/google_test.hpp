// Assertions for GoogleTest on the predicates of predicates.hpp. Include <gtest/gtest.h> as you always do.
//
//     RMTCERT_EXPECT(is_close(my_density(0.5), law.density_quantity(), {0.5}, ulps(4)));
#pragma once

#include "rmtcert/testing/predicates.hpp"

#define RMTCERT_DETAIL_GOOGLE(assertion, ...)                                          \
  do {                                                                                 \
    const ::rmtcert::testing::Outcome rmtcert_outcome = (__VA_ARGS__);                 \
    assertion(rmtcert_outcome.passed) << #__VA_ARGS__ "\n" << rmtcert_outcome.message; \
  } while (false)

/// Records a failure and goes on.
#define RMTCERT_EXPECT(...) RMTCERT_DETAIL_GOOGLE(EXPECT_TRUE, __VA_ARGS__)
/// Returns from the test on a failure.
#define RMTCERT_ASSERT(...) RMTCERT_DETAIL_GOOGLE(ASSERT_TRUE, __VA_ARGS__)
