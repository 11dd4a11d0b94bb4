#include "population/spectral_sums.hpp"

#include <algorithm>
#include <cmath>

#include "numeric/supervision.hpp"
#include "population/cluster.hpp"
#include "population/power_law_sums.hpp"
#include "population/spectrum_data.hpp"

namespace rmtcert::detail {
namespace {

// Series pay off only for many entries, and their length grows with the precision.
constexpr std::size_t least_size_for_series = 200;
constexpr int most_bits_for_series = 1024;
/// Entries times bits: balls that take more memory than this are made afresh at each pass.
constexpr std::size_t most_kept_bits = std::size_t{1} << 27;
/// Precisions are rounded up to this, so that nearby ones share their clusters.
constexpr int precision_step = 32;
/// A shorter run of a power law is clustered in a tenth of a second, and its later points are then cheaper.
constexpr std::size_t least_smooth_run = 1 << 16;

/// An upper bound on the magnitude of a ball, in Arb's type for radii.
class Magnitude {
 public:
  Magnitude() { mag_init(&value_); }
  explicit Magnitude(const Ball& x) : Magnitude() { arb_get_mag(&value_, x.get()); }
  explicit Magnitude(const ComplexBall& z) : Magnitude() { acb_get_mag(&value_, z.get()); }
  Magnitude(const Magnitude&) = delete;
  Magnitude& operator=(const Magnitude&) = delete;
  ~Magnitude() { mag_clear(&value_); }
  [[nodiscard]] mag_ptr get() { return &value_; }
  [[nodiscard]] mag_srcptr get() const { return &value_; }

 private:
  mag_struct value_;
};

// The few operations in which real and complex sums differ. Complex powers lie in a BallVector by pairs.
void set_powers(BallVector& powers, const Ball& q, long count, int bits) {
  _arb_vec_set_powers(powers[0], q.get(), count, bits);
}
void set_powers(BallVector& powers, const ComplexBall& q, long count, int bits) {
  _acb_vec_set_powers(reinterpret_cast<acb_ptr>(powers[0]), q.get(), count, bits);
}
void set_dot(Ball& sum, const BallVector& series, const BallVector& powers, long first, long count, mag_srcptr error) {
  arb_dot(sum.get(), nullptr, 0, series[first], 1, powers[first], 1, count - first, sum.bits());
  arb_add_error_mag(sum.get(), error);
}
void set_dot(ComplexBall& sum, const BallVector& series, const BallVector& powers, long first, long count,
             mag_srcptr error) {
  arb_dot(acb_realref(sum.get()), nullptr, 0, series[first], 1, powers[2 * first], 2, count - first, sum.bits());
  arb_dot(acb_imagref(sum.get()), nullptr, 0, series[first], 1, powers[2 * first + 1], 2, count - first, sum.bits());
  acb_add_error_mag(sum.get(), error);
}
void add_product(Ball& sum, const Ball& a, arb_srcptr b) { arb_addmul(sum.get(), a.get(), b, sum.bits()); }
void add_product(ComplexBall& sum, const ComplexBall& a, arb_srcptr b) {
  acb_addmul_arb(sum.get(), a.get(), b, sum.bits());
}
Ball inverse(const Ball& x) { return x.map(arb_inv); }
ComplexBall inverse(const ComplexBall& z) { return z.map(acb_inv); }

/// Bounds the series from q^count on. As |M_j| <= mass, and binomial(count + i + k - 1, k - 1) is at most
/// binomial(count + k - 1, k - 1) binomial(i + k - 1, k - 1), the tail is at most
/// mass binomial(count + k - 1, k - 1) |q|^count / (1 - |q|)^k. For the logarithm, k = 1 serves.
void bound_remainder(Magnitude& bound, const Series& series, int order, long count, const Magnitude& q) {
  if (order == 0) return;
  const auto k = static_cast<ulong>(std::max(order, 1));
  Magnitude factor;
  mag_pow_ui(bound.get(), q.get(), count);
  mag_bin_uiui(factor.get(), count + k - 1, k - 1);
  mag_mul(bound.get(), bound.get(), factor.get());
  mag_geom_series(factor.get(), q.get(), 0);
  mag_pow_ui(factor.get(), factor.get(), k);
  mag_mul(bound.get(), bound.get(), factor.get());
  mag_mul(bound.get(), bound.get(), Magnitude(series.mass).get());
}

/// Adds up several terms at one kappa. B is Ball or ComplexBall.
template <class B>
class Accumulator {
 public:
  Accumulator(const B& kappa, const std::vector<Term>& terms)
      : kappa_(kappa), terms_(terms), bits_(kappa.bits()), sums_(terms.size(), B::zero(bits_ + guard_bits)) {
    for (const Term& term : terms) {
      top_order_ = std::max(top_order_, term.order);
      top_power_ = std::max(top_power_, term.lambda_power);
    }
    inverse_powers_.assign(top_order_ + 1, B(1));
    weights_.resize(top_power_ + 1);
  }

