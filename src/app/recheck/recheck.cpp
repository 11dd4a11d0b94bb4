#include "app/recheck/recheck.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/recheck/contract.hpp"
#include "app/recheck/recorded_quantity.hpp"
#include "app/table_rows.hpp"
#include "catalog/sweep.hpp"
#include "check/judge.hpp"
#include "numeric/parallel.hpp"
#include "numeric/quantity_definition.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::app {
namespace {

constexpr std::size_t batch_rows = 1024;

/// The unknowns that --residual adds to a row, as the fields of a quantity.
Quantity unknowns_of(const Quantity& quantity) {
  const detail::QuantityDefinition& own = quantity.definition();
  return Quantity({.name = own.name,
                   .coordinates = own.coordinates,
                   .fields = own.unknown_names,
                   .rows = own.rows,
                   .at = own.unknowns});
}

/// More digits first, so that the file is not merely compared with itself. Then the file's own accuracy, which
/// may be all that can be reached; then more still, for a bound that is very close to the truth.
std::vector<Accuracy> ladder_of(const Accuracy& written, std::optional<long> max_bits) {
  const long digits = written.digit_count();
  std::vector<Accuracy> ladder{detail::digits_like(digits + 10, {}), written, detail::digits_like(2 * digits + 40, {}),
                               detail::digits_like(4 * digits + 400, {})};
  for (Accuracy& accuracy : ladder) accuracy = max_bits ? accuracy.with_max_bits(*max_bits) : accuracy;
  return ladder;
}

/// Some fields of one row, with their true values at each step of the ladder reached so far.
struct Truths {
  Quantity quantity;
  std::vector<Rational> point;
  Accuracy written;
  std::vector<std::vector<Value>> steps;
};

/// The rows that a file lists at one setting.
struct Written {
  std::size_t count = 0;
  bool has_undecided = false;
};

class Rechecker {
 public:
  Rechecker(const Reference& reference, std::optional<long> max_bits)
      : reference_(reference),
        ladder_(ladder_of(reference.accuracy, max_bits)),
        quantity_(recorded_quantity(reference, ladder_.front())),
        coordinates_(catalog::shown_coordinates(quantity_)) {
    if (reference.rows.empty() && (!catalog::lists_rows(quantity_) || quantity_.definition().rows > 0)) {
      throw InputError("there are no rows to recheck");
    }
    for (std::size_t index = 0; catalog::lists_rows(quantity_) && index < reference.rows.size(); ++index) {
      Written& written = written_[point(index)];
      numbers_.push_back(written.count++);
      written.has_undecided = written.has_undecided || reference.rows[index].status == Status::undecided;
    }
  }

  [[nodiscard]] const std::vector<std::string>& coordinates() const { return coordinates_; }

  [[nodiscard]] std::vector<Rational> point(std::size_t index) const {
    std::vector<Rational> point;
    for (const std::string& name : coordinates_) point.push_back(recorded_number(reference_.rows[index], name));
    return point;
  }

  [[nodiscard]] Finding test_row(std::size_t index) const {
    const RecordedRow& row = reference_.rows[index];
    if (row.values.empty()) throw InputError("it holds no result");
    Finding finding = test_status(row);
    const std::vector<Rational> whole = point(index);
    const Quantity part = catalog::part_at(quantity_, whole);
    std::vector<Rational> at(whole.begin() + static_cast<long>(quantity_.definition().settings), whole.end());
    if (catalog::lists_rows(part)) {
      const std::size_t rows = part.definition().rows, written = written_.at(whole).count;
      const bool recurs = !whole.empty() && rows > 0 && written % rows == 0;  // a sweep may have a setting twice
      if (const auto count = recurs ? std::nullopt : test_count(part, row, numbers_[index], written_.at(whole)))
        return *count;
      at = {Rational(recurs ? numbers_[index] % rows : numbers_[index])};
    }
    Truths fields{part, at, reference_.accuracy},
        unknowns{unknowns_of(part), at, evidence_accuracy(reference_.accuracy)};
    for (const auto& [name, recorded] : row.values) {
      Truths& truths = std::ranges::count(unknowns.quantity.fields(), name) > 0 ? unknowns : fields;
      const Finding own = test_field(recorded, detail::field_index(truths.quantity, name), truths);
      finding.add(own.holds, name + ": " + own.detail);
    }
    for (const detail::Annotation& annotation : part.definition().annotations) {
      finding.add(test_annotation(row, annotation, at), annotation.name + " is not the row's point");
    }
    return finding;
  }

