#include "verify/wording.hpp"

#include <fmt/core.h>

#include <cmath>

#include "numeric/decimal.hpp"

namespace rmtcert::verify {
namespace {

constexpr long brief_digits = 7;

std::string complex_text(const std::vector<std::string>& parts) {
  if (parts.size() == 1 || parts[1] == "0") return parts[0];
  return parts[1].front() == '-' ? fmt::format("{} - {}i", parts[0], parts[1].substr(1))
                                 : fmt::format("{} + {}i", parts[0], parts[1]);
}

}  // namespace

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string parameters_text(const Model& model) {
  std::string text;
  for (const auto& [name, values, columns] : model.parameters) {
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
  std::string text;
  for (std::size_t i = 0; i < outcome.at().point.size(); ++i) {
    text += fmt::format("{}{} = {}", i == 0 ? "" : ", ", outcome.model->equation->coordinates[i],
                        detail::to_shortest(outcome.at().point[i]));
  }
  return text;
}

std::string place_text(const Outcome& outcome) {
  const Case& at = outcome.at();
  const std::string where = at.track.empty() ? to_string(at.region) : fmt::format("{}, {:g}", at.track, at.distance);
  return outcome.model->description + "; " + where;
}

std::string field_text(const Result& result, std::size_t field) {
  const Rational& value = result.answer.fields[field];
  if (result.method->is_double()) return detail::to_shortest(value.to_double());
  return detail::to_significant(value, static_cast<long>(type_digits(result.method->bits)) + 2);
}

std::string answer_text(const Result& result, Length length) {
  const std::vector<Rational>& fields = result.answer.fields;
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    parts.push_back(length == Length::full ? field_text(result, i) : detail::to_significant(fields[i], brief_digits));
  }
  return parts.empty() ? "not finite" : complex_text(parts);
}

std::string truth_text(const Outcome& outcome, Length length) {
  const long digits = length == Length::full ? 17 : brief_digits;
  std::vector<std::string> parts;
  for (const Value& value : outcome.truth) {
    if (!value.is_certified()) return fmt::format("{}: {}", to_string(value.status()), value.reason() + value.note());
    parts.push_back(value.enclosure().is_nonzero() ? detail::to_significant(value.enclosure().lower(), digits) : "0");
  }
  return complex_text(parts);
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

}  // namespace rmtcert::verify
