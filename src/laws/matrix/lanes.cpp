#include "laws/matrix/lanes.hpp"

#include "laws/matrix/lane_kernel.hpp"

namespace rmtcert::detail::matrix {
namespace {

void append_parts(std::vector<FastValue>& parts, const std::vector<ComplexBall>& numbers) {
  for (const ComplexBall& x : numbers) parts.insert(parts.end(), {FastValue::of(x.real()), FastValue::of(x.imag())});
}

void append_parts(std::vector<FastValue>& parts, const std::vector<Rough>& numbers) {
  for (const Rough& x : numbers)
    parts.insert(parts.end(), {FastValue::exactly(x.real()), FastValue::exactly(x.imag())});
}

template <class C>
std::optional<std::vector<C>> averaged_in_lanes(const ClassTable& table, const Square<C>& shift, const Square<C>& basis,
                                                const std::vector<Cell>& cells, std::size_t inputs) {
  constexpr bool wants_proof = std::same_as<C, ComplexBall>;
  check_interrupt();
  std::vector<FastValue> shift_parts;
  std::vector<FastValue> basis_parts;
  append_parts(shift_parts, shift.entries);
  append_parts(basis_parts, basis.entries);
  std::vector total(shift_parts.size() + 2 * cells.size() * inputs, FastValue::exactly(0));
  const LaneTask task{table, shift_parts, basis_parts, cells, inputs, wants_proof, total};
  fast::with_lanes(fast::Instructions::best, [&]<class V>() { run_lane_kernel<V>(task); });
  if (!std::ranges::all_of(total, &FastValue::is_finite)) return std::nullopt;

  std::vector<C> averages;
  for (std::size_t k = 0; k < total.size(); k += 2) {
    if constexpr (wants_proof) {
      averages.emplace_back(total[k].to_ball(), total[k + 1].to_ball());
    } else {
      averages.emplace_back(total[k].high, total[k + 1].high);
    }
  }
  return averages;
}

}  // namespace

std::optional<std::vector<ComplexBall>> average_in_lanes(const ClassTable& table, const Square<ComplexBall>& shift,
                                                         const Square<ComplexBall>& basis,
                                                         const std::vector<Cell>& cells, std::size_t inputs) {
  return averaged_in_lanes(table, shift, basis, cells, inputs);
}

std::optional<std::vector<Rough>> average_in_lanes(const ClassTable& table, const Square<Rough>& shift,
                                                   const Square<Rough>& basis, const std::vector<Cell>& cells,
                                                   std::size_t inputs) {
  return averaged_in_lanes(table, shift, basis, cells, inputs);
}

std::shared_ptr<const ClassTable> class_table(const Block& block, const BlockNumbers<ComplexBall>& numbers) {
  constexpr std::size_t fewest_in_lanes =
      32;                                    // with fewer the time is elsewhere, and Arb's further bits are worth more
  constexpr std::size_t largest_block = 16;  // elimination widens balls by about a bit for each node
  constexpr std::size_t most_lanes = 4;
  const std::size_t count = numbers.terms.size();
  if (count < fewest_in_lanes || block.nodes.size() > largest_block) return nullptr;
  ClassTable table{&block};
  append_parts(table.coefficients, numbers.coefficients);
  for (std::size_t k = 0; k < count || k % most_lanes != 0; ++k) {
    check_interrupt();
    table.rows.push_back(k < count ? FastValue::of(numbers.terms[k].weight.real()) : FastValue::exactly(0));
    append_parts(table.rows, numbers.terms[std::min(k, count - 1)].means);
  }
  return std::make_shared<const ClassTable>(std::move(table));
}

}  // namespace rmtcert::detail::matrix
