// What `rmtcert verify` runs: subjects that are read from the catalog, and the studies that go with them.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "rmtcert/laws/dyson_solver.hpp"
#include "rmtcert/laws/quartic_solver.hpp"
#include "study/study.hpp"

namespace rmtcert::verify {

// This folder builds on that one throughout.
using namespace study;  // NOLINT(google-build-using-namespace)

/// An equation, and the entry of the catalog that certifies it.
struct CatalogEquation {
  std::string model;
  std::string quantity;
  std::shared_ptr<const Equation> equation;
  /// Options that are text, and so the same for all its subjects.
  std::vector<std::pair<std::string, std::string>> texts;
};

struct Interval {
  double left = 0;
  double right = 0;
};

/// What the report shows of a subject that is a law.
struct LawOutline {
  Quantity density;
  std::vector<Interval> bulks;  ///< the support without its atoms, with each edge as its nearest double
};

/// A chart of the opening figure.
struct Headline {
  std::string subject;
  std::string track;
  std::string title;
};

struct SurveyPlan {
  Plan core{{}, {.moved_ulps = study_ulps, .move = Move::all}, "rmtcert verify", study_ulps};
  std::map<std::string, LawOutline> laws;  ///< by the subject's name
  std::vector<std::string> drawn;          ///< the subjects that are tried at every distance, and so are worth drawing
  std::vector<Headline> headlines;
  /// The subject on which to explain the overflow, and the points to show, if particular ones are wanted.
  std::string overflow_subject;
  std::vector<double> overflow_examples;
  bool draws_samples = false;

  /// These throw InputError outside the model's domain.
  void add(std::string name, std::string description, const CatalogEquation& source, std::vector<Parameter> parameters,
           std::vector<Case> cases);
  /// The cases are the law's probes on the real axis, up to its last edge. A subject that stands for one region, such
  /// as an extreme scale, has all its cases in it, and fewer of them. Throws UndecidedError if the support is
  /// undecided.
  void add_law(const std::string& name, std::string description, const CatalogEquation& source,
               std::vector<Parameter> parameters, const std::string& region = {});
};

inline constexpr const char* extreme_scale = "extreme scale";

/// ` --phi 1 --psi 2`
[[nodiscard]] std::string options_text(const std::vector<Parameter>& parameters);

[[nodiscard]] SurveyPlan standard_plan();
// A user's own law. The Dyson system is also solved as the quartic at eta = zeta.
[[nodiscard]] SurveyPlan own_plan(const QuarticParameters<double>& parameters);
[[nodiscard]] SurveyPlan own_plan(const DysonParameters<double>& parameters);

// The parts of the standard plan, each in its own file.
void add_random_features(SurveyPlan& plan);
void add_fixed_point_laws(SurveyPlan& plan);
void add_ridge_regression(SurveyPlan& plan);

}  // namespace rmtcert::verify
