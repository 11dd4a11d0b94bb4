// Every path of the fast scalar, with both kinds of instruction, against ball arithmetic.
#include <algorithm>
#include <array>
#include <mutex>
#include <utility>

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
  int share;  ///< of the cases, which take about as long; the cheapest results make up the number
  int models = 1;
};

constexpr std::array paths{Path{false, "density", 20, 4},
                           Path{false, "stieltjes", 20, 10},
                           Path{false, "logpdf", 25, 2},
                           Path{false, "cdf", 30, 2},
                           Path{false, "sf", 30, 2},
                           Path{false, "quantile", 300, 2},
                           Path{false, "isf", 300, 2},
                           Path{false, "logdet", 25, 2},
                           Path{false, "moments", 200, 2},
                           Path{false, "spike", 20, 1},
                           Path{false, "variance", 60'000, 2, 25},
                           Path{false, "shrinkage", 25, 1},
                           Path{true, "kappa", 30, 20},
                           Path{true, "error", 40, 200},
                           Path{true, "resolvent", 80, 2},
                           Path{true, "optimal", 1000, 2}};

/// About a tenth of a second's worth, and less for the costly forms of ridge regression. A few cases have only some,
/// since those are solved one by one and not from their neighbours.
int count_points(const Path& path, const Case& model, bool is_swept, Draw& draw) {
  constexpr int budget = 60'000;
  const bool is_nested = model.options.contains("width") || model.options.contains("covariance");
  const long factor = (model.model == "covariance" ? 4 : 1) * (is_nested ? 25 : 1) * (is_swept ? 5 : 1) *
                      (1 + std::min(size_of(model), long_list / 4) / (path.is_ridge ? 6 : 10));
  const int count = static_cast<int>(std::max(budget / (path.cost * factor), is_nested || path.models > 1 ? 1L : 5L));
  return draw.one_in(20) ? std::min(count, draw.integer(1, 40)) : count;
}

const Path& draw_path(Draw& draw) {
  std::vector<const Path*> lots;
  for (const Path& path : paths) lots.insert(lots.end(), path.share, &path);
  return *lots[draw.integer(0, static_cast<int>(lots.size()) - 1)];
}

/// With `is_portable`, the program is told meanwhile that its processor has no optional instructions.
std::vector<FastValue> filtered(const Quantity& quantity, const std::vector<FastValue>& given, std::size_t rows,
                                bool is_portable) {
  static std::mutex mutex;
  std::vector<FastValue> fields(rows * quantity.fields().size());
  const std::lock_guard lock(mutex);
#ifdef __x86_64__
  const unsigned features = std::exchange(processor_model.back(), is_portable ? 0 : processor_model.back());
#endif
  quantity.definition().filter(given, fields);
#ifdef __x86_64__
  processor_model.back() = features;
#endif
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

/// `rounded` is NaN where the ball is too wide to be rounded.
bool agrees(const FastValue& fast, double rounded, const Value& truth) {
  if (fast.rounds_to_infinity()) return truth.status() != Status::undecided && truth.to_double() == fast.high;
  if (!truth.is_certified() || (fast.is_finite() && !truth.enclosure().overlaps(fast.to_ball()))) return false;
  if (std::isnan(rounded)) return true;
  if (truth.accuracy().is_binary64()) return rounded == truth.to_double();
  return truth.enclosure().lower().to_double() <= rounded && rounded <= truth.enclosure().upper().to_double();
}

void count_results(const Case& model, bool is_swept, long results, Tally& tally) {
  const auto count_if = [&](bool holds, const std::string& what) {
    if (holds) tally.count("results " + what, results);
  };
  count_if(true, "of " + model.model + " " + model.quantity);
  count_if(is_swept, "with a swept number");
  for (const std::string name : {"width", "imag", "covariance"})
    count_if(model.options.contains(name), "with --" + name);
  count_if(model.texts.contains("allow-negative"), "with --allow-negative");
  count_if(size_of(model) >= long_list,
           model.options.contains("power-law") ? "with a long power law" : "with a long list");
}

void compare_at_one_model(const Path& path, Draw& draw, Tally& tally) {
  constexpr std::size_t points_for_a_tie = 12;  // it costs about as many
  Points source(path.is_ridge, path.quantity, draw);
  const bool is_swept = !path.is_ridge && !source.quantity().coordinates().empty() && draw.one_in(8);
  if (is_swept) source.sweep();
  const Quantity& quantity = source.quantity();
  if (!quantity.definition().filter) return;
  std::vector<List> points(count_points(path, source.model(), is_swept, draw));
  for (List& point : points) {
    for (const double x : source.draw(4, 0)) point.push_back(Rational::from_double(x));
  }
  if (draw.one_in(2)) std::ranges::sort(points);
  if (points.size() >= points_for_a_tie)
    move_to_tie(quantity, points[draw.integer(0, static_cast<int>(points.size()) - 1)], draw);

  List exact;
  for (const List& point : points) exact.insert(exact.end(), point.begin(), point.end());
  std::vector<FastValue> given;
  for (const Rational& x : exact) given.push_back(FastValue::of(x));
  const std::array balls{filtered(quantity, given, points.size(), true),
                         filtered(quantity, given, points.size(), false)};
  // The doubles of the best instructions often come through the entry point that tables use.
  const std::vector<double> doubles =
      is_swept || draw.one_in(2) ? std::vector<double>() : detail::filter_rows(quantity, exact);

  // Forty digits test the radius as well as the rounding.
  const Accuracy accuracy = draw.one_in(20) ? Accuracy::digits(40) : Accuracy::binary64();
  const std::size_t fields = quantity.fields().size();
  std::array<long, 2> compared{};
  for (std::size_t row = 0; row < points.size(); ++row) {
    std::optional<std::vector<Value>> truth;
    for (std::size_t index = 0; index < 2 * fields; ++index) {
      const std::size_t set = index / fields, field = index % fields;
      const FastValue& fast = balls[set][row * fields + field];
      const double rounded = set == 0 || doubles.empty() ? fast.rounded() : doubles[row * fields + field];
      if (!fast.is_finite() && !fast.rounds_to_infinity() && std::isnan(rounded)) continue;
      if (!truth) truth = by_balls(quantity, points[row], accuracy);
      compared[set] += std::isnan(rounded) ? 0 : 1;
      if (!truth->empty() && agrees(fast, rounded, (*truth)[field])) continue;
      tally.require(false, "the filter agrees with ball arithmetic",
                    source.at(points[row]).command(Accuracy::digits(40)) + "  # " + quantity.fields()[field]);
    }
  }
  count_results(source.model(), is_swept, compared[0] + compared[1], tally);
  tally.count("all results with portable instructions", compared[0]);
  tally.count("all results with the best instructions", compared[1]);
  tally.count("results declined", static_cast<long>(2 * fields * points.size()) - compared[0] - compared[1]);
}

}  // namespace

void run_filter_case(Draw& draw, Tally& tally) {
  const Path& path = draw_path(draw);
  for (int k = 0; k < path.models; ++k) compare_at_one_model(path, draw, tally);
}

}  // namespace rmtcert::campaign
