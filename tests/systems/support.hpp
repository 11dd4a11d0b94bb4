#pragma once

#include <boost/test/unit_test.hpp>
#include <fstream>
#include <sstream>

#include "rmtcert/systems/system.hpp"
#include "support/agreement.hpp"

#include RMTCERT_ARB(arb_hypgeom.h)

namespace rmtcert::test {

constexpr int oracle_bits = 400;

inline Solutions solved(const std::string& text, const System::Values& values = {}, int digits = 20) {
  return System(text, values).solve(Accuracy::digits(digits));
}

inline std::string example(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream("examples/" + name + ".eq").rdbuf();
  return text.str();
}

/// The search is complete, and the first unknown takes exactly these values.
inline void check_roots(const std::string& text, const std::vector<Rational>& roots, int digits = 20) {
  BOOST_TEST_CONTEXT(text) {
    const Solutions found = solved(text, {}, digits);
    BOOST_TEST(found.is_complete);
    BOOST_TEST_REQUIRE(found.rows.size() == roots.size());
    for (std::size_t k = 0; k < roots.size(); ++k) BOOST_TEST(agrees(found.rows[k][0], roots[k]));
  }
}

/// There is one row. It is undecided, and holds `spot`.
inline void check_undecided(const std::string& text, const Rational& spot) {
  for (const Accuracy& accuracy : {Accuracy::digits(3), Accuracy::binary64()}) BOOST_TEST_CONTEXT(text) {
      const Solutions found = System(text).solve(accuracy, {.max_boxes = 3000});
      BOOST_TEST(!found.is_complete);
      BOOST_TEST_REQUIRE(found.rows.size() == 1);
      BOOST_TEST((found.rows[0][0].status() == Status::undecided && found.rows[0][0].enclosure().contains(spot)));
    }
}

inline Ball normal_cdf(const Ball& x) { return ldexp((-x / sqrt(Ball(2, oracle_bits))).map(arb_hypgeom_erfc), -1); }
inline Ball normal_pdf(const Ball& x) { return exp(ldexp(-x * x, -1)) / sqrt(2 * Ball::pi(oracle_bits)); }

}  // namespace rmtcert::test
