// How the ridge commands read their options.
#include "catalog/catalog.hpp"
#include "ridge/oracle.hpp"

namespace rmtcert::test {
namespace {

using Given = std::vector<std::pair<std::string, catalog::Arguments::Argument>>;

Quantity make(const std::string& quantity, const Given& given, const std::string& ridge = "gamma") {
  catalog::Arguments arguments;
  for (const auto& [name, argument] : given) arguments.set(name, argument);
  arguments.declare(ridge);
  Quantity made = catalog::find_entry("ridge", quantity).make(arguments);
  if (made.name() != "resolvent") arguments.require_all_read();
  return made;
}

Value ridgeless_error(const Given& given, const Rational& n) {
  return make("error", given).evaluate(std::vector<Rational>{n, 0})[1];
}

}  // namespace

BOOST_AUTO_TEST_SUITE(ridge_options)

// Without a ridge, and with n above the rank, the error is the unexplained variance times n / (n - rank).
BOOST_AUTO_TEST_CASE(rank_drops_the_labels_of_the_directions_dropped) {
  const Given labels{{"cross-covariance", "2,1"}, {"label-variance", "5"}, {"rank", "1"}};
  for (Given given : {Given{{"eigenvalues", "4,1"}}, Given{{"covariance", Array({4_q, 0, 0, 1}, 2)}}}) {
    given.insert(given.end(), labels.begin(), labels.end());
    BOOST_TEST(agrees(ridgeless_error(given, 3), 6_q));
  }
}

BOOST_AUTO_TEST_CASE(features_are_centred_unless_that_is_declined) {
  Given given{{"features", Array{1, 2, 3}}, {"labels", "2,3,4"}};
  BOOST_TEST(is_exactly(ridgeless_error(given, 2), 0));
  given.emplace_back("no-center", "true");
  BOOST_TEST(agrees(ridgeless_error(given, 2), "2/7"_q));
}

BOOST_AUTO_TEST_CASE(a_teacher_with_one_feature_may_be_typed) {
  const Given given{{"eigenvalues", "4,1"}, {"teacher-covariance", "5"}, {"cross-covariance", "2,1"}, {"theta", "2"}};
  BOOST_TEST(agrees(ridgeless_error(given, 4), 24_q));
}

BOOST_AUTO_TEST_CASE(the_options_choose_the_coordinates) {
  const std::vector<std::string> expected{"n", "lambda", "row"};
  BOOST_TEST(make("kappa", {{"eigenvalues", "1"}, {"resolvent", "true"}}, "lambda").coordinates() == expected);
  BOOST_TEST(is_refused([] { return make("error", {{"eigenvalues", "1"}}); }, "--theta"));
  BOOST_TEST(is_refused(
      [] {
        return make("error", {{"eigenvalues", "1"}, {"theta", "1"}, {"no-center", "true"}});
      },
      "--no-center"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