  [[nodiscard]] bool allows_series() const { return top_power_ <= Cluster::max_lambda_power; }

  void add_member(const WeightedEigenvalue& member) {
    const B shifted = kappa_ + member.eigenvalue;
    if (top_order_ > 0) set_inverse_powers(inverse(shifted));
    weights_[0] = member.weight;
    for (int a = 1; a <= top_power_; ++a) weights_[a] = weights_[a - 1] * member.eigenvalue;
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      const arb_srcptr weight = weights_[terms_[i].lambda_power].get();
      if (terms_[i].order == Term::logarithm) {
        add_product(sums_[i], log(shifted), weight);
      } else {
        add_product(sums_[i], inverse_powers_[terms_[i].order], weight);
      }
    }
  }

  void add_tree(const Cluster& root) {
    BallVector powers(2 * root.series_length());
    add_cluster(root, powers);
  }

  [[nodiscard]] std::vector<B> result() && {
    for (B& sum : sums_) sum = sum.at_bits(bits_);
    return std::move(sums_);
  }

 private:
  static constexpr int guard_bits = 24;

  void set_inverse_powers(const B& u) {
    for (int k = 1; k <= top_order_; ++k) inverse_powers_[k] = k == 1 ? u : inverse_powers_[k - 1] * u;
  }

  void add_cluster(const Cluster& cluster, BallVector& powers) {
    if (cluster.is_small()) {
      for (const WeightedEigenvalue& member : cluster.members()) add_member(member);
    } else if (!add_series(cluster, powers)) {
      for (const auto& half : cluster.halves()) add_cluster(*half, powers);
    }
  }

  /// Adds nothing, and returns false, if the cluster is too close to -kappa.
  bool add_series(const Cluster& cluster, BallVector& powers) {
    const B shifted = kappa_ + cluster.centre();
    const B u = inverse(shifted);
    const B q = -(u * cluster.radius());
    const Magnitude size(q);
    if (!q.is_finite() || mag_cmp_2exp_si(size.get(), -Cluster::decay_bits) > 0) return false;
    const double decay = -std::log2(mag_get_d(size.get()));
    const long count = std::min(cluster.series_length(), 2 + static_cast<long>((bits_ + 4 * top_order_) / decay));
    set_powers(powers, q, count, bits_);
    set_inverse_powers(u);
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      const int order = terms_[i].order;
      const Series& series = cluster.series(terms_[i]);
      Magnitude remainder;
      bound_remainder(remainder, series, order, count, size);
      B sum = B::zero(bits_);
      set_dot(sum, series.coefficients, powers, order == Term::logarithm ? 1 : 0, count, remainder.get());
      if (order == Term::logarithm) add_product(sum, log(shifted), series.coefficients[0]);
      sums_[i] += order > 0 ? sum * inverse_powers_[order] : sum;
    }
    return true;
  }

  const B& kappa_;
  const std::vector<Term>& terms_;
  int bits_;
  int top_order_ = 0;
  int top_power_ = 0;
  std::vector<B> sums_;
  std::vector<B> inverse_powers_;
  std::vector<Ball> weights_;
};