  /// Solutions that nearly tie in one unknown can change places at more digits. This lets a row trade its place with a
  /// later one of its setting, so that each true row still has one claim. Returns that row, if the trade helps.
  [[nodiscard]] std::optional<std::size_t> trade_places(std::size_t index) {
    const std::vector<Rational> setting = point(index);
    if (!catalog::part_at(quantity_, setting).definition().rows_are_alternatives) return std::nullopt;
    for (std::size_t other = index + 1; other < numbers_.size() && point(other) == setting; ++other) {
      std::swap(numbers_[index], numbers_[other]);
      if (test_row(index).holds != Truth::no) return other;
      std::swap(numbers_[index], numbers_[other]);
    }
    return std::nullopt;
  }

 private:
  static Finding test_status(const RecordedRow& row) {
    Status worst = Status::certified;
    for (const auto& [name, recorded] : row.values) worst = std::max(worst, recorded.status);
    if (row.status.value_or(worst) == worst) return {};
    return {Truth::no, "the row's status is not the worst of its fields'"};
  }

  /// Without coordinates the number of rows is a result too. A support that is undecided stands as one row.
  [[nodiscard]] std::optional<Finding> test_count(const Quantity& part, const RecordedRow& row, std::size_t number,
                                                  const Written& listed) const {
    const std::size_t written = listed.count;
    const std::size_t rows = part.definition().rows;
    if (rows == written || (number + 1 < std::min(rows, written) && !listed.has_undecided)) return {};
    const auto claims_nothing = [](const auto& field) {
      return !field.second.lower.mantissa && !field.second.upper.mantissa;
    };
    if (written == 1 && std::ranges::all_of(row.values, claims_nothing)) return Finding{};
    if (listed.has_undecided) return Finding{Truth::unknown, "more digits give another number of rows"};
    for (std::size_t k = 0; k < rows; ++k) {  // an undecided row may stand for any number
      const Value truth = part.evaluate(std::vector{Rational(k)}, reference_.accuracy).front();
      if (truth.status() == Status::undecided) return Finding{Truth::unknown, truth.reason()};
    }
    return Finding{Truth::no, fmt::format("the true table has {} row{}", rows, rows == 1 ? "" : "s")};
  }

  Finding test_field(const RecordedValue& recorded, std::size_t field, Truths& own) const {
    std::vector<std::vector<Value>>& truths = own.steps;
    Finding finding;
    std::string reason;
    for (std::size_t step = 0; step < ladder_.size(); ++step) {
      if (step == truths.size()) truths.push_back(own.quantity.evaluate(own.point, ladder_[step]));
      const Value& truth = truths[step][field];
      finding = test_contract(recorded, own.written, truth);
      if (finding.holds == Truth::no) finding.detail += "; it is " + truth.to_string();
      if (finding.holds != Truth::unknown) return finding;
      if (truth.status() == Status::undecided) reason = ": " + truth.reason();
      if (step > 0 && !reason.empty()) break;
    }
    if (const auto exact = equal_bound(recorded, field, own)) {
      finding = test_contract(recorded, own.written, *exact);
    }
    if (finding.holds == Truth::unknown) finding.detail = "not settled whether " + finding.detail + reason;
    return finding;
  }

  /// The truth as an exact number, if it is proved to equal one of the bounds, which no enclosure could show.
  static std::optional<Value> equal_bound(const RecordedValue& recorded, std::size_t field, const Truths& own) {
    const Value& truth = own.steps.back()[field];
    const detail::Problem problem = own.quantity.definition().at(detail::Point(own.point.begin(), own.point.end()));
    for (const auto& bound : {recorded.lower.finite(), recorded.upper.finite()}) {
      if (!bound || !problem.equals || !truth.enclosure().contains(*bound)) continue;
      if (!problem.equals(field, *bound, truth.bits())) continue;
      auto exact = detail::Enclosure::exactly(*bound, truth.bits());
      exact.scale = truth.scale();
      return Value(std::move(exact), truth.accuracy(), truth.bits());
    }
    return std::nullopt;
  }

