#include "campaign/models.hpp"

#include <algorithm>
#include <array>

namespace rmtcert::campaign {
namespace {

/// Now and then a list is long enough for its sums to be spread over the processor's lanes.
void draw_spectrum(Case& at, Draw& draw) {
  if (!draw.one_in(20)) return draw.population(at);
  const int size = draw.one_in(2) ? draw.integer(6, 60) : draw.integer(250, 300);
  at.options["n"] = {size * (draw.one_in(4) ? draw.near_one() : draw.decimal(-1, 1))};
  if (draw.one_in(2)) {
    at.options["power-law"] = {Rational(draw.integer(1, 12), 4)};
    at.options["p"] = {size};
  }
  while (!at.options.contains("p") && std::ssize(at.options["eigenvalues"]) < size)
    at.options["eigenvalues"].push_back(draw.decimal(-1, 1));
}

void draw_long_spectrum(Case& at, Draw& draw) {
  at.options["n"] = {draw.decimal(0, 4)};
  if (draw.one_in(4)) {
    for (long size = long_list + draw.integer(0, 500); size > 0; --size)
      at.options["eigenvalues"].push_back(Rational::from_double(draw.decades(-1, 1)));
    return;
  }
  at.options["power-law"] = {Rational(draw.integer(5, 12), 4)};
  if (at.quantity != "resolvent" && draw.one_in(2)) {
    at.texts["p"] = "inf";
  } else {
    at.options["p"] = {floor(at.number("n") * draw.decimal(0, 8)) + 10 * long_list};
  }
}

/// B^T B + I, for a small matrix B.
void draw_matrix(Case& at, Draw& draw) {
  const int side = draw.integer(2, 9);
  List& matrix = at.options["covariance"] = List(side * side);
  for (int k = 0; k < side; ++k) {
    List row;
    while (std::ssize(row) < side) row.push_back(draw.integer(-1, 1) * draw.decimal(-1, 2));
    for (int entry = 0; entry < side * side; ++entry) matrix[entry] += row[entry / side] * row[entry % side];
    matrix[k * side + k] += 1;
    if (at.quantity != "kappa") at.options["theta"].push_back(draw.decimal(-1, 1) * (draw.one_in(2) ? 1 : -1));
  }
  at.options["n"] = {side * draw.decimal(-1, 1)};
}

void draw_labels(Case& at, Draw& draw) {
  at.options["noise-variance"] = {draw.one_in(3) ? 0 : largest_eigenvalue(at) * draw.decimal(-12, 2)};
  if (at.options.contains("covariance")) return;
  if (at.options.contains("power-law")) {
    at.options["target-power-law"] = {Rational(draw.integer(5, 16), 4)};
    return;
  }
  const int form = draw.integer(0, 2);
  const List& eigenvalues = at.options["eigenvalues"];
  Rational variance = at.number("noise-variance");
  for (std::size_t i = 0; i < eigenvalues.size(); ++i) {
    const Rational theta = (i == 0 ? 1 : draw.integer(-1, 1)) * draw.decimal(-2, 2);
    const Rational power = eigenvalues[i] * theta * theta;
    variance += power * (at.options.contains("multiplicities") ? at.options["multiplicities"][i] : 1);
    at.options[std::array{"theta", "target-power", "cross-covariance"}[form]].push_back(
        std::array{theta, power, eigenvalues[i] * theta}[form]);
  }
  if (form < 2) return;
  at.options.erase("noise-variance");
  at.options["label-variance"] = {variance * (1 + draw.decimal(-6, 0))};  // with room for the inputs to be rounded
}

}  // namespace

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

Law law_of(const Case& at, const Accuracy& accuracy) {
  catalog::Arguments arguments = at.arguments(accuracy);
  return catalog::find_model(at.model).law(arguments);
}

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

Case draw_law(Draw& draw) {
  if (draw.one_in(3)) {
    Case covariance{"covariance"};
    draw_spectrum(covariance, draw);
    return covariance;
  }
  const Case at = draw_quartic(draw);
  return at.number("zeta") == at.number("eta") && !draw.one_in(4) ? as_dyson(at) : at;
}

Case draw_regression(const std::string& quantity, Draw& draw) {
  Case at{"ridge", quantity};
  const int form = draw.integer(0, 29);
  (form < 2 ? draw_long_spectrum : form == 2 && quantity != "resolvent" ? draw_matrix : draw_spectrum)(at, draw);
  if (quantity == "error" || quantity == "optimal") draw_labels(at, draw);
  if (draw.one_in(5)) at.texts["allow-negative"] = "true";
  if (quantity == "resolvent" || !draw.one_in(4)) return at;
  const Rational rank = size_of(at) < long_list ? rank_of(at) : at.number("n");
  const std::array<Rational, 4> widths{at.number("n"), rank, rank * draw.decimal(-1, 1),
                                       at.number("n") * draw.decimal(-3, 3)};
  at.options["width"] = {widths[draw.integer(0, 3)]};
  at.options["eta"] = {draw.decimal(-2, 2)};
  at.options["zeta"] = {at.number("eta") * (draw.one_in(3) ? 1 : draw.decimal(-2, -0.01))};
  return at;
}

Rational largest_eigenvalue(const Case& at) {
  return at.options.contains("eigenvalues") ? std::ranges::max(at.options.at("eigenvalues")) : 1;
}

long size_of(const Case& at) {
  if (at.texts.contains("p")) return long_list;
  if (at.options.contains("covariance")) return std::lround(std::sqrt(at.options.at("covariance").size()));
  if (at.options.contains("p")) return at.number("p").to_long();
  return at.options.contains("eigenvalues") ? std::ssize(at.options.at("eigenvalues")) : 0;
}

Rational rank_of(const Case& at) {
  if (!at.options.contains("eigenvalues")) return size_of(at);
  const List& eigenvalues = at.options.at("eigenvalues");
  Rational rank;
  for (std::size_t i = 0; i < eigenvalues.size(); ++i)
    rank += eigenvalues[i].sign() * (at.options.contains("multiplicities") ? at.options.at("multiplicities")[i] : 1);
  return rank;
}

Case in_binary64(Case at) {
  for (auto& [name, list] : at.options) {
    for (Rational& x : list) x = Rational::from_double(x.to_double());
  }
  return at;
}

Quantity quantity_of(const Case& at) {
  catalog::Arguments arguments = at.arguments({});
  return catalog::find_entry(at.model, at.quantity).make(arguments);
}

}  // namespace rmtcert::campaign
