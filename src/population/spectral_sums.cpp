#include "population/spectral_sums.hpp"

#include <algorithm>

#include "numeric/supervision.hpp"
#include "population/accumulator.hpp"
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
    summing::Accumulator<Ball> accumulator(kappa, terms);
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
    summing::Accumulator<B> accumulator(kappa, terms);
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