  /// An annotation has no bounds, so it need only agree to the digits of the file.
  [[nodiscard]] Truth test_annotation(const RecordedRow& row, const detail::Annotation& annotation,
                                      const std::vector<Rational>& at) const {
    const auto found = row.texts.find(annotation.name);
    if (found == row.texts.end()) return Truth::yes;
    const std::string expected = annotation.text(at, reference_.accuracy);
    if (expected == found->second || expected == "nan" || found->second == "nan") return Truth::yes;
    const Rational x = Rational::parse(expected);
    const Rational allowed = 2 * abs(x) * pow(Rational(10), 1 - reference_.accuracy.digit_count());
    return abs(Rational::parse(found->second) - x) <= allowed ? Truth::yes : Truth::no;
  }

  const Reference& reference_;
  std::vector<Accuracy> ladder_;
  Quantity quantity_;
  std::vector<std::string> coordinates_;
  /// For a quantity that lists its rows: each row's number within its setting, and how many each setting has.
  std::vector<std::size_t> numbers_;
  std::map<std::vector<Rational>, Written> written_;
};

std::string verdict_of(Truth holds) { return holds == Truth::yes ? "ok" : holds == Truth::no ? "wrong" : "undecided"; }

Recheck run(const Reference& reference, std::optional<long> max_bits) {
  Rechecker rechecker(reference, max_bits);
  const auto& coordinates = rechecker.coordinates();
  Recheck result{{reference.model,
                  reference.quantity,
                  reference.parameters,
                  reference.accuracy,
                  {"rechecking " + reference.source},
                  {"row"}}};
  result.heading.columns.insert(result.heading.columns.end(), coordinates.begin(), coordinates.end());
  result.heading.columns.insert(result.heading.columns.end(), {"verdict", "detail"});

  const std::size_t count = reference.rows.size();
  result.rows.resize(count);
  std::vector<Truth> holds(count);
  const auto test_row = [&](std::size_t index) {
    try {
      const Finding finding = rechecker.test_row(index);
      holds[index] = finding.holds;
      io::Row& row = result.rows[index] = {static_cast<long>(index + 1)};
      const auto point = rechecker.point(index);
      row.insert(row.end(), point.begin(), point.end());
      row.insert(row.end(), {verdict_of(finding.holds), finding.detail.empty() ? io::Cell() : finding.detail});
    } catch (const InputError& error) {
      throw InputError(fmt::format("row {}: {}", index + 1, error.what()));
    }
  };
  for (std::size_t first = 0; first < count; first += batch_rows) {
    detail::report_progress("rechecking", first, count);
    detail::parallel_for(std::min(batch_rows, count - first), [&](std::size_t i) { test_row(first + i); });
  }
  for (std::size_t index = 0; index < count; ++index) {
    if (holds[index] != Truth::no) continue;
    const std::optional<std::size_t> other = rechecker.trade_places(index);
    if (!other) break;  // the file is wrong whatever the later rows do
    test_row(index);
    test_row(*other);
  }
  detail::report_progress("rechecking", count, count);

  const long wrong = std::count(holds.begin(), holds.end(), Truth::no);
  const long undecided = std::count(holds.begin(), holds.end(), Truth::unknown);
  result.exit = wrong > 0 ? Exit::wrong : undecided > 0 ? Exit::undecided : Exit::success;
  const auto rows = static_cast<long>(count);
  const std::string outcome = wrong > 0 ? "failed" : undecided > 0 ? "undecided" : "passed";
  result.summary = {"summary",
                    {"file", "rows", "wrong", "undecided", "ok", "result"},
                    {{reference.source, rows, wrong, undecided, rows - wrong - undecided, outcome}},
                    false};
  return result;
}

}  // namespace

Recheck recheck(const Reference& reference, std::optional<long> max_bits) {
  try {
    return run(reference, max_bits);
  } catch (const InputError& error) {
    throw InputError(reference.source + ": " + error.what());
  }
}

}  // namespace rmtcert::app
