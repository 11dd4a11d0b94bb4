// Regression on random features, power laws without end, and negative ridges.
#include <algorithm>
#include <array>

#include "campaign/identities.hpp"

namespace rmtcert::campaign {
namespace {

enum Field { kappa_field, error_field, train_field };

Case draw_fit(Draw& draw) {
  Case at{"ridge", "error"};
  draw.population(at);
  for (const Rational& eigenvalue : at.options["eigenvalues"])
    at.options["target-power"].push_back(eigenvalue.sign() * draw.decimal(-2, 2));
  at.options["noise-variance"] = {draw.one_in(3) ? 0 : draw.decimal(-6, 2)};
  return at;
}

/// The numerator of the error, exactly.
Rational numerator_at(const Case& at, const Rational& kappa) {
  return at.number("noise-variance") + trace(at, [&](const Rational& x, std::size_t i) {
           return at.options.at("target-power")[i] * pow(kappa / (x + kappa), 2);
         });
}

void check_least_error(Case at, Draw& draw, const Identities& is, const Ball& some_error) {
  at.options.erase("gamma");
  const std::vector<Ball> best = is.of(asking(at, "optimal"), 2 * draw.integer(10, 20));
  is.require(is_less(some_error, best[2]) != Truth::yes, "no ridge beats the optimum", asking(at, "optimal"));
  if (!best[0].is_finite()) return;
  const Case there = asking(at, "error", {{"gamma", best[0].midpoint().lower()}});
  // Next to the least ridge, the digits of the optimum may not tell the two apart.
  if (best[0].is_negative() && (best[0] / best[1]).approximate() > -1e-6) return;
  is.agree(is.of(there)[error_field], best[2], "the optimal ridge has the least error", there, 1e-10_q);
}

/// Theorem 2 of Mei and Montanari. With chi = -t and q = t + r t / (1 + r t), their two equations are
/// (psi1 - q)(psi2 - q) = psi1 psi2 lambda t, where r is the square of their zeta. It is solved by bisection.
Ball mei_montanari(const Ball& psi1, const Ball& psi2, const Ball& r, const Ball& lambda, const Ball& signal,
                   const Ball& noise) {
  Ball lower, upper = min(psi1, psi2).midpoint();
  for (int step = 0; step < 400; ++step) {
    const Ball t = ldexp(lower + upper, -1).midpoint(), q = t + r * t / (1 + r * t);
    const bool is_low = (psi1 - q).is_positive() && (psi2 - q).is_positive() &&
                        ((psi1 - q) * (psi2 - q) - psi1 * psi2 * lambda * t).is_positive();
    (is_low ? lower : upper) = t;
  }
  const Ball c = -lower, u = c * r, both = psi1 * psi2;
  const Ball shared = c * c * (u * u * u - 3 * u * u + 2 * u * r + 3 * u - 2 * r - 1);
  const Ball e0 =
      -shared + (both - psi1 - psi2 + 1) * u * u * u + (psi1 + psi2 - 3 * both + 1) * u * u + 3 * both * u - both;
  const Ball e1 = psi2 * c * u * (u - 1) + both * (u - 1);
  const Ball e2 = shared + (psi1 - 1) * u * u * u - (psi1 + 1) * u * u;
  return (signal * e1 + noise * e2) / e0;
}

void check_isotropic_features(Draw& draw, const Identities& is) {
  const Rational p = draw.integer(1, 500), eta = draw.decimal(-3, 3), signal = draw.decimal(-2, 2);
  const Rational zeta = eta * (draw.one_in(3) ? 1 - draw.decimal(-10, -1) : draw.decimal(-5, -0.01));
  const Rational n = p * draw.decimal(-3, 3), width = n * (draw.one_in(3) ? draw.near_one() : draw.decimal(-3, 3));
  const Rational gamma = eta * draw.decimal(-12, 3), noise = draw.decimal(-4, 1);
  Case at{"ridge", "error", {{"eigenvalues", {draw.decimal(-9, 9)}}, {"multiplicities", {p}}}};
  at = asking(at, "error",
              {{"target-power", signal / p},
               {"noise-variance", noise},
               {"width", width},
               {"eta", eta},
               {"zeta", zeta},
               {"n", n},
               {"gamma", gamma}});
  const Ball error = is.of(at)[error_field];
  const Ball excess = mei_montanari(fine(width / p), fine(n / p), fine(zeta / (eta - zeta)),
                                    fine(gamma * p / width / (eta - zeta)), fine(signal), fine(noise));
  is.agree(error, excess + fine(noise), "the test error of Mei and Montanari", at, 1e-30_q);
  if (draw.one_in(10)) check_least_error(at, draw, is, error);

  // With s = Tr (K + gamma)^-1 / n for the Gram matrix K, kappa = 1 / s, and pure noise is fitted to -gamma^2 s'.
  const Case law{"quartic", "", {{"phi", {p / n}}, {"psi", {p / width}}, {"eta", {eta}}, {"zeta", {zeta}}}};
  const auto s = [&](const Rational& ridge) {
    const Ball g = is.of(asking(law, "stieltjes", {{"x", -ridge}}), 110)[0];
    return fine((1 - width / n) / ridge) - fine(width / n) * g;
  };
  const Rational step = gamma * 1e-20_q;
  at.options["target-power"] = {0};
  const std::vector<Ball> fit = is.of(at);
  is.agree(fit[kappa_field], 1 / s(gamma), "kappa of the features is the quartic's", at);
  is.agree(fit[train_field], (s(gamma - step) - s(gamma + step)) * fine(noise * gamma * gamma / (2 * step)),
           "the training error of Pennington and Worah", at, 1e-30_q);
}

void check_limits_of_features(Draw& draw, const Identities& is) {
  const Case plain = draw_fit(draw);
  const Rational total = trace(plain, [](const Rational& x, std::size_t) { return x; });
  const Rational eta = draw.decimal(-2, 2), zeta = draw.one_in(2) ? eta : eta * draw.decimal(-2, -0.01);
  const Rational n = plain.number("n"), ridge = draw.decimal(-6, 2), width = 1e100_q;
  // The part of the features that is not linear then acts as a further ridge.
  const Case wide = asking(plain, "error", {{"width", width}, {"eta", eta}, {"zeta", zeta}, {"gamma", ridge * width}});
  is.agree(is.of(wide)[error_field],
           is.of(asking(plain, "error", {{"gamma", (ridge + (eta - zeta) / n) * total / zeta}}))[error_field],
           "infinitely many features are the inputs", wide, 1e-30_q);

  // Least squares on a projection of the inputs is least squares with the rest of the target as noise.
  const Rational few = std::min(n, rank_of(plain)) * draw.decimal(-2, -0.01), sigma = draw.decimal(-1, 1);
  const Ball nu = is.of(asking(plain, "error", {{"n", few}, {"gamma", 0}}))[kappa_field];
  const Ball missed = trace(plain, [&](const Rational& x, std::size_t i) {
    return fine(plain.options.at("target-power")[i]) * nu / (fine(x) + nu);
  });
  Case linear = asking(plain, "error", {{"width", few}, {"sigma-w", sigma}, {"gamma", 0}});
  linear.texts["activation"] = "x";
  is.agree(is.of(linear)[error_field], (fine(plain.number("noise-variance")) + missed) * fine(n / (n - few)),
           "a linear activation is a random projection", linear);

  const Rational variance = sigma * sigma * total / trace(plain, [](const Rational&, std::size_t) { return 1_q; });
  linear = asking(linear, "error", {{"width", n * draw.decimal(-1, 1)}, {"gamma", ridge * variance}});
  const Case projection =
      asking(plain, "error",
             {{"width", linear.number("width")}, {"eta", variance}, {"zeta", variance}, {"gamma", ridge * variance}});
  const Ball error = is.of(projection)[error_field];
  is.agree(is.of(linear)[error_field], error, "a linear activation is a random projection", linear);
  if (draw.one_in(10)) check_least_error(projection, draw, is, error);
}

/// The sum of j^-b (kappa / (j^-a + kappa))^k over j from 1 to p, or without end for p = 0, and k = 1 or 2. The first
/// terms are added, and the rest is a series in Hurwitz's zeta function.
Ball power_law_sum(const Rational& a, const Rational& b, int k, const Rational& p, const Ball& kappa) {
  constexpr int terms = 64;  // each is a quarter of the last at most
  Ball sum;
  long j = 1;
  for (; p == 0 || j <= p; ++j) {
    const Ball eigenvalue = pow(fine(j), fine(-a));
    if (is_less(4 * eigenvalue, kappa) == Truth::yes) break;
    sum += pow(fine(j), fine(-b)) * pow(kappa / (eigenvalue + kappa), k);
  }
  const auto tail = [](const Rational& s, const Rational& from) {
    // Arb's sum starts with 1, and so needs the bits of its own size too.
    return Ball::combine(arb_hurwitz_zeta, Ball(s, 256 + 16 * ceil(s).to_long()), fine(from));
  };
  for (int m = 0; m < terms && (p == 0 || j <= p); ++m) {
    const Ball powers = tail(b + m * a, j) - (p == 0 ? Ball() : tail(b + m * a, p + 1));
    sum += (k == 1 ? 1 : m + 1) * powers / pow(-kappa, m);
  }
  return sum;
}

void check_power_law(Draw& draw, const Identities& is) {
  const bool is_square = draw.one_in(2), is_small = draw.one_in(10);
  const Rational a = is_square ? 2 : 1 + draw.decimal(-1, 0.5), b = is_square ? 2 : 1 + draw.decimal(-1, 0.7);
  const Rational n = is_small ? draw.decimal(-1, 1.5) : draw.decimal(is_square ? -2 : 3, 12);
  const Rational gamma =
      draw.one_in(2) ? 0 : Rational::from_double(std::pow(n.to_double(), -a.to_double())) * draw.decimal(-6, 2);
  const Rational noise = draw.one_in(2) ? 0 : draw.decimal(-6, 0);
  const Case law = asking({"ridge"}, "kappa", {{"power-law", a}, {"n", n}, {"gamma", gamma}});
  Case endless = law;
  endless.texts["p"] = "inf";
  const Ball kappa = is.of(endless, 50)[0];

  // The eigenvalues beyond p do no more than a ridge of their sum over n.
  const Rational p = ceil(n * draw.decimal(0, 6)) + 1;
  const Rational rest = Ball::combine(arb_hurwitz_zeta, fine(a), fine(p + 1)).upper();
  const Case cut = asking(law, "kappa", {{"p", p}});
  is.require(is_less(kappa, is.of(cut)[0]) != Truth::yes &&
                 is_less(is.of(asking(cut, "kappa", {{"gamma", gamma + rest / n}}))[0], kappa) != Truth::yes,
             "finite power laws bracket the endless one", cut);

  const bool is_cut = is_small && draw.one_in(2);
  const Case at = asking(is_cut ? cut : endless, "error", {{"target-power-law", b}, {"noise-variance", noise}});
  const std::vector<Ball> fit = is.of(at, 40);
  const Ball& root = fit[kappa_field];
  Ball df1, df2, missed;
  if (is_small) {
    const Rational last = is_cut ? p : 0;
    df1 = power_law_sum(a, a, 1, last, root) / root;
    df2 = power_law_sum(a, 2 * a, 2, last, root) / (root * root);
    missed = power_law_sum(a, b, 2, last, root);
  } else if (is_square) {
    const Ball t = Ball::pi(root.bits()) / sqrt(root), coth = t.map(arb_coth);
    df1 = (t * coth - 1) / 2;
    df2 = df1 - t * (coth - t * (coth * coth - 1)) / 4;
    missed = root * (df1 - df2);
  } else {
    // The Mellin transform gives the integral, less a half, and then terms of the order of kappa.
    const Ball angle = Ball::pi(root.bits()) / fine(a);
    df1 = (pow(root, fine(-1 / a)) * angle / angle.map(arb_sin) - fine(0.5_q)).widened(root);
  }
  is.agree(root, fine(gamma) + root * df1 / fine(n), "kappa of a power law, by closed forms", at, 1e-30_q);
  if (df2.is_zero()) return;
  is.agree(fit[error_field], (fine(noise) + missed) / (1 - df2 / fine(n)), "the error of a power law, by closed forms",
           at, 1e-30_q);
}

/// Kappa is chosen first, and n just above df2, so that the ridge is rational and often next to the least.
void check_negative_ridge(Draw& draw, const Identities& is) {
  Case at = draw_fit(draw);
  at.texts["allow-negative"] = "true";
  Rational least = largest_eigenvalue(at);
  for (const Rational& x : at.options["eigenvalues"]) least = x > 0 ? std::min(least, x) : least;
  const Rational kappa = draw.one_in(2) ? -least * draw.decimal(-4, -0.01) : least * draw.decimal(-3, 2);
  const Rational df1 = degrees(at, kappa, 1), df2 = degrees(at, kappa, 2);
  const Rational n = Ball(df2 * (1 + draw.decimal(-20, 1)), 80).upper();
  const Rational gamma = kappa * (1 - df1 / n), error = numerator_at(at, kappa) / (1 - df2 / n);
  at = asking(at, "error", {{"n", n}, {"gamma", gamma}});
  const std::vector<Ball> fit = is.of(at);
  is.require(fit[kappa_field].contains(kappa) && fit[error_field].contains(error) &&
                 fit[train_field].contains(error * pow(gamma / kappa, 2)),
             "a negative ridge, in exact arithmetic", at);
  if (draw.one_in(5)) check_least_error(at, draw, is, fit[error_field]);

  const Case limit = asking(at, "error", {{"n", df2}, {"gamma", kappa * (1 - df1 / df2)}});
  const std::vector<Ball> pole = is.of(limit);
  is.require(pole[kappa_field].contains(kappa) && !pole[error_field].is_finite(),
             "the error is infinite at the least ridge", limit);
  const Case sample{
      "covariance",
      "",
      {{"eigenvalues", at.options["eigenvalues"]}, {"multiplicities", at.options["multiplicities"]}, {"n", {df2}}}};
  is.require(law_of(sample).edge(1).enclose(128).contains(-limit.number("gamma")),
             "the least ridge is minus the lower edge", limit);
}

}  // namespace

void run_learning_case(Draw& draw, Tally& tally) {
  constexpr std::array checks{check_isotropic_features, check_limits_of_features, check_power_law,
                              check_negative_ridge};
  checks[draw.integer(0, checks.size() - 1)](draw, Identities(tally));
}

}  // namespace rmtcert::campaign
