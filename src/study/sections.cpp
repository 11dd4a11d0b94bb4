#include "study/sections.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "study/wording.hpp"

namespace rmtcert::study {
namespace {

using report::Page;
using report::Table;
using report::Tone;

Tone tone_of(const Tally& counts) {
  if (counts.total == 0) return Tone::plain;
  if (counts.failures == 0) return Tone::good;
  return 2 * counts.failures < counts.total ? Tone::warning : Tone::bad;
}

Table region_table(const Study& study, const Equation& equation, bool is_main) {
  std::vector<const Method*> methods;
  Table table{.columns = {"region"}};
  for (const Method& method : equation.methods) {
    if (method.is_main() != is_main) continue;
    methods.push_back(&method);
    table.columns.push_back(method.name);
  }
  for (const std::string& region : regions_of(study, equation)) {
    io::Row& row = table.rows.emplace_back(io::Row{region});
    std::vector<Tone>& tones = table.tones.emplace_back(1, Tone::plain);
    for (const Method* method : methods) {
      const Tally counts = tally(trials_of(study, *method, region));
      std::string text =
          fmt::format("{}\u00a0({})", digits_text(counts.median_digits), digits_text(counts.least_digits));
      if (counts.failures > 0) text += fmt::format(" fails\u00a0{}\u00a0of\u00a0{}", counts.failures, counts.total);
      row.emplace_back(counts.total == 0 ? "not run" : text);
      tones.push_back(tone_of(counts));
    }
  }
  return table;
}

std::string class_text(const Result& result) {
  if (result.method->origin == Method::Origin::user) return std::string(to_string(result.verdict));
  return to_string(result.grade) + (result.is_miss() ? "; breaks the rule" : "");
}

}  // namespace

const std::string_view limit_caption =
    "The dashed line is the conditioning limit: the digits that remain when one input changes in its last bit. A sound "
    "method follows it, or is above it where its first steps happen to be exact. A method far below it is at fault.";

Tone tone_of(const Study& study) {
  return study.passed() ? Tone::good : study.miss_count() > 0 ? Tone::bad : Tone::warning;
}

void add_methods(Page& page, const Study& study) {
  page.heading("The equations and the methods");
  for (const Equation* equation : equations_of(study)) {
    page.subheading(capitalised(equation->title));
    page.paragraph(equation->summary);
    Table table{.columns = {"method", "what it does"}};
    for (const Method& method : equation->methods) {
      if (method.is_main()) table.rows.push_back({method.name, method.description});
    }
    page.table(table);
  }
}

void add_regions(Page& page, const Study& study) {
  page.heading("By region");
  page.paragraph(
      "A cell gives the median correct digits, the fewest in brackets, and the number of cases that fail. Few digits "
      "are "
      "no failure where the problem itself is so sensitive.");
  const std::vector<const Equation*> equations = equations_of(study);
  for (const Equation* equation : equations) {
    if (equations.size() > 1) page.subheading(capitalised(equation->title));
    page.table(region_table(study, *equation, true));
    if (const Table others = region_table(study, *equation, false); others.columns.size() > 1) {
      page.begin_details("Our solver in other scalar types");
      page.table(others);
      page.end_details();
    }
  }
}

Table trial_table(const Study& study, std::span<const Trial> trials) {
  Table table{
      .columns = {"method", "verdict", "where, and what repeats it", "answer", "certified value", "relative error"}};
  const bool has_residuals =
      std::any_of(trials.begin(), trials.end(), [](const Trial& trial) { return trial.result->residual.has_value(); });
  if (has_residuals) table.columns.emplace_back("residual");
  for (const Trial& trial : trials) {
    const Outcome& outcome = *trial.outcome;
    const Result& result = *trial.result;
    const std::string subject = study.plan->subjects.size() > 1 ? outcome.subject->description + "; " : "";
    table.rows.push_back({trial.method().name, class_text(result),
                          subject + place_text(outcome) + "\n" + repeat_text(study, trial),
                          answer_text(trial, Length::brief), truth_text(outcome, Length::brief),
                          bound_text(result.error), bound_text(result.residual)});
    table.tones.push_back({Tone::plain, result.is_miss()                               ? Tone::bad
                                        : result.is_failure() || result.is_undecided() ? Tone::warning
                                                                                       : Tone::good});
  }
  return table;
}

void add_worst_cases(Page& page, const Study& study) {
  page.heading("Worst cases");
  page.paragraph(
      "The worst answer of each method for each way in which it fails. A method that never fails shows its largest "
      "error.");
  Trials trials = worst_cases(study);
  const Trials undecided = select(study, [](const Trial& trial) { return trial.result->is_undecided(); });
  if (!undecided.empty()) trials.push_back(undecided.front());
  page.table(trial_table(study, trials));
  for (const Outcome& outcome : study.outcomes) {
    if (!outcome.is_undecided()) continue;
    page.callout(
        fmt::format("At {}, {}, the true value is {}.", outcome.id(), point_text(outcome), truth_text(outcome)),
        Tone::warning);
  }
}

void add_rule(Page& page, const Study& study) {
  const Tolerance& tolerance = study.plan->tolerance;
  page.heading("How answers are judged");
  page.paragraph(
      "Each answer is compared with a proved enclosure of the true value at the very same inputs. Its correct digits "
      "are "
      "−log₁₀ of its relative error. An ulp is the distance between two neighbouring floating-point numbers: for a "
      "double, "
      "about 2e-16 of their size.");
  page.callout(fmt::format("The rule (ulps {}, move {}): {}.", tolerance.moved_ulps, to_string(tolerance.move),
                           detail::describe_rule(tolerance)));
  if (study.plan->field_ulps > 0) {
    page.paragraph(
        fmt::format("That is the rule of a check with --ulps {0} --move {1}. This study asks for more: each field by "
                    "itself must also be "
                    "within {2} ulps of a value that the truth takes under such a move.",
                    tolerance.moved_ulps, to_string(tolerance.move), study.plan->field_ulps));
  }
  page.paragraph(
      "An answer that passes only after such a move is called ill-conditioned, or limited by conditioning. It is the "
      "right "
      "answer to a problem that floating-point arithmetic cannot tell from the one that was asked.");
}

}  // namespace rmtcert::study
