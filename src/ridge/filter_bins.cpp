#include "ridge/filter_bins.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>

#include "numeric/supervision.hpp"
#include "population/interpolation.hpp"

namespace rmtcert::detail {
namespace {

using fast::bin_nodes;
using fast::Column;

/// A bin is the doubles that share an exponent and the first 4 bits of the fraction.
constexpr int bits_within_bin = 48;
constexpr std::size_t bin_count = std::size_t{1} << (63 - bits_within_bin);

/// Bin 0 takes the entries that stay as they are: those near underflow, and balls that may reach far out of a bin.
std::size_t bin_of(const Column& eigenvalues, std::size_t entry) {
  const double high = eigenvalues.high[entry];
  const double reach = eigenvalues.low == nullptr ? 0 : std::abs(eigenvalues.low[entry]) + eigenvalues.radius[entry];
  return high > 0x1p-400 && reach < 0x1p-40 * high ? std::bit_cast<std::uint64_t>(high) >> bits_within_bin : 0;
}

double left_end_of(std::size_t bin) { return std::bit_cast<double>(std::uint64_t{bin} << bits_within_bin); }

/// Chebyshev's nodes on [-1, 1], and the weight that each gets from each moment.
struct BinRule {
  std::vector<FastValue> nodes;
  std::vector<FastValue> shares;

  BinRule() {
    constexpr int bits = 2 * fast_value_bits;
    std::vector<Ball> points;
    for (std::size_t i = 0; i < bin_nodes; ++i) {
      points.push_back(Ball(Rational(2 * i + 1) / (2 * bin_nodes), bits).map(arb_cos_pi));
      nodes.push_back(FastValue::of(points.back()));
    }
    for (std::size_t power = 0; power < bin_nodes; ++power) {
      std::vector<Ball> moments(bin_nodes);
      moments[power] = 1;
      for (const Ball& weight : interpolatory_weights(points, moments)) shares.push_back(FastValue::of(weight));
    }
  }
};

/// A column with entry i moved to `places[i]`.
class MovedColumn {
 public:
  MovedColumn(const Column& from, const std::vector<std::size_t>& places)
      : high_(moved(from.high, places)), low_(moved(from.low, places)), radius_(moved(from.radius, places)) {}

  [[nodiscard]] Column from(std::size_t entry) const {
    if (high_.empty()) return {};
    return (low_.empty() ? Column{high_.data()} : Column{high_.data(), low_.data(), radius_.data()}).from(entry);
  }

 private:
  static std::vector<double> moved(const double* list, const std::vector<std::size_t>& places) {
    std::vector<double> result(list == nullptr ? 0 : places.size());
    for (std::size_t entry = 0; entry < result.size(); ++entry) result[places[entry]] = list[entry];
    return result;
  }

  std::vector<double> high_, low_, radius_;
};

struct NodeLists {
  std::vector<FastValue> eigenvalues, weights, labels;

  void add_entries(const fast::InputNumbers& run) {
    const Column& copies = run.spectrum.multiplicities;
    for (std::size_t entry = 0; entry < run.spectrum.size; ++entry) {
      eigenvalues.push_back(run.spectrum.eigenvalues[entry]);
      weights.push_back(copies.high == nullptr ? FastValue::exactly(1) : copies[entry]);
      if (run.labels.vector.high != nullptr)
        labels.push_back(FastValue::of(fast::label_weight(run.labels, run.labels.vector[entry].ball())));
    }
  }

