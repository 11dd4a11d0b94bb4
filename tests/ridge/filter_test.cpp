// The ridge filter against the ball arithmetic that it stands in for.
#include "ridge/filter.hpp"

#include "rmtcert/numeric/errors.hpp"
#include "rmtcert/ridge/ridge.hpp"
#include "support/filter.hpp"
#include "support/sampler.hpp"

using namespace rmtcert;

namespace {

/// Doubles or fractions, about a tenth of them zero.
Array draw_entries(test::Sampler& draw, int size, double least, double most, bool are_doubles) {
  std::vector<Rational> entries;
  for (int i = 0; i < size; ++i) entries.push_back(i > 0 && draw.integer(0, 9) == 0 ? 0 : draw.positive(least, most));
  return are_doubles ? Array(entries).rounded_to_binary64() : Array(entries);
}

Labels draw_labels(test::Sampler& draw, const Spectrum& spectrum, int trial) {
  const Array vector = draw_entries(draw, static_cast<int>(spectrum.size()), -1, 1, trial % 2 == 0);
  const Rational noise = trial % 5 == 0 ? 0 : draw.positive(-2, 0);
  if (trial % 4 == 0) return LinearLabels{vector, noise};
  if (trial % 4 == 1 || (trial % 4 == 2 && spectrum.dimension() != spectrum.size())) return TargetPower{vector, noise};
  if (trial % 4 == 2) return TargetPower::power_law(1.5_q, noise);
  std::vector<Rational> cross;
  Rational variance = 1;
  for (std::size_t i = 0; i < spectrum.size(); ++i) {
    cross.push_back(*spectrum.eigenvalue(i).exact() * vector[i]);
    variance += spectrum.multiplicity(i) * cross.back() * vector[i];
  }
  return GeneralLabels{cross, variance};
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_ridge_filter_agrees_with_ball_arithmetic) {
  using detail::RidgeFilter;
  test::Sampler draw;
  test::FilterTally ordinary, extreme;
  for (int trial = 0; trial < 60; ++trial) BOOST_TEST_CONTEXT("seed " << test::test_seed() << ", trial " << trial) {
      const bool is_extreme = trial % 6 == 5;
      const double centre = is_extreme ? draw.uniform(-30, 30) : draw.uniform(-3, 3);
      const int size = trial % 11 == 0 ? draw.integer(256, 1300) : draw.integer(1, 12);
      const Array eigenvalues = draw_entries(draw, size, centre - (is_extreme ? 7 : 2), centre + 2, trial % 3 != 0);
      std::vector<Rational> copies(size);
      for (Rational& count : copies) count = draw.integer(1, 50);
      const Spectrum spectrum = trial % 7 < 3 ? Spectrum(eigenvalues, copies) : Spectrum(eigenvalues);
      const Labels labels = draw_labels(draw, spectrum, trial);
      const Ridge ridge(spectrum, labels);
      const auto portable = std::make_shared<const RidgeFilter>(spectrum, detail::reduce_labels(labels, spectrum),
                                                                detail::fast::Instructions::portable);
      const Penalty penalty = trial % 2 == 0 ? Penalty::gamma : Penalty::lambda;
      const auto compare = [&](const Quantity& quantity, auto function, const std::vector<Rational>& points) {
        const detail::Filter other = filter_of(portable, function, {penalty == Penalty::lambda});
        (is_extreme ? extreme : ordinary).compare(quantity, {quantity.definition().filter, other}, points);
      };

      std::vector<Rational> points, entries;
      for (int i = 0; i < 7; ++i) {
        const Rational n = i == 1 ? spectrum.rank() : spectrum.rank() * draw.positive(-1, i == 0 ? -0.1 : 1);
        const Rational gamma = i == 0 ? 0 : draw.positive(centre - (is_extreme ? 7 : 5), centre + 3);
        points.insert(points.end(), {n, is_extreme && i > 3 ? gamma * 1e-20_q : gamma});
        if (i > 0) entries.insert(entries.end(), {n, gamma, draw.integer(1, size), n, gamma, 1});
      }
      if (trial % 4 == 0 || is_extreme) points.insert(points.end(), {spectrum.rank() * 3, 0});
      compare(ridge.kappa_quantity(penalty), &RidgeFilter::kappa, points);
      compare(ridge.error_quantity(penalty), &RidgeFilter::error, points);
      compare(ridge.resolvent_quantity(penalty), &RidgeFilter::resolvent, entries);
    }
  BOOST_TEST(100 * ordinary.declined <= ordinary.points);
  BOOST_TEST(4 * extreme.declined <= extreme.points);
}

BOOST_AUTO_TEST_CASE(the_ridge_filter_leaves_bad_points_to_be_refused) {
  const Ridge ridge(Spectrum({1, 2}), LinearLabels{{1, 1}, 1});
  for (const std::vector<double>& point : {std::vector{0.0, 1.0}, {-1.0, 1.0}, {1.0, -1e-9}, {-1.0, -1.0}}) {
    BOOST_CHECK_THROW(static_cast<void>(ridge.error_quantity(Penalty::lambda).evaluate_binary64(point)), InputError);
  }
  for (const std::vector<double>& point : {std::vector{1.0, 0.0, 1.0}, {1.0, 1.0, 1.5}, {1.0, 1.0, 3.0}}) {
    BOOST_CHECK_THROW(static_cast<void>(ridge.resolvent_quantity().evaluate_binary64(point)), InputError);
  }
  const Ridge impossible(Spectrum({1}), GeneralLabels{{2}, 1});
  BOOST_CHECK_THROW(static_cast<void>(impossible.error(10, 0.01_q, Accuracy::binary64())), InputError);
}
