#include "report/cells.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "numeric/decimal.hpp"

namespace rmtcert::report {
namespace {

struct CellText {
  std::string operator()(std::monostate) const { return {}; }
  std::string operator()(const Rational& number) const {
    // The exact decimal of a double runs to fifty digits or more, and says no more than its shortest form.
    constexpr std::size_t longest = 24;
    constexpr long fraction_digits = 10;
    std::string exact = number.to_string();
    if (exact.size() <= longest && exact.find('/') == std::string::npos) return exact;
    const double nearest = number.to_double();
    if (std::isfinite(nearest) && Rational::from_double(nearest) == number) return detail::to_shortest(nearest);
    return detail::to_significant(number, exact.size() <= longest ? fraction_digits : 17) + "…";
  }
  std::string operator()(const Value& value) const {
    return value.status() == Status::undecided ? "undecided: " + value.reason() : value.to_string();
  }
  std::string operator()(const Ball& ball) const {
    if (!ball.is_finite()) return "unbounded";
    if (ball.is_zero()) return "0";
    if (ball.accurate_bits() >= 16) return detail::to_significant(ball.midpoint().lower(), 4);
    return fmt::format("[{}, {}]", detail::to_significant(ball.lower(), 3, detail::Rounding::down),
                       detail::to_significant(ball.upper(), 3, detail::Rounding::up));
  }
  std::string operator()(io::Estimate estimate) const { return fmt::format("≈ {:.4g}", estimate.value); }
  std::string operator()(long count) const { return std::to_string(count); }
  std::string operator()(const std::string& text) const { return text; }
};

struct CellNumber {
  static constexpr double none = std::numeric_limits<double>::quiet_NaN();

  double operator()(std::monostate) const { return none; }
  double operator()(const Rational& number) const { return number.to_double(); }
  double operator()(const Value& value) const { return value.status() == Status::undecided ? none : value.to_double(); }
  double operator()(const Ball& ball) const { return ball.is_finite() ? ball.approximate() : none; }
  double operator()(io::Estimate estimate) const { return estimate.value; }
  double operator()(long count) const { return static_cast<double>(count); }
  double operator()(const std::string&) const { return none; }
};

}  // namespace

std::string cell_text(const io::Cell& cell) { return std::visit(CellText{}, cell); }

double to_coordinate(const io::Cell& cell) { return std::visit(CellNumber{}, cell); }

std::string parameter_text(const io::Parameter& parameter) {
  const auto& [name, given] = parameter;
  if (const auto* text = std::get_if<std::string>(&given)) return *text == "true" ? name : name + " = " + *text;
  const auto& array = std::get<Array>(given);
  if (array.columns() > 1) return fmt::format("{} = a {} × {} matrix", name, array.rows(), array.columns());
  constexpr std::size_t most_shown = 6;
  if (array.size() > most_shown) return fmt::format("{} = a list of {} numbers", name, array.size());
  std::string text = name + " =";
  for (std::size_t i = 0; i < array.size(); ++i) text += (i == 0 ? " " : ", ") + CellText{}(array[i]);
  return text;
}

}  // namespace rmtcert::report
