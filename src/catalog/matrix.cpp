// `rmtcert matrix`: the law of any expression in random matrices.
#include "rmtcert/laws/matrix.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "catalog/law.hpp"
#include "laws/matrix/model.hpp"
#include "sampling/expression_sample.hpp"
#include "sampling/matrix.hpp"

namespace rmtcert::catalog {
namespace {

/// Calls read(text), and says in an error which text it is.
template <class Read>
auto from_matrix_text(Arguments& arguments, Read read) {
  const auto [text, path] = arguments.source("of");
  try {
    return read(text);
  } catch (const detail::expression::TextError& error) {
    throw InputError((path.empty() ? "--of" : path) + ": " + error.what());
  }
}

MatrixLaw read_matrix_law(Arguments& arguments) {
  return arguments.shared("matrix", [](Arguments& own) {
    return from_matrix_text(own, [&](const std::string& text) {
      MatrixLaw::Values values;
      for (const auto& [name, is_list] : detail::matrix::inputs_of(text)) {
        const std::string option = assigned(name);
        if (own.has(option)) values[name] = is_list ? own.list(option) : Array{own.number(option)};
      }
      for (const std::string& option : own.names()) {  // so that the library says that the text has no such name
        if (const std::string name = assigned_name(option); !name.empty()) values.try_emplace(name);
      }
      return MatrixLaw(text, values);
    });
  });
}

Options matrix_inputs(Arguments& arguments) {
  Options options;
  if (!arguments.has("of")) return options;
  Arguments unrecorded = arguments;
  for (const auto& [name, is_list] : from_matrix_text(unrecorded, detail::matrix::inputs_of)) {
    options.push_back({assigned(name), is_list ? Type::list : Type::number});
  }
  return options;
}

Ensemble read_matrix_ensemble(Arguments& arguments) {
  const MatrixLaw law = read_matrix_law(arguments);
  const detail::matrix::Program& program = law.expression().program();
  const Rational size =
      arguments.has("size") ? arguments.integer("size", 1, sampling::max_eigenvalues) : program.value.rows;
  const Rational growth = size / program.value.rows;
  std::vector<std::string> notes{
      growth == 1
          ? "The sample is the expression itself, with real normal entries, at the sizes written."
          : fmt::format(
                "The sample is the expression itself, with real normal entries, at {:.4g} times the sizes written.",
                growth.to_double())};
  if (!program.notes.empty())
    notes.emplace_back("The sample has the true activations, centred, and not their equivalents.");
  return {[=](std::uint64_t seed) { return sampling::sample_expression(law, growth, seed); }, notes};
}

/// One row for each entry of K on or above the diagonal that is not zero.
Listing list_pencil(const MatrixLaw& law) {
  const auto& rotated = law.expression().rotated();
  const detail::matrix::DysonEquation& equation = rotated.law->equation();
  const detail::matrix::Pencil& pencil = equation.pencil();
  detail::matrix::Algebra algebra = equation.algebra();
  std::map<std::pair<int, int>, std::vector<std::string>> entries;
  for (const auto& [place, value] : pencil.mean) entries[place].push_back(algebra.text_of(value));

  Listing listing{.notes = law.expression().notes(), .columns = {"row", "column", "rows", "columns", "entry"}};
  for (const auto& [number, coefficients] : pencil.random) {
    const detail::matrix::Source& source = algebra.sources[number];
    const auto multiple = [&](const detail::matrix::Fixed& factor, const std::string& name) {
      const std::string text = algebra.text_of(factor);
      return text == "1"    ? name
             : text == "-1" ? "-" + name
                            : (text.find(' ') == std::string::npos ? text : "(" + text + ")") + "*" + name;
    };
    for (const auto& [place, factor] : coefficients) {
      entries[place].push_back(multiple(factor, source.name));
      if (!source.is_symmetric)
        entries[{place.second, place.first}].push_back(multiple(algebra.conjugate(factor), source.name + "'"));
    }
    listing.notes.push_back(fmt::format("{} is {}{} x {}, with entries of variance {}.", source.name,
                                        source.is_symmetric ? "symmetric and " : "", source.rows.to_string(),
                                        source.columns.to_string(), algebra.text_of({source.variance})));
  }
  for (const auto& [place, terms] : entries) {
    const auto [row, column] = place;
    if (row > column) continue;
    listing.rows.push_back(
        {long{row}, long{column}, pencil.sizes[row], pencil.sizes[column], fmt::format("{}", fmt::join(terms, " + "))});
  }
  listing.notes.push_back(fmt::format(
      "The pencil K is self-adjoint, and its entries below the diagonal are left out. Its Schur complement on node 0 "
      "is {}. "
      "Nodes: {}; blocks: {}; unknowns: {}.",
      rotated.value.key == law.expression().program().value.key ? "the expression"
                                                                : "a self-adjoint rotation of the expression",
      pencil.sizes.size(), equation.layout().blocks.size(), equation.layout().unknown_count));
  return listing;
}

}  // namespace

Model matrix_model() {
  const LawFamily family{
      .name = "matrix",
      .summary = "The spectrum of any expression in random matrices",
      .example_options = R"(--of "W = gaussian(100, 200); X = gaussian(200, 300); W*X*X'*W'")",
      .options = {{"of", Type::text,
                   "A file, or the text itself: NAME = gaussian(ROWS, COLUMNS), symmetric(SIZE) or diagonal(VALUES, "
                   "MULTIPLICITIES), and last the expression",
                   "TEXT"},
                  {"set", Type::assignments, "A number or a list that the text names; a list for a number is a sweep"}},
      .make = read_matrix_law,
      .ensemble = read_matrix_ensemble,
      .ensemble_options = {{"size", Type::integer,
                            "The number of eigenvalues; all sizes change in proportion (default: as written)"}},
      .declared = matrix_inputs};
  Model model = law_model(family);
  model.entries.push_back(
      {family.usage("trace", "The trace over the size; the expression need not be self-adjoint", ""),
       [](Arguments& arguments) { return read_matrix_law(arguments).trace_quantity(); }});
  model.listings.push_back(
      {family.usage("pencil", "The linearisation, whose matrix Dyson equation is solved", ""),
       [](Arguments& arguments) { return std::bind_front(list_pencil, read_matrix_law(arguments)); }});
  return model;
}

}  // namespace rmtcert::catalog
