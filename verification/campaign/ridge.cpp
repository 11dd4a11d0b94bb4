// Cases for ridge regression.
#include <algorithm>
#include <array>

#include "campaign/campaign.hpp"
#include "rmtcert/ridge/ridge.hpp"

namespace rmtcert::campaign {
namespace {

/// No ridge tried has a smaller error than the optimum.
void check_optimum(const Case& at, const Value& least, Draw& draw, Tally& tally) {
  Case trial = at;
  trial.quantity = "error";
  for (const Rational& eigenvalue : at.options.at("eigenvalues")) {
    trial.options["gamma"] = {eigenvalue * draw.decimal(-3, 3)};
    const std::vector<Value> values = evaluate(trial, {}, tally);
    if (values.empty()) continue;
    tally.require(is_less(values[1].enclosure(), least.enclosure()) != Truth::yes, "no ridge beats the optimum",
                  trial.command({}));
  }
}

/// The spectrum, turned by a rational reflection into a dense matrix, has the same error.
void check_dense(const Case& at, Draw& draw, Tally& tally) {
  const List& eigenvalues = at.options.at("eigenvalues");
  const List& theta = at.options.at("theta");
  const std::size_t p = eigenvalues.size();
  List normal;
  Rational length;
  while (normal.size() < p) length += pow(normal.emplace_back(draw.integer(1, 9)), 2);
  const auto reflection = [&](std::size_t i, std::size_t j) {
    return (i == j ? 1 : 0) - 2 * normal[i] * normal[j] / length;
  };
  List matrix(p * p), turned(p);
  for (std::size_t i = 0; i < p; ++i) {
    for (std::size_t k = 0; k < p; ++k) {
      turned[i] += reflection(i, k) * theta[k];
      for (std::size_t j = 0; j < p; ++j) matrix[i * p + j] += reflection(i, k) * eigenvalues[k] * reflection(j, k);
    }
  }

  Case plain = at;
  plain.options.erase("multiplicities");
  plain.options["n"] = {Rational(draw.integer(1, 12), 2)};
  const Accuracy accuracy = Accuracy::digits(draw.integer(1, 30));
  const std::vector<Value> expected = evaluate(plain, Accuracy::digits(40), tally);
  if (expected.empty()) return;
  const Ridge dense(DenseCovariance(Array(matrix, p)), LinearLabels{turned, at.number("noise-variance")});
  const Value error = dense.error(plain.number("n"), at.number("gamma"), accuracy).error;
  const bool agrees = error.status() == expected[1].status() &&
                      (!error.is_certified() || error.enclosure().overlaps(expected[1].enclosure()));
  tally.require(agrees, "a dense matrix agrees with its spectrum", plain.command(accuracy) + "  # " + error.reason());
}

}  // namespace

void run_ridge_case(Draw& draw, Tally& tally) {
  const int choice = draw.integer(0, 19);
  Case at{"ridge", choice < 10 ? "kappa" : choice < 19 ? "error" : "optimal"};
  draw.population(at);
  List& eigenvalues = at.options["eigenvalues"];
  const Rational largest = *std::max_element(eigenvalues.begin(), eigenvalues.end());
  if (at.quantity != "optimal") {
    const std::array<Rational, 4> ridges{0, largest * draw.decimal(-40, 5), largest * draw.decimal(-3, 1),
                                         Rational(draw.integer(1, 8), 4)};
    at.options["gamma"] = {ridges[draw.integer(0, 3)]};
  }
  if (at.quantity != "kappa") {
    while (at.options["theta"].size() < eigenvalues.size())
      at.options["theta"].push_back(draw.integer(-1, 2) * draw.decimal(-2, 2));
    at.options["noise-variance"] = {draw.one_in(3) ? 0 : largest * draw.decimal(-20, 2)};
  } else if (draw.one_in(4)) {
    eigenvalues.push_back(-largest * draw.decimal(-20, -8));
    at.options["multiplicities"].emplace_back(draw.integer(1, 50));
  }

  const std::vector<Value> values = check_precisions(at, draw, tally);
  if (values.empty()) return;
  const Rational unit = draw.decimal(-400, 400);
  const List factors = at.quantity == "kappa" ? List{1 / unit, 1, 1} : List{1 / unit};
  check_related("a change of units", values, at.scaled({"eigenvalues", "gamma", "noise-variance"}, unit), factors,
                tally);
  if (at.quantity == "optimal") check_optimum(at, values.back(), draw, tally);
  if (choice == 10) check_dense(at, draw, tally);
}

}  // namespace rmtcert::campaign
