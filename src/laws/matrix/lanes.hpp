// Averages over many classes in the fast arithmetic, several classes at a time.
#pragma once

#include "laws/matrix/arithmetic.hpp"
#include "laws/matrix/layout.hpp"
#include "numeric/fast/value.hpp"

namespace rmtcert::detail::matrix {

/// The fast arithmetic has about 100 bits, which serve a first attempt at this precision.
constexpr int most_lane_bits = 128;

/// A block's numbers. A complex one takes two places.
struct ClassTable {
  const Block* block = nullptr;
  std::vector<FastValue> coefficients;
  /// For each class its weight and its means. Classes of no weight fill the last lanes.
  std::vector<FastValue> rows;
};

/// Proves:  the result holds the averages of G_k and, after those, of `sandwich` with G_k on both sides. If `basis` is
///          not empty, `sandwich_on_rest` takes its place. There is no result unless every N_k is proved invertible.
[[nodiscard]] std::optional<std::vector<ComplexBall>> average_in_lanes(const ClassTable& table,
                                                                       const Square<ComplexBall>& shift,
                                                                       const Square<ComplexBall>& basis,
                                                                       const std::vector<Cell>& cells,
                                                                       std::size_t inputs);
/// The same in plain doubles, for the solver.
[[nodiscard]] std::optional<std::vector<Rough>> average_in_lanes(const ClassTable& table, const Square<Rough>& shift,
                                                                 const Square<Rough>& basis,
                                                                 const std::vector<Cell>& cells, std::size_t inputs);

template <class C>
struct BlockNumbers;
/// Null where the lanes do not pay.
[[nodiscard]] std::shared_ptr<const ClassTable> class_table(const Block& block,
                                                            const BlockNumbers<ComplexBall>& numbers);

}  // namespace rmtcert::detail::matrix