/// The clusters at one precision.
struct Tree {
  explicit Tree(WeightedEigenvalues eigenvalues)
      : source(std::move(eigenvalues)), root(source, 0, source.order.size()) {}

  WeightedEigenvalues source;
  Cluster root;
};

}  // namespace

struct SpectralSums::State {
  State(Spectrum eigenvalues, Weight weights, std::optional<Rational> exponent)
      : spectrum(std::move(eigenvalues)), weight(std::move(weights)), decay(std::move(exponent)) {}

  [[nodiscard]] WeightedEigenvalues source(int bits) const { return {spectrum, weight, spectrum.data().order(), bits}; }

  /// Of these entries of a power law, those that are best summed by formula; nothing if they are few.
  [[nodiscard]] std::optional<PowerLaw> smooth_run(std::size_t begin, std::size_t end, int bits) const {
    std::optional<PowerLaw> run = spectrum.data().power_law();
    const auto first = run && decay ? first_smooth_entry(run->exponent, *decay, bits) : std::nullopt;
    if (!first || end - std::min(end, std::max(begin, *first)) < least_smooth_run) return std::nullopt;
    run->begin = std::max(begin, *first);
    run->end = end;
    return run;
  }

  /// Nothing unless the spectrum is a long power law, and the formula applies.
  [[nodiscard]] std::optional<std::vector<Ball>> sum_by_formula(const Ball& kappa, const std::vector<Term>& terms,
                                                                int bits) const {
    const std::optional<PowerLaw>& law = spectrum.data().power_law();
    const std::optional<PowerLaw> run = law ? smooth_run(law->begin, law->end, bits) : std::nullopt;
    if (!run || std::ranges::count(terms, Term::logarithm, &Term::order) > 0) return std::nullopt;
    if (!kappa.is_positive() && !kappa.is_zero()) {
      const bool needs_list = kappa.is_negative() || !spectrum.data().has_rank_above(Spectrum::max_power_law_size);
      return needs_list ? std::nullopt : std::optional(std::vector(terms.size(), Ball::indeterminate()));
    }
    const std::vector<WeightedEigenvalue>& head = heads.get(bits, [&] {
      std::vector<WeightedEigenvalue> members;
      for (std::size_t entry = law->begin; entry < run->begin; ++entry) {
        check_interrupt();
        members.push_back({spectrum.enclose(entry, bits), power_law_entry(entry, *decay, bits)});
      }
      return members;
    });
    Accumulator<Ball> accumulator(kappa, terms);
    for (const WeightedEigenvalue& member : head) accumulator.add_member(member);
    std::vector<Ball> sums = sum_power_law(*run, *decay, kappa.at_bits(bits), terms);
    const std::vector<Ball> first = std::move(accumulator).result();
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = (sums[i] + first[i]).at_bits(kappa.bits());
    return sums;
  }

  /// The sum of m_i w_i over those of these entries that are zero.
  [[nodiscard]] Ball null_weight(std::size_t begin, std::size_t end, int bits) const {
    const std::optional<PowerLaw> run = smooth_run(begin, end, bits);
    Ball total = run ? sum_power_law(*run, *decay, Ball::zero(bits), {{0, 0}}).front() : Ball::zero(bits);
    const std::vector<std::size_t> unordered;
    const WeightedEigenvalues entries{spectrum, weight, unordered, bits};
    for (std::size_t entry = begin; entry < (run ? run->begin : end); ++entry) {
      check_interrupt();
      if (spectrum.data().sign(entry) == 0) total += entries.entry_weight(entry);
    }
    return total;
  }

