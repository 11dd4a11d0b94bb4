#include "population/power_law_rule.hpp"

#include <cmath>
#include <numbers>

#include "numeric/ball_bounds.hpp"
#include "population/interpolation.hpp"
#include "population/spectrum_data.hpp"

#include RMTCERT_ARB(arb_hypgeom.h)

namespace rmtcert::detail {
namespace {

// The remainders are computed from these, and come to about 2^-70 of a sum.
constexpr int rule_bits = 128;
constexpr long stencil_reach = 16;  ///< M: an end is corrected from the entries within this of it
constexpr long disc_radius = 42;    ///< f is bounded on a disc of this radius about each end
constexpr long gauss_nodes = 54;
constexpr long panel_length = 8;  ///< at most, in log x times the steepness
constexpr long tail_nodes = 14;
constexpr long tail_octaves = 6;   ///< kappa is at least this far above the eigenvalues of the tail
constexpr long highest_order = 4;  ///< k

struct RuleNode {
  FastValue eigenvalue;
  FastValue weight;
  FastValue power;
};

/// At least 1 and |A|. A steep target takes a later start, and shorter panels, too.
Rational rule_steepness(const Rational& exponent, const std::optional<Rational>& decay) {
  return std::max({Rational(1), abs(exponent), abs(decay.value_or(0)) / highest_order});
}

/// J, counted from 1.
long rule_start(const Rational& steepness) { return ceil(2 * disc_radius * steepness).to_long(); }

/// What no power law changes.
struct RuleConstants {
  /// Stands for Euler and Maclaurin's corrections at the left end, from -M to M.
  std::vector<Ball> stencil;
  /// Its error and the formula's remainder, for an f that is at most 1 on the disc, and with an integral of 1.
  Ball stencil_error, remainder;
  std::vector<Ball> gauss_points, gauss_weights;

  RuleConstants() {
    const auto bernoulli = [](long index) {
      Ball number = Ball::zero(rule_bits);
      arb_bernoulli_ui(number.get(), index, rule_bits);
      return number;
    };
    std::vector<Ball> offsets, moments;
    for (long m = 0; m <= 2 * stencil_reach; ++m) {
      offsets.emplace_back(m - stencil_reach, 2 * rule_bits);
      moments.push_back(m % 2 == 1 || m == 0 ? -bernoulli(m + 1) / (m + 1) : Ball());
    }
    stencil = interpolatory_weights(offsets, moments);
    for (std::size_t i = 0; i < stencil.size(); ++i) {
      const Ball ratio = abs(offsets[i].at_bits(Ball::default_bits)) / disc_radius;
      stencil_error += abs(stencil[i]) * pow(ratio, stencil.size()) / (1 - ratio);
    }
    remainder = abs(bernoulli(2 * stencil_reach)) / pow(Ball(disc_radius), 2 * stencil_reach);
    for (long i = 0; i < gauss_nodes / 2; ++i) {
      Ball point = Ball::zero(rule_bits), weight = point;
      arb_hypgeom_legendre_p_ui_root(point.get(), weight.get(), gauss_nodes, i, rule_bits);
      gauss_points.insert(gauss_points.end(), {point, -point});
      gauss_weights.insert(gauss_weights.end(), {weight, weight});
    }
  }
};

class RuleBuilder {
 public:
  RuleBuilder(const PowerLaw& law, const std::optional<Rational>& decay)
      : law_(law),
        decay_(decay),
        steepness_(rule_steepness(law.exponent, decay)),
        start_(rule_start(steepness_)),
        exponent_(law.exponent, rule_bits),
        label_exponent_(decay.value_or(0), rule_bits),
        growth_(ceil((abs(decay.value_or(0)) + 2 * abs(law.exponent)) / steepness_).to_long() + 2 * highest_order) {}

