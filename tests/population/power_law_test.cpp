// Power laws that are summed by formula, against closed forms and against their own entries.
#include <boost/test/unit_test.hpp>

#include "population/power_law_rule.hpp"
#include "population/power_law_sums.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "support/sampler.hpp"

namespace rmtcert::test {

BOOST_AUTO_TEST_SUITE(power_laws)

BOOST_AUTO_TEST_CASE(the_formula_holds_the_sum_of_the_entries) {
  Sampler draw;
  const std::vector<detail::Term> terms{{0, 0}, {0, 1}, {1, 1}, {0, 2}, {2, 2}, {1, 3}, {2, 4}};
  for (int trial = 0; trial < 60; ++trial) {
    const Rational exponent = Rational(draw.integer(1, 12), 4) * (trial % 5 == 0 ? -1 : 1);
    const Rational decay(draw.integer(-4, 12), 2);
    // With few bits, or an early start, the remainder of the formula is what must cover its error.
    const int bits = draw.integer(8, 128);
    const bool is_early = trial % 3 == 0;
    const std::size_t begin = is_early ? draw.integer(1, 9) : *detail::first_smooth_entry(exponent, decay, bits);
    const std::size_t end = begin + draw.integer(1, 300);
    const Ball amid = detail::power_law_entry(begin + draw.integer(0, 300), exponent, bits).midpoint();
    const Ball kappa = trial % 7 == 0 ? Ball::zero(bits) : ldexp(amid, trial % 2 == 0 ? 0 : draw.integer(-40, 40));
    const std::vector<Ball> sums = detail::sum_power_law({exponent, end, begin, end}, decay, kappa, terms);
    for (std::size_t i = 0; i < terms.size(); ++i) {
      Ball truth;
      for (std::size_t entry = begin; entry < end; ++entry) {
        truth += detail::power_law_entry(entry, decay + terms[i].lambda_power * exponent, 256) /
                 pow(detail::power_law_entry(entry, exponent, 256) + kappa, terms[i].order);
      }
      BOOST_TEST_CONTEXT("seed " << test_seed() << ", trial " << trial << ", term " << i) {
        BOOST_TEST(sums[i].overlaps(truth));
        BOOST_TEST((is_early || bits < 64 || sums[i].accurate_bits() > bits - 32));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(inverse_squares_without_end_have_their_closed_form) {
  const detail::SpectralSums sums(Spectrum::power_law(2));
  for (const Rational& value : {1e6_q, 1_q, 1e-3_q, 1e-5_q, 1e-24_q}) {
    const Ball t = Ball::pi(1000) / sqrt(Ball(value, 1000));
    const Ball df1 = sums.enclose(Ball(value, 320), {{1, 1}}).front();
    BOOST_TEST((df1.overlaps((t * t.map(arb_coth) - 1) / 2) && df1.accurate_bits() > 290));
  }
}

BOOST_AUTO_TEST_CASE(a_truncated_law_leaves_the_rest_of_its_weight) {
  const Ball rest = detail::SpectralSums(Spectrum::power_law(3).truncated(2), Rational(2)).null_weight(128);
  const Ball pi = Ball::pi(256);
  BOOST_TEST((rest.overlaps(pi * pi / 6 - Ball(1.25_q, 256)) && rest.accurate_bits() > 100));
}

BOOST_AUTO_TEST_CASE(what_diverges_or_needs_a_list_is_refused) {
  BOOST_CHECK_THROW(static_cast<void>(Spectrum::power_law(1)), InputError);
  BOOST_CHECK_THROW(static_cast<void>(Spectrum::power_law(2).dimension()), InputError);
  BOOST_CHECK_THROW(static_cast<void>(Spectrum::power_law(2).rank()), InputError);
  BOOST_CHECK_THROW(static_cast<void>(Spectrum::power_law(2, 1'000'000'000).data().order()), InputError);
}

BOOST_AUTO_TEST_CASE(the_nodes_of_a_rule_hold_each_sum_down_to_its_least_kappa) {
  constexpr int bits = 160;
  Sampler draw;
  for (int trial = 0; trial < 6; ++trial) BOOST_TEST_CONTEXT("seed " << test_seed() << ", trial " << trial) {
      const bool is_endless = trial % 2 == 0;
      const Rational exponent(draw.integer(is_endless ? 11 : 1, 40), trial == 1 ? -10 : 10);
      const Rational decay(draw.integer(is_endless ? 11 : -20, 60), 10);
      const Spectrum spectrum = is_endless ? Spectrum::power_law(exponent) : Spectrum::power_law(exponent, 1'000'000);
      const detail::PowerLawRule rule(spectrum, decay,
                                      detail::PowerLawRule::panels_for(spectrum, decay, draw.decades(0, 5)).value());
      const detail::fast::SpectrumNumbers nodes = rule.numbers();
      for (const bool has_labels : {false, true}) {
        const std::vector<detail::Term> terms = has_labels ? std::vector<detail::Term>{{0, 2}, {1, 2}, {1, 4}}
                                                           : std::vector<detail::Term>{{1, 1}, {2, 2}, {2, 4}};
        const detail::SpectralSums sums(spectrum, has_labels ? decay : 0);
        for (const double kappa :
             {nodes.pole.high * 1.001, nodes.pole.high + std::pow(draw.decades(1, 4), -exponent.to_double())}) {
          const Ball shift = Ball::from_double(kappa, bits);
          const std::vector<Ball> expected = sums.enclose(shift, terms);
          for (std::size_t k = 0; k < terms.size(); ++k) {
            Ball sum;
            for (std::size_t i = 0; i < nodes.size; ++i) {
              const Ball eigenvalue = nodes.eigenvalues[i].to_ball();
              sum += nodes.multiplicities[i].to_ball() * (has_labels ? rule.powers()[i].to_ball() : 1) *
                     pow(eigenvalue, terms[k].lambda_power) / pow(eigenvalue + shift, terms[k].order);
            }
            BOOST_TEST((sum.overlaps(expected[k]) && sum.accurate_bits() > 56), sum << " is not " << expected[k]);
          }
        }
      }
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace rmtcert::test
