#include "laws/matrix/support.hpp"

#include "numeric/decimal.hpp"

namespace rmtcert::detail::matrix {
namespace {

/// An interval that holds exactly one edge.
struct Bracket {
  Probe outside;
  Probe inside;
};

class BulkSearch {
 public:
  BulkSearch(const PointLaw& law, Rational radius) : law_(law), radius_(std::move(radius)) {}

  /// The edges, ascending.
  std::vector<Bracket> run() {
    constexpr std::size_t progress_parts = 1000;
    constexpr std::size_t quiet_intervals = 50;
    const WorkLimit limit("the search for gaps",
                          "it needs less with fewer distinct values in the diagonals, and with rounder sizes");
    std::vector<Bracket> edges;
    Probe left = probe_near(-2 * radius_, -radius_);
    std::vector<Probe> ahead{probe_near(radius_, 2 * radius_)};  // the nearest is last
    std::size_t looked_at = 0;
    for (; !ahead.empty(); ++looked_at) {
      if (looked_at >= quiet_intervals) {
        const double done = std::clamp(left.mass.ball.approximate() * progress_parts, 0.0, progress_parts - 1.0);
        report_progress("proving the support", static_cast<std::size_t>(done), progress_parts);
      }
      const Probe& right = ahead.back();
      if (!is_settled(left, right)) {
        std::vector<Probe> cuts = cut(left, right);
        std::move(cuts.rbegin(), cuts.rend(), std::back_inserter(ahead));
        continue;
      }
      if (left.is_inside() != right.is_inside())
        edges.push_back(left.is_inside() ? Bracket{right, left} : Bracket{left, right});
      left = right;
      ahead.pop_back();
    }
    if (looked_at > quiet_intervals) report_progress("proving the support", progress_parts, progress_parts);
    return edges;
  }

 private:
  [[nodiscard]] bool is_settled(const Probe& a, const Probe& b) const {
    if (!a.is_inside() && !b.is_inside()) return a.mass.exact == b.mass.exact;
    if (a.is_inside() != b.is_inside()) return (b.mass.ball - a.mass.ball).upper() < law_.level();
    if (law_.gap_values(a, b).empty()) return true;
    // A wider ball is seldom certified, and trying costs as much as a point.
    constexpr int widest_share = 8;
    if (widest_share * (b.x - a.x) > radius_) return false;
    const int bits = std::max(a.density.bits(), b.density.bits());
    const std::optional<TrueSolution> whole = law_.solve(Real::between(a.x, b.x), 0, bits);
    return whole && whole->transform().imag().is_negative();
  }

  [[nodiscard]] Probe probe_near(const Rational& a, const Rational& b, int least_bits = 0) const {
    constexpr int attempts = 3;
    for (int attempt = 0; attempt < attempts; ++attempt) {
      if (std::optional<Probe> point = law_.probe(uneven_middle(a, b, attempt), least_bits)) return *std::move(point);
    }
    throw UndecidedError("no point could be certified near " + place_of(a, b));
  }

  /// New points between these, ascending.
  [[nodiscard]] std::vector<Probe> cut(const Probe& a, const Probe& b) const {
    constexpr long first_zoom = 8;
    const int bits = std::min(a.density.bits(), b.density.bits());  // what both ends needed, a point between needs
    const Rational width = b.x - a.x;
    const long depth = binary_order(radius_ / width);
    // Two features of a law are seldom closer together than the length of its numbers allows.
    if (depth > 64 + 4 * law_.equation().depth_bits()) throw UndecidedError(describe(a, b));

    // What resists bisection is often at a short fraction, and is then closed in on twice as deep at each step.
    if (const auto centre = depth >= first_zoom ? short_fraction_between(a.x, b.x) : std::nullopt) {
      const Rational near = ldexp(std::min(*centre - a.x, b.x - *centre), -depth);
      return {probe_near(*centre - 2 * near, *centre - near, bits),
              probe_near(*centre + near, *centre + 2 * near, bits)};
    }
    if (a.x.sign() == b.x.sign() && std::abs(binary_order(b.x / a.x)) > first_zoom) {
      const Rational middle = ldexp(a.x, binary_order(b.x / a.x) / 2);
      return {probe_near(std::min(middle, 2 * middle), std::max(middle, 2 * middle), bits)};
    }
    if (std::vector<Probe> sides = beside_crossing(a, b, bits); !sides.empty()) return sides;
    return {probe_near(a.x, b.x, bits)};
  }