  /// Returns the least kappa that the nodes serve.
  Ball build(int panels) {
    add_head();
    const Ball from = log(Ball(start_, rule_bits));
    if (law_.end != PowerLaw::endless) {
      add_panels(from, log(Ball(law_.end, rule_bits)), panels);
      for (long offset = -stencil_reach; offset <= stencil_reach; ++offset)
        add(log(Ball(Rational(law_.end) - offset, rule_bits)), correction(offset));
      return 0;
    }
    const Ball to = from + Ball(panels * panel_length / steepness_, rule_bits);
    add_panels(from, to, panels);
    return ldexp(add_tail(to), tail_octaves);
  }

  std::vector<RuleNode> nodes;

 private:
  [[nodiscard]] static const RuleConstants& known() {
    static const RuleConstants constants;
    return constants;
  }

  [[nodiscard]] Ball correction(long offset) const {
    const Ball& weight = known().stencil[offset + stencil_reach];
    return offset == 0 ? weight.widened(ldexp(known().stencil_error, growth_)) : weight;
  }

  /// Takes the integral to the sum without its corrections.
  [[nodiscard]] Ball with_remainder() const { return Ball(1, rule_bits).widened(ldexp(known().remainder, growth_)); }

  void add(const Ball& log_x, const Ball& weight) {
    nodes.push_back({FastValue::of(exp(-exponent_ * log_x)), FastValue::of(weight),
                     decay_ ? FastValue::of(exp(-label_exponent_ * log_x)) : FastValue()});
  }

  void add_head() {
    const auto size = static_cast<std::size_t>(start_ + stencil_reach);
    const std::vector<FastValue> eigenvalues = fast_power_law(size, law_.exponent);
    const std::vector<FastValue> powers = decay_ ? fast_power_law(size, *decay_) : std::vector<FastValue>(size);
    for (std::size_t entry = 0; entry < size; ++entry) {
      const long offset = static_cast<long>(entry) + 1 - start_;
      const FastValue weight =
          offset < -stencil_reach ? FastValue::exactly(1) : FastValue::of(correction(offset) + (offset < 0 ? 1 : 0));
      nodes.push_back({eigenvalues[entry], weight, powers[entry]});
    }
  }

  /// Gauss's rule in t = log x. The constants of its error are those of the theorem.
  void add_panels(const Ball& from, const Ball& to, int panels) {
    if (panels == 0) return;
    const Ball half = (to - from) / (2 * panels);
    const Ball rho(Rational(15, 8), rule_bits);
    const Ball rate = 1 + abs(label_exponent_) + highest_order * abs(exponent_);
    const bool is_short = is_less(10 * half * abs(exponent_), 5 * panel_length + 1) == Truth::yes;
    const Ball most = is_short ? pow(Ball(6), highest_order) * exp(21 * half * rate / 100) : Ball::indeterminate();
    const Ball error = 8 * most / pow(rho, 2 * gauss_nodes) / (1 - 1 / rho);
    const Ball scale = half * with_remainder();
    for (int panel = 0; panel < panels; ++panel) {
      for (long i = 0; i < gauss_nodes; ++i) {
        const Ball t = from + half * (2 * panel + 1 + known().gauss_points[i]);
        add(t, scale * known().gauss_weights[i].widened(error) * exp(t));
      }
    }
  }

