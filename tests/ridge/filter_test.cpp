// The ridge filter against the ball arithmetic that it stands in for.
#include "ridge/filter.hpp"

#include "numeric/noted_zero.hpp"
#include "population/spectrum_data.hpp"
#include "population/trace.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "rmtcert/ridge/ridge.hpp"
#include "support/filter.hpp"
#include "support/sampler.hpp"

using namespace rmtcert;
using detail::RidgeFilter;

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

struct Drawn {
  Spectrum spectrum;
  Labels labels;
};

/// A list with its labels, whose eigenvalues lie from `below` decades under 10^centre to 2 over.
Drawn draw_list(test::Sampler& draw, int trial, double centre, double below) {
  const int size = trial % 11 == 0 ? draw.integer(256, 1300) : draw.integer(1, 12);
  const Array eigenvalues = draw_entries(draw, size, centre - below, centre + 2, trial % 3 != 0);
  std::vector<Rational> copies(size);
  for (Rational& count : copies) count = draw.integer(1, 50);
  const Spectrum spectrum = trial % 7 < 3 ? Spectrum(eigenvalues, copies) : Spectrum(eigenvalues);
  return {spectrum, draw_labels(draw, spectrum, trial)};
}

/// Without end in even trials.
Drawn draw_law(test::Sampler& draw, int trial) {
  const Rational exponent(draw.integer(trial % 2 == 0 ? 11 : 3, 30), trial % 8 == 1 ? -20 : 10);
  const Spectrum spectrum = trial % 2 == 0 ? Spectrum::power_law(exponent)
                                           : Spectrum::power_law(exponent, std::lround(draw.decades(5.5, 12)));
  return {spectrum, TargetPower::power_law(Rational(draw.integer(11, 40), 10), draw.positive(-2, 0))};
}

/// A model, and its filter for any processor.
struct Fit {
  Ridge ridge;
  std::shared_ptr<const RidgeFilter> portable;
  detail::RidgeCoordinate coordinate;

  explicit Fit(const Drawn& drawn)
      : ridge(drawn.spectrum, drawn.labels),
        portable(std::make_shared<RidgeFilter>(drawn.spectrum, detail::reduce_labels(drawn.labels, drawn.spectrum),
                                               detail::fast::Instructions::portable)) {}

  void add_features(const Drawn& drawn, const Rational& width, const Rational& eta, const Rational& zeta) {
    ridge = ridge.with_random_features(width, eta, zeta);
    portable = std::make_shared<RidgeFilter>(*portable, detail::FeatureMap{width, zeta, eta - zeta},
                                             detail::trace_of(drawn.spectrum));
  }
  void allow_negative() {
    ridge = ridge.with_negative_ridges();
    coordinate.allows_negative = true;
  }

  template <class Function>
  void compare(test::FilterTally& tally, const Quantity& quantity, Function function,
               const std::vector<Rational>& points) const {
    tally.compare(quantity, {quantity.definition().filter, filter_of(portable, function, coordinate)}, points);
  }
  void compare_errors(test::FilterTally& tally, const std::vector<Rational>& points) const {
    compare(tally, ridge.kappa_quantity(), &RidgeFilter::kappa, points);
    compare(tally, ridge.error_quantity(), &RidgeFilter::error, points);
  }
};

}  // namespace

BOOST_AUTO_TEST_CASE(the_ridge_filter_agrees_with_ball_arithmetic) {
  test::Sampler draw;
  test::FilterTally ordinary, extreme;
  for (int trial = 0; trial < 60; ++trial) BOOST_TEST_CONTEXT("seed " << test::test_seed() << ", trial " << trial) {
      const bool is_extreme = trial % 6 == 5;
      const double centre = is_extreme ? draw.uniform(-30, 30) : draw.uniform(-3, 3);
      const Drawn drawn = draw_list(draw, trial, centre, is_extreme ? 7 : 2);
      const Spectrum& spectrum = drawn.spectrum;
      const auto size = static_cast<int>(spectrum.size());
      Fit fit(drawn);
      const Ridge& ridge = fit.ridge;
      const Penalty penalty = trial % 2 == 0 ? Penalty::gamma : Penalty::lambda;
      fit.coordinate.is_lambda = penalty == Penalty::lambda;
      test::FilterTally& tally = is_extreme ? extreme : ordinary;

      std::vector<Rational> points, entries;
      for (int i = 0; i < 7; ++i) {
        const Rational n = i == 1 ? spectrum.rank() : spectrum.rank() * draw.positive(-1, i == 0 ? -0.1 : 1);
        const Rational gamma = i == 0 ? 0 : draw.positive(centre - (is_extreme ? 7 : 5), centre + 3);
        points.insert(points.end(), {n, is_extreme && i > 3 ? gamma * 1e-20_q : gamma});
        if (i > 0) entries.insert(entries.end(), {n, gamma, draw.integer(1, size), n, gamma, 1});
      }
      points.insert(points.end(), {spectrum.rank() * 3, 0});
      fit.compare(tally, ridge.kappa_quantity(penalty), &RidgeFilter::kappa, points);
      fit.compare(tally, ridge.error_quantity(penalty), &RidgeFilter::error, points);
      fit.compare(tally, ridge.resolvent_quantity(penalty), &RidgeFilter::resolvent, entries);
    }
  BOOST_TEST(100 * ordinary.declined <= ordinary.points);
  BOOST_TEST(4 * extreme.declined <= extreme.points);
}

