// The quantities that every spectral law has.
#include "catalog/law.hpp"
#include "catalog/law_sweep.hpp"
#include "numeric/decimal.hpp"
#include "numeric/quantity_definition.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::catalog {
namespace {

using detail::LawFilter;
using detail::Point;

/// edge + offset, to enough digits to show the offset.
std::string position_text(const Real& edge, const Rational& offset, const Accuracy& accuracy) {
  long digits = accuracy.digit_count() + 1;
  const Ball rough = edge.enclose(128);
  if (!offset.is_zero() && rough.is_positive()) {
    digits += std::max(0L, detail::decimal_exponent(rough.upper() / offset));
  }
  const Real x = edge + offset;
  const Ball ball = x.enclose(static_cast<int>(digits * 4 + 64) / 64 * 64 + 64);
  if (x.exact() != nullptr) return detail::to_significant(*x.exact(), digits);
  return ball.is_finite() ? detail::to_significant(ball.midpoint().lower(), digits) : "nan";
}

/// A quantity of x, as one of the signed distance from an edge.
Quantity from_edge(const Quantity& quantity, const Real& edge) {
  const detail::QuantityDefinition& of_x = quantity.definition();
  detail::QuantityDefinition moved{
      .name = of_x.name, .coordinates = {"offset"}, .fields = of_x.fields, .notes = of_x.notes};
  moved.at = [=](const Point& point) { return quantity.definition().at({edge + point[0]}); };
  if (of_x.breaks) {
    moved.breaks = [=] {
      std::vector<Real> offsets = quantity.definition().breaks();
      for (Real& place : offsets) place = place - edge;
      return offsets;
    };
  }
  moved.annotations = {
      {"x", [edge](auto point, const Accuracy& accuracy) { return position_text(edge, point[0], accuracy); }}};
  if (of_x.evidence) {
    moved.unknown_names = of_x.unknown_names;
    moved.unknowns = [=](const Point& point) { return quantity.definition().unknowns({edge + point[0]}); };
    moved.evidence_names = of_x.evidence_names;
    moved.evidence = [=](const Point& point, int bits) {
      return quantity.definition().evidence({edge + point[0]}, bits);
    };
  }
  if (of_x.residual && edge.exact() != nullptr) {
    moved.root_fields = of_x.root_fields;
    moved.residual = [=](auto point, auto claimed, int bits) {
      return quantity.definition().residual(std::vector{*edge.exact() + point[0]}, claimed, bits);
    };
  }
  for (detail::Mistake mistake : of_x.mistakes) {
    mistake.predict = [edge, predict = mistake.predict](auto point, std::size_t field, double parameter) {
      return predict(std::vector{edge.enclose(192).lower() + point[0]}, field, parameter);
    };
    moved.mistakes.push_back(std::move(mistake));
  }
  return Quantity(std::move(moved));
}

/// Applies --edge, if the points are given that way.
Quantity positioned(const Law& law, const Quantity& quantity, Arguments& arguments) {
  if (!arguments.has("edge")) {
    if (arguments.has("offset")) throw InputError("--offset needs --edge");
    return quantity;
  }
  if (arguments.has("x") && !arguments.has("offset")) throw InputError("--edge takes --offset, not --x");
  return from_edge(quantity, law.edge(arguments.integer("edge", 1, 1'000'000'000), arguments.accuracy()));
}

Rational read_height(Arguments& arguments) { return arguments.number("imag", 0); }

}  // namespace

Usage LawFamily::usage(const std::string& quantity, const std::string& about, const std::string& example,
                       const Options& further) const {
  const std::string command = "rmtcert " + name + " " + quantity + " " + example_options + " " + example;
  const char* const convention =
      "For the limiting law mu of the eigenvalues, G(z) is the integral of dmu(t) / (z - t), so that the density is "
      "-Im G(x + i0) / pi. The transform m(z) of many papers is -G(z).";
  return {.model = name,
          .quantity = quantity,
          .summary = about,
          .example = command,
          .options = options + further,
          .declared = declared,
          .convention = convention};
}

Model law_model(const LawFamily& family) {
  const auto entry = [&](const char* name, const char* summary, const std::string& points, const Options& options,
                         const std::function<Quantity(const Law&, Arguments&)>& make,
                         LawFilter::Function filter = nullptr) {
    return Entry{family.usage(name, summary, points, options), [make, family, filter](Arguments& arguments) {
                   const Law law = family.read(arguments);
                   if (filter != nullptr && !arguments.has("edge")) offer_sweep_filter(arguments, law, filter);
                   return make(law, arguments);
                 }};
  };
  const Options position{{"x", Type::coordinate, "The points"},
                         {"edge", Type::integer, "With --offset, in place of --x: the K-th edge, from 1", "K"},
                         {"offset", Type::coordinate, "Signed distances from that edge", {}, false, "x", "edge"}};
  const Options height{
      {"imag", Type::number, "The imaginary part of the points; 0, the default, is the limit from above"}};
  const auto read = std::bind_front(&LawFamily::read, family);
  Model model{.name = family.name, .summary = family.summary, .read = read, .law = read};
  if (family.ensemble) model.listings.push_back(simulate_law_entry(family));
  model.listings.push_back(compare_law_entry(family));
  model.entries = {
      entry(
          "density", "The density of the continuous part, or with --imag the smoothed density", "--x 0:3:7",
          position + height,
          [](const Law& law, Arguments& given) {
            return positioned(law, law.density_quantity(read_height(given)), given);
          },
          &LawFilter::density),
      entry(
          "stieltjes", "The Stieltjes transform G(z), the integral of 1 / (z - t)", "--x -1,1 --imag 1e-3",
          position + height,
          [](const Law& law, Arguments& given) {
            return positioned(law, law.stieltjes_quantity(read_height(given)), given);
          },
          &LawFilter::stieltjes),
      entry("edges", "The atom and the intervals of the support, with their masses", "--digits 30", {},
            [](const Law& law, Arguments& given) { return law.edges_quantity(given.accuracy()); }),
      entry(
          "cdf", "The distribution function, the atom included", "--edge 2 --offset -1e-3,0", position,
          [](const Law& law, Arguments& given) { return positioned(law, law.cdf_quantity(), given); }, &LawFilter::cdf),
      entry(
          "quantile", "The least x whose distribution function reaches a probability", "--probability 0.5,0.99",
          {{"probability", Type::coordinate, "Probabilities from 0 to 1"}},
          [](const Law& law, Arguments&) { return law.quantile_quantity(); }, &LawFilter::quantile),
      entry(
          "moments", "The moments", "--order 1:4:4", {{"order", Type::coordinate, "Integers from 0 to 10000"}},
          [](const Law& law, Arguments&) { return law.moments_quantity(); }, &LawFilter::moments),
      entry(
          "logdet", "The integral of log(t + gamma)", "--gamma 1e-3,1",
          {{"gamma", Type::coordinate, "Shifts, none negative"}},
          [](const Law& law, Arguments&) { return law.logdet_quantity(); }, &LawFilter::logdet),
      entry(
          "sf", "The mass above x, with all its digits in the tail", "--edge 2 --offset -1e-30", position,
          [](const Law& law, Arguments& given) { return positioned(law, law.sf_quantity(), given); }, &LawFilter::sf),
      entry(
          "isf", "The least x whose upper tail is at most a probability", "--probability 1e-30,0.01",
          {{"probability", Type::coordinate, "Probabilities from 0 to 1"}},
          [](const Law& law, Arguments&) { return law.isf_quantity(); }, &LawFilter::isf),
      entry(
          "logpdf", "The logarithm of the density", "--x 1,2", position,
          [](const Law& law, Arguments& given) { return positioned(law, law.logpdf_quantity(), given); },
          &LawFilter::logpdf),
      entry(
          "variance", "The variance and the standard deviation", "--digits 30", {},
          [](const Law& law, Arguments&) { return law.variance_quantity(); }, &LawFilter::variance),
      entry("expect", "The integral of any function against the law, atoms included", "--function 'exp(-x)'",
            {{"function", Type::text, "An expression in x, as for an activation", "EXPRESSION"}},
            [](const Law& law, Arguments& given) { return law.expect_quantity(given.text("function")); }),
  };
  return model;
}

}  // namespace rmtcert::catalog
