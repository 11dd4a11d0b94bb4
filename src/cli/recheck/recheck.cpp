#include "cli/recheck/recheck.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "check/judge.hpp"
#include "cli/recheck/contract.hpp"
#include "io/read.hpp"
#include "io/text.hpp"
#include "numeric/parallel.hpp"
#include "numeric/quantity_definition.hpp"
#include "numeric/supervision.hpp"

namespace rmtcert::cli {
namespace {

using catalog::Option;

constexpr std::size_t batch_rows = 1024;

/// Parameters are recorded exactly as they were used, so they are not rounded again, even for a --double file.
Quantity make_quantity(const Reference& reference, const Accuracy& accuracy) {
  const catalog::Entry& entry = catalog::find_entry(reference.model, reference.quantity);
  catalog::Arguments arguments(accuracy);
  for (const auto& [name, value] : reference.parameters) {
    const auto* text = std::get_if<std::string>(&value);
    const auto is_named = [&name = name](const Option& option) { return option.name == name; };
    const auto option = std::find_if(entry.usage.options.begin(), entry.usage.options.end(), is_named);
    const bool takes_file = option != entry.usage.options.end() && option->placeholder != "NUMBER" &&
                            option->kind == Option::Kind::value && name != "activation";
    if (text != nullptr && takes_file && text->find_first_not_of("0123456789") != std::string::npos &&
        io::source_exists(*text)) {
      throw InputError(fmt::format("the parameter {} names a file; it must hold its values", io::excerpt(name)));
    }
    arguments.set(name, value);
  }
  // With --edge, a row's x only describes its point.
  const auto& texts = reference.rows.front().texts;
  for (const Option& option : entry.usage.options) {
    const bool is_annotation = option.name == "x" && arguments.has("edge");
    const bool is_second = option.name == "gamma" && texts.contains("lambda");
    if (option.kind == Option::Kind::coordinate && texts.contains(option.name) && !is_annotation && !is_second) {
      arguments.declare(option.name);
    }
  }
  Quantity quantity = entry.make(arguments);
  arguments.require_all_read();
  return quantity;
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

class Rechecker {
 public:
  Rechecker(const Reference& reference, std::optional<long> max_bits)
      : reference_(reference),
        ladder_(ladder_of(reference.accuracy, max_bits)),
        quantity_(make_quantity(reference, ladder_.front())) {}

  [[nodiscard]] const Quantity& quantity() const { return quantity_; }

  [[nodiscard]] std::vector<Rational> point(std::size_t index) const {
    if (quantity_.coordinates().empty()) return {Rational(index)};
    std::vector<Rational> point;
    for (const std::string& name : quantity_.coordinates()) {
      const auto found = reference_.rows[index].texts.find(name);
      if (found == reference_.rows[index].texts.end()) throw InputError(fmt::format("\"{}\" is missing", name));
      point.push_back(Rational::parse(found->second));
    }
    return point;
  }

  [[nodiscard]] Finding test_row(std::size_t index) const {
    const RecordedRow& row = reference_.rows[index];
    if (row.values.empty()) throw InputError("it holds no result");
    Finding finding = test_status(row);
    if (const auto count = test_count(index)) return *count;
    const auto at = point(index);
    std::vector<std::vector<Value>> truths;
    for (const auto& [name, recorded] : row.values) {
      const Finding own = test_field(recorded, detail::field_index(quantity_, name), at, truths);
      finding.add(own.holds, name + ": " + own.detail);
    }
    for (const detail::Annotation& annotation : quantity_.definition().annotations) {
      finding.add(test_annotation(row, annotation, at), annotation.name + " is not the row's point");
    }
    return finding;
  }

 private:
  static Finding test_status(const RecordedRow& row) {
    Status worst = Status::certified;
    for (const auto& [name, recorded] : row.values) worst = std::max(worst, recorded.status);
    if (row.status.value_or(worst) == worst) return {};
    return {Truth::no, "the row's status is not the worst of its fields'"};
  }

  /// Without coordinates the number of rows is a result too. A support that is undecided stands as one row.
  [[nodiscard]] std::optional<Finding> test_count(std::size_t index) const {
    const std::size_t rows = quantity_.definition().rows;
    const std::size_t written = reference_.rows.size();
    if (!quantity_.coordinates().empty() || rows == written || index + 1 < std::min(rows, written)) return {};
    const auto claims_nothing = [](const auto& field) {
      return !field.second.lower.mantissa && !field.second.upper.mantissa;
    };
    const auto& first = reference_.rows.front().values;
    if (written == 1 && std::all_of(first.begin(), first.end(), claims_nothing)) return {};
    const Value truth = quantity_.evaluate(point(0), ladder_.front()).front();
    if (!truth.enclosure().is_finite()) return Finding{Truth::unknown, truth.reason()};
    return Finding{Truth::no, fmt::format("the true table has {} row{}", rows, rows == 1 ? "" : "s")};
  }

  /// `truths` keeps the row's fields at each step of the ladder reached so far.
  Finding test_field(const RecordedValue& recorded, std::size_t field, const std::vector<Rational>& at,
                     std::vector<std::vector<Value>>& truths) const {
    Finding finding;
    std::string reason;
    for (std::size_t step = 0; step < ladder_.size(); ++step) {
      if (step == truths.size()) truths.push_back(quantity_.evaluate(at, ladder_[step]));
      const Value& truth = truths[step][field];
      finding = test_contract(recorded, reference_.accuracy, truth);
      if (finding.holds == Truth::no) finding.detail += "; it is " + truth.to_string();
      if (finding.holds != Truth::unknown) return finding;
      if (truth.status() == Status::undecided) reason = ": " + truth.reason();
      if (step > 0 && !reason.empty()) break;
    }
    if (const auto exact = equal_bound(recorded, field, at, truths.back()[field])) {
      finding = test_contract(recorded, reference_.accuracy, *exact);
    }
    if (finding.holds == Truth::unknown) finding.detail = "not settled whether " + finding.detail + reason;
    return finding;
  }

  /// The truth as an exact number, if it is proved to equal one of the bounds, which no enclosure could show.
  [[nodiscard]] std::optional<Value> equal_bound(const RecordedValue& recorded, std::size_t field,
                                                 const std::vector<Rational>& at, const Value& truth) const {
    const detail::Problem problem = quantity_.definition().at(detail::Point(at.begin(), at.end()));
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
};

std::string verdict_of(Truth holds) { return holds == Truth::yes ? "ok" : holds == Truth::no ? "wrong" : "undecided"; }

Recheck run(const Reference& reference, std::optional<long> max_bits) {
  const Rechecker rechecker(reference, max_bits);
  const auto& coordinates = rechecker.quantity().coordinates();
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
      if (!coordinates.empty()) row.insert(row.end(), point.begin(), point.end());
      row.insert(row.end(), {verdict_of(finding.holds), finding.detail.empty() ? io::Cell() : finding.detail});
    } catch (const InputError& error) {
      throw InputError(fmt::format("row {}: {}", index + 1, error.what()));
    }
  };
  for (std::size_t first = 0; first < count; first += batch_rows) {
    detail::report_progress("rechecking", first, count);
    detail::parallel_for(std::min(batch_rows, count - first), [&](std::size_t i) { test_row(first + i); });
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

}  // namespace rmtcert::cli