BOOST_AUTO_TEST_CASE(the_filter_of_random_features_agrees_with_ball_arithmetic) {
  test::Sampler draw;
  test::FilterTally tally;
  for (int trial = 0; trial < 24; ++trial) BOOST_TEST_CONTEXT("seed " << test::test_seed() << ", trial " << trial) {
      const bool is_law = trial == 2 || trial == 5;
      const Drawn drawn = is_law ? draw_law(draw, trial) : draw_list(draw, trial + 12, draw.uniform(-3, 3), 2);
      const Rational rank = is_law ? 100 : drawn.spectrum.rank();
      const Rational width = trial == 3 ? rank : rank * draw.positive(-1, 1);
      const Rational eta = draw.positive(-1, 1);
      Fit fit(drawn);
      fit.add_features(drawn, width, eta, trial % 3 == 0 ? eta : eta * draw.positive(-1, -0.1));
      std::vector<Rational> points{width * draw.positive(-1, 1), 0};
      for (int i = 0; i < (is_law ? 0 : 4); ++i) {
        points.insert(points.end(),
                      {i == 1 ? width : width * draw.positive(-1, 1), i == 0 ? 0 : eta * draw.positive(-9, 2)});
      }
      fit.compare_errors(tally, points);
    }
  // Linear features have the lesser of their width and the inputs' rank for their own.
  const Drawn drawn{Spectrum({3, 1, 0}, {10, 10, 5}), LinearLabels{{1, 0.3_q, 2}, 0.5_q}};
  for (const int width : {12, 20, 23}) {
    Fit fit(drawn);
    fit.add_features(drawn, width, 1, 1);
    fit.compare_errors(tally, {7, 0, 17, 0, 21, 0, 31, 0});
  }
  BOOST_TEST(50 * tally.declined <= tally.points);
}

// On n samples of a list or of features, the least ridge is minus an edge that lies beyond the least eigenvalue times
// (1 - sqrt(rank / n))^2. Some ridges are below it, so that the filter must decline them, or else ball arithmetic
// throws.
BOOST_AUTO_TEST_CASE(the_filter_of_negative_ridges_agrees_with_ball_arithmetic) {
  test::Sampler draw;
  test::FilterTally safe, any;
  for (int trial = 1; trial < 31; ++trial) BOOST_TEST_CONTEXT("seed " << test::test_seed() << ", trial " << trial) {
      const Drawn drawn = draw_list(draw, trial, 0, 1);
      Fit fit(drawn);
      Rational rank = drawn.spectrum.rank();
      Rational least = *drawn.spectrum.data().summary().least_positive.exact();
      if (trial % 3 == 2) {
        rank *= draw.positive(-1, 1);
        least = 0.5_q;
        fit.add_features(drawn, rank, 1, 1 - least);
      }
      fit.allow_negative();
      std::vector<Rational> points, others, entries;
      for (int i = 0; i < 4; ++i) {
        const Rational root = i % 2 == 0 ? draw.positive(0.05, 0.5) : draw.positive(-0.5, -0.05);
        const Rational n = rank / (root * root);
        const Rational edge = least * (1 - root) * (1 - root);
        points.insert(points.end(), {n, -edge * draw.positive(-2, -0.01)});
        entries.insert(entries.end(), {n, points.back(), 1});
        others.insert(others.end(), {n, -edge * draw.positive(0, 2)});
      }
      fit.compare_errors(safe, points);
      if (trial % 3 != 2) fit.compare(safe, fit.ridge.resolvent_quantity(), &RidgeFilter::resolvent, entries);
      fit.compare(any, fit.ridge.kappa_quantity(), &RidgeFilter::kappa, others);
    }
  BOOST_TEST(100 * safe.declined <= safe.points);
}

BOOST_AUTO_TEST_CASE(the_filter_of_power_laws_agrees_with_ball_arithmetic) {
  test::Sampler draw;
  test::FilterTally tally;
  for (int trial = 0; trial < 8; ++trial) BOOST_TEST_CONTEXT("seed " << test::test_seed() << ", trial " << trial) {
      const Fit fit(draw_law(draw, trial));
      fit.compare_errors(tally, {draw.positive(0, 5), 0, draw.positive(0, 9), draw.positive(-9, 0)});
    }
  BOOST_TEST(30 * tally.declined <= tally.points);
}