  /// Interpolates in the eigenvalue, from x = exp(`from`) on. Returns the eigenvalue there.
  Ball add_tail(const Ball& from) {
    std::vector<Ball> shares;  // of that eigenvalue; the last is 1
    for (long i = 1; i <= tail_nodes; ++i) {
      const double sine = std::sin(std::numbers::pi / 2 * static_cast<double>(i) / tail_nodes);
      shares.push_back(Ball::from_double(i == tail_nodes ? 1 : static_cast<float>(sine * sine), 2 * rule_bits));
    }
    const Ball error =
        ldexp(4 * Ball((tail_nodes + 1) * (tail_nodes + 2) * (tail_nodes + 3) / 6), -tail_octaves * (tail_nodes - 1));
    // For the measure x^-s dx.
    const auto weights_for = [&](const Rational& s) {
      std::vector<Ball> moments;
      for (long m = 0; m < tail_nodes; ++m) moments.emplace_back(1 / (s - 1 + m * law_.exponent), 2 * rule_bits);
      std::vector<Ball> weights = interpolatory_weights(shares, moments);
      weights.back() = weights.back().widened(error * moments.front());
      const Ball scale = exp(Ball(1 - s, rule_bits) * from) * with_remainder();
      for (Ball& weight : weights) weight *= scale;
      return weights;
    };
    const Ball top = exp(-exponent_ * from);
    const std::vector<Ball> of_eigenvalues = weights_for(law_.exponent);
    const std::vector<Ball> of_labels = decay_ ? weights_for(*decay_) : of_eigenvalues;
    for (long i = 0; i < tail_nodes; ++i) {
      const Ball eigenvalue = top * shares[i];
      const Ball weight = of_eigenvalues[i] / eigenvalue;
      nodes.push_back({FastValue::of(eigenvalue), FastValue::of(weight), FastValue::of(of_labels[i] / weight)});
    }
    return top;
  }

  const PowerLaw& law_;
  const std::optional<Rational>& decay_;
  Rational steepness_;
  long start_;
  Ball exponent_, label_exponent_;
  long growth_;  ///< on its disc, |f| is at most 2^growth times its value at the centre
};

}  // namespace

std::optional<int> PowerLawRule::panels_for(const Spectrum& spectrum, const std::optional<Rational>& decay,
                                            double samples) {
  constexpr double most_panels = 24;  // more would leave the range of the fast arithmetic
  constexpr long most_steepness = 32;
  constexpr double spare_octaves = 5;  // a search for the optimum steps over the root
  const std::optional<PowerLaw>& law = spectrum.data().power_law();
  if (!law || law->begin != 0 || law->end != law->size) return std::nullopt;
  const Rational steepness = rule_steepness(law->exponent, decay);
  if (steepness > most_steepness) return std::nullopt;
  const auto start = static_cast<double>(rule_start(steepness));
  auto end = static_cast<double>(law->end);
  if (end < 3 * start) return std::nullopt;
  // At the eigenvalue of number 4n, those before it make df2 at least n.
  if (law->end == PowerLaw::endless)
    end = 4 * std::max(samples, 1.0) * std::exp2((tail_octaves + spare_octaves) / law->exponent.to_double());
  const double panels = std::ceil(steepness.to_double() * std::log(std::max(end / start, 1.0)) / panel_length);
  return panels <= most_panels ? std::optional(static_cast<int>(panels)) : std::nullopt;
}

PowerLawRule::PowerLawRule(const Spectrum& spectrum, const std::optional<Rational>& decay, int panels) {
  const SpectrumData& data = spectrum.data();
  RuleBuilder builder(*data.power_law(), decay);
  const Ball floor = builder.build(panels);
  const auto list = [&](FastValue RuleNode::*part) {
    return FastList(builder.nodes.size(), [&](std::size_t entry) { return builder.nodes[entry].*part; });
  };
  eigenvalues_ = list(&RuleNode::eigenvalue);
  weights_ = list(&RuleNode::weight);
  powers_ = list(&RuleNode::power);
  double mass = 0;
  for (const RuleNode& node : builder.nodes) mass += node.weight.high * node.eigenvalue.high;
  // An endless rank is a large estimate that claims nothing.
  const FastValue rank = data.has_endless_rank() ? FastValue{.high = 0x1p900} : FastValue::of(spectrum.rank());
  numbers_ = {.size = builder.nodes.size(),
              .dimension = rank,
              .rank = rank,
              .least = FastValue::of(data.summary().least_positive).high,
              .greatest = FastValue::of(data.summary().greatest).high,
              .mass = mass,
              .pole = FastValue::of(floor)};
}

}  // namespace rmtcert::detail
