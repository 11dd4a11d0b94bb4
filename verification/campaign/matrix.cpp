// `rmtcert matrix` on random expressions. Each is paired with a twin whose law fixes its own: another expression, whose
// pencil is different, or a law that has an equation of its own.
#include <fmt/core.h>

#include <functional>
#include <numeric>

#include "campaign/matrix_subject.hpp"
#include "matrix/random_expression.hpp"
#include "rmtcert/activation/activation.hpp"
#include "rmtcert/laws/covariance.hpp"
#include "rmtcert/laws/random_features.hpp"

namespace rmtcert::campaign {
namespace {

using Subject = std::shared_ptr<MatrixSubject>;

Ball ball(const Rational& x) { return {x, 256}; }
ComplexBall ball(const Rational& x, const Rational& y) { return ComplexBall(ball(x), ball(y)); }

/// An expression, and what its twin says of its G at x + i y and of its distribution function at x.
struct Pair {
  std::string identity;
  Subject law;
  std::function<ComplexBall(const Rational& x, const Rational& y)> transform;
  std::function<Ball(const Rational& x)> cdf;
  std::function<std::vector<SupportInterval>()> edges;  ///< if it has the same rows
  bool is_bounded = true;
  bool wants_support = true;  ///< it is not too slow to find
};

/// G at x + i y, where y = 0 stands for the limit from that side.
ComplexBall from_side(const Subject& law, const Rational& x, const Rational& y, int side) {
  return side > 0 ? law->transform(x, y) : conj(law->transform(x, -y));
}

std::vector<Rational> draw_sizes(Draw& draw) {
  const int kind = draw.integer(0, 7);
  std::vector<Rational> sizes;
  for (int k = 0; k < 3; ++k) {
    sizes.push_back(kind == 0   ? draw.decimal(0, 7)
                    : kind == 1 ? 1 + draw.integer(0, 2) * draw.decimal(-9, -2)
                    : kind < 4  ? draw.integer(20, 400)
                                : 6 * draw.integer(1, 4));
  }
  return sizes;
}

Pair with_known_law(const std::string& identity, const std::string& text, const Law& known, Tally& tally) {
  const auto transform = [known](const Rational& x, const Rational& y) {
    const auto [re, im] = known.stieltjes(x, y);
    return ComplexBall(re.enclosure(), im.enclosure());
  };
  return {identity, std::make_shared<MatrixSubject>(text, tally), transform,
          [known](const Rational& x) { return known.cdf(x).enclosure(); }, [known] { return known.edges(); }};
}

Pair with_semicircle(const Rational& size, const Rational& deviation, Tally& tally) {
  const auto transform = [=](const Rational& x, const Rational& y) {
    const ComplexBall z = ball(x / deviation, y / deviation);
    return 2 / (z + sqrt(z - 2) * sqrt(z + 2)) / ball(deviation);
  };
  const auto cdf = [=](const Rational& x) {
    const Ball t = ball(std::clamp<Rational>(x / deviation / 2, -1, 1));
    return (t * sqrt(1 - t * t) + t.map(arb_asin)) / Ball::pi(t.bits()) + ball(Rational(1, 2));
  };
  const std::string text =
      fmt::format("symmetric({}, {})", size.to_string(), (deviation * deviation / size).to_string());
  return {"the semicircle", std::make_shared<MatrixSubject>(text, tally), transform, cdf};
}

std::string list_text(const List& numbers) {
  std::string text;
  for (const Rational& number : numbers) text += (text.empty() ? "[" : ", ") + number.to_string();
  return text + "]";
}

Pair with_special_solver(test::RandomExpression& parts, Draw& draw, Tally& tally) {
  const Rational &n0 = parts.size(0), &n1 = parts.size(1), &m = parts.size(2);
  const Shape shape = Shape::of_dimensions(n0, n1, m);
  const std::string names = fmt::format("m = {2}; W = gaussian({1}, {0}); X = gaussian({0}, m, 1); ", n0.to_string(),
                                        n1.to_string(), m.to_string());
  const int kind = draw.integer(0, 6);
  if (kind == 0) return with_semicircle(n0, draw.decimal(-9, 9), tally);
  if (kind < 3) return with_known_law("dyson", names + "W*X*X'*W'/m", Dyson(shape), tally);
  if (kind < 5) {
    const std::string f = parts.activation_name();
    return with_known_law("quartic", names + "Y = " + f + "(W*X); Y*Y'/m", Quartic(shape, Activation(f).constants()),
                          tally);
  }
  const int length = draw.one_in(8) ? draw.integer(30, 260) : 3;  // long ones are summed in other ways
  List values{draw.decimal(-3, 3), draw.integer(0, 2)};
  while (std::ssize(values) < length) values.push_back(draw.decimal(0, 1));
  List weights{n0, n1};
  weights.resize(length, m);
  const Rational p = std::accumulate(weights.begin(), weights.end(), Rational());
  const Rational n = p * (draw.one_in(4) ? 1 : draw.decimal(-1, 2));
  const std::string text =
      fmt::format("D = diagonal({}, {}); X = gaussian({}, {}); {}", list_text(values), list_text(weights),
                  p.to_string(), n.to_string(), draw.one_in(2) ? "D*X*X'" : "sqrt(D)*X*X'*sqrt(D)");
  Pair pair = with_known_law("covariance", text, Covariance::with_weights(values, weights, p / n), tally);
  pair.wants_support = length == 3;
  return pair;
}

/// F F' against F' F, or against the inverse of F F' + c.
Pair with_gram_twin(test::RandomExpression& parts, Draw& draw, Tally& tally) {
  const int inner = parts.any_size();
  const std::string f = parts.matrix(0, inner, draw.integer(0, 4));
  const auto subject = [&](const std::string& last) {
    return std::make_shared<MatrixSubject>(parts.definitions() + "F = " + f + "; " + last, tally);
  };
  if (draw.one_in(3)) {
    const Rational c = draw.decimal(-2, 1);
    const Subject twin = subject("inv(F*F' + " + c.to_string() + ")");
    const auto transform = [=](const Rational& x, const Rational& y) {
      const Rational norm = (x + c) * (x + c) + y * y;
      const ComplexBall w = ball((x + c) / norm, -y / norm);
      return w - w * w * from_side(twin, (x + c) / norm, -y / norm, -1);
    };
    return {"an inverse", subject("F*F'"), transform,
            [=](const Rational& x) { return x + c < 0 ? Ball() : 1 - twin->cdf(1 / (x + c)); }};
  }
  const Subject twin = subject("F'*F");
  const Ball share = ball(parts.size(inner) / parts.size(0));
  return {
      "a rotation", subject("F*F'"),
      [=](const Rational& x, const Rational& y) { return twin->transform(x, y) * share + (1 - share) / ball(x, y); },
      [=](const Rational& x) { return twin->cdf(x) * share + (x > 0 ? 1 - share : 0); }};
}

/// P against its square, or against a P + b.
Pair with_mapped_twin(test::RandomExpression& parts, Draw& draw, Tally& tally) {
  const bool is_squared = draw.one_in(3);
  const std::string p = parts.self_adjoint(0, draw.integer(0, is_squared ? 2 : 5));
  const auto subject = [&](const std::string& last) {
    return std::make_shared<MatrixSubject>(parts.definitions() + "P = " + p + "; " + last, tally);
  };
  const Subject law = subject("P");
  if (is_squared) {
    const Subject twin = subject("P^2");
    const auto transform = [=](const Rational& x, const Rational& y) {
      return 2 * ball(x, y) * from_side(twin, x * x - y * y, 2 * x * y, x.sign()) + from_side(law, -x, -y, -1);
    };
    return {"a square", law, transform, [=](const Rational& x) { return law->cdf(-x) + x.sign() * twin->cdf(x * x); }};
  }
  const Rational a = (draw.one_in(3) ? -1 : 1) * (draw.one_in(4) ? draw.decimal(-12, 12) : draw.decimal(-1, 1));
  const Rational b = a * draw.integer(-1, 1) * draw.decimal(-2, 2);
  const Subject twin = subject(fmt::format("({})*P + ({})", a.to_string(), b.to_string()));
  return {"a scaling and a shift", law,
          [=](const Rational& x, const Rational& y) { return from_side(twin, a * x + b, a * y, a.sign()) * ball(a); },
          [=](const Rational& x) { return a > 0 ? twin->cdf(a * x + b) : 1 - twin->cdf(a * x + b); }};
}

Pair draw_pair(Draw& draw, Tally& tally) {
  test::RandomExpression parts(draw, draw_sizes(draw));
  const int kind = draw.integer(0, 5);
  Pair pair = (kind == 0 ? with_special_solver : kind < 3 ? with_gram_twin : with_mapped_twin)(parts, draw, tally);
  pair.is_bounded = !parts.may_be_unbounded();
  return pair;
}

/// Near this number, and off the short fractions at which edges and atoms tend to be.
Rational uneven(const Rational& x) { return x * Rational(1009, 997); }

/// A few steps of a search for a quantile, so that the point is often inside the support, whatever its scale.
Rational draw_point(MatrixSubject& law, Draw& draw) {
  const double probability = draw.uniform(0, 1);
  Rational x = uneven(draw.decimal(-1, 1));
  for (const int factor : {8, 3}) {
    const bool is_beyond = law.cdf(x).approximate() > probability;
    x = !is_beyond ? x * factor : x / factor;
  }
  return draw.one_in(4) ? -x : x;
}

/// Returns the density.
Ball compare_at(const Pair& pair, const Rational& x) {
  const ComplexBall g = pair.transform(x, 0);
  const Ball cdf = pair.cdf(x);
  pair.law->require_overlap(pair.law->cdf(x), cdf, "cdf against " + pair.identity);
  pair.law->require_overlap(pair.law->transform(x, 0), g, "G against " + pair.identity);
  const Ball density = pair.law->density(x);
  pair.law->require_overlap(density, -g.imag() / Ball::pi(g.bits()), "density against " + pair.identity);
  return density;
}

/// At z = i y, G differs from its series up to the third moment by at most m_4 / y^5.
void check_moments(MatrixSubject& law) {
  const Ball fourth = law.moment(4);
  if (!fourth.is_positive()) return;
  const Rational y = Rational::from_double(1000 * sqrt(sqrt(fourth)).approximate());
  const ComplexBall z = ball(0, y);
  ComplexBall series;
  for (long order = 3; order >= 0; --order) series = (series + law.moment(order)) / z;
  law.require_overlap(law.transform(0, y), series.widened(fourth / ball(pow(y, 5))), "moments against G far out");
  if (const Ball mean = law.moment(1); !mean.contains(0)) law.require_overlap(law.trace(), mean, "trace is the mean");
}

void check_quantile(const Pair& pair, Draw& draw) {
  const Rational probability(draw.integer(1, 996), 997);
  const Ball quantile = pair.law->quantile(probability);
  if (!quantile.is_finite()) return;
  const Rational step = uneven(abs(quantile).upper() + 1e-9_q) * 1e-12_q;
  const Ball below = pair.cdf(quantile.lower() - step);
  const Ball above = pair.cdf(quantile.upper() + step);
  pair.law->require(!(below - ball(probability)).is_positive() && !(above - ball(probability)).is_negative(),
                    "quantile against " + pair.identity);
}

/// The rows have all the mass, hold x if it has a density, and end where the twin's density does.
void check_support(const Pair& pair, const Rational& x, const Ball& density, Draw& draw) {
  MatrixSubject& law = *pair.law;
  const std::vector<SupportInterval> rows = law.edges();
  if (rows.empty()) return;
  Rational total;
  bool is_held = false;
  for (const auto& [left, right, mass] : rows) {
    total += mass.exact().value();
    is_held = is_held || (left.enclosure().upper() < x && x < right.enclosure().lower());
  }
  law.require(total == 1 && is_held == density.is_positive(), "the rows are the support");
  if (pair.edges) {
    const auto is_same = [](const SupportInterval& a, const SupportInterval& b) {
      return a.left.enclosure().overlaps(b.left.enclosure()) && a.right.enclosure().overlaps(b.right.enclosure()) &&
             a.mass.exact() == b.mass.exact();
    };
    law.require(std::ranges::equal(rows, pair.edges(), is_same), "edges against " + pair.identity);
  }

  const auto& [left, right, mass] = rows[draw.integer(0, static_cast<int>(rows.size()) - 1)];
  const Rational width = right.enclosure().lower() - left.enclosure().lower();
  const Rational distance = uneven(draw.decimal(-14, -9));
  if (width.is_zero()) {
    const Rational& at = left.exact().value();
    const Ball jump = pair.cdf(at + distance * distance) - pair.cdf(at - distance * distance);
    law.require(!(jump - mass.enclosure()).is_negative(), "atoms against " + pair.identity);
  } else {
    const bool is_left = draw.one_in(2);
    const Ball& edge = (is_left ? left : right).enclosure();
    const Rational size = edge.contains(0) ? width : std::min(width, abs(edge).lower());
    const Rational inward = (is_left ? 1 : -1) * (size * distance + 4 * edge.radius().upper());
    law.require(compare_at(pair, edge.lower() + inward).is_positive(), "a density just inside an edge");
    law.require(compare_at(pair, edge.lower() - inward).is_zero(), "no density just outside an edge");
  }
  check_quantile(pair, draw);
}

}  // namespace

void run_matrix_case(Draw& draw, Tally& tally) {
  const Pair pair = draw_pair(draw, tally);
  const Rational x = draw_point(*pair.law, draw);
  const Ball density = compare_at(pair, x);
  tally.count(density.is_positive() ? "points inside the support" : "points outside the support");
  const Rational y = abs(x) * draw.decimal(-12, 1);
  const ComplexBall g = pair.transform(x, y);
  pair.law->require_overlap(pair.law->transform(x, y), g, "G against " + pair.identity);
  if (!pair.is_bounded) return;
  if (draw.one_in(8)) check_moments(*pair.law);
  if (draw.one_in(6) && pair.wants_support) check_support(pair, x, density, draw);
}

}  // namespace rmtcert::campaign
