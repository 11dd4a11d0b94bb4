#include <fmt/core.h>

#include <algorithm>

#include "rmtcert/numeric/version.hpp"
#include "study/sections.hpp"
#include "study/wording.hpp"
#include "verify/charts.hpp"
#include "verify/conclusions.hpp"
#include "verify/reports.hpp"
#include "verify/residuals.hpp"
#include "verify/tables.hpp"
#include "verify/textbook_iterations.hpp"

namespace rmtcert::verify {
namespace {

using report::Page;
using report::Tone;

std::vector<const Subject*> drawn_subjects(const Survey& survey, bool are_laws) {
  std::vector<const Subject*> subjects;
  for (const std::string& name : survey.plan.drawn) {
    if (survey.plan.laws.contains(name) == are_laws) subjects.push_back(survey.subject(name));
  }
  return subjects;
}

Charts gather(const std::vector<const Subject*>& subjects, const std::function<Charts(const Subject&)>& charts_of) {
  Charts all;
  for (const Subject* subject : subjects) {
    for (report::Chart& chart : charts_of(*subject)) all.push_back(std::move(chart));
  }
  return all;
}

void add_edges(Page& page, const Survey& survey) {
  const std::vector<const Subject*> laws = drawn_subjects(survey, true);
  page.heading("The densities and their edges");
  page.figures(
      gather(laws, [&](const Subject& law) { return density_charts(law.description, survey.plan.laws.at(law.name)); }),
      "Certified densities, without any atom. The edges are numbered. At a soft edge the density falls to 0, and at "
      "a hard edge it is unbounded.");
  page.heading("Correct digits near each edge");
  page.paragraph(
      "Two roots merge at a soft edge, so the density there is sensitive to its inputs. An overflow is drawn as 0 "
      "digits.");
  for (const Subject* law : laws) {
    const bool is_first = law == laws.front();
    is_first ? page.subheading(capitalised(law->description)) : page.begin_details(capitalised(law->description));
    page.figures(subject_charts(survey.study, *law, Shown::main_methods), parameters_text(*law));
    if (law->equation->methods.back().is_ours()) {
      page.begin_details("Our solver in every scalar type");
      page.figures(subject_charts(survey.study, *law, Shown::our_solvers));
      page.end_details();
    }
    if (!is_first) page.end_details();
  }
}

void add_ridge(Page& page, const Survey& survey) {
  const std::vector<const Subject*> models = drawn_subjects(survey, false);
  if (models.empty()) return;
  page.heading("Ridge regression: κ and the generalisation error");
  page.list(std::vector<std::string>{
      "The threshold. At n = rank and a small ridge, df₁/n and df₂/n are both near 1, so the equation for κ and the "
      "denominator 1 − df₂/n cancel. A plain iteration slows down there, and an absolute stopping rule ends it early.",
      "Cancellation. Without noise the error is tiny, and the general form gets it as the difference of two numbers "
      "near σ². The linear form is a sum of positive terms.",
      "Dead units. A computed decomposition turns exact zeros into eigenvalues near 1e-16, of either sign. Once the "
      "ridge is as small they count as features, and clipping removes only the negative ones."});
  page.figures(
      gather(models,
             [&](const Subject& subject) { return subject_charts(survey.study, subject, Shown::main_methods); }),
      "The certified values are for the spectrum or the matrix as given. The command rmtcert ridge error "
      "--double returns "
      "them correctly rounded.");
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

void add_samples(Page& page, const std::vector<DrawSeries>& all) {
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
  for (const DrawSeries& series : all) {
    charts.insert(charts.end(), {series.samples[1].chart, series.samples.back().chart});
  }
  page.figures(charts);
  page.table(sample_table(all));
}

void add_definitions(Page& page, const Study& study) {
  add_rule(page, study);
  page.paragraph(
      "For a law the error is the larger of that of Re G, relative to |G|, and that of the density, relative to "
      "itself, or to "
      "|G|/π where it is zero. Each answer falls in one class:");
  page.list(std::vector<std::string>{
      fmt::format("Accurate: at least {} digits in double, or the same share of another type's.",
                  accurate_digits(Method::double_bits)),
      "Limited by conditioning: fewer, but it is proved to pass the rule.",
      "Wrong root: another root of the equation is proved to be a hundred times nearer than the right one.",
      "Not converged: the method ran out of steps, or its last step still moved it by 1e-8 of its size.",
      "Inaccurate: any other finite answer.", "Overflow: infinite or NaN."});
  report::Table models{.columns = {"model", "parameters", "cases"}};
  for (const Subject& subject : study.plan->subjects) {
    models.rows.push_back({subject.name, parameters_text(subject), static_cast<long>(subject.cases.size())});
  }
  page.begin_details("The cases in each class");
  page.table(class_table(study));
  page.end_details();
  page.begin_details("The models");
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

Page survey_page(const Survey& survey) {
  const Study& study = survey.study;
  Page page("How many digits do the usual solvers have?",
            fmt::format("The rmtcert verification report: {} answers at {} points, against proved values.",
                        select(study, [](const Trial&) { return true; }).size(), study.outcomes.size()));
  page.figures(
      headline_charts(survey),
      "Correct digits in double precision, as the point nears a hard spot on the left. " + std::string(limit_caption));
  page.callout(plain_verdict(study), tone_of(study));
  page.list(plain_findings(survey));
  page.contents();
  add_methods(page, study);
  page.heading("Conclusions on each method");
  page.list(conclusions(survey));
  add_edges(page, survey);
  add_ridge(page, survey);
  add_regions(page, study);
  if (survey.overflow) add_overflow(page, *survey.overflow);
  add_residuals(page, study);
  add_worst_cases(page, study);
  if (!survey.samples.empty()) add_samples(page, survey.samples);
  add_definitions(page, study);
  add_versions(page, study);
  return page;
}

}  // namespace rmtcert::verify
