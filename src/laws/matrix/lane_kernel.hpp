// The templates of equation.hpp on the fast scalar, with one class in each lane. The lanes share their pivots.
#pragma once

#include "laws/matrix/equation.hpp"
#include "numeric/fast/planar.hpp"

namespace rmtcert::detail::matrix {

/// The arguments of `average_in_lanes`.
struct LaneTask {
  const ClassTable& table;
  const std::vector<FastValue>& shift;
  const std::vector<FastValue>& basis;
  const std::vector<Cell>& cells;
  std::size_t inputs;
  bool wants_proof;
  std::vector<FastValue>& total;
};

/// A scalar for arithmetic.hpp. R is V, or a FastBall of it. The default is an exact zero, which is skipped.
template <class V, class R>
struct LaneNumber {
  fast::Planar<R> value{R(0.0), R(0.0)};
  bool is_set = false;

  [[nodiscard]] static R part(const fast::FastBall<V>& x) {
    if constexpr (std::same_as<R, V>) {
      return x.high;
    } else {
      return x;
    }
  }
  /// Keeps a long sum from losing its last bits.
  [[nodiscard]] static fast::FastBall<V> tidy(const R& x) { return normalized(fast::FastBall<V>(x)); }

  friend bool is_zero(const LaneNumber& a) { return !a.is_set; }
  friend LaneNumber operator-(const LaneNumber& a) { return {-a.value, a.is_set}; }
  friend LaneNumber conj(const LaneNumber& a) { return {{a.value.re, -a.value.im}, a.is_set}; }
  friend LaneNumber reciprocal_of(const LaneNumber& a) { return {R(1.0) / a.value, true}; }
  friend LaneNumber operator*(const LaneNumber& a, const LaneNumber& b) {
    return a.is_set && b.is_set ? LaneNumber{a.value * b.value, true} : LaneNumber();
  }
  friend void add(LaneNumber& sum, const LaneNumber& a) {
    if (a.is_set) sum = {sum.is_set ? sum.value + a.value : a.value, true};
  }
  friend void add_product(LaneNumber& sum, const LaneNumber& a, const LaneNumber& b) {
    if (a.is_set && b.is_set) add(sum, a * b);
  }
  friend double pivot_merit(const LaneNumber& a) {
    using fast::abs, fast::lane;
    const V size = abs(tidy(a.value.re).high) + abs(tidy(a.value.im).high);
    double least = lane(size, 0);
    for (std::size_t i = 1; i < fast::width<V>; ++i) least = lane(size, i) < least ? lane(size, i) : least;
    return least;
  }
};

template <class V, class R>
void average_classes(const LaneTask& task) {
  using C = LaneNumber<V, R>;
  const auto broadcast = [](const std::vector<FastValue>& parts) {
    std::vector<C> numbers(parts.size() / 2);
    for (std::size_t k = 0; k < numbers.size(); ++k) {
      numbers[k] = {{C::part(fast::broadcast<V>(parts[2 * k])), C::part(fast::broadcast<V>(parts[2 * k + 1]))},
                    !parts[2 * k].is_zero() || !parts[2 * k + 1].is_zero()};
    }
    return numbers;
  };
  const Block& block = *task.table.block;
  const std::vector<C> coefficients = broadcast(task.table.coefficients);
  const std::vector<C> shift = broadcast(task.shift);
  Square<C> n(block.nodes.size());
  Square<C> adjoint(n.size);
  Square<C> basis(n.size);
  basis.entries = broadcast(task.basis);
  std::vector<C> values(task.cells.size() * task.inputs);
  std::vector<C> total(shift.size() + values.size());

  const std::size_t stride = 1 + 2 * block.means.size();
  fast::for_rows<V>(task.table.rows.size() / stride, fast::width<V>, [&](fast::Rows<V> rows) {
    const auto column = [&](std::size_t k) { return C::part(rows.load(task.table.rows.data() + k, stride)); };
    n.entries = shift;
    for (std::size_t k = 0; k < block.means.size(); ++k) {
      add(n(block.mean_cells[k]), -C{{column(1 + 2 * k), column(2 + 2 * k)}, true});
    }
    eliminate(n);
    for (C& value : values) value.is_set = false;
    if (task.basis.empty()) {
      sandwich(block, coefficients, n, n, task.cells, task.inputs, values.data());
    } else {
      for (std::size_t k = 0; k < shift.size(); ++k) adjoint.entries[k] = conj(n(k % n.size, k / n.size));
      sandwich_on_rest(block, coefficients, n, adjoint, basis, task.cells, task.inputs, values.data());
    }
    const R weight = column(0);
    for (std::size_t k = 0; k < total.size(); ++k) {
      const C& term = k < shift.size() ? n.entries[k] : values[k - shift.size()];
      if (!term.is_set) continue;
      const fast::Planar<R> sum = total[k].value + term.value * weight;
      total[k] = {{C::part(C::tidy(sum.re)), C::part(C::tidy(sum.im))}, true};
    }
  });
  for (std::size_t k = 0; k < task.total.size(); ++k) {
    if (!total[k / 2].is_set) continue;
    const fast::Planar<R>& sum = total[k / 2].value;
    fast::Rows<V>{k, 1}.store(task.total.data(), 1, V(0.0) == V(0.0),
                              fast::sum_of_lanes<V>(C::tidy(k % 2 == 0 ? sum.re : sum.im)));
  }
}

template <class V>
void run_lane_kernel(const LaneTask& task) {
  task.wants_proof ? average_classes<V, fast::FastBall<V>>(task) : average_classes<V, V>(task);
}

extern template void run_lane_kernel<fast::Avx2Lanes>(const LaneTask&);

}  // namespace rmtcert::detail::matrix
