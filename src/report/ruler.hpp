// An axis fitted to its data: where a value falls, and where the ticks go.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/chart.hpp"

namespace rmtcert::report {

struct Tick {
  double position = 0;  ///< from 0 to 1
  std::string text;
};

class Ruler {
 public:
  Ruler(const Axis& axis, std::span<const double> values);

  /// 0 at the start of the axis and 1 at its end; NaN for a value that it cannot show.
  [[nodiscard]] double position(double value) const;
  [[nodiscard]] const std::vector<Tick>& ticks() const { return ticks_; }
  /// The axis' label, with any offset that was taken out of the ticks to keep them short.
  [[nodiscard]] const std::string& label() const { return label_; }

 private:
  // Wider than double, so that neither the span of all doubles nor that of two neighbours is lost.
  using Wide = long double;

  [[nodiscard]] Wide transform(Wide value) const;
  void fit(const Axis& axis, std::span<const double> values);
  void add_tick(Wide value, std::string text);
  void add_linear_ticks(Wide least, Wide most);
  void add_decade_ticks();

  bool is_log_ = false;
  Wide start_ = 0;
  Wide end_ = 1;
  std::string label_;
  std::vector<Tick> ticks_;
};

}  // namespace rmtcert::report