  template <class B>
  [[nodiscard]] std::vector<B> sum(const B& kappa, const std::vector<Term>& terms) const {
    if (!spectrum.data().has_rank_above(0)) return std::vector<B>(terms.size(), B::zero(kappa.bits()));
    if (!kappa.is_finite()) return std::vector<B>(terms.size(), B::indeterminate());
    check_interrupt();
    const int bits = (kappa.bits() + precision_step - 1) / precision_step * precision_step;
    if constexpr (std::same_as<B, Ball>) {
      if (std::optional<std::vector<Ball>> sums = sum_by_formula(kappa, terms, bits)) return std::move(*sums);
    }
    const Tree& tree = *trees.get(bits, [&] { return std::make_unique<Tree>(source(bits)); });
    const std::size_t size = tree.root.size();
    Accumulator<B> accumulator(kappa, terms);
    if (size >= least_size_for_series && bits <= most_bits_for_series && accumulator.allows_series()) {
      accumulator.add_tree(tree.root);
    } else if (size * bits <= most_kept_bits) {
      for (const WeightedEigenvalue& member : tree.root.members()) accumulator.add_member(member);
    } else {
      for (std::size_t position = 0; position < size; ++position) {
        check_interrupt();
        accumulator.add_member(
            {tree.source.eigenvalue(position), tree.source.entry_weight(tree.source.order[position])});
      }
    }
    return std::move(accumulator).result();
  }

  /// Then every sum is monotone in kappa, right of the poles.
  [[nodiscard]] bool has_no_negative_input() const {
    if (decay) return spectrum.negative_count().is_zero();
    return no_negative_input.get(0, [&] {
      const std::vector<std::size_t>& order = spectrum.data().order();
      return spectrum.negative_count().is_zero() &&
             std::ranges::all_of(order, [&](auto entry) { return arb_is_nonnegative(weight(entry, 64).get()) != 0; });
    });
  }

  Spectrum spectrum;
  Weight weight;
  std::optional<Rational> decay;  ///< set where the weights are j^-decay
  Memo<std::vector<WeightedEigenvalue>> heads;
  Memo<std::unique_ptr<Tree>> trees;
  Memo<Ball> null_weights;
  Memo<bool> no_negative_input;
};

SpectralSums::SpectralSums(Spectrum spectrum, Weight weight)
    : state_(std::make_shared<const State>(std::move(spectrum), weight,
                                           weight ? std::nullopt : std::optional<Rational>(0))) {}

SpectralSums::SpectralSums(Spectrum spectrum, const Rational& decay)
    : state_(std::make_shared<const State>(
          std::move(spectrum), [decay](std::size_t entry, int bits) { return power_law_entry(entry, decay, bits); },
          decay)) {}

std::vector<Ball> SpectralSums::enclose(const Ball& kappa, const std::vector<Term>& terms) const {
  constexpr long wide_below_bits = 12;
  if (kappa.is_finite() && kappa.accurate_bits() < wide_below_bits && state_->has_no_negative_input()) {
    const Ball left = kappa.midpoint() - kappa.radius();
    if ((left + spectrum().data().summary().least_positive.enclose(kappa.bits())).is_positive()) {
      std::vector<Ball> sums = state_->sum(left, terms);
      const std::vector<Ball> at_right = state_->sum(kappa.midpoint() + kappa.radius(), terms);
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = hull(sums[i], at_right[i]);
      return sums;
    }
  }
  return state_->sum(kappa, terms);
}

std::vector<ComplexBall> SpectralSums::enclose(const ComplexBall& kappa, const std::vector<Term>& terms) const {
  return state_->sum(kappa, terms);
}

Ball SpectralSums::null_weight(int bits) const {
  if (!state_->weight) return Ball(spectrum().dimension() - spectrum().rank(), bits);
  const SpectrumData& data = spectrum().data();
  if (data.summary().dimension == data.summary().rank) return Ball::zero(bits);
  return state_->null_weights.get(bits, [&] {
    const std::optional<PowerLaw>& law = data.power_law();
    if (!law) return state_->null_weight(0, data.size(), bits);
    return state_->null_weight(0, law->begin, bits) + state_->null_weight(law->end, law->size, bits);
  });
}

const Spectrum& SpectralSums::spectrum() const { return state_->spectrum; }

}  // namespace rmtcert::detail
