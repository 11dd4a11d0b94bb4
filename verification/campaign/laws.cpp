// Cases for the three spectral laws.
#include <algorithm>
#include <array>

#include "campaign/models.hpp"
#include "verify/law_equations.hpp"

namespace rmtcert::campaign {
namespace {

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

}  // namespace rmtcert::campaign
