#include "verify/tables.hpp"

#include <fmt/core.h>

#include "verify/wording.hpp"

namespace rmtcert::verify {
namespace {

using report::Table;
using report::Tone;

Tone tone_of(const Tally& counts) {
  if (counts.total == 0) return Tone::plain;
  if (counts.failures == 0) return Tone::good;
  return 2 * counts.failures < counts.total ? Tone::warning : Tone::bad;
}

void add_counts(Table& table, io::Row row, const Tally& counts) {
  if (counts.total == 0) return;
  for (const std::size_t count : counts.by_grade) row.emplace_back(static_cast<long>(count));
  table.rows.push_back(std::move(row));
}

}  // namespace

Table digit_table(const Study& study, const Equation& equation) {
  const std::vector<Region> regions = regions_of(study, equation);
  Table table{.columns = {"method"}};
  for (const Region region : regions) table.columns.push_back(to_string(region));
  for (const Method& method : equation.methods) {
    io::Row& row = table.rows.emplace_back(io::Row{method.name});
    std::vector<Tone>& tones = table.tones.emplace_back(1, Tone::plain);
    for (const Region region : regions) {
      const Tally counts = tally(trials_of(study, method, region));
      const std::string digits =
          fmt::format("{}\u00a0({})", digits_text(counts.median_digits), digits_text(counts.least_digits));
      row.emplace_back(counts.total == 0
                           ? "not run"
                           : digits +
                                 (counts.failures > 0 ? fmt::format(" ✗{}/{}", counts.failures, counts.total) : ""));
      tones.push_back(tone_of(counts));
    }
  }
  return table;
}

Table class_table(const Study& study, const Equation& equation, bool is_by_region) {
  Table table{.columns = {"method", "region"}};
  if (!is_by_region) table.columns.pop_back();
  table.columns.insert(table.columns.end(), grade_names.begin(), grade_names.end());
  for (const Method& method : equation.methods) {
    if (!is_by_region) {
      add_counts(table, {method.name}, tally(trials_of(study, method)));
      continue;
    }
    for (const Region region : regions_of(study, equation)) {
      add_counts(table, {method.name, to_string(region)}, tally(trials_of(study, method, region)));
    }
  }
  return table;
}

Table trial_table(const Study& study, std::span<const Trial> trials) {
  Table table{.columns = {"method", "class", "case, and the command that reproduces it", "answer", "certified value",
                          "relative error", "residual"}};
  for (const Trial& trial : trials) {
    const Outcome& outcome = *trial.outcome;
    const Result& result = *trial.result;
    table.rows.push_back({trial.method().name, to_string(result.grade) + (result.is_miss() ? "; breaks the rule" : ""),
                          place_text(outcome) + "\n" + case_command(study, outcome), answer_text(result, Length::brief),
                          truth_text(outcome, Length::brief), bound_text(result.error), bound_text(result.residual)});
    const Tone tone = is_failure(result.grade) ? Tone::warning : Tone::good;
    table.tones.push_back({Tone::plain, result.is_miss() ? Tone::bad : tone});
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

Table sample_table(const std::vector<SampleSeries>& all) {
  Table table{.columns = {"activation", "n₀", "n₁", "m", "Kolmogorov distance", "outliers"}};
  for (const auto& [activation, samples] : all) {
    for (const Sample& sample : samples) {
      const auto [n0, n1, m] = sample.dimensions;
      table.rows.push_back({activation, Rational(n0), Rational(n1), Rational(m), io::Estimate{sample.distance},
                            static_cast<long>(sample.outliers)});
    }
  }
  return table;
}

}  // namespace rmtcert::verify