  /// Where F passes the one value that a gap could have, a ball must be certified, and near a hard edge only a very
  /// narrow one is. Newton's method finds the place, and its distance from the secant's guess shows its error.
  [[nodiscard]] std::vector<Probe> beside_crossing(const Probe& a, const Probe& b, int bits) const {
    constexpr long most_gain = 32;  // bits; a narrower interval than is needed costs precision
    constexpr long least_gain = 4;  // for less, bisection is as quick
    if (!a.is_inside() || !b.is_inside()) return {};
    const std::vector<Rational> values = law_.gap_values(a, b);
    if (values.size() != 1) return {};
    const Rational width = b.x - a.x;
    const Ball value(values[0], bits);
    // As parts of the width, from a.
    const Ball secant = (value - a.mass.ball) / (b.mass.ball - a.mass.ball);
    const bool is_from_b = (2 * secant - 1).is_positive();
    const Probe& nearer = is_from_b ? b : a;
    const Ball newton = (value - nearer.mass.ball) / (nearer.density * Ball(width, bits)) + (is_from_b ? 1 : 0);
    if (!(newton - secant).is_finite()) return {};
    const Rational error = std::max(abs(newton - secant).upper() * width, ldexp(width, -most_gain));
    if (error > ldexp(width, -least_gain)) return {};
    const Rational centre = a.x + newton.lower() * width;
    std::vector<Probe> sides;
    for (const Rational& start : {centre - 2 * error, centre + error}) {
      if (a.x < start && start + error < b.x) sides.push_back(probe_near(start, start + error, bits));
    }
    return sides;
  }

  [[nodiscard]] static std::string place_of(const Rational& a, const Rational& b) {
    constexpr long shown_digits = 10;
    return "x = " + to_significant(short_fraction_between(a, b).value_or(a), shown_digits);
  }

  [[nodiscard]] std::string describe(const Probe& a, const Probe& b) const {
    const Rational mass =
        floor((b.mass.ball - a.mass.ball).midpoint().lower() / law_.level() + Rational(1, 2)) * law_.level();
    if (!mass.is_zero()) {
      return "the mass " + mass.to_string() + " near " + place_of(a.x, b.x) +
             " is an atom that the ranks of the factors do not prove, or a tiny bulk";
    }
    const std::optional<Rational> centre = short_fraction_between(a.x, b.x);
    return "a tiny gap could not be ruled out at " + place_of(a.x, b.x) + ", where the law has " +
           (centre && law_.known_mass(*centre) > 0 ? "an atom inside a bulk" : "a cusp or another singular point");
  }

  const PointLaw& law_;
  Rational radius_;
};

}  // namespace

Support prove_support(const std::shared_ptr<const PointLaw>& law) {
  if (!law->radius())
    throw UndecidedError(law->is_bounded() ? "no bound on the support could be proved" : unbounded_reason);
  Support support{law->known_atoms()};
  Rational total;
  Rational scale;  // no larger than the largest edge
  for (const Atom& atom : support.atoms) {
    total += atom.mass;
    scale = std::max(scale, abs(atom.position));
  }
  if (total == 1) return support;

  const std::vector<Bracket> brackets = BulkSearch(*law, *law->radius()).run();
  for (const Bracket& bracket : brackets) scale = std::max(scale, abs(bracket.inside.x));
  support.scale_of_zero = scale;
  const auto edge_in = [&](const Bracket& bracket) {
    return Real::computed([law, bracket, scale, parts = brackets.size()](int bits) {
      const WorkLimit limit("the narrowing of an edge", "ask for fewer digits, or for the cdf at points beside it",
                            2 * bits, parts);
      return enclose_edge(*law, bracket.outside, bracket.inside, scale, bits);
    });
  };
  for (std::size_t k = 0; k < brackets.size(); k += 2) {
    const Rational mass = *brackets.at(k + 1).outside.mass.exact - *brackets[k].outside.mass.exact;
    support.bulks.push_back({edge_in(brackets[k]), edge_in(brackets[k + 1]), mass});
  }
  return support;
}

}  // namespace rmtcert::detail::matrix
