#include "rmtcert/population/spectrum.hpp"

#include <boost/test/unit_test.hpp>

#include "population/ridge_map.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "support/sampler.hpp"

using namespace rmtcert;
using detail::SpectralSums;
using detail::Term;

namespace {

std::vector<Rational> entries_of(const Spectrum& spectrum) {
  std::vector<Rational> entries;
  for (std::size_t entry = 0; entry < spectrum.size(); ++entry) entries.push_back(*spectrum.eigenvalue(entry).exact());
  return entries;
}

/// Enough entries for series to be used: clustered and spread, with repeats, zeros and weights of both signs.
struct Weighted {
  explicit Weighted(test::Sampler& draw, bool is_signed) {
    const double decades = draw.decades(-3, 1.3);
    for (int entry = 0; entry < 400; ++entry) {
      const int kind = draw.integer(0, 9);
      eigenvalues.push_back(kind == 0 ? Rational() : (kind == 1 ? Rational(1) : draw.positive(-decades, decades)));
      multiplicities.emplace_back(draw.integer(1, 3));
      weights.push_back(is_signed ? draw.rational() : draw.positive(-3, 3));
    }
  }

  [[nodiscard]] SpectralSums sums() const {
    return SpectralSums(Spectrum(Array(eigenvalues), Array(multiplicities)),
                        [this](std::size_t entry, int bits) { return Ball(weights[entry], bits); });
  }

  /// The sum by its definition, and the sum of the magnitudes of its terms.
  [[nodiscard]] std::pair<ComplexBall, Ball> plain_sum(const ComplexBall& kappa, const Term& term) const {
    ComplexBall total;
    Ball size;
    for (std::size_t entry = 0; entry < weights.size(); ++entry) {
      if (eigenvalues[entry].is_zero()) continue;
      const ComplexBall shifted = kappa + Ball(eigenvalues[entry], kappa.bits());
      ComplexBall share = term.order == Term::logarithm ? log(shifted) : ComplexBall(1);
      for (int k = 0; k < term.order; ++k) share = share / shifted;
      const Ball weight(multiplicities[entry] * weights[entry] * pow(eigenvalues[entry], term.lambda_power),
                        kappa.bits());
      total += share * weight;
      size += (abs(share) + (term.order == Term::logarithm ? 1 : 0)) * abs(weight);
    }
    return {total, size};
  }

