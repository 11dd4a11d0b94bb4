// Comparing a certified value with a truth that comes from elsewhere.
#pragma once

#include <boost/test/unit_test.hpp>

#include "rmtcert/numeric/value.hpp"

namespace rmtcert::test {

/// The value is certified, and `truth`, which must be narrower than the digits asked for, meets its enclosure.
inline boost::test_tools::predicate_result agrees(const Value& value, const Ball& truth) {
  const Ball allowed = value.scale() * Ball(pow(Rational(10), 1 - value.accuracy().digit_count()), 64);
  const bool narrow = is_less(allowed, truth.radius() + value.enclosure().radius()) == Truth::no;
  boost::test_tools::predicate_result result(value.is_certified() && narrow && value.enclosure().overlaps(truth));
  result.message() << "got " << value << " in " << value.enclosure() << ", expected " << truth;
  return result;
}

inline boost::test_tools::predicate_result agrees(const Value& value, const Rational& truth) {
  return agrees(value, Ball(truth, 2 * value.bits() + 64));
}

}  // namespace rmtcert::test
