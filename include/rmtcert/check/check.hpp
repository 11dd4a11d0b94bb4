// Judges a table of claimed values of any Quantity, and says which known mistake the wrong ones fit.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rmtcert/check/verdict.hpp"
#include "rmtcert/numeric/array.hpp"
#include "rmtcert/numeric/errors.hpp"
#include "rmtcert/numeric/quantity.hpp"

namespace rmtcert {

/// Someone's values of one field, a row each.
struct ClaimedField {
  std::string name;
  Array values;
  std::map<std::size_t, double> non_finite;  ///< by row: NaN or an infinity, in place of that entry of `values`
  int printed_digits = 0;                    ///< the most significant digits that their source shows, if known

  /// The doubles may be NaN or infinite.
  [[nodiscard]] static ClaimedField of(std::string name, std::span<const double> values);
};

/// All numbers are taken exactly as they are here.
struct Claims {
  /// An Array for each of the quantity's coordinates, with an entry a row, or one entry for all rows.
  std::vector<Array> coordinates;
  std::vector<ClaimedField> fields;
  /// For a quantity without coordinates, which of its rows each row claims. If this is empty they are taken in order,
  /// and a short table may leave out the rows of atoms.
  std::vector<std::size_t> row_numbers = {};

  [[nodiscard]] std::size_t rows() const { return fields.empty() ? 0 : fields.front().values.size(); }
  /// For a quantity without coordinates, the number of the row.
  [[nodiscard]] std::vector<Rational> point(std::size_t row) const;
};

/// A mistake that the wrong values fit. It is advice, and is not proved.
struct Diagnosis {
  /// `sign`, `scale`, `short-digits`, `rounding-noise`, `wrong-root`, `smoothed`, `missing-atom`, `inverted-ratio`,
  /// `complement`, `rescaled` or `ridge-convention`.
  std::string kind;
  std::string message;
  std::string parameter;  ///< `factor`, `height`, `variance`, `rtol`, `atol`, or empty
  double value = 0;       ///< of that parameter
};

/// All that is known of one row. A check does not keep these.
struct CheckedRow {
  std::size_t row = 0;
  std::vector<Rational> point;
  std::vector<Value> truth;           ///< for every field of the quantity
  std::vector<Judgement> judgements;  ///< for each claimed field
  std::optional<Ball> residual;       ///< of the equation at the claim, if the claim is a whole root
  std::string reason;                 ///< what is left unproved, in words; empty if nothing is
  bool is_sampled = false;            ///< it is wrong, but only a sample of the moves is excluded
};

/// The numbers of a model, so that Move::all can move them. The entries of an Array move together.
struct ModelParameters {
  std::vector<Array> values;
  /// The quantity at other values. It throws InputError outside their domain, and is called from several threads.
  std::function<Quantity(std::span<const Array> values)> make;
  /// If positive, a promise that lets `wrong` be proved for all moves at once. Each number that the library's model is
  /// built from, such as an eigenvalue, n or phi, is a constant times at most so many of the values or their inverses.
  int factors = 0;
};

struct CheckOptions {
  Tolerance tolerance;
  /// The truth is computed to this, and further only where a verdict needs it. See `default_accuracy`.
  std::optional<Accuracy> accuracy;
  /// Called with consecutive batches of rows.
  std::function<void(std::span<const CheckedRow>)> on_rows;
  ModelParameters parameters = {};
};

struct CheckResult {
  std::size_t fields = 1;
  std::vector<Judgement> judgements;  ///< row by row, and within a row for each claimed field
  std::vector<Diagnosis> diagnoses;
  Verdict verdict = Verdict::undecided;  ///< the worst of all
  bool passed = false;

  [[nodiscard]] std::size_t rows() const { return judgements.size() / fields; }
  /// The number of the claimed field that is worst in a row, and its judgement, which is the row's.
  [[nodiscard]] std::size_t worst_field(std::size_t row) const;
  [[nodiscard]] const Judgement& worst(std::size_t row) const { return judgements[row * fields + worst_field(row)]; }
  /// The number of rows with this verdict.
  [[nodiscard]] std::size_t count(Verdict wanted) const;
  /// Up to `most` rows, worst first: by verdict, then by correct digits, then by error. Half of the places go to
  /// the largest absolute errors, so that noise where the truth is zero cannot crowd them out.
  [[nodiscard]] std::vector<std::size_t> worst_rows(std::size_t most) const;
};

/// A row's point is outside the quantity's domain.
class PointError : public InputError {
 public:
  PointError(std::size_t row, const std::string& cause) : InputError(cause), row_(row) {}
  [[nodiscard]] std::size_t row() const { return row_; }

 private:
  std::size_t row_;
};

/// The correctly rounded binary64; for exact claims, a few digits more than they print or `rtol` asks.
[[nodiscard]] Accuracy default_accuracy(const Claims& claims, const Tolerance& tolerance);

/// Runs on all threads, in time and memory linear in the rows. Throws InputError if there are no rows, if the
/// claims do not have the quantity's shape, or if a tolerance is negative; PointError for a bad point.
[[nodiscard]] CheckResult check(const Quantity& quantity, const Claims& claims, const CheckOptions& options = {});

}  // namespace rmtcert
