// Seeded property campaigns over the whole product. A case is a command line, so that any finding can be
// repeated by pasting it. See docs/proofs/certificates.md.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "catalog/catalog.hpp"
#include "support/sampler.hpp"

namespace rmtcert::campaign {

using List = std::vector<Rational>;

struct Case {
  std::string model;
  std::string quantity;
  std::map<std::string, List> options;       ///< the coordinates too, with one value each
  std::map<std::string, std::string> texts;  ///< a flag is `true`

  [[nodiscard]] const Rational& number(const std::string& name) const { return options.at(name).front(); }
  /// The same, with each of these options that is present multiplied by `factor`.
  [[nodiscard]] Case scaled(const std::vector<std::string>& names, const Rational& factor) const;
  [[nodiscard]] catalog::Arguments arguments(const Accuracy& accuracy) const;
  [[nodiscard]] std::string command(const Accuracy& accuracy) const;
};

/// Counts checks and findings. Safe on several threads.
class Tally {
 public:
  void count(const std::string& what, long times = 1);
  /// Counts one check of a property, and prints the case if it fails.
  void require(bool holds, const std::string& property, const std::string& command);
  /// Prints the counts, and returns whether nothing failed.
  [[nodiscard]] bool report() const;

 private:
  std::mutex mutex_;
  std::map<std::string, long> counts_;
  long failures_ = 0;
};

class Draw : public test::Sampler {
 public:
  using test::Sampler::Sampler;

  [[nodiscard]] bool one_in(int n) { return integer(1, n) == 1; }
  /// A short decimal, log-uniform between these powers of ten.
  [[nodiscard]] Rational decimal(double least, double most);
  /// 1 + a tiny number of either sign, or exactly 1.
  [[nodiscard]] Rational near_one();
  /// Sets `eigenvalues` and `multiplicities`, and `n`, which is often at or next to the rank.
  void population(Case& to);
};

/// Every field of every row, which must be decided. Empty if the input is refused.
[[nodiscard]] std::vector<Value> evaluate(const Case& at, const Accuracy& accuracy, Tally& tally);
/// Enclosures at several precisions, one too low to succeed among them, intersect; binary64 results lie in them; and
/// the independent checker accepts what it covers. Returns the fields at 30 digits.
std::vector<Value> check_precisions(const Case& at, Draw& draw, Tally& tally);
/// Field k of `other`, times factors[k], meets field k of `values`. The factors repeat for each row.
void check_related(const std::string& property, const std::vector<Value>& values, const Case& other,
                   const List& factors, Tally& tally);

void run_law_case(Draw& draw, Tally& tally);
void run_ridge_case(Draw& draw, Tally& tally);
void run_matrix_case(Draw& draw, Tally& tally);
void run_system_case(Draw& draw, Tally& tally);
/// Our solvers keep the 100-ulp rule of `rmtcert verify`.
void run_solver_case(Draw& draw, Tally& tally);
/// The fast scalar agrees with ball arithmetic at many points of one quantity.
void run_filter_case(Draw& draw, Tally& tally);
/// Random features, power laws and negative ridges, against equations that are solved here.
void run_learning_case(Draw& draw, Tally& tally);
/// Tails, spreads, expectations, spikes and shrinkage, against identities.
void run_distribution_case(Draw& draw, Tally& tally);
/// Verdicts on some claims about one quantity, against a search of the moved inputs.
void run_verdict_case(Draw& draw, Tally& tally);

}  // namespace rmtcert::campaign
