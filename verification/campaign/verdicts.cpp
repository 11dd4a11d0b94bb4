// Verdicts of `--check`, on claims that are true at moved inputs, just inside and outside the rule, and on gross
// errors.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "app/check/table_check.hpp"
#include "campaign/moved.hpp"
#include "campaign/points.hpp"

namespace rmtcert::campaign {
namespace {

constexpr std::array law_quantities{"density",   "density", "density", "stieltjes", "stieltjes",
                                    "stieltjes", "cdf",     "sf",      "logpdf",    "logdet",
                                    "quantile",  "isf",     "edges",   "spike",     "shrinkage"};
constexpr std::array ridge_quantities{"kappa", "kappa", "kappa",     "error",  "error",
                                      "error", "error", "resolvent", "optimal"};

template <class Choices>
auto one_of(const Choices& choices, Draw& draw) {
  return choices[draw.integer(0, static_cast<int>(choices.size()) - 1)];
}

Tolerance draw_rule(Draw& draw) {
  const bool is_single = draw.one_in(8);
  return {.rtol = is_single ? one_of(std::array{1e-6_q, 1e-4_q}, draw)
                            : one_of(std::array{1e-10_q, 1e-10_q, 1e-14_q, 1e-6_q}, draw),
          .given = is_single ? Given::binary32 : Given::binary64,
          .moved_ulps = one_of(std::array{1, 4, 4, 100, 100'000}, draw),
          .move = draw.one_in(5) ? Move::all : Move::point};
}

double as_given(double x, const Tolerance& rule) { return rule.given == Given::binary32 ? static_cast<float>(x) : x; }

/// Often at a corner of the rule, and one time in three beyond it.
MovedRow::Move draw_move(std::size_t inputs, Draw& draw) {
  const Rational size = draw.one_in(3) ? 1 + draw.decimal(-3, 0.5) : draw.one_in(3) ? 1 : 1 - draw.decimal(-3, -0.01);
  const bool is_corner = draw.one_in(2);
  MovedRow::Move move;
  while (move.size() < inputs)
    move.push_back(size * (is_corner ? 2 * draw.integer(0, 1) - 1 : Rational(draw.integer(-1000, 1000), 1000)));
  return move;
}

/// Some fields at the move, within the tolerance or a little outside it; now and then one is zero, far off, or from
/// another move.
MovedRow::Claims draw_claims(MovedRow& row, const MovedRow::Move& move, const Tolerance& rule, Draw& draw) {
  const std::vector<Value>& truth = row.values(move);
  const bool has_all = draw.one_in(2);
  MovedRow::Claims claims;
  for (std::size_t field = 0; field < truth.size(); ++field) {
    if (!truth[field].is_certified() || (!has_all && draw.one_in(2))) continue;
    const std::vector<Value>& other = row.values(draw.one_in(10) ? draw_move(move.size(), draw) : move);
    double claim = (other.empty() || !other[field].is_certified() ? truth : other)[field].to_double();
    if (draw.one_in(4)) claim *= 1 + rule.rtol.to_double() * draw.uniform(-1.5, 1.5);
    if (draw.one_in(10)) claim = draw.one_in(4) ? 0 : claim * (1 + draw.decades(-12, 1) * (draw.one_in(2) ? 1 : -1));
    if (std::isfinite(as_given(claim, rule))) claims[field] = Rational::from_double(as_given(claim, rule));
  }
  return claims;
}

struct Checked {
  Verdict verdict;
  std::string command;
  bool is_sampled;
};

Checked check_row(const Points& source, const List& point, const MovedRow::Claims& claims, const Tolerance& rule) {
  io::DataTable table{.source = "-", .lines = {2}};
  const auto add = [&](const std::string& name, const Rational& x) {
    table.columns.push_back({name, std::vector{x.to_double()}});
  };
  const Quantity& quantity = source.quantity();
  for (std::size_t k = 0; k < quantity.coordinates().size(); ++k) add(quantity.coordinates()[k], point[k]);
  for (const auto& [field, claim] : claims) add(quantity.fields()[field], claim);
  std::string header, numbers;
  for (const io::DataColumn& column : table.columns) {
    header += (header.empty() ? "" : ",") + column.name;
    numbers += fmt::format("{}{}", numbers.empty() ? "" : ",", column.values.doubles()[0]);
  }

  Case at = source.model();
  at.texts.insert({{"rtol", rule.rtol.to_string()},
                   {"ulps", std::to_string(rule.moved_ulps)},
                   {"move", std::string(to_string(rule.move))},
                   {"given", std::string(to_string(rule.given))}});
  catalog::Arguments arguments = at.arguments({});
  app::TableCheck check(catalog::find_entry(at.model, at.quantity), arguments, table);
  check.run();
  return {check.result().verdict, fmt::format("printf '{}\\n{}\\n' | {} --check -", header, numbers, at.command({})),
          check.conclusion().find("only some moves") != std::string::npos};
}

bool is_each_explained(MovedRow& row, const MovedRow::Claims& claims, Draw& draw) {
  constexpr int finer = 16;  // for a field that jumps, as the first row of edges does when an atom appears
  return std::ranges::all_of(
      claims, [&](const auto& claim) { return row.search({claim}, draw) || row.search({claim}, draw, finer); });
}

/// Each claim by itself is explained under a rule that is twice as lenient.
bool is_near_miss(const Points& source, const List& point, const MovedRow::Claims& claims, Tolerance rule, Draw& draw) {
  rule.rtol *= 2;
  rule.moved_ulps *= 2;
  MovedRow row(source.model(), source.quantity(), point, rule);
  return is_each_explained(row, claims, draw);
}

}  // namespace

void run_verdict_case(Draw& draw, Tally& tally) {
  constexpr int rows = 4;
  constexpr long longest_list = 20;  // longer ones cost more, and test nothing more
  const bool is_ridge = draw.one_in(3);
  Points source(is_ridge, is_ridge ? one_of(ridge_quantities, draw) : one_of(law_quantities, draw), draw);
  const Tolerance rule = draw_rule(draw);
  const bool has_point = !source.quantity().coordinates().empty();
  if (size_of(source.model()) > longest_list) return;
  for (int k = 0; k < rows; ++k) {
    // Most points are within a few moves of a hard spot.
    const double reach = std::log10(rule.moved_ulps) + (rule.given == Given::binary32 ? -7 : -16);
    List point;
    for (const double x : source.draw(draw.one_in(4) ? 4 : 1, draw.one_in(4) ? 0 : reach + 1)) {
      if (!std::isfinite(as_given(x, rule))) return;
      point.push_back(has_point ? Rational::from_double(as_given(x, rule)) : 0);
    }
    MovedRow row(source.model(), source.quantity(), point, rule);
    const MovedRow::Move still(row.inputs()), move = draw_move(row.inputs(), draw);
    const MovedRow::Claims claims = draw_claims(row, move, rule, draw);
    if (claims.empty() || row.values(still).empty()) continue;

    const auto [verdict, command, is_sampled] = check_row(source, point, claims, rule);
    tally.count("rows that are " + std::string(to_string(verdict)));
    if (verdict == Verdict::wrong && rule.move == Move::all) tally.count("rows that are wrong as the parameters move");
    if (is_sampled) tally.count("rows that are wrong by a sample of the moves");
    tally.require((verdict == Verdict::ok) == row.is_explained_by(still, claims), "ok is within tolerance", command);
    const bool is_allowed = std::ranges::all_of(move, [](const Rational& share) { return abs(share) <= 1; });
    const bool is_witness = is_allowed && row.is_explained_by(move, claims);
    if (is_witness) tally.require(verdict != Verdict::wrong, "the truth at an allowed move is not wrong", command);
    if (verdict == Verdict::wrong) tally.require(!row.search(claims, draw), "wrong survives a search", command);
    if (verdict == Verdict::undecided) {
      tally.require(!is_witness && is_near_miss(source, point, claims, rule, draw), "only near misses are undecided",
                    command);
    }
    if (verdict != Verdict::ill_conditioned) continue;
    // The search keeps to lines, which may miss a move of several inputs that meets several claims.
    const bool is_found =
        is_witness || (claims.size() == 1 ? is_each_explained(row, claims, draw) : row.search(claims, draw));
    if (is_found || claims.size() == 1 || row.inputs() == 1) {
      tally.require(is_found, "a search bears out ill-conditioned", command);
    } else {
      tally.require(is_each_explained(row, claims, draw), "a search bears out ill-conditioned, field by field",
                    command);
    }
  }
}

}  // namespace rmtcert::campaign