BOOST_AUTO_TEST_CASE(the_filter_of_a_long_list_agrees_with_ball_arithmetic) {
  test::Sampler draw;
  test::FilterTally tally;
  for (const int trial : {0, 1, 3}) BOOST_TEST_CONTEXT("seed " << test::test_seed() << ", trial " << trial) {
      const int size = 4200;  // enough for bins
      const Array eigenvalues = draw_entries(draw, size, -0.1 * (trial + 1), 0.1, trial != 1);
      const Spectrum spectrum =
          trial == 0 ? Spectrum(eigenvalues, std::vector<Rational>(size, 3)) : Spectrum(eigenvalues);
      const Fit fit({spectrum, draw_labels(draw, spectrum, trial)});
      const Rational& rank = spectrum.rank();
      fit.compare_errors(tally,
                         {rank / 2, 0, rank * 0.99_q, 0, rank * 2, 0, rank * 3, 1e-6_q, 10, draw.positive(-3, 3)});
    }
  BOOST_TEST(tally.declined == 0);
}

BOOST_AUTO_TEST_CASE(the_filter_of_the_optimum_agrees_with_ball_arithmetic) {
  test::Sampler draw;
  test::FilterTally interior, at_end;
  for (int trial = 1; trial < 61; ++trial) BOOST_TEST_CONTEXT("seed " << test::test_seed() << ", trial " << trial) {
      const bool is_law = trial == 10;
      const Drawn drawn = is_law ? draw_law(draw, trial) : draw_list(draw, trial, draw.uniform(-3, 3), 2);
      const Rational rank = is_law ? 100 : drawn.spectrum.rank();
      Fit fit(drawn);
      if (trial % 8 == 1 || trial % 8 == 4)
        fit.add_features(drawn, rank * draw.positive(-1, 1), 1, trial % 3 == 0 ? 1 : 0.7_q);
      if (trial % 3 == 2) fit.allow_negative();
      const Quantity quantity = fit.ridge.optimal_quantity();
      for (const Rational& n : {rank * draw.positive(-1, 0), rank * draw.positive(0, 1)}) {
        const std::vector<Value> truth = quantity.evaluate(std::vector{n}, Accuracy::binary64().with_max_bits(1024));
        if (truth[0].note().empty()) {
          fit.compare(interior, quantity, &RidgeFilter::optimal, {n});
          continue;
        }
        // A result that has a note must not round, and only gamma = 0 may be claimed.
        std::vector<detail::FastValue> fields(3);
        quantity.definition().filter(std::vector{detail::FastValue::of(n)}, fields);
        const bool is_claimed = fields[0] == detail::noted_zero;
        BOOST_TEST((std::isnan(fields[0].rounded()) && (is_claimed || !fields[0].is_finite())));
        for (std::size_t k = 0; is_claimed && k < fields.size(); ++k) {
          const double claimed = k == 0 ? 0 : fields[k].rounded();
          BOOST_TEST((std::isnan(claimed) || claimed == truth[k].to_double()));
        }
        ++at_end.points;
        at_end.declined += is_claimed ? 0 : 1;
      }
    }
  BOOST_TEST(20 * interior.declined <= interior.points);
  BOOST_TEST(2 * at_end.declined <= at_end.points);
}

BOOST_AUTO_TEST_CASE(the_filter_chooses_between_two_local_minima) {
  // The optimum jumps from one to the other as the noise grows. Bisection brings their errors ever closer.
  test::FilterTally tally;
  Rational low = 0.5_q, high = 4;
  for (int step = 0; step < 14; ++step) {
    const Rational noise = (low + high) / 2;
    const Fit fit({Spectrum({1000, 1, 0.001_q}, {4, 4, 4}), LinearLabels{{0.001_q, 0.01_q, 30}, noise}});
    fit.compare(tally, fit.ridge.optimal_quantity(), &RidgeFilter::optimal, {14});
    (fit.ridge.optimal(14, Accuracy::digits(3)).gamma.to_double() < 1 ? low : high) = noise;
  }
  BOOST_TEST(tally.declined == 0);
}

BOOST_AUTO_TEST_CASE(no_negative_ridge_passes_the_pole_of_wide_features) {
  // 10 of the 20 features' eigenvalues are delta = 1/100, and the others lie far above. A ridge below -delta has a root
  // in the gap between them, which is past that pole.
  const Ridge ridge = Ridge(Spectrum({1}, {10})).with_random_features(20, 1, 0.99_q).with_negative_ridges();
  for (const Accuracy& accuracy : {Accuracy::binary64(), Accuracy::digits(10)}) {
    BOOST_TEST(ridge.kappa(10'000, -0.005_q, accuracy).kappa.is_certified());
    BOOST_CHECK_THROW(static_cast<void>(ridge.kappa(10'000, -0.03_q, accuracy)), InputError);
  }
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
