#include "app/check/table_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/check/solver_study.hpp"
#include "app/check_command.hpp"
#include "catalog/sweep.hpp"
#include "check/judge.hpp"
#include "io/text.hpp"
#include "numeric/decimal.hpp"
#include "numeric/parallel.hpp"
#include "numeric/quantity_definition.hpp"

namespace rmtcert::app {
namespace {

constexpr std::size_t worst_rows_shown = 10;
constexpr std::array verdicts{Verdict::wrong, Verdict::non_finite, Verdict::undecided, Verdict::ill_conditioned,
                              Verdict::ok};

io::Cell given_cell(const ClaimedField& field, std::size_t row) {
  const auto found = field.non_finite.find(row);
  return found == field.non_finite.end() ? io::Cell(field.values[row]) : io::Cell(detail::to_shortest(found->second));
}

long whole_digits(double digits) { return static_cast<long>(std::floor(digits)); }

/// Three digits, but counts of ulps in full while they are short.
std::string rough(double x) { return fmt::format(fmt::runtime(x >= 100 && x < 1e6 ? "{:.0f}" : "{:.3g}"), x); }

}  // namespace

TableCheck::TableCheck(const catalog::Entry& entry, catalog::Arguments& arguments, const io::DataTable& table)
    : request_(read_request(entry, arguments, table)),
      coordinates_(catalog::shown_coordinates(request_.quantity)),
      options_(entry.usage.options + check_options()) {
  const detail::QuantityDefinition& definition = request_.quantity.definition();
  heading_ = heading_of(entry.usage, definition.name, arguments, definition.notes, coordinates_);
  heading_.accuracy = request_.accuracy;
  heading_.notes.insert(heading_.notes.end(), request_.notes.begin(), request_.notes.end());
  auto& columns = heading_.columns;
  for (const detail::Annotation& annotation : definition.annotations) columns.push_back(annotation.name);
  columns.insert(columns.end(), definition.fields.begin(), definition.fields.end());
  for (const ClaimedField& field : request_.claims.fields) {
    columns.push_back(request_.claims.fields.size() == 1 ? "given" : "given_" + field.name);
  }
  columns.insert(columns.end(), {"correct_digits", "ulps"});
  if (definition.residual) columns.emplace_back("residual");
  columns.emplace_back("verdict");
}

io::Row TableCheck::to_row(const CheckedRow& checked) const {
  const detail::QuantityDefinition& definition = request_.quantity.definition();
  io::Row row;
  row.reserve(heading_.columns.size());
  row.assign(checked.point.begin(), checked.point.begin() + std::ssize(coordinates_));
  for (const detail::Annotation& annotation : definition.annotations) {
    row.emplace_back(annotation.text(checked.point, request_.accuracy));
  }
  row.insert(row.end(), checked.truth.begin(), checked.truth.end());
  for (const ClaimedField& field : request_.claims.fields) row.push_back(given_cell(field, checked.row));

  Judgement worst = checked.judgements.front();
  for (const Judgement& judgement : checked.judgements) {
    worst.verdict = std::max(worst.verdict, judgement.verdict);
    worst.correct_digits = std::min(worst.correct_digits, judgement.correct_digits);
    if (!std::isnan(worst.ulps) && !(judgement.ulps <= worst.ulps)) worst.ulps = judgement.ulps;
  }
  row.emplace_back(whole_digits(worst.correct_digits));
  row.emplace_back(rough(worst.ulps));
  if (definition.residual) row.push_back(checked.residual ? io::Cell(*checked.residual) : io::Cell());
  row.emplace_back(std::string(to_string(worst.verdict)));
  return row;
}

void TableCheck::run(const std::function<void(std::span<const io::Row>)>& on_rows) {
  const auto take_batch = [&](std::span<const CheckedRow> batch) {
    for (const CheckedRow& checked : batch) {
      if (checked.reason.empty()) continue;
      if (checked.is_sampled) {
        moves_tried_.insert(checked.reason);
        ++sampled_rows_;
      } else if (first_reason_.empty()) {
        first_reason_ = fmt::format("line {}: {}", request_.lines[checked.row], checked.reason);
      }
    }
    if (!on_rows) return;
    std::vector<io::Row> rows(batch.size());
    detail::parallel_for(batch.size(), [&](std::size_t i) { rows[i] = to_row(batch[i]); });
    on_rows(rows);
  };
  if (request_.claims.rows() == 0) return;  // the true table has none
  try {
    result_ = check(request_.quantity, request_.claims,
                    {request_.tolerance, request_.accuracy, take_batch, request_.movable});
  } catch (const PointError& error) {
    throw InputError(fmt::format("{}, line {}: {}", request_.source, request_.lines[error.row()], error.what()));
  }
  for (Diagnosis& one : result_.diagnoses) one.message = respelt(one.message, options_);
}

Exit TableCheck::exit() const {
  if (request_.has_right_rows == Truth::no) return Exit::wrong;
  const auto fails = [this](const Judgement& judgement) {
    return judgement.verdict != Verdict::undecided && !request_.tolerance.passes(judgement.verdict);
  };
  if (std::any_of(result_.judgements.begin(), result_.judgements.end(), fails)) return Exit::wrong;
  return result_.passed && request_.has_right_rows == Truth::yes ? Exit::success : Exit::undecided;
}

std::string TableCheck::conclusion() const {
  std::vector<std::string> counts;
  for (const Verdict verdict : verdicts) {
    if (const std::size_t count = result_.count(verdict))
      counts.push_back(fmt::format("{} {}", count, to_string(verdict)));
  }
  const Exit code = exit();
  const char* word = code == Exit::success ? "passed" : code == Exit::wrong ? "failed" : "undecided";
  std::string text = fmt::format("{}: {} of {} row{}", word, counts.empty() ? "0" : io::join(counts, ", "),
                                 result_.rows(), result_.rows() == 1 ? "" : "s");
  if (request_.has_right_rows != Truth::yes) text += "; " + request_.row_count;
  if (sampled_rows_ > 0) text += fmt::format("; for {} of the wrong, only some moves were tried", sampled_rows_);
  return text;
}

io::Section TableCheck::worst_section(std::size_t most) const {
  io::Section section{"worst", {"line", "verdict"}};
  section.columns.insert(section.columns.end(), coordinates_.begin(), coordinates_.end());
  section.columns.insert(section.columns.end(), {"field", "given", "true", "off_by", "correct_digits", "ulps"});
  for (const std::size_t index : result_.worst_rows(most)) {
    const Judgement& judgement = result_.worst(index);
    const ClaimedField& field = request_.claims.fields[result_.worst_field(index)];
    io::Row& row = section.rows.emplace_back(
        io::Row{static_cast<long>(request_.lines[index]), std::string(to_string(judgement.verdict))});
    const auto point = request_.claims.point(index);
    row.insert(row.end(), point.begin(), point.begin() + std::ssize(coordinates_));
    const std::size_t field_number = detail::field_index(request_.quantity, field.name);
    const Value truth = request_.quantity.evaluate(point, request_.accuracy).at(field_number);
    row.insert(row.end(), {field.name, given_cell(field, index),
                           truth.status() == Status::undecided ? "undecided" : truth.to_string(),
                           rough(judgement.error), whole_digits(judgement.correct_digits), rough(judgement.ulps)});
  }
  return section;
}

io::Section TableCheck::summary_section() const {
  io::Section section{"summary", {}, {{}}, false};
  const auto add = [&](std::string name, io::Cell cell) {
    section.columns.push_back(std::move(name));
    section.rows.front().push_back(std::move(cell));
  };
  const Tolerance& tolerance = request_.tolerance;
  add("file", request_.source);
  add("given", std::string(to_string(tolerance.given)));
  add("rtol", tolerance.rtol);
  add("atol", tolerance.atol);
  add("ulps", tolerance.moved_ulps);
  add("move", std::string(to_string(tolerance.move)));
  add("rows", static_cast<long>(result_.rows()));
  for (const Verdict verdict : verdicts)
    add(std::string(to_string(verdict)), static_cast<long>(result_.count(verdict)));

  const auto& all = result_.judgements;
  const auto by_digits = [](const Judgement& a, const Judgement& b) { return a.correct_digits < b.correct_digits; };
  if (!all.empty())
    add("fewest_digits", whole_digits(std::min_element(all.begin(), all.end(), by_digits)->correct_digits));
  const auto finite_error = [](const Judgement& one) { return std::isfinite(one.error) ? one.error : -1; };
  const auto largest = std::max_element(all.begin(), all.end(), [&](const Judgement& a, const Judgement& b) {
    return finite_error(a) < finite_error(b);
  });
  if (largest != all.end() && std::isfinite(largest->error)) {
    add("largest_error", rough(largest->error));
    add("largest_error_line", static_cast<long>(request_.lines[(largest - all.begin()) / result_.fields]));
  }
  if (sampled_rows_ > 0) add("moves_tried", io::join({moves_tried_.begin(), moves_tried_.end()}, "; "));
  if (!first_reason_.empty()) add("first_undecided", first_reason_);
  add("result", conclusion());
  return section;
}

io::Section TableCheck::diagnosis_section() const {
  io::Section section{"diagnosis", {"kind"}};
  auto& columns = section.columns;
  for (const Diagnosis& diagnosis : result_.diagnoses) {
    const bool is_new = std::find(columns.begin(), columns.end(), diagnosis.parameter) == columns.end();
    if (is_new && !diagnosis.parameter.empty()) columns.push_back(diagnosis.parameter);
  }
  columns.emplace_back("message");
  for (const Diagnosis& diagnosis : result_.diagnoses) {
    io::Row& row = section.rows.emplace_back(columns.size());
    row.front() = diagnosis.kind;
    row.back() = diagnosis.message;
    const auto own = std::find(columns.begin(), columns.end(), diagnosis.parameter);
    if (own != columns.end()) row[own - columns.begin()] = detail::to_shortest(diagnosis.value);
  }
  return section;
}

io::Section TableCheck::region_section() const {
  io::Section section{"regions", {"region", "rows", "failed", "fewest_digits"}};
  std::size_t row = 0;
  for (const study::Case& at : cases_of(request_)) {
    const Judgement& worst = result_.worst(row++);
    const auto is_own = [&](const io::Row& one) { return std::get<std::string>(one[0]) == at.region; };
    auto own = std::ranges::find_if(section.rows, is_own);
    if (own == section.rows.end())
      own = section.rows.insert(own, {at.region, 0L, 0L, whole_digits(worst.correct_digits)});
    ++std::get<long>((*own)[1]);
    std::get<long>((*own)[2]) +=
        worst.verdict == Verdict::undecided || request_.tolerance.passes(worst.verdict) ? 0 : 1;
    (*own)[3] = std::min(std::get<long>((*own)[3]), whole_digits(worst.correct_digits));
  }
  return section;
}

std::vector<io::Section> TableCheck::sections() const {
  std::vector all{worst_section(worst_rows_shown), summary_section(), diagnosis_section()};
  if (request_.has_regions) all.insert(all.begin() + 1, region_section());
  return all;
}

}  // namespace rmtcert::app
