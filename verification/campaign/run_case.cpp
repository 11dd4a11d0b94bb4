#include <sstream>

#include "app/table_rows.hpp"
#include "campaign/models.hpp"
#include "catalog/grid.hpp"
#include "checker/checker.hpp"
#include "io/table_writer.hpp"
#include "numeric/quantity_definition.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::campaign {
namespace {

struct Table {
  io::Heading heading;
  std::vector<io::Row> rows;
  std::vector<Value> values;
};

/// No values if the input is refused.
Table compute(const Case& at, const Accuracy& accuracy, Tally& tally) {
  try {
    catalog::Arguments arguments = at.arguments(accuracy);
    const catalog::Grid grid(catalog::find_entry(at.model, at.quantity), arguments);
    const app::RowMaker maker{grid.quantity(), accuracy};
    Table table;
    table.rows = maker.rows(grid.points(0, grid.size()));
    table.heading = {at.model, at.quantity, arguments.parameters(), accuracy, {}, maker.columns()};
    for (const io::Row& row : table.rows) {
      for (const io::Cell& cell : row) {
        if (const auto* value = std::get_if<Value>(&cell)) table.values.push_back(*value);
      }
    }
    for (const Value& value : accuracy.max_bits() ? std::vector<Value>() : table.values) {
      if (value.reason().find("the same at every gamma") != std::string::npos) {
        tally.count("values undecided because every ridge is optimal");
        continue;
      }
      tally.require(value.status() != Status::undecided, "values decided",
                    at.command(accuracy) + "  # " + value.reason());
    }
    return table;
  } catch (const InputError& error) {
    // Only these are drawn on purpose.
    const std::string message = error.what();
    const bool is_expected =
        message.find("negative") != std::string::npos || message.find("has no value") != std::string::npos;
    tally.require(is_expected, "refusals of negative eigenvalues, or of G at a singularity",
                  at.command(accuracy) + "  # " + message);
  } catch (const UndecidedError& error) {
    if (!accuracy.max_bits()) tally.require(false, "values decided", at.command(accuracy) + "  # " + error.what());
  } catch (const std::exception& error) {
    tally.require(false, "no exception", at.command(accuracy) + "  # " + error.what());
  }
  return {};
}

void check_independently(const Case& at, const Table& table, Tally& tally) {
  if (table.rows.empty()) return;
  std::stringstream json;
  const auto writer = io::make_writer(io::Format::json, table.heading, json, json);
  writer->write(table.rows);
  writer->finish({});
  checker::Tally result;
  checker::check_file(json, "case", result);
  if (result.proved == 0 && result.refuted.empty() && result.unsettled.empty()) return;
  tally.require(result.refuted.empty() && result.unsettled.empty(), "proved again by the independent checker",
                at.command(table.heading.accuracy) + (result.refuted.empty() ? "  # unsettled" : "  # refuted"));
}

bool may_be_equal(const Value& a, const Value& b, const Rational& factor = 1) {
  if (a.status() == Status::infinite || b.status() == Status::infinite) {
    return !a.enclosure().is_finite() && !b.enclosure().is_finite();
  }
  if (a.exact() && b.exact()) return *a.exact() == *b.exact() * factor;
  return !a.enclosure().is_finite() || !b.enclosure().is_finite() ||
         a.enclosure().overlaps(b.enclosure() * Ball(factor, 2 * b.bits()));
}

void check_rounding(const Case& at, Tally& tally) {
  const Table rounded = compute(at, Accuracy::binary64(), tally);
  check_independently(at, rounded, tally);
  const std::vector<Value> truth = evaluate(in_binary64(at), Accuracy::digits(40), tally);
  for (std::size_t k = 0; k < std::min(truth.size(), rounded.values.size()); ++k) {
    if (!truth[k].is_certified() || !rounded.values[k].is_certified()) continue;
    const double result = rounded.values[k].to_double();
    const Ball& ball = truth[k].enclosure();
    tally.require(ball.lower().to_double() <= result && result <= ball.upper().to_double(), "correctly rounded",
                  at.command(Accuracy::binary64()));
  }
}

}  // namespace

Case Case::scaled(const std::vector<std::string>& names, const Rational& factor) const {
  Case result = *this;
  for (const std::string& name : names) {
    if (!options.contains(name)) continue;
    for (Rational& x : result.options[name]) x *= factor;
  }
  return result;
}

catalog::Arguments Case::arguments(const Accuracy& accuracy) const {
  catalog::Arguments result(accuracy);
  for (const auto& [name, list] : options) result.set(name, Array(list, name == "covariance" ? size_of(*this) : 1));
  for (const auto& [name, text] : texts) result.set(name, text);
  return result;
}

std::string Case::command(const Accuracy& accuracy) const {
  std::string text = "rmtcert " + model + " " + quantity;
  for (const auto& [name, list] : options) {
    text += " --" + name;
    const long side = name == "covariance" ? size_of(*this) : 0;
    text += side > 0 ? " <(printf '" : " ";
    for (long k = 0; k < std::ssize(list); ++k)
      text += (k == 0 ? "" : side > 0 && k % side == 0 ? "\\n" : ",") + list[k].to_string();
    text += side > 0 ? "')" : "";
  }
  for (const auto& [name, given] : texts) text += " --" + name + (given == "true" ? "" : " '" + given + "'");
  text += accuracy.is_binary64() ? " --double" : " --digits " + std::to_string(accuracy.digit_count());
  return accuracy.max_bits() ? text + " --max-bits " + std::to_string(*accuracy.max_bits()) : text;
}

std::vector<Value> evaluate(const Case& at, const Accuracy& accuracy, Tally& tally) {
  return compute(at, accuracy, tally).values;
}

std::vector<Value> check_precisions(const Case& at, Draw& draw, Tally& tally) {
  const Table table = compute(at, Accuracy::digits(30), tally);
  check_independently(at, table, tally);
  for (const Accuracy& accuracy :
       {Accuracy::digits(draw.integer(1, 90)), Accuracy().with_max_bits(draw.integer(2, 70))}) {
    const std::vector<Value> other = evaluate(at, accuracy, tally);
    // Under a low cap, undecided edges are one row.
    for (std::size_t k = 0; k < other.size() && other.size() == table.values.size(); ++k) {
      tally.require(may_be_equal(table.values[k], other[k]), "enclosures at two precisions intersect",
                    at.command(accuracy));
    }
  }
  if (draw.one_in(2)) check_rounding(at, tally);
  return table.values;
}

void check_related(const std::string& property, const std::vector<Value>& values, const Case& other,
                   const List& factors, Tally& tally) {
  const std::vector<Value> related = evaluate(other, Accuracy::digits(30), tally);
  bool holds = related.size() == values.size();
  for (std::size_t k = 0; holds && k < values.size(); ++k) {
    holds = may_be_equal(values[k], related[k], factors[k % factors.size()]);
  }
  tally.require(holds, property, other.command(Accuracy::digits(30)));
}

}  // namespace rmtcert::campaign
