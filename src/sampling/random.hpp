// Seeded draws that are the same on every platform. The C++ standard fixes the output of std::mt19937_64 and
// std::seed_seq but not that of its distributions, so those are written here.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "sampling/matrix.hpp"

namespace rmtcert::sampling {

class Random {
 public:
  /// Each pair of `stream` and `substream` gives its own sequence, so that work can be done in any order.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0, std::uint64_t substream = 0);

  /// Uniform on (0, 1].
  [[nodiscard]] double uniform();
  /// Standard normal.
  [[nodiscard]] double normal();
  /// Uniform on 0, ..., bound - 1.
  [[nodiscard]] std::size_t below(std::size_t bound);
  /// 0, ..., count - 1 in uniformly random order.
  [[nodiscard]] std::vector<std::size_t> permutation(std::size_t count);
  /// Independent centred normal entries with this standard deviation, drawn row by row.
  [[nodiscard]] Matrix normal_matrix(std::size_t rows, std::size_t columns, double deviation = 1);

 private:
  std::mt19937_64 engine_;
};

}  // namespace rmtcert::sampling
