#include "laws/probes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "laws/problems.hpp"
#include "rmtcert/numeric/errors.hpp"

namespace rmtcert::detail {
namespace {

constexpr int place_bits = 192;
/// A track runs from 1e-1 to this power, below which a double cannot tell a point from an edge.
constexpr int nearest_power = 15;
/// Tracks other than those to an edge take every third power.
constexpr int sparse_stride = 3;
constexpr int probes_in_bulk = 11;
constexpr int probes_in_gap = 5;
/// Of a law with more bulks than this, a sample is probed, from the first to the last.
constexpr std::size_t most_probed_bulks = 4;

double decade(int power) { return pow(Rational(10), power).to_double(); }

double place_of(const Real& x) {
  const Ball ball = x.enclose(place_bits);
  return ball.contains(0) ? 0 : ball.approximate();
}

class ProbePlan {
 public:
  explicit ProbePlan(const LawModel& model) : is_nonnegative_(model.is_nonnegative()) {
    const Support& support = support_of(model);
    for (const Bulk& bulk : support.bulks) bulks_.push_back({place_of(bulk.left), place_of(bulk.right)});
    for (const Atom& atom : support.atoms) atoms_.push_back(atom.position.to_double());
    try {
      for (const Real& point : model.singular_points()) singular_.push_back(place_of(point));
    } catch (const UndecidedError&) {
      singular_ = atoms_;
      knows_hard_edges_ = false;
    }
    std::vector<double> ends = atoms_;
    for (const auto [left, right] : bulks_) ends.insert(ends.end(), {left, right});
    whole_ = {*std::min_element(ends.begin(), ends.end()), *std::max_element(ends.begin(), ends.end())};
    size_ = std::max(std::abs(whole_.left), std::abs(whole_.right));
    if (size_ == 0) size_ = 1;
    const std::size_t count = std::min(bulks_.size(), most_probed_bulks);
    for (std::size_t i = 0; i < count; ++i) probed_.push_back(i == 0 ? 0 : i * (bulks_.size() - 1) / (count - 1));
  }

  void add_axis() {
    for (const std::size_t k : probed_) {
      const Span bulk = bulks_[k];
      if (k > 0 || (is_nonnegative_ && bulk.left > 0))
        spread({k > 0 ? bulks_[k - 1].right : 0, bulk.left}, "gap", probes_in_gap);
      approach_edge(2 * k + 1, bulk.left, bulk);
      spread(bulk, "bulk", probes_in_bulk);
      approach_edge(2 * k + 2, bulk.right, bulk);
    }
    for (const double point : singular_) approach_singular_point(point);
    for (const int power : {-1, 0, 1, 3, 8}) {
      add({{whole_.right + decade(power) * size_}, "beyond the support"});
      add({{std::min(whole_.left, 0.0) - decade(power) * size_}, "negative x"});
    }
  }

  void add_plane() {
    descend(std::min(whole_.left, 0.0) - size_ / 2, "above a negative x");
    for (const std::size_t k : probed_) {
      descend(std::lerp(bulks_[k].left, bulks_[k].right, 0.25), fmt::format("above bulk {}", k + 1));
      descend(bulks_[k].right, fmt::format("above edge {}", 2 * k + 2));
    }
    descend(whole_.right + size_ / 2, "above a point beyond the support");
  }

  [[nodiscard]] std::vector<Probe> probes() && { return std::move(probes_); }

 private:
  struct Span {
    double left = 0;
    double right = 0;
  };

  static bool holds(const std::vector<double>& points, double x) {
    return std::find(points.begin(), points.end(), x) != points.end();
  }

  void add(Probe probe) {
    if (std::isnormal(probe.point[0]) && !holds(singular_, probe.point[0])) probes_.push_back(std::move(probe));
  }

  void spread(Span span, const char* region, int count) {
    for (int i = 1; i <= count; ++i) add({{std::lerp(span.left, span.right, i / (count + 1.0))}, region});
  }

  /// Odd edges are left ends. Distances are relative to the edge, or to the width of its bulk if the edge is 0. A step
  /// that would cross a narrow bulk or gap is left out.
  void approach_edge(std::size_t number, double edge, Span bulk) {
    const double inward = (number % 2 == 1 ? 1 : -1) * (edge == 0 ? bulk.right - bulk.left : std::abs(edge));
    const bool is_hard = knows_hard_edges_ && holds(singular_, edge);
    for (const bool is_inside : {true, false}) {
      const char* side = is_inside ? "inside" : "outside";
      for (int power = 1; power <= nearest_power; ++power) {
        const double x = edge + (is_inside ? inward : -inward) * decade(-power);
        const auto holds_x = [x](Span one) { return one.left < x && x < one.right; };
        if (std::any_of(bulks_.begin(), bulks_.end(), holds_x) != is_inside) continue;
        add({{x},
             is_hard ? "hard edge" : fmt::format("{} {} edge", side, knows_hard_edges_ ? "a soft" : "an"),
             fmt::format("{} edge {}{}", side, number, is_hard ? " (hard)" : ""),
             decade(-power)});
      }
    }
  }

  void approach_singular_point(double point) {
    const auto is_edge = [point](Span bulk) { return bulk.left == point || bulk.right == point; };
    if (std::any_of(bulks_.begin(), bulks_.end(), is_edge)) return;
    const char* kind = holds(atoms_, point) ? "atom" : "peak";
    for (const int side : {1, -1}) {
      for (int power = sparse_stride; power <= nearest_power; power += sparse_stride) {
        add({{point + side * decade(-power) * (point == 0 ? size_ : std::abs(point))},
             holds(atoms_, point) ? "beside an atom" : "beside a peak",
             fmt::format("{} of the {} at {:.6g}", side > 0 ? "right" : "left", kind, point),
             decade(-power)});
      }
    }
  }

  void descend(double x, const std::string& track) {
    for (int power = -sparse_stride; power < nearest_power; power += sparse_stride) {
      const double height = decade(-power) * size_;
      if (std::isnormal(height)) add({{x}, "off the real axis", track, decade(-power), height});
    }
  }

  bool is_nonnegative_;
  bool knows_hard_edges_ = true;
  std::vector<Span> bulks_;
  std::vector<std::size_t> probed_;
  std::vector<double> atoms_;
  std::vector<double> singular_;
  Span whole_;
  double size_ = 1;
  std::vector<Probe> probes_;
};

}  // namespace

std::vector<Probe> axis_probes(const LawModel& model) {
  ProbePlan plan(model);
  plan.add_axis();
  return std::move(plan).probes();
}

std::vector<Probe> plane_probes(const LawModel& model) {
  ProbePlan plan(model);
  plan.add_axis();
  plan.add_plane();
  return std::move(plan).probes();
}

std::vector<Probe> probability_probes() {
  std::vector<Probe> probes;
  for (int i = 1; i <= probes_in_bulk; ++i) probes.push_back({{i / (probes_in_bulk + 1.0)}, "middle"});
  for (int power = 1; power <= nearest_power; ++power)
    probes.push_back({{decade(-power)}, "lower tail", "towards 0", decade(-power)});
  for (int power = 1; power <= nearest_power; ++power)
    probes.push_back({{1 - decade(-power)}, "upper tail", "towards 1", decade(-power)});
  return probes;
}

}  // namespace rmtcert::detail
