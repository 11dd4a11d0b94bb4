// The names of verdicts, and the order of rows from worst to best.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>

#include "rmtcert/check/check.hpp"

namespace rmtcert {
namespace {

/// Larger is worse.
auto badness(const Judgement& judgement) {
  const double error = std::isnan(judgement.error) ? std::numeric_limits<double>::infinity() : judgement.error;
  return std::tuple(judgement.verdict, -judgement.correct_digits, error);
}

}  // namespace

std::string_view to_string(Verdict verdict) {
  constexpr std::array names{"ok", "ill-conditioned", "undecided", "non-finite", "wrong"};
  return names.at(static_cast<std::size_t>(verdict));
}

std::string_view to_string(Given given) {
  constexpr std::array names{"binary64", "binary32", "exact"};
  return names.at(static_cast<std::size_t>(given));
}

std::string_view to_string(Move move) { return move == Move::point ? "point" : "all"; }

std::size_t CheckResult::worst_field(std::size_t row) const {
  const auto cells = std::span(judgements).subspan(row * fields, fields);
  const auto is_better = [](const Judgement& a, const Judgement& b) { return badness(a) < badness(b); };
  return static_cast<std::size_t>(std::max_element(cells.begin(), cells.end(), is_better) - cells.begin());
}

std::size_t CheckResult::count(Verdict wanted) const {
  std::size_t total = 0;
  for (std::size_t row = 0; row < rows(); ++row) total += worst(row).verdict == wanted ? 1 : 0;
  return total;
}

std::vector<std::size_t> CheckResult::worst_rows(std::size_t most) const {
  std::vector<std::size_t> order(rows());
  std::iota(order.begin(), order.end(), 0);
  const auto end = order.begin() + static_cast<std::ptrdiff_t>(std::min(most, order.size()));
  const auto middle = end - (end - order.begin()) / 2;
  const auto by_error = [this](std::size_t a, std::size_t b) {
    const auto weight = [](const Judgement& one) { return std::pair(one.verdict, std::get<2>(badness(one))); };
    return std::tuple(weight(worst(b)), a) < std::tuple(weight(worst(a)), b);
  };
  const auto by_digits = [this](std::size_t a, std::size_t b) {
    return std::tuple(badness(worst(b)), a) < std::tuple(badness(worst(a)), b);
  };
  std::partial_sort(order.begin(), middle, order.end(), by_error);
  std::partial_sort(middle, end, order.end(), by_digits);
  std::sort(order.begin(), end, by_digits);
  return {order.begin(), end};
}

}  // namespace rmtcert
