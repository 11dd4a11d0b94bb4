#include <fmt/core.h>

#include <algorithm>

#include "rmtcert/numeric/version.hpp"
#include "verify/charts.hpp"
#include "verify/conclusions.hpp"
#include "verify/reports.hpp"
#include "verify/tables.hpp"
#include "verify/textbook_iterations.hpp"
#include "verify/wording.hpp"

namespace rmtcert::verify {
namespace {

using report::Page;
using report::Tone;

/// The models that are tried at every distance, and so are worth drawing.
std::vector<const Model*> drawn_models(const Study& study, const std::function<bool(const Model&)>& is_wanted) {
  std::vector<const Model*> models;
  for (const Model& model : study.plan->models) {
    const Region region = model.cases.empty() ? Region::extreme_scale : model.cases.front().region;
    if (region != Region::extreme_scale && region != Region::nearly_linear && is_wanted(model))
      models.push_back(&model);
  }
  return models;
}

Charts gather(const std::vector<const Model*>& models, const std::function<Charts(const Model&)>& charts_of) {
  Charts all;
  for (const Model* model : models) {
    for (report::Chart& chart : charts_of(*model)) all.push_back(std::move(chart));
  }
  return all;
}

void add_edges(Page& page, const Study& study) {
  const std::vector<const Model*> laws = drawn_models(study, is_law);
  page.heading("Densities and their edges");
  page.figures(
      gather(laws, density_charts),
      "Certified densities, without any atom at 0. The edges are numbered. An edge at 0 is hard: the density is "
      "unbounded there.");
  page.heading("Correct digits near the edges");
  page.paragraph(
      "Two roots merge at a soft edge, so the density there is sensitive to its inputs. The dashed line is the digits "
      "that remain when one input moves by one ulp. A stable method in double follows it, and can rise above it where "
      "its first steps happen to be exact. A method far below it is at fault. An overflow is drawn as 0 digits.");
  std::vector<const Equation*> seen;
  for (const Model* model : laws) {
    const bool is_first = std::find(seen.begin(), seen.end(), model->equation) == seen.end();
    seen.push_back(model->equation);
    is_first ? page.subheading(capitalised(model->description)) : page.begin_details(capitalised(model->description));
    page.figures(digit_charts(study, *model, Shown::double_methods), parameters_text(*model));
    page.begin_details("Our solver in every scalar type");
    page.figures(digit_charts(study, *model, Shown::our_solvers));
    page.end_details();
    if (!is_first) page.end_details();
  }
}

void add_ridge(Page& page, const Study& study) {
  const std::vector<const Model*> models = drawn_models(study, [](const Model& model) { return !is_law(model); });
  if (models.empty()) return;
  page.heading("Ridge regression: κ and the generalisation error");
  page.list(std::vector<std::string>{
      "The threshold. At n = rank and a small ridge, df₁/n and df₂/n are both near 1, so the equation for κ and the "
      "denominator 1 − df₂/n cancel. A plain iteration slows down there, and an absolute stopping rule ends it early.",
      "Cancellation. Without noise the error is tiny, and the general form gets it as the difference of two numbers "
      "near σ². The linear form is a sum of positive terms.",
      "Dead units. A computed decomposition turns exact zeros into eigenvalues near 1e-16, of either sign. Once the "
      "ridge is as small they count as features, and clipping removes only the negative ones."});
  page.figures(gather(models, [&](const Model& model) { return digit_charts(study, model, Shown::double_methods); }),
               "The certified values are for the spectrum or the matrix as given. The command rmtcert ridge error "
               "--double returns "
               "them correctly rounded.");
}

void add_tables(Page& page, const Study& study) {
  page.heading("By method and region");
  page.paragraph(
      "A cell gives the median correct digits, the least in brackets, and after ✗ the cases that failed: those neither "
      "accurate nor limited by conditioning.");
  for (const Equation* equation : equations_of(study)) {
    page.subheading(capitalised(equation->title));
    page.table(digit_table(study, *equation));
    page.begin_details("The cases in each class");
    page.table(class_table(study, *equation, false));
    page.table(class_table(study, *equation, true));
    page.end_details();
  }
}

void add_overflow(Page& page, const OverflowStudy& overflow) {
  page.heading("The overflow");
  page.paragraph(fmt::format(
      "The paper on the Dyson system reports that the quartic overflows, without saying how it was solved. This is our "
      "reconstruction: the published equation P = F(P), iterated from P = 1 along Algorithm 1's {} heights.",
      schedule_steps));
  page.callout(overflow_conclusion(overflow));
  page.paragraph(
      "Near the true root each step multiplies the error by F′(P), so where |F′(P)| > 1 the iterates leave it. For "
      "large "
      "P, F(P) is about (η − ζ)φP²/z: an iterate that escapes doubles its exponent at every step. One that is repelled "
      "but does not escape ends at a finite, wrong value. So the fault lies with the iteration, and not with the "
      "equation or the width of double. The loss of digits at a soft edge is a different failure.");
  page.figures(overflow_charts(overflow), "The vertical lines are the edges.");
  page.table(overflow_table(overflow));
}

void add_residuals(Page& page, const Study& study) {
  page.heading("Where a small residual misleads");
  Charts charts;
  Trials examples;
  for (const Equation* equation : equations_of(study)) {
    if (report::Chart chart = residual_chart(study, *equation); !chart.series.empty())
      charts.push_back(std::move(chart));
    for (const Method& method : equation->methods) {
      const Trials found = select(study, [&](const Trial& t) { return &t.method() == &method && is_misleading(t); });
      if (!found.empty()) examples.push_back(worst_of(found));
    }
  }
  page.figures(charts,
               "The residual is that of the equation as published, enclosed in interval arithmetic at the very double "
               "that the method returned. Points far above the line look better than they are. Those beyond the axes "
               "are drawn on the frame.");
  if (!examples.empty()) page.table(trial_table(study, examples));
}

void add_worst_cases(Page& page, const Study& study) {
  page.heading("Worst cases");
  page.paragraph(
      "The worst result of each double method in each class of failure; for a method that never fails, its largest "
      "error. Each command runs every method at that case again.");
  page.table(trial_table(study, worst_cases(study)));
  for (const Outcome& outcome : study.outcomes) {
    if (outcome.results.empty())
      page.callout(case_command(study, outcome) + " is " + truth_text(outcome), Tone::warning);
  }
}

void add_samples(Page& page, const std::vector<SampleSeries>& all) {
  page.heading("Model error: finite matrices against the law");
  page.callout(
      fmt::format(
          "Everything above is rounding and method error, against proved values. This section is about another gap: "
          "between the limiting law and a finite network. Its histograms and distances are estimates, each "
          "from one draw with seed {}.",
          sample_seed),
      Tone::warning);
  page.paragraph(
      "The identity is the setting of Figure 1 in the paper on the Dyson system. That paper leaves tanh and ReLU open; "
      "their laws are the quartic's. ReLU has a mean, which adds one eigenvalue far outside the support.");
  page.figure(distance_chart(all));
  Charts charts;
  for (const SampleSeries& series : all) {
    charts.insert(charts.end(), {series.samples[1].chart, series.samples.back().chart});
  }
  page.figures(charts);
  page.table(sample_table(all));
}

void add_definitions(Page& page, const Study& study) {
  page.heading("How results are judged");
  page.paragraph(
      "Each method is given binary64 inputs, and is compared with the certified value at those same inputs. For a law "
      "the error is the larger of that of Re G, relative to |G|, and that of the density, relative to itself, or to "
      "|G|/π where it is zero. The correct digits are −log₁₀ of the error.");
  page.list(std::vector<std::string>{
      fmt::format("Accurate: at least {} digits in double, or the same share of another type's.",
                  accurate_digits(Method::double_bits)),
      fmt::format("Limited by conditioning: fewer, but within {0} ulps of the range that the true value takes when the "
                  "inputs move by {0} ulps.",
                  rule_ulps),
      "Wrong root: another root of the equation is proved to be a hundred times nearer than the right one.",
      "Not converged: the method ran out of steps, or its last step still moved it by 1e-8 of its size.",
      "Inaccurate: any other finite answer.", "Overflow: infinite or NaN."});
  report::Table methods{.columns = {"equation", "method", "what it does"}},
      models{.columns = {"model", "parameters", "cases"}};
  for (const Equation* equation : equations_of(study)) {
    for (const Method& method : equation->methods)
      methods.rows.push_back({equation->name, method.name, method.description});
  }
  for (const Model& model : study.plan->models) {
    models.rows.push_back({model.name, parameters_text(model), static_cast<long>(model.cases.size())});
  }
  page.begin_details("The methods and the models");
  page.table(methods);
  page.table(models);
  page.end_details();
}

void add_versions(Page& page, const Study& study) {
  page.heading("Versions");
  std::string text = fmt::format("rmtcert {}", version());
  for (const auto& [name, number] : library_versions()) text += fmt::format(", {} {}", name, number);
  page.paragraph(text + ". This report, and report.json beside it with every result, come from:");
  page.code(study.plan->command);
}

}  // namespace

std::string html_report(const Study& study) {
  Page page("rmtcert verification report",
            fmt::format("How many digits each method really has, against proved values: {} results at {} cases.",
                        select(study, [](const Trial&) { return true; }).size(), study.outcomes.size()));
  page.heading("Conclusions");
  page.callout(verdict(study), study.miss_count() > 0        ? Tone::bad
                               : study.undecided_count() > 0 ? Tone::warning
                                                             : Tone::good);
  page.list(conclusions(study));
  add_edges(page, study);
  add_ridge(page, study);
  add_tables(page, study);
  if (study.overflow) add_overflow(page, *study.overflow);
  add_residuals(page, study);
  add_worst_cases(page, study);
  if (!study.samples.empty()) add_samples(page, study.samples);
  add_definitions(page, study);
  add_versions(page, study);
  return page.html();
}

}  // namespace rmtcert::verify
