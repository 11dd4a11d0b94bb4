// What passes between FastMatrix and its kernel. These are plain data, which code for any processor may share.
#pragma once

#include "numeric/fast/value.hpp"

namespace rmtcert::detail::fast {

/// A row or a column, whose entries are `step` apart. They are exact doubles if `low` is null.
struct Line {
  const double* high = nullptr;
  const double* low = nullptr;
  const double* radius = nullptr;
  std::size_t step = 1;
};

struct Planes {
  double* high;
  double* low;
  double* radius;
};

/// The lines that are multiplied together. Eight by eight sums suit the registers of AVX-512.
inline constexpr std::size_t panel_lines = 8;
/// The terms that are summed on one offset. The error grows with the square of this, and the overhead falls with it.
inline constexpr std::size_t chunk_terms = 16;
/// Added to a sum of squares, it covers their underflows.
inline constexpr double square_floor = 0x1p-1000;
/// Far more than the roundings of a chunk's norm, of its offset and of its partial sums.
inline constexpr double chunk_margin = 0x1p-40;

/// Some terms of the lines of a panel, with each low part under half an ulp of its high one.
// NOLINTBEGIN(modernize-avoid-c-arrays): see lanes_avx2.hpp
struct alignas(panel_lines * sizeof(double)) Chunk {
  double high[chunk_terms][panel_lines];
  double norm[panel_lines];  ///< above that of the high parts, by the margin
  double low[chunk_terms][panel_lines];
};
// NOLINTEND(modernize-avoid-c-arrays)

/// Copies `count` terms of a panel into chunks, and adds to each line's two sums of squares.
struct PackBatch {
  const Line* lines;
  bool has_low;
  std::size_t first;
  std::size_t count;
  Chunk* chunks;
  double* squares;
  double* squared_radii;
};

/// Adds the products of two panels to a square of sums.
struct TileBatch {
  const Chunk* left;
  const Chunk* right;
  bool left_has_low;
  bool right_has_low;
  std::size_t chunks;
  Planes sums;
  std::size_t stride;
};

/// Multiplies a row by its factor, and by one for each column. A shift is 1 for a moderate power of 2, and else 0.
struct ScaleBatch {
  Planes entries;
  std::size_t count;
  FastValue factor;
  double is_shift;
  Planes columns;
  const double* are_shifts;
};

template <class V>
void run_matrix_kernel(const PackBatch& batch);
template <class V>
void run_matrix_kernel(const TileBatch& batch);
template <class V>
void run_matrix_kernel(const ScaleBatch& batch);
extern template void run_matrix_kernel<Avx2Lanes>(const PackBatch&);
extern template void run_matrix_kernel<Avx2Lanes>(const TileBatch&);
extern template void run_matrix_kernel<Avx2Lanes>(const ScaleBatch&);
/// Only for a processor with AVX-512F.
void run_tile_with_avx512(const TileBatch& batch);

}  // namespace rmtcert::detail::fast
