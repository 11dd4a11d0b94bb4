#include "report/ruler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace rmtcert::report {
namespace {

constexpr int most_intervals = 7;
constexpr long double margin = 0.04L;

/// A linear axis would crowd half of the positive values into its first twentieth. A few zeros do not count.
bool prefers_log(std::span<const double> values) {
  std::vector<double> positive;
  std::size_t zeros = 0;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    if (value < 0) return false;
    if (value > 0) {
      positive.push_back(value);
    } else {
      ++zeros;
    }
  }
  if (positive.size() < 3 || 4 * zeros > positive.size()) return false;
  std::sort(positive.begin(), positive.end());
  const double median = positive[(positive.size() - 1) / 2];
  return median < positive.back() / 8 && positive.front() < positive.back() / 50;
}

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
long double round_step(long double least) {
  const long double decade = std::pow(10.0L, std::floor(std::log10(least)));
  for (const int multiple : {1, 2, 5}) {
    if (multiple * decade >= least) return multiple * decade;
  }
  return 10 * decade;
}

/// `-2.5e-07` as `−2.5e−7`.
std::string number_text(long double value, int digits) {
  const std::string plain = fmt::format("{:.{}g}", value, digits);
  const std::size_t e = plain.find('e');
  const std::string compact =
      e == std::string::npos ? plain : plain.substr(0, e + 1) + std::to_string(std::stoi(plain.substr(e + 1)));
  std::string text;
  for (const char c : compact) text += c == '-' ? std::string("−") : std::string(1, c);
  return text;
}

}  // namespace

Ruler::Ruler(const Axis& axis, std::span<const double> values)
    : is_log_(axis.scale == Scale::log || (axis.scale == Scale::automatic && prefers_log(values))), label_(axis.label) {
  fit(axis, values);
  if (!is_log_) {
    add_linear_ticks(start_, end_);
  } else if (end_ - start_ < 1) {
    add_linear_ticks(std::pow(10.0L, start_), std::pow(10.0L, end_));
  } else {
    add_decade_ticks();
  }
}

double Ruler::position(double value) const {
  constexpr Wide far = 100;
  const Wide place = transform(value);
  if (!std::isfinite(place)) return std::numeric_limits<double>::quiet_NaN();
  return static_cast<double>(std::clamp((place - start_) / (end_ - start_), -far, far));
}

Ruler::Wide Ruler::transform(Wide value) const { return is_log_ ? std::log10(value) : value; }

void Ruler::fit(const Axis& axis, std::span<const double> values) {
  double least = std::numeric_limits<double>::infinity(), most = -least;
  const auto is_shown = [this](double value) { return std::isfinite(value) && (!is_log_ || value > 0); };
  for (const double value : values) {
    if (!is_shown(value)) continue;
    least = std::min(least, value);
    most = std::max(most, value);
  }
  if (least > most) least = most = 1;
  const bool has_start = axis.least && is_shown(*axis.least), has_end = axis.most && is_shown(*axis.most);
  start_ = transform(has_start ? *axis.least : least);
  end_ = transform(has_end ? *axis.most : most);
  if (start_ < end_) {
    const Wide room = margin * (end_ - start_);
    if (!has_start) start_ -= room;
    if (!has_end) end_ += room;
    return;
  }
  const Wide centre = has_end && !has_start ? end_ : start_;
  const Wide room = is_log_ || centre == 0 ? 1 : std::abs(centre) / 2;
  start_ = has_start ? centre : centre - room;
  end_ = centre + room;
}

void Ruler::add_tick(Wide value, std::string text) {
  constexpr double slack = 1e-9;
  const auto place = static_cast<double>((transform(value) - start_) / (end_ - start_));
  if (place >= -slack && place <= 1 + slack) ticks_.push_back({place, std::move(text)});
}

void Ruler::add_linear_ticks(Wide least, Wide most) {
  if (!(least < most)) return;
  const Wide step = round_step((most - least) / most_intervals);
  const Wide first = std::floor(least / step);
  const bool needs_offset = std::abs(first) > 1e4L;
  if (needs_offset) {
    label_ += (first > 0 ? " − " : " + ") + number_text(std::abs(first) * step, 17);
  }
  for (int k = 0; k <= most_intervals + 1; ++k) {
    add_tick((first + k) * step, number_text((needs_offset ? k : first + k) * step, 5));
  }
}

void Ruler::add_decade_ticks() {
  const Wide decades = end_ - start_;
  const int stride = static_cast<int>(std::max(1.0L, round_step(decades / (most_intervals + 1))));
  const bool is_moderate = start_ > -4 && end_ < 5;
  for (int power = static_cast<int>(std::floor(start_ / stride)) * stride; power <= end_; power += stride) {
    for (const int multiple : {1, 2, 5}) {
      if (multiple > 1 && decades > 2.5L) break;
      const Wide value = multiple * std::pow(10.0L, power);
      const std::string exponent = (power < 0 ? "−" : "") + std::to_string(std::abs(power));
      add_tick(value, is_moderate || power == 0 ? number_text(value, 6) : fmt::format("{}e{}", multiple, exponent));
    }
  }
}

}  // namespace rmtcert::report