  std::vector<Rational> eigenvalues;
  std::vector<Rational> multiplicities;
  std::vector<Rational> weights;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(spectrum)

BOOST_AUTO_TEST_CASE(counts_include_multiplicities_and_entries_keep_their_order) {
  const Spectrum spectrum({2, 0, -1e-9_q, 5}, {3, 4, 2, 1});
  BOOST_TEST(spectrum.dimension() == 10);
  BOOST_TEST(spectrum.rank() == 6);
  BOOST_TEST(spectrum.negative_count() == 2);
  BOOST_TEST(entries_of(spectrum.clipped()) == (std::vector<Rational>{2, 0, 0, 5}));
  BOOST_TEST(entries_of(spectrum.truncated(1)) == (std::vector<Rational>{0, 0, 0, 5}));
  BOOST_TEST(entries_of(spectrum.truncated(6)) == (std::vector<Rational>{2, 0, 0, 5}));
  BOOST_TEST(entries_of(spectrum.truncated(10)) == entries_of(spectrum));
  BOOST_TEST(spectrum.truncated(4).clipped().notes().size() == 2U);
  BOOST_CHECK_THROW((void)spectrum.truncated(2), InputError);
}

BOOST_AUTO_TEST_CASE(eigenvalues_closer_than_doubles_are_sorted_exactly) {
  const Spectrum spectrum({1, 1 + 1e-40_q, 1 - 1e-40_q, 1e-900_q});
  BOOST_TEST(entries_of(spectrum.truncated(1)) == (std::vector<Rational>{0, 1 + 1e-40_q, 0, 0}));
  BOOST_TEST(spectrum.rank() == 4);
}

BOOST_AUTO_TEST_CASE(power_laws_take_any_rational_exponent) {
  BOOST_TEST(entries_of(Spectrum::power_law(2, 3)) == (std::vector<Rational>{1, {1, 4}, {1, 9}}));
  BOOST_TEST(entries_of(Spectrum::power_law(-1, 3).truncated(2)) == (std::vector<Rational>{0, 2, 3}));
  const Ball fourth = Spectrum::power_law({3, 2}, 4).enclose(3, 200);
  BOOST_TEST((fourth.contains({1, 8}) && fourth.accurate_bits() > 190));
}

BOOST_AUTO_TEST_CASE(malformed_populations_are_refused) {
  BOOST_CHECK_THROW(Spectrum{Array()}, InputError);
  BOOST_CHECK_THROW(Spectrum({1, 2}, {1}), InputError);
  BOOST_CHECK_THROW(Spectrum({1, 2}, {1, 0}), InputError);
  BOOST_CHECK_THROW(Spectrum({1, 2}, {1, 1.5_q}), InputError);
  BOOST_CHECK_THROW((void)Spectrum::power_law(1, 0), InputError);
  BOOST_CHECK_THROW((void)Spectrum::power_law(1e9_q, 10), InputError);
}

BOOST_AUTO_TEST_CASE(series_hold_the_plain_sums_and_are_narrow) {
  test::Sampler draw;
  for (int trial = 0; trial < 40; ++trial) BOOST_TEST_CONTEXT("seed " << test::test_seed() << ", trial " << trial) {
      const Weighted population(draw, true);
      const SpectralSums sums = population.sums();
      const int bits = draw.integer(10, 160);  // few bits make a wrong remainder visible
      const Rational real = draw.rational();
      const Rational imag = trial % 2 == 0 ? draw.positive(-3, 1) * real : Rational();
      const ComplexBall kappa = ComplexBall(Ball(real, bits), Ball(imag, bits)).midpoint();
      const std::vector<Term> terms{{draw.integer(0, 4), draw.integer(0, 5)}, {draw.integer(0, 2), Term::logarithm}};
      const std::vector<ComplexBall> found = sums.enclose(kappa, terms);
      for (std::size_t i = 0; i < terms.size() && found[i].is_finite(); ++i) {
        const auto [truth, size] = population.plain_sum(kappa.at_bits(400), terms[i]);
        BOOST_TEST(found[i].overlaps(truth));
        BOOST_TEST((is_less(found[i].real().radius(), ldexp(size, 24 - bits)) == Truth::yes));
        if (i == 0 && imag.is_zero()) BOOST_TEST(sums.enclose(kappa.real(), terms)[0].overlaps(truth.real()));
      }
      BOOST_TEST((bits < 40 || (found[0].is_finite() && found[1].is_finite())));
    }
}

BOOST_AUTO_TEST_CASE(the_remainder_covers_a_series_that_converges_slowly) {
  // Every eigenvalue is at an end of its cluster, |q| is all but 1/4, and the high order makes the tail long.
  std::vector<double> eigenvalues(128, 3);
  eigenvalues.resize(256, 5);
  const Rational kappa(1, 1024);
  const Ball sum = detail::SpectralSums(Spectrum(Array(eigenvalues))).enclose(Ball(kappa, 128), {{0, 12}})[0];
  BOOST_TEST(sum.contains(128 * (pow(3 + kappa, -12) + pow(5 + kappa, -12))));
  BOOST_TEST(sum.accurate_bits() > 80);
}

BOOST_AUTO_TEST_CASE(a_wide_ball_holds_the_sum_at_each_of_its_points) {
  test::Sampler draw;
  for (int trial = 0; trial < 20; ++trial) BOOST_TEST_CONTEXT("seed " << test::test_seed() << ", trial " << trial) {
      const Weighted population(draw, trial % 2 == 0);
      const Ball centre(draw.positive(-2, 2), 64);
      const Ball kappa = centre.widened(centre * Ball(draw.positive(-6, -0.1), 64));
      const Term term{draw.integer(0, 2), draw.integer(1, 3)};
      const Ball found = population.sums().enclose(kappa, {term})[0];
      BOOST_TEST(found.overlaps(population.plain_sum(ComplexBall(Ball(draw.point_in(kappa), 200)), term).first.real()));
    }
}

BOOST_AUTO_TEST_CASE(poles_and_zero_eigenvalues_are_kept_apart) {
  const SpectralSums sums(Spectrum({0, 2, 0}, {3, 1, 4}), [](std::size_t entry, int) { return Ball(entry + 1); });
  BOOST_TEST(sums.null_weight(64).contains(3 * 1 + 4 * 3));
  BOOST_TEST(sums.enclose(Ball(0), {Term{0, 1}})[0].contains(1));
  BOOST_TEST(!sums.enclose(Ball(-2), {Term{0, 1}})[0].is_finite());
  BOOST_TEST(!detail::exact_sum(sums.spectrum(), Term{0, 1}, -2).has_value());
}

BOOST_AUTO_TEST_SUITE_END()
