#include "verify/tables.hpp"

#include <fmt/core.h>

#include "study/tally.hpp"

namespace rmtcert::verify {
namespace {

using report::Table;

}  // namespace

Table class_table(const Study& study) {
  Table table{.columns = {"equation", "method"}};
  table.columns.insert(table.columns.end(), grade_names.begin(), grade_names.end());
  for (const Equation* equation : equations_of(study)) {
    for (const Method& method : equation->methods) {
      io::Row& row = table.rows.emplace_back(io::Row{equation->name, method.name});
      for (const std::size_t count : tally(trials_of(study, method)).by_grade)
        row.emplace_back(static_cast<long>(count));
    }
  }
  return table;
}

Table overflow_table(const OverflowStudy& overflow) {
  Table table{.columns = {"x", "certified density", "the iteration's density", "|F′(P)| at the true root"}};
  for (const IterationProbe& at : overflow.examples) {
    table.rows.push_back(
        {fmt::format("{:.4g}", at.x), fmt::format("{:.4g}", at.true_density),
         at.overflow_step ? fmt::format("overflow at step {}", *at.overflow_step) : fmt::format("{:.4g}", at.density),
         fmt::format("{:.3g}", at.multiplier)});
  }
  return table;
}

Table sample_table(const std::vector<DrawSeries>& all) {
  Table table{.columns = {"activation", "n₀", "n₁", "m", "Kolmogorov distance", "outliers"}};
  for (const auto& [activation, samples] : all) {
    for (const Draw& sample : samples) {
      const auto [n0, n1, m] = sample.dimensions;
      table.rows.push_back({activation, Rational(n0), Rational(n1), Rational(m), io::Estimate{sample.distance},
                            static_cast<long>(sample.outliers)});
    }
  }
  return table;
}

}  // namespace rmtcert::verify
