// Tails, spreads and expectations of any law, and the further quantities of a sample covariance.
#include <fmt/core.h>

#include <algorithm>

#include "campaign/identities.hpp"

namespace rmtcert::campaign {
namespace {

Rational near(const Value& value) { return value.exact() ? *value.exact() : Rational::parse(value.to_string()); }

Rational dimension_of(const Case& at) {
  return trace(at, [](const Rational&, std::size_t) { return Rational(1); });
}

/// The mean and the variance.
std::pair<Rational, Rational> spread_of(const Case& law) {
  if (law.model == "quartic") {
    const Rational &eta = law.number("eta"), &psi = law.number("psi");
    return {eta, (law.number("phi") * eta * eta + pow(law.number("zeta"), 2)) / psi};
  }
  const Rational p = dimension_of(law), mean = trace(law, [](const Rational&x, std::size_t) { return x; }) / p;
  const Rational squares = trace(law, [](const Rational& x, std::size_t) { return x * x; }) / p;
  return {mean, squares + (p / law.number("n") - 1) * mean * mean};
}

void check_tails(const Case& law, Draw& draw, const Identities& is) {
  const Rational x = draw_position(law_of(law).edges(Accuracy::digits(45)), draw);
  const Case sf = asking(law, "sf", {{"x", x}});
  is.agree(is.of(sf)[0], 1 - is.of(asking(sf, "cdf"), 100)[0], "sf + cdf = 1", sf);
  const Ball density = is.of(asking(sf, "density"))[0], logarithm = is.of(asking(sf, "logpdf"))[0];
  is.require(density.is_positive() ? logarithm.overlaps(log(density)) : !logarithm.is_finite(),
             "logpdf is the logarithm of the density", asking(sf, "logpdf"));

  const Rational tail = draw.one_in(2) ? draw.decimal(-40, -0.01) : 1 - draw.decimal(-20, -0.01);
  const Case isf = asking(law, "isf", {{"probability", tail}});
  const Ball place = is.of(isf, 40)[0];
  const auto mass_above = [&](const Rational& point) { return is.of(asking(law, "sf", {{"x", point}}), 40)[0]; };
  is.require(is_less(fine(tail), mass_above(place.upper())) != Truth::yes &&
                 (place.is_zero() || is_less(mass_above(place.lower()), fine(tail)) != Truth::yes),
             "sf crosses the probability at isf", isf);

  const Rational variance = spread_of(law).second;
  const std::vector<Ball> spread = is.of(asking(law, "variance"));
  is.require(spread[0].contains(variance) && spread[1].overlaps(sqrt(fine(variance))),
             "the variance, by its closed form", asking(law, "variance"));
}

/// `is_costly` allows kinks in the bulk, and singularities at a hard edge.
void check_expectation(const Case& law, bool is_costly, Draw& draw, const Identities& is) {
  const std::vector<SupportInterval> support = law_of(law).edges(Accuracy::digits(45));
  const Rational top = Rational::parse(near(support.back().right).to_string()), x = draw_position(support, draw);
  const Rational unit = Ball(top, 8).upper(), shift = unit * draw.decimal(-4, 1);
  const auto agree = [&](const char* property, const std::string& function, const Ball& expected) {
    Case at = asking(law, "expect");
    at.texts["function"] = function;
    is.agree(is.of(at, 12)[0], expected, property, at);
  };
  const auto value = [&](const char* quantity, const std::map<std::string, Rational>& point) {
    return is.of(asking(law, quantity, point));
  };
  const auto text = [](const Rational& number) { return "(" + number.to_string() + ")"; };
  const int order = draw.integer(1, 6);
  const bool has_atom = support.front().right.exact() == 0;
  const bool is_outside =
      x != 0 && value("density", {{"x", x}})[0].is_zero() &&
      std::ranges::all_of(support, [&](const SupportInterval& row) {
        return abs(x - near(row.left)) > 1e-6_q * abs(x) && abs(x - near(row.right)) > 1e-6_q * abs(x);
      });
  switch (is_costly ? draw.integer(4, 6) : draw.integer(0, 3)) {
    case 0:  // the factor keeps it from being seen as a polynomial
      return agree("expect gives the moments", fmt::format("pi*x^{}", order),
                   Ball::pi(512) * value("moments", {{"order", order}})[0]);
    case 1:
      return agree("expect gives logdet", "log(x+" + text(shift) + ")", value("logdet", {{"gamma", shift}})[0]);
    case 2:
      if (is_outside) return agree("expect gives G", "1/(" + text(x) + "-x)", value("stieltjes", {{"x", x}})[0]);
      [[fallthrough]];
    case 3:
      return agree("expect gives G", fmt::format("{0}/((x-{1})^2+{0}^2)", text(shift), text(x)),
                   -value("stieltjes", {{"x", x}, {"imag", shift}})[1]);
    case 4:
      if (!has_atom) return agree("expect gives logdet", "log(x)", value("logdet", {{"gamma", 0}})[0]);
      [[fallthrough]];
    case 5:
      if (x != 0) return agree("expect gives sf", "1+step(x-" + text(x) + ")", 1 + value("sf", {{"x", x}})[0]);
      [[fallthrough]];
    default:
      return agree("expect gives the moments",
                   fmt::format("2*relu(x-{0})-abs(x-{0})+{0}", text(std::min(abs(x), unit))),
                   fine(spread_of(law).first));
  }
}

void check_shares(const Case& law, Draw& draw, const Identities& is) {
  const Rational ratio = dimension_of(law) / law.number("n"), variance = draw.decimal(-9, 9);
  const Rational x = draw_position(law_of(law).edges(Accuracy::digits(45)), draw);
  Case shares{"covariance",
              "",
              {{"eigenvalues", law.options.at("eigenvalues")}, {"weights", law.options.at("multiplicities")}}};
  shares = shares.scaled({"weights"}, draw.decimal(-30, 30)).scaled({"eigenvalues"}, 1 / variance);
  shares.options["eigenvalues"].push_back(draw.decimal(-9, 9));
  shares.options["weights"].emplace_back(0);
  shares = asking(shares, "cdf", {{"ratio", ratio}, {"variance", variance}, {"x", x}});
  is.agree(is.of(shares)[0], is.of(asking(law, "cdf", {{"x", x}}))[0], "weights are multiplicities", shares);

  // In units of the variance, the edges are 1 + c -+ 2 sqrt(c).
  const Rational t =
      1 + ratio + Ball(2 * sqrt(fine(ratio))).at_bits(20).lower() * Rational(draw.integer(-110, 110), 100);
  const Rational square = 4 * ratio - pow(t - 1 - ratio, 2);
  if (t <= 0) return;
  const Case plain = asking({"covariance"}, "density", {{"ratio", ratio}, {"variance", variance}, {"x", t * variance}});
  is.agree(is.of(plain)[0],
           sqrt(fine(std::max<Rational>(square, 0))) / (Ball::pi(512) * fine(2 * ratio * t * variance)),
           "the density of Marchenko and Pastur", plain);
  if (square >= 0)
    is.agree(is.of(asking(plain, "shrinkage"))[0], fine(variance), "white noise shrinks to its variance",
             asking(plain, "shrinkage"));
}

void check_spike(const Case& law, Draw& draw, const Identities& is) {
  const Rational &n = law.number("n"), largest = largest_eigenvalue(law), ratio = dimension_of(law) / n;
  const Ball threshold = is.of(asking(law, "spike", {{"spike", 2 * largest}}), 40)[0];
  const Rational room = threshold.midpoint().lower() - largest;
  const Rational spike = largest + room * (draw.one_in(2) ? draw.near_one() : draw.decimal(-3, 3));
  const Case at = asking(law, "spike", {{"spike", spike}});
  is.require(degrees(law, -threshold.upper(), 2) <= n && n <= degrees(law, -threshold.lower(), 2),
             "df2 = n at the threshold of a spike", at);
  const std::vector<Ball> found = is.of(at);
  const Rational slope = 1 - degrees(law, -spike, 2) / n, location = spike * (1 - degrees(law, -spike, 1) / n);
  if (slope <= 0) {
    const std::vector<Ball> edges = is.of(asking(law, "edges"));
    return is.require(found[2].is_zero() && found[1].overlaps(edges[edges.size() - 2]),
                      "a weak spike stays at the edge", at);
  }
  is.require(found[1].contains(location) && found[2].contains(spike * slope / location), "a spike, in exact arithmetic",
             at);
  const Ball g = is.of(asking(law, "stieltjes", {{"x", location}}), 60)[0];
  is.agree(found[1], fine(spike) * (fine(1 - ratio) + fine(ratio * location) * g), "a spike is a pole of the resolvent",
           at);
  const Case shrunk = asking(law, "shrinkage", {{"x", location}});
  is.agree(is.of(shrunk)[0], fine(spike * spike / location), "shrinkage, from G", shrunk);
}

void check_shrinkage(const Case& law, Draw& draw, const Identities& is) {
  const Rational ratio = dimension_of(law) / law.number("n");
  const Rational x = abs(draw_position(law_of(law).edges(Accuracy::digits(45)), draw));
  if (x == 0) return;
  const Case at = asking(law, "shrinkage", {{"x", x}});
  const std::vector<Ball> g = is.of(asking(at, "stieltjes"), 120);
  const Ball re = fine(1 - ratio) + fine(ratio * x) * g[0], im = fine(ratio * x) * g[1];
  // The reciprocal stays finite where the sum cancels altogether.
  is.agree(fine(x) / is.of(at)[0], re * re + im * im, "shrinkage, from G", at);
}

}  // namespace

void run_distribution_case(Draw& draw, Tally& tally) {
  const Identities is(tally);
  Case law{"covariance"};
  const int choice = draw.integer(0, 199);
  if (choice >= 100 || draw.one_in(3)) {
    draw.population(law);
  } else {
    law = draw_quartic(draw);
    law.options.erase("x");
  }
  if (choice < 20) return check_expectation(law, choice == 0, draw, is);
  if (choice < 100) return check_tails(law, draw, is);
  (choice % 3 == 0 ? check_shares : choice % 3 == 1 ? check_spike : check_shrinkage)(law, draw, is);
}

}  // namespace rmtcert::campaign
