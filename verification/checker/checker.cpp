#include "checker.hpp"

#include <istream>
#include <nlohmann/json.hpp>
#include <set>

#include "claim.hpp"
#include "kappa.hpp"
#include "spectrum.hpp"

namespace checker {
namespace {

using Json = nlohmann::json;

/// The precision doubles until it is past both this and eight times its first value.
constexpr long least_cap = 16'384;
constexpr std::size_t most_eigenvalues = 2'000;

struct NotCovered {
  std::string reason;
};

Q number(const Json& json) { return Written(json.get<std::string>()).value; }

Q positive(const Json& json) {
  if (number(json) <= 0) throw Malformed(json.dump() + " should be positive");
  return number(json);
}

/// A parameter that the checker does not know might change the answer.
void require_only(const Json& parameters, const std::set<std::string>& known) {
  for (const auto& [name, value] : parameters.items()) {
    if (!known.contains(name)) throw NotCovered{"the option --" + name};
  }
}

Law read_law(const std::string& model, const Json& given) {
  require_only(given, {"n0", "n1", "m", "phi", "psi", "imag", model == "dyson" ? "sigma-w" : "eta",
                       model == "dyson" ? "sigma-x" : "zeta", "variance-w", "variance-x"});
  const bool has_sizes = given.contains("n0");
  const Q phi = has_sizes ? Q(positive(given.at("n0")) / positive(given.at("m"))) : positive(given.at("phi"));
  const Q psi = has_sizes ? Q(positive(given.at("n0")) / positive(given.at("n1"))) : positive(given.at("psi"));
  if (model == "quartic") {
    const Q eta = positive(given.at("eta")), zeta = number(given.at("zeta"));
    if (zeta < 0 || zeta > eta) throw Malformed("zeta should be from 0 to eta");
    return quartic(phi, psi, eta, zeta);
  }
  const auto variance = [&](const std::string& matrix) {
    const Q sigma = number(given.value("sigma-" + matrix, Json("1")));
    return given.contains("variance-" + matrix) ? positive(given.at("variance-" + matrix)) : Q(sigma * sigma);
  };
  return dyson(phi, psi, variance("w"), variance("x"));
}

std::vector<Eigenvalue> read_spectrum(const Json& given) {
  require_only(given, {"eigenvalues", "multiplicities", "power-law", "p", "theta", "target-power", "noise-variance",
                       "cross-covariance", "label-variance"});
  const bool is_listed = given.contains("eigenvalues");
  const Q count = is_listed ? Q(given.at("eigenvalues").size()) : positive(given.at("p"));
  if (count > most_eigenvalues) throw NotCovered{"more than 2000 eigenvalues"};
  const Q decay = is_listed ? Q(0) : number(given.at("power-law"));
  if (decay.get_den() != 1 || abs(decay) > 100) throw NotCovered{"a power law whose exponent is not a small integer"};
  std::vector<Eigenvalue> spectrum;
  for (long j = 0; j < count; ++j) {
    spectrum.push_back({is_listed ? number(given.at("eigenvalues").at(j)) : power(j + 1, -decay.get_num().get_si()),
                        given.contains("multiplicities") ? number(given.at("multiplicities").at(j)) : Q(1)});
    if (spectrum.back().copies < 0) throw Malformed("a multiplicity is negative");
    if (spectrum.back().copies == 0) spectrum.pop_back();
  }
  return spectrum;
}

class RowCheck {
 public:
  RowCheck(const Json& file, const Json& row)
      : file_(file), row_(row), digits_(file.at("digits").get<long>()), is_double_(file.value("double", false)) {
    if (digits_ < 1 || digits_ > 100'000) throw Malformed("the digits should be from 1 to 100000");
  }

  /// The worst outcome among the fields, each of which is then in `judged`.
  Outcome run() {
    const long first = 8 * digits_ + 128;
    for (long bits = first; bits <= std::max(least_cap, 8 * first); bits *= 2) {
      if (const Outcome outcome = attempt(bits); outcome != Outcome::unsettled) return outcome;
    }
    return Outcome::unsettled;
  }

  std::set<std::string> judged;

 private:
  Outcome attempt(long bits) {
    const std::string model = file_.at("model"), quantity = file_.value("quantity", "");
    if (model == "ridge" && (quantity == "kappa" || quantity == "error")) return attempt_kappa(bits);
    if (model == "dyson" || model == "quartic") {
      if (quantity == "edges") return attempt_edges(read_law(model, file_.at("parameters")), bits);
      if (quantity == "density" || quantity == "stieltjes")
        return attempt_point(read_law(model, file_.at("parameters")), bits);
    }
    throw NotCovered{quantity.empty() || quantity == model ? model : model + " " + quantity};
  }

  Claim claim(const std::string& field) {
    const Json& value = row_.at(field);
    if (value.at("status") != "certified") throw NotCovered{"a value that is infinite or undecided"};
    judged.insert(field);
    return {value.at("value"), value.at("lower"), value.at("upper"), digits_, is_double_};
  }

  Outcome judge(const std::string& field, const Interval& truth) { return claim(field).judge(truth, magnitude(truth)); }

  Outcome attempt_point(const Law& law, long bits) {
    const Q x = number(row_.at("x")), y = number(file_.at("parameters").value("imag", Json("0")));
    if (x == 0 && y == 0) throw NotCovered{"the point z = 0"};
    auto g = Point(law, {x, abs(y)}).enclose(bits);
    if (!g) return Outcome::unsettled;
    if (y < 0) g->im = {-g->im.upper, -g->im.lower};
    if (file_.at("quantity") == "density") {
      const Interval half_turn = pi(bits);
      const auto [lower, upper] = std::minmax<Q>({-g->im.lower / half_turn.lower, -g->im.lower / half_turn.upper,
                                                  -g->im.upper / half_turn.lower, -g->im.upper / half_turn.upper});
      return judge("density", {lower, upper});
    }
    const Interval re = magnitude(g->re), im = magnitude(g->im);
    const Interval modulus{square_root(re.lower * re.lower + im.lower * im.lower, bits).lower,
                           square_root(re.upper * re.upper + im.upper * im.upper, bits).upper};
    return std::max(claim("re").judge(g->re, modulus), claim("im").judge(g->im, modulus));
  }

  /// This does not show that the table lists every edge, nor that an interval reaches 0.
  Outcome attempt_edges(const Law& law, long bits) {
    if (claim("right").allowed().upper == 0) throw NotCovered{"the atom"};
    const bool is_hard = row_.at("left").at("upper") == "0";
    return std::max(attempt_edge(law, "right", bits), is_hard ? Outcome::proved : attempt_edge(law, "left", bits));
  }

  /// An edge is a multiple root, or lies between a point of zero density and one of positive density.
  Outcome attempt_edge(const Law& law, const std::string& field, long bits) {
    const Claim edge = claim(field);
    const auto& [lower, upper] = edge.allowed();
    if (lower > upper || lower <= 0) return Outcome::refuted;
    for (const Q& x : {lower, upper}) {
      if (Point(law, {x}).multiple_root()) return edge.judge({x, x}, {x, x});
    }
    if (lower == upper) return Outcome::refuted;
    const Q hair = (upper - lower) * power(2, -bits / 8);  // keeps the ends off the ties of a --double file
    const Interval inner{lower + hair, upper - hair};
    const auto outside = Point(law, {field == "left" ? inner.lower : inner.upper}).enclose(bits);
    const auto inside = Point(law, {field == "left" ? inner.upper : inner.lower}).enclose(bits);
    const bool is_crossed = outside && inside && magnitude(outside->im).upper == 0 && inside->im.upper < 0;
    return is_crossed ? edge.judge(inner, inner) : Outcome::unsettled;
  }

  Outcome attempt_kappa(long bits) {
    const auto spectrum = read_spectrum(file_.at("parameters"));
    const Q n = positive(row_.at("n"));
    const Q gamma = row_.contains("lambda") ? Q(number(row_.at("lambda")) / n) : number(row_.at("gamma"));
    if (gamma < 0) throw Malformed("the ridge is negative");
    const auto root = KappaEquation(spectrum, n, gamma).enclose(claim("kappa").allowed().upper, bits);
    if (!root) return Outcome::unsettled;
    if (!row_.contains("df1")) return judge("kappa", root->kappa);
    return std::max({judge("kappa", root->kappa), judge("df1", root->df1), judge("df2", root->df2)});
  }

  const Json& file_;
  const Json& row_;
  long digits_;
  bool is_double_;
};

}  // namespace

void check_file(std::istream& in, const std::string& name, Tally& tally) {
  const Json file = Json::parse(in);
  if (file.at("schema") != "rmtcert/1") throw Malformed("its schema is not rmtcert/1");
  long number_of_row = 0;
  for (const Json& row : file.at("rows")) {
    const std::string place = name + ", row " + std::to_string(++number_of_row);
    try {
      RowCheck check(file, row);
      if (const Outcome outcome = check.run(); outcome != Outcome::proved) {
        (outcome == Outcome::refuted ? tally.refuted : tally.unsettled).push_back(place);
        continue;
      }
      ++tally.proved;
      for (const auto& [field, cell] : row.items()) {
        if (cell.contains("status") && !check.judged.contains(field)) ++tally.other_fields[field];
      }
    } catch (const NotCovered& skipped) {
      ++tally.not_covered[skipped.reason];
    }
  }
}

}  // namespace checker
