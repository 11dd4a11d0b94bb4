// Every path of the fast scalar, with both kinds of instruction, against ball arithmetic.
#include <algorithm>
#include <array>
#include <mutex>

#include "campaign/points.hpp"
#include "numeric/quantity_definition.hpp"
#include "rmtcert/numeric/errors.hpp"

#ifdef __x86_64__
/// What __builtin_cpu_supports reads: the vendor, type, subtype and features of the processor.
extern std::array<unsigned, 4> processor_model asm("__cpu_model");
#endif

namespace rmtcert::campaign {
namespace {

using detail::FastValue;

struct Path {
  bool is_ridge;
  const char* quantity;
  int cost;   ///< of ball arithmetic at one point of a simple model, in microseconds or so
  int share;  ///< of the cases, which all take about as long
};

constexpr std::array paths{
    Path{false, "density", 20, 3},   Path{false, "stieltjes", 20, 12}, Path{false, "logpdf", 25, 1},
    Path{false, "cdf", 30, 2},       Path{false, "sf", 30, 1},         Path{false, "quantile", 300, 1},
    Path{false, "isf", 300, 1},      Path{false, "logdet", 25, 1},     Path{false, "moments", 500, 1},
    Path{false, "edges", 4000, 1},   Path{false, "variance", 4000, 1}, Path{false, "spike", 20, 1},
    Path{false, "shrinkage", 25, 1}, Path{true, "kappa", 30, 12},      Path{true, "error", 40, 40},
    Path{true, "resolvent", 40, 1},  Path{true, "optimal", 1000, 1}};

/// About 60 ms of them. A few cases have only some, since those are solved one by one and not from their neighbours.
int count_points(const Path& path, const Case& model, Draw& draw) {
  constexpr int budget = 60'000;
  const long factor =
      (model.model == "covariance" || model.options.contains("width") ? 4 : 1) * (1 + size_of(model) / 10);
  const int count = static_cast<int>(std::max(budget / (path.cost * factor), 2L));
  return draw.one_in(20) ? std::min(count, draw.integer(1, 40)) : count;
}

const Path& draw_path(Draw& draw) {
  std::vector<const Path*> lots;
  for (const Path& path : paths) lots.insert(lots.end(), path.share, &path);
  return *lots[draw.integer(0, static_cast<int>(lots.size()) - 1)];
}

/// With `is_portable`, the program is told meanwhile that its processor has no optional instructions.
std::vector<FastValue> filtered(const Quantity& quantity, const std::vector<List>& points, bool is_portable) {
  static std::mutex mutex;
  std::vector<FastValue> given, fields(points.size() * quantity.fields().size());
  for (const List& point : points) {
    for (const Rational& x : point) given.push_back(FastValue::of(x));
  }
  const std::lock_guard lock(mutex);
#ifdef __x86_64__
  static const unsigned features = processor_model.back();
  processor_model.back() = is_portable ? 0 : features;
#endif
  quantity.definition().filter(given, fields);
  return fields;
}

/// Empty outside the domain.
std::vector<Value> by_balls(const Quantity& quantity, const List& point, const Accuracy& accuracy) {
  try {
    return detail::refine(quantity.definition().at({point.begin(), point.end()}), accuracy);
  } catch (const InputError&) {
    return {};
  }
}

/// Moves the last coordinate, by the secant method, until a field is all but halfway between two doubles.
void move_to_tie(const Quantity& quantity, List& point, Draw& draw) {
  constexpr int bits = 256;
  const int field = draw.integer(0, static_cast<int>(quantity.fields().size()) - 1);
  const auto value_at = [&](const Ball& x) {
    List moved = point;
    moved.back() = x.lower();
    const std::vector<Value> values = by_balls(quantity, moved, Accuracy::digits(50));
    return values.empty() ? Ball::indeterminate() : values[field].enclosure().midpoint();
  };
  const Ball start = Ball(point.back(), bits).midpoint(), first = value_at(start);
  const double rounded = first.approximate();
  if (!first.is_finite() || !std::isnormal(rounded)) return;
  const Ball tie = (Ball::from_double(rounded, bits) + Ball::from_double(std::nextafter(rounded, 0), bits)) / 2;
  const Ball target = tie + ldexp(tie, -draw.integer(70, 115)) * (draw.one_in(2) ? 1 : -1);
  Ball x = (start + ldexp(start, -53)).midpoint();
  for (int step = 0; step < 3 && x.is_finite(); ++step)
    x = (start + (x - start) * (target - first) / (value_at(x) - first)).midpoint();
  if (is_less(abs(x - start), ldexp(abs(start), -20)) == Truth::yes) point.back() = x.lower();
}

bool agrees(const FastValue& fast, const Value& truth) {
  if (!truth.is_certified() || !truth.enclosure().overlaps(fast.to_ball())) return false;
  const double rounded = fast.rounded();
  if (std::isnan(rounded)) return true;
  if (truth.accuracy().is_binary64()) return rounded == truth.to_double();
  return truth.enclosure().lower().to_double() <= rounded && rounded <= truth.enclosure().upper().to_double();
}

}  // namespace

void run_filter_case(Draw& draw, Tally& tally) {
  constexpr int ties = 2;
  const Path& path = draw_path(draw);
  Points source(path.is_ridge, path.quantity, draw);
  const Quantity& quantity = source.quantity();
  if (!quantity.definition().filter) return;
  const Case& model = source.model();
  std::vector<List> points(count_points(path, model, draw));
  for (List& point : points) {
    for (const double x : source.draw(4, 0)) point.push_back(Rational::from_double(x));
  }
  if (draw.one_in(2)) std::ranges::sort(points);
  for (int k = 0; k < ties; ++k)
    move_to_tie(quantity, points[draw.integer(0, static_cast<int>(points.size()) - 1)], draw);

  const std::array results{filtered(quantity, points, true), filtered(quantity, points, false)};
  // Forty digits test the radius as well as the rounding.
  const Accuracy accuracy = draw.one_in(10) ? Accuracy::digits(40) : Accuracy::binary64();
  const std::size_t fields = quantity.fields().size();
  std::array<long, 2> compared{};
  for (std::size_t row = 0; row < points.size(); ++row) {
    std::optional<std::vector<Value>> truth;
    for (std::size_t index = 0; index < 2 * fields; ++index) {
      const std::size_t set = index / fields, field = index % fields;
      const FastValue& fast = results[set][row * fields + field];
      if (!fast.is_finite()) continue;
      if (!truth) truth = by_balls(quantity, points[row], accuracy);
      compared[set] += std::isnan(fast.rounded()) ? 0 : 1;
      if (!truth->empty() && agrees(fast, (*truth)[field])) continue;
      tally.require(false, "the filter agrees with ball arithmetic",
                    source.at(points[row]).command(Accuracy::digits(40)) + "  # " + quantity.fields()[field]);
    }
  }
  const std::string name = model.model + " " + model.quantity + (model.options.contains("width") ? " --width" : "") +
                           (model.texts.contains("allow-negative") ? " --allow-negative" : "");
  tally.count("results of " + name, compared[0] + compared[1]);
  tally.count("all results with portable instructions", compared[0]);
  tally.count("all results with the best instructions", compared[1]);
  tally.count("results declined", static_cast<long>(2 * fields * points.size()) - compared[0] - compared[1]);
}

}  // namespace rmtcert::campaign
