// The bounds on which `wrong` rests, against certified values at single points of moved models.
#include <boost/test/unit_test.hpp>

#include "numeric/quantity_definition.hpp"
#include "rmtcert/laws/covariance.hpp"
#include "rmtcert/laws/random_features.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "rmtcert/ridge/ridge.hpp"
#include "support/sampler.hpp"

namespace rmtcert::test {
namespace {

using List = std::vector<Rational>;

struct Family {
  List numbers;
  std::function<Quantity(const List&)> make;
};

/// Requires that the bounds hold values at the ends and middles of all moves. Returns how many ends it compared.
int compare_bounds(const Family& family, const List& lower, const List& upper, const Rational& factor, Sampler& draw) {
  constexpr int moves = 8;
  std::vector<detail::Bounds> bounds;
  try {
    bounds = family.make(family.numbers).definition().bounds(lower, upper, factor, 192);
  } catch (const InputError&) {
    return 0;
  }
  int compared = 0;
  for (int move = 0; move < moves && !bounds.empty(); ++move) {
    List numbers = family.numbers;
    for (Rational& x : numbers) x *= draw.integer(0, 1) == 0 ? factor : 1 / factor;
    List point = lower;
    for (std::size_t k = 0; k < point.size(); ++k) point[k] += (upper[k] - lower[k]) * Rational(draw.integer(0, 2), 2);
    std::vector<Value> values;
    try {
      values = family.make(numbers).evaluate(point, Accuracy::digits(30));
    } catch (const InputError&) {
      continue;
    }
    for (std::size_t field = 0; field < values.size(); ++field) {
      if (!values[field].is_certified()) continue;
      const auto& [least, most, scale] = bounds.at(field);
      const Ball& value = values[field].enclosure();
      BOOST_TEST((!least || *least <= value.upper()), "below field " << field << " at " << point[0]);
      BOOST_TEST((!most || value.lower() <= *most), "above field " << field << " at " << point[0]);
      compared += (least ? 1 : 0) + (most ? 1 : 0);
    }
  }
  return compared;
}

Family law_family(int kind, Sampler& draw) {
  const auto of = [field = draw.integer(0, 2)](const Law& law, const Rational& imag) {
    return field == 0 ? law.stieltjes_quantity(imag) : field == 1 ? law.density_quantity(imag) : law.logpdf_quantity();
  };
  const List numbers{draw.positive(-1, 1), draw.positive(-1, 1), draw.positive(0, kind == 2 ? 5 : 1),
                     draw.positive(-1, -0.1), draw.integer(-1, 1) * draw.positive(-6, 0)};
  return {numbers, [=](const List& v) {
            if (kind == 0) return of(Quartic({v[0], v[1]}, v[2], v[3]), v[4]);
            if (kind == 1) return of(Dyson({v[0], v[1]}, v[2], 1), v[4]);
            return of(Covariance(Spectrum({v[0], v[1], v[3], 0}, {2, 1, 1, 1}), v[2]), v[4]);
          }};
}

/// Of rank 5.
Ridge ridge_of(int form, const List& v) {
  const Spectrum spectrum({v[0], v[1]}, {2, 3});
  const Labels labels = form == 0   ? Labels(LinearLabels{{v[2], v[3]}, v[4]})
                        : form == 1 ? Labels(TargetPower{{v[2], v[3]}, v[4]})
                                    : Labels(GeneralLabels{{v[2] / 100, v[3] / 100}, v[5]});
  return Ridge(spectrum, labels).with_negative_ridges();
}

List draw_ridge_numbers(Sampler& draw) {
  return {draw.positive(-1, 1),
          draw.positive(-1, 1),
          draw.positive(-1, 1),
          draw.positive(-1, 1),
          draw.integer(0, 1) * draw.positive(-2, 0),
          1};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(bounds)

BOOST_AUTO_TEST_CASE(a_transform_stays_within_them_as_its_law_moves) {
  Sampler draw;
  for (int kind = 0; kind < 3; ++kind) {
    int compared = 0;
    for (int trial = 0; trial < 30; ++trial) {
      const Rational x = draw.positive(-1, 1.5);
      const Rational factor = 1 + draw.positive(-9, -4);
      compared += compare_bounds(law_family(kind, draw), {x}, {x * (1 + draw.positive(-12, -6))}, factor, draw);
    }
    BOOST_TEST(compared > 300);
  }
}

BOOST_AUTO_TEST_CASE(the_error_stays_within_them_across_the_threshold_and_below_zero) {
  Sampler draw;
  int compared = 0;
  for (int trial = 0; trial < 240; ++trial) {
    const Family family{draw_ridge_numbers(draw), [=](const List& v) {
                          const Ridge ridge = ridge_of(trial % 3, v);
                          return trial % 4 == 0 ? ridge.kappa_quantity() : ridge.error_quantity();
                        }};
    const Rational n = draw.integer(0, 2) == 0 ? 5 : draw.positive(0, 1.5);
    const Rational gamma = draw.integer(-1, 1) * draw.positive(-3, 0);
    const Rational spread = 1 + draw.positive(-6, -1);
    const Rational factor = gamma < 0 || draw.integer(0, 1) == 0 ? 1 : 1 + draw.positive(-4, -1);
    compared += compare_bounds(family, {n / spread, std::min(gamma, gamma * spread)},
                               {n * spread, std::max(gamma, gamma * spread)}, factor, draw);
  }
  BOOST_TEST(compared > 5000);
}

// The small eigenvalues set kappa, and the error is nearly theta^2 kappa^2 / lambda for the large one: five factors.
BOOST_AUTO_TEST_CASE(the_signal_may_move_by_many_factors) {
  Sampler draw;
  const Family family{{100, 1e-6_q, 1}, [](const List& v) {
                        return Ridge(Spectrum({v[0], v[1]}, {1, 1'000'000}), LinearLabels{{v[2], 0}}).error_quantity();
                      }};
  for (int trial = 0; trial < 8; ++trial) BOOST_TEST(compare_bounds(family, {1000, 0}, {1000, 0}, 1.01_q, draw) > 0);
}

BOOST_AUTO_TEST_CASE(an_optimum_lies_between_those_at_the_ends) {
  Sampler draw;
  int compared = 0;
  for (int trial = 0; trial < 12; ++trial) {
    const Family family{draw_ridge_numbers(draw),
                        [=](const List& v) { return ridge_of(trial % 3, v).optimal_quantity(); }};
    const Rational n = draw.positive(0, 1.5);
    compared += compare_bounds(family, {n}, {n * (1 + draw.positive(-3, 0))}, 1, draw);
  }
  BOOST_TEST(compared > 300);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
