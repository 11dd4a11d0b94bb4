// Cases for the three spectral laws.
#include <algorithm>
#include <array>

#include "campaign/campaign.hpp"
#include "numeric/quantity_definition.hpp"
#include "verify/law_equations.hpp"

namespace rmtcert::campaign {
namespace {

Case draw_quartic(Draw& draw) {
  const Rational unit = draw.one_in(3) ? draw.decimal(-100, 100) : 1;
  if (draw.one_in(12)) {  // at or next to a cusp
    return {"quartic",
            "",
            {{"phi", {0.648_q}},
             {"psi", {0.405_q * draw.near_one()}},
             {"eta", {4.25_q * unit}},
             {"zeta", {4.05_q * unit}},
             {"x", {0.45_q * unit * draw.near_one()}}}};
  }
  const double range = draw.one_in(2) ? 8 : 1;
  const auto ratio = [&] { return draw.one_in(6) ? draw.near_one() : draw.decimal(-range, range); };
  const Rational psi = ratio();
  const std::array<Rational, 6> shares{
      0, 1, draw.decimal(-25, -1), 1 - draw.decimal(-25, -1), draw.decimal(-1, -0.01), 1 - draw.decimal(-2, -0.5)};
  return {"quartic",
          "",
          {{"phi", {draw.one_in(5) ? psi * draw.near_one() : ratio()}},
           {"psi", {psi}},
           {"eta", {unit}},
           {"zeta", {unit * shares[draw.integer(0, 5)]}}}};
}

Case as_dyson(const Case& quartic) {
  Case dyson = quartic;
  dyson.model = "dyson";
  dyson.options["variance-w"] = {quartic.number("eta") * 4};
  dyson.options["variance-x"] = {Rational(1, 4)};
  dyson.options.erase("eta");
  dyson.options.erase("zeta");
  return dyson;
}

Law law_of(const Case& at, const Accuracy& accuracy = {}) {
  catalog::Arguments arguments = at.arguments(accuracy);
  return catalog::find_model(at.model).law(arguments);
}

/// In a bulk, next to an edge or exactly on one, near zero, or anywhere.
Rational draw_position(const std::vector<SupportInterval>& support, Draw& draw) {
  const SupportInterval& row =
      support[draw.integer(support.front().right.exact() == 0 ? 1 : 0, static_cast<int>(support.size()) - 1)];
  const auto point = [](const Value& edge) { return edge.exact() ? *edge.exact() : Rational::parse(edge.to_string()); };
  const Rational left = point(row.left), right = point(row.right);
  const Rational sign = draw.one_in(2) ? 1 : -1;
  const std::array<Rational, 8> choices{left + (right - left) * Rational(draw.integer(1, 99), 100),
                                        left + sign * (right - left) * draw.decimal(-35, 0),
                                        right + sign * (right - left) * draw.decimal(-35, 0),
                                        left * draw.near_one(),
                                        right * draw.near_one(),
                                        sign * right * draw.decimal(-80, 0),
                                        sign * right * draw.decimal(-2, 30),
                                        draw.one_in(4) ? Rational() : Rational(draw.integer(1, 100), 10)};
  return choices[draw.integer(0, 7)];
}

/// Chooses the quantity and its point. Returns the power of the unit in each field.
std::vector<int> draw_quantity(Case& at, Draw& draw) {
  const auto support = law_of(at).edges(Accuracy::digits(45));
  const int choice = at.options.contains("x") ? draw.integer(0, 7) : draw.integer(0, 11);
  const Rational x = at.options.contains("x") ? at.number("x") : draw_position(support, draw);
  at.quantity = std::array{"density", "density", "density", "stieltjes", "stieltjes", "stieltjes",
                           "cdf",     "cdf",     "edges",   "quantile",  "moments",   "logdet"}[choice];
  if (choice <= 7) at.options["x"] = {x};
  if (choice == 2 || choice == 5)
    at.options["imag"] = {Rational::parse(support.back().right.to_string()) * draw.decimal(-30, 1) *
                          (draw.one_in(4) ? -1 : 1)};
  if (choice <= 7) return {choice <= 5 ? -1 : 0};
  if (at.quantity == "edges") return {1, 1, 0};
  if (at.quantity == "quantile") {
    const Rational mass = *support.front().mass.exact() * (draw.one_in(2) ? draw.near_one() : draw.decimal(-3, 1));
    at.options["probability"] = {std::min<Rational>(mass, 1)};
    return {1};
  }
  if (at.quantity == "logdet") {
    at.options["gamma"] = {abs(x)};
    return {};
  }
  const int order = draw.integer(0, 12);
  at.options["order"] = {order};
  return {order};
}

void check_symmetries(const Case& at, const std::vector<Value>& values, Tally& tally) {
  if (at.model != "quartic") return;
  const Rational chi = at.number("phi") / at.number("psi");
  if (at.quantity == "density" && !at.options.contains("imag")) {
    Case dual = at.scaled({"x"}, 1 / chi);
    std::swap(dual.options["phi"], dual.options["psi"]);
    check_related("the duality of n1 and m", values, dual, {1 / (chi * chi)}, tally);
  }
  if (at.number("zeta") == at.number("eta"))
    check_related("models agree where they coincide", values, as_dyson(at), {1}, tally);
  if (at.number("zeta").is_zero()) {
    Case covariance{"covariance", at.quantity, at.options};
    for (const char* name : {"phi", "psi", "eta", "zeta"}) covariance.options.erase(name);
    covariance.options["eigenvalues"] = {at.number("eta")};
    covariance.options["n"] = {1 / chi};
    check_related("models agree where they coincide", values, covariance, {1}, tally);
  }
}

double binary64(const Case& at, const char* name) { return at.number(name).to_double(); }

}  // namespace

void run_law_case(Draw& draw, Tally& tally) {
  Case at{"covariance"};
  if (draw.one_in(3)) {
    draw.population(at);
  } else {
    at = draw_quartic(draw);
  }
  const std::vector<int> powers = draw_quantity(at, draw);
  if (at.model == "quartic" && at.number("zeta") == at.number("eta") && draw.one_in(2)) at = as_dyson(at);
  const std::vector<Value> values = check_precisions(at, draw, tally);
  check_symmetries(at, values, tally);
  if (powers.empty()) return;
  const Rational unit = draw.decimal(-400, 400);
  List factors;
  for (const int power : powers) factors.push_back(pow(unit, -power));
  check_related("a change of units", values, at.scaled({"eta", "zeta", "variance-w", "eigenvalues", "x", "imag"}, unit),
                factors, tally);
}

void run_solver_case(Draw& draw, Tally& tally) {
  Case at = draw_quartic(draw);
  const double phi = binary64(at, "phi"), psi = binary64(at, "psi"), eta = binary64(at, "eta");
  const bool is_dyson = at.number("zeta") == at.number("eta") && draw.one_in(2);
  if (!at.options.contains("x")) {
    at.options["x"] = {abs(draw_position(law_of(at, Accuracy::binary64()).edges(Accuracy::digits(45)), draw))};
  }
  const double x = binary64(at, "x");
  if (x == 0) return;

  verify::CatalogEquation source = is_dyson ? verify::dyson_equation() : verify::quartic_equation();
  study::Equation ours = *source.equation;
  std::erase_if(ours.methods, std::not_fn(&study::Method::must_pass));
  source.equation = std::make_shared<const study::Equation>(std::move(ours));
  verify::SurveyPlan plan;
  plan.add("case", "", source,
           {{"phi", {phi}},
            {"psi", {psi}},
            {is_dyson ? "variance-w" : "eta", {eta}},
            {is_dyson ? "variance-x" : "zeta", {is_dyson ? 1 : binary64(at, "zeta")}}},
           {{{Rational::from_double(x)}, "drawn"}});
  at.quantity = "stieltjes";
  tally.require(study::run_study(std::move(plan.core)).passed(), "the double solvers keep the 100-ulp rule",
                (is_dyson ? as_dyson(at) : at).command(Accuracy::binary64()));
}

void run_filter_case(Draw& draw, Tally& tally) {
  constexpr long points = 1000;
  Case at = draw_quartic(draw);
  if (draw.one_in(10) && at.number("eta") == 1)
    at = at.scaled({"eta", "zeta"}, ldexp(Rational(1), draw.integer(-1060, 980)));
  const Law law = law_of(at, Accuracy::binary64());
  std::vector<std::pair<double, double>> bulks;
  for (const SupportInterval& row : law.edges()) {
    if (row.right.exact() != 0) bulks.emplace_back(row.left.to_double(), row.right.to_double());
  }
  std::vector<double> x(points);
  for (double& point : x) {
    const auto [left, right] = bulks[draw.integer(0, static_cast<int>(bulks.size()) - 1)];
    const double edge = draw.one_in(2) ? left : right;
    const double offset = (edge == 0 ? right : std::min(edge, right - left)) * draw.decades(-16, 0);
    point = draw.one_in(4) ? edge + (draw.one_in(2) ? offset : -offset) : draw.uniform(left, right);
  }
  // Each case takes one quantity. Those of x lend their points to the others.
  const std::pair<const char*, Quantity> quantities[] = {{"density", law.density_quantity()},
                                                         {"stieltjes", law.stieltjes_quantity()},
                                                         {"cdf", law.cdf_quantity()},
                                                         {"logdet", law.logdet_quantity()}};
  const auto& [name, quantity] = quantities[draw.integer(0, 3)];
  at.quantity = name;
  std::vector<Rational> exact;
  for (const double point : x) exact.push_back(Rational::from_double(point));
  const std::vector<double> filtered = detail::filter_rows(quantity, exact);
  const std::size_t fields = quantity.fields().size();

  long decided = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const std::size_t field = i % fields;
    if (std::isnan(filtered[i * fields + field])) continue;
    ++decided;
    const Value truth = detail::refine(quantity.definition().at({exact[i]}), Accuracy::binary64())[field];
    if (truth.is_certified() && truth.to_double() == filtered[i * fields + field]) continue;
    at.options[quantity.coordinates()[0]] = {exact[i]};
    tally.require(false, "the filter agrees with ball arithmetic",
                  at.command(Accuracy::binary64()) + "  # " + truth.reason());
  }
  tally.count("filter points", points);
  tally.count("the filter agrees with ball arithmetic", decided);
}

}  // namespace rmtcert::campaign
