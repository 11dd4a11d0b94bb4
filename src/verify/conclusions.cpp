#include "verify/conclusions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "study/wording.hpp"
#include "verify/law_equations.hpp"
#include "verify/residuals.hpp"

namespace rmtcert::verify {
namespace {

std::string where(const std::string& region) { return "in the region “" + region + "”"; }

std::string edge_conclusion(const Study& study) {
  const Trials near = select(study, is_near_soft_edge);
  if (near.empty()) return {};
  std::string text = fmt::format(
      "At a relative distance of {:g} inside a soft edge, one ulp of an input leaves the density {} digits. The median "
      "correct digits there are",
      near_an_edge, digits_text(median_limit(near)));
  const char* separator = ": ";
  for (const Equation* equation : equations_of(study)) {
    for (const Method& method : equation->methods) {
      const Tally counts =
          tally(select(study, [&](const Trial& t) { return &t.method() == &method && is_near_soft_edge(t); }));
      if (!method.is_main() || counts.total == 0) continue;
      text += fmt::format("{}{} {}", separator, method.is_ours() ? "our solver for " + equation->title : method.name,
                          digits_text(counts.median_digits));
      separator = "; ";
    }
  }
  return text + ".";
}

std::string method_conclusion(const Study& study, const Equation& equation, const Method& method) {
  const auto median = [&](const std::string& region) { return tally(trials_of(study, method, region)).median_digits; };
  const std::vector<std::string> regions = regions_of(study, equation);
  const auto [least, most] = std::minmax_element(regions.begin(), regions.end(),
                                                 [&](const auto& a, const auto& b) { return median(a) < median(b); });
  const std::string& hardest = *least;
  const std::string& easiest = *most;
  std::string text = fmt::format("{} ({}) has a median of {} correct digits {}", capitalised(method.name),
                                 equation.title, digits_text(median(easiest)), where(easiest));
  if (hardest != easiest) text += fmt::format(", and {} {}", digits_text(median(hardest)), where(hardest));
  const Tally all = tally(trials_of(study, method));
  if (all.failures == 0) return text + ". Conditioning explains all that it loses.";
  return text +
         fmt::format(". In {} of {} cases it has under {} digits, and no move of the inputs was found to explain that.",
                     all.failures, all.total, accurate_digits(method.bits));
}

/// Algorithm 1 as printed is the first method of the Dyson system.
std::string factor_conclusion(const Study& study) {
  const Trials bulk = trials_of(study, dyson_equation().equation->methods.front(), "bulk");
  if (bulk.empty()) return {};
  const Trial& middle = bulk[std::min<std::size_t>(bulk.size() - 1, 5)];
  if (middle.result->answer.fields.empty()) return {};
  const Subject& subject = *middle.outcome->subject;
  return fmt::format(
      "Algorithm 1 as printed does not return the density, but aims at −σ_w²/ψ times it. For “{}” that factor is "
      "{:.6g}, and at x = {:.3g} its output is {:.6g} times the certified density.",
      subject.description, -subject.number(2) / subject.number(1), middle.outcome->at().point[0].to_double(),
      middle.result->answer.fields[1].to_double() / middle.outcome->truth[1].to_double());
}

std::string residual_conclusion(const Study& study) {
  const Trials small = select(study, has_small_residual), misleading = select(study, is_misleading);
  if (small.empty()) return {};
  const std::string text =
      fmt::format("Of {} double results with a residual proved below {:g}, {} have fewer than {:g} correct digits",
                  small.size(), small_residual, misleading.size(), few_digits);
  if (misleading.empty()) return text + ".";
  const std::size_t wrong = tally(misleading).count(Grade::wrong_root);
  return fmt::format("A small residual proves nothing. {}{}.", text,
                     wrong > 0 ? fmt::format(", {} of them at a wrong root", wrong) : "");
}

std::string error_conclusion(const Study& study) {
  std::string text;
  for (const std::string region : {"cancellation", "interpolation threshold", "dead units"}) {
    const std::optional<Trial> lost = first_lost_error(study, region);
    if (!lost) continue;
    text += fmt::format(" {} ({}), the method “{}” gives {:.4g} for a true {:.4g}.", capitalised(where(region)),
                        point_text(*lost->outcome), lost->method().name, lost->result->answer.fields[0].to_double(),
                        lost->outcome->truth[0].to_double());
  }
  return text.empty() ? text : "Double precision can lose the generalisation error altogether." + text;
}

std::string sample_conclusion(const Survey& survey) {
  if (survey.samples.empty()) return {};
  const std::vector<Draw>& sizes = survey.samples.front().samples;
  std::string text = fmt::format(
      "Model error is another matter, and is estimated, not proved. From n₁ = {} to {}, the Kolmogorov distance "
      "between "
      "a sampled spectrum and its law goes",
      sizes.front().dimensions.n1, sizes.back().dimensions.n1);
  for (const DrawSeries& series : survey.samples) {
    text +=
        fmt::format(" from {:.2g} to {:.2g} for {}{}", series.samples.front().distance, series.samples.back().distance,
                    series.activation, &series == &survey.samples.back() ? "." : ",");
  }
  return text;
}

}  // namespace

bool is_near_soft_edge(const Trial& trial) {
  return trial.region() == "inside a soft edge" && trial.outcome->at().distance == near_an_edge;
}

double median_limit(const Trials& trials) {
  std::vector<double> limits;
  for (const Trial& trial : trials) limits.push_back(trial.outcome->conditioning_limit);
  std::sort(limits.begin(), limits.end());
  return limits[limits.size() / 2];
}

std::optional<Trial> first_lost_error(const Study& study, const std::string& region) {
  const Trials lost = select(study, [&](const Trial& trial) {
    return trial.region() == region && trial.equation().fields.front() == "error" && trial.result->digits < 1 &&
           !trial.result->answer.fields.empty();
  });
  return lost.empty() ? std::nullopt : std::optional(lost.front());
}

std::string verdict(const Study& study) {
  const std::size_t total =
      select(study, [](const Trial& t) { return t.method().is_ours() && t.method().is_main(); }).size();
  const std::string rule = fmt::format(
      "within {0} ulps of the range that the true value takes when the inputs move by {0} ulps", study_ulps);
  std::string text = study.miss_count() == 0 ? fmt::format("in all {} cases, our double solvers are {}.", total, rule)
                                             : fmt::format("in {} of {} cases, our double solvers are not {}.",
                                                           study.miss_count(), total, rule);
  if (study.undecided_count() > 0) text += fmt::format(" Another {} could not be judged.", study.undecided_count());
  return (study.miss_count() > 0 ? "Failed: " : study.undecided_count() > 0 ? "Undecided: " : "Passed: ") + text;
}

std::string overflow_conclusion(const OverflowStudy& overflow) {
  const std::vector<const IterationProbe*> lost = overflow.overflowed();
  const std::string subject = fmt::format("Iterating the quartic ({})", parameters_text(*overflow.subject));
  if (lost.empty())
    return fmt::format("{} overflows at none of {} evenly spaced points.", subject, overflow.grid.size());
  const auto repelled =
      std::count_if(lost.begin(), lost.end(), [](const IterationProbe* at) { return at->multiplier > 1; });
  return fmt::format(
      "{} overflows at {} of {} evenly spaced points, from x = {:.3g} to {:.3g}, where the support runs from {:.3g} to "
      "{:.3g}. At {} of them the true root repels the iteration, which no precision can mend.",
      subject, lost.size(), overflow.grid.size(), lost.front()->x, lost.back()->x, overflow.bulks.front().left,
      overflow.bulks.back().right, std::cmp_equal(repelled, lost.size()) ? "all" : std::to_string(repelled));
}

std::vector<std::string> conclusions(const Survey& survey) {
  const Study& study = survey.study;
  std::vector<std::string> all{edge_conclusion(study), factor_conclusion(study)};
  for (const Equation* equation : equations_of(study)) {
    for (const Method& method : equation->methods) {
      if (!method.is_ours() && equation->fields.front() != "error")
        all.push_back(method_conclusion(study, *equation, method));
    }
  }
  if (survey.overflow) all.push_back(overflow_conclusion(*survey.overflow));
  all.insert(all.end(), {residual_conclusion(study), error_conclusion(study), sample_conclusion(survey)});
  std::erase(all, "");
  return all;
}

}  // namespace rmtcert::verify
