#include "study/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "numeric/decimal.hpp"

namespace rmtcert::study {
namespace {

constexpr long brief_digits = 7;

std::string coordinate_text(const Rational& x) {
  const double nearest = x.to_double();
  return std::isfinite(nearest) && Rational::from_double(nearest) == x ? detail::to_shortest(nearest) : x.to_string();
}

/// The fields (re, im) make one complex number.
std::string fields_text(const Outcome& outcome, const std::vector<std::string>& parts, Length length) {
  if (outcome.subject->equation->fields != std::vector<std::string>{"re", "im"}) {
    return fmt::format("{}", fmt::join(parts, ", "));
  }
  if (parts[1] == "0") return parts[0];
  // In a narrow cell the sign stays with the imaginary part.
  const bool is_negative = parts[1].front() == '-';
  return fmt::format("{} {}{}{}i", parts[0], is_negative ? '-' : '+', length == Length::brief ? "\u00a0" : " ",
                     parts[1].substr(is_negative ? 1 : 0));
}

}  // namespace

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string parameters_text(const Subject& subject) {
  std::string text;
  for (const auto& [name, values, columns] : subject.parameters) {
    text += (text.empty() ? "" : ", ") + name + " = ";
    if (columns > 1) {
      text += fmt::format("a {0} by {0} matrix", columns);
    } else {
      text += values.size() > 1 ? fmt::format("{} numbers", values.size()) : detail::to_shortest(values.front());
    }
  }
  return text;
}

std::string point_text(const Outcome& outcome) {
  const std::vector<std::string>& names = outcome.subject->equation->coordinates;
  const std::vector<Rational>& point = outcome.at().point;
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < names.size(); ++i) parts.push_back(names[i] + " = " + coordinate_text(point[i]));
  if (point.size() > names.size()) parts.push_back("row " + (point.back() + 1).to_string());
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string place_text(const Outcome& outcome) {
  const Case& at = outcome.at();
  return at.track.empty() ? at.region : fmt::format("{}, at a distance of {:g}", at.track, at.distance);
}

std::string field_text(const Result& result, std::size_t field) {
  const Rational& value = result.answer.fields[field];
  if (result.method->bits == Method::double_bits) return detail::to_shortest(value.to_double());
  return detail::to_significant(value, static_cast<long>(type_digits(result.method->bits)) + 2);
}

std::string answer_text(const Trial& trial, Length length) {
  const Result& result = *trial.result;
  if (!result.answer.error.empty()) return "raised " + result.answer.error;
  const std::vector<Rational>& fields = result.answer.fields;
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    parts.push_back(length == Length::full ? field_text(result, i) : detail::to_significant(fields[i], brief_digits));
  }
  return parts.empty() ? "not finite" : fields_text(*trial.outcome, parts, length);
}

std::string truth_text(const Outcome& outcome, Length length) {
  const long digits = length == Length::full ? 17 : brief_digits;
  std::vector<std::string> parts;
  for (const Value& value : outcome.truth) {
    if (!value.is_certified()) return fmt::format("{}: {}", to_string(value.status()), value.reason() + value.note());
    parts.push_back(value.enclosure().is_nonzero() ? detail::to_significant(value.enclosure().lower(), digits)
                                                   : value.to_string());
  }
  return fields_text(outcome, parts, length);
}

std::string bound_text(const std::optional<Ball>& size) {
  if (!size) return "-";
  if (!size->is_finite()) return "inf";
  if (size->is_zero()) return "0";
  const long exponent = detail::decimal_exponent(size->upper());
  const std::string mantissa =
      detail::to_significant(size->upper() / pow(Rational(10), exponent), 2, detail::Rounding::up);
  if (exponent == 0) return mantissa;
  return mantissa == "10" ? fmt::format("1e{}", exponent + 1) : fmt::format("{}e{}", mantissa, exponent);
}

std::string digits_text(double digits) { return fmt::format("{:.1f}", std::floor(10 * digits) / 10); }

std::string repeat_text(const Study& study, const Trial& trial) {
  if (trial.method().origin != Method::Origin::user) return study.plan->command + " --case " + trial.outcome->id();
  const std::vector<std::string>& names = trial.equation().coordinates;
  std::vector<std::string> arguments;
  for (std::size_t i = 0; i < names.size(); ++i) arguments.push_back(coordinate_text(trial.outcome->at().point[i]));
  if (names.size() >= 2 && names[names.size() - 2] == "imag") {
    arguments[names.size() - 2] = fmt::format("complex({}, {})", arguments.back(), arguments[names.size() - 2]);
    arguments.pop_back();
  }
  return fmt::format("{}({})", trial.method().name, fmt::join(arguments, ", "));
}

std::string reference_command(const Outcome& outcome) {
  std::string command = outcome.subject->command;
  if (command.empty()) return {};
  const std::vector<std::string>& names = outcome.subject->equation->coordinates;
  for (std::size_t i = 0; i < names.size(); ++i) {
    command += fmt::format(" --{} {}", names[i], coordinate_text(outcome.at().point[i]));
  }
  return command + " --double";
}

}  // namespace rmtcert::study