  void add_bin(const fast::InputNumbers& run, std::size_t bin, fast::Instructions instructions) {
    using Fine = fast::FastBall<double>;
    constexpr double error = 0x1p-71;  // at least 2^12 / 48^bin_nodes, of the bin's weight
    static const BinRule rule;
    const double half = (left_end_of(bin + 1) - left_end_of(bin)) / 2;
    const double centre = left_end_of(bin) + half;
    std::array<fast::Both<FastValue, FastValue>, bin_nodes> found;
    fast::run_ridge_kernel(instructions, fast::BinBatch{&run, centre, half, rule.shares.data(), found.data()});

    fast::Both<Fine, Fine> total{};
    for (const auto& [weight, label] : found) total = total + fast::Both<Fine, Fine>{weight.ball(), label.ball()};
    const auto& heaviest = *std::ranges::max_element(found, {}, [](const auto& node) { return node.first.high; });
    for (std::size_t i = 0; i < bin_nodes; ++i) {
      const Fine doubt(0, 0, &found[i] == &heaviest ? error : 0);
      const Fine weight = found[i].first.ball() + doubt * total.first;
      eigenvalues.push_back(FastValue::of(Fine(centre) + Fine(half) * rule.nodes[i].ball()));
      weights.push_back(FastValue::of(normalized(weight)));
      if (run.labels.vector.high != nullptr)
        labels.push_back(FastValue::of(normalized((found[i].second.ball() + doubt * total.second) / weight)));
    }
  }
};

}  // namespace

void drop_zeros(const fast::InputNumbers& all, OwnedInputs& rest) {
  fast::InputNumbers& numbers = rest.numbers = all;
  fast::LabelNumbers& labels = numbers.labels;
  const Column& copies = all.spectrum.multiplicities;
  std::vector<std::size_t> kept;
  for (std::size_t entry = 0; entry < all.spectrum.size; ++entry) {
    const bool is_null = all.spectrum.eigenvalues[entry].is_zero();
    const bool has_label = is_null && labels.form != LabelForm::linear && !labels.vector[entry].is_zero();
    if (!is_null || (has_label && labels.form == LabelForm::general)) {
      kept.push_back(entry);
    } else if (has_label) {
      const fast::FastBall<double> power = labels.vector[entry].ball();
      const fast::FastBall<double> whole = copies.high == nullptr ? power : power * copies[entry].ball();
      labels.null_power = FastValue::of(normalized(labels.null_power.ball() + whole));
    }
  }
  const auto keep = [&](Column& column, FastList& owner) {
    if (column.high == nullptr) return;
    owner = FastList(kept.size(), [&](std::size_t index) { return column[kept[index]]; });
    column = owner.column();
  };
  keep(numbers.spectrum.eigenvalues, rest.eigenvalues);
  keep(numbers.spectrum.multiplicities, rest.multiplicities);
  keep(labels.vector, rest.labels);
  numbers.spectrum.size = kept.size();
  labels.vanishes_at_zero = labels.form != LabelForm::general && labels.null_power.is_zero();
}

void merge_into_bins(const fast::InputNumbers& all, fast::Instructions instructions, OwnedInputs& nodes) {
  const fast::SpectrumNumbers& spectrum = all.spectrum;
  std::vector<std::size_t> starts(bin_count + 1), places(spectrum.size);
  for (std::size_t entry = 0; entry < spectrum.size; ++entry) ++starts[bin_of(spectrum.eigenvalues, entry)];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (std::size_t entry = 0; entry < spectrum.size; ++entry)
    places[entry] = --starts[bin_of(spectrum.eigenvalues, entry)];
  const MovedColumn eigenvalues(spectrum.eigenvalues, places);
  const MovedColumn copies(spectrum.multiplicities, places);
  const MovedColumn labels(all.labels.vector, places);

  NodeLists lists;
  fast::InputNumbers run = all;
  for (std::size_t bin = 0; bin < bin_count; ++bin) {
    run.spectrum.size = starts[bin + 1] - starts[bin];
    if (run.spectrum.size == 0) continue;
    check_interrupt();
    run.spectrum.eigenvalues = eigenvalues.from(starts[bin]);
    run.spectrum.multiplicities = copies.from(starts[bin]);
    run.labels.vector = labels.from(starts[bin]);
    if (bin == 0 || run.spectrum.size <= bin_nodes) {
      lists.add_entries(run);
    } else {
      lists.add_bin(run, bin, instructions);
    }
  }
  nodes = {all, FastList(lists.eigenvalues), FastList(lists.weights), FastList(lists.labels)};
  fast::InputNumbers& numbers = nodes.numbers;
  numbers.spectrum.size = lists.eigenvalues.size();
  numbers.spectrum.eigenvalues = nodes.eigenvalues.column();
  numbers.spectrum.multiplicities = nodes.multiplicities.column();
  numbers.spectrum.pole = FastValue::of(spectrum.pole.ball() * fast::FastBall<double>(0x1p-20));
  numbers.labels.vector = nodes.labels.column();
  numbers.labels.is_squared = true;
}

}  // namespace rmtcert::detail
